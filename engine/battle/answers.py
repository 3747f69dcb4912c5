"""The engine asks; it does not decide. Every die and every choice comes through `Answers`.

Seeded dice and tactics answer in a batch, a script in tests, and people at the table.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple, Protocol

from warcouncil.battle.lanes import Bools, Ints, Lanes, Modifiers
from warcouncil.battle.state import Battle, Unit


class Purpose(IntEnum):
    """What a die is for. The values are part of each die's address, and so of format 1."""

    ARMY = 1
    CHART = 2
    GAMBIT = 3
    DAMAGE = 4
    CHAMPION = 5
    ATTACK = 6
    FOE_ATTACK = 7
    FIGHT_DAMAGE = 8
    SAVE = 9
    SHOT = 10
    HEALING = 11
    FEAT = 12
    WARRIORS = 13
    GAMBLE = 14
    SETBACK = 15


class Roll(NamedTuple):
    purpose: Purpose
    who: int  # the side for an army roll; otherwise the hero, or the unit's first member
    sides: int
    dice: int | Ints = 1  # a lane with no dice rolls nothing
    modifiers: Modifiers = ()  # for people to see; the rule that asks adds them itself
    summed: bool = False  # only the sum of the faces matters


class Meeting(Enum):
    """How a FIGHT comes about."""

    CHART = auto()  # refusing has its price
    SOUGHT = auto()  # passing is free
    GUARD = auto()  # it cannot be refused


class PlayedOut(NamedTuple):
    """A FIGHT that the table settled by its own game's rules."""

    won: bool
    damage: Sequence[int]  # for each member


class Answers(Protocol):
    def roll(self, battle: Battle, roll: Roll, lanes: Lanes) -> list[Ints]:
        """The faces of each die in turn, with 0 in lanes that roll fewer; or, if `summed`, any parts of the sum."""

    def draw(self, battle: Battle, purpose: Purpose, unit: Unit, lanes: Lanes, tickets: Ints) -> Ints:
        """One of each lane's tickets, from 0."""

    def open_turn(self, battle: Battle) -> None:
        """Step 1 begins. At the table the battle waits here, even one with no heroes."""

    def retires(self, battle: Battle, hero: int) -> Bools | None:
        """Where the hero retires, or None for nowhere."""

    def engagement(self, battle: Battle, unit: Unit) -> tuple[Ints, Bools | None]:
        """The engagement wished for, and where the unit gives up a mission that allows it.

        The engine moves a wish that a mission forbids to the nearest one allowed.
        """

    def slot(self, battle: Battle, unit: Unit, hero: int) -> Ints:
        """The bit of the unspent spell slot to spend, or 0."""

    def next_unit(self, battle: Battle, waiting: Sequence[Unit]) -> Unit: ...

    def gambit(self, battle: Battle, unit: Unit, lanes: Lanes, drawn: Ints, eligible: Ints) -> Ints:
        """The gambit accepted, or -1. To swap it for another in `eligible`, the GM changes `drawn` in place."""

    def heals(self, battle: Battle, unit: Unit, lanes: Lanes) -> Bools:
        """Where the unit takes a gambit's healing and not its bonus to the next chart roll."""

    def fight(self, battle: Battle, unit: Unit, lanes: Lanes, foe: Ints, meeting: Meeting) -> Bools | PlayedOut:
        """Where the unit fights with dice; or, at the table, how the FIGHT went."""
