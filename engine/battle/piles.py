"""Weighted draws from a set that differs in every lane. A set is a bitmask, read a handful of bits at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from warcouncil.battle.lanes import Ints

_HAND = 11  # bits: two hands hold the standard deck, and a hand's tables still fit the processor's cache


@lru_cache(maxsize=64)
def _hand_tables(weights: tuple[int, ...], first: int) -> tuple[Ints, Ints]:
    """For each hand: how many tickets it holds, and who holds each of them, from 1, with 0 on either side."""
    members = np.arange(2 ** len(weights))[:, None] >> np.arange(len(weights)) & 1
    reach, tickets = np.cumsum(members * weights, axis=1), np.arange(sum(weights))
    holder = (first + 1 + (reach[:, None, :] <= tickets[:, None]).sum(axis=2)) * (tickets < reach[:, -1:])
    return reach[:, -1].astype(np.int16), np.pad(holder, ((0, 0), (1, 1))).astype(np.int8)


class Pile:
    def __init__(self, weights: Sequence[int]) -> None:
        self._weights = tuple(weights)
        self.dtype = np.min_scalar_type(2 ** len(weights) - 1)
        self.everything = self.mask(range(len(weights)))

    def mask(self, members: Iterable[int]) -> Any:
        return self.dtype.type(sum(1 << member for member in members))

    def bits(self, members: Ints) -> Ints:
        """The set of each lane's one member, which is empty for -1."""
        return self.dtype.type(1) << members.astype(self.dtype)  # type: ignore[no-any-return]

    def draw(self, sets: Ints, ticket_among: Callable[[Ints], Ints]) -> Ints:
        """One member of each lane's set, or -1 where the set is empty."""
        hands = []
        for first in range(0, len(self._weights), _HAND):
            counts, holder = _hand_tables(self._weights[first : first + _HAND], first)
            hand = (sets >> first).astype(np.intp) & len(counts) - 1
            hands.append((hand, counts.take(hand), holder))
        ticket = ticket_among(sum((count for _, count, _ in hands), np.zeros(len(sets), np.int16)))
        drawn = np.full(len(sets), -1, np.int8)
        for hand, count, holder in hands:
            drawn += holder.take(hand * holder.shape[1] + np.minimum(np.maximum(ticket + 1, 0), count + 1))
            ticket -= count
        return drawn
