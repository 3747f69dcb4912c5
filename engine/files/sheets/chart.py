"""The chart as a spreadsheet: three rows that place the engagements, then a row for each band of rolls."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.files.sheets.lines import (
    SheetLine,
    find_table,
    is_a_dash,
    lines_of,
    looks_like_a_date,
    plain_figures,
    whole_number,
    write_sheet,
)
from warcouncil.scenario.base import fixed_word
from warcouncil.scenario.chart import ENGAGEMENTS, MAX_COLUMNS, MAX_ROWS, TIDES, Cell, Chart, parse_cell
from warcouncil.scenario.validation import FaultError, validated
from warcouncil.text import capitalised, quoted

_LIKE_A_RESULT = re.compile(r"\d+\s*d\s*\d", re.IGNORECASE)
_BETWEEN_ENGAGEMENTS = re.compile(r"[+/&,;\n]")


class ChartReading(NamedTuple):
    chart: Chart
    notes: list[str]  # what was left out


def chart_grid(chart: Chart, say: Callable[[str], str] = str) -> list[list[str]]:
    """The chart's cells as the sheet lays them out, with its fixed words passed through `say`."""
    headings = [
        [say(tide), *(" + ".join(map(say, chart.columns.reading(tide, column + 1))) for column in range(chart.width))]
        for tide in TIDES
    ]
    return headings + [[str(row.lowest), *map(str, row.cells)] for row in chart.rows]


def chart_to_csv(chart: Chart) -> str:
    return write_sheet(chart_grid(chart))


def read_chart(content: bytes | str) -> ChartReading:
    """The chart in a CSV file, a workbook or pasted cells. A title, and remarks beside or below it, are passed over."""
    sheet, start = find_table(content, _likeness, 'starts with "winning", "even" or "losing"')
    margin = sheet.lines[start].margin
    # If the first of the three rows has a slip in its name, the second was found. The slip is the fault to report.
    while start and _names_engagements(sheet.lines[start - 1]) and not _has_three_tides(sheet.lines[start : start + 3]):
        start -= 1
    for line in sheet.lines[:start]:
        if _LIKE_A_RESULT.match(line.cell(margin + 1)):
            raise line.fault(margin, "the chart's rows must come below its winning, even and losing rows.")
    lines, notes = _without_remarks([*map(_without_dashes, sheet.lines[start:])], margin)
    return ChartReading(_chart(lines, margin), [*sheet.notes, *notes])


def chart_from_grid(rows: Sequence[Sequence[str]]) -> Chart:
    """The chart in cells laid out exactly as `chart_grid` gives them. A fault's path is its row and column."""
    lines = lines_of(rows)
    if not lines:
        raise WarCouncilError("The chart is empty.")
    return _chart(lines, 0)


def _without_dashes(line: SheetLine) -> SheetLine:
    """The line with each cell that holds only a dash made empty."""
    [emptied] = lines_of([["" if is_a_dash(cell) else cell for cell in line.cells]]) or [line]
    return replace(line, cells=emptied.cells)


def _names_engagements(line: SheetLine) -> bool:
    cells = line.cells[line.margin :]
    return any(fixed_word(part) in ENGAGEMENTS for cell in cells for part in _BETWEEN_ENGAGEMENTS.split(cell))


def _has_three_tides(lines: list[SheetLine]) -> bool:
    return len(lines) == len(TIDES) and all(map(_names_engagements, lines))


def _likeness(line: SheetLine) -> int:
    first, *rest = line.cells[line.margin :]
    if not rest or fixed_word(first) not in TIDES:
        return 0
    return 2 if _names_engagements(line) else 1


def _without_remarks(lines: list[SheetLine], margin: int) -> tuple[list[SheetLine], list[str]]:
    """The lines without the rows and right-hand cells that are plainly no part of a chart, and notes on what went."""
    notes = []
    remarks = [line for line in lines if _is_a_remark(line, margin)]
    if remarks:
        more = f" So were {len(remarks) - 1:,} more like it." if len(remarks) > 1 else ""
        notes.append(f"{capitalised(remarks[0].name)} holds no part of a chart, and was left out.{more}")
    lines = [line for line in lines if not _is_a_remark(line, margin)]
    width = margin + 1
    for line in lines:
        for place, cell in enumerate(line.cells):
            if _LIKE_A_RESULT.match(cell) or fixed_word(_BETWEEN_ENGAGEMENTS.split(cell)[-1]) in ENGAGEMENTS:
                width = max(width, place + 1)
    if beside := [cell for line in lines for cell in line.cells[width:] if cell]:
        notes.append(f"The remarks beside the chart, starting with {quoted(beside[0])}, were left out.")
    return [replace(line, cells=line.cells[:width]) for line in lines if line.margin < width], notes


def _is_a_remark(line: SheetLine, margin: int) -> bool:
    first = line.cell(margin)
    if re.match(r"[^\w#]*\d", first) or fixed_word(first) in TIDES or _names_engagements(line):
        return False
    return not any(map(_LIKE_A_RESULT.match, line.cells[margin + 1 :]))


def _chart(lines: list[SheetLine], margin: int) -> Chart:
    for line in lines:
        if line.margin < margin:
            raise line.fault(line.margin, f"{quoted(line.cell(line.margin))} lies left of the chart.")
        if len(line.cells) > margin + 1 + MAX_COLUMNS:
            raise line.fault(margin + 1 + MAX_COLUMNS, f"a chart has at most {MAX_COLUMNS} columns.")
    columns, body = _columns(lines[: len(TIDES)], margin), lines[len(TIDES) :]
    if not body:
        raise WarCouncilError(f"The chart has no rows of results after {lines[-1].name}.")
    if len(body) > MAX_ROWS:
        raise body[MAX_ROWS].fault(margin, f"a chart has at most {MAX_ROWS} rows.")
    width = max(len(line.cells) for line in lines)
    rows = [
        {"lowest": lowest, "cells": [_cell(line, place) for place in range(margin + 1, width)]}
        for line, lowest in zip(body, lowest_rolls(body, margin), strict=True)
    ]
    try:
        return validated(Chart, {"columns": columns, "rows": rows})
    except FaultError as fault:  # all that is left to go wrong is a lowest roll out of range
        raise body[int(fault.path[1])].fault(margin, fault.cause) from None


