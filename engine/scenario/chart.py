"""The Character Battle Chart."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from warcouncil.scenario.base import Model, number
from warcouncil.text import counted, listed, quoted

Engagement = Literal["reserves", "disengaged", "engaged", "heavily_engaged"]
Tide = Literal["winning", "even", "losing"]
ENGAGEMENTS: tuple[Engagement, ...] = get_args(Engagement)
TIDES: tuple[Tide, ...] = get_args(Tide)

MAX_ROWS, MAX_COLUMNS, MAX_DICE, MAX_REPUTATION = 40, 12, 20, 100
_CELL = re.compile(r"([0-9]{1,9})d([0-9]{1,9})r(fight|gambit)?")


@dataclass(frozen=True)
class Cell:
    dice: int
    reputation: int
    event: str = ""  # "FIGHT", "GAMBIT" or neither

    def __str__(self) -> str:
        return f"{self.dice}d {self.reputation}r {self.event}".strip()

    @property
    def in_words(self) -> str:
        """As in "2 damage dice, 1 Reputation and a FIGHT"."""
        damage = counted(self.dice, "damage die", "damage dice") if self.dice else "no damage"
        event = {"FIGHT": ["a FIGHT"], "GAMBIT": ["a gambit"]}.get(self.event, [])
        return listed([damage, f"{self.reputation or 'no'} Reputation", *event])


def parse_cell(text: Any) -> Cell:
    """The cell that text such as "2d 1r FIGHT" describes, in any case or spacing. Raises ValueError if it is none."""
    if isinstance(text, Cell):
        text = str(text)
    # Spaces may go anywhere but inside a number: "2d6 1r" must not be read as 61 Reputation.
    found = None
    if isinstance(text, str) and not re.search(r"\d\s+\d", text):
        found = _CELL.fullmatch("".join(text.lower().split()))
    if not found:
        raise ValueError(
            f"{quoted(text)} is not a chart cell. Write damage dice, Reputation and perhaps FIGHT or GAMBIT, "
            'like "2d 1r FIGHT".'
        )
    cell = Cell(int(found[1]), int(found[2]), (found[3] or "").upper())
    if cell.dice > MAX_DICE or cell.reputation > MAX_REPUTATION:
        raise ValueError(f"{quoted(text)} is past a cell's {MAX_DICE} dice or {MAX_REPUTATION} Reputation.")
    return cell


WrittenCell = Annotated[Cell, PlainValidator(parse_cell), PlainSerializer(str, return_type=str)]
_Column = Annotated[int, Field(ge=1, le=MAX_COLUMNS, strict=True)]
_OneForEachEngagement = Annotated[tuple[_Column, ...], Field(min_length=4, max_length=4)]


class Columns(Model):
    """The column, from 1, that each tide reads from Reserves to Heavily Engaged."""

    winning: _OneForEachEngagement
    even: _OneForEachEngagement
    losing: _OneForEachEngagement

    def of(self, tide: Tide) -> tuple[int, ...]:
        return {"winning": self.winning, "even": self.even, "losing": self.losing}[tide]

    def reading(self, tide: Tide, column: int) -> list[Engagement]:
        """The engagements that read this column in this tide."""
        return [engagement for engagement, at in zip(ENGAGEMENTS, self.of(tide), strict=True) if at == column]


class Row(Model):
    lowest: int = number("Lowest roll", -100, 200, ..., "The lowest total that reads this row.")
    cells: tuple[WrittenCell, ...] = Field(min_length=1, max_length=MAX_COLUMNS)


class Chart(Model):
    columns: Columns
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MAX_ROWS)

    @property
    def width(self) -> int:
        return len(self.rows[0].cells)

    @property
    def row_labels(self) -> list[str]:
        """The totals that read each row: "≤4", "5–8", "29+"."""
        if len(self.rows) == 1:
            return ["any"]
        lows = [row.lowest for row in self.rows]
        spans = pairwise(lows[1:])
        middle = [f"{low}–{above - 1}" if above > low + 1 else str(low) for low, above in spans]
        return [f"≤{lows[1] - 1}", *middle, f"{lows[-1]}+"]

    @model_validator(mode="after")
    def _is_a_grid(self) -> Self:
        for place, (above, row) in enumerate(pairwise(self.rows), 2):
            if len(row.cells) != self.width:
                raise ValueError(f"row {place} has {len(row.cells)} cells, but row 1 has {self.width}.")
            if row.lowest <= above.lowest:
                raise ValueError(
                    f"row {place} starts at {row.lowest}, but must start above the {above.lowest} before it."
                )
        for tide in TIDES:
            if (column := max(self.columns.of(tide))) > self.width:
                raise ValueError(f"{tide} reads column {column}, but the rows have only {self.width}.")
        return self
