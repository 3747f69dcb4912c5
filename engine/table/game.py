"""A battle at the table: what happened in each finished turn, and the moves of the turn in progress.

Only the turn in progress is ever played again, so the past stays as it was whatever happens to the rules.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from pydantic import ValidationError

from warcouncil.battle.events import Event
from warcouncil.battle.loading import snapshot_of
from warcouncil.battle.record import Record, start_told
from warcouncil.battle.snapshot import Snapshot
from warcouncil.battle.state import Battle
from warcouncil.battle.turn import play_turn
from warcouncil.errors import WarCouncilError
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.gambit import Gambit
from warcouncil.table import moves as mv
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.orders import Orders, check_order, last_free_choices
from warcouncil.table.plot import check_plot, follow_rulings
from warcouncil.table.questions import AskOrders, Question
from warcouncil.table.replay import Replay, Waiting
from warcouncil.table.rulings import rule

MAX_MOVES = 10_000  # in one turn
MAX_SLOW_RULINGS = 60  # in one turn, of those that load the battle into the engine
_SLOW_RULINGS = (mv.Correct, mv.ApplyEffect, mv.FireEvent)


@contextmanager
def _figures_in_range() -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise WarCouncilError("That would take a figure past what a battle can hold.") from None


@dataclass(frozen=True)
class Turn:
    """A finished turn, with all that came between it and the turn before."""

    moves: tuple[mv.Move, ...]  # kept only for undo
    events: tuple[Event, ...]
    snapshot: Snapshot  # at its end
    scenario: BattleScenario  # as it was played


@dataclass(frozen=True)
class Position:
    """Where the moves of the turn in progress have brought it."""

    opening: BetweenTurns  # after its rulings
    question: Question | None = None  # None if the battle is over, or the moves have finished the turn
    battle: Battle | None = None  # stopped at the question; for the table's own use, and never to be changed
    latest: Snapshot | None = None  # of that battle


@dataclass(frozen=True)
class Game:
    """It is frozen: `play`, `undo` and `redo` give a new one."""

    scenario: BattleScenario  # as it began
    seed: int
    number: int
    start: Snapshot
    own_dice_at_start: bool = False
    turns: tuple[Turn, ...] = ()
    moves: tuple[mv.Move, ...] = ()  # since the last turn ended
    undone: tuple[mv.Move, ...] = ()  # what `redo` would play, the next first
    # Standard gambits as they were when this battle met them, by id.
    saved_gambits: Mapping[str, Gambit] = field(default_factory=dict, compare=False)
    moves_lost: int = field(default=0, compare=False)  # that no longer fitted the rules when it was opened

    @classmethod
    def begin(cls, scenario: BattleScenario, seed: int, number: int = 1, *, own_dice: bool = False) -> Self:
        """A battle before its first turn. The app's dice are those of battle `number` of the seed's batch."""
        return cls(scenario, int(seed), int(number), snapshot_of(start_told(scenario, seed, number)), own_dice)

    def play(self, move: mv.Move) -> "Game":
        """The game after one more move. A move that is not legal now raises, and changes nothing."""
        question = self.position.question
        if not question and not isinstance(move, mv.Ruling):
            raise WarCouncilError("The battle is over.")
        if isinstance(move, mv.Order) and isinstance(question, AskOrders):
            check_order(self.position.opening.scenario, question, move)
        still_undone = self.undone[1:] if self.undone[:1] == (move,) else ()
        game = replace(self, moves=(*self.moves, move), undone=still_undone, moves_lost=0)
        if isinstance(move, mv.Correct) and question and not isinstance(question, AskOrders):
            game._check_turn_still_fits()
        game = game._with_turn_finished()
        while isinstance(move, mv.Auto) and move.to_the_end and game.position.question:
            finished = replace(game, moves=(move,))._with_turn_finished()
            game = replace(finished, turns=(*game.turns, replace(finished.turns[-1], moves=())))  # one move to undo
        return game

    @property
    def can_undo(self) -> bool:
        return bool(self.moves or any(turn.moves for turn in self.turns))

    def undo(self) -> "Game":
        """The game before its last move."""
        if not self.can_undo:
            raise WarCouncilError("There is nothing to undo.")
        turns, moves = list(self.turns), self.moves
        while not moves:
            moves = turns.pop().moves
        undone = (moves[-1], *self.undone)[:MAX_MOVES]
        return replace(self, turns=tuple(turns), moves=moves[:-1], undone=undone, moves_lost=0).as_far_as_it_fits()

    def redo(self) -> "Game":
        if not self.undone:
            raise WarCouncilError("There is nothing to redo.")
        return self.play(self.undone[0])

    def as_far_as_it_fits(self) -> "Game":
        """Itself, less any moves of the turn in progress that do not fit today's rules. `moves_lost` counts those."""
        if self._fits():
            return self
        fitting, too_many = 0, len(self.moves)
        while too_many - fitting > 1:
            middle = (fitting + too_many) // 2
            fitting, too_many = (middle, too_many) if self._cut(middle)._fits() else (fitting, middle)
        return self._cut(fitting)

    @cached_property
    def position(self) -> Position:
        opening = self.opening()
        if opening.is_over:
            if not all(isinstance(move, mv.OwnDice) for move in self.answers):
                raise WarCouncilError("The battle is over.")
            return Position(opening)
        battle = opening.battle(self.seed, [self.number])
        battle.log = []
        battle.answers = replay = Replay(self.orders(opening), self.answers, battle.answers, self.own_dice_last_turn)
        question = None
        try:
            play_turn(battle)
        except Waiting as waiting:
            question = waiting.question
        if replay.used < len(replay.answers):
            raise WarCouncilError("The turn is over.")
        with _figures_in_range():
            return Position(opening, question, battle, snapshot_of(battle))

    @cached_property
    def record(self) -> Record:
        """All that has happened so far."""
        opening, battle = self.position.opening, self.position.battle
        events = [*(event for turn in self.turns for event in turn.events), *opening.events]
        latest = opening.state
        if battle and not isinstance(self.position.question, AskOrders):  # orders do nothing until they are closed
            events += battle.log or ()
            latest = self.position.latest or latest
        gambits = {**opening.gambits, **self.saved_gambits}
        timeline = (*self.timeline[:-1], latest) if opening.is_over else self.timeline
        return Record(opening.scenario, gambits, tuple(events), timeline, latest, opening.is_over)

    @property
    def timeline(self) -> tuple[Snapshot, ...]:
        return (self.start, *(turn.snapshot for turn in self.turns))

    @property
    def prepared(self) -> BattleScenario:
        """The scenario as the GM last gave it: at the start, or in a correction."""
        corrections = (move for move in reversed(self._all_moves) if isinstance(move, mv.Correct))
        return next((move.scenario for move in corrections), self.scenario)

    @property
    def own_dice(self) -> bool:
        """Whether the table rolls its own dice."""
        return self._own_dice_after(self._all_moves)

    @property
    def own_dice_last_turn(self) -> bool:
        return self._own_dice_after([move for turn in self.turns for move in turn.moves])

    def last_turns_end(self) -> BetweenTurns:
        """How things stood when the last turn ended."""
        scenarios = dict.fromkeys([self.scenario, *(turn.scenario for turn in self.turns)])
        scenario = self.turns[-1].scenario if self.turns else self.scenario
        earlier = {gambit.id: gambit for each in scenarios for gambit in each.gambits}
        return BetweenTurns(scenario, self.timeline[-1], {**self.saved_gambits, **earlier, **scenario.known_gambits})

    def opening(self) -> BetweenTurns:
        """How the turn in progress opens, after its rulings."""
        before, after = self._split_moves()
        rulings = [move for move in before if isinstance(move, mv.Ruling)]
        rulings += [move for move in after if isinstance(move, mv.Correct)]
        if len(self.moves) > MAX_MOVES or sum(isinstance(each, _SLOW_RULINGS) for each in rulings) > MAX_SLOW_RULINGS:
            raise WarCouncilError("This turn has had as many moves and rulings as one can hold. Undo some.")
        between = self.last_turns_end()
        with _figures_in_range():
            due = check_plot(between, to_skip=[each.event for each in rulings if isinstance(each, mv.SkipEvent)])
            for ruling in rulings:
                rule(between, ruling)
            if rulings:
                follow_rulings(between, due)
                between.state = Snapshot.model_validate(between.state.model_dump())
        return between

    def orders(self, opening: BetweenTurns) -> Orders:
        given = [move for move in self._split_moves()[0] if isinstance(move, mv.Order)]
        return Orders(given, opening.state, last_free_choices(self.timeline))

    @property
    def answers(self) -> list[mv.Move]:
        """The moves of the turn in progress that are neither orders nor rulings, in order."""
        before, after = self._split_moves()
        return [
            *(move for move in before if isinstance(move, mv.OwnDice)),
            *(move for move in after if not isinstance(move, mv.Correct)),
        ]

    def _split_moves(self) -> tuple[Sequence[mv.Move], Sequence[mv.Move]]:
        """The turn's moves before the one that closes the orders, and those from it on."""
        closing = (at for at, move in enumerate(self.moves) if not isinstance(move, mv.Order | mv.Ruling | mv.OwnDice))
        place = next(closing, len(self.moves))
        return self.moves[:place], self.moves[place:]

    @property
    def _all_moves(self) -> list[mv.Move]:
        return [*(move for turn in self.turns for move in turn.moves), *self.moves]

    def _own_dice_after(self, moves: Sequence[mv.Move]) -> bool:
        return next((move.yes for move in reversed(moves) if isinstance(move, mv.OwnDice)), self.own_dice_at_start)

    def _with_turn_finished(self) -> "Game":
        """Itself, with the turn in progress put among the finished ones if its moves have finished it."""
        position = self.position
        if position.question or not position.battle:
            return self
        return self.after_turn(self.moves, position.opening, position.battle)

    def after_turn(self, moves: Sequence[mv.Move], opening: BetweenTurns, battle: Battle) -> "Game":
        """Itself with one more finished turn, which these moves played from this opening."""
        turn = Turn(tuple(moves), (*opening.events, *(battle.log or ())), snapshot_of(battle), opening.scenario)
        return replace(self, turns=(*self.turns, turn), moves=())

    def _check_turn_still_fits(self) -> None:
        if not self._fits():
            raise WarCouncilError(
                "That correction would change what has already been played this turn. "
                "Finish the turn first, or undo back to its orders."
            )

    def _fits(self) -> bool:
        """Whether the turn's moves all play, and leave it unfinished."""
        try:
            return bool(self.position.question or self.position.opening.is_over)
        except WarCouncilError:
            return False

    def _cut(self, moves: int) -> "Game":
        return replace(self, moves=self.moves[:moves], undone=(), moves_lost=len(self.moves) - moves)
