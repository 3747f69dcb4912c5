"""What never changes during a battle: the scenario, arranged for arrays to look things up in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from warcouncil.lazy import cached_property
from warcouncil.rules.battle.cues import Cue, cues_of
from warcouncil.rules.battle.deck import Deck
from warcouncil.rules.battle.lanes import ALLIES, ENEMY, Ints, constant, records
from warcouncil.rules.battle.piles import NOTHING, Pile
from warcouncil.scenario.armies import Champion
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.chart import ENGAGEMENTS, TIDES, Cell, Chart
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES, Hero
from warcouncil.scenario.identity import unique_names

NAMELESS = NOTHING  # the place of a champion who is none of the named ones
NAMELESS_DICE = 2
_PER_TIDE = constant(len(ENGAGEMENTS), np.int8)


@dataclass(frozen=True)
class Unit:
    """A lone hero or a group."""

    side: int
    members: tuple[int, ...]

    @cached_property
    def first(self) -> int:
        return self.members[0]

    @cached_property
    def foe(self) -> int:
        """The other side."""
        return 1 - self.side


class ChartTables:
    """The chart's cells, numbered along each row from 1. Cell 0 is blank, for units that do not roll."""

    def __init__(self, chart: Chart) -> None:
        self.height, self.width, self.row_labels = len(chart.rows), chart.width, chart.row_labels
        self.cells = [Cell(0, 0), *(cell for row in chart.rows for cell in row.cells)]
        self.results = records(
            np.int8,
            dice=[cell.dice for cell in self.cells],
            reputation=[cell.reputation for cell in self.cells],
            fight=[cell.event == "FIGHT" for cell in self.cells],
            gambit=[cell.event == "GAMBIT" for cell in self.cells],
        )
        fights = self.results["fight"][1:].reshape(self.height, self.width)
        self.fight_in_line = np.append(False, fights.any(axis=1, keepdims=True) | fights.any(axis=0))
        self._columns = np.array([chart.columns.of(tide) for tide in TIDES], np.int16).ravel()

        lowest = [row.lowest for row in chart.rows]
        self._first = lowest[0]
        totals = np.arange(lowest[0], lowest[-1] + 1)
        self._row = (np.searchsorted(lowest, totals, "right") - 1).astype(np.int16)

    def row(self, totals: Ints) -> Ints:
        """The last row whose lowest roll each total reaches, or the first row."""
        return self._row.take(totals - constant(self._first), mode="clip")

    def cell(self, row: Ints, tide: Ints, engagement: Ints) -> Ints:
        """The number of the cell in this row that the tide and engagement read."""
        number: Ints = row * constant(self.width) + self._columns.take(tide * _PER_TIDE + engagement)
        return number


class Champions:
    """One army's named champions: its own, then those that scripted events can add.

    The tables are looked up by a champion's place, and end with the NAMELESS one.
    """

    def __init__(self, scenario: BattleScenario, side: int) -> None:
        army = scenario.armies[side]
        self.named = scenario.roster(SIDES[side])
        self.ids = champion_ids(self.named)
        self.pile = Pile([1] * len(self.named))
        self.at_the_start = self.mask(army.champions)
        self.names = [*(each.name for each in self.named), ""]
        self.attack_bonus = np.array([*(each.attack_bonus for each in self.named), army.champion_bonus], np.int16)
        self.damage_dice = np.array([*(each.damage_dice for each in self.named), NAMELESS_DICE], np.int8)
        self.xp = np.array([*(each.xp for each in self.named), 0], np.int32)
        self.hard_to_kill = [place for place, each in enumerate(self.named) if each.lives > 1]
        self.any_reward = any(each.xp or each.prize for each in self.named)
        self.drawn_to = [
            self.mask([each for each in self.named if each.kind and each.kind in hero.traits])
            for hero in scenario.heroes
        ]

    def mask(self, champions: Sequence[Champion]) -> Any:
        """The bitmask of these champions. They are found by identity, so an equal champion is not among them."""
        return self.pile.mask(at for at, each in enumerate(self.named) if any(each is other for other in champions))


def champion_ids(champions: Iterable[Champion]) -> list[str]:
    """What a save calls each champion: their name, with a number if an earlier one has it too."""
    return unique_names(champions)


class Setup:
    """A scenario as lookup tables. Each is built when first used, so the armies' exact odds pay for few of them.

    `other_gambits` are not in play, but a unit may hold them.
    """

    def __init__(self, scenario: BattleScenario, other_gambits: Sequence[Gambit] = ()) -> None:
        self.scenario, self.rules, self.heroes = scenario, scenario.rules, scenario.heroes
        self.armour = [armour(hero, self.rules) for hero in self.heroes]
        self.slots = [slots_left(hero.unspent_slots, ()) if self.rules.spell_slots else () for hero in self.heroes]
        self.healers = [place for place, hero in enumerate(self.heroes) if hero.unspent_healing]
        self._other_gambits = other_gambits

    @cached_property
    def deck(self) -> Deck:
        return Deck(self.scenario, self._other_gambits)

    @cached_property
    def cues(self) -> tuple[Cue, ...]:
        return cues_of(self.scenario)

    @cached_property
    def chart(self) -> ChartTables:
        return ChartTables(self.scenario.chart_in_play)

    @cached_property
    def champions(self) -> tuple[Champions, Champions]:
        return Champions(self.scenario, ALLIES), Champions(self.scenario, ENEMY)


@lru_cache(maxsize=32)
def setup_of(scenario: BattleScenario, other_gambits: tuple[Gambit, ...] = ()) -> Setup:
    return Setup(scenario, other_gambits)


def armour(hero: Hero, rules: Rules) -> int:
    """The points of damage that the hero's armour stops."""
    return max(hero.armor_class - 10 if rules.armor == "ascending" else 9 - hero.armor_class, 0)


def slots_left(slots: Iterable[int], spent: Iterable[int]) -> tuple[int, ...]:
    """The levels of the spell slots that are not among those spent, the highest first."""
    return tuple(sorted((Counter(slots) - Counter(spent)).elements(), reverse=True))


def units_of(heroes: Sequence[Hero]) -> tuple[Unit, ...]:
    """Lone heroes and groups, each where its first member is listed."""
    members: dict[tuple[int, str | int], list[int]] = {}
    for index, hero in enumerate(heroes):
        members.setdefault((SIDES.index(hero.side), hero.group or index), []).append(index)
    return tuple(Unit(side, tuple(indices)) for (side, _), indices in members.items())


def unit_of(units: Sequence[Unit], hero: int) -> Unit:
    return next(unit for unit in units if hero in unit.members)
