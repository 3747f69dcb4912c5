"""What a browser and the server tell each other of My battles, and what the server then stores and sends back.

Each entry is a text with a revision. A browser sends the revision at which it last agreed with the server on each, and
the texts that it has changed since. Whatever messages are lost, repeated or overtaken, no edit is dropped.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, StringConstraints

from warcouncil.server.copies import limits

Key = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{48}$")]
Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-z]{1,32}$")]
EntryText = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]  # PostgreSQL cannot store that character
# Given an entry's id, a browser's text and the server's, it gives the texts to keep, by id. That id is among them.
KeepBoth = Callable[[str, str, str], dict[str, str]]


class Offer(BaseModel):
    """What a browser sends."""

    key: Key
    device: Id  # tells it from other browsers that have the key
    epoch: str = Field("", max_length=32)  # of the copy that the revisions are from
    agreed: dict[Id, int] = Field({}, max_length=5 * limits.MOST_ENTRIES)
    changes: dict[Id, EntryText | None] = Field({}, max_length=limits.MOST_CHANGES)  # None erases the entry


class Reply(BaseModel):
    """What the server sends back."""

    epoch: str = ""  # new whenever a copy is made, so that a browser can tell if the database has lost the last one
    is_ended: bool = False  # the copy was erased, and its key opens nothing
    accepted: dict[str, int] = {}  # the revision of each change that was stored as it was sent
    incoming: dict[str, tuple[str | None, int]] = {}  # each text that the browser lacks, with its revision
    wanted: list[str] = []  # entries that the browser should send again
    refused: list[str] = []  # changes that there was no room for
    refusal: str = ""  # why not


class Row(NamedTuple):
    """What the server knows of an entry without reading its text."""

    revision: int
    device: str  # the browser that sent this very text, or "" if the server made it
    size: int | None  # in bytes, or None once the entry has been erased


def follows(row: Row | None, agreed: int | None, device: str) -> bool:
    """Whether a browser's version was made from the stored one. It may have sent that one and not heard the reply."""
    return row is None or row.size is None or row.revision == agreed or row.device == device


def out_of_step(rows: Mapping[str, Row], agreed: Mapping[str, int], device: str) -> tuple[set[str], set[str]]:
    """The ids of the entries that the server has a later version of, and of those that the browser may have."""
    later, wanted = set(), set(agreed) - set(rows)
    for entry_id, row in rows.items():
        if entry_id not in agreed:
            if row.size is not None:
                later.add(entry_id)
        elif row.revision != agreed[entry_id]:
            # The row is the older one if the database was restored, or if two tabs' messages overtook each other.
            is_older = row.revision < agreed[entry_id] or row.device == device
            (wanted if is_older else later).add(entry_id)
    return later, wanted
