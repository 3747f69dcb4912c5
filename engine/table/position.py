"""Plays the turn in progress from the end of the last one, as far as its moves go."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ValidationError

from warcouncil.errors import WarCouncilError
from warcouncil.meter import spend
from warcouncil.rules.battle.events import Event
from warcouncil.rules.battle.loading import snapshot_of
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.rules.battle.state import Answers, Battle
from warcouncil.rules.battle.turn import play_turn
from warcouncil.scenario.heroes import SIDES
from warcouncil.table import moves as mv
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.orders import KeptOrders, Orders, after_regrouping
from warcouncil.table.questions import TableQuestion
from warcouncil.table.replay import OutOfMoves, Replay, Script
from warcouncil.table.rulings.chance import ChanceDice
from warcouncil.table.rulings.ruling import rule
from warcouncil.table.rulings.scripted_events import check_plot, follow_ruling

MAX_MOVES = 10_000  # in one turn
MAX_SLOW_RULINGS = 100  # in one turn, of those that load the battle into the engine
TURN_IS_FULL = "This turn has had as many moves and rulings as one can hold. Undo some."
_WORK_OF_A_MOVE, _WORK_OF_A_RULING, _WORK_OF_A_UNITS_ORDERS = 400, 1500, 2000  # in hero-turns
_WORK_OF_A_CORRECTED_ENTRY = 2500


@dataclass(frozen=True)
class Position:
    """How far one turn's moves have brought the battle, and what it is waiting for there."""

    opening: BetweenTurns  # after the scripted events and the rulings
    script: Script
    question: TableQuestion | None  # None if the battle is over, or the moves have finished the turn
    latest: Snapshot
    events: tuple[Event, ...]  # since the opening
    battle: Battle | None  # the engine, stopped at the question; None if the battle is over. Never change it.
    moved_at: tuple[int, ...] = ()  # how many of the events there were as the orders closed, and at each later answer
    kept_orders: KeptOrders = field(default_factory=dict)  # for the next turn

    @property
    def turn_is_finished(self) -> bool:
        return self.battle is not None and self.question is None


class _MovesByKind(NamedTuple):
    rulings: list[mv.Ruling]
    orders: list[mv.Order]
    answers: list[mv.Move]


def open_turn(
    ended: BetweenTurns,
    moves: Sequence[mv.Move],
    kept_orders: KeptOrders,
    own_dice: bool,
    dice: ChanceDice,
) -> tuple[BetweenTurns, Script]:
    """Applies the scripted events and the rulings among the moves to `ended`. Gives it, and the other moves.

    It stops early if an event's chance `awaits` the table's own die.
    """
    spend(_WORK_OF_A_MOVE * len(moves))
    rulings, orders, answers = _sort(moves)
    to_skip = [ruling.event for ruling in rulings if isinstance(ruling, mv.SkipEvent)]
    _check_counts(ended, len(moves), rulings)
    with _figures_in_range():
        asks = iter(_asks_for_dice(moves, own_dice))
        dice.asks = next(asks)
        due = check_plot(ended, to_skip, dice)
        for ruling in rulings:
            if ended.awaits:
                break
            dice.asks = next(asks)
            spend(_work_of(ruling))
            rule(ended, ruling)
            due = follow_ruling(ended, due, to_skip, dice)
        if rulings:
            ended.state = Snapshot.model_validate(ended.state.model_dump())
    kept_orders = after_regrouping(kept_orders, ended.scenario, ended.events)
    return ended, Script(Orders(orders, ended.state, kept_orders), tuple(answers), own_dice)


def _work_of(ruling: mv.Ruling) -> float:
    """The work of applying a ruling. Loading the battle into the engine is left out, as that is counted separately."""
    if not isinstance(ruling, mv.Correct):
        return _WORK_OF_A_RULING
    new = ruling.scenario
    lists = new.heroes, new.events, new.known_gambits, new.chart_in_play.rows
    entries = sum(map(len, lists)) + sum(len(new.roster(side)) + len(new.army(side).modifiers) for side in SIDES)
    return _WORK_OF_A_CORRECTED_ENTRY * entries


def _asks_for_dice(moves: Sequence[mv.Move], own_dice: bool) -> list[bool]:
    """Whether the table is asked to roll an event's chance: as the turn opens, and after each of its rulings.

    Once the orders have closed it is too late to ask, so the app rolls for an event that a correction then brings.
    """
    orders_open = all(isinstance(move, mv.OwnDice) for move in _sort(moves).answers)
    asks = [own_dice and orders_open]
    for move in moves:
        if isinstance(move, mv.OwnDice):
            own_dice = move.yes
        elif isinstance(move, mv.Ruling):
            asks.append(own_dice and orders_open)
    return asks


def play_from(
    opening: BetweenTurns,
    script: Script,
    seed: int,
    number: int,
    replaying: Callable[[Script, Answers], Replay] = Replay,
) -> Position:
    """Plays the turn until the script runs out or the turn ends. Raises at a move that does not fit."""
    if opening.is_over:
        if not all(isinstance(move, mv.OwnDice) for move in script.answers):
            raise WarCouncilError("The battle is over.")
        return Position(opening, script, None, opening.state, (), None)
    battle = opening.battle(seed, [number])
    spend(_WORK_OF_A_UNITS_ORDERS * len(battle.units))
    log: list[Event] = []
    battle.log = log
    battle.answers = replay = replaying(script, battle.answers)
    question = None
    try:
        play_turn(battle)
    except OutOfMoves as waiting:
        question = waiting.question
    if replay.used < len(replay.answers):
        raise WarCouncilError("The turn is over.")
    if opening.awaits:
        return Position(opening, script, opening.awaits, opening.state, (), battle)
    kept = replay.orders.kept_after(replay.standing_orders)
    with _figures_in_range():
        return Position(opening, script, question, snapshot_of(battle), tuple(log), battle, (*replay.moved_at,), kept)


def _check_counts(ended: BetweenTurns, moves: int, rulings: Sequence[mv.Ruling]) -> None:
    """Raises if a turn has too many moves or slow rulings. With scripted events, every ruling is a slow one."""
    scenarios = [ended.scenario, *(ruling.scenario for ruling in rulings if isinstance(ruling, mv.Correct))]
    if not any(scenario.events for scenario in scenarios):
        rulings = [ruling for ruling in rulings if isinstance(ruling, mv.Correct | mv.ApplyEffect)]
    if moves > MAX_MOVES or len(rulings) > MAX_SLOW_RULINGS:
        raise WarCouncilError(TURN_IS_FULL)


def _sort(moves: Sequence[mv.Move]) -> _MovesByKind:
    """Splits a turn's moves by kind. After the first answer, only a correction is still taken as a ruling."""
    found, orders_open = _MovesByKind([], [], []), True
    for move in moves:
        if isinstance(move, mv.Correct) or (orders_open and isinstance(move, mv.Ruling)):
            found.rulings.append(move)
        elif orders_open and isinstance(move, mv.Order):
            found.orders.append(move)
        elif orders_open and isinstance(move, mv.Dice) and move.event:
            continue  # it is for `ChanceDice`
        else:
            found.answers.append(move)
            orders_open = orders_open and isinstance(move, mv.OwnDice)
    return found


@contextmanager
def _figures_in_range() -> Iterator[None]:
    """Turns a snapshot's failed check, inside the block, into a message for the user."""
    try:
        yield
    except ValidationError:
        raise WarCouncilError("That would take a figure past what a battle can hold.") from None
