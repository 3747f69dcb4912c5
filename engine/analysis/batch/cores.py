"""Spreads work over the machine's cores."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from threading import current_thread, main_thread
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
def _putting_off_interrupts() -> Iterator[Callable[[], None]]:
    """Keeps a Ctrl-C inside the block waiting until the function that this gives is called, or the block ends."""
    presses: list[int] = []

    def stop_if_interrupted() -> None:
        if presses:
            raise KeyboardInterrupt

    with ExitStack() as afterwards:
        # Python interrupts no other thread, and a program that handles Ctrl-C itself is left to do so.
        if current_thread() is main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            afterwards.callback(stop_if_interrupted)
            afterwards.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
            signal.signal(signal.SIGINT, lambda number, frame: presses.append(number))
        yield stop_if_interrupted


@contextmanager
def _shielding_new_processes() -> Iterator[None]:
    """A process started inside the block never hears Ctrl-C, even while it is importing.

    This process still does, through any of its other threads.
    """
    if sys.platform == "win32":  # it cannot block a signal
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

    Ctrl-C reaches every process at a terminal. The workers ignore it, and this process stops them at the next result.
    It cannot stop sooner: a pool that is interrupted inside its own code may keep a lock, and then waits for ever.
    """
    with _putting_off_interrupts() as stop_if_interrupted:

        def until_interrupted(results: Iterator[Done]) -> Iterator[Done]:
            for result in results:
                stop_if_interrupted()
                yield result

        pool = ProcessPoolExecutor(worker_count(cores, len(pieces)), get_context("spawn"), _ignore_interrupts)
        try:
            with _shielding_new_processes():
                results = pool.map(work, pieces)
            yield until_interrupted(results)
        except BrokenProcessPool:
            raise WarCouncilError(
                "A worker stopped before it had finished. If memory ran out, use fewer cores. "
                'A script that uses more than one must do so under `if __name__ == "__main__":`.'
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)
