"""Measures work as it is done, so that a limit holds whatever the scenario, and long work can pause or stop.

Work is counted, not timed, so the same work meets the same limit on any machine. Its unit is the *hero-turn*: about
what one hero costs for one turn of one battle in a wide batch.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from warcouncil.errors import WarCouncilError

BATCH = 5_000_000  # about the work of 200,000 battles with four heroes, which is the benchmarks' yardstick

Listener = Callable[[float], None]
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


class TooMuchWorkError(WarCouncilError):
    """The work has passed its limit."""


def spend(work: float) -> None:
    """Counts work that is about to be done. Whoever is listening may pause here, or raise to stop the work."""
    for listener in _listeners.get():
        listener(work)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Tells `listener` of each piece of work that this thread does in the block."""
    before = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(before)


@contextmanager
def at_most(limit: float, refusal: str = "That is too much work.") -> Iterator[None]:
    """Raises a TooMuchWorkError, with this message, as soon as the block's work would pass the limit."""
    done = 0.0

    def count(work: float) -> None:
        nonlocal done
        done += work
        if done > limit:
            raise TooMuchWorkError(refusal)

    with listening(count):
        yield
