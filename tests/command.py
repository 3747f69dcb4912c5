"""Runs the command in this process, which spares the second that a new one takes to start."""

import sys
from unittest.mock import patch

import pytest

from warcouncil.cli import main


def exit_code(*args):
    """Runs `warcouncil` with these arguments. What it prints is left for `capsys`."""
    with patch.object(sys, "argv", ["warcouncil", *map(str, args)]), pytest.raises(SystemExit) as exited:
        main()
    return exited.value.code
