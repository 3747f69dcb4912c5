"""A battle being played, and the answers that it needs to go on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, NamedTuple, Protocol

import numpy as np

from warcouncil.dice import Keys
from warcouncil.rules.battle.arrays import Armies, Drawn, Earned, Heroes, Plot, ThisTurn
from warcouncil.rules.battle.asking import Care, FightKind, PlayedOut, Purpose, Roll, Tending
from warcouncil.rules.battle.bonuses import Bonus
from warcouncil.rules.battle.deck import GambitCard
from warcouncil.rules.battle.events import Event
from warcouncil.rules.battle.lanes import ALL, Bools, Ints, Lanes, constant, only_if
from warcouncil.rules.battle.setup import Setup, Unit
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.gambit import Now


class Answers(Protocol):
    """The source of every die and every choice that the rules need.

    Seeded dice and tactics answer in a batch, a script in tests, and people's moves at the table.
    """

    def roll(self, battle: Battle, roll: Roll, lanes: Lanes) -> list[Ints]:
        """The faces of each die in turn, with 0 in lanes that roll fewer; or, if `summed`, any parts of the sum."""

    def draw(self, battle: Battle, purpose: Purpose, unit: Unit, lanes: Lanes, tickets: Ints) -> Ints:
        """For each lane, the number of one ticket, from 0 up to that lane's count of `tickets`."""

    def retires(self, battle: Battle, hero: int) -> Bools | None:
        """Where the hero retires, or None for nowhere."""

    def await_orders(self, battle: Battle) -> None:
        """Called after heroes retire and before units choose. The table stops here for orders, even with no heroes."""

    def engagement(self, battle: Battle, unit: Unit) -> tuple[Ints, Bools | None]:
        """The engagement wished for, and where the unit gives up a mission that allows it.

        The engine moves a wish that a mission forbids to the nearest one allowed.
        """

    def casts(self, battle: Battle, unit: Unit, hero: int) -> Bools:
        """Where the hero spends their next spell slot, if they can."""

    def next_unit(self, battle: Battle, waiting: Sequence[Unit]) -> Unit:
        """Which unit acts next."""

    def gambit(self, battle: Battle, unit: Unit, lanes: Lanes, drawn: Ints, eligible: Ints) -> Ints:
        """The gambit accepted, or NOTHING. To swap it for another in `eligible`, the GM changes `drawn` in place.

        A unit that refuses a scripted event's offer may be asked again in the same turn, about its cell's gambit.
        """

    def gift(self, battle: Battle, card: GambitCard) -> Now:
        """What an accepted gambit does at once, when that is for the GM to choose."""

    def heals(self, battle: Battle, unit: Unit, lanes: Lanes, now: Now) -> Bools:
        """Where the unit takes a gambit's healing, and not its bonus to the next chart roll."""

    def fight(self, battle: Battle, unit: Unit, lanes: Lanes, foe: Ints, kind: FightKind) -> Bools | PlayedOut:
        """Where the unit fights with dice; or, at the table, how the FIGHT went."""

    def tends(self, battle: Battle, tending: Tending) -> Care:
        """Whom the healer tends. It is asked each turn that they stand on the field with healing left.

        The engine cuts the amount down to what is left of the pool, and to what the patient lacks.
        """


@dataclass(frozen=True)
class ByTheGm:
    """What only the GM changes, and so is the same in every lane. The pairs have an entry for each side."""

    commander_engagement: tuple[int, ...]
    modifiers: tuple[tuple[Modifier, ...], ...] = ((), ())  # added at the table
    heroes_left: frozenset[int] = frozenset()  # whose players have gone
    truce: bool = False
    skipped: frozenset[int] = frozenset()  # the places of scripted events that are never to happen


