"""The `warcouncil` command."""

from warcouncil.cli.commands import main

__all__ = ["main"]
