"""The `warcouncil` command."""

from warcouncil.cli.start import main

__all__ = ["main"]
