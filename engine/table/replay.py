"""Answers the engine with the moves that people have made in one turn."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from warcouncil.errors import WarCouncilError
from warcouncil.rules.battle.action import who_rolls
from warcouncil.rules.battle.asking import Care, FightKind, PlayedOut, Purpose, Roll, Tending
from warcouncil.rules.battle.bonuses import itemised
from warcouncil.rules.battle.deck import GambitCard
from warcouncil.rules.battle.events import GambitSwapped
from warcouncil.rules.battle.fights import foe_figures
from warcouncil.rules.battle.lanes import Bools, Ints, Lanes, one
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.rolls import who
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Answers, Battle
from warcouncil.rules.battle.tending import usual_amount
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.gambit import Now
from warcouncil.scenario.heroes import SIDES
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.orders import Orders
from warcouncil.table.typed_dice import faces_of
from warcouncil.text import quoted

M = TypeVar("M", bound=mv.Move)


class OutOfMoves(Exception):  # noqa: N818 - a pause, not an error
    """The moves have run out. The battle is left exactly where it stopped."""

    def __init__(self, question: q.TableQuestion) -> None:
        self.question = question


class Script(NamedTuple):
    """What people have said in one turn, but for the rulings."""

    orders: Orders
    answers: tuple[mv.Move, ...]
    own_dice: bool  # as the turn opens


class Replay:
    """Gives the orders, and then the answers one by one, each checked against its question.

    What people leave to the app, `app` answers. Every lane gets the same answer, so a forecast can retrace the
    turn in many lanes before they part ways. `Answers` says what each method gives.
    """

    def __init__(self, script: Script, app: Answers) -> None:
        self.orders, self.answers, self.own_dice = script.orders, list(script.answers), script.own_dice
        self.app = app
        self.used = 0  # how many of the answers have been given
        self.auto = False  # the app answers the rest of the turn
        self.standing_orders = q.AskOrders(())
        self.moved_at = [0]  # how many events had been logged as the orders closed, and at each answer after that
        self._left_to_tactics = False  # the app also spends the slots of those for whom people did not choose
        self._all_act = False
        self._gift: Now | None = None

    def more(self, battle: Battle, question: q.TableQuestion) -> mv.Move:
        """Called when the answers have run out. It stops the turn, but a subclass may return a further move."""
        raise OutOfMoves(question)

    def _answer(self, battle: Battle, question: q.TableQuestion, *kinds: type[M]) -> M | None:
        """The move that answers the question, or None when the app is to answer it."""
        while not self.auto and (self.own_dice or not isinstance(question, q.AskDice)):
            if self.used == len(self.answers):
                self.answers.append(self.more(battle, question))
            move = self.answers[self.used]
            self.used += 1
            if battle.log is not None and not isinstance(question, q.AskOrders) and move != mv.TooLate():
                self.moved_at.append(len(battle.log))
            if isinstance(move, mv.OwnDice):
                self.own_dice = move.yes
            elif isinstance(move, mv.Auto):
                self.auto = True
            elif isinstance(move, kinds) and _is_for(move, question):
                return move
            elif isinstance(move, mv.Ruling):
                raise WarCouncilError("That can be done only between turns.")
            else:
                raise WarCouncilError(f"That does not answer the battle, which is waiting for {question.wants}.")
        return None

    def roll(self, battle: Battle, roll: Roll, lanes: Lanes) -> list[Ints]:
        if self.own_dice and not self.auto and (dice := one(roll.dice)):
            hero, side = (None, SIDES[roll.who]) if roll.purpose is Purpose.ARMY else (roll.who, None)
            question = q.AskDice(roll.purpose, hero, side, dice, roll.sides, itemised(roll.bonuses), roll.summed)
            if (move := self._answer(battle, question, mv.Dice)) and move.faces:
                return [np.full(battle.width, face, np.int8) for face in faces_of(question, move.faces)]
        return self.app.roll(battle, roll, lanes)

    def draw(self, battle: Battle, purpose: Purpose, unit: Unit, lanes: Lanes, tickets: Ints) -> Ints:
        return self.app.draw(battle, purpose, unit, lanes, tickets)

    def retires(self, battle: Battle, hero: int) -> Bools | None:
        if hero in self.orders.retires:
            return np.full(battle.width, self.orders.retires[hero])
        # Retiring comes before the orders close, so it must look ahead to see whether the app will be closing them.
        closing = next((move for move in self.answers if not isinstance(move, mv.OwnDice)), None)
        return self.app.retires(battle, hero) if isinstance(closing, mv.Auto) else None

    def await_orders(self, battle: Battle) -> None:
        self.standing_orders = self.orders.question(battle)
        self._left_to_tactics = self._answer(battle, self.standing_orders, mv.RollArmies) is None

    def engagement(self, battle: Battle, unit: Unit) -> tuple[Ints, Bools | None]:
        orders = self.standing_orders.orders_of(*unit.members)
        if not orders:
            return self.app.engagement(battle, unit)
        wish = np.full(battle.width, ENGAGEMENTS.index(orders.order.engagement), np.int8)
        return wish, np.full(battle.width, orders.order.gives_up)

    def casts(self, battle: Battle, unit: Unit, hero: int) -> Bools:
        """Where the hero spends a slot. The engine spends their first, so this moves the chosen one to the front."""
        if self._left_to_tactics and hero not in self.orders.casts:
            return self.app.casts(battle, unit, hero)
        level, slots = self.orders.casts.get(hero), list(battle.slots[hero])
        if level is None or level not in slots:
            return np.zeros(battle.width, bool)
        slots.remove(level)
        battle.slots = (*battle.slots[:hero], (level, *slots), *battle.slots[hero + 1 :])
        return np.ones(battle.width, bool)

    def next_unit(self, battle: Battle, waiting: Sequence[Unit]) -> Unit:
        if self._all_act or self.auto:
            return waiting[0]
        able = {members: unit for unit in waiting if (members := who(unit, who_rolls(battle, unit)))}
        if waiting[0] not in able.values() or not (move := self._answer(battle, q.AskWhoActs(tuple(able)), mv.Act)):
            return waiting[0]
        if move.hero is None:
            self._all_act = True
            return waiting[0]
        if not (chosen := [unit for unit in able.values() if move.hero in unit.members]):
            raise WarCouncilError("That hero is not waiting to act.")
        return chosen[0]

    def gambit(self, battle: Battle, unit: Unit, lanes: Lanes, drawn: Ints, eligible: Ints) -> Ints:
        self._gift = None
        while not self.auto:
            question = self._offer(battle, unit, one(drawn), one(eligible))
            match move := self._answer(battle, question, mv.TakeGambit, mv.SwapGambit, mv.ChooseGift, mv.TooLate):
                case mv.TooLate():
                    return np.full_like(drawn, NOTHING)
                case mv.TakeGambit():
                    return drawn if move.yes else np.full_like(drawn, NOTHING)
                case mv.SwapGambit():
                    if move.gambit not in (each.id for each in (question.gambit, *question.swaps)):
                        raise WarCouncilError(f"This unit is not eligible for the gambit {quoted(move.gambit)}.")
                    drawn[:], self._gift = battle.setup.deck.by_id[move.gambit].index, None
                    if battle.log is not None:
                        battle.log.append(GambitSwapped(question.gambit.id, move.gambit))
                case mv.ChooseGift():
                    if not question.gambit.gm_chooses:
                        raise WarCouncilError(f"What “{question.gambit.name}” does is not for the GM to choose.")
                    self._gift = move.now
        return self.app.gambit(battle, unit, lanes, drawn, eligible)

    def _offer(self, battle: Battle, unit: Unit, drawn: int, eligible: int) -> q.AskGambit:
        deck = battle.setup.deck
        gambit = deck.cards[drawn].gambit
        return q.AskGambit(
            who(unit, battle.standing(unit)),
            gambit.model_copy(update={"now": self._gift}) if self._gift else gambit,
            battle.setup.chart.cells[one(battle.this_turn.cell[unit])],
            swaps=tuple(deck.cards[place].gambit for place in deck.pile.places(eligible) if place != drawn),
        )

    def gift(self, battle: Battle, card: GambitCard) -> Now:
        return self._gift or card.gambit.now

    def heals(self, battle: Battle, unit: Unit, lanes: Lanes, now: Now) -> Bools:
        move = self._answer(battle, q.AskHealing(who(unit, battle.standing(unit)), now), mv.Heal, mv.TooLate)
        return (
            np.full(battle.width, move.yes) if isinstance(move, mv.Heal) else self.app.heals(battle, unit, lanes, now)
        )

    def fight(self, battle: Battle, unit: Unit, lanes: Lanes, foe: Ints, kind: FightKind) -> Bools | PlayedOut:
        fighters, name = who(unit, battle.standing(unit)), battle.setup.champions[unit.foe].names[one(foe)]
        question = q.AskFight(fighters, name, kind, *map(one, foe_figures(battle, unit, foe, kind)))
        match move := self._answer(battle, question, mv.TakeFight, mv.FightResult):
            case mv.TakeFight():
                if kind is FightKind.GUARD and not move.yes:
                    raise WarCouncilError("The FIGHT with the honour guard cannot be refused.")
                return np.full(battle.width, move.yes)
            case mv.FightResult():
                if len(move.damage) != len(fighters):
                    raise WarCouncilError("Give the damage for each hero who fought.")
                damage = dict(zip(fighters, move.damage, strict=True))
                return PlayedOut(move.won, [damage.get(hero, 0) for hero in unit.members])
        return self.app.fight(battle, unit, lanes, foe, kind)

    def tends(self, battle: Battle, tending: Tending) -> Care:
        """People are asked only when the rule has a patient, so that a quiet turn takes no more steps."""
        if self.auto or one(tending.proposed.patient) == NOTHING:
            return self.app.tends(battle, tending)
        question = _tending_question(battle, tending)
        if not (move := self._answer(battle, question, mv.Tend)):
            return self.app.tends(battle, tending)
        if move.patient is None:
            return Care(np.full(battle.width, NOTHING), np.zeros(battle.width, int))
        healer = battle.setup.heroes[move.hero].name
        if move.patient not in question.others:
            raise WarCouncilError(f"{healer} can tend only a hero who is hurt, standing and within reach.")
        if (amount := move.amount or question.amounts[question.others.index(move.patient)]) > question.left:
            raise WarCouncilError(f"{healer} has only {question.left} healing left.")
        return Care(np.full(battle.width, move.patient), np.full(battle.width, amount))


def _tending_question(battle: Battle, tending: Tending) -> q.AskTending:
    heroes, first, left = battle.setup.heroes, one(tending.proposed.patient), one(tending.left)
    lacking = {hero: heroes[hero].hit_points - one(battle.heroes.hit_points[hero]) for hero in tending.reach}
    hurt = [first, *(hero for hero, reached in tending.reach.items() if reached[0] and lacking[hero] and hero != first)]
    amounts = (min(usual_amount(heroes[hero]), lacking[hero], left) for hero in hurt)
    return q.AskTending(tending.healer, tuple(hurt), tuple(amounts), left)


def _is_for(move: Any, question: q.TableQuestion) -> bool:
    """Whether a move of the right kind is also about this very roll, unit and gambit."""
    match question:
        case q.AskDice():
            return bool(move == question.rolled(*move.faces))
        case q.AskGambit() if isinstance(move, mv.TakeGambit) and move.gambit != question.gambit.id:
            return False
        case q.AskGambit() | q.AskHealing() | q.AskFight() | q.AskTending() if not isinstance(move, mv.TooLate):
            return move.hero in question.who
    return True
