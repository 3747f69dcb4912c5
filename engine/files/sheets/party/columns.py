"""Which column of a party's sheet is which, given all of its headings and whatever the GM has said of them."""

from collections.abc import Mapping

from warcouncil.files.sheets.lines import SheetLine
from warcouncil.files.sheets.party.headings import (
    TITLES,
    exact_key_of,
    key_of,
    kind_of_hit_points,
    squeezed,
    unused_note,
)
from warcouncil.scenario.validation import FaultError
from warcouncil.text import quoted

# "Hero" or "Armour" beside "Name" or "AC" holds something else, such as a portrait or "chain mail".
_VAGUE = {"hero", "character", "pc", "char", "att", "ab", "attack", "aac", "armor", "armour", "health", "slots"}
_OF_A_CHARACTER = {"character", "char", "charactername", "heroname", "pcname"}
_HIT_POINTS = ("hit_points", "max_hp", "current_hp", "max_then_current")


class ColumnsError(FaultError):
    """Headings that do not settle which column is which."""


def meanings(heading: SheetLine, chosen: Mapping[int, str]) -> dict[int, str]:
    """The key of each column that is used, by its place. Two have the same key if nothing tells them apart.

    `chosen` overrules the headings, with an empty key for a column to leave out.
    """
    keys = {place: key for place, cell in enumerate(heading.cells) if (key := key_of(cell))}
    for place, cell in enumerate(heading.cells):  # "Max" alone says what it is only beside hit points
        is_beside = any(keys.get(place + step) in _HIT_POINTS for step in (-1, 1))
        if place not in keys and is_beside and (kind := kind_of_hit_points(squeezed(cell))):
            keys[place] = kind
    if keys and "name" not in keys.values() and (corner := min(keys) - 1) >= 0 and _is_a_corner(heading.cell(corner)):
        keys[corner] = "name"
    doubts = {place: _doubt(heading, place) for place in keys}
    least = {key: min(doubts[place] for place in keys if keys[place] == key) for key in set(keys.values())}
    keys = {place: key for place, key in keys.items() if doubts[place] == least[key]}
    if "thac0" in keys.values():  # beside it, "Att" is the number of attacks
        keys = {place: key for place, key in keys.items() if squeezed(heading.cell(place)) != "att"}
    if "attack_bonus" in keys.values():
        keys = {place: key for place, key in keys.items() if key != "thac0"}
    if {"attack_bonus", "thac0"} & set(keys.values()) or {"character_class", "level"} <= set(keys.values()):
        keys = {place: key for place, key in keys.items() if key != "to_hit"}
    guessed = {place: key for place, key in keys.items() if key not in chosen.values()}
    return {place: key for place, key in sorted((guessed | dict(chosen)).items()) if key and key != "temporary_hp"}


def _doubt(heading: SheetLine, place: int) -> int:
    """Of the headings that stand for one key, that with the least doubt is used."""
    cell = heading.cell(place)
    if squeezed(cell) in _OF_A_CHARACTER and not any(squeezed(each).startswith("player") for each in heading.cells):
        return -1  # a "Name" beside it is the player's
    if squeezed(cell) in _VAGUE:
        return 2
    return 0 if exact_key_of(cell) else 1


def _is_a_corner(cell: str) -> bool:
    """Whether the cell may be the heading of the names' column, though it does not say "name"."""
    return squeezed(cell) in ("", "stat", "stats", "player", "who")


def columns_of(heading: SheetLine, chosen: Mapping[int, str]) -> dict[str, int]:
    """The place of each key's column. Raises ColumnsError if two mean the same, or a required one is missing."""
    columns: dict[str, int] = {}
    for place, key in meanings(heading, chosen).items():
        if key in columns:
            both = f"{quoted(heading.cell(place))} repeats the heading {quoted(heading.cell(columns[key]))}"
            raise _fault(heading, place, f"{both}: either could be the {TITLES[key].lower()}. Keep one of them.")
        columns[key] = place
    _settle_hit_points(columns)
    if "to_hit" in columns:
        columns.setdefault("attack_bonus", columns["to_hit"])
    _check_required(heading, columns)
    return columns


def _settle_hit_points(columns: dict[str, int]) -> None:
    """Decides which column is the maximum hit points. Beside a "Max HP", a plain "HP" is what the hero has now."""
    if "max_then_current" in columns:
        columns["hit_points"] = columns["max_then_current"]
    elif "max_hp" in columns:
        if "hit_points" in columns:
            columns.setdefault("current_hp", columns["hit_points"])
        columns["hit_points"] = columns.pop("max_hp")


def _check_required(heading: SheetLine, columns: dict[str, int]) -> None:
    wanted = {
        "name": '"Name"',
        "attack_bonus": '"Attack" (or "THAC0", or "Class" and "Level")',
        "armor_class": '"AC"',
        "hit_points": '"Max HP"' if "current_hp" in columns else '"HP"',
    }
    if "thac0" in columns or "character_class" in columns:
        del wanted["attack_bonus"]
    for key, names in wanted.items():
        if key not in columns:
            spare = [cell for at, cell in enumerate(heading.cells) if cell and at not in columns.values()]
            hint = f" {unused_note(spare)}" if spare else ""
            raise _fault(heading, len(heading.cells), f"a column headed {names} is required.{hint}")


def _fault(heading: SheetLine, place: int, cause: str) -> ColumnsError:
    return ColumnsError(heading.address(place), cause, heading.place_of(place))
