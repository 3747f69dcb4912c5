"""Starting figures for a hero of a class and level. They are our own, pitched between the d20 editions."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.heroes import Hero, Tactics, turned_armor_class
from warcouncil.text import quoted

MAX_LEVEL = 20


class _Class(NamedTuple):
    attack_per_level: float
    armor_class: int
    hit_die: int
    traits: tuple[str, ...] = ()
    casts: bool = False
    healing_per_level: int = 0


CLASSES = {
    "Fighter": _Class(1, 17, 10),
    "Artificer": _Class(0.75, 15, 8, ("arcane",), casts=True, healing_per_level=2),
    "Barbarian": _Class(1, 14, 12),
    "Bard": _Class(0.75, 13, 8, ("arcane", "rogue"), casts=True, healing_per_level=3),
    "Cleric": _Class(0.75, 16, 8, ("divine",), casts=True, healing_per_level=6),
    "Druid": _Class(0.75, 14, 8, ("divine",), casts=True, healing_per_level=4),
    "Monk": _Class(0.75, 15, 8),
    "Paladin": _Class(1, 17, 10, ("divine",), healing_per_level=3),
    "Ranger": _Class(1, 14, 10, ("ranged",)),
    "Rogue": _Class(0.75, 13, 8, ("rogue", "ranged")),
    "Sorcerer": _Class(0.5, 11, 6, ("arcane",), casts=True),
    "Warlock": _Class(0.75, 12, 8, ("arcane", "ranged"), casts=True),
    "Wizard": _Class(0.5, 11, 6, ("arcane",), casts=True),
    # The old-school classes
    "Magic-User": _Class(0.5, 10, 4, ("arcane",), casts=True),
    "Illusionist": _Class(0.5, 10, 4, ("arcane",), casts=True),
    "Thief": _Class(0.75, 12, 4, ("rogue", "ranged")),
    "Assassin": _Class(0.75, 12, 6, ("rogue",)),
    "Dwarf": _Class(1, 16, 8),
    "Elf": _Class(1, 15, 6, ("arcane", "ranged"), casts=True),
    "Halfling": _Class(1, 14, 6, ("rogue", "ranged")),
}
_PEOPLES = ("Dwarf", "Elf", "Halfling")
_SPELLINGS = {name.lower().replace("-", " "): name for name in CLASSES} | {
    "fighting man": "Fighter",
    "warrior": "Fighter",
    "mage": "Magic-User",
    "magicuser": "Magic-User",
    "mu": "Magic-User",
    "m u": "Magic-User",
    "priest": "Cleric",
    "sorceror": "Sorcerer",
}
_CLASS_WORD = re.compile(rf"\b(?:{'|'.join(_SPELLINGS)})\b")


class ClassLevel(NamedTuple):
    name: str  # a key of CLASSES
    level: float  # a fraction if several classes share one level


class UnknownClassError(WarCouncilError):
    """A class that has no preset. `typed` is its name, for asking which known class it is most like."""

    def __init__(self, typed: str, place: str = "") -> None:
        super().__init__(
            f"{place}{quoted(typed)} is not a class that War Council knows. Write the class that it is most like, "
            f"or give this hero's bonus in a column headed Attack. {nearest(typed, CLASSES)}"
        )
        self.typed = typed


def preset(class_name: str, level: int, *, descending: bool = False) -> Hero:
    """A hero of this class and level, named after the class. `descending` is the way that armour class runs."""
    kind = CLASSES[class_name]
    armor_class = kind.armor_class + level // 4
    highest = min((level + 1) // 2, 9) if kind.casts else 0
    return Hero(
        name=class_name,
        character_class=class_name,
        level=level,
        attack_bonus=attack_bonus_of([ClassLevel(class_name, level)]),
        armor_class=turned_armor_class(armor_class) if descending else armor_class,
        hit_points=kind.hit_die + (level - 1) * (kind.hit_die // 2 + 1) + level,
        healing=healing_of([ClassLevel(class_name, level)]),
        traits=kind.traits,
        spell_slots=tuple(slot for slot in range(highest, 0, -1) for _ in range(2)),
        save_chance=min(40 + 2 * level, 90),
        shot_chance=min(45 + 2 * level, 90),
        tactics=Tactics(fall_back_below=40),
    )


def attack_bonus_of(classes: Sequence[ClassLevel]) -> int:
    return int(round(sum(CLASSES[name].attack_per_level * level for name, level in classes), 6))


def healing_of(classes: Sequence[ClassLevel]) -> int:
    return round(sum(CLASSES[name].healing_per_level * level for name, level in classes))


def traits_of(classes: Sequence[ClassLevel]) -> list[str]:
    return list(dict.fromkeys(trait for name, _ in classes for trait in CLASSES[name].traits))


def levels_beside_classes(text: str) -> list[int]:
    """The levels in text such as "Rogue 3 / Bard 2". An edition, as in "Ranger (2024)" or "Bard 5e", is no level."""
    return [int(found) for found in re.findall(r"(?<![0-9.])[0-9]{1,3}(?![0-9]|\.[0-9]|[eE]\b)", text)]


def classes_in(text: str, levels: Sequence[int], likened: Mapping[str, str]) -> list[ClassLevel]:
    """The classes in a cell such as "Cleric (Life)" or "Rogue 3 / Bard 2", each with its level.

    `levels` are those of the sheet's Level cell, which serve where the text gives none. `likened` says which known
    class stands in for each unknown one.
    """
    parts = [part for part in re.split(r"[/,;+&|](?![^(]*\))", text[:200]) if part.strip()]
    names = [class_named(part, likened) for part in parts]
    written = [found[0] for part in parts if (found := levels_beside_classes(part))]
    for each in (written, levels):
        if names and len(each) == len(names):
            return [ClassLevel(name, level) for name, level in zip(names, each, strict=True)]
    if not names or not (levels or written):
        raise WarCouncilError(f'{quoted(text)} needs a class and a level, like "Fighter 5", or a column headed Level.')
    return [ClassLevel(name, sum(levels or written) / len(names)) for name in names]


def class_named(text: str, likened: Mapping[str, str]) -> str:
    """The key in CLASSES for a class as people write it, such as "cleric (Life)" or "Elf Wizard"."""
    typed = " ".join(re.sub(r"\(.*?\)|\b(?:level|lvl)\b|\d+(?:st|nd|rd|th)?", " ", text, flags=re.IGNORECASE).split())
    if typed in likened:
        return likened[typed]
    words = typed.lower().replace("-", " ")
    if words in _SPELLINGS:
        return _SPELLINGS[words]
    # Among other words, "Elf" is a people and not a class: "Elf Wizard".
    for word in _CLASS_WORD.findall(words):
        if _SPELLINGS[word] not in _PEOPLES:
            return _SPELLINGS[word]
    raise UnknownClassError(typed or text)
