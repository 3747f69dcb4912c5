"""What a battle at the table can be waiting for."""

import re
from dataclasses import dataclass

from warcouncil.battle.asking import FightKind, Purpose
from warcouncil.battle.bonuses import Items
from warcouncil.battle.setup import Unit
from warcouncil.errors import WarCouncilError
from warcouncil.scenario.gambit import Gambit
from warcouncil.text import counted, quoted


@dataclass(frozen=True)
class Declaring:
    wants = "each unit's orders"


@dataclass(frozen=True)
class Rolling:
    wants = "dice"
    purpose: Purpose
    who: int
    dice: int
    sides: int
    modifiers: Items
    summed: bool

    def __str__(self) -> str:
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}"

    def read(self, text: str) -> tuple[int, ...]:
        """The numbers in what was typed, if these dice could show them."""
        parts = re.split(r"[\s,+]+", text.strip())
        if not all(re.fullmatch(r"-?[0-9]{1,20}", part) for part in parts):
            raise WarCouncilError(f"{quoted(text)} is not a roll. Type whole numbers with spaces between them.")
        self.faces(typed := tuple(map(int, parts)))
        return typed

    def faces(self, typed: tuple[int, ...]) -> list[int]:
        """The faces for what was typed: each die, or just their sum where only that matters."""
        if self.summed and len(typed) == 1 < self.dice:
            if not self.dice <= typed[0] <= self.dice * self.sides:
                raise WarCouncilError(
                    f"{self} cannot total {typed[0]}: it gives {self.dice} to {self.dice * self.sides}."
                )
            each, extra = divmod(typed[0], self.dice)
            return [each + (nth < extra) for nth in range(self.dice)]
        if len(typed) != self.dice:
            wanted = counted(self.dice, "number") + ", or their total" * (self.summed and self.dice > 1)
            raise WarCouncilError(f"{self} takes {wanted}, not {len(typed)}.")
        for face in typed:
            if not 1 <= face <= self.sides:
                raise WarCouncilError(f"A d{self.sides} cannot show {face}: its faces run from 1 to {self.sides}.")
        return list(typed)


@dataclass(frozen=True)
class Ordering:
    wants = "a unit to act"
    waiting: tuple[Unit, ...]


@dataclass(frozen=True)
class Offering:
    wants = "an answer to a gambit"
    unit: Unit
    gambit: Gambit
    eligible: tuple[Gambit, ...]


@dataclass(frozen=True)
class Healing:
    wants = "a choice between healing and pressing on"
    unit: Unit
    gambit: Gambit


@dataclass(frozen=True)
class Facing:
    wants = "an answer to a FIGHT"
    unit: Unit
    foe: int
    meeting: FightKind


Question = Declaring | Rolling | Ordering | Offering | Healing | Facing
