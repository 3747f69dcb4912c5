"""Opens a table save in format 1, which held only a scenario, a seed and untagged moves.

It is played once from the start, with each move given its tags as its question comes up. From then on it is a
game like any other. The frozen saves in the tests hold the rules to what format 1 relied on.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from warcouncil.dice import MAX_NUMBER, MAX_SEED
from warcouncil.errors import WarCouncilError
from warcouncil.meter import TooMuchWorkError, spend
from warcouncil.rules.battle.setup import champion_ids, unit_of
from warcouncil.rules.battle.state import Answers, Battle
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.base import Model
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.gambit import GambitId
from warcouncil.scenario.heroes import Side
from warcouncil.scenario.validation import FaultError, validated
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.game import Game
from warcouncil.table.orders import check_order
from warcouncil.table.position import play_from
from warcouncil.table.replay import OutOfMoves, Replay, Script
from warcouncil.text import plain

_WORK_OF_TAGGING = 700  # one move, in hero-turns

_Number = Annotated[int, Field(ge=-1_000_000, le=1_000_000, strict=True)]
_Place = Annotated[int, Field(ge=0, le=99, strict=True)]


class _OldMove(Model):
    """The keys of every kind of format 1 move. Heroes and champions were given by their places."""

    do: Literal[
        "declare", "dice", "act", "swap", "answer", "fought", "rolls", "auto", "hit_points", "reputation", "track",
        "modifier", "commander", "champion", "end", "recover", "hand_off", "regroup",
    ]  # fmt: skip
    engagements: tuple[Engagement, ...] = Field((), max_length=20)  # one for each unit, in order
    give_up: tuple[_Place, ...] = Field((), max_length=20)
    retire: tuple[_Place, ...] = Field((), max_length=20)
    slots: tuple[tuple[_Place, _Place], ...] = Field((), max_length=20)  # a hero, and the level spent
    faces: tuple[_Number, ...] = Field((), max_length=100)
    damage: tuple[_Number, ...] = Field((), max_length=20)  # for each member, standing or not
    hero: _Place | None = None
    join: _Place | None = None
    to: _Number | None = None
    champion: _Place = 0
    gambit: GambitId | None = None
    side: Side = "allies"
    modifier: Modifier | None = None
    yes: bool = False
    won: bool = False
    table: bool = False
    to_the_end: bool = False


class _OldSave(Model):
    scenario: mv.SavedScenario
    seed: int = Field(ge=0, le=MAX_SEED, strict=True)
    number: int = Field(1, ge=1, le=MAX_NUMBER, strict=True)
    moves: tuple[_OldMove, ...] = Field((), fail_fast=True)


def migrate(data: dict[str, Any]) -> Game:
    """The game in the data of a format 1 save, less its `format` key."""
    save = _read(data)
    old = deque(save.moves)
    own_dice = old.popleft().table if old and old[0].do == "rolls" else False
    game = Game.begin(save.scenario, save.seed, save.number, own_dice=own_dice)
    try:
        while old:
            game = _one_turn(game, old)
        _ = game.position
    except TooMuchWorkError:
        raise
    except WarCouncilError as error:
        raise WarCouncilError(
            f"Move {len(save.moves) - len(old)} of the saved battle cannot be played. {error}"
        ) from None
    return game


def _read(data: dict[str, Any]) -> _OldSave:
    if isinstance(moves := data.get("moves"), list):  # typed dice were saved as bare lists
        data = data | {"moves": [{"do": "dice", "faces": move} if isinstance(move, list) else move for move in moves]}
    try:
        return validated(_OldSave, data)
    except FaultError as fault:
        if len(fault.path) < 2 or fault.path[0] != "moves":
            raise
        keys = "".join(f", {plain(step[:40])}" for step in fault.path[2:] if isinstance(step, str))
        raise WarCouncilError(f"Move {int(fault.path[1]) + 1}{keys}: {fault.cause}") from None


def _one_turn(game: Game, old: deque[_OldMove]) -> Game:
    """Takes one turn's moves from the front of `old`, or all that are left of an unfinished one."""
    moves: list[mv.Move] = []
    while old and (ruling := _ruling(game, old[0])):
        spend(_WORK_OF_TAGGING)
        moves.append(ruling)
        old.popleft()
    game = replace(game, moves=tuple(moves))
    if not old:
        return game
    first = old.popleft()
    if first.do == "auto":  # which left every order to tactics
        game = game.keeping({})
    if first.do == "auto" and first.to_the_end:
        return game.play(mv.Auto(to_the_end=True))
    if first.do == "auto":
        game = replace(game, moves=(*moves, mv.Auto()))
        return game.with_turn(game.position)

    # Heroes retire before the engine asks for the other orders, so it is told of them first.
    retirements = [validated(mv.Retire, {"hero": hero}) for hero in first.retire]
    opening, script = replace(game, moves=(*moves, *retirements)).open_turn()
    if first.do != "declare" or opening.is_over or len(first.engagements) != len(opening.state.units):
        raise WarCouncilError("The battle is not waiting for that.")
    tagged: list[mv.Move] = []
    orders = partial(_orders, opening, first, retirements)
    position = play_from(opening, script, game.seed, game.number, partial(_Tagging, orders, old, tagged))
    game = replace(game, moves=(*game.moves, *tagged))
    if tagged[-1:] == [mv.Auto(to_the_end=True)]:
        return game.with_turn(position).keeping({}).played_out()
    return game.with_turn(position) if position.turn_is_finished else game


