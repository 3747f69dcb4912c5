"""Many battles are played at once. Each is a *lane*: one place along the last axis of every array.

Most turns are played in the few lanes whose battles run long, and there a call to NumPy costs more than its arithmetic.
`anywhere`, `everywhere`, `filled` and `constant` stand in for calls that take several times as long to start.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[Any]
Bools = NDArray[np.bool_]
Lanes = NDArray[np.intp] | slice  # some of the lanes, by their places
ALL = slice(None)
_WIDE = 10_000  # lanes

ALLIES, ENEMY = 0, 1
SIGN = (1, -1)  # which way each side pushes the track
RESERVES, ENGAGED, HEAVILY_ENGAGED = 0, 2, 3  # places in ENGAGEMENTS
EVEN = 1  # its place in TIDES, between winning and losing


def where(mask: Bools) -> NDArray[np.intp]:
    """The places at which the mask is true."""
    return mask.nonzero()[0]


def anywhere(values: Ints) -> bool:
    """Whether any lane is true, or not 0."""
    return bool(np.count_nonzero(values))


def everywhere(values: Ints) -> bool:
    """Whether every lane is true, or not 0."""
    return bool(np.count_nonzero(values) == len(values))


def filled(width: int, value: int, dtype: DTypeLike) -> Ints:
    """An array of `width` lanes that all hold this value."""
    lanes = np.empty(width, dtype)
    lanes.fill(value)
    return lanes


@lru_cache(maxsize=4096)
def constant(value: int, dtype: DTypeLike = np.int16) -> Ints:
    """The number as an array of no dimensions, which NumPy need not convert each time that it is used."""
    number = np.array(value, dtype)
    number.flags.writeable = False
    return number


def only_if(mask: Bools, value: int | Ints) -> Ints:
    """`value` where the mask is true, and 0 elsewhere, as `np.where(mask, value, 0)` gives.

    It multiplies instead, which is several times as fast on a mask that dice have made hard to predict.
    """
    product: Ints = mask * (constant(value) if isinstance(value, int) else value)
    return product


def in_lanes(arrays: dict[Any, Any], lanes: Ints) -> dict[Any, Any]:
    """A copy of these lanes of each array in a dict, or in a dict within it."""
    take = np.ndarray.take if len(lanes) < _WIDE else _take_wide
    return {key: in_lanes(rows, lanes) if type(rows) is dict else take(rows, lanes, -1) for key, rows in arrays.items()}


def _take_wide(rows: Ints, lanes: Ints, axis: int) -> Ints:
    """A copy of these lanes of a wide array. That is a batch's largest cost, so a row that is all 0 is not read."""
    if rows.ndim == 1:
        return _take_wide(rows[None], lanes, axis).reshape(len(lanes))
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
