"""Odds from the exact state of a battle at the table, and what is at stake in each choice that is open.

The turn's opening is loaded into many lanes, all of which retrace the moves made since. Where the moves run out,
each lane gets dice of its own and plays on by the heroes' tactics, with each unit keeping to its orders. The lanes
are in blocks: one for things as they stand, and one for each choice. A run costs much the same however wide it
is, so all the blocks are played side by side, on the same dice.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.stats import Estimate, mean_of, share_of
from warcouncil.rules.battle.lanes import SIGN, Ints
from warcouncil.rules.battle.play import Outcomes, play_on
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.scenario.gambit import EachTurn, Gambit
from warcouncil.scenario.heroes import SIDES
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.futures import Futures
from warcouncil.table.game import Game
from warcouncil.table.knowledge import PlayersKnowledge

BATTLES = 3000  # for things as they stand
ORDER_BATTLES, ANSWER_BATTLES = 800, 3000  # for each engagement, and for each answer to a gambit or FIGHT
_MOST_FOR_CHOICES = 40_000  # battles, which a large party's orders share
STRAGGLERS = 0.005  # the share of a block's battles that need not be played to their end
WEIGHED = mv.Engage | mv.TakeGambit | mv.Heal | mv.TakeFight  # the moves that have stakes


class Prospect(NamedTuple):
    """What is still to come for a unit."""

    down: Estimate  # any member who now stands
    damage: Estimate  # for each of them on average, as is reputation
    reputation: Estimate


class Stakes(NamedTuple):
    this_turn: Prospect
    to_the_end: Prospect  # keeping to that engagement, with the unit's other tactics
    army_wins: Estimate  # the unit's own


@dataclass(frozen=True)
class Forecast:
    allies: Estimate
    enemy: Estimate
    down: tuple[Estimate, ...]  # for each hero
    battles: int  # 0 if the battle is over, and the figures certain
    stakes: Mapping[mv.Move, Stakes]  # of each engagement, or of yes and no
    pays: Estimate | None = None  # that the battle lasts long enough for the gambit on offer to pay, if it needs time


def forecast(game: Game, knowledge: PlayersKnowledge | None = None, *, with_stakes: bool = True) -> Forecast:
    """The true forecast or, given the players' `knowledge`, the one as far as they know."""
    question, latest = game.position.question, game.record.latest
    if not question:
        return settled(latest)
    scenario = game.record.scenario
    choices = _choices(question, knowledge) if with_stakes else []
    each = ORDER_BATTLES if isinstance(question, q.AskOrders) else ANSWER_BATTLES
    each = min(each, _MOST_FOR_CHOICES // max(len(choices), 1))
    futures = Futures(game, [(None, BATTLES), *((choice, each) for choice in choices)], knowledge)
    battle = futures.battle
    futures.play_opening()
    after_turn = Outcomes.of(battle, battle.lane)
    battle.answers = futures.app
    ends = play_on(battle, partial(_call_the_stragglers, futures.blocks)).in_order()

    as_it_stands, *blocks = futures.blocks
    stakes = {
        choice: _stakes(scenario, latest, choice, after_turn, ends, block)
        for choice, block in zip(choices, blocks, strict=True)
    }
    pays = _chance_to_pay(scenario, latest, question, ends, blocks[0]) if blocks else None
    winner = ends.winner[as_it_stands]
    down = tuple(
        share_of(ends.down[at, as_it_stands]) if hero.status == "standing" else _certain(hero.status == "down")
        for at, hero in enumerate(latest.heroes)
    )
    if latest.winner:  # the heroes are playing out the last turn
        return Forecast(
            _certain(latest.winner == "allies"), _certain(latest.winner == "enemy"), down, BATTLES, stakes, pays
        )
    return Forecast(share_of(winner > 0), share_of(winner < 0), down, BATTLES, stakes, pays)


def _call_the_stragglers(blocks: Sequence[slice], battle: Battle) -> None:
    """Once hardly a lane of any block is still open, ends each of those in favour of whoever is ahead.

    They would take a quarter of the time, and could move a chance by far less than its margin.
    """
    armies, edges = battle.armies, [0, *(block.stop for block in blocks)]
    is_open = armies.winner == 0
    if battle.width > edges[-1] * 2 * STRAGGLERS or battle.turn >= battle.setup.rules.turn_limit:
        return
    still_open, _ = np.histogram(battle.lane[is_open], edges)
    if (still_open <= np.diff(edges) * STRAGGLERS).all():
        ahead = np.where(armies.track == 0, 1 - 2 * (battle.lane % 2), np.sign(armies.track))
        armies.winner[is_open] = ahead[is_open]


def _certain(happens: bool) -> Estimate:
    return Estimate.exact(float(happens))


def settled(state: Snapshot) -> Forecast:
    """The forecast for a battle that is over."""
    down = tuple(_certain(hero.hit_points == 0) for hero in state.heroes)
    return Forecast(_certain(state.winner == "allies"), _certain(state.winner == "enemy"), down, 0, {})


def _choices(question: q.TableQuestion, knowledge: PlayersKnowledge | None) -> Sequence[mv.Move]:
    match question:
        case q.AskOrders(units):
            known = [unit for unit in units if not knowledge or set(unit.who) - knowledge.hidden.heroes]
            return [order for unit in known for order in unit.legal]
        case q.AskGambit() | q.AskHealing() | q.AskFight():
            return [move for move in question.moves if isinstance(move, WEIGHED)]
    return []


def _stakes(
    scenario: BattleScenario, latest: Snapshot, choice: mv.Move, after_turn: Outcomes, ends: Outcomes, block: slice
) -> Stakes:
    hero = vars(choice)["hero"]
    members = list(latest.standing(latest.unit_of(hero)))

    def gained(figures: Ints, so_far: list[int]) -> Estimate:
        return mean_of(figures[members, block].mean(axis=0) - np.mean(so_far))

    def prospect(outcomes: Outcomes) -> Prospect:
        return Prospect(
            share_of((outcomes.hit_points[members, block] == 0).any(axis=0)),
            gained(outcomes.damage, [latest.heroes[member].damage for member in members]),
            gained(outcomes.reputation, [latest.heroes[member].reputation for member in members]),
        )

    side = scenario.heroes[hero].side
    wins = _certain(latest.winner == side) if latest.winner else share_of(ends.winner[block] == SIGN[SIDES.index(side)])
    return Stakes(prospect(after_turn), prospect(ends), wins)


def _chance_to_pay(
    scenario: BattleScenario, latest: Snapshot, question: q.TableQuestion, ends: Outcomes, accepted: slice
) -> Estimate | None:
    if not isinstance(question, q.AskGambit):
        return None
    turns, pays_the_army = turns_to_pay(question.gambit, latest.unit_of(question.who[0]).engagement)
    if not turns:
        return None
    played = ends.turns[accepted]
    if not pays_the_army and not scenario.rules.heroes_fight_last_turn:
        played = np.where(ends.winner[accepted] == 0, played, played - 1)
    return _certain(False) if latest.winner else share_of(played >= latest.turn + turns)


def turns_to_pay(gambit: Gambit, engagement: Engagement) -> tuple[int, bool]:
    """How many more turns must be played for the gambit to pay in full, and whether it pays the army."""
    turns = len(gambit.stages)
    if gambit.special.engagement == "stay_or_step_back":
        turns = max(ENGAGEMENTS.index(engagement), 1)  # a step a turn, to Reserves
    if gambit.reward.moves_armies or gambit.special.helps_next_army_roll:
        return turns + 1, True
    if not gambit.is_timed and (gambit.each_turn != EachTurn() or gambit.now.next_chart):
        return 1, False
    return turns, False
