"""Reads and writes what users keep: scenario files, links and spreadsheets."""
