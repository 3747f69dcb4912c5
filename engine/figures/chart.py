"""The Character Battle Chart as a heat map of where a hero lands on it."""

from warcouncil.figures.theme import CATEGORY, Figure, figure, heat
from warcouncil.rules.battle.lanes import Ints
from warcouncil.scenario.chart import Cell, Chart
from warcouncil.text import as_plotly, percent


def _label(cell: Cell, share: float) -> str:
    result = f"{cell.dice}d {cell.reputation}r {cell.event[:1]}".strip()
    return f"{result}<br>{as_plotly(percent(share)) if share else '–'}"


def landings_map(chart: Chart, landings: Ints, name: str) -> Figure:
    """Each cell with its share of the hero's chart rolls. `landings` counts them, by row and column."""
    shares = landings / max(landings.sum(), 1)
    text = [
        [_label(cell, share) for cell, share in zip(row.cells, row_shares, strict=True)]
        for row, row_shares in zip(chart.rows, shares.tolist(), strict=True)
    ]
    numbers = [str(column) for column in range(1, chart.width + 1)]
    trace = heat(numbers, chart.row_labels, shares, text, zmin=0, zmax=float(shares.max()) or 1)
    if chart.width > 7:  # or the labels would overlap on a phone
        trace["textfont"]["size"] = 8
    columns = "Column (F is a FIGHT, G a gambit)", CATEGORY | {"showgrid": False}
    rows = "d20 + attack bonus", CATEGORY | {"autorange": "reversed", "showgrid": False, "dtick": 1}
    return figure(f"Where {name} lands on the chart", [trace], columns, rows, height=140 + 40 * len(chart.rows))
