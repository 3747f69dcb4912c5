"""An editable grid of text boxes. `grid.js` draws it, and reports all its rows after each edit."""

import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any
from uuid import uuid4

from warcouncil.errors import WarCouncilError
from warcouncil.files.reading import text_of
from warcouncil.pages.kit.browser import component
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import watch
from warcouncil.text import capitalised

_GRID = component("kit/grid.js")
_MOST_ROWS, _MOST_COLUMNS = 100, 30  # of a paste: more than any grid allows, so that it can say what its limit is


@dataclass(frozen=True)
class GridColumn:
    title: str
    width: int = 5  # the least, in characters
    help: str = ""
    options: Sequence[str] = ()  # offered while typing
    tick: bool = False  # a tick box, whose cells are "yes" or empty


@dataclass(frozen=True)
class GridRow:
    cells: list[str]
    source: int | None = None  # its place among the grid's `rows()`, or None if it was added since
    id: str = field(default_factory=lambda: uuid4().hex)  # by which the browser knows it


class CellError(WarCouncilError):
    """A fault in one cell of a grid. Its row and column count from 0."""

    def __init__(self, row: int, column: int, cause: str) -> None:
        super().__init__(cause)
        self.row, self.column = row, column


@dataclass
class _Memory:
    """What a grid shows, and what it was made from."""

    saved: list[list[str]]
    shown: list[GridRow]
    fault: WarCouncilError | None = None  # why what is shown could not be saved
    edit: str = ""  # the id of the last edit that was heard


_MEMORY = State[_Memory | None](None, "battle")  # of each grid


class Grid(ABC):
    """A grid over part of the scenario. What cannot be saved stays on show, with its bad cell marked."""

    name: str
    title: str
    row_titles: Sequence[str] = ()  # if given, these are all the rows that there can be
    row_noun = "row"
    fixed_rows = 0  # how many at the top cannot be removed

    @abstractmethod
    def columns(self, width: int) -> list[GridColumn]:
        """The columns, given how many cells the widest row has."""

    @abstractmethod
    def rows(self) -> list[list[str]]:
        """The cells, as the session's scenario has them at this moment."""

    @abstractmethod
    def save(self, rows: Sequence[GridRow]) -> None:
        """Changes the scenario to what the rows say, or raises. None of them is blank, unless they have titles."""

    def pasted(self, rows: list[GridRow], row: int, column: int, text: str) -> list[GridRow]:
        """The rows after several cells are pasted, with their first at this place."""
        block = cells_in(text)
        width = column + max(map(len, block), default=0)
        if width > len(self.columns(width)) or (self.row_titles and row + len(block) > len(self.row_titles)):
            raise WarCouncilError("What was pasted runs past the edge of the grid, so none of it was used.")
        return _overlaid(rows, row, column, block)

    def styles(self) -> Mapping[tuple[int, int], tuple[str, float]]:
        """A CSS class and a depth of shade, from 0 to 1, by row and column."""
        return {}

    @property
    def has_fault(self) -> bool:
        return self._memory().fault is not None

    def discard(self) -> None:
        """Drops the edits that could not be saved."""
        memory = self._memory()
        memory.shown, memory.fault = _as_rows(memory.saved), None

    def draw(self) -> None:
        memory = self._memory()
        width = max((len(row.cells) for row in memory.shown), default=0)
        data = {
            "title": self.title,
            "columns": [asdict(column) for column in self.columns(width)],
            "rows": [asdict(row) for row in memory.shown],
            "rowTitles": list(self.row_titles),
            "rowNoun": self.row_noun,
            "fixedRows": self.fixed_rows,
            "styles": {} if memory.fault else {f"{r} {c}": style for (r, c), style in self.styles().items()},
            "fault": _described(memory.fault) if memory.fault else None,
            "heard": memory.edit,
        }
        watch(self.name, self._hear, _GRID, data=data, on_edit_change=lambda: None)

    def _memory(self) -> _Memory:
        """What the grid shows, which is reset if something else has changed its part of the scenario."""
        kept, saved = _MEMORY.of(self.name), self.rows()
        memory = kept.get()
        if memory is None or memory.saved != saved:
            memory = _Memory(saved, _as_rows(saved), edit=memory.edit if memory else "")
            kept.set(memory)
        return memory

    def _hear(self, state: Mapping[str, Any]) -> None:
        edit, memory = state.get("edit"), self._memory()
        if not edit or edit["id"] == memory.edit:
            return
        memory.edit, memory.fault = edit["id"], None
        if edit.get("discard"):
            self.discard()
            return
        sources = {row.id: row.source for row in memory.shown}
        rows = [GridRow(row["cells"], sources.get(row["id"]), row["id"]) for row in edit["rows"]]
        try:
            if paste := edit.get("paste"):
                rows = self.pasted(rows, paste["row"], paste["column"], paste["text"])
            rows = [row for row in rows if self.row_titles or any(map(str.strip, row.cells))]
            self.save(rows)
        except WarCouncilError as error:
            memory.shown, memory.fault = rows, error.with_traceback(None)
        else:
            memory.saved = self.rows()
            memory.shown = [
                GridRow(cells, place, row.id)
                for place, (cells, row) in enumerate(zip(memory.saved, rows, strict=False))
            ]


def _as_rows(cells: list[list[str]]) -> list[GridRow]:
    return [GridRow(row, place) for place, row in enumerate(cells)]


def _described(fault: WarCouncilError) -> dict[str, Any]:
    place = {"row": fault.row, "column": fault.column} if isinstance(fault, CellError) else {}
    return place | {"cause": capitalised(str(fault))}


def cells_in(text: str) -> list[list[str]]:
    """The cells that a spreadsheet copied: tabs part them, and line ends part their rows."""
    try:
        rows = list(csv.reader(io.StringIO(text_of(text).rstrip("\r\n"), newline=""), delimiter="\t"))
    except csv.Error:
        raise WarCouncilError("What was pasted is not readable as cells.") from None
    if len(rows) > _MOST_ROWS or max(map(len, rows), default=0) > _MOST_COLUMNS:
        raise WarCouncilError(f"What was pasted is over {_MOST_ROWS} rows or {_MOST_COLUMNS} columns.")
    return rows


def _overlaid(rows: list[GridRow], top: int, left: int, block: list[list[str]]) -> list[GridRow]:
    """The rows with a block of cells laid over them. They grow to hold it."""
    rows = [*rows, *(GridRow([]) for _ in range(top + len(block) - len(rows)))]
    for place, cells in enumerate(block, top):
        old = rows[place].cells + [""] * left
        rows[place] = replace(rows[place], cells=[*old[:left], *cells, *rows[place].cells[left + len(cells) :]])
    return rows
