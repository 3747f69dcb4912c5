"""The GM's end of a shared table. Its key is kept with the battle in My battles, and never in an address.

The tab always holds the whole battle too. While it is shared, each move is stored before the tab takes it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from warcouncil.errors import WarCouncilError
from warcouncil.pages.frame.reach import visitor
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.library.entry import TABLE_KEY, TABLE_STATE
from warcouncil.pages.library.keeper import TABLE_WILL_MOVE
from warcouncil.server.store.keys import new_key
from warcouncil.server.store.refusals import GoneError, TooBigError, UnavailableError
from warcouncil.server.store.state import MoveOrUndo, SharedTable, is_same_battle
from warcouncil.server.store.tables import shared_tables
from warcouncil.table.game import Game

# "next" waits for the next battle of a war to begin. "alone" has played on without the table, which is out of date.
Sharing = Literal["shared", "next", "alone"]

_WHY_ALONE = "table trouble"  # in the entry's `private`
_GAME_SEEN = "table game revision"  # there too, so that a table gone back in time is noticed after a reload
_SEEN = State(0, "battle")  # the revision of the table that this tab last read


def _private(name: str) -> str:
    entry = session().keeper.entry
    return entry.private.get(name, "") if entry else ""


def _keep(key: str | None, sharing: Sharing | None, why_alone: str | None = None) -> None:
    for name, value in ((TABLE_KEY, key), (TABLE_STATE, sharing), (_WHY_ALONE, why_alone)):
        session().keeper.keep_private(name, value)


def gm_key() -> str:
    """The key of this battle's shared table, or "" if it has never had one."""
    return _private(TABLE_KEY)


def why_alone() -> str:
    """What ended the sharing of this battle, or "" if nothing has."""
    return _private(_WHY_ALONE)


def invite(game: Game) -> SharedTable:
    """Shares the game as this tab has it. If its table, or its war's, is still there, the links and seats stay."""
    key = gm_key() or _table_of_the_war().get(TABLE_KEY) or new_key()
    table = shared_tables().invite(key, game, visitor())
    _take_from_other_battles(key)
    _keep(key, "shared")
    _note_seen(table)
    return table


def _table_of_the_war() -> dict[str, str]:
    """The `private` of the latest battle of this war that has a table's key, or nothing."""
    entry = session().keeper.entry
    battles = session().library.war_of(entry) if entry else []
    return next((each.private for each in reversed(battles) if TABLE_KEY in each.private), {})


def _take_from_other_battles(key: str) -> None:
    """Marks every other battle that had this table as no longer shared."""
    library, on_screen = session().library, session().keeper.entry
    for entry in (*library.entries(), *library.entries(deleted=True)):
        if entry.private.get(TABLE_KEY) == key and entry != on_screen:
            of_the_table = TABLE_KEY, TABLE_STATE, _WHY_ALONE, _GAME_SEEN
            library.put(
                entry.but(private={name: kept for name, kept in entry.private.items() if name not in of_the_table})
            )


def stop_sharing() -> None:
    """Deletes the shared table. The battle stays in this browser."""
    if _private(TABLE_STATE) == "shared":
        shared_tables().delete(gm_key())
    else:
        with suppress(UnavailableError):  # then it will expire
            shared_tables().delete(gm_key())
    _take_from_other_battles(gm_key())
    _keep(None, None)


def sync_with_table(game: Game) -> SharedTable | None:
    """The shared table of this tab's game, or None if it has none. Raises UnavailableError if that cannot be told.

    It puts a war's next battle on the table. If the table is gone or cannot be followed, the tab goes on alone.
    """
    if _private(TABLE_STATE) not in ("shared", "next"):
        return None
    try:
        table = shared_tables().read(gm_key())
        if _private(TABLE_STATE) == "next":
            table = invite(game)
        # If another of the GM's tabs has undone a turn, the table is rightly behind this one.
        was_undone = table.game.undone and is_same_battle(table.game, game)
        table.check_follows(table.game if was_undone else game, _game_revision_seen())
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
    if _private(TABLE_STATE) != "shared":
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
    """Hands the war's shared table on to the battle that is opened within. It moves there once that is begun."""
    held = _table_of_the_war()
    yield
    if held.get(TABLE_STATE) == "alone":
        _keep(held[TABLE_KEY], "alone", held.get(_WHY_ALONE))
    elif held:
        _keep(held[TABLE_KEY], "next")
        session().notices.append(TABLE_WILL_MOVE)
