"""Every copy of My battles in one database. A copy is found only by the hash of its key."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from warcouncil.server.copies import limits
from warcouncil.server.copies.exchange import KeepBoth, Offer, Reply, Row, follows, out_of_step
from warcouncil.server.store.database import Database, is_turned_off
from warcouncil.server.store.keys import hashed
from warcouncil.server.store.limits import RateLimit
from warcouncil.server.store.refusals import LimitError, UnavailableError
from warcouncil.server.store.schema import COPIED_ENTRIES, COPIES
from warcouncil.server.store.tables import shared_tables

_COPY, _ENTRY = COPIES.c, COPIED_ENTRIES.c
_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_KILOBYTE, _MEGABYTE = 1000, 1000**2
_SERVER_IS_FULL = "This server has no more room for copies."


class Copies:
    """Each call is one transaction."""

    def __init__(self, database: Database | None, clock: Callable[[], float] = time.time) -> None:
        """With no database, no copies are kept."""
        self.database, self._clock = database, clock
        exchanges, new = limits.EXCHANGES_A_MINUTE, limits.NEW_COPIES_AN_HOUR
        self._exchanges = RateLimit(exchanges, _MINUTE, f"That is more than {exchanges} updates in a minute.", clock)
        self._new_copies = RateLimit(new, _HOUR, f"That is more than {new} new copies in an hour.", clock)

    @property
    def is_on(self) -> bool:
        return self.database is not None

    def opens(self, key: str) -> bool:
        """Whether there is a copy under this key."""
        with self._transaction() as connection:
            copy = self._find(connection, hashed(key))
        return copy is not None and not copy.is_ended

    def exchange(self, offer: Offer, keep_both: KeepBoth, sender: str = "") -> Reply:
        """Stores a browser's changes, making its copy if there is none, and gives it what it lacks."""
        self._exchanges.spend(sender)
        owner = hashed(offer.key)
        with self._transaction() as connection:
            copy = self._find(connection, owner)
            if not copy and not offer.changes:
                return Reply()
            if not copy:
                self._create(connection, owner, sender)
            if not copy or offer.changes or copy.used_at < self._clock() - _DAY:
                # This also locks the copy, so that two devices take turns.
                used = COPIES.update().where(_COPY.owner == owner).values(used_at=int(self._clock()))
                connection.execute(used)
                copy = self._find(connection, owner)
            if not copy or copy.is_ended:
                return Reply(is_ended=True)
            agreed = offer.agreed if offer.epoch == copy.epoch else {}
            entries = _Entries(connection, owner, int(self._clock() * 1000))
            reply = Reply(epoch=copy.epoch)
            # Erasures come first, as they may make room for the rest.
            for entry_id, text in sorted(offer.changes.items(), key=lambda change: change[1] is not None):
                try:
                    if _take(entries, entry_id, text, agreed.get(entry_id), offer.device, keep_both):
                        reply.accepted[entry_id] = entries.rows[entry_id].revision if entry_id in entries.rows else 0
                except LimitError as error:
                    reply.refused.append(entry_id)
                    reply.refusal = str(error)
            later, wanted = out_of_step(entries.rows, agreed, offer.device)
            settled = {*reply.accepted, *reply.refused}
            reply.incoming = entries.read((later | set(offer.changes)) - settled)
            reply.wanted = sorted(wanted - set(offer.changes))
            if offer.changes:
                entries.tidy()
        return reply

    def erase(self, key: str, sender: str = "") -> None:
        """Erases the copy's entries. Its key then opens nothing, so another device cannot put them back."""
        self._exchanges.spend(sender)
        owner = hashed(key)
        with self._transaction() as connection:
            connection.execute(COPIES.update().where(_COPY.owner == owner).values(is_ended=True, size=0))
            connection.execute(COPIED_ENTRIES.delete().where(_ENTRY.owner == owner))

    def _find(self, connection: sa.Connection, owner: str) -> sa.Row[Any] | None:
        return connection.execute(COPIES.select().where(_COPY.owner == owner, ~self._expired())).first()

    def _create(self, connection: sa.Connection, owner: str, sender: str) -> None:
        """Makes an empty copy, unless another tab has just done so. It first erases those that have expired."""
        self._new_copies.check(sender)
        expired = sa.select(_COPY.owner).where(self._expired())
        connection.execute(COPIED_ENTRIES.delete().where(_ENTRY.owner.in_(expired)))
        connection.execute(COPIES.delete().where(self._expired()))
        if connection.execute(sa.select(sa.func.count()).select_from(COPIES)).scalar_one() >= limits.MOST_COPIES:
            raise LimitError(_SERVER_IS_FULL)
        insert = sqlite.insert(COPIES) if connection.dialect.name == "sqlite" else postgresql.insert(COPIES)
        row = {"owner": owner, "epoch": secrets.token_hex(8), "used_at": int(self._clock()), "size": 0}
        connection.execute(insert.on_conflict_do_nothing(), row | {"is_ended": False})
        self._new_copies.spend(sender)

    def _expired(self) -> sa.ColumnElement[bool]:
        return _COPY.used_at <= int(self._clock()) - limits.DAYS_KEPT * _DAY

    def _transaction(self) -> AbstractContextManager[sa.Connection]:
        if not self.database:
            raise UnavailableError("The host of this War Council keeps no copies of My battles.")
        return self.database.transaction()


