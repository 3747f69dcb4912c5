"""The Character Battle Chart as a heat map."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from warcouncil.battle.lanes import Ints
from warcouncil.figures.theme import CATEGORY, Figure, figure, heat
from warcouncil.scenario.chart import Cell, Chart
from warcouncil.text import percent


def _cell(cell: Cell) -> str:
    return f"{cell.dice}d {cell.reputation}r {cell.event[:1]}".strip()


def _grid(title: str, chart: Chart, shade: Ints, text: Sequence[Sequence[str]], row_height: int) -> Figure:
    trace = heat(
        map(str, range(1, chart.width + 1)), chart.row_labels, shade, text, zmin=0, zmax=float(shade.max()) or 1
    )
    trace["textfont"]["size"] = 11 if chart.width <= 7 else 8
    columns = "Column (F is a FIGHT, G a gambit)", CATEGORY | {"showgrid": False}
    rows = "d20 + attack bonus", CATEGORY | {"autorange": "reversed", "showgrid": False, "dtick": 1}
    return figure(title, [trace], columns, rows, height=140 + row_height * len(chart.rows))


def chart_map(chart: Chart, measure: Literal["dice", "reputation"] = "dice") -> Figure:
    shade = np.array([[getattr(cell, measure) for cell in row.cells] for row in chart.rows])
    title = f"The chart, shaded by {'damage dice' if measure == 'dice' else 'Reputation'}"
    return _grid(title, chart, shade, [[_cell(cell) for cell in row.cells] for row in chart.rows], 32)


def landings_map(chart: Chart, landings: Ints, name: str) -> Figure:
    shares = landings / max(landings.sum(), 1)
    text = [
        [
            f"{_cell(cell)}<br>{percent(share).replace('<', '&lt;').replace('>', '&gt;') if share else '–'}"
            for cell, share in zip(row.cells, row_shares, strict=True)
        ]
        for row, row_shares in zip(chart.rows, shares.tolist(), strict=True)
    ]
    return _grid(f"Where {name} lands on the chart", chart, shares, text, 40)
