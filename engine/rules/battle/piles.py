"""Drawing one thing from a pile, when each lane has a different part of the pile left.

Gambits and champions are drawn so. What a lane has left is a bitmask, with bit 0 for the first thing. A thing holds
as many tickets as its weight; the tickets left are numbered from 0, in the pile's order, and one is drawn.

Walking the pile in every lane would be slow. So the pile is cut into sections of a few things, and each section has
tables made in advance for every part of it that could be left. A draw is then two lookups for each section.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from warcouncil.rules.battle.lanes import Ints

NOTHING = -1  # what is drawn from an empty pile
_SECTION = 11  # two sections hold the standard deck, and a section's tables still fit the processor's cache


class _Section(NamedTuple):
    """Both tables have a row for each bitmask over the section."""

    tickets: Ints  # how many tickets are left in it
    holders: Ints  # who holds each, counted from 1; a column of 0 at each end stands for "not in this section"


@lru_cache(maxsize=64)
def _section(weights: tuple[int, ...], first: int) -> _Section:
    """The tables for things with these weights, the first of which is at place `first` in the pile."""
    holders = np.zeros((2 ** len(weights), sum(weights) + 2), np.int8)
    tickets = np.zeros(2 ** len(weights), np.int16)
    for place, weight in enumerate(weights):
        (left_in,) = (np.arange(len(tickets)) & (1 << place)).nonzero()
        for _ in range(weight):
            tickets[left_in] += 1
            holders[left_in, tickets[left_in]] = first + place + 1
    return _Section(tickets, holders)


class Pile:
    def __init__(self, weights: Sequence[int]) -> None:
        self._weights = tuple(weights)
        self.dtype = np.min_scalar_type(2 ** len(weights) - 1)

    def mask(self, places: Iterable[int]) -> Any:
        """The bitmask of the things at these places."""
        return self.dtype.type(sum(1 << place for place in set(places)))

    def places(self, mask: int) -> list[int]:
        """The places of the things in one bitmask."""
        return [place for place in range(len(self._weights)) if mask & (1 << place)]

    def bits(self, places: Ints) -> Ints:
        """For each lane, the bitmask of the one thing at its place, or an empty one for NOTHING."""
        # Unsigned, NOTHING is a shift past the last bit, which NumPy defines as 0.
        bits: Ints = self.dtype.type(1) << places.astype(self.dtype)
        return bits

    def draw(self, left: Ints, pick_ticket: Callable[[Ints], Ints]) -> Ints:
        """For each lane, the place of one thing among those `left`, or NOTHING.

        `pick_ticket` is given how many tickets each lane has, and gives the number of one.
        """
        sections = []
        for first in range(0, len(self._weights), _SECTION):
            tickets, holders = _section(self._weights[first : first + _SECTION], first)
            row = (left >> first).astype(np.intp) & (len(tickets) - 1)
            sections.append((row, tickets.take(row), holders))
        ticket = pick_ticket(sum((tickets for _, tickets, _ in sections), np.zeros(len(left), np.int16)))

        # Only the section with the ticket adds anything. As holders count from 1, NOTHING becomes the holder's place.
        drawn = np.full(len(left), NOTHING, np.int8)
        for row, tickets, holders in sections:
            column = np.minimum(np.maximum(ticket + 1, 0), tickets + 1)
            drawn += holders.take(row * holders.shape[1] + column)
            ticket -= tickets
        return drawn
