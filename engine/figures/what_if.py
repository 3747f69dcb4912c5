"""What the GM's levers do."""

import textwrap
from collections.abc import Mapping, Sequence
from math import isnan
from typing import NamedTuple

from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.compare import SHARES, Comparison
from warcouncil.analysis.what_if.sensitivity import OddsMap, StepEffect
from warcouncil.figures import theme
from warcouncil.figures.theme import CATEGORY, PERCENT, Figure, Trace, bars, figure, heat, label
from warcouncil.reports.odds.what_if import both_values, measure_label
from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import as_plotly, numbered, percent, signed

MOST_LEVERS = 10
_LETTERS = 56  # of a bar's title, to a line on a phone


class _Bar(NamedTuple):
    title: str
    change: Estimate  # in a chance
    colour: str


def _changes(title: str, changes: Sequence[_Bar], axes: tuple[str, str]) -> Figure:
    """A sideways bar for each change, in percentage points. Titles go above the bars, to suit a phone."""
    points = [100 * bar.change.value for bar in changes]
    titles = numbered([bar.title for bar in changes])
    lines = max((len(textwrap.wrap(text, _LETTERS)) for text in titles), default=1)
    row_height = 32 + 17 * lines
    trace = bars("Percentage points", points, map(as_plotly, titles), [bar.colour for bar in changes], orientation="h")
    trace |= _figures_outside([signed(point, 0 if abs(point) >= 3 else 1) for point in points])
    trace |= {"width": 16 / row_height, "offset": 0, "hoverinfo": "none"}
    above = {"xref": "paper", "xanchor": "left", "yanchor": "bottom", "align": "left"}
    written = [
        theme.annotation(label(text, _LETTERS), 0, row, theme.TEXT, bold=False) | above
        for row, text in enumerate(titles)
    ]
    between = [theme.rule_at(row + 22 / row_height, theme.GRID) for row in range(len(titles) - 1)]
    lowest, highest = min([0, *points]), max([0, *points])
    room = 0.16 * (highest - lowest or 1)  # for the figure at the end of the longest bar
    along = {"range": [lowest - room if lowest else 0, highest + room], "showgrid": False, "showticklabels": False}
    rows = CATEGORY | {"range": [len(titles) - 0.5, -0.7], "visible": False}
    height = 110 + row_height * len(titles)
    return figure(title, [trace], (axes[0], along), (axes[1], rows), annotations=written, shapes=between, height=height)


def _figures_outside(texts: list[str]) -> Trace:
    """The settings that write these texts at the ends of a trace's bars."""
    font = {"color": theme.TEXT, "size": 13}
    return {"text": texts, "textposition": "outside", "textfont": font, "constraintext": "none", "cliponaxis": False}


def levers(
    scenario: BattleScenario, effects: Sequence[StepEffect], title: str = "The steps that move the odds most"
) -> Figure:
    """The largest effects as bars. Every +1 is worth the same, so steps with the very same effect share a bar."""
    alike: dict[float, list[StepEffect]] = {}
    for each in effects:
        alike.setdefault(round(each.effect.value, 9), []).append(each)
    changes = []
    for first, *others in list(alike.values())[:MOST_LEVERS]:
        more = f" (and {len(others)} like it)" if others else ""
        colour = theme.ENEMY if first.effect.value < 0 else theme.ALLIES
        changes.append(_Bar(f"{first.step.title}, {first.step.shown}{more}", first.effect, colour))
    axes = f"Percentage points for {names.army(scenario, 0)}", "Lever"
    return _changes(title, changes, axes)


def comparison(compared: Comparison) -> Figure:
    """How far each chance has moved: to win, and to go down."""
    sides = {"allies": theme.ALLIES, "enemy": theme.ENEMY}
    heroes = {hero.name: theme.hero_colour(place) for place, hero in enumerate(compared.after.heroes)}
    changes = []
    for row in compared.differences:
        if row.measure in SHARES:
            title = f"{measure_label(compared, row)}, {' → '.join(both_values(compared, row))}"
            if row.difference.value and row.difference.within_noise:
                title += " (within noise)"
            colour = heroes.get(row.hero, theme.NEUTRAL) if row.hero else sides.get(row.measure, theme.NEUTRAL)
            changes.append(_Bar(title, row.difference, colour))
    return _changes("What the change does", changes, ("Percentage points", "Outcome"))


def odds_map(scenario: BattleScenario, found: OddsMap) -> Figure:
    """A cell for each pair of settings, in the colour of the side that it favours."""

    def cell(chance: float) -> str:
        if isnan(chance):
            return "–"
        if chance < 0.01:
            return "&lt;1"
        return "&gt;99" if chance > 0.99 else f"{100 * chance:.0f}"

    across, down = found.across[0].lever, found.down[0].lever
    text = [list(map(cell, row)) for row in found.allies]
    columns, rows = ([pull.setting for pull in pulls] for pulls in (found.across, found.down))
    trace = heat(columns, rows, found.allies, text, colorscale=theme.SIDES_SCALE, zmin=0, zmax=1)
    trace["textfont"]["size"] = 16 if len(columns) <= 7 else 12
    x, y = across.now - found.across[0].place, down.now - found.down[0].place
    # Inside its cell, because the gaps between cells are dark on a dark page.
    box: dict[str, object] = {"type": "rect", "x0": x - 0.42, "x1": x + 0.42, "y0": y - 0.4, "y1": y + 0.4}
    box["line"] = {"color": theme.INK, "width": 3}
    axis = CATEGORY | {"showgrid": False, "dtick": 1, "ticks": ""}
    title = f"The chance for {names.army(scenario, 0)}, in % (boxed: now)"
    height = max(360, 140 + 30 * len(rows))
    return figure(title, [trace], (across.title, axis), (down.title, axis), shapes=[box], height=height)


def damage_dice(risks: Mapping[int, Estimate], target: float, nearest: int) -> Figure:
    """A bar for each die, with the one that is `nearest` to the target picked out."""
    colours = [theme.DANGER if sides == nearest else theme.faded(theme.NEUTRAL, 0.45) for sides in risks]
    chances = [risk.value for risk in risks.values()]
    trace = bars("Goes down", (f"d{sides}" for sides in risks), chances, colours)
    trace |= _figures_outside([as_plotly(percent(chance)) for chance in chances])
    named = theme.annotation(f"The target, {target:.0%}", 0, target, theme.NEUTRAL)
    named |= {"xref": "paper", "xanchor": "left", "yanchor": "bottom"}
    up = PERCENT | {"range": [0, 1.12 * max(*chances, target, 0.01)], "showgrid": False}
    axes = ("Damage die", CATEGORY | {"showgrid": False}), ("A hero's chance to go down", up)
    title = "The party's risk with each damage die"
    return figure(title, [trace], *axes, shapes=[theme.rule_at(target)], annotations=[named], height=380)
