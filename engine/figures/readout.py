"""Any figure's numbers as a table, for readers who cannot see it or who want the digits."""

import html
from typing import Any

from warcouncil.figures.theme import EXACT, Figure
from warcouncil.reports.blocks.document import DataTable
from warcouncil.text import percent, without_direction_marks

_MOST_ROWS = 120


def words(label: Any) -> str:
    """A figure's label as the plain text that it was made from."""
    return without_direction_marks(html.unescape(str(label).replace("<br>", " ")))


def _value(value: Any, is_share: bool, exact: bool) -> str:
    if value is None or value != value:
        return "–"
    if isinstance(value, str):
        return words(value)
    if is_share and not exact and value in (0, 1):  # true of the sample, whether or not it is certain
        return "all" if value else "none"
    return percent(value, exact=exact, places=1) if is_share else f"{value:,.2f}".removesuffix(".00")


def as_table(figure: Figure) -> DataTable:
    """The figure's numbers. Traces that are only decoration say so by skipping the hover, and are left out."""
    traces = [trace for trace in figure.data if trace.hoverinfo != "skip"] or figure.data
    first, exact = traces[0], figure.layout.meta == EXACT
    along, up = figure.layout.xaxis, figure.layout.yaxis
    if first.type == "heatmap":
        cells = first.text if first.text is not None else [[_value(z, True, exact) for z in row] for row in first.z]
        rows = [[words(y), *map(words, row)] for y, row in zip(first.y, cells, strict=True)]
        return DataTable([f"{words(up.title.text)} by {words(along.title.text)}", *map(words, first.x)], rows)

    sideways = first.orientation == "h"
    if sideways:
        along, up = up, along
        series = [dict(zip(trace.y, trace.x, strict=True)) for trace in traces]
    else:
        series = [dict(zip(trace.x, trace.y, strict=True)) for trace in traces]
    places = list(dict.fromkeys(place for values in series for place in values))
    return DataTable(
        [words(along.title.text), *(words(trace.name) for trace in traces)],
        [
            [
                _value(place, "%" in (along.tickformat or ""), exact),
                *(_value(values.get(place), "%" in (up.tickformat or ""), exact) for values in series),
            ]
            for place in places[:: 1 + len(places) // _MOST_ROWS]
        ],
    )
