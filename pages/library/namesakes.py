"""Finds the entry that an address is another version of, and tells apart entries of one name."""

from contextlib import suppress

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import from_token
from warcouncil.pages.library.entries import Library
from warcouncil.pages.library.entry import Entry
from warcouncil.reports.table.rulings import edits_in_short
from warcouncil.scenario.battle import BattleScenario
from warcouncil.server.store.games import game_in
from warcouncil.server.store.state import is_same_battle


def shared_entry_of(library: Library, table: str) -> Entry | None:
    """The entry that shares the battle with this token, however far each of the two has been played."""
    for entry in library.entries() if table else ():
        with suppress(WarCouncilError):  # a damaged battle is the same as no other
            if entry.is_shared and is_same_battle(game_in(entry.table), game_in(table)):
                return entry
    return None


def namesakes(library: Library, entry: Entry) -> list[Entry]:
    """The other entries with this one's name and armies. A shared one comes first, and then the latest."""
    found = [other for other in library.entries() if other.id != entry.id and other.is_namesake_of(entry)]
    return sorted(found, key=lambda other: not other.is_shared)


def how_it_differs(entry: Entry, other: Entry) -> str:
    """A sentence on the changes that would make this entry's scenario from the other's, or "" for none."""
    try:
        theirs, ours = from_token(other.address["s"]), from_token(entry.address["s"])
    except WarCouncilError:
        return ""
    if not (isinstance(theirs, BattleScenario) and isinstance(ours, BattleScenario)):
        return "" if theirs == ours else "Its clashes or its rollers differ."
    return edits_in_short(theirs, ours)


def turn_reached(entry: Entry) -> int | None:
    """The turn that its battle at the table is in, or None if that is damaged."""
    try:
        return len(game_in(entry.table).turns) + 1
    except WarCouncilError:
        return None
