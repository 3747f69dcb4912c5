"""Weighted draws from a set that differs in every lane. A set is a bitmask, read a byte at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from warcouncil.battle.lanes import Ints


@lru_cache(maxsize=64)
def _byte_tables(weights: tuple[int, ...]) -> tuple[Ints, Ints]:
    """For each value of a byte: how many tickets its members hold, and who holds each ticket, from 1."""
    members = np.arange(256)[:, None] >> np.arange(len(weights)) & 1
    reach = np.cumsum(members * weights, axis=1)
    holder = 1 + (reach[:, None, :] <= np.arange(sum(weights))[:, None]).sum(axis=2)
    return reach[:, -1].astype(np.int16), holder.astype(np.int8)


class Pile:
    def __init__(self, weights: Sequence[int]) -> None:
        self._bytes = [tuple(weights[at : at + 8]) for at in range(0, len(weights), 8)]
        self.dtype = np.min_scalar_type(2 ** len(weights) - 1)
        self.everything = self.mask(range(len(weights)))

    def mask(self, members: Iterable[int]) -> Any:
        return self.dtype.type(sum(1 << member for member in members))

    def draw(self, sets: Ints, ticket_among: Callable[[Ints], Ints]) -> Ints:
        """One member of each lane's set, or -1 where the set is empty."""
        hands = []
        tickets = np.zeros(len(sets), np.int16)
        for place, weights in enumerate(self._bytes):
            counts, holder = _byte_tables(weights)
            hand = (sets >> 8 * place).astype(np.uint8)
            count = counts.take(hand)
            hands.append((hand, count, holder))
            tickets += count
        ticket = ticket_among(tickets)
        drawn = np.full(len(sets), -1, np.int8)
        for place, (hand, count, holder) in enumerate(hands):
            here = (ticket >= 0) & (ticket < count)
            drawn += here * (holder.take(hand * np.int16(holder.shape[1]) + ticket * here) + 8 * place)
            ticket -= count
        return drawn
