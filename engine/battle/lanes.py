"""Many battles are played at once. Each is a *lane*: one place along the last axis of every array."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[Any]
Bools = NDArray[np.bool_]
Lanes = NDArray[np.intp] | slice  # some of the lanes, by their places
ALL = slice(None)

ALLIES, ENEMY = 0, 1
SIGN = (1, -1)  # which way each side pushes the track
RESERVES, DISENGAGED, ENGAGED, HEAVILY_ENGAGED = range(4)
WINNING, EVEN, LOSING = range(3)


def where(mask: Bools) -> NDArray[np.intp]:
    """The places at which the mask is true."""
    return mask.nonzero()[0]


def only_if(mask: Bools, value: int | Ints) -> Ints:
    """`value` where the mask is true, and 0 elsewhere.

    This is `np.where(mask, value, 0)`. On a mask made by dice that guesses wrong at every other lane, and takes
    several times as long as multiplying.
    """
    product: Ints = mask * (np.int16(value) if isinstance(value, int) else value)
    return product


def records(dtype: DTypeLike, **columns: Sequence[int]) -> Ints:
    """A lookup table with these named columns. Looking up a whole row of it costs no more than one number."""
    return np.array(list(zip(*columns.values(), strict=True)), [(name, dtype) for name in columns])


def one(value: int | Ints) -> int:
    """The value in the first lane, which in a battle that is being told is the only one."""
    return value if isinstance(value, int) else int(value.flat[0])
