"""Spreads work over the machine's cores."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context
from typing import TypeVar

from warcouncil.errors import WarCouncilError

Portion = TypeVar("Portion")
Done = TypeVar("Done")

_MOST_ON_WINDOWS = 61  # Python refuses more there


def every_core() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_count(cores: int, pieces: int) -> int:
    """How many processes to start for this many pieces of work."""
    if sys.platform == "win32":
        cores = min(cores, _MOST_ON_WINDOWS)
    return min(cores, pieces)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _holding_back_interrupts() -> Iterator[None]:
    """Blocks Ctrl-C inside the block, so that a process started there cannot be interrupted while it is importing."""
    if sys.platform == "win32":  # it cannot hold a signal back
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def on_many_cores(work: Callable[[Portion], Done], pieces: Sequence[Portion], cores: int) -> Iterator[Iterator[Done]]:
    """Gives the result of `work` for each piece, in order. Leaving the block drops the pieces not yet begun.

    Ctrl-C reaches every process at a terminal. The workers ignore it, and this process stops them.
    """
    pool = ProcessPoolExecutor(worker_count(cores, len(pieces)), get_context("spawn"), _ignore_interrupts)
    try:
        with _holding_back_interrupts():
            results = pool.map(work, pieces)
        yield results
    except BrokenProcessPool:
        raise WarCouncilError(
            "A worker stopped before it had finished. If memory ran out, use fewer cores. "
            'A script that uses more than one must do so under `if __name__ == "__main__":`.'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
