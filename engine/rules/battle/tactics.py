"""The answers in a sampled battle: seeded dice, and the choices that the heroes' tactics make."""

from collections.abc import Sequence
from functools import reduce
from math import ceil
from typing import Any, NamedTuple, get_args

import numpy as np

from warcouncil.dice import dice_total, die, ticket
from warcouncil.rules.battle.asking import Care, FightKind, PlayedOut, Purpose, Roll, Tending
from warcouncil.rules.battle.deck import GambitCard
from warcouncil.rules.battle.lanes import ENGAGED, SIGN, Bools, Ints, Lanes, constant, filled, only_if
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.gambit import Now
from warcouncil.scenario.heroes import Hero, Tactics, Willingness

ACCEPT, WHEN_HEALTHY = 0, 1  # places among the words of `Willingness`
HEALTHY = 50


def threshold(hero: Hero, per_cent: int) -> int:
    """The fewest hit points that are not below this share of the hero's maximum."""
    return ceil(per_cent * hero.hit_points / 100)


class Habits(NamedTuple):
    """Tactics as numbers: each one int, or an array when the lanes try different tactics."""

    winning: Any
    even: Any
    losing: Any
    fall_back_below: Any  # in hit points, as is retire_below
    retire_below: Any
    fights: Any
    gambits: Any

    @classmethod
    def of(cls, hero: Hero, tactics: Tactics) -> "Habits":
        by_tide = tactics.when_winning, tactics.engagement, tactics.when_losing
        winning, even, losing = (ENGAGEMENTS.index(choice or tactics.engagement) for choice in by_tide)
        fall_back, retire = threshold(hero, tactics.fall_back_below), threshold(hero, tactics.retire_below)
        willing = get_args(Willingness).index
        return cls(winning, even, losing, fall_back, retire, willing(tactics.fights), willing(tactics.gambits))


def _always(habit: Any, value: int) -> bool:
    """Whether every lane shares this value, which spares the array work."""
    return isinstance(habit, int) and habit == value


class ByTactics:
    """Answers with the seed's dice and the heroes' own tactics. `Answers` says what each method gives."""

    def __init__(self, heroes: Sequence[Hero]) -> None:
        self._habits = [Habits.of(hero, hero.tactics) for hero in heroes]

    def habits(self, battle: Battle, hero: int) -> Habits:
        return self._habits[hero]

    def roll(self, battle: Battle, roll: Roll, lanes: Lanes) -> list[Ints]:
        keys, address = battle.key[lanes], (battle.turn, roll.purpose, roll.who)
        if isinstance(roll.dice, int):
            return [die(battle.seed, keys, (*address, nth), roll.sides) for nth in range(roll.dice)]
        if roll.summed:
            return [dice_total(battle.seed, keys, address, roll.sides, roll.dice)]
        if roll.dice.dtype == bool:
            return [only_if(roll.dice, die(battle.seed, keys, (*address, 0), roll.sides))]
        nths = range(max(int(roll.dice.max()), 1))
        return [only_if(roll.dice > nth, die(battle.seed, keys, (*address, nth), roll.sides)) for nth in nths]

    def draw(self, battle: Battle, purpose: Purpose, unit: Unit, lanes: Lanes, tickets: Ints) -> Ints:
        return ticket(battle.seed, battle.key[lanes], (battle.turn, purpose, unit.first), tickets)

    def await_orders(self, battle: Battle) -> None:
        pass

    def retires(self, battle: Battle, hero: int) -> Bools | None:
        below = self.habits(battle, hero).retire_below
        return None if _always(below, 0) else battle.heroes.hit_points[hero] < below

    def engagement(self, battle: Battle, unit: Unit) -> tuple[Ints, Bools | None]:
        habits = self.habits(battle, unit.first)
        wish = np.empty(battle.width, np.int8)
        wish[:] = habits.even
        for choice, sign in ((habits.winning, SIGN[unit.side]), (habits.losing, SIGN[unit.foe])):
            if not _always(step := choice - habits.even, 0):
                wish += only_if(battle.armies.track * sign > 0, step)

        # Reserves is engagement 0, so a wish that is kept only in some lanes becomes Reserves in the others.
        for card in battle.setup.deck.special:
            if card.mechanic.engagement == "stay_or_step_back":
                wish = only_if(~battle.holds(unit, card), wish)

        falls_back = None
        for hero, stands in zip(unit.members, battle.standing(unit), strict=True):
            if not _always(below := self.habits(battle, hero).fall_back_below, 0):
                hurt = stands & (battle.heroes.hit_points[hero] < below)
                falls_back = hurt if falls_back is None else falls_back | hurt
        return (wish, None) if falls_back is None else (only_if(~falls_back, wish), falls_back)

    def casts(self, battle: Battle, unit: Unit, hero: int) -> Bools:
        in_the_line: Bools = battle.heroes.engagement[unit.first] >= ENGAGED
        return in_the_line

    def next_unit(self, battle: Battle, waiting: Sequence[Unit]) -> Unit:
        return waiting[0]

    def gambit(self, battle: Battle, unit: Unit, lanes: Lanes, drawn: Ints, eligible: Ints) -> Ints:
        habit = self.habits(battle, unit.first).gambits
        return drawn if _always(habit, ACCEPT) else np.where(_willing(battle, unit, lanes, habit), drawn, NOTHING)

    def gift(self, battle: Battle, card: GambitCard) -> Now:
        return card.gambit.now

    def heals(self, battle: Battle, unit: Unit, lanes: Lanes, now: Now) -> Bools:
        return _anyone_below(battle, unit, lanes, 100)

    def fight(self, battle: Battle, unit: Unit, lanes: Lanes, foe: Ints, kind: FightKind) -> Bools | PlayedOut:
        habit = self.habits(battle, unit.first).fights
        if kind is FightKind.GUARD or _always(habit, ACCEPT):
            return filled(len(foe), True, bool)
        return _willing(battle, unit, lanes, habit)

    def tends(self, battle: Battle, tending: Tending) -> Care:
        return tending.proposed


