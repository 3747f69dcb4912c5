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

from warcouncil.lazy import cached_property
from warcouncil.rules.battle.lanes import Ints, constant, only_if

NOTHING = -1  # what is drawn from an empty pile
_SECTION = 11  # two sections hold the standard deck, and a section's tables still fit the processor's cache


class _Section(NamedTuple):
    """The lookup tables for a few things of a pile, each with a row for every bitmask over them."""

    tickets: Ints  # how many tickets are left in it
    holders: Ints  # who holds each; the rest of the row is NOTHING


@lru_cache(maxsize=64)
def _section(weights: tuple[int, ...], first: int) -> _Section:
    """The tables for things with these weights, the first of which is at place `first` in the pile."""
    holders = np.full((2 ** len(weights), sum(weights) + 1), NOTHING, np.int8)
    tickets = np.zeros(2 ** len(weights), np.int16)
    for place, weight in enumerate(weights):
        (left_in,) = (np.arange(len(tickets)) & (1 << place)).nonzero()
        for _ in range(weight):
            holders[left_in, tickets[left_in]] = first + place
            tickets[left_in] += 1
    return _Section(tickets, holders)


class Pile:
    """Things with weights, from which each lane can draw one of those that it has left."""

    def __init__(self, weights: Sequence[int]) -> None:
        self._weights = tuple(weights)
        self.dtype = np.min_scalar_type(2 ** len(weights) - 1)

    def mask(self, places: Iterable[int]) -> Any:
        """The bitmask of the things at these places."""
        return constant(sum(1 << place for place in set(places)), self.dtype)

    def places(self, mask: int) -> list[int]:
        """The places of the things in one bitmask."""
        return [place for place in range(len(self._weights)) if mask & (1 << place)]

    def bits(self, places: Ints) -> Ints:
        """For each lane, the bitmask of the one thing at its place, or an empty one for NOTHING."""
        # Unsigned, NOTHING is a shift past the last bit, which NumPy defines as 0.
        bits: Ints = constant(1, self.dtype) << places.astype(self.dtype)
        return bits

    def draw(self, left: Ints, pick_ticket: Callable[[Ints], Ints]) -> Ints:
        """For each lane, the place of one thing among those `left`, or NOTHING.

        `pick_ticket` is given how many tickets each lane has, and gives the number of one.
        """
        tickets: Ints = np.zeros(len(left), np.int16)
        found: list[tuple[Ints, Ints, Ints]] = []  # for each section: holders, each lane's row, the tickets before it
        every = left.astype(np.intp)
        for first, section in self._sections:
            row: Ints = every >> constant(first, np.intp) if first else every
            row = row & constant(len(section.tickets) - 1, np.intp)
            found.append((section.holders, row * constant(section.holders.shape[1], np.intp), tickets))
            tickets = tickets + section.tickets.take(row)
        ticket = pick_ticket(tickets)

        # The ticket is in the last section that starts at or before it. What the others look up is thrown away.
        (holders, row_start, _), *later = found
        drawn: Ints = holders.take(row_start + ticket, mode="clip")
        for holders, row_start, before in later:
            drawn += only_if(ticket >= before, holders.take(row_start + (ticket - before), mode="clip") - drawn)
        return drawn

    @cached_property
    def _sections(self) -> list[tuple[int, _Section]]:
        """The pile's sections, each after the place of its first thing."""
        firsts = range(0, max(len(self._weights), 1), _SECTION)
        return [(first, _section(self._weights[first : first + _SECTION], first)) for first in firsts]
