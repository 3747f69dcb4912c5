"""A Battle Turn, in the rulebook's order. What happens between turns is in `scripted_events.py`."""

from collections.abc import Callable

from warcouncil.meter import spend
from warcouncil.rules.battle.action import act, count_deeds
from warcouncil.rules.battle.army import armies_roll, break_check
from warcouncil.rules.battle.arrays import Earned, ThisTurn
from warcouncil.rules.battle.cost import work_of_a_turn
from warcouncil.rules.battle.declare import declare
from warcouncil.rules.battle.events import TurnBegan, TurnEnded
from warcouncil.rules.battle.hooks import run_hooks
from warcouncil.rules.battle.lanes import Bools
from warcouncil.rules.battle.missions import advance_mission
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tending import tend_the_hurt


def play_turn(battle: Battle, step_two: Callable[[Battle], None] = armies_roll) -> None:
    """Plays one turn in every lane. To ask "what if the army roll went so", give another `step_two`."""
    spend(work_of_a_turn(battle))
    _begin(battle)
    declare(battle)
    step_two(battle)
    _units_act(battle)
    _end(battle)


def _begin(battle: Battle) -> None:
    battle.turn += 1
    battle.events_checked = False
    # Whatever heroes earn from here on first counts on the next turn's roll.
    battle.this_turn = ThisTurn.opening(battle.earned)
    battle.earned = Earned.nothing(battle.width)
    if battle.log is not None:
        battle.log.append(TurnBegan(battle.turn))


def _units_act(battle: Battle) -> None:
    if not battle.setup.rules.heroes_fight_last_turn:
        battle.this_turn.heroes_act = battle.armies.winner == 0
    waiting = list(battle.units)
    while waiting:
        unit = battle.answers.next_unit(battle, waiting)
        waiting.remove(unit)
        act(battle, unit)
    count_deeds(battle)


def _end(battle: Battle) -> None:
    tend_the_hurt(battle)
    for unit in battle.units:
        run_hooks(battle, unit, "at_turn_end")
        advance_mission(battle, unit)
    if battle.units:
        break_check(battle)
    battle.plot.offer[:] = NOTHING  # an offer stands for one turn
    battle.heroes.turns_stood += battle.heroes.hit_points > 0
    if battle.log is not None:
        battle.log.append(TurnEnded())


def is_over(battle: Battle) -> Bools:
    """Between turns: where an army has won, or the battle has run out of turns."""
    over: Bools = (battle.armies.winner != 0) | (battle.turn >= battle.setup.rules.turn_limit or battle.by_the_gm.truce)
    return over
