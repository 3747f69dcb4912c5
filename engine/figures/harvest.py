"""The charts for A Harvest of Men."""

from collections.abc import Sequence

import numpy as np

from warcouncil.analysis.harvest import DieWorth, LevelOdds, SampledClash, roller_labels
from warcouncil.analysis.stats import quantile
from warcouncil.dice import Chances
from warcouncil.figures import theme
from warcouncil.figures.labels import named_lines
from warcouncil.figures.theme import CATEGORY, PERCENT, Figure, bars, figure, heat, line, whole_numbers
from warcouncil.rules.harvest.exact import ClashOdds
from warcouncil.rules.harvest.rolled import RolledSeries
from warcouncil.rules.harvest.rules import SEVERITIES, TOLLS, VERDICTS, Counts, verdict
from warcouncil.scenario.base import spoken
from warcouncil.text import as_plotly, percent

_VERDICT_COLOURS = (
    theme.ENEMY,
    theme.faded(theme.ENEMY, 0.6),
    theme.faded(theme.NEUTRAL, 0.45),
    theme.faded(theme.ALLIES, 0.6),
    theme.ALLIES,
)
_MOST_POINTS = 1500


def _likely(chances: Chances) -> Counts:
    """The counts that are worth drawing: all but the least likely ten-thousandth at each end."""
    return np.arange(quantile(chances, 0.0001), quantile(chances, 0.9999) + 1)


def successes(odds: ClashOdds) -> Figure:
    """The chance of each number of successes, with each likely verdict named above its tallest bar."""
    counts = _likely(odds.successes)
    bands = verdict(counts, odds.dice, odds.scenario.verdicts)
    traces, written = [], []
    for band, name in enumerate(VERDICTS):
        own = counts[bands == band]
        if not len(own):
            continue
        chances = odds.successes[own]
        traces.append(bars(spoken(name), own, chances, _VERDICT_COLOURS[band]))
        if odds.verdicts[band] >= 0.005:
            text = f"{spoken(name)}<br><b>{as_plotly(percent(odds.verdicts[band], exact=True))}</b>"
            above = theme.annotation(text, float(own.mean()), float(chances.max()), theme.TEXT, bold=False)
            written.append(above | {"yanchor": "bottom"})
    up = PERCENT | {"range": [0, 1.25 * odds.successes.max()]}
    axes = (f"Successes of {odds.dice:,} dice (the rest are failures)", whole_numbers(len(counts))), ("Chance", up)
    title = "Successes, and the verdict they bring"
    return figure(title, traces, *axes, barmode="stack", showlegend=False, annotations=written, meta=theme.EXACT)


def roller(odds: ClashOdds, place: int) -> Figure:
    """The chance of each number of successes, and of failures, for the roller at this place."""
    own = odds.by_roller[place]
    traces = [
        line(name, _likely(chances), chances[_likely(chances)], colour, style)
        for name, chances, colour, style in (
            ("Successes", own, theme.ALLIES, 0),
            ("Failures", own[::-1], theme.ENEMY, 1),
        )
    ]
    title = f"{roller_labels(odds.scenario)[place]}: successes and failures"
    return figure(
        title, traces, ("Number of dice", whole_numbers(len(own))), ("Chance", PERCENT), **named_lines(traces)
    )


def verdict_against_toll(odds: ClashOdds, place: int) -> Figure:
    """The chance of each verdict together with each toll, for the roller at this place."""
    chances = odds.verdict_against_toll(place)
    text = [[as_plotly(percent(chance, exact=True)) for chance in row] for row in chances.tolist()]
    trace = heat(map(spoken, TOLLS), map(spoken, VERDICTS), chances, text)
    axis = CATEGORY | {"showgrid": False, "ticks": "", "tickfont": {"size": 12}}
    title = f"The verdict against {roller_labels(odds.scenario)[place]}'s toll"
    along = "Toll of their worst clash" if odds.is_series else "Toll"
    return figure(title, [trace], (along, axis), ("Verdict", axis))


def swing(series: RolledSeries) -> Figure:
    """Successes less failures after each die, filled in the colour of whichever are ahead."""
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
    trace, along = line("Swing", dice, running[dice], theme.TEXT), "Dice rolled (dotted: a new clash)"
    fills = [
        line("", dice, part, colour, fill="tozeroy", fillcolor=theme.faded(colour, 0.45), mode="none", hoverinfo="skip")
        for part, colour in ((running[dice].clip(min=0), theme.ALLIES), (running[dice].clip(max=0), theme.ENEMY))
    ]
    up = "Successes less failures"
    return figure("The running swing", [trace, *fills], (along, {}), (up, {}), shapes=breaks, showlegend=False)


def sampled(batch: SampledClash) -> Figure:
    counts = _likely(batch.exact.successes)
    traces = [
        bars("Sampled", counts, batch.successes[counts] / batch.series, theme.faded(theme.ALLIES, 0.6)),
        line("Exact", counts, batch.exact.successes[counts], theme.GOLD),
    ]
    axes = ("Successes (bars: sampled; line: exact)", whole_numbers(len(counts))), ("Chance", PERCENT)
    return figure("Sampled against exact", traces, *axes, showlegend=False)


def die_worth(worths: Sequence[DieWorth]) -> Figure:
    """A line for each severity: the chance of being wounded or worse, as the pool shrinks or grows."""
    traces = []
    for level, severity in enumerate(SEVERITIES):
        own = [worth for worth in worths if worth.severity == severity]
        added, hurt = [worth.added for worth in own], [worth.wounded_or_worse for worth in own]
        traces.append(line(spoken(severity), added, hurt, theme.LEVELS[level], level))
    axes = ("Dice added or dropped", {"dtick": 1, "tickformat": "+d"}), ("Wounded or worse", PERCENT)
    return figure("What more dice cost, at each severity", traces, *axes, meta=theme.EXACT, **named_lines(traces))


def dc_scales(rows: Sequence[LevelOdds]) -> Figure:
    """A die's chance at each level, under both ways of setting the DC."""
    levels = [row.level for row in rows]
    full, half = [row.full_level for row in rows], [row.half_level for row in rows]
    traces = [
        line("DC 10 + level", levels, full, theme.ENEMY),
        line("DC 10 + half the level", levels, half, theme.ALLIES, 1),
    ]
    along, up = "Level of the hero and the foes", "Chance that a die succeeds"
    title = "The full level against half the level"
    return figure(title, traces, (along, {}), (up, PERCENT), meta=theme.EXACT, **named_lines(traces))
