"""The chart as a spreadsheet: three rows that place the engagements, then a row for each band of rolls."""

import re
from collections.abc import Callable

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.base import fixed_word
from warcouncil.scenario.chart import ENGAGEMENTS, MAX_COLUMNS, MAX_ROWS, TIDES, Cell, Chart, parse_cell
from warcouncil.scenario.sheets import Line, read_sheet, whole_number, write_sheet
from warcouncil.scenario.validation import FaultError, validated
from warcouncil.text import quoted


def chart_grid(chart: Chart, say: Callable[[str], str] = str) -> list[list[str]]:
    """The chart's cells as the sheet lays them out, with its fixed words passed through `say`."""
    headings = [
        [say(tide), *(" + ".join(map(say, chart.columns.reading(tide, column + 1))) for column in range(chart.width))]
        for tide in TIDES
    ]
    return headings + [[str(row.lowest), *map(str, row.cells)] for row in chart.rows]


def chart_to_csv(chart: Chart) -> str:
    return write_sheet(chart_grid(chart))


def chart_from_csv(content: bytes | str) -> Chart:
    above, lines = read_sheet(content, _likeness, 'starts with "winning", "even" or "losing"')
    margin = _margin(lines[0])
    for line in above:
        if re.match(r"\d+\s*d\s*\d+\s*r", line.cell(margin + 1), re.IGNORECASE):
            raise line.fault(margin, "the chart's rows must come below its winning, even and losing rows.")
    for line in lines:
        if _margin(line) < margin:
            raise line.fault(_margin(line), f"{quoted(line.cell(_margin(line)))} lies left of the chart.")
        if len(line.cells) > margin + 1 + MAX_COLUMNS:
            raise line.fault(margin + 1 + MAX_COLUMNS, f"a chart has at most {MAX_COLUMNS} columns.")
    columns, body = _columns(lines[:3], margin), lines[3:]
    if not body:
        raise WarCouncilError(f"The chart has no rows of results below row {lines[-1].row}.")
    if len(body) > MAX_ROWS:
        raise body[MAX_ROWS].fault(margin, f"a chart has at most {MAX_ROWS} rows.")

    width = max(len(line.cells) for line in lines)
    rows: list[dict[str, object]] = []
    previous = None
    for line in body:
        lowest = whole_number(line, margin, line.cell(margin).removesuffix("+"))
        if previous is not None and lowest <= previous:
            raise line.fault(margin, f"the lowest roll {lowest} must be more than the {previous} above it.")
        rows.append({"lowest": lowest, "cells": [_cell(line, at) for at in range(margin + 1, width)]})
        previous = lowest
    try:
        return validated(Chart, {"columns": columns, "rows": rows})
    except FaultError as fault:  # all that is left to go wrong is a lowest roll out of range
        raise body[int(fault.path[1])].fault(margin, fault.cause) from None


def _margin(line: Line) -> int:
    return next(column for column, cell in enumerate(line.cells) if cell)


def _likeness(line: Line) -> int:
    first, *rest = line.cells[_margin(line) :]
    names_an_engagement = any(name in fixed_word(cell) for cell in rest for name in ENGAGEMENTS)
    return 1 + names_an_engagement if rest and fixed_word(first) in TIDES else 0


def _columns(lines: list[Line], margin: int) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for line in lines:
        tide = fixed_word(line.cell(margin))
        if tide not in TIDES or tide in columns:
            missing = " or ".join(quoted(tide) for tide in TIDES if tide not in columns)
            raise line.fault(margin, f"expected {missing}, but found {quoted(line.cell(margin))}.")
        columns[tide] = _engagements(line, margin)
    if len(columns) < len(TIDES):
        raise lines[-1].fault(margin, "the chart needs a row each for winning, even and losing.")
    return columns


def _engagements(line: Line, margin: int) -> list[int]:
    found: dict[str, int] = {}
    for column in range(margin + 1, len(line.cells)):
        for name in filter(None, map(fixed_word, re.split(r"[+/&,;\n]", line.cells[column]))):
            if name not in ENGAGEMENTS:
                raise line.fault(column, f"{quoted(name)} is not an engagement. {nearest(name, ENGAGEMENTS)}")
            if name in found:
                raise line.fault(column, f"{quoted(name)} is already in this row.")
            found[name] = column - margin
    for name in ENGAGEMENTS:
        if name not in found:
            raise line.fault(margin, f"this row gives no column for {quoted(name)}.")
    return [found[name] for name in ENGAGEMENTS]


def _cell(line: Line, column: int) -> Cell:
    if not line.cell(column):
        raise line.fault(column, 'the cell is empty. Write "0d 0r" for no damage and no Reputation.')
    try:
        return parse_cell(line.cell(column))
    except ValueError as error:
        raise line.fault(column, str(error)) from None
