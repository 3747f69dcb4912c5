"""Many battles are played at once. Each is a *lane*: one place along the last axis of every array."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[Any]
Bools = NDArray[np.bool_]
Lanes = NDArray[np.intp] | slice  # some of the lanes, by their places
ALL = slice(None)
_WIDE = 5000  # lanes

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


def in_lanes(rows: Ints, lanes: Ints) -> Ints:
    """A copy of these lanes of an array: `rows[..., lanes]`.

    Dropping finished lanes is a batch's largest cost. About a row in three is all 0, such as a fighter's spent slots,
    so in a wide array those rows are filled and not copied.
    """
    if rows.ndim == 1 or len(lanes) < _WIDE:
        return rows.take(lanes, -1)
    copies = np.empty((len(rows), len(lanes)), rows.dtype)
    for row, copy in zip(rows, copies, strict=True):
        if row.view(bool).any():  # on bytes, NumPy stops at the first that is not 0
            row.take(lanes, out=copy, mode="clip")  # the default mode would copy twice
        else:
            copy.fill(0)
    return copies


def records(dtype: DTypeLike, **columns: Sequence[int]) -> Ints:
    """A lookup table with these named columns. Looking up a whole row of it costs no more than one number."""
    return np.array(list(zip(*columns.values(), strict=True)), [(name, dtype) for name in columns])


def one(value: int | Ints) -> int:
    """The value in the first lane, which in a battle that is being told is the only one."""
    return value if isinstance(value, int) else int(value.flat[0])
