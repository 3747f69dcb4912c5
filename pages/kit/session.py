"""One browser tab's state, and how it keeps in step with the widgets, the address and My battles.

A run first applies whatever the widgets say has changed, then any button presses. Only if there was
neither does it read the address, because on a slow link the address lags behind the widgets.
"""

import random
import threading
import time
from collections import ChainMap, deque
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args
from urllib.parse import urlencode

import streamlit as st

from warcouncil.analysis.what_if.following import following
from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import MAX_ADDRESS, MAX_SERVED
from warcouncil.pages.kit.address import OWN_TO_A_TAB, POINTER, Address
from warcouncil.pages.kit.awaited import TabQuestions
from warcouncil.pages.library.entries import Library
from warcouncil.pages.library.keeper import WHERE_SET_ASIDE, Keeper
from warcouncil.pages.library.storage import StorageReport
from warcouncil.reports.odds.fit import STOPPED_FOLLOWING
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.edits.mending import side_effects
from warcouncil.scenario.edits.secrecy import orders_to_hide, with_events_hidden
from warcouncil.scenario.identity import counterparts

TAB_ENDING = "-tab"  # of the keys under which Streamlit itself keeps the open tabs in the address
_HOST_AND_PAGE = 200  # characters allowed for the start of an address
_NOTICE_SECONDS = 3  # for which a notice is drawn again; less than the 4 for which a short toast shows
# How long a `State` keeps its value: until a reload, until other work is opened, or until the table's next step.
Lifetime = Literal["tab", "battle", "step"]


@dataclass
class Watched:
    """A widget on screen, and the function that is given its new value."""

    name: str
    seen: str  # the repr of the widget's value when it was last drawn or applied
    apply: Callable[[Any], object]


