"""What the engine says when it asks for dice, whether a unit will fight, or whom a healer will tend."""

from collections.abc import Mapping, Sequence
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from warcouncil.rules.battle.bonuses import Bonus
from warcouncil.rules.battle.lanes import Bools, Ints


class Purpose(IntEnum):
    """What a die is for. The values are part of each die's address, so changing one changes every seed's battles."""

    ARMY = 1
    CHART = 2
    GAMBIT = 3
    DAMAGE = 4
    CHAMPION = 5
    ATTACK = 6
    FOE_ATTACK = 7
    FIGHT_DAMAGE = 8
    SAVE = 9
    SHOT = 10
    HEALING = 11
    FEAT = 12
    WARRIORS = 13
    GAMBLE = 14
    SETBACK = 15
    CHANCE = 16


class Roll(NamedTuple):
    purpose: Purpose
    who: int  # the side for an army roll, and the event for a chance; otherwise the hero, or the unit's first member
    sides: int
    dice: int | Ints = 1  # a lane with no dice rolls nothing
    bonuses: Sequence[Bonus] = ()  # for people to see; the rule that asks adds them itself
    summed: bool = False  # only the sum of the faces matters


class FightKind(StrEnum):
    """How a FIGHT comes about."""

    CHART = auto()  # the cell holds one, and refusing has its price
    REVENGE = auto()  # the unit may seek it, and passing is free
    GUARD = auto()  # against a commander's guard; it cannot be refused


class PlayedOut(NamedTuple):
    """A FIGHT that the table settled by its own game's rules."""

    won: bool
    damage: Sequence[int]  # for each member


class Care(NamedTuple):
    """In each lane, whom a healer tends and how many hit points they give."""

    patient: Ints  # NOTHING for nobody
    amount: Ints


class Tending(NamedTuple):
    """A healer's choice at step 4."""

    healer: int
    reach: Mapping[int, Bools]  # for each hero of their side, where that hero stands within reach, hurt or not
    left: Ints  # of the healer's pool
    proposed: Care  # by the rule, which has no patient unless someone is below half their hit points
