"""What a character's file says, and the hero that comes of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.party.reading import Armor, Kept, PartyReading, hero_of, told_apart
from warcouncil.scenario.fields import limit
from warcouncil.scenario.hero_fields import FIELDS
from warcouncil.scenario.heroes import MAX_HEROES, MOST_LEVELS, Hero, turned_armor_class
from warcouncil.scenario.identity import matched
from warcouncil.scenario.presets import (
    MAX_LEVEL,
    ClassLevel,
    UnknownClassError,
    attack_bonus_of,
    class_named,
    healing_of,
    preset,
    traits_of,
)
from warcouncil.scenario.slots import slots_from_counts
from warcouncil.scenario.validation import FaultError
from warcouncil.text import listed, quoted

_MIDDLING_CLASS = "Monk"  # which stands in for one that has no preset: it has no traits or healing
_LONGEST_NAME = limit(FIELDS["character_class"], "max_length")


class ClassTaken(NamedTuple):
    name: str  # as the file has it
    level: int
    like: str = ""  # the preset that stands in for it, if its name is not that of one


@dataclass
class Character:
    """A character's figures, with ascending armour class. One that the file does not give is None."""

    name: str
    classes: list[ClassTaken]
    armor_class: int | None = None
    hit_points: int | None = None
    hit_points_now: int | None = None
    slots: Counter[int] | None = None  # by level, as is spent
    spent: Counter[int] = field(default_factory=Counter)
    rough: set[str] = field(default_factory=set)  # the keys of the figures above that may be a little out

    @property
    def level(self) -> int:
        return sum(each.level for each in self.classes)


def modifier(score: int) -> int:
    """The modifier for an ability score."""
    return (score - 10) // 2


def _presets(character: Character) -> tuple[list[ClassLevel], bool]:
    """The preset for each of the character's classes, and whether all of them have one."""
    found, are_known = [], bool(character.level)
    for name, level, like in character.classes or [ClassTaken("", 1)]:
        try:
            found.append(ClassLevel(like or class_named(name, {}), max(level, 1)))
        except UnknownClassError:
            found.append(ClassLevel(_MIDDLING_CLASS, max(level, 1)))
            are_known = False
    return found, are_known


def _class_in_words(character: Character) -> str:
    if len(character.classes) == 1:
        return character.classes[0].name
    return " / ".join(f"{each.name} {each.level}" for each in character.classes)


def _values(character: Character, before: Hero | None, armor: Armor) -> tuple[dict[str, Any], set[str]]:
    """The hero's figures, and the keys of those that are estimates."""
    if not 0 <= character.level <= MOST_LEVELS:
        raise WarCouncilError(f"Level: {character.level} is not from 0 to {MOST_LEVELS}.")
    classes, are_known = _presets(character)
    main_class = max(classes, key=lambda each: each.level).name
    usual = preset(main_class, min(max(character.level, 1), MAX_LEVEL))
    stated = {
        "attack_bonus": attack_bonus_of(classes),
        "armor_class": character.armor_class,
        "hit_points": character.hit_points,
        "spell_slots": None if character.slots is None else slots_from_counts(+character.slots),
    }
    values: dict[str, Any] = {key: getattr(usual, key) if value is None else value for key, value in stated.items()}
    estimated = character.rough | {key for key, value in stated.items() if value is None and values[key] != ()}
    if not are_known:
        estimated.add("attack_bonus")
    if armor == "descending":
        values["armor_class"] = turned_armor_class(values["armor_class"])
    if before and before.level == character.level:  # what the GM has is better than a guess
        values |= {key: getattr(before, key) for key in estimated}
        estimated = set()
    else:
        own = before.traits if before else ()
        values |= {"healing": healing_of(classes), "traits": list(dict.fromkeys([*own, *traits_of(classes)]))}
    now = values["hit_points"] if character.hit_points_now is None else max(character.hit_points_now, 0)
    return values | {
        "character_class": _class_in_words(character)[:_LONGEST_NAME],
        "level": character.level or None,
        "wounds": max(values["hit_points"] - now, 0),
        "spent_slots": slots_from_counts(character.spent & Counter(values["spell_slots"])),
    }, estimated


def read_characters(characters: Sequence[Character], party: Sequence[Hero], armor: Armor) -> PartyReading:
    """The characters as heroes for a battle with this `armor`. Namesakes in `party` keep what no file says."""
    if len(characters) > MAX_HEROES:
        raise WarCouncilError(f"It holds {len(characters):,} characters, and a battle has at most {MAX_HEROES} heroes.")
    names, notes = told_apart([each.name[:_LONGEST_NAME].strip() or "Unnamed hero" for each in characters])
    namesakes, kept = matched(names, party), Kept()
    heroes, estimates = [], set[tuple[str, str]]()
    for place, (name, character) in enumerate(zip(names, characters, strict=True)):
        before = party[namesakes[place]] if place in namesakes else None
        try:
            values, estimated = _values(character, before, armor)
            if before:
                kept.add(values, before)
            hero = hero_of({"name": name} | values)
        except FaultError as fault:
            raise WarCouncilError(f"{quoted(name)}: {FIELDS[str(fault.path[0])].title}: {fault.cause}") from None
        except WarCouncilError as error:
            raise WarCouncilError(f"{quoted(name)}: {error}") from None
        heroes.append(hero)
        estimates |= {(hero.name, key) for key in estimated}
        if titles := [str(about.title).lower() for key, about in FIELDS.items() if key in estimated]:
            notes.append(f"Estimated for {hero.name}, as the file does not settle it: {listed(titles)}.")
    notes.append(
        "Attack bonuses, traits and healing come from class and level, as these rules count no ability score, "
        "weapon or proficiency."
    )
    if armor == "descending":
        notes.append("Armour class was made descending, as this battle counts it.")
    return PartyReading(tuple(heroes), [*notes, *kept.notes("file")], armor, estimated=frozenset(estimates))
