"""Pathfinder 2e characters: a build from Pathbuilder, or an actor from Foundry VTT's pf2e system."""

from collections import Counter

from warcouncil.files.characters.character import Character, ClassTaken, modifier
from warcouncil.files.characters.foundry import items_of, system_of
from warcouncil.files.json_files import Node

_MOST_LIKE = {  # the preset for each class that has none of its own
    "alchemist": "Artificer",
    "animist": "Druid",
    "champion": "Paladin",
    "commander": "Fighter",
    "exemplar": "Fighter",
    "guardian": "Fighter",
    "gunslinger": "Ranger",
    "inventor": "Artificer",
    "investigator": "Rogue",
    "kineticist": "Warlock",
    "magus": "Elf",
    "oracle": "Cleric",
    "psychic": "Sorcerer",
    "summoner": "Warlock",
    "swashbuckler": "Assassin",
    "thaumaturge": "Monk",
    "witch": "Wizard",
}
_RANKS = range(1, 11)
_FULL_ARMOUR = 5  # what armour and Dexterity come to for most characters
_NO_ARMOUR = 3


def _class(name: Node, level: Node) -> list[ClassTaken]:
    return [ClassTaken(name.text, level.number, _MOST_LIKE.get(name.text.lower(), ""))]


def pathbuilder_character(build: Node) -> Character:
    character = Character(build["name"].text, _class(build["class"], build["level"]))
    character.armor_class = build["acTotal.acTotal"].figure
    given = build["attributes"]
    if given["classhp"].number and character.level:
        constitution = modifier(build["abilities.con"].number or 10)
        each_level = given["classhp"].number + given["bonushpPerLevel"].number + constitution
        character.hit_points = given["ancestryhp"].number + given["bonushp"].number + each_level * character.level
    character.slots = Counter()
    for caster in build["spellCasters"]:
        if not caster["innate"]:
            ranks = list(caster["perDay"])[1:]  # it starts with the cantrips
            character.slots.update({rank: count.number for rank, count in zip(_RANKS, ranks, strict=False)})
    return character


def pf2e_character(actor: Node) -> Character:
    """Foundry stores neither armour class nor maximum hit points for this game, so both are estimates."""
    system, class_item = system_of(actor), next(iter(items_of(actor, "class")), Node())
    character = Character(actor["name"].text, _class(class_item["name"], system["details.level.value"]))
    level, now = character.level, system["attributes.hp.value"].figure
    ancestry = sum(system_of(item)["hp"].number for item in items_of(actor, "ancestry"))
    least = ancestry + system_of(class_item)["hp"].number * level
    # Someone who is under the least that their class and ancestry give must be wounded.
    character.hit_points = (least + level if (now or 0) < least else now) or None
    character.hit_points_now = now
    character.armor_class = _estimated_armor_class(actor, level)
    character.rough = {"armor_class", "hit_points"}
    character.slots = Counter()
    for entry in map(system_of, items_of(actor, "spellcastingEntry")):
        kind = entry["prepared.value"].text
        for rank in _RANKS if kind in ("prepared", "spontaneous") else ():
            slot = entry[f"slots.slot{rank}"]
            character.slots[rank] += slot["max"].number
            if kind == "prepared" and not entry["prepared.flexible"]:
                character.spent[rank] += sum(bool(spell["expended"]) for spell in slot["prepared"])
            else:
                character.spent[rank] += max(slot["max"].number - slot["value"].number, 0)
    return character


def _estimated_armor_class(actor: Node, level: int) -> int:
    """On the game's own scale, which adds the level, so that it agrees with a build from Pathbuilder."""
    worn = [system for system in map(system_of, items_of(actor, "armor")) if system["equipped.inSlot"]]
    armour = max((max(each["acBonus"].number, _FULL_ARMOUR) for each in worn if each["acBonus"]), default=_NO_ARMOUR)
    rune = max((each["runes.potency"].number for each in worn), default=0)
    training = 4 if level >= 13 else 2
    return 10 + level + training + armour + rune
