"""What each choice at the table would risk and win, and the warning for one that could break an army."""

from collections.abc import Mapping

from warcouncil.reports.blocks.document import Block, Figure, Table, Text
from warcouncil.reports.blocks.pieces import Span
from warcouncil.reports.odds.cells import chance, how_often
from warcouncil.reports.words import names
from warcouncil.scenario.heroes import SIDES
from warcouncil.table.forecast import Stakes
from warcouncil.table.moves import Move
from warcouncil.table.view import View
from warcouncil.text import capitalised, signed

_PRESSING = 0.05  # a chance to fall in the coming turn that is worth a line of its own
_MOST_POINTS = 2  # that one army roll can win


def stakes_table(view: View, choices: Mapping[Move, str]) -> list[Block]:
    """A row for each of these moves, under its label: this turn's figures, over those to the battle's end."""
    found = view.forecast.stakes
    rows = [_row(label, found[move]) for move, label in choices.items() if move in found]
    return [Table(["This turn", "Falls", "Reputation", "Army wins"], rows)] if rows else []


def _row(label: str, stakes: Stakes) -> list[str | Figure]:
    now, end = stakes.this_turn, stakes.to_the_end
    return [
        Figure(label, f"{now.damage.value:.1f} damage"),
        Figure(chance(now.down).main, f"{chance(end.down).main} by the end"),
        Figure(signed(now.reputation.value, 1), f"{signed(end.reputation.value, 1)} by the end"),
        chance(stakes.army_wins),
    ]


def stakes_in_short(stakes: Stakes, heroes: int = 1) -> list[Span]:
    """A line on what the turn costs and pays each of a unit's `heroes`, and the chance that any falls."""
    now, end = stakes.this_turn, stakes.to_the_end
    each = " each" if heroes > 1 else ""
    cost = f"About {roughly(now.damage.value)} hp{each}, for {roughly(now.reputation.value)} Rep"
    spans = [Span(cost, "quiet")]
    falls = "Someone falls" if heroes > 1 else "Falls"
    spans.append(Span(f"{falls} {how_often(end.down)} by the end", "quiet"))
    if now.down.value >= _PRESSING:
        spans.append(Span(f"{capitalised(how_often(now.down))} this very turn", "danger", style="bold"))
    return spans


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
