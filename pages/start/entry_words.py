"""What is said of an entry of My battles, so that it can be told from others of its name."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from warcouncil.pages.kit.session import session
from warcouncil.pages.library.entry import Entry, now
from warcouncil.pages.library.namesakes import how_it_differs, namesakes, turn_reached
from warcouncil.text import capitalised, counted, listed

_NAMED_HEROES = 6
_RESULTS = {"allies": "won", "enemy": "lost", "undecided": "undecided"}


def ago(then: datetime, present: datetime) -> str:
    """How long ago that was, which needs no knowledge of the reader's time zone."""
    for unit, days in (("year", 365), ("month", 30), ("day", 1), ("hour", 1 / 24), ("minute", 1 / 24 / 60)):
        if (count := (present - then) // timedelta(days)) > 0:
            return f"{counted(count, unit)} ago"
    return "just now"


def _progress(entry: Entry, *, with_turn: bool = False) -> list[str]:
    """When it was changed, and how far its battle has come."""
    words = [f"changed {ago(entry.changed, now())}"]
    if entry.outcome:
        words.append(f"{_RESULTS[entry.outcome.winner]} after {counted(entry.outcome.turns, 'turn')}")
    elif entry.table:
        turn = with_turn and turn_reached(entry)  # opening a battle is too slow to do for every entry
        words.append(f"at the table, in turn {turn}" if turn else "at the table")
    return words


def state_of(entry: Entry) -> str:
    """A few words to go in brackets after its name."""
    marks = ["shared"] if entry.is_shared else ["a copy"] if entry.original else []
    return ", ".join([*marks, *_progress(entry)])


def titles(entries: Sequence[Entry]) -> dict[str, str]:
    """What to call each entry in a list of choices, by its id: its name, and more if another has that too."""
    counts = Counter(entry.name for entry in entries)
    return {each.id: each.name if counts[each.name] == 1 else f"{each.name} ({state_of(each)})" for each in entries}


def facts(entry: Entry) -> list[str]:
    """The lines under its name in My battles."""
    current = session()
    others = namesakes(current.library, entry)
    party = list(entry.party)
    if len(party) > _NAMED_HEROES:
        party[_NAMED_HEROES - 1 :] = [f"{len(party) - _NAMED_HEROES + 1} more"]
    state = _progress(entry, with_turn=bool(others))
    if entry.original:
        state.append("a copy")
    if entry == current.keeper.entry:
        state.append("open now")
    lines = [" against ".join(entry.sides) or "A Harvest of Men", listed(party) or "No heroes"]
    lines.append(" · ".join(map(capitalised, state)))
    if others and (difference := how_it_differs(entry, others[0])):
        other = "the other" if len(others) == 1 else "the shared one" if others[0].is_shared else "the latest other"
        lines.append(f"Compared with {other} of this name: {difference}")
    return lines
