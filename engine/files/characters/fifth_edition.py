"""How many spell slots a 5th edition caster has. Files say how many are left or used, and seldom how many in all."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

# For each level of slot, the caster levels at which one is gained.
_GAINED_AT = {
    1: (1, 1, 2, 3),
    2: (3, 3, 4),
    3: (5, 5, 6),
    4: (7, 8, 9),
    5: (9, 10, 18),
    6: (11, 19),
    7: (13, 20),
    8: (15,),
    9: (17,),
}
_PACT_GAINED_AT = (1, 2, 11, 17)
_HIGHEST_PACT_SLOT = 5


class Caster(NamedTuple):
    """Levels in a class that casts spells."""

    level: int
    divisor: int  # 1 for a full caster, 2 for a half and 3 for a third
    rounds_up: bool = False


def slots_of(casters: Sequence[Caster]) -> Counter[int]:
    """The slots that these classes give together, by level."""
    total = 0
    for level, divisor, rounds_up in casters:
        is_alone = len(casters) == 1 and level >= divisor
        total += ceil(level / divisor) if rounds_up or is_alone else level // divisor
    return Counter(slot for slot, levels in _GAINED_AT.items() for level in levels if level <= total)


def pact_slots(level: int) -> tuple[int, int]:
    """The level of a warlock's slots, and how many there are."""
    return min(ceil(level / 2), _HIGHEST_PACT_SLOT), sum(gained <= level for gained in _PACT_GAINED_AT)
