"""What a session knows of all that War Council keeps in a browser's localStorage. storage.js is the other half.

The server's `orders` hold each write until the browser reports it done, so a lost message loses nothing. The browser
reports what it finds there, and later what other tabs change. It skips a write that was ordered before the server
had heard of such a change, and `hear` hands that write back.
"""

import secrets
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from warcouncil.server.copies import limits
from warcouncil.server.copies.store import copies

Trouble = Literal["", "full", "refused"]


class Write(NamedTuple):
    number: int
    text: str | None  # None removes the key
    heard: int  # the last report that the server had when it ordered this


class Unwritten(NamedTuple):
    """A write that the browser skipped, because another tab had changed its key."""

    key: str
    text: str
    start: str  # the text that both tabs began from, or "" if there was none


class CopyReport(BaseModel):
    """How the server's copy of My battles stands, as server_copy.js last told it."""

    key: str = ""  # empty while there is no copy
    is_ended: bool = False  # it was erased, and no other is to be made until the GM asks
    lacks_cookie: bool = False  # so the key would not outlast the browser's storage
    trouble: str = ""  # why it is not in step with the browser
    move_done: str = ""  # the id of the last `move_copy` that was carried out or failed
    move_trouble: str = ""  # why that failed


class StorageReport(BaseModel):
    session: str
    number: int
    changes: list[tuple[str, str | None, int]]  # a key, its text, and the report that first told of it
    done: list[int]
    trouble: Trouble
    before: dict[str, str] = {}  # what each changed key held when this tab last read or wrote it
    last_open: str = ""  # the tab's `Keeper.bookmark` before it was reloaded, or lost its session
    server_copy: CopyReport = CopyReport()


class Storage:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}  # as they will be once every write is done
        self.trouble: Trouble = ""
        self.written = 0  # how many writes have been ordered
        self.copy = CopyReport()
        self.wants_key = False  # whether the browser should say at once when `copy.key` changes
        self._move: dict[str, str] | None = None
        self._session = secrets.token_hex(4)
        self._heard = 0
        self._writes: dict[str, Write] = {}

    @property
    def loaded(self) -> bool:
        return self._heard > 0

    def write(self, key: str, text: str | None) -> None:
        self.written += 1
        self._writes[key] = Write(self.written, text, self._heard)
        self._set(key, text)

    @property
    def is_moving_copy(self) -> bool:
        return self._move is not None

    def move_copy(self, key: str) -> None:
        """Has the browser erase its copy on the server, and go over to this key's. With "", it keeps none."""
        self._move = {"id": secrets.token_hex(4), "key": key}

    def orders(self) -> dict[str, Any]:
        """The data for storage.js. Removals come first, as they may make room for the rest."""
        writes = sorted(self._writes.items(), key=lambda item: item[1].text is not None)
        return {
            "session": self._session,
            "heard": self._heard,
            "writes": [{"key": key, **write._asdict()} for key, write in writes],
            "copy": {
                "is_on": copies().is_on,
                "wants_key": self.wants_key,
                "most_bytes": limits.MOST_KILOBYTES * 1000,
                "most_changes": limits.MOST_CHANGES,
                "move": self._move,
            },
        }

    def hear(self, report: StorageReport) -> list[Unwritten]:
        """Takes in a report. Returns the writes that were not made, because another tab got there first."""
        if report.session != self._session or report.number <= self._heard:
            return []
        self._writes = {key: write for key, write in self._writes.items() if write.number not in report.done}
        unwritten = []
        for key, text, number in report.changes:
            if number > self._heard:
                self._set(key, text)
                if (write := self._writes.pop(key, None)) and write.text:
                    unwritten.append(Unwritten(key, write.text, report.before.get(key, "")))
        self._heard, self.trouble = report.number, report.trouble
        self.copy = report.server_copy
        if self._move and self._move["id"] == self.copy.move_done:
            self._move = None
        return unwritten

    def _set(self, key: str, text: str | None) -> None:
        if text is None:
            self.texts.pop(key, None)
        else:
            self.texts[key] = text
