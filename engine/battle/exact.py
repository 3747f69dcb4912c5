"""Exact odds for the armies alone: every state is a lane, and every face goes through the army roll."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from warcouncil.battle.army import ArmyDice, army_bonuses, army_dice, move_track, points
from warcouncil.battle.bonuses import Items, itemised, total
from warcouncil.battle.lanes import ALLIES, ENEMY, Ints
from warcouncil.battle.setup import Setup
from warcouncil.battle.starting import new_battle
from warcouncil.battle.state import Battle
from warcouncil.battle.tactics import ByTactics
from warcouncil.dice import without_false_certainty
from warcouncil.scenario.battle import BattleScenario

Chances = NDArray[np.float64]
_SWINGS = np.arange(-2, 3, dtype=np.int16)


@dataclass(frozen=True, eq=False)
class ExactOdds:
    allies: float
    enemy: float
    undecided: float
    tracks: Ints  # from the allies' breaking to the enemy's
    track_by_turn: Chances  # a row for each turn from 0; a finished battle stays where it ended

    @property
    def still_open(self) -> Chances:
        """The chance that the battle is still open after each turn, from 0."""
        return self.track_by_turn[:, 1:-1].sum(axis=1)  # type: ignore[no-any-return]

    @property
    def length(self) -> Chances:
        """The chance that the battle lasts exactly each number of turns, from 0."""
        return -np.diff(self.still_open[:-1], prepend=1, append=0).clip(max=0)

    @property
    def mean_turns(self) -> float:
        return float(self.still_open[:-1].sum())


@cache
def dice_ways(dice: ArmyDice) -> Ints:
    """In how many ways the dice give each total, from 0."""
    faces = np.indices((dice.sides,) * dice.dice).reshape(dice.dice, -1) + 1
    return np.bincount(dice.kept(list(faces)))


@lru_cache(maxsize=1024)
def _swing_chances(allies: ArmyDice, enemy: ArmyDice, edge: int) -> Chances:
    """The chance of each of `_SWINGS` when the allies' modifiers are `edge` better."""
    ways = np.convolve(dice_ways(allies), dice_ways(enemy)[::-1])
    margins = np.arange(len(ways)) - (len(dice_ways(enemy)) - 1) + edge
    return np.bincount(points(margins) - _SWINGS[0], ways, len(_SWINGS)) / ways.sum()  # type: ignore[no-any-return]


def _armies_alone(scenario: BattleScenario, width: int) -> Battle:
    return new_battle(Setup(scenario.model_copy(update={"heroes": ()})), ByTactics(()), 0, np.zeros(width))


def first_roll(scenario: BattleScenario, side: int) -> tuple[ArmyDice, Items]:
    """What this side rolls on turn 1, and what it adds."""
    battle = _armies_alone(scenario, 1)
    battle.turn = 1
    return army_dice(battle, side), itemised(army_bonuses(battle, side))


def exact_odds(scenario: BattleScenario) -> ExactOdds:
    # A state is a track and a last winner. The three at each end of the track are broken, and stay so.
    tracks = np.arange(-scenario.allies.break_point, scenario.enemy.break_point + 1, dtype=np.int16)
    states = np.arange(3 * len(tracks))
    sources = states[3:-3].repeat(len(_SWINGS))
    battle = _armies_alone(scenario, len(sources))

    def state_of(battle: Battle) -> Ints:
        return 3 * (battle.armies.track - tracks[0]) + battle.armies.last_winner + 1  # type: ignore[no-any-return]

    def transition(turn: int) -> Chances:
        battle.turn = turn
        battle.armies.track, battle.armies.last_winner = tracks[sources // 3], sources % 3 - 1
        battle.armies.winner[:] = 0
        allies, enemy = (total(army_bonuses(battle, side), np.zeros_like(sources)) for side in (ALLIES, ENEMY))
        dice = army_dice(battle, ALLIES), army_dice(battle, ENEMY)
        chances = [_swing_chances(*dice, edge) for edge in (allies - enemy)[:: len(_SWINGS)].tolist()]
        move_track(battle, np.tile(_SWINGS, len(chances)))
        matrix = np.diag((states < 3) | (states >= len(states) - 3)).astype(float)
        np.add.at(matrix, (sources, state_of(battle)), np.concatenate(chances))
        return matrix

    limit = scenario.rules.turn_limit
    given = [modifier for army in scenario.armies for modifier in army.modifiers]
    changes = {1} | {m.from_turn for m in given} | {m.to_turn + 1 for m in given if m.to_turn}
    history = np.zeros((limit + 1, len(states)))
    history[0, state_of(battle)[0]] = 1
    for turn in range(1, limit + 1):
        if turn in changes:
            matrix = transition(turn)
        history[turn - 1].dot(matrix, out=history[turn])
    by_turn = history.reshape(limit + 1, len(tracks), 3).sum(axis=2)
    last = by_turn[-1]
    allies, enemy, undecided = without_false_certainty(np.array([last[-1], last[0], last[1:-1].sum()])).tolist()
    return ExactOdds(allies, enemy, undecided, tracks, without_false_certainty(by_turn))
