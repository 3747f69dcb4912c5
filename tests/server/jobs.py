"""Work for a worker process to do in a test. Each talks to the test through files, as it runs elsewhere."""

import os
import time
from itertools import count

from warcouncil.errors import WarCouncilError
from warcouncil.meter import BATCH, spend


def echo(value, progress):
    return value


def endless(beat, progress):
    """Adds a byte to the file for each slice of work."""
    for _ in count():
        with beat.open("ab") as file:
            file.write(b".")
        time.sleep(0.005)
        spend(BATCH)


def steady(batches, log, progress):
    for done in range(1, batches + 1):
        spend(BATCH)
        log.write_text(str(done))
        progress(done / batches)
    return batches


def once_there_is(file, progress):
    while not file.exists():
        time.sleep(0.005)
        spend(BATCH)
    return os.getpid()


def fatal(progress):
    os._exit(1)


def refused(progress):
    raise WarCouncilError("There are no heroes.")


def wide(name, log, progress):
    """Holds 100 MB through each of three pieces, and writes its name for each of a piece's four slices."""
    while not log.exists():
        spend(BATCH)
    for piece in range(3):
        held = b"x" * 100_000_000
        for _ in range(4):
            with log.open("a") as file:
                file.write(name)
            spend(BATCH)
        del held
        progress((piece + 1) / 3)
