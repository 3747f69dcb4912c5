"""The files that wait to become the party, with the GM's answers about them and corrections to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from warcouncil.errors import WarCouncilError
from warcouncil.files.parties import PartyFile, check_count, joined, open_party
from warcouncil.files.sheets.party.reading import PartyReading, hero_of
from warcouncil.files.sheets.party.rows import Choices
from warcouncil.files.sheets.party.table import PartyTable
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.hero_fields import flat
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.slots import still_held


@dataclass(eq=False)
class OfferedFile:
    name: str  # empty for what was pasted
    opened: PartyFile | WarCouncilError

    @property
    def table(self) -> PartyTable | None:
        """Its cells, if it is a sheet."""
        if isinstance(self.opened, PartyFile) and isinstance(self.opened.found, PartyTable):
            return self.opened.found
        return None

    @property
    def choices(self) -> Choices:
        """How it is being read."""
        return self.opened.choices if isinstance(self.opened, PartyFile) else Choices()

    def read(self, scenario: BattleScenario) -> PartyReading:
        if isinstance(self.opened, WarCouncilError):
            raise self.opened.with_traceback(None)
        return self.opened.read(scenario.heroes, scenario.rules.armor)

    def answer(self, **choices: Any) -> None:
        """Changes some of its `choices`."""
        if isinstance(self.opened, PartyFile):
            self.opened.choices = replace(self.opened.choices, **choices)


@dataclass
class Offer:
    files: list[OfferedFile] = field(default_factory=list)
    switch_armor: bool = True
    keep_others: bool = False
    is_being_corrected: bool = False
    shows_columns: bool = False
    # By the name that a hero was read with: what the GM changed, or None for one who is left out. Only the changes
    # are kept, so that they outlast another answer about a column.
    corrections: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    added: list[Hero] = field(default_factory=list)

    def add(self, files: Sequence[tuple[str, bytes | str]]) -> None:
        """Opens these named files. One that has the name of an earlier one takes its place."""
        names = {name for name, _ in files}
        staying = [file for file in self.files if file.name not in names]
        check_count(len(staying) + len(files))
        self.files = staying
        for name, content in files:
            try:
                self.files.append(OfferedFile(name, open_party(content)))
            except WarCouncilError as error:
                self.files.append(OfferedFile(name, error.with_traceback(None)))

    def answer(self, key: str, value: Any) -> None:
        """Makes one of the `Choices` for every file."""
        for file in self.files:
            file.answer(**{key: value})

    def as_read(self, scenario: BattleScenario) -> PartyReading:
        is_alone = len(self.files) == 1
        readings = [("" if is_alone else file.name, file.read(scenario)) for file in self.files]
        return joined(readings, scenario.rules.armor)

    def corrected(self, reading: PartyReading) -> PartyReading:
        """The reading with the corrections made. A figure that the GM has set is no longer an estimate."""
        heroes, estimated = [], set[tuple[str, str]]()
        for hero in self._staying(reading):
            changes = self.corrections.get(hero.name) or {}
            values = flat(hero) | changes
            values["spent_slots"] = still_held(values["spent_slots"], values["spell_slots"])
            heroes.append(hero_of(values) if changes else hero)
            keys = {key for whose, key in reading.estimated if whose == hero.name} - changes.keys()
            estimated |= {(heroes[-1].name, key) for key in keys}
        return replace(reading, heroes=(*heroes, *self.added), estimated=frozenset(estimated))

    def correct(self, reading: PartyReading, heroes: Sequence[Hero], sources: Sequence[int | None]) -> None:
        """Notes how `heroes` differ from the reading. `sources` gives each one's place in the corrected one."""
        staying = self._staying(reading)
        self.corrections |= dict.fromkeys(hero.name for hero in staying)
        self.added = []
        for hero, source in zip(heroes, sources, strict=True):
            if source is None or source >= len(staying):
                self.added.append(hero)
            else:
                was = flat(staying[source])
                self.corrections[was["name"]] = {key: value for key, value in flat(hero).items() if value != was[key]}

    def _staying(self, reading: PartyReading) -> list[Hero]:
        return [hero for hero in reading.heroes if self.corrections.get(hero.name, {}) is not None]

    def put_into(self, scenario: BattleScenario) -> BattleScenario:
        reading = self.corrected(self.as_read(scenario))
        others = not_in(reading, scenario) if self.keep_others else []
        return reading.put_into(scenario, others, switch_armor=self.switch_armor)


def not_in(reading: PartyReading, scenario: BattleScenario) -> list[Hero]:
    """The battle's heroes whom the reading does not have."""
    named = {hero.name for hero in reading.heroes}
    return [hero for hero in scenario.heroes if hero.name not in named]