def _columns(lines: list[SheetLine], margin: int) -> dict[str, list[int]]:
    """For each tide, the column that each engagement reads."""
    named = [fixed_word(line.cell(margin)) for line in lines]
    columns: dict[str, list[int]] = {}
    for line, tide in zip(lines, named, strict=True):
        if tide not in TIDES or tide in columns:
            missing = " or ".join(quoted(tide) for tide in TIDES if tide not in named)
            raise line.fault(margin, f"expected {missing}, but found {quoted(line.cell(margin))}.")
        columns[tide] = _engagements(line, margin)
    if len(columns) < len(TIDES):
        raise lines[-1].fault(margin, "the chart needs a row each for winning, even and losing.")
    return columns


def _engagements(line: SheetLine, margin: int) -> list[int]:
    found: dict[str, int] = {}
    for place in range(margin + 1, len(line.cells)):
        for name in filter(None, map(fixed_word, _BETWEEN_ENGAGEMENTS.split(line.cells[place]))):
            if name not in ENGAGEMENTS:
                raise line.fault(place, f"{quoted(name)} is not an engagement. {nearest(name, ENGAGEMENTS)}")
            if name in found:
                raise line.fault(place, f"{quoted(name)} is already in this row.")
            found[name] = place - margin
    for name in ENGAGEMENTS:
        if name not in found:
            raise line.fault(margin, f"this row gives no column for {quoted(name)}.")
    return [found[name] for name in ENGAGEMENTS]


def _cell(line: SheetLine, place: int) -> Cell:
    if not line.cell(place):
        raise line.fault(place, 'the cell is empty. Write "0d 0r" for no damage and no Reputation.')
    try:
        return parse_cell(line.cell(place))
    except ValueError as error:
        raise line.fault(place, str(error)) from None


_NUMBER = r"([+-]?[0-9]{1,9})"
_RANGE = re.compile(rf"{_NUMBER} ?(?:-|to|\.{{2,3}}) ?{_NUMBER}")
_AT_MOST = re.compile(rf"(?:≤|<=|=<|up to) ?{_NUMBER}|{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|below|under))")
_AT_LEAST = re.compile(rf"(?:≥|>=|=>) ?{_NUMBER}|{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))")
_BELOW = re.compile(rf"(?:<|under|below) ?{_NUMBER}")
_ABOVE = re.compile(rf"(?:>|over|above) ?{_NUMBER}")
_DAY_NUMBERS = range(36_526, 73_051)  # a spreadsheet's dates from 2000 to 2099, when it shows them as numbers


class Rolls(NamedTuple):
    """The totals that a row is for. An end that was not written is None."""

    low: int | None
    high: int | None


def rolls_in(text: str) -> Rolls:
    """The range of totals in a cell, such as "5-8". Raises WarCouncilError if it holds none."""
    words = " ".join(plain_figures(text).lower().removeprefix("'").split())
    if found := _RANGE.fullmatch(words):
        return Rolls(int(found[1]), int(found[2]))
    if found := _AT_MOST.fullmatch(words):
        return Rolls(None, int(found[1] or found[2]))
    if found := _AT_LEAST.fullmatch(words):
        return Rolls(int(found[1] or found[2]), None)
    if found := _BELOW.fullmatch(words):
        return Rolls(None, int(found[1]) - 1)
    if found := _ABOVE.fullmatch(words):
        return Rolls(int(found[1]) + 1, None)
    if looks_like_a_date(text) or whole_number(text.removesuffix("+")) in _DAY_NUMBERS:
        raise WarCouncilError(
            f'{quoted(text)} is a date: the spreadsheet turned a range such as "1-4" into one. '
            'Type the lowest roll alone, such as "1".'
        )
    return Rolls(whole_number(text.removesuffix("+")), None)


def lowest_rolls(lines: list[SheetLine], place: int) -> list[int]:
    """The lowest roll of each line, read from its cell at `place`. The rolls must rise with no gap or overlap."""
    lowest: list[int] = []
    highest: list[int | None] = []
    for line in lines:
        try:
            low, high = rolls_in(line.cell(place))
        except WarCouncilError as error:
            raise line.fault(place, str(error)) from None
        if low is None:
            if lowest:
                raise line.fault(place, f"{quoted(line.cell(place))} overlaps every row above. Give its lowest roll.")
            low = min(1, high or 0)  # the first row takes every lower total, whatever it starts at
        if high is not None and high < low:
            raise line.fault(place, f"{quoted(line.cell(place))} runs backward. Put the lower roll first.")
        lowest.append(low)
        highest.append(high)
    for above, (before, line) in enumerate(pairwise(lines)):
        low, end = lowest[above + 1], highest[above]
        both = f"{before.name} ({quoted(before.cell(place))}) and {line.name} ({quoted(line.cell(place))})"
        if end is not None and low > end + 1:
            raise line.fault(place, f"{both} leave a gap: neither is for a roll of {end + 1}.")
        if end is not None and lowest[above] <= low <= end:
            raise line.fault(place, f"{both} overlap: each is for a roll of {low}.")
        if low <= lowest[above]:
            raise line.fault(place, f"the lowest roll {low} must be more than the {lowest[above]} above it.")
    return lowest
