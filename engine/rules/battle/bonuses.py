"""What is added to a roll, with where each part comes from."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from warcouncil.rules.battle.lanes import Ints, constant, one

Number = Annotated[int, Field(ge=-(10**12), le=10**12)]  # the limits are for what is read back from a save


class Source(StrEnum):
    """Where a bonus comes from. Saves hold these values, and `reports/words/bonuses.py` has their words."""

    # On an army's roll.
    LEADING = auto()
    WON_LAST_ROLL = auto()
    LARGER_ARMY = auto()
    RATING = auto()  # named by its key, such as "leader"
    FORTIFICATIONS = auto()
    CHAMPION_DEFEATED = auto()
    FIGHT_REFUSED = auto()
    COMMANDER_KILLED = auto()
    GM = auto()  # named by its label, which players are not shown
    MISSIONS = auto()
    EVENT = auto()  # named
    GAMBLE = auto()
    RETIREMENTS = auto()
    DEEDS = auto()
    # On the heroes' rolls and Reputation, and their foes' rolls.
    ATTACK = auto()
    SPELL_SLOT = auto()
    GAMBIT = auto()  # named
    EARLIER_GAMBIT = auto()
    THIS_GAMBIT = auto()
    AGAINST_A_GROUP = auto()
    ARMOUR = auto()
    ARMOUR_ON_EACH_DIE = auto()
    WARRIORS = auto()


class Bonus(NamedTuple):
    """One thing that is added to a roll. Its value is one number for all lanes, or an array with one for each."""

    source: Source
    value: int | Ints
    name: str = ""


class Item(NamedTuple):
    """A bonus as it counted in one battle."""

    source: Source
    value: Number
    name: str = ""


Items = tuple[Item, ...]


def total(bonuses: Sequence[Bonus], rolled: Ints) -> Ints:
    """What was rolled in each lane, plus the bonuses."""
    result, same_in_all = rolled.astype(np.int16), 0
    for _, value, _ in bonuses:
        if isinstance(value, int):
            same_in_all += value
        else:
            result += value
    if same_in_all:
        result += constant(same_in_all)
    return result


def itemised(bonuses: Iterable[Bonus]) -> Items:
    """The bonuses that are not 0 in the first lane."""
    return tuple(Item(source, one(value), name) for source, value, name in bonuses if one(value))
