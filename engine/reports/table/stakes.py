"""What each choice at the table would risk and win, and the warning for one that could break an army."""

from collections.abc import Mapping

from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Text
from warcouncil.reports.blocks.pieces import Span
from warcouncil.reports.odds.cells import chance, how_often
from warcouncil.reports.words import names
from warcouncil.scenario.heroes import SIDES
from warcouncil.table.forecast import WEIGHED, Stakes
from warcouncil.table.moves import Move
from warcouncil.table.view import View
from warcouncil.text import NOT_YET, signed

_PRESSING = 0.05  # a chance to fall in the coming turn that is worth a line of its own
_MOST_POINTS = 2  # that one army roll can win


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


def stakes_in_short(stakes: Stakes | None, heroes: int = 1) -> list[Span]:
    """Two lines: what the turn costs and pays each of a unit's `heroes`, and the chance that any of them falls."""
    each, falls = (" each", "Someone falls") if heroes > 1 else ("", "Falls")
    if not stakes:
        return [Span(f"About {NOT_YET} hp{each}, for {NOT_YET} Rep", "quiet"), Span(f"{falls} {NOT_YET}", "quiet")]
    now, end = stakes.this_turn, stakes.to_the_end
    cost = Span(f"About {roughly(now.damage.value)} hp{each}, for {roughly(now.reputation.value)} Rep", "quiet")
    if now.down.value >= _PRESSING:
        return [cost, Span(f"{falls} {how_often(now.down)} this very turn", "danger", style="bold")]
    return [cost, Span(f"{falls} {how_often(end.down)} by the end", "quiet")]


def roughly(amount: float) -> str:
    """A whole number, but for a small amount that would then read as none."""
    return f"{amount:.1f}" if 0.05 <= abs(amount) < 0.95 else str(round(amount))


def breaking_warning(view: View, hero: int, lost: int, cause: str) -> list[Block]:
    """A warning that starts with `cause`, if this hero's army is near to breaking once its break point has `lost`."""
    state, side = view.record.latest, SIDES.index(view.scenario.heroes[hero].side)
    lead = state.track if side == 0 else -state.track
    points_left = state.break_points[side] + lead - lost
    if state.winner or points_left > _MOST_POINTS:
        return []
    danger = "could break on one bad roll"
    if points_left <= 0:
        danger = "will break at the next check, unless the track moves first"
    return [Text(f"{cause}, {names.army(view.scenario, side)} {danger}.", "warning")]
