"""Odds from the exact state of a battle at the table.

The turn's opening is copied across many lanes, all of which retrace the moves made since. When the moves
run out, each lane gets dice of its own and plays on by the heroes' tactics.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.risk import held
from warcouncil.analysis.stats import Estimate, mean_of, share_of
from warcouncil.battle.lanes import Bools, Ints, one
from warcouncil.battle.play import Outcomes, play_on
from warcouncil.battle.setup import Unit
from warcouncil.battle.state import Answers, Battle
from warcouncil.battle.tactics import Trials
from warcouncil.battle.turn import play_turn
from warcouncil.dice import lane_keys
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.gambit import EachTurn, Gambit
from warcouncil.table import moves as mv
from warcouncil.table.orders import Order, legal_orders
from warcouncil.table.people import People
from warcouncil.table.questions import Offering, Question
from warcouncil.table.sitting import Opening, Sitting


@dataclass(frozen=True)
class Forecast:
    allies: Estimate
    enemy: Estimate
    down: tuple[Estimate, ...]  # for each hero

    @classmethod
    def of(cls, ends: Outcomes) -> "Forecast":
        wins = share_of(ends.winner > 0), share_of(ends.winner < 0)
        return cls(*wins, tuple(map(share_of, ends.down)))


def _copies(opening: Opening, numbers: Ints, answers: Answers | None = None) -> Battle:
    battle = opening.battle.take(np.zeros(len(numbers), np.intp))
    battle.lane = np.arange(len(numbers), dtype=np.int32)
    battle.key, battle.answers = lane_keys(battle.seed, numbers), answers or battle.answers
    return battle


def _futures(sitting: Sitting, battles: int, supposing: Sequence[mv.Move] = ()) -> Battle:
    """Many ways for the turn in progress to end."""
    opening = sitting.position.openings[-1]
    battle = _copies(opening, np.full(battles, sitting.number))
    app = battle.answers

    def part_ways(battle: Battle, question: Question) -> Iterable[mv.Move]:
        battle.key = lane_keys(battle.seed, np.arange(1, battles + 1))
        return *supposing, mv.WhoRolls(table=False), mv.Auto(to_the_end=True)

    battle.answers = People(sitting.moves[opening.moves_made :], app, opening.table_rolls, part_ways)
    play_turn(battle)
    battle.answers = app
    return battle


def forecast(sitting: Sitting, battles: int) -> Forecast:
    if sitting.position.question:
        return Forecast.of(play_on(_futures(sitting, battles)))
    end = Outcomes.of(sitting.position.battle, np.zeros(1, np.intp))
    allies, enemy, *down = (Estimate.exact(float(sure[0])) for sure in (end.winner > 0, end.winner < 0, *end.down))
    return Forecast(allies, enemy, tuple(down))


def forecast_from(opening: Opening, battles: int) -> Forecast:
    """The forecast as it stood at the start of a turn."""
    return Forecast.of(play_on(_copies(opening, np.arange(1, battles + 1))))


def turns_to_pay(gambit: Gambit, engagement: int) -> tuple[int, bool]:
    """How many more turns must be played for the gambit to pay in full, and whether it pays the army."""
    if gambit.mechanic == "flag":
        return max(engagement, 1) + 1, True  # a step a turn to Reserves, and then the next army roll
    if gambit.reward.moves_armies or gambit.mechanic == "shot":
        return len(gambit.stages) + 1, True
    if gambit.is_timed:
        return len(gambit.stages), False
    return int(gambit.each_turn != EachTurn() or bool(gambit.now.next_chart)), False


def chance_to_pay(sitting: Sitting, offer: Offering, battles: int) -> Estimate | None:
    """The chance that the battle lasts long enough for the gambit on offer to pay; None if it pays at once."""
    battle = sitting.position.battle
    turns, pays_the_army = turns_to_pay(offer.gambit, one(battle.heroes.engagement[offer.unit.first]))
    if not turns:
        return None
    ends = play_on(_futures(sitting, battles, [mv.Answer(yes=True)]), last_turn=battle.turn + turns)
    sat_out = (ends.winner != 0) & (not pays_the_army and not sitting.scenario.rules.heroes_fight_last_turn)
    return share_of(ends.turns - sat_out >= battle.turn + turns)


class Prospect(NamedTuple):
    down: Estimate  # any standing member
    damage: Estimate  # for each of them on average, as is reputation
    reputation: Estimate


class Outlook(NamedTuple):
    this_turn: Prospect
    to_the_end: Prospect  # keeping to this engagement, with the unit's other tactics


class _Ordered(Trials):
    """Each lane gives one unit one order this turn, and holds it at that engagement afterwards."""

    def __init__(self, battle: Battle, orders: Sequence[tuple[Unit, Order]], variant_of: Ints) -> None:
        heroes = battle.setup.heroes
        variants = [{unit.first: held(heroes[unit.first].tactics, order.engagement)} for unit, order in orders]
        super().__init__(heroes, variants, variant_of)
        self.turn, self.orders = battle.turn, orders

    def retires(self, battle: Battle, hero: int) -> Bools | None:
        return None if battle.turn == self.turn else super().retires(battle, hero)

    def engagement(self, battle: Battle, unit: Unit) -> tuple[Ints, Bools | None]:
        wish, gives_up = super().engagement(battle, unit)
        if battle.turn != self.turn:
            return wish, gives_up
        gives_up = np.zeros(battle.width, bool) if gives_up is None else gives_up
        for variant, (ordered, order) in enumerate(self.orders):
            if ordered == unit:
                lanes = self.variant_of == variant
                wish[lanes], gives_up[lanes] = ENGAGEMENTS.index(order.engagement), order.gives_up
        return wish, gives_up


def outlooks(sitting: Sitting, battles: int) -> dict[tuple[Unit, Order], Outlook]:
    """What each legal order risks and earns from here, while the units are declaring."""
    now = sitting.position.after_retiring(())
    orders = [(unit, order) for unit in now.units if now.anyone_stands(unit)[0] for order in legal_orders(now, unit)]
    if not orders:
        return {}
    answers = _Ordered(now, orders, np.arange(len(orders)).repeat(battles))
    battle = _copies(sitting.position.openings[-1], np.tile(np.arange(1, battles + 1), len(orders)), answers)
    play_turn(battle)
    horizons = Outcomes.of(battle, battle.lane), play_on(battle).in_order()

    def prospect(ends: Outcomes, unit: Unit, variant: int) -> Prospect:
        members = [hero for hero in unit.members if now.heroes.standing[hero][0]]
        lanes = slice(variant * battles, (variant + 1) * battles)
        return Prospect(
            share_of((ends.hit_points[members, lanes] == 0).any(axis=0)),
            mean_of((ends.damage[members, lanes] - now.heroes.damage[members]).mean(axis=0)),
            mean_of((ends.reputation[members, lanes] - now.heroes.reputation[members]).mean(axis=0)),
        )

    return {
        (unit, order): Outlook(*(prospect(ends, unit, variant) for ends in horizons))
        for variant, (unit, order) in enumerate(orders)
    }
