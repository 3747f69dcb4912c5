"""The shared tables of one database: all that a GM, a player or a big screen can do with one."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict, replace
from functools import cache
from json import JSONDecodeError
from typing import NamedTuple

import sqlalchemy as sa

from warcouncil.server.store import limits, notices, seats
from warcouncil.server.store.database import Database, database_url, is_turned_off
from warcouncil.server.store.games import token_to_store
from warcouncil.server.store.keys import code_in, hashed, is_key, new_code
from warcouncil.server.store.limits import RateLimit
from warcouncil.server.store.refusals import GoneError, LimitError, NotAllowedError, UnavailableError
from warcouncil.server.store.schema import SHARED_TABLES
from warcouncil.server.store.state import MoveOrUndo, SharedTable
from warcouncil.table.game import Game
from warcouncil.table.moves import Move

_COLUMN = SHARED_TABLES.c
_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_MOMENT = 0.2  # seconds by which news of a change on another replica may be late
_GONE = f"The shared table is gone. It was deleted, or had no change for {limits.DAYS_KEPT} days."
_WRONG_CODE = "No table has this link. It may have been replaced, deleted or mistyped. Ask the GM for the present one."
_FREED = "The GM freed your seat, so you are no longer playing {}."
_NO_SEAT = "{} has no seat in the battle as it now stands."

TableUpdate = Callable[[SharedTable], SharedTable]


class Visitor(NamedTuple):
    """A device that has come by a link."""

    code: str
    key: str = ""  # the device's own, which its seats are held by
    sender: str = ""  # whose allowance it uses, from `limits.sender`


class Tables:
    """Every shared table in one database. Each change is one transaction, and a refusal changes nothing."""

    def __init__(self, database: Database | None, clock: Callable[[], float] = time.time) -> None:
        """With no database, sharing is off."""
        self.database, self._clock = database, clock
        self._revisions: tuple[float, dict[str, int]] = 0, {}  # when they were read, and what they were
        moves, tables, codes = limits.MOVES_A_MINUTE, limits.NEW_TABLES_AN_HOUR, limits.WRONG_CODES_A_MINUTE
        self._moves = RateLimit(moves, _MINUTE, f"That is more than {moves} moves in a minute. Wait a moment.", clock)
        self._new_tables = RateLimit(
            tables, _HOUR, f"That is more than {tables} new tables in an hour. Try later.", clock
        )
        self._wrong_codes = RateLimit(codes, _MINUTE, f"That is {codes} wrong links in a minute. Wait a minute.", clock)

    @property
    def is_on(self) -> bool:
        return self.database is not None

    # For the GM, whose key both finds the table and rules it.

    def invite(self, key: str, game: Game, sender: str = "") -> SharedTable:
        """Puts the game on this key's table, whose links and seats stay. If the key has none, it makes one."""
        try:
            return self._change_as_gm(
                key, lambda table: notices.about_lost_seats(table, table.with_battle(game), _NO_SEAT)
            )
        except GoneError:
            self._new_tables.check(sender)
        table = SharedTable(hashed(key), new_code(), new_code(), int(self._clock()), token_to_store(game))
        with self._transaction() as connection:
            connection.execute(SHARED_TABLES.delete().where(~self._unexpired() | (_COLUMN.gm == table.gm)))
            stored = connection.execute(sa.select(sa.func.count()).select_from(SHARED_TABLES)).scalar_one()
            if stored >= limits.MOST_TABLES:
                raise LimitError(f"This server already holds its limit of {limits.MOST_TABLES} shared tables.")
            connection.execute(SHARED_TABLES.insert(), asdict(table))
            self._new_tables.spend(sender)
        return table

    def read(self, key: str) -> SharedTable:
        with self._transaction() as connection:
            return self._fetch(connection, _COLUMN.gm == hashed(key))

    def act(self, key: str, action: MoveOrUndo, seen: int) -> SharedTable:
        """The table after a move, an undo or a redo by a GM who has `seen` this revision. It overrules a player."""

        def change(table: SharedTable) -> SharedTable:
            after = notices.about_a_move(table, table.after(action, seen), action)
            return notices.about_lost_seats(table, after, _NO_SEAT)

        return self._change_as_gm(key, change)

    def free_seat(self, key: str, hero: str) -> SharedTable:
        return self._change_as_gm(key, lambda table: notices.about_lost_seats(table, table.without_seat(hero), _FREED))

    def replace_links(self, key: str) -> SharedTable:
        """The table with new codes, so that the old links stop working. Players keep their seats."""
        return self._change_as_gm(key, lambda table: replace(table, join_code=new_code(), screen_code=new_code()))

    def delete(self, key: str) -> None:
        with self._transaction() as connection:
            connection.execute(SHARED_TABLES.delete().where(_COLUMN.gm == hashed(key)))

    # For players and the big screen. Either code shows the table, and only the players' one takes a seat.

    def revision(self, visitor: Visitor) -> int:
        """A number that rises with every change. This is all that an idle screen asks for."""
        self._check_guessing(visitor)
        return self.recent_revisions().get(code_in(visitor.code)) or self._find(visitor).revision

    def look(self, visitor: Visitor, *, to_play: bool = True) -> seats.DeviceView:
        """What a player's device may be sent or, if it has not come `to_play`, the big screen."""
        table = self._find(visitor)
        if not to_play:
            return seats.device_view(table)
        _check_may_play(table, visitor)
        return seats.device_view(table, hashed(visitor.key))

    def sit(self, visitor: Visitor, hero: str) -> None:
        self._change_as_player(visitor, lambda table: seats.sit(table, hashed(visitor.key), hero))

    def leave(self, visitor: Visitor, hero: str) -> None:
        self._change_as_player(visitor, lambda table: seats.leave(table, hashed(visitor.key), hero))

    def play(self, visitor: Visitor, move: Move, seen: int) -> None:
        """Plays a player's order or answer. Its heroes are numbered as in the view whose revision was `seen`."""
        self._change_as_player(visitor, lambda table: seats.play(table, hashed(visitor.key), move, seen))

    def set_ready(self, visitor: Visitor, yes: bool, seen: int) -> None:
        self._change_as_player(visitor, lambda table: seats.set_ready(table, hashed(visitor.key), yes, seen))

    def dismiss_notices(self, visitor: Visitor) -> None:
        self._change_as_player(visitor, lambda table: table)

    def recent_revisions(self) -> dict[str, int]:
        """The revision of every table, by each of its codes. One query serves all who ask in the same moment."""
        read_at, revisions = self._revisions
        if not 0 <= self._clock() - read_at < _MOMENT:
            query = sa.select(_COLUMN.revision, _COLUMN.join_code, _COLUMN.screen_code).where(self._unexpired())
            with self._transaction() as connection:
                revisions = {code: revision for revision, *codes in connection.execute(query) for code in codes}
            self._revisions = self._clock(), revisions
        return revisions

    def _change_as_gm(self, key: str, change: TableUpdate) -> SharedTable:
        self._moves.spend(hashed(key))
        return self._change(_COLUMN.gm == hashed(key), change)

    def _change_as_player(self, visitor: Visitor, change: TableUpdate) -> None:
        """Makes the change, and takes it that the player has read their notices."""
        table = self._find(visitor)
        _check_may_play(table, visitor)
        self._moves.spend((table.gm, visitor.sender))
        self._change(
            _COLUMN.join_code == table.join_code, lambda table: notices.read(change(table), hashed(visitor.key))
        )

    def _change(self, which: sa.ColumnElement[bool], change: TableUpdate) -> SharedTable:
        with self._transaction() as connection:
            # Writing first takes the lock, in SQLite as in PostgreSQL, so changes to a table come one at a time.
            connection.execute(SHARED_TABLES.update().where(which).values(revision=_COLUMN.revision))
            before = self._fetch(connection, which)
            after = change(before)
            if after != before:
                after = replace(after, revision=before.revision + 1, moved_at=int(self._clock()))
                connection.execute(SHARED_TABLES.update().where(_COLUMN.gm == after.gm).values(asdict(after)))
        self._revisions = 0, {}
        return after

    def _find(self, visitor: Visitor) -> SharedTable:
        self._check_guessing(visitor)
        try:
            with self._transaction() as connection:
                return self._fetch(connection, _has_either_code(visitor))
        except GoneError:
            raise self._wrong_code(visitor) from None

    def _check_guessing(self, visitor: Visitor) -> None:
        """Raises if the visitor's sender has tried too many wrong codes, unless they have a seat at this table."""
        try:
            self._wrong_codes.check(visitor.sender)
        except LimitError:
            with self._transaction() as connection:
                taken = connection.execute(sa.select(_COLUMN.seats).where(_has_either_code(visitor))).scalar()
            if not taken or hashed(visitor.key) not in taken.values():
                raise

    def _wrong_code(self, visitor: Visitor) -> GoneError:
        self._wrong_codes.spend(visitor.sender)
        return GoneError(_WRONG_CODE)

    def _fetch(self, connection: sa.Connection, which: sa.ColumnElement[bool]) -> SharedTable:
        try:
            row = connection.execute(SHARED_TABLES.select().where(which, self._unexpired())).first()
        except JSONDecodeError:
            raise GoneError("The shared table is damaged.") from None
        if row is None:
            raise GoneError(_GONE)
        return SharedTable(**row._asdict())

    def _unexpired(self) -> sa.ColumnElement[bool]:
        return _COLUMN.moved_at > int(self._clock()) - limits.DAYS_KEPT * _DAY

    def _transaction(self) -> AbstractContextManager[sa.Connection]:
        if not self.database:
            raise UnavailableError("The host of this War Council has turned sharing off.")
        return self.database.transaction()


def _has_either_code(visitor: Visitor) -> sa.ColumnElement[bool]:
    code = code_in(visitor.code)
    return (_COLUMN.join_code == code) | (_COLUMN.screen_code == code)


def _check_may_play(table: SharedTable, visitor: Visitor) -> None:
    if code_in(visitor.code) != table.join_code:
        raise NotAllowedError("This is the big screen's link, which only shows the battle. Ask for the players'.")
    if not is_key(visitor.key):
        raise NotAllowedError("This device did not say whose seat it holds. Reload the page.")


@cache
def shared_tables() -> Tables:
    """This server's shared tables, in the database that its settings name. That is not touched until it is used."""
    is_off = is_turned_off("WARCOUNCIL_SHARING")
    return Tables(None if is_off else Database(database_url()))
