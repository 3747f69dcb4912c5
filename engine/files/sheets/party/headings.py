"""What each heading of a party's sheet stands for."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from pydantic.fields import FieldInfo

from warcouncil.files.sheets.lines import SheetLine
from warcouncil.scenario.hero_fields import FIELDS
from warcouncil.text import listed, quoted

# Every one of a hero's `FIELDS` may be a column, under its key or its title, or under one of these headings.
_EVERYDAY_HEADINGS = {
    "name": ("Hero", "Character", "Character name", "Hero name", "PC", "PC name", "Char"),
    "attack_bonus": ("Attack", "Atk", "Att", "AB", "BAB", "Atk bonus", "Base attack", "Base attack bonus"),
    "armor_class": ("AC", "AAC", "Armor", "Armour"),
    "hit_points": ("HP", "HPs", "Health", "Current/max HP", "HP current/max", "HP cur/max"),
    "max_hp": ("Max HP", "HP max", "Maximum HP", "Total HP", "Max hit points", "Hit point maximum", "Hit points max"),
    "current_hp": ("Current HP", "HP current", "Cur HP", "Curr HP", "HP now", "HP left", "Current hit points"),
    "wounds": ("Damage taken", "HP lost"),
    "spell_slots": ("Slots",),
    "thac0": ("THAC0", "THACO"),
    "character_class": ("Class", "Classes", "Class and level", "Class & level"),
    "level": ("Level", "Lvl", "Lv", "Character level"),
}
_NOT_FIELDS = ("max_hp", "current_hp", "thac0")  # fields are worked out from these
# "Hero" or "Armour" beside "Name" or "AC" holds something else, such as a portrait or "chain mail".
_VAGUE = {"hero", "character", "pc", "char", "att", "ab", "attack", "aac", "armor", "armour", "health", "slots"}


def _squeezed(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading[:100].lower())


def heading_keys(fields: Mapping[str, FieldInfo]) -> dict[str, str]:
    """The key that each squeezed heading stands for. Raises TypeError if a field's own would stand for two things."""
    keys = {_squeezed(heading): key for key, headings in _EVERYDAY_HEADINGS.items() for heading in headings}
    for key, field in fields.items():
        for heading in (key, str(field.title)):
            if keys.setdefault(_squeezed(heading), key) != key or key in _NOT_FIELDS:
                raise TypeError(
                    f"In a sheet, {quoted(heading)} already means `{keys[_squeezed(heading)]}`. "
                    f"Give the hero's field `{key}` another key and title, or change _EVERYDAY_HEADINGS."
                )
    return keys


_TITLES = {key: str(field.title) for key, field in FIELDS.items()}
_KEYS = heading_keys(FIELDS)
_SUGGESTIONS = {_squeezed(heading): heading for heading in (*_TITLES.values(), "Attack", "Max HP", "Current HP")}


def key_of(heading: str) -> str | None:
    """The key that a heading stands for, in any case or spacing and with or without a remark in brackets."""
    return _KEYS.get(_squeezed(heading)) or _KEYS.get(_squeezed(re.sub(r"\([^()]*\)", "", heading[:100])))


def likeness(line: SheetLine) -> int:
    """A score for how like a row of headings the line is. One known word alone may be chance, and scores nothing."""
    return max(len(set(filter(None, map(key_of, filter(None, line.cells))))) - 1, 0)


def columns_of(heading: SheetLine) -> dict[str, int]:
    """The place of each key's column. Raises if two headings mean the same, or a required one is missing."""
    columns: dict[str, int] = {}
    for place, cell in sorted(enumerate(heading.cells), key=lambda each: _squeezed(each[1]) in _VAGUE):
        key = key_of(cell)
        if key and key not in columns:
            columns[key] = place
        elif key and (_squeezed(cell) not in _VAGUE or _squeezed(cell) == _squeezed(heading.cell(columns[key]))):
            raise heading.fault(place, f"{quoted(cell)} repeats the heading {quoted(heading.cell(columns[key]))}.")
    if "name" not in columns and (corner := min(columns.values()) - 1) >= 0 and _is_a_corner(heading.cell(corner)):
        columns["name"] = corner
    _settle_hit_points(columns)
    if "attack_bonus" in columns:
        columns.pop("thac0", None)
    _check_required(heading, columns)
    return columns


def _is_a_corner(cell: str) -> bool:
    """Whether the cell may be the heading of the names' column, though it does not say "name"."""
    return _squeezed(cell) in ("", "stat", "stats", "player", "who")


def _settle_hit_points(columns: dict[str, int]) -> None:
    """Decides which column is the maximum hit points. Beside a "Max HP", a plain "HP" is what the hero has now."""
    if "max_hp" in columns:
        if "hit_points" in columns:
            columns.setdefault("current_hp", columns["hit_points"])
        columns["hit_points"] = columns.pop("max_hp")


def _check_required(heading: SheetLine, columns: dict[str, int]) -> None:
    wanted = {
        "name": '"Name"',
        "attack_bonus": '"Attack" (or "THAC0", or "Class" and "Level")',
        "armor_class": '"AC"',
        "hit_points": '"HP"',
    }
    if "thac0" in columns or "character_class" in columns:
        del wanted["attack_bonus"]
    for key, names in wanted.items():
        if key not in columns:
            slips = _slips(cell for cell in heading.cells if cell and not key_of(cell))
            raise heading.fault(len(heading.cells), f"a column headed {names} is required.{slips}")


def unused_note(headings: list[str]) -> str:
    """A sentence that names the columns that were not used, and what any that look like slips may have meant."""
    shown = [quoted(heading) for heading in headings[:12]]
    if len(headings) > len(shown):
        shown.append(f"{len(headings) - len(shown)} more")
    verb = "was" if len(headings) == 1 else "were"
    return f"{listed(shown)} {verb} not used.{_slips(heading for heading in headings if not key_of(heading))}"


def _slips(headings: Iterable[str]) -> str:
    sentences = []
    for heading in list(headings)[:40]:
        if close := get_close_matches(_squeezed(heading), _SUGGESTIONS, n=1, cutoff=0.8):
            sentences.append(f" For {quoted(heading)}, did you mean {quoted(_SUGGESTIONS[close[0]])}?")
    return "".join(sentences[:5])
