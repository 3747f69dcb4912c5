"""A party as a spreadsheet: a row of headings, then a row for each hero."""

import re
from collections.abc import Iterable
from typing import Any

from warcouncil.errors import nearest
from warcouncil.scenario.base import fixed_word
from warcouncil.scenario.fields import holds
from warcouncil.scenario.heroes import MAX_HEROES, Hero, Tactics
from warcouncil.scenario.sheets import Line, read_sheet, whole_number, write_sheet
from warcouncil.scenario.validation import FaultError, validated
from warcouncil.text import as_cell, quoted

_FIELDS = {key: field for key, field in (Hero.model_fields | Tactics.model_fields).items() if key != "tactics"}
_ALIASES = {
    "hero": "name",
    "character": "name",
    "attack": "attack_bonus",
    "bab": "attack_bonus",
    "ac": "armor_class",
    "hp": "hit_points",
} | {fixed_word(field.title): key for key, field in _FIELDS.items()}
_EVERYDAY_TRAITS = {"divine", "rogue", "ranged", "arcane"}
_REQUIRED = [key for key, field in _FIELDS.items() if field.is_required()]


def party_to_csv(heroes: Iterable[Hero]) -> str:
    def cell(value: Any) -> object:
        if isinstance(value, tuple):
            value = ", ".join(map(str, value))
        return as_cell(value) if isinstance(value, str) else value

    flat = (dict(hero) | dict(hero.tactics) for hero in heroes)
    return write_sheet([list(_FIELDS), *([cell(hero[key]) for key in _FIELDS] for hero in flat)])


def party_from_csv(content: bytes | str) -> tuple[Hero, ...]:
    _, (heading, *body) = read_sheet(
        content, _likeness, "has the headings Name, Attack, AC and HP, as a party saved as CSV must"
    )
    columns = _columns(heading)
    if not body:
        raise heading.fault(0, "there are no heroes below these headings.")
    if len(body) > MAX_HEROES:
        raise body[MAX_HEROES].fault(0, f"a battle has at most {MAX_HEROES} heroes.")
    heroes: dict[str, Hero] = {}
    for line in body:
        hero = _hero(line, columns)
        if heroes.setdefault(hero.name, hero) is not hero:
            raise line.fault(columns["name"], f"another hero is already called {quoted(hero.name)}.")
    return tuple(heroes.values())


def traits_in(text: str) -> list[str]:
    """Traits as typed. Spaces and slashes separate only the everyday ones, so "divine caster" is one trait."""
    traits: list[str] = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        parts = re.split(r"[\s/|]+", entry.lower())
        traits += parts if _EVERYDAY_TRAITS.issuperset(parts) else [entry]
    return traits


def slots_in(text: str) -> list[int | str]:
    """Spell slots as typed. What is not a number is passed on, for the model to name in its message."""
    return [int(level) if re.fullmatch(r"[0-9]{1,9}", level) else level for level in re.findall(r"[^\s,;/|]+", text)]


def _key(heading: str) -> str:
    word: str = fixed_word(heading)
    return _ALIASES.get(word, word)


def _likeness(line: Line) -> int:
    return max(len({_key(cell) for cell in line.cells} & _FIELDS.keys()) - 1, 0)


def _columns(heading: Line) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(heading.cells):
        if cell and _key(cell) not in _FIELDS:
            raise heading.fault(column, f"{quoted(cell)} is not a known heading. {nearest(cell, _FIELDS)}")
        if cell and columns.setdefault(_key(cell), column) != column:
            raise heading.fault(column, f"{quoted(cell)} repeats an earlier heading.")
    for key in _REQUIRED:
        if key not in columns:
            raise heading.fault(len(heading.cells), f"a column headed {quoted(key)} is required.")
    return columns


def _value(line: Line, column: int, key: str) -> object:
    text = re.sub(r"^'(?='*[=+@-])", "", line.cell(column))  # the guard that as_cell adds
    if key == "traits":
        return traits_in(text)
    if key in ("spell_slots", "spent_slots"):
        return slots_in(text)
    if holds(_FIELDS[key], bool):
        return {"true": True, "yes": True, "false": False, "no": False}.get(text.lower(), text)
    if not holds(_FIELDS[key], int):
        return text
    return whole_number(line, column, text.removesuffix("%").strip() if "%" in str(_FIELDS[key].title) else text)


def _hero(line: Line, columns: dict[str, int]) -> Hero:
    for column, cell in enumerate(line.cells):
        if cell and column not in columns.values():
            raise line.fault(column, f"{quoted(cell)} has no heading above it.")
    values = {key: _value(line, column, key) for key, column in columns.items() if line.cell(column)}
    tactics = {key: values.pop(key) for key in Tactics.model_fields if key in values}
    try:
        return validated(Hero, values | {"tactics": tactics})
    except FaultError as fault:
        key = next(str(step) for step in fault.path if step in columns)
        raise line.fault(columns[key], f"{key}: {fault.cause}") from None