class Session:
    """All that the server keeps for one browser tab."""

    def __init__(self, example: Scenario) -> None:
        self.address = Address(example)
        # It ends every widget's key, so raising it makes the widgets start afresh. A reconnecting browser still
        # holds an earlier session's keys, which must not match. drafts.js knows it by its ten digits.
        self.generation = random.randrange(10**9, 9 * 10**9)
        self.states: dict[Lifetime, dict[str, Any]] = {each: {} for each in get_args(Lifetime)}  # see state.py
        self.waiting = TabQuestions()
        self.watched: dict[str, Watched] = {}
        # By the button's name: for the drawing under way, and then for the last two. They are not Streamlit's
        # callbacks, because it keeps those for as long as the tab is open, and each holds a battle.
        self.actions: ChainMap[str, Callable[[], object]] = ChainMap()
        self._presses: deque[tuple[str, Callable[[], object]]] = deque()
        self.faults: dict[str, WarCouncilError] = {}  # by the name of the control to show each beside
        self.notices: list[str] = []
        self._recent_notices: list[str] = []
        self._last_notice_at = 0.0
        self.library = Library()
        self.keeper = Keeper(self.library, self.notices.append)
        self.reports: deque[StorageReport] = deque()  # from storage.js
        self.awaits_library = False  # the address points into My battles, which the browser has yet to send
        self.bad_link = ""
        self.pages: dict[str, Any] = {}
        self.page: str | None = None
        self.just_arrived = True  # whether this is the first run on that page
        self.going_to: str | None = None
        self.openings = 0  # how often other work has been put on screen
        self.last_ping = 0  # see gestures.js
        self.woken_by_script = False  # one of our scripts asked for this run, so its address may be an old one
        self._touched = False
        self._outdated: deque[dict[str, str]] = deque(maxlen=50)  # what the page links held before the latest edits
        self._lock = threading.Lock()  # Streamlit starts a new run without waiting for the last to stop

    def update(self, **changes: Any) -> None:
        """Changes part of the view, and so of the address."""
        self._outdated.append(self.address.query)
        self.address = replace(self.address, **changes)
        self._touched = True

    def edit(self, changed: Callable[..., Scenario], *args: Any) -> None:
        """Replaces the scenario with `changed(scenario, *args)`."""
        before, chosen = self.address.scenario, self.address.hero
        after = self._following(before, changed(before, *args))
        self.update(scenario=after)
        if isinstance(before, BattleScenario) and isinstance(after, BattleScenario):
            self.notices += side_effects(before, after)
            if orders := orders_to_hide(before, after):
                self.update(scenario=with_events_hidden(after, orders))
                why = "is secret too, as its mission stops a secret event."
                self.notices += [f"“{after.events[place].name}” {why}" for place in orders]
                self.redraw()
            for at, to in counterparts(before, after)["heroes"].items():
                if before.heroes[at].name == chosen != after.heroes[to].name:
                    self.update(hero=after.heroes[to].name)

    def _following(self, before: Scenario, edited: Scenario) -> Scenario:
        """The edited scenario, fitted again if it follows its party and the party has changed."""
        if not (isinstance(before, BattleScenario) and isinstance(edited, BattleScenario)):
            return edited
        after = following(before, edited, is_being_played=bool(self.address.table))
        if edited.follows_party and not after.follows_party:
            self.notices.append(STOPPED_FOLLOWING)
        return after

    def open(self, scenario: Scenario, **changes: Any) -> None:
        """Puts other work on screen, with these other changes to the view. What was there stays in My battles."""
        self._replace(replace(self.address.for_other_work(scenario), **changes))
        self.keeper.opened(self.address)

    def open_version(self, scenario: Scenario) -> None:
        """Takes the battle on screen back to an earlier version. The one that it replaces is set aside."""
        self.keeper.keep_version("before going back")
        self._replace(replace(self.address, scenario=scenario, hero=""))
        self.notices.append(f"The edited scenario is kept {WHERE_SET_ASIDE}.")

    def open_address(self, address: Address) -> None:
        self._replace(address)
        self.keeper.opened(address, by_link=True)

    def open_entry(self, entry_id: str, *, after_back: bool = False, **changes: Any) -> None:
        """Puts an entry of My battles on screen, so that edits go on updating it."""
        entry = self.library.need(entry_id)
        address = entry.after_back if after_back and entry.after_back else entry.address
        self._replace(replace(Address.of(address, self.address.scenario), **changes))
        self.keeper.opened(self.address, entry_id)

    def open_next(self, scenario: Scenario) -> None:
        """Opens a scenario as the next battle of the war that the one on screen belongs to, or begins."""
        self._replace(replace(self.address.for_other_work(scenario), table=""))
        self.keeper.began_next(self.address)

    def _replace(self, address: Address) -> None:
        self._outdated.append(self.address.query)
        self.address, self._touched = address, True
        self.openings += 1
        self.forget("battle", "step")
        self.redraw()

    def forget(self, *lifetimes: Lifetime) -> None:
        """Clears every `State` that lasts this long."""
        for lifetime in lifetimes:
            self.states[lifetime] = {}

    def redraw(self) -> None:
        """Resets every widget. Call it when something other than a widget changes what that widget should show."""
        self.generation += 1
        self.watched, self.faults = {}, {}

    def press(self, name: str) -> None:
        """Notes that this button has been pressed, for `catch_up` to run its action."""
        if action := self.actions.get(name):
            self._presses.append((name, action))
        else:
            self.notices.append("That button was not pressed, because the page changed first.")

    def notices_to_draw(self) -> list[str]:
        """The new notices, after any of the last few seconds.

        A run that follows at once can take a toast away before the browser has shown it. One that is drawn again in
        the same place is shown only once.
        """
        with self._lock:
            if time.monotonic() > self._last_notice_at + _NOTICE_SECONDS:
                self._recent_notices = []
            while self.notices:
                self._recent_notices.append(self.notices.pop(0))
                self._last_notice_at = time.monotonic()
            return list(self._recent_notices)

    def forget_old_buttons(self) -> None:
        """Call it once a page has been drawn to its end."""
        self.actions = ChainMap({}, *self.actions.maps[:2])

    def catch_up(self, page: str, example: Scenario) -> None:
        """Applies what the browser sent, and then reads or writes the address."""
        with self._lock:
            before = self.address.query
            while self.reports:
                self.keeper.hear(self.reports.popleft())
            self._apply_widgets()
            while self._presses:
                self._touched = True
                self._attempt(*self._presses.popleft())
            self._match_address(page, example, before)
            self._touched = self.woken_by_script = False
            self.just_arrived = page != self.page
            if self.just_arrived:
                self.page = page
                self._outdated.clear()
                self.redraw()

    def _match_address(self, page: str, example: Scenario, before: dict[str, str]) -> None:
        """Makes the address and the view agree. `before` is the view's query as this run began."""
        query = {key: value for key, value in st.query_params.items() if not key.endswith(TAB_ENDING)}
        first_run, new_page = self.page is None, page != self.page
        is_newer = self._touched or (new_page and query in self._outdated)
        if is_newer:
            self.keeper.edited(self.address)
            self.bad_link = ""
        elif new_page or self.awaits_library or not self.woken_by_script:
            self._read_address(query, example, arriving=first_run or self.awaits_library)
        followed = self._follow_entry()
        repointed = self._update_pointer()
        if self.bad_link or self.awaits_library:
            return
        # Writing after Back would push a new history entry, and trap the user here.
        may_write = is_newer or followed or first_run or (repointed and self.woken_by_script)
        if may_write and (self.address.query != query or self.address.query != before):
            # Streamlit keeps an open tab in the address only once its row of tabs has been drawn.
            open_tabs = {key: value for key, value in st.query_params.items() if first_run and key not in query}
            st.query_params.from_dict(self.address.query | open_tabs)

    def _follow_entry(self) -> bool:
        """Shows what other tabs have done to the battle on screen. Returns whether there was anything."""
        if self.bad_link or not (news := self.keeper.news_for(self.address)):
            return False
        try:
            address = Address.of(news, self.address.scenario)
        except WarCouncilError as error:
            self.notices.append(f"Another tab has changed this battle, but its version did not open here. {error}")
            return False
        self._outdated.append(self.address.query)
        self.address = replace(address, plan=self.address.plan, pointer=self.address.pointer)
        self.redraw()
        return True

    def _update_pointer(self) -> bool:
        """Makes an address that is too long point into My battles instead. Returns whether that changed it."""
        entry, length = self.keeper.entry, _HOST_AND_PAGE + len(urlencode(self.address.whole_query))
        # Unless it is safely stored, the address is the only copy, for as long as the server will take it.
        is_stored = self.keeper.holds(self.address) and not self.library.storage.trouble
        too_long = length > (MAX_ADDRESS if is_stored else MAX_SERVED)
        pointer = entry.id if entry and too_long and not self.address.player else ""
        if pointer == self.address.pointer:
            return False
        self.address = replace(self.address, pointer=pointer)
        return True

    def is_behind(self) -> bool:
        """Whether the browser has sent something that `catch_up` has yet to apply."""
        with self._lock:
            return bool(self._presses or self.woken_by_script or self._changed(self._widget_values()))

    def _widget_values(self) -> dict[str, Any]:
        return {key: st.session_state[key] for key in list(self.watched) if key in st.session_state}

    def _changed(self, values: dict[str, Any]) -> list[str]:
        # Comparing values, unlike a callback, loses nothing when a newer run interrupts this one.
        return [key for key, value in values.items() if repr(value) != self.watched[key].seen]

    def _apply_widgets(self) -> None:
        values = self._widget_values()
        watched = {key: self.watched[key] for key in values}
        if not (changed := self._changed(values)):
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
        self.keeper.edited(self.address)  # now, as the next action may open something else

    def _read_address(self, query: dict[str, str], example: Scenario, *, arriving: bool) -> None:
        """Shows what the address holds. Unless the tab is `arriving`, Back or Forward has changed it."""
        self.bad_link = ""
        self.awaits_library = POINTER in query and not self.library.storage.loaded
        if self.awaits_library or (query == self.address.query and not arriving):
            return
        try:
            address = Address.of(self._pointed_at(query), example)
        except WarCouncilError as error:
            self.bad_link = str(error)
            return
        if arriving:
            self.keeper.opened(address, query.get(POINTER, ""), by_link=True)
        if address != self.address:
            self.address = address
            self._outdated.clear()
            self.redraw()
            if not arriving:
                self.keeper.went_back(address)

    def _pointed_at(self, query: dict[str, str]) -> dict[str, str]:
        if POINTER not in query:
            return query
        if entry := self.library.get(query[POINTER]):
            return {key: value for key, value in entry.address.items() if key not in OWN_TO_A_TAB} | query
        raise WarCouncilError(
            "It points to a battle that is too long for a link, and is kept in the browser that made it. "
            "There, press Share and save the file; then open that file on the Start page here."
        )


# Reading st.session_state is a point at which Streamlit may stop a run, so it is done once, up front.
_current: ContextVar[Session] = ContextVar("session")


def load_session(example: Scenario) -> Session:
    """This tab's session, made current for this run. A new tab gets one that shows `example`."""
    if "session" not in st.session_state:
        st.session_state["session"] = Session(example)
    return use_session(st.session_state["session"])


def use_session(current: Session) -> Session:
    """Makes it the session of this run. A fragment that runs by itself must call this first."""
    _current.set(current)
    return current


def session() -> Session:
    return _current.get()
