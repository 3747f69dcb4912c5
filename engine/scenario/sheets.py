"""Reads and writes the grids of cells that spreadsheets save and copy."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.source import text_of
from warcouncil.scenario.validation import FaultError
from warcouncil.text import quoted


@dataclass(frozen=True)
class Line:
    """A row that is not blank, without stray spaces or empty cells at its end."""

    row: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def fault(self, column: int, cause: str) -> WarCouncilError:
        """Its path is the cell's row and column, from 0."""
        letter = f" ({ascii_uppercase[column]}{self.row})" if column < len(ascii_uppercase) else ""
        return FaultError((self.row - 1, column), cause, f"Row {self.row}, column {column + 1}{letter}")


def _lines(text: str, delimiter: str) -> list[Line]:
    lines = []
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row, raw in enumerate(reader, 1):
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                lines.append(Line(row, cells))
    except csv.Error as error:
        raise WarCouncilError(f"Line {reader.line_num} is not readable as CSV: {error}.") from None
    return lines


def read_sheet(content: bytes | str, likeness: Callable[[Line], int], wanted: str) -> tuple[list[Line], list[Line]]:
    """The lines above the heading, and the lines from it on.

    The heading is the first line with the greatest `likeness` to one, under any of the three separators.
    """
    text = text_of(content)
    sheets = {delimiter: _lines(text, delimiter) for delimiter in ",;\t"}
    places = [(likeness(line), delimiter, at) for delimiter, lines in sheets.items() for at, line in enumerate(lines)]
    score, delimiter, start = max(places, key=lambda place: place[0], default=(0, "", 0))
    if not score:
        raise WarCouncilError(f"No row {wanted}. Cells may be separated by commas, semicolons or tabs.")
    above, lines = sheets[delimiter][:start], sheets[delimiter][start:]
    for line in lines:
        for column, cell in enumerate(line.cells):
            if "\n" in cell and cell.count(delimiter) > 2:
                raise line.fault(column, "a quotation mark opens here and swallows the rows below. Close or remove it.")
    return above, lines


def whole_number(line: Line, column: int, text: str) -> int:
    """A number as a spreadsheet may show one: 5, +5, −5 or 5.0."""
    digits = text.replace("−", "-")
    for decimals in (".0", ",0", ".00", ",00"):
        digits = digits.removesuffix(decimals)
    unsigned = digits[1:] if digits[:1] in ("+", "-") else digits
    if not (unsigned.isascii() and unsigned.isdigit() and len(unsigned) < 12):
        raise line.fault(column, f"{quoted(text) if text else 'an empty cell'} is not a whole number.")
    return int(digits)


def write_sheet(rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()
