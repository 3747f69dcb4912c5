"""The GM's end of a shared table. Its key is kept with the battle in My battles, and never in an address.

The tab always holds the whole battle too. While it is shared, each move is stored before the tab takes it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.server.store.keys import new_key
from warcouncil.server.store.refusals import GoneError, TooBigError, UnavailableError
from warcouncil.server.store.state import MoveOrUndo, SharedTable
from warcouncil.server.store.tables import shared_tables
from warcouncil.table.game import Game

# "next" waits for the next battle of a war to begin. "alone" has played on without the table, which is out of date.
Sharing = Literal["shared", "next", "alone"]

_KEY, _SHARING, _WHY_ALONE = "table key", "table state", "table trouble"  # in the entry's `private`
_GAME_SEEN = "table game revision"  # there too, so that a table gone back in time is noticed after a reload
_SEEN = State(0, "battle")  # the revision of the table that this tab last read


def _private(name: str) -> str:
    entry = session().keeper.entry
    return entry.private.get(name, "") if entry else ""


def _keep(key: str | None, sharing: Sharing | None, why_alone: str | None = None) -> None:
    for name, value in ((_KEY, key), (_SHARING, sharing), (_WHY_ALONE, why_alone)):
        session().keeper.keep_private(name, value)


def gm_key() -> str:
    """The key of this battle's shared table, or "" if it has never had one."""
    return _private(_KEY)


def why_alone() -> str:
    """What ended the sharing of this battle, or "" if nothing has."""
    return _private(_WHY_ALONE)


def invite(game: Game) -> SharedTable:
    """Shares the game as this tab has it. If its table is still there, the links and seats stay as they were."""
    key = gm_key() or new_key()
    table = shared_tables().invite(key, game, st.context.ip_address or "")
    _keep(key, "shared")
    _note_seen(table)
    return table


def stop_sharing() -> None:
    """Deletes the shared table. The battle stays in this browser."""
    if _private(_SHARING) == "shared":
        shared_tables().delete(gm_key())
    else:
        with suppress(UnavailableError):  # then it will expire
            shared_tables().delete(gm_key())
    _keep(None, None)


def sync_with_table(game: Game) -> SharedTable | None:
    """The shared table of this tab's game, or None if it has none. Raises UnavailableError if that cannot be told.

    It puts a war's next battle on the table. If the table is gone or cannot be followed, the tab goes on alone.
    """
    if _private(_SHARING) not in ("shared", "next"):
        return None
    try:
        table = shared_tables().read(gm_key())
        if _private(_SHARING) == "next":
            table = invite(game)
        table.check_follows(game, _game_revision_seen())
    except UnavailableError:
        raise
    except WarCouncilError as error:
        _keep(gm_key(), "alone", str(error))
        return None
    _note_seen(table)
    return table


def _game_revision_seen() -> int:
    return int(_private(_GAME_SEEN) or 0)


def _note_seen(table: SharedTable) -> None:
    _SEEN.set(table.revision)
    session().keeper.keep_private(_GAME_SEEN, str(table.game_revision))


def play_shared(action: MoveOrUndo) -> Game | None:
    """The game after the GM's action, once that is stored. None means that the tab must play it alone."""
    if _private(_SHARING) != "shared":
        return None
    try:
        table = shared_tables().act(gm_key(), action, _SEEN.get() or _game_revision_seen())
    except (GoneError, UnavailableError, TooBigError) as error:
        _keep(gm_key(), "alone", str(error))
        return None
    _note_seen(table)
    return table.game


@contextmanager
def keeping_seats() -> Iterator[None]:
    """Hands the shared table on to the battle that is opened within. The players see it once it is begun."""
    key, trouble = gm_key(), why_alone()
    _keep(None, None)
    yield
    if trouble:
        _keep(key, "alone", trouble)
    elif key:
        _keep(key, "next")
        session().notices.append("The shared table will move to this battle when you begin it.")