def _anyone_below(battle: Battle, unit: Unit, lanes: Lanes, per_cent: int) -> Bools:
    """Where a standing member is below this share of their hit points."""
    below = [
        stands & (battle.heroes.hit_points[hero][lanes] < constant(threshold(battle.setup.heroes[hero], per_cent)))
        for hero, stands in zip(unit.members, battle.standing(unit, lanes), strict=True)
    ]
    anyone: Bools = reduce(np.logical_or, below)
    return anyone


def _willing(battle: Battle, unit: Unit, lanes: Lanes, habit: Any) -> Bools:
    """Where a unit with this habit accepts a FIGHT or a gambit."""
    habit = habit if isinstance(habit, int) else habit[lanes]
    healthy = ~_anyone_below(battle, unit, lanes, HEALTHY)
    if _always(habit, WHEN_HEALTHY):
        return healthy
    willing: Bools = (habit == ACCEPT) | ((habit == WHEN_HEALTHY) & healthy)
    return willing


class Trials(ByTactics):
    """Many variants of the heroes' tactics in one wide batch, so that they share its fixed costs.

    Each variant gives tactics for the heroes that it changes; `variant_of` gives each lane's variant.
    """

    def __init__(self, heroes: Sequence[Hero], variants: Sequence[dict[int, Tactics]], variant_of: Ints) -> None:
        super().__init__(heroes)
        self.variant_of = variant_of
        self._tables = {
            hero: np.array(
                [Habits.of(heroes[hero], tried.get(hero, heroes[hero].tactics)) for tried in variants], np.int16
            ).T
            for hero in {hero for tried in variants for hero in tried}
        }
        self._for_lanes: Ints | None = None
        self._looked_up: dict[int, Habits] = {}

    def habits(self, battle: Battle, hero: int) -> Habits:
        if hero not in self._tables:
            return super().habits(battle, hero)
        if self._for_lanes is not battle.lane:  # lanes have been dropped since the last lookup
            self._for_lanes, self._looked_up = battle.lane, {}
        if hero not in self._looked_up:
            variant = self.variant_of.take(battle.lane)
            self._looked_up[hero] = Habits(
                *(row.take(variant) if np.ptp(row) else int(row[0]) for row in self._tables[hero])
            )
        return self._looked_up[hero]
