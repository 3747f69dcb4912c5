"""What a heading of a party's sheet stands for, taken alone."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from pydantic.fields import FieldInfo

from warcouncil.files.sheets.lines import SheetLine
from warcouncil.scenario.hero_fields import FIELDS
from warcouncil.scenario.slots import ordinal
from warcouncil.text import listed, quoted

# Every one of a hero's `FIELDS` may be a column, under its key or its title, or under one of these headings.
_EVERYDAY_HEADINGS = {
    "name": ("Hero", "Character", "Character name", "Hero name", "PC", "PC name", "Char"),
    "attack_bonus": ("Attack", "Atk", "Att", "AB", "BAB", "Atk bonus", "Base attack", "Base attack bonus"),
    "to_hit": ("To hit", "To hit bonus", "Hit bonus", "Attack modifier", "Attack mod"),
    "armor_class": ("AC", "AAC", "Armor", "Armour"),
    "hit_points": ("HP", "HPs", "Health"),
    "temporary_hp": ("THP",),
    "wounds": ("Damage taken", "HP lost"),
    "spell_slots": ("Slots",),
    "thac0": ("THAC0", "THACO"),
    "character_class": ("Class", "Classes", "Class and level", "Class & level"),
    "level": ("Level", "Lvl", "Lv", "Character level"),
}
SLOT_COLUMNS = {f"slots_{level}": level for level in range(1, 10)}
# The columns that are no field, though fields are worked out from them, with their titles.
_NOT_FIELDS = {
    "max_hp": "Maximum hit points",
    "current_hp": "Current hit points",
    "max_then_current": "Hit points, as maximum/current",
    "temporary_hp": "Temporary hit points",
    "thac0": "THAC0",
    "to_hit": "Whole bonus to hit",
    **{key: f"Slots of {ordinal(level)} level" for key, level in SLOT_COLUMNS.items()},
}
TITLES = {key: str(field.title) for key, field in FIELDS.items()} | _NOT_FIELDS

_HIT_POINTS = re.compile(r"hitpoints?|health|hps?")
_MOST, _NOW = "max(?:imum)?|total|full", "cur(?:r|rent)?|now|left|remaining"
_KINDS_OF_HIT_POINTS = {  # by what the heading says besides "HP"
    "max_hp": _MOST,
    "current_hp": _NOW,
    "hit_points": f"(?:{_NOW})(?:of)?(?:{_MOST})",
    "max_then_current": f"(?:{_MOST})(?:{_NOW})",
    "temporary_hp": "te?mp(?:orary)?",
    "wounds": "lost",
}
_SLOT_COLUMN = re.compile(
    r"(?:spell)?(?:slots?)?(?:([1-9])(?:st|nd|rd|th)(?:level|lvl)?|(?:level|lvl|l|(?<=slot)|(?<=slots))([1-9]))"
    r"(?:spell)?(?:slots?)?"
)


def squeezed(heading: str) -> str:
    """The heading in small letters, without spaces or punctuation."""
    return re.sub(r"[\W_]+", "", heading[:100].lower())


def heading_keys(fields: Mapping[str, FieldInfo]) -> dict[str, str]:
    """The key that each squeezed heading stands for. Raises TypeError if a field's own would stand for two things."""
    keys = {squeezed(heading): key for key, headings in _EVERYDAY_HEADINGS.items() for heading in headings}
    keys |= {squeezed(key): key for key in ("max_hp", "current_hp")}
    for key, field in fields.items():
        for heading in (key, str(field.title)):
            if keys.setdefault(squeezed(heading), key) != key or key in _NOT_FIELDS:
                raise TypeError(
                    f"In a sheet, {quoted(heading)} already means `{keys[squeezed(heading)]}`. "
                    f"Give the hero's field `{key}` another key and title, or change _EVERYDAY_HEADINGS."
                )
    return keys


_KEYS = heading_keys(FIELDS)
_HOW_MANY_ATTACKS = "attacks"  # which looks like a slip for "Attack", and is none
_SUGGESTIONS = {squeezed(each): each for each in (*(TITLES[key] for key in FIELDS), "Attack", "Max HP", "Current HP")}


def kind_of_hit_points(words: str) -> str | None:
    """The key for squeezed words that tell one column of hit points from another, such as "max"."""
    return next((key for key, pattern in _KINDS_OF_HIT_POINTS.items() if re.fullmatch(pattern, words)), None)


def exact_key_of(heading: str) -> str | None:
    """The key that the whole of a heading stands for, in any case or spacing."""
    words = squeezed(heading)
    if words in _KEYS:
        return _KEYS[words]
    if found := _SLOT_COLUMN.fullmatch(words):
        return f"slots_{found[1] or found[2]}"
    return kind_of_hit_points(_HIT_POINTS.sub("", words)) if _HIT_POINTS.search(words) else None


def key_of(heading: str) -> str | None:
    """The key that a heading stands for, with or without its remark in brackets."""
    if re.search("touch|flatfoot", squeezed(heading)):  # armour classes that leave part of the armour out
        return None
    return exact_key_of(heading) or exact_key_of(re.sub(r"\([^()]*\)", "", heading[:100]))


def keys_in(line: SheetLine) -> set[str]:
    """The keys that the line's cells stand for. Slots are left out, as "1st" and "2nd" may be levels."""
    return set(filter(None, map(key_of, filter(None, line.cells)))) - SLOT_COLUMNS.keys()


def likeness(line: SheetLine) -> int:
    """A score for how like a row of headings the line is. One known word alone may be chance, and scores nothing."""
    return max(len(keys_in(line)) - 1, 0)


def unused_note(headings: list[str]) -> str:
    """A sentence that names the columns that were not used, and what any that look like slips may have meant."""
    shown = [quoted(heading) for heading in headings[:12]]
    if len(headings) > len(shown):
        shown.append(f"{len(headings) - len(shown)} more")
    verb = "was" if len(headings) == 1 else "were"
    return f"{listed(shown)} {verb} not used.{_slips(headings)}"


def _slips(headings: Iterable[str]) -> str:
    """A question for each unknown heading that is nearly a known one."""
    sentences = []
    for heading in [heading for heading in headings if heading and not key_of(heading)][:40]:
        if squeezed(heading) != _HOW_MANY_ATTACKS and (
            close := get_close_matches(squeezed(heading), _SUGGESTIONS, n=1, cutoff=0.8)
        ):
            sentences.append(f" For {quoted(heading)}, did you mean {quoted(_SUGGESTIONS[close[0]])}?")
    return "".join(sentences[:5])
