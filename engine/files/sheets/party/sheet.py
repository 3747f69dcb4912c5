"""A party as a spreadsheet: a row of headings, then a row for each hero."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.lines import SheetLine, find_table, write_sheet
from warcouncil.files.sheets.party.cells import figure_in, is_empty, value_of
from warcouncil.files.sheets.party.headings import columns_of, likeness, unused_note
from warcouncil.files.sheets.party.rows import THAC0_WITH_NO_BONUS, Choices, RowReader, may_count_slots
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.party import with_groups_spelled_alike, with_party
from warcouncil.scenario.hero_fields import FIELDS, flat
from warcouncil.scenario.heroes import MAX_HEROES, Hero
from warcouncil.scenario.identity import matched
from warcouncil.scenario.slots import slots_in_words, spelled_out_slots
from warcouncil.text import as_cell, capitalised, listed, quoted

_SUMMARY = re.compile(r"(?:party |grand |sub ?)?(?:totals?|sum|averages?|avg|mean|median)\W*", re.IGNORECASE)
_WORST_DESCENDING_ARMOR = 10


@dataclass(frozen=True)
class PartyReading:
    """The heroes in a sheet, and how they were read."""

    heroes: tuple[Hero, ...]
    notes: list[str]  # sentences on what was left out, worked out or kept
    armor: Literal["ascending", "descending"] | None  # the way its armour class runs, if the sheet shows it
    slots_as_counts: bool | None  # how its bare numbers of slots were read; None if there was no doubt
    has_attack_and_class: bool  # so that the attack bonus could come from either

    def put_into(
        self, scenario: BattleScenario, others: Sequence[Hero] = (), *, switch_armor: bool = True
    ) -> BattleScenario:
        """The scenario with these heroes and the `others` as its party, counting armour as the sheet does."""
        scenario = with_party(scenario, [*self.heroes, *others])
        return change(scenario, rules={"armor": self.armor}) if self.armor and switch_armor else scenario


def party_to_csv(heroes: Iterable[Hero]) -> str:
    """Every key of each hero, as CSV that `read_party` reads back exactly."""

    def cell(value: Any) -> object:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple):
            value = ", ".join(map(str, value))
        return as_cell(value) if isinstance(value, str) else value

    return write_sheet([list(FIELDS), *([cell(value) for value in flat(hero).values()] for hero in heroes)])


def read_party(content: bytes | str, party: Sequence[Hero] = (), choices: Choices | None = None) -> PartyReading:
    """The heroes in a CSV file, a workbook or pasted cells.

    A hero who has a namesake in `party` keeps from them whatever the sheet does not mention.
    """
    sheet, start = find_table(content, likeness, "has the headings Name, Attack, AC and HP, as a party's sheet must")
    heading = sheet.lines[start]
    columns = columns_of(heading)
    body, left_out = _heroes_rows(sheet.lines[start + 1 :], heading, columns)
    saved_by_us = {"spell_slots", "spent_slots"} <= set(heading.cells)
    unclear_slots = _unclear_slots(body, columns, saved_by_us=saved_by_us)
    choices = choices or Choices()
    has_class = "character_class" in columns and any(line.cell(columns["character_class"]) for line in body)
    if choices.slots_as_counts is None:
        looks_like_counts = has_class or any("/" in cell for cell in unclear_slots.values())
        choices = replace(choices, slots_as_counts=bool(unclear_slots) and looks_like_counts)
    reader = RowReader(columns, choices, saved_by_us=saved_by_us)
    as_written = _heroes(body, reader, party)
    heroes = with_groups_spelled_alike(as_written, party)

    armor = _armor(heroes, columns)
    notes = [*sheet.notes, *_unused(body, heading, columns), *left_out, *_worked_out(reader, armor)]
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


def _heroes(body: list[SheetLine], reader: RowReader, party: Sequence[Hero]) -> list[Hero]:
    place = reader.columns["name"]
    names = [value_of("name", line.cell(place)) for line in body]
    heroes: dict[str, Hero] = {}
    namesakes = matched(names, party)
    for row, line in enumerate(body):
        before = party[namesakes[row]] if row in namesakes else None
        hero = reader.hero(line, before)
        if before:
            hero = hero.model_copy(update={"name": before.name})  # as it is spelt wherever the scenario names them
        if hero.name in heroes:
            raise line.fault(place, f"another hero is already called {quoted(hero.name)}.")
        heroes[hero.name] = hero
    return list(heroes.values())


def _heroes_rows(
    lines: list[SheetLine], heading: SheetLine, columns: dict[str, int]
) -> tuple[list[SheetLine], list[str]]:
    """The lines that hold heroes, and a note on the others."""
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
        notes.append(f"The totals in {_some(totals)} were left out.")
    if others:
        notes.append(f"{capitalised(_some(others))} gave no hero's figures, and so stayed out.")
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


def _armor(heroes: Sequence[Hero], columns: dict[str, int]) -> Literal["ascending", "descending"] | None:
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
    if unused := [cell for place, cell in enumerate(heading.cells) if cell and place not in used]:
        notes.append(unused_note(unused))
    cells = ((place, cell) for line in body for place, cell in enumerate(line.cells))
    if stray := [quoted(cell) for place, cell in cells if cell and place not in used and not heading.cell(place)]:
        notes.append(f"What has no heading was not used: {_some(stray)}.")
    return notes


def _may_have_slipped(line: SheetLine, heading: SheetLine, columns: dict[str, int]) -> bool:
    """Whether a comma inside a cell may have pushed the rest along: the row runs on from a column that counts."""
    last = len(heading.cells) - 1
    return last in columns.values() and bool(line.cell(last + 1))


def _worked_out(reader: RowReader, armor: str | None) -> list[str]:
    notes = []
    if reader.remarks:
        notes.append(f"Only the first number counts in {_some([quoted(text) for text in reader.remarks])}.")
    if "thac0" in reader.columns:
        notes.append(f"Each attack bonus is {THAC0_WITH_NO_BONUS} less the hero's THAC0.")
    if armor == "descending":
        notes.append("This sheet's armour class is descending: lower is better.")
    if reader.from_class:
        notes.append(
            f"Attack bonuses, traits and healing come from class and level for {_some(reader.from_class)}, as these "
            "rules count no ability score, weapon or proficiency."
        )
    if reader.over_maximum:
        notes.append(f"Hit points over the maximum were left out for {_some(reader.over_maximum)}.")
    if reader.kept:
        names = list(dict.fromkeys(name for names in reader.kept.values() for name in names))
        titles = dict.fromkeys(str(FIELDS[key].title).partition(" (")[0].lower() for key in reader.kept)
        notes.append(f"Kept for {_some(names)}, as the sheet does not say: {listed(titles)}.")
    return notes


def _some(names: Sequence[str], most: int = 6) -> str:
    """The names in a sentence, cut short if there are many."""
    if len(names) > most:
        return listed([*names[: most - 1], f"{len(names) - most + 1:,} more"])
    return listed(names)
