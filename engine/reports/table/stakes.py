"""What each choice at the table would risk and win, and the warning for one that could break an army."""

from collections.abc import Mapping
from typing import NamedTuple

from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Text
from warcouncil.reports.odds.cells import chance, how_often
from warcouncil.reports.words import names
from warcouncil.rules.battle.army import MOST_POINTS
from warcouncil.scenario.heroes import SIDES
from warcouncil.table.forecast import WEIGHED, Stakes
from warcouncil.table.moves import Engage, Move
from warcouncil.table.questions import UnitOrders
from warcouncil.table.view import View
from warcouncil.text import NOT_YET, signed


def stakes_table(view: View, choices: Mapping[Move, str]) -> list[Block]:
    """A row for each of these moves, under its label: this turn's figures, over those to the battle's end."""
    if view.forecast:
        found = view.forecast.stakes
        rows = [_row(label, found[move]) for move, label in choices.items() if move in found]
    else:
        rows = [_blank_row(label) for move, label in choices.items() if isinstance(move, WEIGHED)]
    return [DataTable(["This turn", "Falls", "Reputation", "Army wins"], rows)] if rows else []


def _blank_row(label: str) -> list[str | DataCell]:
    by_the_end = DataCell(NOT_YET, f"{NOT_YET} by the end")
    return [DataCell(label, f"{NOT_YET} damage"), by_the_end, by_the_end, NOT_YET]


def _row(label: str, stakes: Stakes) -> list[str | DataCell]:
    now, end = stakes.this_turn, stakes.to_the_end
    return [
        DataCell(label, f"{now.damage.value:.1f} damage"),
        DataCell(chance(now.down).main, f"{chance(end.down).main} by the end"),
        DataCell(signed(now.reputation.value, 1), f"{signed(end.reputation.value, 1)} by the end"),
        chance(stakes.army_wins),
    ]


class OrderInShort(NamedTuple):
    """What an order comes to for a unit, in the words that the GM's row and a player's button share."""

    damage: str  # this turn's, on average for each hero, as is the Reputation
    reputation: str
    risk_this_turn: float  # that any of them falls
    falls_this_turn: str  # such as "Falls 1 in 9 this turn"
    falls_by_the_end: str


def order_in_short(view: View, orders: UnitOrders, order: Engage) -> OrderInShort:
    """The stakes of one of the unit's legal orders. They are blanks until the view has its forecast."""
    falls = "Someone falls" if orders.staying > 1 else "Falls"
    if not (stakes := view.forecast.stakes.get(order) if view.forecast else None):
        return OrderInShort(NOT_YET, NOT_YET, 0, f"{falls} {NOT_YET}", f"{falls} {NOT_YET}")
    now = stakes.this_turn
    return OrderInShort(
        _roughly(now.damage.value),
        _roughly(now.reputation.value),
        now.down.value,
        f"{falls} {how_often(now.down)} this turn",
        f"{falls} {how_often(stakes.to_the_end.down)} by the end",
    )


def _roughly(amount: float) -> str:
    """The amount as a whole number, or to one decimal if it is so small that it would read as none."""
    return f"{amount:.1f}" if 0.05 <= abs(amount) < 0.95 else str(round(amount))


def breaking_warning(view: View, hero: int, lost: int, cause: str) -> list[Block]:
    """A warning that starts with `cause`, if this hero's army would nearly break with its break point `lost` lower."""
    state, side = view.record.latest, SIDES.index(view.scenario.heroes[hero].side)
    lead = state.track if side == 0 else -state.track
    points_left = state.break_points[side] + lead - lost
    if state.winner or points_left > MOST_POINTS:
        return []
    danger = "could break on one bad roll"
    if points_left <= 0:
        danger = "will break at the next check, unless the track moves first"
    return [Text(f"{cause}, {names.army(view.scenario, side)} {danger}.", "warning")]
