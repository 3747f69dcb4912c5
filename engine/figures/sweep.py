"""A chance over a sweep: the first key runs across, and each combination of the others has a line or a row."""

from collections.abc import Sequence
from typing import Any

from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.sweep import Sweep
from warcouncil.figures import theme
from warcouncil.figures.labels import named_lines
from warcouncil.figures.theme import CATEGORY, PERCENT, Figure, figure, heat, label, line
from warcouncil.reports.odds.sweep import headline_title, setting
from warcouncil.text import numbered

MOST_LINES = 6  # more are drawn as a heat map


def headline(sweep: Sweep) -> Figure:
    return _chances(sweep, headline_title(sweep), [trial.outcomes[sweep.headline] for trial in sweep.trials])


def hero_down(sweep: Sweep, hero: int) -> Figure:
    title = f"{sweep.trials[0].heroes[hero].name}'s chance to go down"
    return _chances(sweep, title, [trial.heroes[hero].down for trial in sweep.trials])


def _chances(sweep: Sweep, title: str, chances: Sequence[Estimate]) -> Figure:
    """Lines, or a heat map, of the `chances`, which has one for each of the sweep's trials."""
    first, *others = sweep.values
    values = sweep.values[first]
    row_count = len(chances) // len(values)
    rows = [chances[row::row_count] for row in range(row_count)]
    names = [", ".join(setting(trial.settings[key]) for key in others) for trial in sweep.trials[:row_count]]
    names, row_title = numbered(names), ", ".join(others)
    categories = [label(name) for name in numbered([setting(value) for value in values])]

    if row_count > MOST_LINES:
        shades = [[chance.value for chance in row] for row in rows]
        cells = heat(categories, map(label, names), shades, zmin=0, zmax=1, zhoverformat=".1%", name=label(title))
        cells["colorbar"] = {"tickformat": ".0%"}
        no_grid = CATEGORY | {"showgrid": False}
        return figure(title, [cells], (first, no_grid), (row_title, no_grid), height=440)

    is_numeric = all(type(value) is int for value in values)
    if is_numeric:
        across, axis = values, theme.whole_numbers(max(values) - min(values))
    else:
        across, axis = categories, CATEGORY
    traces = []
    for place, (name, row) in enumerate(zip(names, rows, strict=True)):
        colour = theme.hero_colour(place) if others else theme.ALLIES
        intervals = {
            "array": [chance.high - chance.value for chance in row],
            "arrayminus": [chance.value - chance.low for chance in row],
            "visible": not sweep.is_exact,
            "thickness": 1,
        }
        traces.append(line(name or title, across, [chance.value for chance in row], colour, place, error_y=intervals))
    layout: dict[str, Any] = {}
    if others:
        title += f", by {row_title}"
        # On an axis of words, Plotly places a label by the word's position.
        positions = values if is_numeric else list(range(len(values)))
        layout = named_lines([trace | {"x": positions} for trace in traces])
    if sweep.is_exact:
        layout["meta"] = theme.EXACT
    return figure(title, traces, (first, axis), ("Chance", PERCENT), **layout)
