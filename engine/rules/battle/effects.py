"""How each effect is played, whether a mission, a scripted event or the GM calls for it.

`scenario/effects.py` declares them, and the two must agree.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.damage import lose_hit_points
from warcouncil.rules.battle.events import EffectApplied, Healed, Hurt, TrackMoved
from warcouncil.rules.battle.lanes import SIGN, Ints, one
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.armies import Champion
from warcouncil.scenario.effects import ARMY_EFFECTS, BATTLE_EFFECTS, Effect
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.clauses import check_covered, in_use


class AffectedArmy(NamedTuple):
    """The army that an effect changes, in these lanes, and what the effect is itemised as."""

    side: int
    lanes: Ints
    source: Source
    name: str


def apply_effect(battle: Battle, effect: Effect, lanes: Ints, source: Source, name: str = "") -> None:
    """Applies it in these lanes, with no break check. What it adds to rolls is itemised by `source` and `name`."""
    if not len(lanes):
        return
    still_open = lanes[battle.armies.winner[lanes] == 0]  # nothing changes the outcome or the track of a battle won
    if battle.log is not None:
        applied = effect if len(still_open) else Effect(allies=effect.allies, enemy=effect.enemy)
        battle.log.append(EffectApplied(source, name, applied))
    if len(still_open):
        for key, value in in_use(effect, BATTLE_EFFECTS).items():
            ON_THE_BATTLE[key](battle, still_open, value)
    for side, change in enumerate(effect.armies):
        for key, value in in_use(change, ARMY_EFFECTS).items():
            ON_AN_ARMY[key](battle, AffectedArmy(side, lanes, source, name), value)


def _move_track(battle: Battle, lanes: Ints, points: int) -> None:
    armies, before = battle.armies, battle.armies.track
    armies.track = before.copy()
    armies.track[lanes] += points
    armies.count_points_lost(before)
    if battle.log is not None:
        battle.log.append(TrackMoved(one(before), one(armies.track), points, "effect"))


def _win(battle: Battle, lanes: Ints, side: Side) -> None:
    battle.armies.winner[lanes] = SIGN[SIDES.index(side)]


def _add_to_rolls(battle: Battle, army: AffectedArmy, bonus: int) -> None:
    lasting, item = battle.armies.lasting, (army.side, army.source, army.name)
    if item not in lasting:
        lasting[item] = np.zeros(battle.width, np.int16)
    lasting[item][army.lanes] += bonus


def _fortify(battle: Battle, army: AffectedArmy, change: int) -> None:
    _add(battle.armies.fortifications[army.side], army.lanes, change, least=0)


def _resize(battle: Battle, army: AffectedArmy, change: int) -> None:
    battle.armies.size[army.side] = np.full(battle.width, battle.size(army.side), np.int64)
    _add(battle.armies.size[army.side], army.lanes, change, least=1)


def _move_break_point(battle: Battle, army: AffectedArmy, change: int) -> None:
    _add(battle.armies.break_point[army.side], army.lanes, change, least=1)


def _heal_or_wound(battle: Battle, army: AffectedArmy, change: int) -> None:
    heroes = battle.heroes
    for place, hero in enumerate(battle.setup.heroes):
        if hero.side != SIDES[army.side] or not len(lanes := army.lanes[heroes.standing[place][army.lanes]]):
            continue
        before = heroes.hit_points[place][lanes]
        if change > 0:
            heroes.hit_points[place][lanes] = np.minimum(before + change, hero.hit_points)
        else:
            lose_hit_points(battle, place, lanes, np.full(len(lanes), -change, np.int16))
        if battle.log is not None:
            left = one(heroes.hit_points[place])
            moved = abs(left - one(before))
            battle.log.append(
                Healed(place, change, moved) if change > 0 else Hurt(place, 0, 0, -change, (), moved, left)
            )


def _kill_commander(battle: Battle, army: AffectedArmy, _: bool) -> None:
    battle.armies.commander_killed[army.side][army.lanes] = True


def _add_champions(battle: Battle, army: AffectedArmy, champions: tuple[Champion, ...]) -> None:
    battle.armies.champions[army.side][army.lanes] |= battle.setup.champions[army.side].mask(champions)


def _add(row: Ints, lanes: Ints, amount: int, least: int) -> None:
    row[lanes] = np.maximum(row[lanes] + amount, least)


# Each is given the lanes whose battle is still open, and the clause's value.
ON_THE_BATTLE: dict[str, Callable[[Battle, Ints, Any], None]] = {"track": _move_track, "wins": _win}
ON_AN_ARMY: dict[str, Callable[[Battle, AffectedArmy, Any], None]] = {
    "roll": _add_to_rolls,
    "fortifications": _fortify,
    "size": _resize,
    "break_point": _move_break_point,
    "hit_points": _heal_or_wound,
    "commander_killed": _kill_commander,
    "champions": _add_champions,
}

check_covered(BATTLE_EFFECTS, ON_THE_BATTLE, "ON_THE_BATTLE")
check_covered(ARMY_EFFECTS, ON_AN_ARMY, "ON_AN_ARMY")
