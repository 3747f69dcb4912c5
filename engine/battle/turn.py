"""A Battle Turn, in the rulebook's order, and the state in which a battle starts."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from warcouncil.battle.action import act
from warcouncil.battle.answers import Answers
from warcouncil.battle.army import armies_roll, break_check, break_point
from warcouncil.battle.declare import declare
from warcouncil.battle.events import TurnBegan, TurnEnded
from warcouncil.battle.lanes import ALLIES, ENEMY, ENGAGED, Bools, Ints, one
from warcouncil.battle.mechanics import run_hooks
from warcouncil.battle.missions import advance_mission
from warcouncil.battle.setup import Setup, units_of
from warcouncil.battle.state import Armies, Battle, Drawn, Earned, Heroes, Turn
from warcouncil.dice import lane_keys


def play_turn(battle: Battle) -> None:
    begin_turn(battle)
    declare(battle)
    armies_roll(battle)
    finish_turn(battle)


def begin_turn(battle: Battle) -> None:
    battle.turn += 1
    # Whatever heroes earn from here on first counts on the next turn's roll.
    battle.now = Turn(battle.earned, np.zeros((2, battle.width), np.int16))
    battle.earned = Earned.nothing(battle.width)
    if battle.log is not None:
        battle.log.append(TurnBegan(battle.turn))


def finish_turn(battle: Battle) -> None:
    """Steps 3 and 4."""
    if not battle.setup.rules.heroes_fight_last_turn:
        battle.now.heroes_act = battle.armies.winner == 0
    waiting = list(battle.units)
    while waiting:
        unit = battle.answers.next_unit(battle, waiting)
        waiting.remove(unit)
        act(battle, unit)

    for unit in battle.units:
        run_hooks(battle, unit, lambda mechanic: mechanic.at_turn_end)
        advance_mission(battle, unit)
    if battle.units:
        break_check(battle)
    battle.heroes.turns_stood += battle.heroes.hit_points > 0
    if battle.log is not None:
        battle.log.append(snapshot(battle))


def is_over(battle: Battle) -> Bools:
    return (battle.armies.winner != 0) | (battle.turn >= battle.setup.rules.turn_limit)  # type: ignore[no-any-return]


def snapshot(battle: Battle) -> TurnEnded:
    return TurnEnded(
        battle.turn,
        one(battle.armies.track),
        tuple(one(break_point(battle, side)) for side in (ALLIES, ENEMY)),
        tuple(battle.heroes.hit_points[:, 0].tolist()),
        tuple(battle.heroes.reputation[:, 0].tolist()),
    )


def muster(setup: Setup, answers: Answers, seed: int, numbers: ArrayLike) -> Battle:
    """The battles with these numbers, before their first turn."""
    scenario, key = setup.scenario, lane_keys(seed, numbers)
    width, armies, start = len(key), scenario.armies, scenario.start

    def rows(values: ArrayLike, dtype: DTypeLike) -> Ints:
        return np.array(values, dtype)[..., None].repeat(width, axis=-1)

    def each_hero(value: int, dtype: DTypeLike) -> Ints:
        return np.full((len(setup.heroes), width), value, dtype)

    # Bitmasks are as narrow as their sets allow, since every array is copied as lanes are dropped.
    cards = setup.deck.pile.dtype if setup.heroes else np.uint8
    slots = np.min_scalar_type(2 ** (1 + max(map(len, setup.slots), default=0)) - 1)
    champions = [2 ** len(army.champions) - 1 for army in armies]
    return Battle(
        setup,
        answers,
        int(seed),
        key,
        np.arange(width, dtype=np.int32),
        units_of(setup.heroes),
        Armies(
            track=rows(start.track, np.int16),
            last_winner=rows({"allies": 1, "none": 0, "enemy": -1}[start.last_winner], np.int8),
            winner=rows(0, np.int8),
            worst_deficit=rows([max(-start.track, 0), max(start.track, 0)], np.int16),
            break_point=rows([army.break_point for army in armies], np.int16),
            commander_killed=rows([army.commander_killed for army in armies], bool),
            fortifications=rows([army.fortifications for army in armies], np.int16),
            lasting=rows([0, 0], np.int16),
        ),
        Heroes(
            standing=rows([hero.starting_hit_points > 0 for hero in setup.heroes], bool),
            hit_points=rows([hero.starting_hit_points for hero in setup.heroes], np.int16),
            damage=each_hero(0, np.int32),
            reputation=each_hero(0, np.int32),
            turns_stood=each_hero(0, np.int8),
            fights=each_hero(0, np.int8),
            gambits=each_hero(0, np.int8),
            spent_slots=each_hero(0, slots),
            lost_relic=each_hero(False, bool),
            engagement=each_hero(ENGAGED, np.int8),
            stage=each_hero(0, np.int16),
            held=each_hero(0, cards),
            next_chart=each_hero(0, np.int16),
            bearer=each_hero(0, np.int8),
        ),
        Drawn(rows(0, cards), rows(0, cards), rows([0, 0], cards), rows(champions, np.min_scalar_type(max(champions)))),
        Earned.nothing(width),
        Turn(Earned.nothing(width), np.zeros((2, width), np.int16)),
    )
