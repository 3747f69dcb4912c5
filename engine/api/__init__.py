"""The functions behind `import warcouncil`, which the command calls too."""
