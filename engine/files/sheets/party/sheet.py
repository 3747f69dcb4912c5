"""A party as a spreadsheet: a row of headings, then a row for each hero."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from warcouncil.files.sheets.lines import SheetLine, write_sheet
from warcouncil.files.sheets.party.cells import both_armours, slots_left_of_totals, value_of
from warcouncil.files.sheets.party.columns import columns_of
from warcouncil.files.sheets.party.headings import key_of, squeezed, unused_note
from warcouncil.files.sheets.party.reading import Armor, PartyReading, some, told_apart
from warcouncil.files.sheets.party.rows import THAC0_WITH_NO_BONUS, Choices, RowReader, may_count_slots
from warcouncil.files.sheets.party.table import PartyTable, heroes_rows
from warcouncil.scenario.edits.party import with_groups_spelled_alike
from warcouncil.scenario.hero_fields import FIELDS, flat
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.identity import matched
from warcouncil.scenario.slots import slots_in_words, spelled_out_slots
from warcouncil.text import as_cell, quoted

_WORST_DESCENDING_ARMOR = 10


def party_to_csv(heroes: Iterable[Hero]) -> str:
    """Every key of each hero, as CSV that `read_party` reads back exactly."""

    def cell(value: Any) -> object:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple):
            value = ", ".join(map(str, value))
        return as_cell(value) if isinstance(value, str) else value

    return write_sheet([list(FIELDS), *([cell(value) for value in flat(hero).values()] for hero in heroes)])


def read_table(table: PartyTable, party: Sequence[Hero], choices: Choices) -> PartyReading:
    """The heroes in a table from a CSV file, a workbook or pasted cells.

    A hero who has a namesake in `party` keeps from them whatever the sheet does not mention.
    """
    table, heading = table.mended(choices.cells), table.heading
    columns = columns_of(heading, choices.columns)
    body, left_out = heroes_rows(table, columns)
    saved_by_us = {"spell_slots", "spent_slots"} <= set(heading.cells)
    slots_are_left_of_totals = _slots_are_left_of_totals(body, columns)
    unclear_slots = {} if slots_are_left_of_totals else _unclear_slots(body, columns, saved_by_us=saved_by_us)
    has_class = "character_class" in columns and any(line.cell(columns["character_class"]) for line in body)
    if choices.slots_as_counts is None:
        looks_like_counts = has_class or any("/" in cell for cell in unclear_slots.values())
        choices = replace(choices, slots_as_counts=bool(unclear_slots) and looks_like_counts)
    reader = RowReader(columns, choices, saved_by_us=saved_by_us)
    reader.slots_are_left_of_totals = slots_are_left_of_totals
    reader.gives_both_armours = all(both_armours(line.cell(columns["armor_class"])) for line in body)
    as_written, renamed = _heroes(body, reader, party)
    heroes = with_groups_spelled_alike(as_written, party)

    armor = choices.armor if reader.gives_both_armours else _armor(heroes, columns)
    notes = [*table.notes, *_unused(body, heading, columns), *left_out, *renamed, *_worked_out(reader, armor)]
    if unclear_slots:
        place, text = max(unclear_slots.items(), key=lambda cell: len(cell[1]))
        meaning = "how many slots there are of each level" if choices.slots_as_counts else "the level of each slot"
        notes.append(
            f"Spell slots were read as {meaning}, so {heroes[place].name}'s {quoted(text)} is "
            f"{slots_in_words(heroes[place].spell_slots)}."
        )
    notes += dict.fromkeys(
        f"{quoted(old.group)} was taken to be the group {quoted(new.group)}."
        for old, new in zip(as_written, heroes, strict=True)
        if old != new
    )
    return PartyReading(
        heroes,
        notes,
        armor,
        choices.slots_as_counts if unclear_slots else None,
        has_class and "attack_bonus" in columns,
    )


def _heroes(body: list[SheetLine], reader: RowReader, party: Sequence[Hero]) -> tuple[list[Hero], list[str]]:
    """The hero of each line, and a note on any who had to be renamed."""
    place = reader.columns["name"]
    written = [value_of("name", line.cell(place)) for line in body]
    if not reader.saved_by_us:  # a web page's no-break space looks like any other, and would match no name
        written = [" ".join(name.split()) for name in written]
    names, notes = told_apart(written)
    heroes: dict[str, Hero] = {}
    namesakes = matched(names, party)
    for row, line in enumerate(body):
        before = party[namesakes[row]] if row in namesakes else None
        # A namesake keeps the spelling that the scenario uses wherever it names them.
        hero = reader.hero(line, before, before.name if before else names[row])
        if hero.name in heroes:
            raise line.fault(place, f"another hero is already called {quoted(hero.name)}.")
        heroes[hero.name] = hero
    return list(heroes.values()), notes


def _slots_are_left_of_totals(body: list[SheetLine], columns: dict[str, int]) -> bool:
    """Whether any hero's slots are plainly written so. A lone "2/4" could as well be two of 1st and four of 2nd."""
    cells = [line.cell(columns["spell_slots"]) for line in body] if "spell_slots" in columns else []
    return any(slots_left_of_totals(cell) and not re.fullmatch(r"\d+ ?/ ?\d+", cell) for cell in cells)


