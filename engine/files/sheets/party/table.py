"""Finds a party's table in a sheet: its headings, and the rows that hold heroes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.lines import SheetLine, find_table
from warcouncil.files.sheets.party.cells import figure_in, is_empty
from warcouncil.files.sheets.party.headings import keys_in, likeness
from warcouncil.files.sheets.party.reading import some
from warcouncil.scenario.heroes import MAX_HEROES
from warcouncil.text import capitalised, quoted

NO_HEADINGS = "has the headings Name, Attack, AC and HP, as a party's sheet must"
_FEWEST_COLUMNS = 4
_SUMMARY = re.compile(r"(?:party |grand |sub ?)?(?:totals?|sum|averages?|avg|mean|median)\W*", re.IGNORECASE)
_OF_FOES = re.compile(r"\W*(?:the )?(?:monsters?|enemies|foes|villains|bestiary)\W*", re.IGNORECASE)


@dataclass(frozen=True)
class PartyTable:
    """The headings of a sheet, and the lines under them."""

    heading: SheetLine
    lines: list[SheetLine]
    notes: tuple[str, ...] = ()

    def mended(self, cells: Mapping[tuple[int, int], str]) -> "PartyTable":
        """The table with other text in the cells at these addresses."""

        def mend(line: SheetLine) -> SheetLine:
            width = max(len(line.cells), len(self.heading.cells))
            texts = [cells.get(line.address(place), line.cell(place)).strip() for place in range(width)]
            while texts and not texts[-1]:
                texts.pop()
            return replace(line, cells=texts)

        return replace(self, lines=[line for line in map(mend, self.lines) if line.cells]) if cells else self

    def cell_at(self, address: tuple[int | str, ...]) -> tuple[SheetLine, int] | None:
        """The line and the place in it of the cell at this address, if that is under the headings."""
        for line in self.lines:
            for place in range(max(len(line.cells), len(self.heading.cells))):
                if line.address(place) == address:
                    return line, place
        return None


def _score(line: SheetLine) -> int:
    """Any row that is wide enough scores a little, as the GM can say what its columns are."""
    is_wide = not line.sideways and sum(map(bool, line.cells)) >= _FEWEST_COLUMNS
    return 2 * likeness(line) or int(is_wide)


def _heads_a_table(line: SheetLine) -> bool:
    keys = keys_in(line)
    return likeness(line) > 2 and "armor_class" in keys and bool(keys & {"hit_points", "max_hp", "max_then_current"})


def _is_a_title_of_foes(line: SheetLine) -> bool:
    return _is_a_remark(line) and bool(_OF_FOES.fullmatch(line.cells[-1]))


def find_party(content: bytes | str) -> PartyTable:
    """The first table of heroes in a CSV file, a workbook or pasted cells. Its headings may be unknown, or absent."""
    sheet, start = find_table(content, _score, NO_HEADINGS)
    lines, notes = sheet.lines, sheet.notes
    headings = [at for at, line in enumerate(lines) if _heads_a_table(line)]
    start = next((at for at in headings if not (at and _is_a_title_of_foes(lines[at - 1]))), start)
    heading, first = lines[start], start + 1
    if not likeness(heading) and sum(bool(re.fullmatch(r"[+-]?[\d/]+", cell)) for cell in heading.cells) > 1:
        heading, first = replace(heading, cells=[f"Column {at + 1}" for at in range(len(heading.cells))]), start
    for at in range(start + 1, len(lines)):
        line, above = lines[at], lines[at - 1]
        runs_on = line.cells == heading.cells and line.number == above.number + 1 and not _is_a_remark(above)
        is_of_foes = _is_a_title_of_foes(line) and "side" not in keys_in(heading)
        if at > first and (is_of_foes or (at in headings and not runs_on)):
            end = at - 1 if at - 1 > first and _is_a_remark(above) and not is_of_foes else at
            note = f"The second table, from {lines[end].name} ({quoted(lines[end].cell(lines[end].margin))}) on,"
            return PartyTable(heading, lines[first:end], (*notes, f"{note} was left out."))
    return PartyTable(heading, lines[first:], notes)


def heroes_rows(table: PartyTable, columns: dict[str, int]) -> tuple[list[SheetLine], list[str]]:
    """The lines that hold heroes, and a note on the others."""
    lines, heading = table.lines, table.heading
    body: list[SheetLine] = []
    totals, others = [], []
    for line in lines:
        figures = [line.cell(place) for key, place in columns.items() if key != "name"]
        if _is_totals(line, body, columns):
            totals.append(line.name)
        elif line.cells == heading.cells or all(map(is_empty, figures)) or _is_a_remark(line):
            others.append(f"{line.name} ({quoted(line.cell(line.margin))})")
        elif len(body) == MAX_HEROES:
            raise line.fault(columns["name"], f"a battle has at most {MAX_HEROES} heroes.")
        else:
            body.append(line)
    if not body:
        raise heading.fault(columns["name"], "there are no heroes under these headings.")
    notes = []
    if totals:
        notes.append(f"The totals in {some(totals)} were left out.")
    if others:
        notes.append(f"{capitalised(some(others))} gave no hero's figures, and so stayed out.")
    return body, notes


def _is_a_remark(line: SheetLine) -> bool:
    return line.margin == len(line.cells) - 1


def _is_totals(line: SheetLine, above: list[SheetLine], columns: dict[str, int]) -> bool:
    """Whether the line sums up those above: it says so, or it has no name and its hit points are their sum."""
    name = line.cell(columns["name"])
    if _SUMMARY.fullmatch(name or line.cell(line.margin)):
        return "side" not in columns or not line.cell(columns["side"])  # one that takes a side is a hero
    if name or len(above) < 2:
        return False
    try:
        *parts, total = (figure_in(each.cell(columns["hit_points"])) for each in (*above, line))
    except WarCouncilError:
        return False
    return sum(parts) == total
