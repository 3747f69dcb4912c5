"""How each condition of a scripted event is tested. `scenario/plot/events.py` declares them, and the two must agree."""

from collections.abc import Callable
from typing import Any

import numpy as np

from warcouncil.rules.battle.cues import Cue
from warcouncil.rules.battle.lanes import Bools, Ints, constant, filled
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.clauses import check_covered
from warcouncil.scenario.plot.events import CONDITIONS
from warcouncil.scenario.plot.milestones import Named

_EVERY_TURN = range(1, 102)  # every number that the coming turn can have


def happened(battle: Battle, place: int) -> Bools:
    """For each lane, whether the event at this place has happened."""
    return _contains(battle.plot.happened, place)


def _contains(sets: Ints, place: int) -> Bools:
    return (sets & constant(1 << place, sets.dtype)).astype(bool)


def _done(battle: Battle, awaited: Named) -> Bools:
    """Where an event has happened, a champion is gone, or the allies' heroes have seen a mission through."""
    if awaited.kind == "event":
        return happened(battle, awaited.place)
    if awaited.side:
        return _contains(battle.armies.defeated[SIDES.index(awaited.side)], awaited.place)
    if not battle.setup.heroes:
        return np.zeros(battle.width, bool)
    return _contains(battle.plot.missions_done, battle.setup.deck.by_id[awaited.name].index)


def _all_done(battle: Battle, awaited: list[Named]) -> Bools:
    first, *others = (_done(battle, each) for each in awaited)
    for done in others:
        first &= done
    return first


def _none_done(battle: Battle, awaited: list[Named]) -> Bools:
    first, *others = (_done(battle, each) for each in awaited)
    for done in others:
        first |= done
    return ~first


# Given its value, the coming turns for which a condition holds. Only these may depend on the turn, because the exact
# odds take every other condition to go the same way on any turn.
TURNS: dict[str, Callable[[Any], range]] = {
    "turn": lambda first: range(first, _EVERY_TURN.stop),
}
# Given the battle and its value, the lanes in which a condition holds. A name arrives as a `Named`, and a hero as None
# when the armies fight alone. What a group shares is in its first member's row: see `Heroes` in arrays.py.
LANES: dict[str, Callable[[Battle, Any], Bools | bool]] = {
    "track_at_least": lambda battle, track: battle.armies.track >= track,
    "track_at_most": lambda battle, track: battle.armies.track <= track,
    "after": _all_done,
    "unless": _none_done,
    "commander_dead": lambda battle, side: battle.armies.commander_killed[SIDES.index(side)],
    "hero_down": lambda battle, hero: hero is not None and battle.heroes.hit_points[hero.place] == 0,
}

# A chance is not tested but rolled, by `check_events`, once all of these hold.
check_covered(CONDITIONS, [*TURNS, *LANES, "chance"], "TURNS or LANES")


def turns_open(cue: Cue) -> list[range]:
    """For each of its conditions that depends on the turn, the coming turns for which that holds."""
    return [TURNS[key](value) for key, value in cue.conditions.items() if key in TURNS]


def is_in_time(battle: Battle, cue: Cue) -> bool:
    """Whether the event can happen before the coming turn, in any lane."""
    return all(battle.turn + 1 in turns for turns in turns_open(cue))


def due(battle: Battle, place: int) -> Bools:
    """For each lane, whether this event's conditions hold now, leaving aside its chance and whether it has happened."""
    cue = battle.setup.cues[place]
    holds = filled(battle.width, is_in_time(battle, cue), bool)
    for key, value in cue.conditions.items():
        if key in LANES:
            holds &= LANES[key](battle, value)
    return holds