@dataclass
class Battle:
    """Many battles of one scenario that are being played side by side, a lane for each."""

    setup: Setup
    answers: Answers
    seed: int
    key: Keys  # what makes each lane's dice its own
    lane: Ints  # each lane's place in the batch, which stays as finished lanes are dropped
    units: tuple[Unit, ...]
    slots: tuple[tuple[int, ...], ...]  # each hero's spell slots, in the order that they are spent
    by_the_gm: ByTheGm
    armies: Armies
    heroes: Heroes
    drawn: Drawn
    plot: Plot
    earned: Earned  # toward the next army roll
    this_turn: ThisTurn
    turn: int = 0
    events_checked: bool = False  # since the last turn
    log: list[Event] | None = None  # kept only in a battle that is being told, which has one lane
    # Told of each FIGHT where named champions are: the unit, lanes and foes, who fought, and where the foe is beaten.
    after_fight: Callable[[Battle, Unit, Ints, Ints, list[Bools], Bools], None] | None = None

    @property
    def width(self) -> int:
        return len(self.lane)

    def take(self, lanes: Ints) -> Battle:
        """An independent copy of these lanes, made between turns. A lane may be listed many times."""
        return replace(
            self,
            key=self.key.take(lanes),
            lane=self.lane.take(lanes),
            armies=self.armies.take(lanes),
            heroes=self.heroes.take(lanes),
            drawn=self.drawn.take(lanes),
            plot=self.plot.take(lanes),
            earned=self.earned.take(lanes),
            log=None if self.log is None else list(self.log),
        )

    def size(self, side: int) -> int | Ints:
        """How many are in this army: one number, unless an effect has changed it."""
        return self.armies.size.get(side, self.setup.scenario.armies[side].size)

    def standing(self, unit: Unit, lanes: Lanes = ALL) -> list[Bools]:
        """For each member, whether they stand."""
        return [self.heroes.standing[hero][lanes] for hero in unit.members]

    def anyone_stands(self, unit: Unit, lanes: Lanes = ALL) -> Bools:
        return reduce(np.logical_or, self.standing(unit, lanes))

    def holds(self, unit: Unit, card: GambitCard) -> Bools:
        """Whether the unit holds this lasting gambit or is on this mission."""
        if card.kind != "mission":
            return np.asarray(self.heroes.held[unit.first] & card.bit, bool)
        stage = self.heroes.stage[unit.first]
        if len(card.stages) == 1:
            return np.asarray(stage == constant(card.stages.start, stage.dtype))
        return np.asarray((stage >= card.stages.start) & (stage < card.stages.stop))

    def suited(self, unit: Unit, card: GambitCard) -> list[int]:
        """The members who have the trait that the card needs."""
        return [hero for hero in unit.members if card.gambit.suits(self.setup.heroes[hero].traits)]

    def union(self, unit: Unit, lanes: Lanes, sets: list[Any]) -> Ints:
        """For each lane, the union of the standing members' bitmasks. `sets` has one for each hero."""
        return reduce(np.bitwise_or, [only_if(self.heroes.standing[hero][lanes], sets[hero]) for hero in unit.members])


class AcceptedFight(NamedTuple):
    """A FIGHT with a champion that a unit has accepted in these lanes."""

    lanes: Ints
    foe: Ints
    kind: FightKind
    answer: Bools | PlayedOut


@dataclass
class Action:
    """One unit's step 3, from its chart roll to its share of Reputation."""

    battle: Battle
    unit: Unit
    rolled: list[Bools]  # for each member, whether they made the chart roll
    cell: Ints
    dice: list[Ints]  # for each member, the damage dice that the cell will deal
    reputation: Ints  # the cell's, times any multiplier
    fight_due: Bools  # the cell holds a FIGHT; gambit_due is the same for a gambit
    gambit_due: Bools
    extra_reputation: Ints
    running_reputation: Sequence[Bonus]  # the part of that which earlier gambits give
    gambit: Ints  # the index of the one accepted, or NOTHING
    met_fight: Bools
    beat_champion: Bools
    accepted_fights: list[AcceptedFight] = field(default_factory=list)
