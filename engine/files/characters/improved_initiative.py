"""Improved Initiative's exports: one stat block, a list of them, or all that its user has stored."""

import re

from warcouncil.errors import WarCouncilError
from warcouncil.files.characters.character import Character, ClassTaken
from warcouncil.files.json_files import Node
from warcouncil.scenario.presets import classes_in, levels_beside_classes

_STORED = re.compile(r"(?:ImprovedInitiative\.)?(PersistentCharacters|PlayerCharacters|Creatures)\..+")


def stored_entries(export: Node, *shelves: str) -> list[Node]:
    """What an export of the user's data has on the first of these shelves that is not empty."""
    stored = [(found[1], entry) for key, entry in export.items() if (found := _STORED.fullmatch(key))]
    for wanted in shelves:
        if entries := Node([entry.value for shelf, entry in stored if shelf == wanted]).entries():
            return [entry.unpacked() for entry in entries]
    return []


def is_a_character(entry: Node) -> bool:
    return bool(entry["StatBlock.HP"] or (entry["HP"] and entry["Player"].text == "player"))


def initiative_character(entry: Node) -> Character:
    block = entry["StatBlock"] or entry
    return Character(
        (entry["Name"] or block["Name"]).text,
        _classes(block["Type"].text, block["Challenge"].text),
        block["AC.Value"].figure,
        block["HP.Value"].figure,
        entry["CurrentHP"].figure,
    )


def _classes(kind: str, challenge: str) -> list[ClassTaken]:
    """A character's level is kept as their challenge. The class may be there too, or in their type."""
    levels = levels_beside_classes(challenge)
    # A type may have more than the class in it, as "Medium humanoid, Elf Wizard" has.
    for text in (challenge, kind, *kind.split(",")):
        try:
            found = classes_in(text, levels, {})
        except WarCouncilError:
            continue
        if all(level == int(level) for _, level in found):
            return [ClassTaken(name, int(level)) for name, level in found]
        return [ClassTaken(" / ".join(name for name, _ in found), sum(levels), found[0].name)]
    return [ClassTaken(kind, sum(levels))]
