"""One browser tab's state, and how it keeps in step with the widgets and the address.

A run first applies whatever the widgets say has changed, then any button presses. Only if there was
neither does it read the address, because on a slow link the address lags behind the widgets.
"""

import random
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.view import View
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.files import Scenario
from warcouncil.scenario.loading import bundled
from warcouncil.scenario.mending import knock_ons

_SHELF = 6
TAB_ENDING = "-tab"  # of the keys under which Streamlit itself keeps the open tabs in the address


@dataclass
class Watched:
    name: str
    seen: str  # the repr of the widget's value when it was last drawn or applied
    apply: Callable[[Any], object]


class Session:
    def __init__(self, example: Scenario) -> None:
        self.view = View(example)
        # It ends every widget's key, so raising it makes the widgets start afresh. A reconnecting browser still
        # holds an earlier session's keys, which must not match.
        self.generation = random.getrandbits(30)
        self.choices: dict[str, Any] = {}  # what is picked on the pages but is not part of the address
        self.results: OrderedDict[Hashable, Any] = OrderedDict()
        self.shelf: list[Scenario] = []  # unsaved scenarios that another replaced, the newest first
        self.watched: dict[str, Watched] = {}
        self.presses: deque[tuple[str, Callable[[], object]]] = deque()
        self.faults: dict[str, WarCouncilError] = {}  # by the name of the control to show each beside
        self.notices: list[str] = []
        self.bad_link = ""
        self.pages: dict[str, Any] = {}
        self.page: str | None = None
        self.going_to: str | None = None
        self.last_ping = 0  # see gestures.js
        self.woken_by_script = False  # one of our scripts asked for this run, so its address may be an old one
        self._touched = False
        self._outdated: deque[dict[str, str]] = deque(maxlen=50)  # what the page links held before the latest edits
        self._lock = threading.Lock()  # Streamlit starts a new run without waiting for the last to stop

    def update(self, **changes: Any) -> None:
        """Changes part of the view, and so of the address."""
        self._outdated.append(self.view.query)
        self.view = replace(self.view, **changes)
        self._touched = True

    def edit(self, changed: Callable[..., Scenario], *args: Any) -> None:
        """Replaces the scenario with `changed(scenario, *args)`."""
        before = self.view.scenario
        after = changed(before, *args)
        self.update(scenario=after)
        if isinstance(before, BattleScenario) and isinstance(after, BattleScenario):
            self.notices += knock_ons(before, after)

    def open(self, scenario: Scenario) -> None:
        """Puts another scenario in place of this one, which is shelved if it is the user's own work."""
        own = [self.view.scenario] if self.view.scenario not in bundled().values() else []
        self.shelf = [kept for kept in dict.fromkeys([*own, *self.shelf]) if kept != scenario][:_SHELF]
        self.update(scenario=scenario, hero="")
        self.redraw()

    def redraw(self) -> None:
        """Call it when something other than a widget changes what that widget should show."""
        self.generation += 1
        self.watched, self.faults = {}, {}

    def catch_up(self, page: str, example: Scenario) -> None:
        with self._lock:
            before = self.view
            self._apply_widgets()
            while self.presses:
                self._touched = True
                self._attempt(*self.presses.popleft())
            query = {key: value for key, value in st.query_params.items() if not key.endswith(TAB_ENDING)}
            if page != self.page and query in self._outdated:
                self._touched = True
            if not self._touched and (page != self.page or not self.woken_by_script):
                self._follow(query, example)
            self.woken_by_script = False
            # Writing after Back would push a new history entry, and trap the user here.
            if self._touched or (self.page is None and not self.bad_link):
                if query != self.view.query or self.view != before:
                    st.query_params.from_dict(self.view.query)
                self._touched, self.bad_link = False, ""
            if page != self.page:
                self.page = page
                self._outdated.clear()
                self.redraw()

    def _apply_widgets(self) -> None:
        # Comparing values, unlike a callback, loses nothing when a newer run interrupts this one.
        values = {key: st.session_state[key] for key in list(self.watched) if key in st.session_state}
        watched = {key: self.watched[key] for key in values}
        changed = [key for key, value in values.items() if repr(value) != watched[key].seen]
        if not changed:
            return
        self._touched = True
        for key in changed:
            watched[key].seen = repr(values[key])
            self._attempt(watched[key].name, watched[key].apply, values[key])
        # One edit may have mended what made another a fault.
        for key, widget in watched.items():
            if key not in changed and widget.name in self.faults:
                self._attempt(widget.name, widget.apply, values[key])

    def _attempt(self, name: str, action: Callable[..., object], *values: Any) -> None:
        self.faults.pop(name, None)
        try:
            action(*values)
        except WarCouncilError as error:
            self.faults[name] = error.with_traceback(None)

    def _follow(self, query: dict[str, str], example: Scenario) -> None:
        self.bad_link = ""
        if query == self.view.query:
            return
        try:
            view = View.of(query, example)
        except WarCouncilError as error:
            self.bad_link = str(error)
            return
        if view != self.view:
            self.view = view
            self._outdated.clear()
            self.redraw()


# Reading st.session_state is a point at which Streamlit may stop a run, so it is done once, up front.
_current: ContextVar[Session] = ContextVar("session")


def resume(example: Scenario) -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session(example)
    _current.set(st.session_state["session"])
    return session()


def session() -> Session:
    return _current.get()
