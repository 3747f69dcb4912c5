"""Keeps one tab's work in My battles: it knows which entry is on screen, and when an edit needs a new one.

All the tabs of an entry follow it. Edits that cross are merged, and only a conflict makes a copy.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from zlib import crc32

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import from_token
from warcouncil.pages.kit.address import Address
from warcouncil.pages.library.entries import Library
from warcouncil.pages.library.entry import TABLE_KEY, TABLE_STATE, Entry, Original, Outcome, Query, work_in
from warcouncil.pages.library.merging import battle_in, merged_entry, merged_query
from warcouncil.pages.library.namesakes import namesakes, shared_entry_of
from warcouncil.pages.library.starters import is_starter
from warcouncil.pages.library.storage import StorageReport, Unwritten
from warcouncil.pages.library.wars import next_in_the_war

WHERE_SET_ASIDE = "on Start, under “Earlier versions and deleted battles”"
TABLE_WILL_MOVE = "The shared table will move to this battle when you begin it."
_OLD_ADDRESS = "That address was from earlier in this shared battle, so it has opened where the battle is now."


def _kept_query(address: Address) -> Query:
    """What an entry keeps of the address. A player's plan is only passing through."""
    return {key: value for key, value in address.kept_query.items() if key != "plan"}


def _is_after_back(entry: Entry, query: Query) -> bool:
    return entry.after_back is not None and work_in(entry.after_back) == work_in(query)


def _is_untouched_starter(address: Address) -> bool:
    return not (address.table or address.chart_set_aside) and is_starter(address.scenario)


def _bookmark(entry_id: str, query: Query) -> str:
    return f"{entry_id} {crc32(ascii([query.get(key) for key in ('s', 't', 'aside')]).encode())}"


