"""The d100 for a scripted event's chance, which is the only die that is rolled between turns."""

from collections.abc import Sequence

import numpy as np

from warcouncil.errors import WarCouncilError
from warcouncil.rules.battle.asking import Roll
from warcouncil.rules.battle.events import ChanceRolled
from warcouncil.rules.battle.lanes import Ints, Lanes
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import ByTactics
from warcouncil.scenario.plot.secrets import secrets_of
from warcouncil.table import moves as mv
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.questions import AskDice
from warcouncil.table.replay import OutOfMoves
from warcouncil.table.typed_dice import faces_of
from warcouncil.text import quoted


class ChanceDice(ByTactics):
    """Rolls an event's chance: the face that was typed for it in these moves, or else the seed's.

    While `asks` is set, it stops for the table's own die. It never stops for a secret event, as players would notice.
    """

    def __init__(self, moves: Sequence[mv.Move], seed: int, number: int) -> None:
        super().__init__(())
        self.seed, self.number, self.asks = seed, number, False
        self._typed: dict[str, tuple[int, ...]] = {}
        for move in moves:
            if isinstance(move, mv.SetChanceRoll):
                self._typed[move.event] = (move.to,)
            elif isinstance(move, mv.Dice) and move.event:
                self._typed[move.event] = move.faces

    def roll(self, battle: Battle, roll: Roll, lanes: Lanes) -> list[Ints]:
        name = battle.setup.cues[roll.who].event.name
        question = AskDice(roll.purpose, None, None, 1, roll.sides, (), summed=False, event=name)
        if typed := self._typed.get(name):
            return [np.full(battle.width, face, np.int8) for face in faces_of(question, typed)]
        if self.asks and name not in self._typed and roll.who not in secrets_of(battle.setup.scenario).events:
            raise OutOfMoves(question)
        return super().roll(battle, roll, lanes)


def just_rolled(between: BetweenTurns) -> list[ChanceRolled]:
    """The chances that have been rolled since the last turn."""
    return [event for event in between.events if isinstance(event, ChanceRolled)]


def check_just_rolled(between: BetweenTurns, name: str) -> None:
    """Raises unless this event's chance has been rolled since the last turn, and so can be given another die."""
    if all(rolled.name != name for rolled in just_rolled(between)):
        raise WarCouncilError(f"No chance has been rolled for {quoted(name)} since the last turn.")
