"""What never changes during a battle: the scenario, arranged for arrays to look things up in."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from warcouncil.battle.deck import Deck
from warcouncil.battle.lanes import Ints, records
from warcouncil.battle.piles import Pile
from warcouncil.battle.state import Unit
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.chart import TIDES, Cell, Chart
from warcouncil.scenario.heroes import SIDES, Hero


class ChartTables:
    """The chart's cells in one row after another, behind a blank cell 0 for units that do not roll."""

    def __init__(self, chart: Chart) -> None:
        self.height, self.width = len(chart.rows), chart.width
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
        self.column = np.array([chart.columns.of(tide) for tide in TIDES], np.int16).ravel() - 1

        lowest = [row.lowest for row in chart.rows]
        self._first = lowest[0]
        totals = np.arange(lowest[0], lowest[-1] + 1)
        self._row = (np.searchsorted(lowest, totals, "right") - 1).astype(np.int16)

    def row(self, totals: Ints) -> Ints:
        """The last row whose lowest roll each total reaches, or the first row."""
        return self._row.take(totals - self._first, mode="clip")


class Champions:
    """One army's champions. Index -1 of each table is the nameless one."""

    def __init__(self, scenario: BattleScenario, side: int) -> None:
        army = scenario.armies[side]
        self.pile = Pile([1] * len(army.champions))
        self.attack_bonus = np.array([*(c.attack_bonus for c in army.champions), army.champion_bonus], np.int16)
        self.damage_dice = np.array([*(c.damage_dice for c in army.champions), 2], np.int8)
        self.bit = np.array([*(1 << at for at in range(len(army.champions))), 0], self.pile.dtype)
        self.drawn_to = [
            self.pile.mask(at for at, c in enumerate(army.champions) if c.kind and c.kind in hero.traits)
            for hero in scenario.heroes
        ]


class Setup:
    """Tables are built when first used, so the odds of the armies alone pay for none of them."""

    def __init__(self, scenario: BattleScenario) -> None:
        self.scenario, self.rules, self.heroes = scenario, scenario.rules, scenario.heroes
        self.armour = [armour(hero, self.rules) for hero in self.heroes]
        self.slots = [sorted(hero.spell_slots, reverse=True) if self.rules.spell_slots else [] for hero in self.heroes]

    @cached_property
    def deck(self) -> Deck:
        return Deck(self.scenario)

    @cached_property
    def chart(self) -> ChartTables:
        return ChartTables(self.scenario.chart_in_play)

    @cached_property
    def champions(self) -> tuple[Champions, Champions]:
        return Champions(self.scenario, 0), Champions(self.scenario, 1)


@lru_cache(maxsize=32)
def setup_of(scenario: BattleScenario) -> Setup:
    return Setup(scenario)


def armour(hero: Hero, rules: Rules) -> int:
    return max(hero.armor_class - 10 if rules.armor == "ascending" else 9 - hero.armor_class, 0)


def units_of(heroes: Sequence[Hero]) -> tuple[Unit, ...]:
    """Lone heroes and groups, each where its first member is listed."""
    members: dict[tuple[int, str | int], list[int]] = {}
    for index, hero in enumerate(heroes):
        members.setdefault((SIDES.index(hero.side), hero.group or index), []).append(index)
    return tuple(Unit(side, tuple(indices)) for (side, _), indices in members.items())


def unit_of(units: Sequence[Unit], hero: int) -> Unit:
    return next(unit for unit in units if hero in unit.members)
