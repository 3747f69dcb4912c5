"""A Harvest of Men."""

import html
from collections.abc import Sequence

import numpy as np

from warcouncil.analysis.harvest import DieWorth, LevelOdds, Sampled, roller_labels
from warcouncil.analysis.stats import quantile
from warcouncil.figures import theme
from warcouncil.figures.theme import CATEGORY, PERCENT, Figure, bars, figure, heat, line, whole
from warcouncil.harvest.exact import Chances, Reckoning
from warcouncil.harvest.rolled import RolledSeries
from warcouncil.harvest.rules import SEVERITIES, TOLLS, VERDICTS, Counts, verdict
from warcouncil.scenario.base import spoken
from warcouncil.text import percent

_VERDICT_COLOURS = ("#9c3d00", theme.ENEMY, theme.NEUTRAL, "#74b3e0", theme.ALLIES)
_MOST_POINTS = 1500


def _likely(chances: Chances) -> Counts:
    return np.arange(quantile(chances, 0.0001), quantile(chances, 0.9999) + 1)


def successes(odds: Reckoning) -> Figure:
    counts = _likely(odds.successes)
    bands = verdict(counts, odds.dice, odds.scenario.verdicts)
    traces = [
        bars(spoken(name), counts[bands == band], odds.successes[counts[bands == band]], _VERDICT_COLOURS[band])
        for band, name in enumerate(VERDICTS)
        if (bands == band).any()
    ]
    axes = (f"Successes of {odds.dice:,} dice (the rest are failures)", whole(len(counts))), ("Chance", PERCENT)
    return figure("Successes, and the verdict they bring", traces, *axes, barmode="stack", showlegend=True)


def roller(odds: Reckoning, place: int) -> Figure:
    own = odds.by_roller[place]
    traces = [
        bars(name, _likely(chances), chances[_likely(chances)], colour)
        for name, chances, colour in (("Successes", own, theme.ALLIES), ("Failures", own[::-1], theme.ENEMY))
    ]
    title = f"{roller_labels(odds.scenario)[place]}: successes and failures"
    return figure(title, traces, ("Number of dice", whole(len(own))), ("Chance", PERCENT))


def verdict_against_toll(odds: Reckoning, place: int) -> Figure:
    chances = odds.verdict_against_toll(place)
    text = [[html.escape(percent(chance, exact=True)) for chance in row] for row in chances.tolist()]
    trace = heat(map(spoken, TOLLS), map(spoken, VERDICTS), chances, text)
    axis = CATEGORY | {"showgrid": False}
    title = f"The verdict against {roller_labels(odds.scenario)[place]}'s toll"
    along = "Toll of their worst clash" if odds.is_series else "Toll"
    return figure(title, [trace], (along, axis), ("Verdict", axis))


def swing(series: RolledSeries) -> Figure:
    running = series.swing
    dice = np.unique(np.linspace(0, len(running) - 1, _MOST_POINTS).astype(int))
    ends = np.cumsum(
        [sum(t.pool.dice for t in series.throws if t.clash == at) for at in range(len(series.scenario.clashes))]
    )
    style = {"color": theme.NEUTRAL, "dash": "dot", "width": 1}
    breaks = [
        {"type": "line", "yref": "paper", "x0": end, "x1": end, "y0": 0, "y1": 1, "line": style}
        for end in ends[:-1].tolist()
    ]
    trace, along = line("Swing", dice, running[dice], theme.ALLIES), "Dice rolled (dotted: a new clash)"
    return figure("The running swing", [trace], (along, {}), ("Successes less failures", {}), shapes=breaks)


def sampled(batch: Sampled) -> Figure:
    counts = _likely(batch.exact.successes)
    traces = [
        bars("Sampled", counts, batch.successes[counts] / batch.series, theme.faded(theme.ALLIES, 0.6)),
        line("Exact", counts, batch.exact.successes[counts], "#e69f00"),
    ]
    return figure("Sampled against exact", traces, ("Successes", whole(len(counts))), ("Chance", PERCENT))


def die_worth(worths: Sequence[DieWorth]) -> Figure:
    traces = []
    for level, severity in enumerate(SEVERITIES):
        own = [worth for worth in worths if worth.severity == severity]
        traces.append(
            line(
                spoken(severity), (w.added for w in own), (w.wounded_or_worse for w in own), theme.LEVELS[level], level
            )
        )
    axes = ("Dice added or dropped", {"dtick": 1, "tickformat": "+d"}), ("Wounded or worse", PERCENT)
    return figure("What more dice cost, at each severity", traces, *axes)


def dc_scales(rows: Sequence[LevelOdds]) -> Figure:
    levels = [row.level for row in rows]
    traces = [
        line("DC 10 + level", levels, (row.full_level for row in rows), theme.ENEMY),
        line("DC 10 + half the level", levels, (row.half_level for row in rows), theme.ALLIES, 1),
    ]
    return figure(
        "The full level against half the level",
        traces,
        ("Level of the hero and the foes", {}),
        ("Chance that a die succeeds", PERCENT),
    )
