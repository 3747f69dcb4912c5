"""Tells which program wrote a file of characters."""

from warcouncil.errors import WarCouncilError
from warcouncil.files.characters.character import Character
from warcouncil.files.characters.dndbeyond import dndbeyond_character
from warcouncil.files.characters.foundry import dnd5e_character, system_of
from warcouncil.files.characters.improved_initiative import initiative_character, is_a_character, stored_entries
from warcouncil.files.characters.pathfinder import pathbuilder_character, pf2e_character
from warcouncil.files.json_files import Node, read_json
from warcouncil.files.monsters.programs import is_a_monster

PROGRAMS = "Foundry (dnd5e or pf2e), Pathbuilder, D&D Beyond or Improved Initiative"


def characters_in(content: bytes | str) -> list[Character]:
    """The characters in a JSON file, which may hold one or a list. There is at least one."""
    root = read_json(content)
    if stored := stored_entries(root, "PersistentCharacters", "PlayerCharacters"):
        return [initiative_character(entry) for entry in stored]
    entries = root.entries()
    if characters := [character for entry in entries if (character := _character(entry))]:
        return characters
    if any(map(is_a_monster, entries)):
        raise WarCouncilError("This JSON is a monster's stat block, not a character. It can be a champion, on Armies.")
    if root["success"].value is False:
        raise WarCouncilError("This JSON says that the export failed. On D&D Beyond, make the character public first.")
    raise WarCouncilError(f"This is JSON, but not a character from {PROGRAMS}.")


def _character(entry: Node) -> Character | None:
    if entry["build.class"]:
        return pathbuilder_character(entry["build"])
    for data in (entry, entry["data"], entry["character"]):
        if data["baseHitPoints"].figure is not None and data["classes"]:
            return dndbeyond_character(data)
    if entry["type"].text == "character" and (system := system_of(entry))["attributes.hp"]:
        game = (entry["_stats.systemId"] or entry["flags.exportSource.system"]).text
        if game in ("pf2e", "") and system["details.level.value"]:
            return pf2e_character(entry)
        if game in ("dnd5e", "") and system["abilities"]:
            return dnd5e_character(entry)
    return initiative_character(entry) if is_a_character(entry) else None
