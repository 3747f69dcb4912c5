"""Applies an effect to the armies and the track, whether a mission, a scripted event or the GM calls for it."""

import numpy as np

from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.events import EffectApplied, TrackMoved
from warcouncil.rules.battle.lanes import SIGN, Ints, one
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.effects import ArmyEffect, Effect
from warcouncil.scenario.heroes import SIDES


def apply_effect(battle: Battle, effect: Effect, lanes: Ints, source: Source, name: str = "") -> None:
    """Applies it in these lanes, with no break check. What it adds to rolls is itemised by `source` and `name`."""
    armies, before = battle.armies, battle.armies.track
    for side, change in enumerate(effect.armies):
        _change_army(battle, side, change, lanes, (side, source, name))
    still_open = lanes[armies.winner[lanes] == 0]  # nothing changes the outcome or the track of a battle already won
    if effect.track:
        armies.track = before.copy()
        armies.track[still_open] += effect.track
        armies.count_points_lost(before)
    if effect.wins:
        armies.winner[still_open] = SIGN[SIDES.index(effect.wins)]

    if battle.log is not None and len(lanes):
        applied = effect if len(still_open) else effect.model_copy(update={"track": 0, "wins": None})
        battle.log.append(EffectApplied(source, name, applied))
        if applied.track:
            battle.log.append(TrackMoved(one(before), one(armies.track), applied.track, "effect"))


def _change_army(battle: Battle, side: int, change: ArmyEffect, lanes: Ints, item: tuple[int, Source, str]) -> None:
    armies = battle.armies
    if change.roll:
        if item not in armies.lasting:
            armies.lasting[item] = np.zeros(battle.width, np.int16)
        armies.lasting[item][lanes] += change.roll
    if change.fortifications:
        _add(armies.fortifications[side], lanes, change.fortifications, least=0)
    if change.size:
        armies.size[side] = np.full(battle.width, battle.size(side), np.int64)
        _add(armies.size[side], lanes, change.size, least=1)
    if change.break_point:
        _add(armies.break_point[side], lanes, change.break_point, least=1)
    if change.commander_killed:
        armies.commander_killed[side][lanes] = True
    if change.champions:
        armies.champions[side][lanes] |= battle.setup.champions[side].mask(change.champions)


def _add(row: Ints, lanes: Ints, amount: int, least: int) -> None:
    row[lanes] = np.maximum(row[lanes] + amount, least)
