"""The Character Battle Chart as a heat map of where a hero lands on it."""

from warcouncil.figures.theme import CATEGORY, Figure, figure, heat
from warcouncil.rules.battle.lanes import Ints
from warcouncil.scenario.chart import Cell, Chart
from warcouncil.text import as_plotly, percent


def _label(cell: Cell, share: float) -> str:
    result = f"{cell.dice}d {cell.reputation}r {cell.event[:1]}".strip()
    return f"{result}<br>{as_plotly(percent(share)) if share else '–'}"


def landings_map(chart: Chart, landings: Ints, name: str, columns: range | None = None) -> Figure:
    """Each cell, or each in these `columns`, with its share of the hero's chart rolls, which `landings` counts."""
    shares, title = landings / max(landings.sum(), 1), f"Where {name} lands on the chart"
    if columns:
        title += f": columns {columns[0] + 1} to {columns[-1] + 1}"
    drawn = list(columns or range(chart.width))
    text = [
        [_label(row.cells[column], row_shares[column]) for column in drawn]
        for row, row_shares in zip(chart.rows, shares.tolist(), strict=True)
    ]
    numbers = [str(column + 1) for column in drawn]
    trace = heat(numbers, chart.row_labels, shares[:, drawn], text, zmin=0, zmax=float(shares.max()) or 1)
    across = "Column (F is a FIGHT, G a gambit)", CATEGORY | {"showgrid": False}
    down = "d20 + attack bonus", CATEGORY | {"autorange": "reversed", "showgrid": False, "dtick": 1}
    return figure(title, [trace], across, down, height=140 + 40 * len(chart.rows))
