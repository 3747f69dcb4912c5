"""The array vocabulary of the engine. Every array's last axis has one lane for each battle still open."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[Any]
Bools = NDArray[np.bool_]
Lanes = NDArray[np.intp] | slice
ALL = slice(None)

# Labelled additions to a roll: one value for all lanes, or one for each.
Modifiers = Sequence[tuple[str, int | Ints]]

ALLIES, ENEMY = 0, 1
SIGN = (1, -1)  # which way each side pushes the track
RESERVES, DISENGAGED, ENGAGED, HEAVILY_ENGAGED = range(4)
WINNING, EVEN, LOSING = range(3)


def where(mask: Bools) -> NDArray[np.intp]:
    return mask.nonzero()[0]


def records(dtype: DTypeLike, **columns: Sequence[int]) -> Ints:
    """A lookup table of several columns. Looking up a whole record costs no more than one number."""
    return np.array(list(zip(*columns.values(), strict=True)), [(name, dtype) for name in columns])


def scaled(mask: Bools, value: int) -> Ints:
    """`value` where the mask is set and 0 elsewhere. Arithmetic is far quicker than np.where on random masks."""
    return mask * np.int16(value)


def total(modifiers: Modifiers, start: Ints) -> Ints:
    result = np.add(start, sum(value for _, value in modifiers if isinstance(value, int)), dtype=np.int16)
    for _, value in modifiers:
        if not isinstance(value, int):
            result += value
    return result


def one(value: int | Ints) -> int:
    """The value in a battle that is one lane wide."""
    return value if isinstance(value, int) else int(value.flat[0])


def itemised(modifiers: Modifiers) -> tuple[tuple[str, int], ...]:
    """The modifiers that count in a battle one lane wide."""
    return tuple((label, one(value)) for label, value in modifiers if one(value))