class _Entries:
    """The entries of one copy, within a transaction."""

    def __init__(self, connection: sa.Connection, owner: str, now: int) -> None:
        """`now` is in milliseconds. Revisions follow it, so that they go on rising after a database is restored."""
        self._connection, self._owner, self._now = connection, owner, now
        self._own = _ENTRY.owner == owner
        found = connection.execute(sa.select(_ENTRY.id, _ENTRY.revision, _ENTRY.device, _ENTRY.size).where(self._own))
        self.rows = {entry_id: Row(*rest) for entry_id, *rest in found}
        self._others_size: int | None = None

    def read(self, ids: Iterable[str]) -> dict[str, tuple[str | None, int]]:
        """The text and revision of each of these entries."""
        if not (ids := list(ids)):
            return {}
        query = sa.select(_ENTRY.id, _ENTRY.text, _ENTRY.revision).where(self._own, _ENTRY.id.in_(ids))
        return {entry_id: (text, revision) for entry_id, text, revision in self._connection.execute(query)}

    def write(self, texts: Mapping[str, str | None], device: str = "") -> None:
        """Stores all of these, or raises a LimitError and stores none."""
        sizes = {entry_id: None if text is None else len(text.encode()) for entry_id, text in texts.items()}
        self._check_room(sizes)
        for entry_id, text in texts.items():
            old = self.rows.get(entry_id)
            row = self.rows[entry_id] = Row(max(self._now, old.revision + 1 if old else 0), device, sizes[entry_id])
            change = COPIED_ENTRIES.update().where(self._own, _ENTRY.id == entry_id) if old else COPIED_ENTRIES.insert()
            self._connection.execute(change.values(owner=self._owner, id=entry_id, text=text, **row._asdict()))

    def tidy(self) -> None:
        """Notes the copy's size, and forgets the oldest erasures if there are very many."""
        size = sum(row.size or 0 for row in self.rows.values())
        self._connection.execute(COPIES.update().where(_COPY.owner == self._owner).values(size=size))
        erased = sorted((row.revision, entry_id) for entry_id, row in self.rows.items() if row.size is None)
        if oldest := [entry_id for _, entry_id in erased[: -limits.MOST_ENTRIES]]:
            self._connection.execute(COPIED_ENTRIES.delete().where(self._own, _ENTRY.id.in_(oldest)))

    def _check_room(self, new_sizes: Mapping[str, int | None]) -> None:
        before = {entry_id: row.size for entry_id, row in self.rows.items()}
        after = [size for size in (before | dict(new_sizes)).values() if size is not None]
        if any((size or 0) > limits.MOST_KILOBYTES * _KILOBYTE for size in new_sizes.values()):
            raise LimitError(f"A battle in the copy may take up to {limits.MOST_KILOBYTES} KB.")
        if len(after) > limits.MOST_ENTRIES or sum(after) > limits.MOST_MEGABYTES * _MEGABYTE:
            raise LimitError(f"The copy holds up to {limits.MOST_ENTRIES:,} battles, in {limits.MOST_MEGABYTES} MB.")
        if sum(after) <= sum(size or 0 for size in before.values()):
            return
        if self._others_size is None:
            others = sa.select(sa.func.sum(_COPY.size)).where(_COPY.owner != self._owner)
            self._others_size = self._connection.execute(others).scalar() or 0
        if self._others_size + sum(after) > limits.MOST_MEGABYTES_IN_ALL * _MEGABYTE:
            raise LimitError(_SERVER_IS_FULL)


def _take(
    entries: _Entries, entry_id: str, text: str | None, agreed: int | None, device: str, keep_both: KeepBoth
) -> bool:
    """Stores one change. Returns whether the entry is now as the browser has it."""
    if follows(entries.rows.get(entry_id), agreed, device):
        if text is not None or entry_id in entries.rows:
            entries.write({entry_id: text}, device)
        return True
    stored = entries.read([entry_id])[entry_id][0]
    if text is None or stored is None or text == stored:  # another device's edit outweighs an erasure
        return text == stored
    kept = keep_both(entry_id, text, stored)
    entries.write({each: kept[each] for each in kept if each == entry_id or each not in entries.rows})
    return False


@cache
def copies() -> Copies:
    """This server's copies, in the database of its shared tables. That is not touched until it is used."""
    is_off = is_turned_off("WARCOUNCIL_COPIES")
    return Copies(None if is_off else shared_tables().database)