class Keeper:
    """Saves a tab's edits to My battles. It skips the players' screen, which could be taken for the GM's battle."""

    def __init__(self, library: Library, notify: Callable[[str], object]) -> None:
        self._library, self._notify = library, notify
        self._entry_id = ""
        self.is_behind = False  # whether Back has put an older state of the entry on screen
        self._start: Query = {}  # the state of that entry from which this tab's next edit is made
        self._trail: dict[int, str] = {}  # the entry that each state of the work shown here last belonged to
        self._last_open = ""  # the tab's bookmark from before this session
        self._waiting: list[Callable[[], object]] = []  # for the browser's first report

    @property
    def entry(self) -> Entry | None:
        """The entry of what is on screen, if it has one."""
        return self._library.get(self._entry_id)

    @property
    def bookmark(self) -> str:
        """The entry's id, and a checksum of the work on screen. By it a tab that is reloaded knows its entry again."""
        return _bookmark(self._entry_id, {} if self.is_behind else self._start)

    def holds(self, address: Address) -> bool:
        """Whether opening the entry would give just this view."""
        return self.entry is not None and self.entry.address == _kept_query(address)

    def hear(self, report: StorageReport) -> None:
        if not self._library.storage.loaded:
            self._last_open = report.last_open
        for unwritten in self._library.storage.hear(report):
            self._write_again(unwritten)
        while self._waiting and self._library.storage.loaded:
            self._waiting.pop(0)()

    def news_for(self, address: Address) -> Query | None:
        """This address with what other tabs have since done to its battle, or None. The tab must then show it."""
        entry, query = self.entry, _kept_query(address)
        if not entry or self.is_behind or battle_in(entry.address) == battle_in(self._start):
            return None
        with suppress(WarCouncilError):  # then the next edit makes a copy
            news = merged_query(self._start, query, entry.address, is_shared=entry.is_shared)
            self._take_up(entry)
            return None if news == query else news
        return None

    def opened(self, address: Address, entry_id: str = "", *, by_link: bool = False) -> None:
        """Something else is on screen: this entry, or a link, a file or a bundled scenario."""
        self._when_loaded(self._open, address, entry_id, by_link)

    def edited(self, address: Address) -> None:
        if not address.player:
            self._when_loaded(self._edit, address)

    def went_back(self, address: Address) -> None:
        """The browser's Back or Forward button has put this on screen. That alone overwrites nothing."""
        self._when_loaded(self._go_back, address)

    def stay_behind(self, address: Address) -> None:
        """Makes what Back has put on screen the entry's latest state."""
        if (entry := self.entry) and entry.table and not address.table:
            self._begin_again(entry, address)
        elif entry:
            self._replace_undone(entry, address)

    def keep_version(self, why: str) -> None:
        """Sets a copy of the entry aside, with `why` after its name, as an edit is about to replace much of it."""
        self._when_loaded(self._keep_version, why)

    def keep_both(self) -> None:
        """Notes that the entry is wanted beside the one that it is a version of."""
        self._amend(lambda entry: entry.but(original=None, other_version=None))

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

    def _open(self, address: Address, entry_id: str, by_link: bool) -> None:
        last_open, self._last_open = self._last_open, ""
        self._entry_id, self.is_behind = "", False
        if address.player:
            return
        query, last = _kept_query(address), self._library.get(last_open.partition(" ")[0])
        if by_link and not entry_id and last and not last.deleted and last_open == _bookmark(last.id, query):
            self._catch_up_with(last, query)
        elif _is_untouched_starter(address) and not entry_id:
            return
        elif entry := self._library.get(entry_id) or self._library.holding(query):
            self._take_up(entry)
            self._trail[work_in(query)] = entry.id
            self.is_behind = _is_after_back(entry, query)
        elif by_link and (shared := shared_entry_of(self._library, address.table)):
            if query["s"] != shared.address["s"]:
                self._library.set_aside(Entry.of(address.scenario, query), "from an older address")
            self._catch_up_with(shared, query)
            self._notify(_OLD_ADDRESS)
        else:
            new = Entry.of(address.scenario, query)
            if others := namesakes(self._library, new):
                original = next((other for other in others if not other.original), others[0])
                new = new.but(original=Original(id=original.id, parted_by="opening"))
            self._store(new)

    def _catch_up_with(self, entry: Entry, query: Query) -> None:
        """Takes up an entry of which this address may be an older state. `news_for` then gives the rest."""
        self._take_up(entry)
        self._start, self._trail[work_in(query)] = query, entry.id

    def _edit(self, address: Address) -> None:
        entry, query = self.entry, _kept_query(address)
        if entry and self.is_behind and _is_after_back(entry, query):
            self._amend(lambda entry: entry.but(after_back=query))
        elif not entry:
            if not _is_untouched_starter(address):
                self._store(Entry.of(address.scenario, query))
        elif self._has_left_the_table(entry, query):
            self._begin_again(entry, address)
        elif self.is_behind:
            self._replace_undone(entry, address)
        elif query != self._start:
            self._save(entry, address)

    def _has_left_the_table(self, entry: Entry, query: Query) -> bool:
        """Whether the battle at the table is gone from this edit, or Back had gone to before it began."""
        went_back_past_it = self.is_behind and entry.after_back and "t" not in entry.after_back
        return "t" in self._start and bool("t" not in query or went_back_past_it)

    def _save(self, entry: Entry, address: Address) -> None:
        """Puts the edit into the entry, beside any that another tab has made. If they conflict, it makes a copy."""
        query = _kept_query(address)
        try:
            both = merged_query(self._start, query, entry.address, is_shared=entry.is_shared)
            scenario = address.scenario if both["s"] == query["s"] else from_token(both["s"])
        except WarCouncilError:
            self._store(_parted(entry.holding(address.scenario, query)))
            return
        if both != entry.address:
            self._library.put(entry.holding(scenario, both))
        self._start, self._trail[work_in(query)] = query, entry.id

    def _begin_again(self, left: Entry, address: Address) -> None:
        """The battle at the table has been left. Its entry stays, and a new one takes over its players and its war."""
        self._entry_id, self.is_behind = "", False
        new = Entry.of(address.scenario, _kept_query(address))
        if left.is_shared:
            new = new.but(private={TABLE_KEY: left.private[TABLE_KEY], TABLE_STATE: "next"})
            self._notify(TABLE_WILL_MOVE)
        if left.war and not left.outcome:
            new = new.but(war=left.war)
            self._library.put(left.but(war=None))
        if new.private or new.war or not _is_untouched_starter(address):
            self._store(new)

    def _replace_undone(self, entry: Entry, address: Address) -> None:
        query = _kept_query(address)
        if entry.work != work_in(query):
            self._library.set_aside(entry, "before Back")
            self._notify(f"The edits that Back undid are kept {WHERE_SET_ASIDE}.")
        self._store(entry.holding(address.scenario, query))

    def _keep_version(self, why: str) -> None:
        if entry := self.entry:
            self._library.set_aside(entry, why)

    def _write_again(self, unwritten: Unwritten) -> None:
        ours, theirs = Entry.model_validate_json(unwritten.text), self._library.get(unwritten.key)
        try:
            self._library.put(merged_entry(Entry.from_text(unwritten.start), ours, theirs) if theirs else ours)
        except WarCouncilError:
            copy = self._library.put(_parted(ours))
            if ours.id == self._entry_id:
                self._take_up(copy)

    def _go_back(self, address: Address) -> None:
        on_screen, query = self.entry, _kept_query(address)
        self._entry_id, self.is_behind = "", False
        entry = self._library.get(self._trail.get(work_in(query), "")) or self._library.holding(query)
        if not (entry or _is_untouched_starter(address)):  # the address is from before a reload
            is_earlier = on_screen and on_screen.is_namesake_of(Entry.of(address.scenario, query))
            entry = shared_entry_of(self._library, address.table) or (on_screen if is_earlier else None)
        if address.player or not entry or entry.deleted:
            return
        self._take_up(entry)
        self.is_behind = entry.work != work_in(query)
        self._amend(lambda entry: entry.but(after_back=query if self.is_behind else None))

    def _begin_next(self, address: Address) -> None:
        self._store(next_in_the_war(self._library, self.entry, Entry.of(address.scenario, _kept_query(address))))

    def _amend(self, amended: Callable[[Entry], Entry]) -> None:
        if (entry := self.entry) and amended(entry) != entry:
            self._library.put(amended(entry))

    def _store(self, entry: Entry) -> None:
        self._take_up(self._library.put(entry))

    def _take_up(self, entry: Entry) -> None:
        self._entry_id = self._trail[entry.work] = entry.id
        self._start, self.is_behind = entry.address, False


def _parted(entry: Entry) -> Entry:
    """A copy for a tab whose edit conflicts with another's."""
    return entry.separate_copy().but(original=Original(id=entry.id, parted_by="tabs"))
