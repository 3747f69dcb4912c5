"""The monsters in a file or in pasted text, whichever program wrote it."""

from collections.abc import Sequence
from fractions import Fraction

from warcouncil.errors import WarCouncilError
from warcouncil.files.characters.improved_initiative import stored_entries
from warcouncil.files.json_files import Node, is_json, read_json
from warcouncil.files.monsters.text import monster_in_text, rating_of
from warcouncil.files.reading import text_of
from warcouncil.scenario.armies import MAX_CHAMPIONS
from warcouncil.scenario.challenge import Monster

# Where the 5e SRD API, Open5e, 5etools, Improved Initiative and Foundry's dnd5e keep each figure.
_NAMES = ("name", "Name", "fields.name")
_CHALLENGES = (
    *("challenge_rating", "challenge_rating_decimal", "fields.challenge_rating", "fields.challenge_rating_decimal"),
    *("cr", "cr.cr", "Challenge", "system.details.cr", "data.details.cr"),
)
_XP = ("xp", "experience_points")
_LISTS = ("results", "monster", "monsters")


def monsters_in(content: bytes | str) -> list[Monster]:
    """The monster of a rating or a stat block, or all those in a JSON file. There is at least one."""
    if not is_json(content):
        return [monster_in_text(text_of(content))]
    root = read_json(content)
    listed = next((each for each in (root, *(root[key] for key in _LISTS)) if isinstance(each.value, list)), root)
    monsters = [_monster(entry) for entry in stored_entries(root, "Creatures") or listed.entries()]
    if not (found := list(filter(None, monsters))):
        raise WarCouncilError("This is JSON, but no monster with a challenge rating or a level is in it.")
    if len(found) > MAX_CHAMPIONS:
        raise WarCouncilError(f"It holds {len(found):,} monsters, and an army has at most {MAX_CHAMPIONS} champions.")
    return found


def is_a_monster(entry: Node) -> bool:
    return _monster(entry) is not None


def _challenge(entry: Node) -> Fraction | None:
    """The challenge rating of a monster's entry, if it has one."""
    return next((rating for path in _CHALLENGES if (rating := rating_of(entry[path].text)) is not None), None)


def _first(entry: Node, paths: Sequence[str]) -> Node:
    return next((entry[path] for path in paths if entry[path]), Node())


def _monster(entry: Node) -> Monster | None:
    name, rating = _first(entry, _NAMES).text, _challenge(entry)
    if rating is not None:
        return Monster(name, rating, xp=_first(entry, _XP).figure)
    level = entry["system.details.level.value"].figure  # in Foundry's pf2e
    return Monster(name, Fraction(level), "level") if level is not None and entry["type"].text == "npc" else None
