"""Finds the table in whatever a spreadsheet saved or copied, and writes tables as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from warcouncil.errors import WarCouncilError
from warcouncil.files.json_files import is_json
from warcouncil.files.reading import decoded
from warcouncil.files.sheets.workbooks import is_workbook, sheets_of
from warcouncil.scenario.validation import FaultError
from warcouncil.text import quoted

MAX_ROWS = 2_000  # that hold something
_SEPARATORS = ",;\t|"
_MOST_ROWS_TO_TURN, _MOST_COLUMNS_TO_TURN = 500, 100
_UNSEEN = " \t\r\n\xa0\u200b\u2060\ufeff"  # spaces, and what copying from a web page leaves at a cell's ends
_RULE = re.compile(r":?-+:?")  # a cell of the line under a Markdown table's headings
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]|!?\[([^\[\]\n]*)\]\([^()\n]*\)")  # [[Isk]], [Isk](#isk)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`|==)(?=\S)([^*_`|\n]{1,200})\1(?![\w*])")
_NOT_UNICODE = 'The file is not Unicode, and was read as Windows-1252. If a name looks wrong, save it as "CSV UTF-8".'
_MONTH = r"[^\W\d]{3,9}\.?"
_DATE = re.compile(
    rf"\d\d?[-/]{_MONTH}([-/]\d+)?|\d\d?\. ?{_MONTH}|{_MONTH}-\d+|\d+([-/.])\d\d?\2\d+( [\d:]+)?"  # 04-Jan, 1/4/2026
)


@dataclass(frozen=True)
class SheetLine:
    """A row that is not blank, without stray spaces or empty cells at its end.

    In a sheet on its side it is a column, and `number` counts columns.
    """

    number: int  # from 1, as the spreadsheet counts
    cells: list[str]
    sideways: bool = False

    @property
    def name(self) -> str:
        return f"column {self.number}" if self.sideways else f"row {self.number}"

    @property
    def margin(self) -> int:
        """How many empty cells it starts with."""
        return next(place for place, cell in enumerate(self.cells) if cell)

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def address(self, place: int) -> tuple[int, int]:
        """The row and column of one of its cells, from 0."""
        return (place, self.number - 1) if self.sideways else (self.number - 1, place)

    def place_of(self, place: int) -> str:
        """Where one of its cells is, in words."""
        row, column = self.address(place)
        letters = f" ({ascii_uppercase[column]}{row + 1})" if column < len(ascii_uppercase) else ""
        return f"Row {row + 1}, column {column + 1}{letters}"

    def fault(self, place: int, cause: str) -> FaultError:
        """The error to raise for one of its cells. Its path is that cell's address."""
        return FaultError(self.address(place), cause, self.place_of(place))


@dataclass(frozen=True)
class Sheet:
    """One way to read a file as lines of cells."""

    lines: list[SheetLine]
    notes: tuple[str, ...] = ()  # what to tell the user if this way is taken
    separator: str = ""


