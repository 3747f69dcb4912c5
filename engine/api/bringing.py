"""Heroes and champions from the files that a GM already has."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from warcouncil.api.arguments import AnyPath
from warcouncil.errors import WarCouncilError
from warcouncil.files.monsters.programs import monsters_in
from warcouncil.files.parties import read_party_files
from warcouncil.files.reading import read_file
from warcouncil.files.sheets.party.reading import Armor, with_armor_turned
from warcouncil.scenario.armies import Champion
from warcouncil.scenario.challenge import champion_of
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.validation import validated

_FILE_ENDINGS = (".json", ".txt", ".md")


class Party(list[Hero]):
    """Heroes, with `notes` on what their files left out and what had to be estimated."""

    def __init__(self, heroes: Iterable[Hero] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(heroes)
        self.notes = list(notes)


def party(path: AnyPath, *more: AnyPath, descending: bool = False) -> Party:
    """The heroes in one or more sheets or character files, for `change(s, heroes=...)`. See the list's `notes`.

    Their armour class runs upward, whichever way the files have it, unless `descending` is asked for.
    """
    armor: Armor = "descending" if descending else "ascending"
    reading = read_party_files([Path(each) for each in (path, *more)], (), armor)
    if reading.armor in (None, armor):
        return Party(reading.heroes, reading.notes)
    turned = f"Armour class was made {armor}. For the other way, pass descending={not descending}."
    return Party(map(with_armor_turned, reading.heroes), [*reading.notes, turned])


def champion(source: AnyPath | float, **keys: Any) -> Champion:
    """A champion by our own rule, for `change(s, enemy={"champions": [...]})`.

    `source` is a challenge rating (`5`, `"CR 1/2"`), Hit Dice (`"8 HD"`), a stat block's text, or a file of one.
    `keys` replace any figure, written as in the scenario file: `champion(17, name="The Red Wyrm", lives=5)`.
    """
    if isinstance(source, float | int):
        monsters = monsters_in(f"{source:g}")
    elif isinstance(source, str) and not _names_a_file(source):
        monsters = monsters_in(source)
    else:
        monsters = read_file(Path(source), monsters_in)
    if len(monsters) > 1:
        raise WarCouncilError(f"This holds {len(monsters)} monsters. Give just one.")
    return validated(Champion, dict(champion_of(monsters[0])) | keys)


def _names_a_file(text: str) -> bool:
    return "\n" not in text and (os.path.isfile(text) or text.lower().endswith(_FILE_ENDINGS))
