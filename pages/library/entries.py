"""My battles: the entries in a browser's storage, and what can be done to them."""

import json
from typing import Any, NamedTuple

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import from_token, to_token
from warcouncil.pages.library.entry import FORMAT, Entry, new_id, parsed, work_in
from warcouncil.pages.library.storage import Storage
from warcouncil.scenario.edits.change import with_value

MAX_FILE_BYTES = 12 * 1024 * 1024  # more than a browser will store
MAX_FILE_ENTRIES = 5000
_NAME_ROOM = 80 - len(" (copy 9999)")


class Unreadable(NamedTuple):
    key: str
    why: str


class Imported(NamedTuple):
    entries: list[Entry]  # each battle in the file, as it is kept here
    added: int
    unreadable: int


def is_export(content: bytes) -> bool:
    """Whether a file is one that `Library.export` wrote, even if it has since been cut short."""
    if content.lstrip().startswith(b"{") and b'"battles": [' in content[:100]:
        return True
    data = parsed(content) if len(content) <= MAX_FILE_BYTES else None
    return isinstance(data, dict) and "battles" in data


class Library:
    def __init__(self) -> None:
        self.storage = Storage()
        self._read_before: dict[str, tuple[str, Entry | Unreadable]] = {}

    def _read(self, key: str) -> Entry | Unreadable:
        text = self.storage.texts[key]
        if key not in self._read_before or self._read_before[key][0] != text:
            try:
                self._read_before[key] = text, Entry.from_text(text).but(id=key)
            except WarCouncilError as error:
                self._read_before[key] = text, Unreadable(key, str(error))
        return self._read_before[key][1]

    def _everything(self) -> list[Entry | Unreadable]:
        return [self._read(key) for key in list(self.storage.texts)]

    def entries(self, *, deleted: bool = False) -> list[Entry]:
        """The entries, or those that were deleted, the latest first."""
        found = [entry for entry in self._everything() if isinstance(entry, Entry) and entry.deleted == deleted]
        return sorted(found, key=lambda entry: entry.changed, reverse=True)

    def unreadable(self) -> list[Unreadable]:
        """What is stored but cannot be read. It is left as it is, and goes into an export."""
        return [found for found in self._everything() if isinstance(found, Unreadable)]

    def get(self, entry_id: str) -> Entry | None:
        found = self._read(entry_id) if entry_id in self.storage.texts else None
        return found if isinstance(found, Entry) else None

    def need(self, entry_id: str) -> Entry:
        if entry := self.get(entry_id):
            return entry
        raise WarCouncilError("That battle is not in this browser's My battles.")

    def holding(self, address: dict[str, str]) -> Entry | None:
        """The entry with the same work as this address, if there is one: a shared one, or else the latest."""
        work, entries = work_in(address), sorted(self.entries(), key=lambda entry: not entry.is_shared)
        as_edited = [entry for entry in entries if entry.work == work]
        after_back = [entry for entry in entries if entry.after_back and work_in(entry.after_back) == work]
        return next(iter(as_edited + after_back), None)

    def grouped(self) -> list[list[Entry]]:
        """A list for each war, in the order fought, and one for each battle on its own. The latest comes first."""
        groups: dict[tuple[str, str], list[Entry]] = {}
        for entry in self.entries():
            key = ("war", entry.war.id) if entry.war else ("battle", entry.id)
            groups.setdefault(key, []).append(entry)
        return [sorted(group, key=lambda entry: entry.war.order if entry.war else 0) for group in groups.values()]

    def war_of(self, entry: Entry) -> list[Entry]:
        """The battles of the entry's war in order, or the entry alone."""
        return next((group for group in self.grouped() if any(each.id == entry.id for each in group)), [entry])

    def put(self, entry: Entry) -> Entry:
        self.storage.write(entry.id, entry.text)
        return entry

    def rename(self, entry_id: str, name: str) -> None:
        self.put(_renamed(self.need(entry_id), name))

    def duplicate(self, entry_id: str) -> Entry:
        entry, taken = self.need(entry_id), {entry.name for entry in self.entries()}
        name, copies = f"{entry.name[:_NAME_ROOM]} (copy)", 1
        while name in taken:
            copies += 1
            name = f"{entry.name[:_NAME_ROOM]} (copy {copies})"
        return self.put(_renamed(entry.separate_copy(), name))

    def set_aside(self, entry: Entry, why: str) -> None:
        """Keeps a copy off the list, where it can be restored from, with `why` after its name."""
        self.put(labelled(entry.separate_copy(), why).but(deleted=True))

    def delete(self, entry_id: str) -> None:
        """Takes an entry off the list. It can be restored until it is erased."""
        self.put(self.need(entry_id).but(deleted=True))

    def restore(self, entry_id: str) -> None:
        self.put(self.need(entry_id).but(deleted=False))

    def erase(self, *keys: str) -> None:
        for key in keys:
            self.storage.write(key, None)

    def export(self) -> bytes:
        """A file of all the entries, without their private parts."""
        battles = [entry.model_dump(mode="json", exclude_none=True, exclude={"private"}) for entry in self.entries()]
        unreadable = [self.storage.texts[found.key] for found in self.unreadable()]
        return json.dumps({"format": FORMAT, "battles": battles, "unreadable": unreadable}, indent=1).encode()

    def import_file(self, content: bytes) -> Imported:
        """Adds the battles in an exported file. None of them replaces one that is here."""
        here = {entry.work: entry for entry in self.entries()}
        entries, added, unreadable = [], 0, 0
        for data in _battles_in(content):
            try:
                entry = Entry.read(data).but(private={}, deleted=False)
            except WarCouncilError:
                unreadable += 1
                continue
            if entry.work not in here:
                here[entry.work] = self.put(entry.but(id=new_id()) if entry.id in self.storage.texts else entry)
                added += 1
            entries.append(here[entry.work])
        return Imported(entries, added, unreadable)


def labelled(entry: Entry, label: str) -> Entry:
    """The entry with these words in brackets after its name."""
    return _renamed(entry, f"{entry.name[: 80 - len(label) - 3]} ({label})")


def _renamed(entry: Entry, name: str) -> Entry:
    scenario = with_value(from_token(entry.address["s"]), ("name",), name)
    return entry.holding(scenario, entry.address | {"s": to_token(scenario)})


def _battles_in(content: bytes) -> list[Any]:
    if len(content) > MAX_FILE_BYTES:
        raise WarCouncilError(f"The file is over the limit of {MAX_FILE_BYTES // 1024**2} MB.")
    match parsed(content):
        case {"format": int(version)} if version > FORMAT:
            raise WarCouncilError("This file is from a newer War Council. Upgrade War Council to open it.")
        case {"battles": list(battles), "unreadable": list(texts)}:
            if len(battles) + len(texts) > MAX_FILE_ENTRIES:
                raise WarCouncilError(f"The file holds more than the limit of {MAX_FILE_ENTRIES:,} battles.")
            # What one release could not read, a later one may.
            return [*battles, *(parsed(str(text)) for text in texts)]
    raise WarCouncilError("This is not a file exported from My battles, or it is cut off.")