def lines_of(rows: Iterable[Sequence[str]]) -> list[SheetLine]:
    """The rows that hold something, numbered as they were. It stops at one more than MAX_ROWS."""
    lines: list[SheetLine] = []
    for number, row in enumerate(rows, 1):
        cells = [cell.strip().strip(_UNSEEN) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if any(cell and not _RULE.fullmatch(cell) for cell in cells):
            lines.append(SheetLine(number, cells))
        if len(lines) > MAX_ROWS:
            break
    return lines


def find_table(content: bytes | str, likeness: Callable[[SheetLine], int], wanted: str) -> tuple[Sheet, int]:
    """The sheet that holds the table, and the place of its heading among that sheet's lines.

    The heading is the first line with the greatest `likeness` to one: in any sheet of a workbook or under any
    separator, upright or on its side. `wanted` ends the sentence "No row ..." when nothing is like one at all.
    """
    found = list(_sheets(content))
    upright = [sheet for sheet in found if len(sheet.lines) <= MAX_ROWS]
    sheets = [*upright, *map(_on_its_side, upright)]
    places = [(likeness(line), sheet, place) for sheet in sheets for place, line in enumerate(sheet.lines)]
    score, sheet, start = max(places, key=lambda place: place[0], default=(0, Sheet([]), 0))
    if not score and len(upright) < len(found):
        raise WarCouncilError(f"The sheet is over the limit of {MAX_ROWS:,} rows. Copy just the table that is wanted.")
    if not score:
        raise WarCouncilError(
            f"No row {wanted}. Give a workbook, or text with commas, semicolons or tabs between the cells."
        )
    for line in sheet.lines[start:]:
        for place, cell in enumerate(line.cells):
            if _swallows_rows(cell, sheet.separator, len(sheet.lines[start].cells)):
                raise line.fault(place, "a quotation mark opens here and swallows the rows below. Close or remove it.")
    return sheet, start


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    """Whether a cell holds what looks like a further row of a table this wide, and not just a second line of notes."""
    further_lines = cell.splitlines()[1:]
    return bool(separator) and any(line.count(separator) >= max(width - 2, 3) for line in further_lines)


def _sheets(content: bytes | str) -> Iterator[Sheet]:
    if isinstance(content, bytes) and is_workbook(content):
        named = sheets_of(content)
        for name, rows in named.items():
            notes = (f"Of the workbook's {len(named)} sheets, {quoted(name)} was read.",) if len(named) > 1 else ()
            yield Sheet(lines_of(rows), notes)
        return
    if is_json(content):
        raise WarCouncilError("This is JSON, not a sheet. Give a workbook or a CSV file.")
    text, is_unicode = decoded(content)
    for separator in _SEPARATORS:
        cells = _without_markdown(text) if separator == "|" else text
        reader = csv.reader(io.StringIO(cells, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            yield Sheet(lines_of(reader), () if is_unicode else (_NOT_UNICODE,), separator)
        except csv.Error as error:
            raise WarCouncilError(f"Line {reader.line_num} is not readable as CSV: {error}.") from None


def _without_markdown(text: str) -> str:
    """The text without the marks of links and emphasis."""
    return _EMPHASIS.sub(r"\2", _LINK.sub(lambda link: link[1] or link[2] or "", text))


def _on_its_side(sheet: Sheet) -> Sheet:
    """The sheet with its columns for lines. One that is too large to be a party or a chart comes back empty."""
    height = max((line.number for line in sheet.lines), default=0)
    width = max((len(line.cells) for line in sheet.lines), default=0)
    if height > _MOST_ROWS_TO_TURN or width > _MOST_COLUMNS_TO_TURN:
        return Sheet([])
    columns = [[""] * height for _ in range(width)]
    for line in sheet.lines:
        for place, cell in enumerate(line.cells):
            columns[place][line.number - 1] = cell
    return replace(sheet, lines=[replace(line, sideways=True) for line in lines_of(columns)])


def plain_figures(text: str) -> str:
    """Text with ordinary digits, spaces and hyphens in place of those that editors and keyboards put in."""
    return re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text[:400])).strip()


def is_a_dash(text: str) -> bool:
    return plain_figures(text) in ("-", "--")


def looks_like_a_date(text: str) -> bool:
    return bool(_DATE.fullmatch(plain_figures(text)))


def whole_number(text: str) -> int:
    """A number as a spreadsheet may show one: 5, +5, −5, 5.00, 1,200 or 1.2E+03. Anything else is a WarCouncilError."""
    figures = re.sub(r"[.,]0{1,2}$|\.0{4,}$", "", plain_figures(text).removeprefix("'"))
    if re.fullmatch(r"[+-]?[0-9](\.[0-9]+)?[eE]\+?0?[0-9]", figures) and float(figures).is_integer():
        return int(float(figures))
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,11}|[0-9]{1,3}(?:[, ][0-9]{3}){1,3})", figures)
    if not found:
        raise WarCouncilError(f"{quoted(text) if text else 'an empty cell'} is not a whole number.")
    return int(found[1] + re.sub("[, ]", "", found[2]))


def write_sheet(rows: Iterable[Sequence[object]]) -> str:
    """The rows as CSV."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()
