"""What changes during a battle, as arrays whose last axis has a lane for each battle."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.lanes import SIGN, Bools, Ints, in_lanes
from warcouncil.rules.battle.setup import Unit


@dataclass
class _Arrays:
    def take(self, lanes: Ints) -> Self:
        """A copy of these lanes, in this order."""
        return type(self)(*in_lanes(vars(self), lanes).values())


@dataclass
class Armies(_Arrays):
    """How the armies and the track stand."""

    track: Ints
    last_winner: Ints  # +1 the allies, -1 the enemy, 0 neither
    winner: Ints  # likewise, and 0 while the battle is open
    # These have a row for each side.
    worst_deficit: Ints
    break_point: Ints  # before any relic that a unit carries
    commander_killed: Bools
    fortifications: Ints
    champions: Ints  # the set of named ones on the field
    defeated: Ints  # the set of those who are gone
    lives_lost: dict[tuple[int, int], Ints]  # by side and place, for each champion who has more than one
    # These get an entry only when an effect needs one, since most battles never do.
    size: dict[int, Ints] = field(default_factory=dict)  # by side
    lasting: dict[tuple[int, Source, str], Ints] = field(default_factory=dict)  # on rolls; by side, source and name
    points_lost: dict[int, Ints] = field(default_factory=dict)  # by side; kept up only if someone adds the entries

    def count_points_lost(self, before: Ints) -> None:
        """Notes that the track has just moved from `before`."""
        for side, points in self.points_lost.items():
            points += np.maximum((before - self.track) * SIGN[side], 0)


@dataclass
class Earned(_Arrays):
    """What heroes have earned for one army roll, with a row for each side."""

    champion_defeated: Bools
    fight_refused: Bools
    gamble: Ints
    deeds: Ints  # the bonus that they give

    @classmethod
    def nothing(cls, width: int) -> Self:
        return cls(*(np.zeros((2, width), dtype) for dtype in (bool, bool, np.int16, np.int8)))


@dataclass
class Heroes(_Arrays):
    """How the heroes stand, with a row for each."""

    standing: Bools
    hit_points: Ints
    damage: Ints
    reputation: Ints
    champion_xp: Ints  # for the named champions whom they have defeated
    turns_stood: Ints
    fights: Ints
    gambits: Ints
    slots_spent: Ints  # how many of the battle's `slots`
    lost_relic: Bools
    healing_spent: dict[int, Ints]  # by hero, for only the healers, as every array is a cost to a batch
    # The rest are a unit's, and are kept in the row of its first member.
    engagement: Ints
    stage: Ints
    held: Ints  # the set of lasting gambits
    next_chart: Ints
    bearer: Ints  # of the relic
    warriors: Ints


@dataclass
class Drawn(_Arrays):
    """Which gambits have come up so far, each as a bitmask over the deck."""

    refused: Ints
    accepted: Ints
    used: Ints  # a row for each side: the once-a-battle ones that its heroes have accepted


@dataclass
class Plot(_Arrays):
    """How far the scripted events have got."""

    happened: Ints  # the set of events
    missions_done: Ints  # the set of gambits that an allied unit has seen through; a batch notes only `deck.paying`
    offer: Ints  # the place of the event whose gambit is on offer, or NOTHING
    missed: dict[int, Bools] = field(
        default_factory=dict
    )  # by an event's place: where its chance was rolled and failed


@dataclass
class ThisTurn:
    """What lasts only for the turn in progress."""

    earned: Earned  # last turn, for this turn's army roll
    retirements: Ints  # a row for each side
    slot_level: dict[int, Ints] = field(default_factory=dict)  # by hero
    tide: list[Ints] = field(default_factory=list)  # by side; empty until the armies have rolled
    heroes_act: Bools | None = None  # None for every lane
    cell: dict[Unit, Ints] = field(default_factory=dict)  # where each unit landed on the chart
    rolled: dict[int, Bools] = field(default_factory=dict)  # by hero: whether they made their unit's chart roll
    pots: dict[int, Ints] = field(default_factory=dict)  # by side: all the Reputation that counts toward Deeds

    @classmethod
    def opening(cls, earned: Earned) -> Self:
        return cls(earned, np.zeros(earned.gamble.shape, np.int16))