def _unclear_slots(body: list[SheetLine], columns: dict[str, int], *, saved_by_us: bool) -> dict[int, str]:
    """The cells of spell slots that could be levels or counts, by the place of their hero."""
    if "spell_slots" not in columns:
        return {}
    cells = {place: line.cell(columns["spell_slots"]) for place, line in enumerate(body)}
    return {
        place: cell
        for place, cell in cells.items()
        if re.search("[1-9]", cell)
        and spelled_out_slots(cell) is None
        and may_count_slots(cell, saved_by_us=saved_by_us)
    }


def _armor(heroes: Sequence[Hero], columns: dict[str, int]) -> Armor | None:
    if min(hero.armor_class for hero in heroes) > _WORST_DESCENDING_ARMOR:
        return "ascending"
    if "thac0" in columns or max(hero.armor_class for hero in heroes) < _WORST_DESCENDING_ARMOR:
        return "descending"
    return None


def _unused(body: list[SheetLine], heading: SheetLine, columns: dict[str, int]) -> list[str]:
    """Notes on the columns that gave nothing. A cell past the last heading is refused: its row may have slipped."""
    for line in body:
        if len(line.cells) > len(heading.cells) and _may_have_slipped(line, heading, columns):
            place = next(place for place in range(len(heading.cells), len(line.cells)) if line.cell(place))
            raise line.fault(place, f"{quoted(line.cell(place))} has no heading. Give it one, or remove it.")
    used = set(columns.values())
    notes = []
    unused = [cell for place, cell in enumerate(heading.cells) if cell and place not in used]
    if temporary := [cell for cell in unused if key_of(cell) == "temporary_hp"]:
        notes.append(f"Temporary hit points, under {quoted(temporary[0])}, were left out.")
    if "name" in map(squeezed, unused):
        notes.append(f"The heroes' names were taken from {quoted(heading.cell(columns['name']))}.")
    if unused := [cell for cell in unused if cell not in temporary]:
        notes.append(unused_note(unused))
    cells = ((place, cell) for line in body for place, cell in enumerate(line.cells))
    if stray := [quoted(cell) for place, cell in cells if cell and place not in used and not heading.cell(place)]:
        notes.append(f"What has no heading was not used: {some(stray)}.")
    return notes


def _may_have_slipped(line: SheetLine, heading: SheetLine, columns: dict[str, int]) -> bool:
    """Whether a comma inside a cell may have pushed the rest along: the row runs on from a column that counts."""
    last = len(heading.cells) - 1
    return last in columns.values() and bool(line.cell(last + 1))


def _worked_out(reader: RowReader, armor: str | None) -> list[str]:
    notes = []
    if reader.remarks:
        notes.append(f"Only the first number counts in {some([quoted(text) for text in reader.remarks])}.")
    if "to_hit" in reader.columns and not reader.from_class:
        notes.append(
            "Each bonus to hit was taken as it is. These rules want a base attack bonus, with no ability score, "
            "weapon or proficiency, so it may be too high."
        )
    if reader.slots_are_left_of_totals:
        notes.append('Spell slots such as "2/4" were read as two left of four, for each level in turn.')
    if "thac0" in reader.columns:
        notes.append(f"Each attack bonus is {THAC0_WITH_NO_BONUS} less the hero's THAC0.")
    if reader.gives_both_armours:
        notes.append(f"The sheet gives armour class both ways, and the {armor} one was taken.")
    elif armor == "descending":
        notes.append("This sheet's armour class is descending: lower is better.")
    if reader.from_class:
        notes.append(
            f"Attack bonuses, traits and healing come from class and level for {some(reader.from_class)}, as these "
            "rules count no ability score, weapon or proficiency."
        )
    if reader.gifts_from_class:
        notes.append(f"Healing comes from class and level for {some(reader.gifts_from_class)}.")
    if reader.over_maximum:
        notes.append(f"Hit points over the maximum were left out for {some(reader.over_maximum)}.")
    return notes + reader.kept.notes("sheet")
