"""Starts the command, and ends it with one plain message whatever goes wrong outside the program.

This file imports nothing slow, so that Ctrl-C is quiet from the first moment.
"""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

INTERRUPTED = 130  # the exit status that shells expect after Ctrl-C
FAILED = 2


@contextmanager
def quitting_on_interrupt() -> Iterator[None]:
    """Makes Ctrl-C end the process at once, for work that leaves nothing to tidy.

    A library that is interrupted while it is being imported may report that as an error of its own.
    """
    before = signal.signal(signal.SIGINT, lambda number, frame: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _discard_output() -> None:
    """Python writes what is left of the output as it exits, and would report the same failure again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    """Runs the command in `sys.argv`, and exits."""
    with quitting_on_interrupt():
        from warcouncil.cli.commands import app
        from warcouncil.errors import WarCouncilError
        from warcouncil.text import plain

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            app(prog_name="warcouncil")
        finally:
            print(end="", flush=True)  # a full disk may show only now
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        _discard_output()
        sys.exit(1)
    except WarCouncilError as error:
        print(f"Error: {plain(str(error))}", file=sys.stderr)
        sys.exit(FAILED)
    except OSError as error:  # files that are named in the command report their own failures
        _discard_output()
        print(f"Error: Cannot write the output: {error.strerror}.", file=sys.stderr)
        sys.exit(FAILED)
