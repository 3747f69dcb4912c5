"""Runs the engine for a page: remembered, with progress, and never unasked if it is heavy."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from warcouncil.analysis.batches import Progress
from warcouncil.analysis.budget import is_heavy
from warcouncil.pages.kit.display import note
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.scenario.battle import BattleScenario

T = TypeVar("T")
Key = tuple[Hashable, ...]  # a function and all its inputs, so that no result outlives them

MOST_RESULTS = 48  # for each session
_PATIENCE = 0.25  # seconds before a progress bar appears
# Across all sessions, so that long runs cannot crowd out everyone's quick ones or fill the memory.
LONG_RUNS = threading.BoundedSemaphore(2)


def remembered(key: Key, work: Callable[[], T]) -> T:
    results = session().results
    result: T = results[key] if key in results else work()
    results[key] = result
    results.move_to_end(key)
    while len(results) > MOST_RESULTS:
        results.popitem(last=False)
    return result


@contextmanager
def progress_bar(*, long: bool) -> Iterator[Progress]:
    """Each report is also the moment at which a newer edit can stop the work."""
    slot, began, drawn = st.empty(), time.monotonic(), 0.0

    def report(done: float) -> None:
        nonlocal drawn
        now = time.monotonic()
        if (long or now - began > _PATIENCE) and now - drawn > 0.1:
            drawn = now
            slot.progress(min(done, 1.0), "Working it out…")

    while long and not LONG_RUNS.acquire(timeout=0.3):
        slot.progress(0, "Waiting for other people's long runs to finish…")
    try:
        report(0)
        yield report
    finally:
        if long:
            LONG_RUNS.release()
    slot.empty()


def _is_heavy(key: Key) -> bool:
    return any(is_heavy(part) for part in key if isinstance(part, BattleScenario))


def allowed(key: Key, ask: str = "") -> bool:
    """Whether work may start. A heavy scenario waits for one press a session; `ask` waits for one each time."""
    choices = session().choices
    if key in session().results or (choices.get("asked") == key if ask else "asked" in choices or not _is_heavy(key)):
        return True
    if not ask:
        note("This scenario is large, so nothing is played until you ask.")
    button(
        ask or "Work it out",
        lambda: choices.update(asked=key),
        f"ask {getattr(key[0], '__name__', '')}",
        type="primary",
    )
    return False


def worked_out(work: Callable[..., T], *args: Any, ask: str = "", reports: bool = True) -> T | None:
    """`work(*args, progress)`, or None while it waits for a button; `ask` always gives it one, with that label.

    Work that `reports` no progress is called without.
    """
    key = (work, *args)
    with st.container():  # one slot whatever is shown, so that the widgets below it keep their places
        if not allowed(key, ask):
            return None
        long = key not in session().results and bool(ask or _is_heavy(key))
        with progress_bar(long=long) as progress:
            return remembered(key, lambda: work(*args, progress) if reports else work(*args))
