"""Starting figures for a hero of a class and level. They are our own, pitched between the d20 editions."""

from typing import NamedTuple

from warcouncil.scenario.heroes import Hero, Tactics

MAX_LEVEL = 20


class _Class(NamedTuple):
    attack_per_level: float
    armor_class: int
    hit_die: int
    traits: tuple[str, ...] = ()
    casts: bool = False


CLASSES = {
    "Fighter": _Class(1, 17, 10),
    "Barbarian": _Class(1, 14, 12),
    "Paladin": _Class(1, 17, 10, ("divine",)),
    "Ranger": _Class(1, 14, 10, ("ranged",)),
    "Cleric": _Class(0.75, 16, 8, ("divine",), casts=True),
    "Rogue": _Class(0.75, 13, 8, ("rogue", "ranged")),
    "Wizard": _Class(0.5, 11, 6, ("arcane",), casts=True),
}


def preset(class_name: str, level: int, *, descending: bool = False) -> Hero:
    kind = CLASSES[class_name]
    armor_class = kind.armor_class + level // 4
    highest = min((level + 1) // 2, 9) if kind.casts else 0
    return Hero(
        name=class_name,
        attack_bonus=int(kind.attack_per_level * level),
        armor_class=19 - armor_class if descending else armor_class,
        hit_points=kind.hit_die + (level - 1) * (kind.hit_die // 2 + 1) + level,
        traits=kind.traits,
        spell_slots=tuple(slot for slot in range(highest, 0, -1) for _ in range(2)),
        save_chance=min(40 + 2 * level, 90),
        shot_chance=min(45 + 2 * level, 90),
        tactics=Tactics(fall_back_below=40),
    )
