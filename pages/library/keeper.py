"""Keeps one tab's work in My battles: it knows which entry is on screen, and when an edit needs a new one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from warcouncil.pages.kit.address import Address
from warcouncil.pages.library.entries import Library
from warcouncil.pages.library.entry import Entry, Outcome, Query, War, new_id, work_in
from warcouncil.pages.library.starters import is_starter
from warcouncil.pages.library.storage import StorageReport

FORKED = "Another tab has changed “{name}”, so this tab's version is kept beside it in My battles."
SET_ASIDE = "The edits that Back undid are kept on Start, under “Earlier versions and deleted battles”."


def _kept_query(address: Address) -> Query:
    """What an entry keeps of the address. A player's plan is only passing through."""
    return {key: value for key, value in address.kept_query.items() if key != "plan"}


def _is_after_back(entry: Entry, query: Query) -> bool:
    return entry.after_back is not None and work_in(entry.after_back) == work_in(query)


def _is_untouched_starter(address: Address) -> bool:
    return not (address.table or address.chart_set_aside) and is_starter(address.scenario)


class Keeper:
    """Saves a tab's edits to My battles. It skips the players' screen, which could be taken for the GM's battle."""

    def __init__(self, library: Library, notify: Callable[[str], object]) -> None:
        self._library, self._notify = library, notify
        self._entry_id = ""
        self.is_behind = False  # whether Back has put an older state of the entry on screen
        self._seen: set[tuple[str, int]] = set()  # each entry's id with each state of its work that this tab has shown
        self._trail: dict[int, str] = {}  # the entry that each such state last belonged to
        self._waiting: list[Callable[[], object]] = []  # for the browser's first report

    @property
    def entry(self) -> Entry | None:
        """The entry of what is on screen, if it has one."""
        return self._library.get(self._entry_id)

    def holds(self, address: Address) -> bool:
        """Whether opening the entry would give just this view."""
        return self.entry is not None and self.entry.address == _kept_query(address)

    def hear(self, report: StorageReport) -> None:
        for text in self._library.storage.hear(report):
            unwritten = Entry.model_validate_json(text)
            on_screen = self._entry_id
            self._store(unwritten)
            if unwritten.id != on_screen:
                self._entry_id = on_screen
        while self._waiting and self._library.storage.loaded:
            self._waiting.pop(0)()

    def opened(self, address: Address, entry_id: str = "") -> None:
        """Something else is on screen: this entry, or a link, a file or a bundled scenario."""
        self._when_loaded(self._open, address, entry_id)

    def edited(self, address: Address) -> None:
        if not address.player:
            self._when_loaded(self._edit, address)

    def went_back(self, address: Address) -> None:
        """The browser's Back or Forward button has put this on screen. That alone overwrites nothing."""
        self._when_loaded(self._go_back, address)

    def began_next(self, address: Address) -> None:
        """This is on screen as the next battle of the war that the last one belongs to, or begins."""
        self._when_loaded(self._begin_next, address)

    def ended(self, table: str, outcome: Outcome) -> None:
        """Notes, for its war's totals, how the battle with this token ended. Telling it again changes nothing."""
        self._when_loaded(self._amend, lambda entry: entry.but(outcome=outcome) if entry.table == table else entry)

    def keep_private(self, name: str, value: str | None) -> None:
        """Keeps a short secret in `entry.private`, or with None forgets it."""

        def with_secret(entry: Entry) -> Entry:
            private = {key: kept for key, kept in entry.private.items() if key != name}
            if value is not None:
                private[name] = value
            return entry.but(private=private)

        self._when_loaded(self._amend, with_secret)

    def _when_loaded(self, step: Callable[..., None], *args: Any) -> None:
        if self._library.storage.loaded:
            step(*args)
        else:
            self._waiting.append(partial(step, *args))

    def _open(self, address: Address, entry_id: str) -> None:
        self._entry_id, self.is_behind = "", False
        if address.player or (_is_untouched_starter(address) and not entry_id):
            return
        query = _kept_query(address)
        if entry := self._library.get(entry_id) or self._library.holding(query):
            self._take_up(entry)
            self._trail[work_in(query)] = entry.id
            self.is_behind = _is_after_back(entry, query)
        else:
            self._store(Entry.of(address.scenario, query))

    def _edit(self, address: Address) -> None:
        entry, query = self.entry, _kept_query(address)
        if entry and query == entry.address and not self.is_behind:
            return
        if entry and self.is_behind and _is_after_back(entry, query):
            self._amend(lambda entry: entry.but(after_back=query))
            return
        # Leaving a battle at the table must not erase it, so its entry stays as it is.
        left_the_table = entry is not None and bool(entry.table) and not address.table
        if entry and not left_the_table:
            if self.is_behind and entry.work != work_in(query):
                self._library.set_aside(entry, "before Back")
                self._notify(SET_ASIDE)
            self._store(entry.holding(address.scenario, query))
        elif _is_untouched_starter(address):
            self._entry_id = ""
        else:
            self._store(Entry.of(address.scenario, query))

    def _go_back(self, address: Address) -> None:
        self._entry_id, self.is_behind, query = "", False, _kept_query(address)
        entry = self._library.get(self._trail.get(work_in(query), "")) or self._library.holding(query)
        if address.player or not entry or entry.deleted:
            return
        if entry.work == work_in(query):
            self._take_up(entry)
        self._entry_id, self.is_behind = entry.id, entry.work != work_in(query)
        self._amend(lambda entry: entry.but(after_back=None if entry.work == work_in(query) else query))

    def _begin_next(self, address: Address) -> None:
        last, war = self.entry, War(id=new_id(), order=0)
        if last:
            war = last.war or war.model_copy(update={"order": 1})
            self._library.put(last.but(war=war))
        orders = [entry.war.order for entry in self._library.entries() if entry.war and entry.war.id == war.id]
        place = War(id=war.id, order=max(orders, default=0) + 1)
        self._store(Entry.of(address.scenario, _kept_query(address)).but(war=place))

    def _amend(self, amended: Callable[[Entry], Entry]) -> None:
        entry = self.entry
        if entry and self._is_ours(entry) and amended(entry) != entry:
            self._library.put(amended(entry))

    def _store(self, entry: Entry) -> None:
        """Writes the entry and puts it on screen. If that would overwrite another tab's work, it writes a copy."""
        stored = self._library.get(entry.id)
        if stored and stored.work != entry.work and not self._is_ours(stored):
            self._notify(FORKED.format(name=entry.name))
            entry = entry.separate_copy()
        self._take_up(self._library.put(entry))

    def _is_ours(self, entry: Entry) -> bool:
        return (entry.id, entry.work) in self._seen

    def _take_up(self, entry: Entry) -> None:
        self._entry_id = self._trail[entry.work] = entry.id
        self.is_behind = False
        self._seen.add((entry.id, entry.work))
