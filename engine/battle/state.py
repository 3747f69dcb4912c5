"""What changes during a battle, as arrays with one lane for each battle."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from warcouncil.battle.lanes import ALL, Bools, Ints, Lanes, Modifiers
from warcouncil.dice import Keys

if TYPE_CHECKING:
    from warcouncil.battle.answers import Answers
    from warcouncil.battle.deck import Card
    from warcouncil.battle.events import Event
    from warcouncil.battle.setup import Setup
    from warcouncil.scenario.armies import Modifier

# The stages that belong to no mission. Every later stage does.
FREE, REFUSED, BENCHED = range(3)


class Unit(NamedTuple):
    """A lone hero or a group. Its own state is kept in the row of its first member."""

    side: int
    members: tuple[int, ...]

    @property
    def first(self) -> int:
        return self.members[0]

    @property
    def foe(self) -> int:
        return 1 - self.side


@dataclass
class _Arrays:
    def take(self, lanes: Ints) -> Self:
        """A copy of these lanes, in this order."""
        return type(self)(**{name: rows.take(lanes, -1) for name, rows in vars(self).items()})


@dataclass
class Armies(_Arrays):
    track: Ints
    last_winner: Ints  # +1 the allies, -1 the enemy, 0 neither
    winner: Ints  # likewise, and 0 while the battle is open
    # The rest have a row for each side.
    worst_deficit: Ints
    break_point: Ints  # before any relic that a unit carries
    commander_killed: Bools
    fortifications: Ints
    lasting: Ints  # what gambits have added to every roll


@dataclass
class Earned(_Arrays):
    """What heroes have earned for one army roll, with a row for each side."""

    champion_defeated: Bools
    fight_refused: Bools
    gamble: Ints

    @classmethod
    def nothing(cls, width: int) -> Earned:
        return cls(np.zeros((2, width), bool), np.zeros((2, width), bool), np.zeros((2, width), np.int16))


@dataclass
class Heroes(_Arrays):
    """A row for each hero."""

    standing: Bools
    hit_points: Ints
    damage: Ints
    reputation: Ints
    turns_stood: Ints
    fights: Ints
    gambits: Ints
    spent_slots: Ints  # bitmask over the hero's slots, highest first
    lost_relic: Bools
    # The rest are a unit's.
    engagement: Ints
    stage: Ints
    held: Ints  # bitmask of lasting gambits
    next_chart: Ints
    bearer: Ints


@dataclass
class Drawn(_Arrays):
    """Bitmasks over the deck and the champions."""

    offered: Ints
    accepted: Ints
    used: Ints  # a row for each side: the once-a-battle gambits it has accepted
    undefeated: Ints  # a row for each side: its named champions


@dataclass
class Turn:
    """What lasts only for the turn in progress."""

    earned: Earned
    retirements: Ints  # a row for each side
    slot_level: dict[int, Ints] = field(default_factory=dict)  # by hero
    tide: list[Ints] = field(default_factory=list)  # by side
    heroes_act: Bools | None = None  # None for every lane
    cell: dict[Unit, Ints] = field(default_factory=dict)  # where each unit landed on the chart


@dataclass
class Battle:
    setup: Setup
    answers: Answers
    seed: int
    key: Keys
    lane: Ints  # each lane's place in the batch, which stays as finished lanes are dropped
    units: tuple[Unit, ...]
    armies: Armies
    heroes: Heroes
    drawn: Drawn
    earned: Earned  # toward the next army roll
    now: Turn
    turn: int = 0
    added: tuple[tuple[Modifier, ...], ...] = ((), ())  # by the GM at the table, for each side
    log: list[Event] | None = None  # kept only at width 1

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
            earned=self.earned.take(lanes),
            log=None if self.log is None else list(self.log),
        )

    def standing(self, unit: Unit, lanes: Lanes = ALL) -> list[Bools]:
        """For each member, whether they stand."""
        return [self.heroes.standing[hero][lanes] for hero in unit.members]

    def anyone_stands(self, unit: Unit, lanes: Lanes = ALL) -> Bools:
        first, *others = self.standing(unit, lanes)
        return np.logical_or.reduce([first, *others]) if others else first

    def holds(self, unit: Unit, card: Card) -> Bools:
        """Whether the unit holds this lasting gambit or is on this mission."""
        if card.kind != "mission":
            return self.heroes.held[unit.first] & card.bit != 0  # type: ignore[no-any-return]
        stage = self.heroes.stage[unit.first]
        if len(card.stages) == 1:
            return stage == card.stages.start  # type: ignore[no-any-return]
        return (stage >= card.stages.start) & (stage < card.stages.stop)  # type: ignore[no-any-return]

    def with_trait(self, unit: Unit, trait: str) -> list[int]:
        return [hero for hero in unit.members if trait in ("", *self.setup.heroes[hero].traits)]

    def union(self, unit: Unit, lanes: Lanes, masks: list[Any]) -> Ints:
        """The union of the standing members' bitmasks."""
        sets = [stands * masks[hero] for hero, stands in zip(unit.members, self.standing(unit, lanes), strict=True)]
        return np.bitwise_or.reduce(sets) if len(sets) > 1 else sets[0]  # type: ignore[no-any-return]


@dataclass
class Action:
    """One unit's step 3, from its chart roll to its share of Reputation."""

    battle: Battle
    unit: Unit
    rolled: list[Bools]  # for each member, whether they made the chart roll
    cell: Ints
    dice: list[Ints]  # for each member, the damage dice that the cell will deal
    reputation: Ints  # the cell's, times any multiplier
    fight_due: Bools  # the cell holds one, as with gambit_due
    gambit_due: Bools
    bonus: Ints
    bonuses: Modifiers  # the part of `bonus` that running gambits give
    gambit: Ints  # the index of the one accepted, or -1
    met_fight: Bools
    beat_champion: Bools
