"""A party from any mixture of sheets and character files. The app, the command and Python all read one here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from warcouncil.errors import WarCouncilError
from warcouncil.files.characters.character import Character, read_characters
from warcouncil.files.characters.programs import characters_in
from warcouncil.files.json_files import is_json
from warcouncil.files.reading import read_file
from warcouncil.files.sheets.party.reading import Armor, PartyReading, told_apart, with_armor_turned
from warcouncil.files.sheets.party.rows import Choices
from warcouncil.files.sheets.party.sheet import read_table
from warcouncil.files.sheets.party.table import PartyTable, find_party
from warcouncil.scenario.heroes import MAX_HEROES, Hero
from warcouncil.text import plain


@dataclass
class PartyFile:
    """A file that has been opened, and how its owner wants it read."""

    found: PartyTable | list[Character]
    choices: Choices = field(default_factory=Choices)

    def read(self, party: Sequence[Hero], armor: Armor) -> PartyReading:
        """Its heroes, for a battle with this `party` and this kind of `armor`."""
        if isinstance(self.found, PartyTable):
            return read_table(self.found, party, replace(self.choices, armor=armor))
        return read_characters(self.found, party, armor)


def open_party(content: bytes | str) -> PartyFile:
    return PartyFile(characters_in(content) if is_json(content) else find_party(content))


def read_party_files(paths: Sequence[Path], party: Sequence[Hero], armor: Armor) -> PartyReading:
    """The heroes of all these files. Errors and notes name the file."""
    check_count(len(paths))
    readings = [read_file(path, lambda content: open_party(content).read(party, armor)) for path in paths]
    return joined([(plain(path.name), reading) for path, reading in zip(paths, readings, strict=True)], armor)


def check_count(files: int) -> None:
    if not 1 <= files <= MAX_HEROES:
        raise WarCouncilError(f"Give from 1 to {MAX_HEROES} files, as a battle has at most {MAX_HEROES} heroes.")


def joined(readings: Sequence[tuple[str, PartyReading]], armor: Armor) -> PartyReading:
    """The heroes of several named files as one party. If the files' armour runs both ways, all take `armor`.

    A note starts with its file's name, if that has one and other files do not have the same note.
    """
    ways = {reading.armor for _, reading in readings if reading.armor}
    way = armor if len(ways) > 1 else next(iter(ways), None)
    sources = [(hero, reading) for _, reading in readings for hero in reading.heroes]
    if len(sources) > MAX_HEROES:
        raise WarCouncilError(f"The files hold {len(sources)} heroes, and a battle has at most {MAX_HEROES}.")
    names, renamed = told_apart([hero.name for hero, _ in sources])
    heroes, estimated = [], set[tuple[str, str]]()
    for name, (hero, reading) in zip(names, sources, strict=True):
        turned = hero if reading.armor in (None, way) else with_armor_turned(hero)
        heroes.append(turned.model_copy(update={"name": name}))
        estimated |= {(name, key) for whose, key in reading.estimated if whose == hero.name}
    files: dict[str, list[str]] = {}  # that have each note
    for name, reading in readings:
        for note in reading.notes:
            files.setdefault(note, []).append(name)
    notes = [f"{names[0]}: {note}" if len(names) == 1 and names[0] else note for note, names in files.items()]
    if len(ways) > 1:
        notes.append(f"The files' armour classes run both ways, so all were made {way}.")
    return PartyReading(
        tuple(heroes),
        [*notes, *renamed],
        way,
        next((reading.slots_as_counts for _, reading in readings if reading.slots_as_counts is not None), None),
        any(reading.has_attack_and_class for _, reading in readings),
        frozenset(estimated),
    )
