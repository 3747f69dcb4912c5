"""A battle at the table. Replaying its moves rebuilds it, and dropping the last one is undo."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from warcouncil.battle.declare import retire
from warcouncil.battle.hooks import run_hooks
from warcouncil.battle.loading import snapshot_of
from warcouncil.battle.record import Record, start_told
from warcouncil.battle.snapshot import Snapshot
from warcouncil.battle.state import Battle
from warcouncil.battle.turn import _begin, is_over, play_turn
from warcouncil.errors import WarCouncilError
from warcouncil.scenario.battle import BattleScenario
from warcouncil.table import moves as mv
from warcouncil.table.people import People, Waiting
from warcouncil.table.questions import Question
from warcouncil.table.rulings import rule

_ONLY_LANE = np.zeros(1, np.intp)


class Opening(NamedTuple):
    """The battle between two turns, after any rulings."""

    battle: Battle
    moves_made: int
    events: int  # how many had been recorded
    table_rolls: bool
    before_rulings: Snapshot


@dataclass(frozen=True)
class Position:
    battle: Battle  # stopped at the question; read it, but do not change it
    question: Question | None  # None once the battle is over
    table_rolls: bool
    openings: tuple[Opening, ...]  # one for each turn begun

    @cached_property
    def record(self) -> Record:
        scenario, latest = self.battle.setup.scenario, snapshot_of(self.battle)
        timeline = [opening.before_rulings for opening in self.openings] + ([] if self.question else [latest])
        events = tuple(self.battle.log or ())
        return Record(scenario, scenario.known_gambits, events, tuple(timeline), latest, not self.question)

    def after_retiring(self, retiring: Collection[int]) -> Battle:
        """The turn in progress as it would be once these heroes retired, when units pick their engagement."""
        battle = self.openings[-1].battle.take(_ONLY_LANE)
        move = mv.Declare(engagements=tuple("engaged" for _ in battle.units), retire=tuple(retiring))
        battle.answers = People([move], battle.answers)
        _begin(battle)
        battle.answers.await_orders(battle)
        for unit in battle.units:
            for hero in unit.members:
                retire(battle, unit, hero)
            run_hooks(battle, unit, lambda hooks: hooks.before_orders)
        return battle


@dataclass(frozen=True)
class Sitting:
    """It keeps its own scenario, so later edits cannot rewrite what was played."""

    scenario: BattleScenario
    seed: int
    number: int = 1
    moves: tuple[mv.Move, ...] = ()

    def then(self, move: mv.Move) -> "Sitting":
        """The sitting after one more move. An illegal move raises, and changes nothing."""
        if not self.position.question:
            raise WarCouncilError("The battle is over.")
        following, (*earlier, opening) = replace(self, moves=(*self.moves, move)), self.position.openings
        # Only the turn in progress need be played again.
        battle = opening.battle.take(_ONLY_LANE)
        battle.log = list(self.position.record.events[: opening.events])
        vars(following)["position"] = following._play(
            battle, opening.moves_made, opening.table_rolls, earlier, opening.before_rulings
        )
        return following

    def undone(self) -> "Sitting":
        return replace(self, moves=self.moves[:-1])

    @cached_property
    def position(self) -> Position:
        return self._play(start_told(self.scenario, self.seed, self.number), 0, False, [])

    def _play(
        self, battle: Battle, moves_made: int, table_rolls: bool, openings: list[Opening], ended: Snapshot | None = None
    ) -> Position:
        app = battle.answers
        people = battle.answers = People(self.moves[moves_made:], app, table_rolls)
        while not is_over(battle)[0]:
            before, ended = ended or snapshot_of(battle), None
            _between_turns(battle, people)
            quiet, moves_made = replace(battle, answers=app, log=None), len(self.moves) - len(people.moves)
            openings.append(
                Opening(quiet.take(_ONLY_LANE), moves_made, len(battle.log or ()), people.table_rolls, before)
            )
            try:
                play_turn(battle)
            except Waiting as waiting:
                return Position(battle, waiting.question, people.table_rolls, tuple(openings))
        if people.moves:
            raise WarCouncilError("The battle is over.")
        return Position(battle, None, people.table_rolls, tuple(openings))


def _between_turns(battle: Battle, people: People) -> None:
    while people.moves and battle.turn >= people.auto_until:
        match move := people.moves[0]:
            case mv.WhoRolls():
                people.table_rolls = move.table
            case mv.Ruling():
                rule(battle, move)
            case _:
                return
        people.moves.popleft()