def _ruling(game: Game, move: _OldMove) -> mv.Move | None:
    """The move as one made between turns, or None if it is not that kind."""
    keys = move.model_dump(exclude_unset=True)
    match move.do:
        case "rolls":
            return mv.OwnDice(yes=move.table)
        case "hit_points":
            keys["wound"] = True
        case "commander":
            keys = {"do": "effect", "effect": {move.side: {"commander_killed": True}}}
        case "champion":
            ids = dict(enumerate(champion_ids(game.scenario.army(move.side).champions)))
            keys["champion"] = ids.get(move.champion, "")
        case "end":
            keys["do"] = "end_gambit"
        case "hand_off":
            keys["taker"] = keys.pop("to", None)
        case "reputation" | "track" | "modifier" | "recover" | "regroup":
            pass
        case _:
            return None
    return validated(mv.MOVES[keys["do"]], keys)


def _orders(
    opening: BetweenTurns, move: _OldMove, retirements: list[mv.Retire], question: q.AskOrders
) -> list[mv.Order]:
    """Today's orders for one old "declare" move, which held every unit's, without those that would stand anyway."""
    orders: list[mv.Order] = [*retirements]
    for unit, engagement in zip(opening.state.units, move.engagements, strict=True):
        standing = question.orders_of(*unit.members)
        if standing and standing.legal:
            order = mv.Engage(hero=standing.who[0], engagement=engagement, gives_up=unit.members[0] in move.give_up)
            if order != standing.order:
                orders.append(order)
    orders += [validated(mv.Cast, {"hero": hero, "level": level}) for hero, level in move.slots]
    for each in orders:
        check_order(opening.scenario, question, each)
    return orders


class _Tagging(Replay):
    """Answers each question with the next of the `old` moves, and adds it to `tagged` in today's form."""

    def __init__(
        self,
        declared: Callable[[q.AskOrders], list[mv.Order]],
        old: deque[_OldMove],
        tagged: list[mv.Move],
        script: Script,
        app: Answers,
    ) -> None:
        super().__init__(script, app)
        self._declared, self._old, self._tagged = declared, old, tagged

    def await_orders(self, battle: Battle) -> None:
        orders = self._declared(self.orders.question(battle))
        self.orders = self.orders.replaced_by(orders)
        self.answers.append(mv.RollArmies())
        self._tagged += [*orders, mv.RollArmies()]
        super().await_orders(battle)

    def more(self, battle: Battle, question: q.TableQuestion) -> mv.Move:
        if not self._old:
            raise OutOfMoves(question)
        spend(_WORK_OF_TAGGING)
        keys = self._keys(battle, self._old.popleft(), question)
        self._tagged.append(validated(mv.MOVES[keys["do"]], keys))
        return self._tagged[-1]

    def _keys(self, battle: Battle, move: _OldMove, question: q.TableQuestion) -> dict[str, Any]:
        match move.do, question:
            case "rolls", _:
                return {"do": "own_dice", "yes": move.table}
            case "auto", _:
                return {"do": "auto", "to_the_end": move.to_the_end}
            case "act", _:
                return {"do": "act", "hero": move.hero}
            case "dice", q.AskDice():
                return question.rolled(*move.faces).model_dump()
            case "swap", q.AskGambit(who):
                return {"do": "swap", "hero": who[0], "gambit": move.gambit}
            case "answer", q.AskGambit(who, gambit):
                return {"do": "gambit", "hero": who[0], "gambit": gambit.id, "yes": move.yes}
            case "answer", q.AskHealing(who):
                return {"do": "heal", "hero": who[0], "yes": move.yes}
            case "answer", q.AskFight(who):
                return {"do": "fight", "hero": who[0], "yes": move.yes}
            case "fought", q.AskFight(who):
                damage = zip(unit_of(battle.units, who[0]).members, move.damage, strict=False)
                return {"do": "fought", "hero": who[0], "won": move.won, "damage": [n for at, n in damage if at in who]}
        raise WarCouncilError(f"The battle is waiting for {question.wants}.")
