"""A battle at the table: what happened in each finished turn, and the moves of the turn in progress.

Only the turn in progress is ever played again, so the past stays as it was whatever happens to the rules.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Self

from warcouncil.errors import WarCouncilError
from warcouncil.lazy import cached_property
from warcouncil.meter import BATCH, TooMuchWorkError, at_most
from warcouncil.rules.battle.events import Event
from warcouncil.rules.battle.loading import snapshot_of
from warcouncil.rules.battle.record import Record, start_told
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.gambit import Gambit
from warcouncil.table import moves as mv
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.orders import KeptOrders, check_order, without_the_hurt
from warcouncil.table.position import MAX_MOVES, TURN_IS_FULL, Position, open_turn, play_from
from warcouncil.table.questions import AskOrders
from warcouncil.table.replay import Script
from warcouncil.table.rulings.chance import ChanceDice, check_just_rolled
from warcouncil.table.rulings.renames import with_renames
from warcouncil.table.too_late import comes_too_late

# Limits on work. A turn's is the least, so whatever can be played can be opened again.
_MOST_FOR_A_TURN = 5 * BATCH
MOST_TO_OPEN = 8 * BATCH  # enough for a format 1 save of twenty heroes, with every die typed for 100 turns
_MOST_FOR_A_MOVE = 16 * BATCH  # enough for the app to play the longest battle to its end


@dataclass(frozen=True)
class Turn:
    """A finished turn, with all that came between it and the turn before."""

    moves: tuple[mv.Move, ...]  # kept only for undo
    events: tuple[Event, ...]
    snapshot: Snapshot  # at its end
    scenario: BattleScenario  # as it was played
    kept_orders: KeptOrders
    last_move_at: int  # how many of its events came before its last move

    def __repr__(self) -> str:
        """It is short, as the key of every forecast is made from it, and it differs whenever the turn does."""
        return f"Turn({self.snapshot.turn}, {self._digest})"

    @cached_property
    def _digest(self) -> str:
        parts = self.moves, self.events, self.snapshot, self.scenario, sorted(self.kept_orders.items())
        return sha256(repr(parts).encode()).hexdigest()


@dataclass(frozen=True)
class Game:
    """A whole battle at the table. It is frozen: `play`, `undo` and `redo` each give a new game.

    `scenario` is the one that it began with, and `prepared` the one that the GM last gave it. `record.scenario` is
    that as it is played: its heroes are in the order that they came, and include those who have left.
    """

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
    moves_lost: int = field(default=0, compare=False)  # how many the rules refused when it was opened

    @classmethod
    def begin(cls, scenario: BattleScenario, seed: int, number: int = 1, *, own_dice: bool = False) -> Self:
        """A battle before its first turn. The app's dice are those of battle `number` of the seed's batch."""
        return cls(scenario, int(seed), int(number), snapshot_of(start_told(scenario, seed, number)), own_dice)

    def play(self, move: mv.Move) -> "Game":
        """The game after one more move. A move that is not legal now raises, and changes nothing."""
        with at_most(_MOST_FOR_A_MOVE, "That move is too much work to play."):
            return self._play(move)

    def _play(self, move: mv.Move) -> "Game":
        question = self.position.question
        if self.position.opening.awaits and move in (mv.Auto(), mv.Auto(to_the_end=True), mv.OwnDice(yes=False)):
            rolled = self._with_chances_rolled()
            return rolled.play(move) if rolled.position.question else rolled
        self._check_chances(move)
        if isinstance(move, mv.Correct) and move.renamed is None and move not in self.undone[:1]:
            move = with_renames(move, self.prepared)
        if not question and not isinstance(move, mv.Ruling):
            raise WarCouncilError("The battle is over.")
        if isinstance(move, mv.Order) and isinstance(question, AskOrders):
            check_order(self.position.opening.scenario, question, move)
        still_undone = self.undone[1:] if self.undone[:1] == (move,) else ()
        game = replace(self, moves=(*self.moves, move), undone=still_undone, moves_lost=0)
        in_mid_turn = question and not isinstance(question, AskOrders)
        if isinstance(move, mv.Correct) and in_mid_turn and not game._fits():
            raise WarCouncilError(
                "With that correction, this turn's moves could not all be played. "
                "Finish the turn first, or undo back to its orders."
            )
        while comes_too_late(game.position) and not game._redo_answers():
            game = replace(game, moves=(*game.moves, mv.TooLate()))
        if game.position.turn_is_finished:
            game = game.with_turn(game.position)
        return game.played_out() if move == mv.Auto(to_the_end=True) else game

    def played_out(self) -> "Game":
        """The game once the app has played all its later turns. A unit keeps its order until it must fall back.

        Those turns get no moves of their own, so that one undo takes them all back.
        """
        game = self
        while not (opening := game.open_turn()[0]).is_over:
            if opening.awaits and not (rolled := game._with_chances_rolled()).position.question:
                return rolled
            game = game.keeping(without_the_hurt(game.kept_orders, opening.scenario, opening.state))
            game = game.with_turn(replace(game, moves=(mv.Auto(to_the_end=True),)).position)
        return game

    @property
    def kept_orders(self) -> KeptOrders:
        """The orders that carry into the turn in progress."""
        return self.turns[-1].kept_orders if self.turns else {}

    def keeping(self, orders: KeptOrders) -> "Game":
        """A copy in which these orders carry into the turn in progress."""
        if orders == self.kept_orders:
            return self
        return replace(self, turns=(*self.turns[:-1], replace(self.turns[-1], kept_orders=orders)))

    def _redo_answers(self) -> bool:
        """Whether the next move to redo is an answer to the question, as it may be in a save that was asked it."""
        question = self.position.question
        return bool(question and self.undone and self.undone[0] in question.moves)

    def _with_chances_rolled(self) -> "Game":
        """The game once the app has rolled for every event that waits for the table's own die."""
        game = self
        while asked := game.position.opening.awaits:
            game = game.play(asked.rolled())
        return game

    def _check_chances(self, move: mv.Move) -> None:
        """Raises if the move is a die for the wrong event, or comes while an event's chance waits for its die."""
        opening = self.position.opening
        if asked := opening.awaits:
            answers = isinstance(move, mv.Dice) and move == asked.rolled(*move.faces)
            if not answers and not (isinstance(move, mv.SkipEvent) and move.event == asked.event):
                raise WarCouncilError(f"First roll for the chance of “{asked.event}”, or skip that event.")
        elif isinstance(move, mv.Dice) and move.event:
            raise WarCouncilError("The battle is not waiting for an event's chance.")
        elif isinstance(move, mv.SetChanceRoll):
            check_just_rolled(opening, move.event)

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
        while len(moves) > 1 and moves[-1] == mv.TooLate():  # nobody made it, and a redo will make it again
            moves = moves[:-1]
        undone = (moves[-1], *self.undone)[:MAX_MOVES]
        with at_most(MOST_TO_OPEN, "That cannot be undone: the moves before it are too much work to play again."):
            return replace(self, turns=tuple(turns), moves=moves[:-1], undone=undone, moves_lost=0).as_far_as_it_fits()

    def redo(self) -> "Game":
        """The game after the last move that was undone is played again."""
        if not self.undone:
            raise WarCouncilError("There is nothing to redo.")
        return self.play(self.undone[0])

    def after(self, turns: int) -> "Game":
        """The game as it stood when so many turns had been finished."""
        return replace(self, turns=self.turns[:turns], moves=(), undone=())

    def as_far_as_it_fits(self) -> "Game":
        """The game without any moves of the turn in progress that today's rules refuse. `moves_lost` counts those."""
        if self._fits():
            return self
        fitting, too_many = 0, len(self.moves)
        while too_many - fitting > 1:
            middle = (fitting + too_many) // 2
            fitting, too_many = (middle, too_many) if self._cut(middle)._fits() else (fitting, middle)
        return self._cut(fitting)

    @cached_property
    def position(self) -> Position:
        """Where the moves of the turn in progress have brought the battle, and what it is asking now."""
        with at_most(_MOST_FOR_A_TURN, TURN_IS_FULL):
            return play_from(*self.open_turn(), self.seed, self.number)

    @cached_property
    def record(self) -> Record:
        """All that has happened so far."""
        position, opening = self.position, self.position.opening
        events = (*(event for turn in self.turns for event in turn.events), *opening.events)
        if isinstance(position.question, AskOrders):  # orders do nothing until they are closed
            shown = replace(opening, events=[])
            shown.end_needless_escorts()
            latest = shown.state
        else:
            latest, events = position.latest, events + position.events
        gambits = {**opening.gambits, **self.saved_gambits}
        timeline = (*self.timeline[:-1], latest) if opening.is_over else self.timeline
        return Record(opening.scenario, gambits, events, timeline, latest, opening.is_over)

    @property
    def moved_at(self) -> tuple[int, ...]:
        """How many events the record had as the last turn's last move was made, and at each of this turn's answers."""
        finished, position = sum(len(turn.events) for turn in self.turns), self.position
        last = finished - len(self.turns[-1].events) + self.turns[-1].last_move_at if self.turns else 0
        return (last, *(finished + len(position.opening.events) + at for at in position.moved_at))

    @property
    def timeline(self) -> tuple[Snapshot, ...]:
        """How things stood at the start, and after each finished turn."""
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

    def last_turns_end(self) -> BetweenTurns:
        """How things stood when the last turn ended."""
        scenarios = [self.scenario, *(turn.scenario for turn in self.turns)]
        scenario = scenarios[-1]
        earlier = {gambit.id: gambit for each in scenarios for gambit in each.gambits}
        return BetweenTurns(scenario, self.timeline[-1], {**self.saved_gambits, **earlier, **scenario.known_gambits})

    def open_turn(self) -> tuple[BetweenTurns, Script]:
        """How the turn in progress opens, after its events and rulings, and the moves to be played from there."""
        own_dice = self._own_dice_after([move for turn in self.turns for move in turn.moves])
        dice = ChanceDice(self.moves, self.seed, self.number)
        return open_turn(self.last_turns_end(), self.moves, self.kept_orders, own_dice, dice)

    def with_turn(self, finished: Position) -> "Game":
        """A copy in which the moves of the turn in progress, which ended it at `finished`, make one more `Turn`."""
        opening = finished.opening
        events, last_move_at = (*opening.events, *finished.events), len(opening.events) + finished.moved_at[-1]
        turn = Turn(self.moves, events, finished.latest, opening.scenario, finished.kept_orders, last_move_at)
        return replace(self, turns=(*self.turns, turn), moves=())

    @property
    def _all_moves(self) -> list[mv.Move]:
        return [*(move for turn in self.turns for move in turn.moves), *self.moves]

    def _own_dice_after(self, moves: Sequence[mv.Move]) -> bool:
        return next((move.yes for move in reversed(moves) if type(move) is mv.OwnDice), self.own_dice_at_start)

    def _fits(self) -> bool:
        """Whether the turn's moves can all be played, whatever they come to, and leave it unfinished."""
        try:
            return not self.position.turn_is_finished
        except TooMuchWorkError:
            raise
        except WarCouncilError:
            return False

    def _cut(self, moves: int) -> "Game":
        """A copy that keeps only so many of this turn's moves, and counts the rest as lost."""
        return replace(self, moves=self.moves[:moves], undone=(), moves_lost=len(self.moves) - moves)
