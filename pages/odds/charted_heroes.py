"""The choice of which heroes a chart shows, for a party too large to name every line."""

from collections.abc import Sequence

from warcouncil.figures.labels import MOST_NAMED_LINES
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import pick
from warcouncil.text import listed

_AT_A_TIME = 5
_CHARTED = State[range]()


def charted_heroes(names: Sequence[str]) -> range:
    """The places of the heroes to draw: all of a small party, or the few of a large one that are picked."""
    everyone = range(len(names))
    if len(names) <= MOST_NAMED_LINES:
        return everyone

    def words(places: range) -> str:
        return "Everyone" if places == everyone else listed(names[place] for place in places)

    handfuls = [everyone[first : first + _AT_A_TIME] for first in everyone[::_AT_A_TIME]]
    return pick(_CHARTED, "Heroes in the charts", [*handfuls, everyone], words)
