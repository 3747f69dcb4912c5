"""Addressed dice: a die is a hash of the seed, the battle's number and the die's own address.

Nothing is streamed, so any battle of a batch replays alone and two variants of a scenario meet the same
luck. Saved links depend on these exact values: the hash is part of format 1.
"""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warcouncil.errors import within

MAX_SEED = 2**53 - 1  # the largest whole number that a browser holds exactly
MAX_NUMBER = 1_000_000_000
_MOST_WAYS = 8000  # few enough for a hash's good bits to choose among evenly

Keys = NDArray[np.uint32]
Chances = NDArray[np.float64]


@cache
def _uint32(value: int) -> Keys:
    """The value as an array of no dimensions, which NumPy need not convert each time that it is used."""
    return np.array(value, np.uint32)


_HALF, _MIXER, _ONE = _uint32(16), _uint32(0x7FEB352D), np.array(1, np.int8)


def _splitmix64(value: int) -> int:
    value = (value + 0x9E3779B97F4A7C15) % 2**64
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    value = (value ^ value >> 27) * 0x94D049BB133111EB % 2**64
    return value ^ value >> 31


@lru_cache(maxsize=2**10)
def _hashed(seed: int, address: tuple[int, ...]) -> int:
    return _splitmix64(_hashed(seed, address[:-1]) ^ address[-1] if address else seed)


@lru_cache(maxsize=2**14)
def _salt(seed: int, address: tuple[int, ...]) -> tuple[Keys, Keys]:
    salt = _hashed(seed, address)
    return np.array(salt >> 32, np.uint32), np.array(salt % 2**32 | 1, np.uint32)


def _bits(seed: int, keys: Keys, address: tuple[int, ...]) -> Keys:
    # Every step is one-to-one on 32 bits, a width at which NumPy uses SIMD. The high bits are the good ones.
    flip, multiplier = _salt(seed, address)
    bits = keys ^ flip
    bits *= multiplier
    bits ^= bits >> _HALF
    bits *= _MIXER
    return bits


def lane_keys(seed: int, numbers: ArrayLike) -> Keys:
    """One well-mixed key for each battle number. Distinct numbers get distinct keys."""
    seed = within("seed", seed, 0, MAX_SEED)
    keys = np.array(numbers, np.uint32)
    for round_ in range(3):
        keys = _bits(seed, keys, (round_,))
        keys ^= keys >> 15
    return keys


def _below(bits: Keys, outcomes: int) -> Keys:
    bits //= _uint32(-(-(2**32) // outcomes))
    return bits


def die(seed: int, keys: Keys, address: tuple[int, ...], sides: int) -> NDArray[np.int8]:
    """The face, from 1 to `sides` (2 to 100), that the die at `address` shows in each lane."""
    faces = _below(_bits(seed, keys, address), sides).astype(np.int8)
    faces += _ONE
    return faces


@cache
def _totals(sides: int) -> NDArray[np.int16]:
    """A row for none, one, two... of a handful of dice: their total in each way the handful can fall, lowest first."""
    handful = max(dice for dice in range(1, 14) if sides**dice <= _MOST_WAYS)
    faces = np.indices((sides,) * handful).reshape(handful, -1) + 1
    return np.sort([faces[:dice].sum(axis=0) for dice in range(handful + 1)]).astype(np.int16)


def dice_total(
    seed: int, keys: Keys, address: tuple[int, ...], sides: int, dice: NDArray[np.integer[Any]]
) -> NDArray[np.int16]:
    """The total of each lane's own number of `dice` (of 2 to 20 sides). One hash rolls a whole handful."""
    totals = _totals(sides)
    handful, ways = len(totals) - 1, totals.shape[1]
    place = _below(_bits(seed, keys, address), ways)
    rows = dice.astype(np.uint32)
    if len(more := (rows > _uint32(handful)).nonzero()[0]):
        rows[more] = handful
    rows *= _uint32(ways)
    place += rows
    total = totals.take(place)
    if len(more):
        total[more] += dice_total(seed, keys[more], (*address, 0), sides, dice[more] - handful)
    return total


def ticket(seed: int, keys: Keys, address: tuple[int, ...], tickets: NDArray[np.int16]) -> NDArray[np.int16]:
    """An even draw from 0 up to, but not including, each lane's own count of `tickets` (512 at most)."""
    drawn: Keys = (_bits(seed, keys, address) >> _uint32(9)) * tickets.astype(np.uint32) >> _uint32(23)
    return drawn.astype(np.int16)


def without_false_certainty(chances: Chances) -> Chances:
    """The chances of all the outcomes, with one of them exactly 1 if and only if all the others are 0.

    Sums of floats can fall just short of 1, or reach it while another outcome is still possible. Several sets of
    outcomes may be given at once, each along the last axis.
    """
    possible = chances > 0
    only_one = possible.sum(axis=-1, keepdims=True) == 1
    return np.where(only_one, possible, chances.clip(0, np.nextafter(1, 0)))
