"""What the GM's levers do."""

from collections.abc import Mapping, Sequence
from math import isnan

from warcouncil.analysis.compare import SHARES, Comparison
from warcouncil.analysis.sensitivity import OddsMap, StepEffect
from warcouncil.analysis.stats import Estimate
from warcouncil.figures import theme
from warcouncil.figures.theme import CATEGORY, PERCENT, Figure, Trace, bars, figure, heat, label
from warcouncil.reports import names
from warcouncil.reports.what_if import measure_label
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import numbered

MOST_LEVERS = 12


def _error_bars(estimates: Sequence[Estimate]) -> Trace:
    reach = [estimate.high - estimate.value for estimate in estimates]
    return {"array": reach, "color": theme.NEUTRAL, "visible": any(reach)}


def _changes(
    title: str, titles: list[str], changes: Sequence[Estimate], colours: Sequence[str], axes: tuple[str, str]
) -> Figure:
    points = [change.times(100) for change in changes]
    labels = [label(name, 26) for name in numbered(titles)]
    trace = bars(
        "Percentage points", (p.value for p in points), labels, colours, orientation="h", error_x=_error_bars(points)
    )
    rows = CATEGORY | {"autorange": "reversed", "dtick": 1}
    return figure(title, [trace], (axes[0], {"hoverformat": "+.1f"}), (axes[1], rows), height=130 + 46 * len(titles))


def levers(scenario: BattleScenario, effects: Sequence[StepEffect]) -> Figure:
    """The largest effects as bars. Every +1 is worth the same, so steps with the very same effect share a bar."""
    alike: dict[float, list[StepEffect]] = {}
    for each in effects:
        alike.setdefault(round(each.effect.value, 9), []).append(each)
    titles, changes, colours = [], [], []
    for first, *others in list(alike.values())[:MOST_LEVERS]:
        more = f", and {len(others)} like it" if others else ""
        titles.append(f"{first.step.title}\n{first.step.change}{more}")
        changes.append(first.effect)
        colours.append(theme.ENEMY if first.effect.value < 0 else theme.ALLIES)
    axes = f"Points of chance for {names.army(scenario, 0)}", "Lever"
    return _changes("The steps that move the odds most", titles, changes, colours, axes)


def comparison(compared: Comparison) -> Figure:
    rows = [row for row in compared.differences if row.measure in SHARES]
    colours = {"allies": theme.ALLIES, "enemy": theme.ENEMY}
    heroes = {hero.name: theme.hero_colour(place) for place, hero in enumerate(compared.after.heroes)}
    return _changes(
        "What the change does",
        [measure_label(compared, row) for row in rows],
        [row.difference for row in rows],
        [heroes[row.hero] if row.hero else colours.get(row.measure, theme.NEUTRAL) for row in rows],
        ("Change (points)", "Outcome"),
    )


def odds_map(scenario: BattleScenario, found: OddsMap) -> Figure:
    def cell(chance: float) -> str:
        if isnan(chance):
            return "–"
        return "&lt;1" if chance < 0.01 else "&gt;99" if chance > 0.99 else f"{100 * chance:.0f}"

    across, down = found.across[0].lever, found.down[0].lever
    text = [list(map(cell, row)) for row in found.allies]
    settings = [[move.setting for move in moves] for moves in (found.across, found.down)]
    trace = heat(settings[0], settings[1], found.allies, text, colorscale=theme.SIDES_SCALE, zmin=0, zmax=1)
    x, y = across.now - found.across[0].place, down.now - found.down[0].place
    today = {
        "type": "rect",
        "x0": x - 0.5,
        "x1": x + 0.5,
        "y0": y - 0.5,
        "y1": y + 0.5,
        "line": {"color": "#cc3377", "width": 3},
    }
    axis = CATEGORY | {"showgrid": False, "dtick": 1}
    title = f"The chance for {names.army(scenario, 0)}, in % (boxed: now)"
    return figure(
        title, [trace], (across.title, axis), (down.title, axis), shapes=[today], height=max(300, 140 + 30 * len(text))
    )


def damage_dice(risks: Mapping[int, Estimate], target: float, nearest: int) -> Figure:
    colours = ["#e69f00" if sides == nearest else theme.faded(theme.NEUTRAL, 0.6) for sides in risks]
    values = list(risks.values())
    trace = bars(
        "Goes down",
        (f"d{sides}" for sides in risks),
        (risk.value for risk in values),
        colours,
        error_y=_error_bars(values),
    )
    axes = ("Damage die (dotted: the target)", CATEGORY), ("A hero's chance to go down", PERCENT)
    return figure("The party's risk with each damage die", [trace], *axes, shapes=[theme.rule_at(target)])
