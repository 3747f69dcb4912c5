"""The answers at the table: the next move in the list, checked against the question."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from warcouncil.battle.action import who_rolls
from warcouncil.battle.asking import FightKind, PlayedOut, Purpose, Roll
from warcouncil.battle.bonuses import itemised
from warcouncil.battle.deck import Card
from warcouncil.battle.events import Ruled
from warcouncil.battle.lanes import Bools, Ints, Lanes, one
from warcouncil.battle.setup import Unit
from warcouncil.battle.state import Answers, Battle
from warcouncil.errors import WarCouncilError
from warcouncil.scenario.base import spoken
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.gambit import Now
from warcouncil.table import moves as mv
from warcouncil.table import questions as ask
from warcouncil.table.orders import Order, legal_orders, unspent_slots
from warcouncil.text import listed, quoted

M = TypeVar("M")


class Waiting(Exception):  # noqa: N818 - a pause, not an error
    """The moves have run out. The battle is left exactly where it stopped."""

    def __init__(self, question: ask.Question) -> None:
        self.question = question


def wait(battle: Battle, question: ask.Question) -> Iterable[mv.Move]:
    raise Waiting(question)


class People:
    """Answers every lane alike, so a forecast can retrace a turn in many lanes before they part ways."""

    def __init__(
        self,
        moves: Iterable[mv.Move],
        app: Answers,
        table_rolls: bool = False,
        when_silent: Callable[[Battle, ask.Question], Iterable[mv.Move]] = wait,
    ) -> None:
        self.moves, self.app, self.table_rolls, self._when_silent = deque(moves), app, table_rolls, when_silent
        self.auto_until = 0  # the last turn handed to the app
        self._declared: mv.Declare | None = None  # one move holds the whole of step 1
        self._all_act_in = self._declared_in = 0

    def _next(self, battle: Battle, question: ask.Question, *kinds: type[M]) -> M | None:
        """The move that answers the question, or None when the app is to answer it."""
        while battle.turn > self.auto_until:
            if isinstance(question, ask.Rolling) and not self.table_rolls:
                break
            if not self.moves:
                self.moves.extend(self._when_silent(battle, question))
            match move := self.moves.popleft():
                case mv.WhoRolls():
                    self.table_rolls = move.table
                case mv.Auto():
                    self.auto_until = battle.setup.rules.turn_limit if move.to_the_end else battle.turn
                case _ if isinstance(move, kinds):
                    return move
                case mv.Ruling():
                    raise WarCouncilError("That can be done only between turns.")
                case _:
                    raise WarCouncilError(f"The battle is waiting for {question.wants}.")
        return None

    def roll(self, battle: Battle, roll: Roll, lanes: Lanes) -> list[Ints]:
        if dice := one(roll.dice):
            question = ask.Rolling(roll.purpose, roll.who, dice, roll.sides, itemised(roll.bonuses), roll.summed)
            if (move := self._next(battle, question, mv.Dice)) and move.faces:
                return [np.full(battle.width, face, np.int8) for face in question.faces(move.faces)]
        return self.app.roll(battle, roll, lanes)

    def draw(self, battle: Battle, purpose: Purpose, unit: Unit, lanes: Lanes, tickets: Ints) -> Ints:
        return self.app.draw(battle, purpose, unit, lanes, tickets)

    def gift(self, battle: Battle, card: Card) -> Now:
        return card.gambit.now

    def await_orders(self, battle: Battle) -> None:
        if self._declared_in == battle.turn:
            return
        self._declared_in = battle.turn
        self._declared = self._next(battle, ask.Declaring(), mv.Declare)
        if self._declared:
            _check_declaration(battle, self._declared)

    def retires(self, battle: Battle, hero: int) -> Bools | None:
        self.await_orders(battle)
        if not (move := self._declared):
            return self.app.retires(battle, hero)
        return np.full(battle.width, hero in move.retire)

    def engagement(self, battle: Battle, unit: Unit) -> tuple[Ints, Bools | None]:
        if not (move := self._declared):
            return self.app.engagement(battle, unit)
        order = Order(move.engagements[battle.units.index(unit)], unit.first in move.give_up)
        if battle.anyone_stands(unit)[0] and order not in (legal := legal_orders(battle, unit)):
            allowed = listed((spoken(order.engagement) for order in legal if not order.gives_up), "or")
            raise WarCouncilError(f"{_name(battle, unit.first)} must be {allowed} this turn.")
        wish = np.full(battle.width, ENGAGEMENTS.index(order.engagement), np.int8)
        return wish, np.full(battle.width, order.gives_up)

    def casts(self, battle: Battle, unit: Unit, hero: int) -> Bools:
        if not (move := self._declared):
            return self.app.casts(battle, unit, hero)
        level, unspent = dict(move.slots).get(hero), unspent_slots(battle, unit, hero)
        if level is not None and level not in unspent:
            raise WarCouncilError(f"{_name(battle, hero)} cannot spend a level {level} slot this turn.")
        if level is not None:
            spent, slots = one(battle.heroes.slots_spent[hero]), list(battle.slots[hero])
            slots.insert(spent, slots.pop(slots.index(level, spent)))
            battle.slots = (*battle.slots[:hero], tuple(slots), *battle.slots[hero + 1 :])
        return np.full(battle.width, level is not None)

    def next_unit(self, battle: Battle, waiting: Sequence[Unit]) -> Unit:
        if self._all_act_in == battle.turn or battle.turn <= self.auto_until:
            return waiting[0]
        able = tuple(unit for unit in waiting if any(rolls[0] for rolls in who_rolls(battle, unit)))
        if waiting[0] not in able or not (move := self._next(battle, ask.Ordering(able), mv.Act)):
            return waiting[0]
        if move.hero is None:
            self._all_act_in = battle.turn
            return waiting[0]
        if not (chosen := [unit for unit in able if move.hero in unit.members]):
            raise WarCouncilError("That hero is not waiting to act.")
        return chosen[0]

    def gambit(self, battle: Battle, unit: Unit, lanes: Lanes, drawn: Ints, eligible: Ints) -> Ints:
        cards = battle.setup.deck.cards
        allowed = {card.gambit.id: card for card in cards if eligible[0] & card.bit}
        while True:
            offer = ask.Offering(unit, cards[drawn[0]].gambit, tuple(card.gambit for card in allowed.values()))
            self._offered = offer.gambit
            match move := self._next(battle, offer, mv.Answer, mv.Swap):
                case mv.Answer():
                    return drawn if move.yes else np.full_like(drawn, -1)
                case mv.Swap() if move.gambit in allowed:
                    drawn[:] = allowed[move.gambit].index
                    if battle.log is not None:
                        swap = f"“{offer.gambit.name}” for “{allowed[move.gambit].gambit.name}”"
                        battle.log.append(Ruled(f"The GM swapped {swap}."))
                case mv.Swap():
                    raise WarCouncilError(f"This unit is not eligible for the gambit {quoted(move.gambit)}.")
                case _:
                    return self.app.gambit(battle, unit, lanes, drawn, eligible)

    def heals(self, battle: Battle, unit: Unit, lanes: Lanes, now: Now) -> Bools:
        move = self._next(battle, ask.Healing(unit, self._offered), mv.Answer)
        return np.full(battle.width, move.yes) if move else self.app.heals(battle, unit, lanes, now)

    def fight(self, battle: Battle, unit: Unit, lanes: Lanes, foe: Ints, kind: FightKind) -> Bools | PlayedOut:
        match move := self._next(battle, ask.Facing(unit, one(foe), kind), mv.Answer, mv.FightResult):
            case mv.Answer(yes=False) if kind is FightKind.GUARD:
                raise WarCouncilError("The FIGHT with the honour guard cannot be refused.")
            case mv.Answer():
                return np.full(battle.width, move.yes)
            case mv.FightResult() if len(move.damage) != len(unit.members):
                raise WarCouncilError("Give the damage for each member of the unit.")
            case mv.FightResult():
                return PlayedOut(move.won, move.damage)
        return self.app.fight(battle, unit, lanes, foe, kind)


def _name(battle: Battle, hero: int) -> str:
    return battle.setup.heroes[hero].name


def _check_declaration(battle: Battle, move: mv.Declare) -> None:
    if len(move.engagements) != len(battle.units):
        raise WarCouncilError(f"Give an engagement for each of the {len(battle.units)} units.")
    standing = set(np.flatnonzero(battle.heroes.standing[:, 0]).tolist())
    if not standing.issuperset(move.retire):
        raise WarCouncilError("Only a standing hero can retire.")
    if not all(hero in standing and battle.setup.slots[hero] for hero, _ in move.slots):
        raise WarCouncilError("Only a standing hero with spell slots can spend one, under the spell slots rule.")
