"""Between turns: scripted events happen, and an army may break."""

from collections.abc import Collection

import numpy as np

from warcouncil.rules.battle.army import break_check
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.effects import apply_effect
from warcouncil.rules.battle.events import EventHappened
from warcouncil.rules.battle.lanes import Bools, Ints, where
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.turn import is_over
from warcouncil.scenario.effects import NO_EFFECT
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.milestones import Milestone


def check_events(battle: Battle, only: Collection[int] | None = None) -> None:
    """Goes down the list once, firing each event that is due and has yet to happen, and then makes a break check.

    `only` limits it to the events at those places. Nothing happens in a lane whose battle is over.
    """
    battle.events_checked = True
    goes_on = ~is_over(battle)
    if not goes_on.any():
        return
    for cue in battle.setup.cues:
        if cue.place in battle.by_the_gm.skipped or (only is not None and cue.place not in only):
            continue
        if cue.event.when.turn > battle.turn + 1:  # `due` would say so too, but at the cost of some arrays
            continue
        waiting = goes_on & ~happened(battle, cue.place)
        if waiting.any() and len(lanes := where(waiting & due(battle, cue.place))):
            fire_event(battle, cue.place, lanes)
            goes_on &= battle.armies.winner == 0
    break_check(battle)


def check_events_once(battle: Battle) -> None:
    """Checks the events, if there are any and they have not been checked since the last turn."""
    if battle.setup.cues and not battle.events_checked:
        check_events(battle)


def due(battle: Battle, place: int) -> Bools:
    """Where all of the `when` of the event at this place holds now, whether or not it has already happened."""
    cue, armies = battle.setup.cues[place], battle.armies
    when = cue.event.when
    holds = np.full(battle.width, battle.turn + 1 >= when.turn)
    if when.track_at_least is not None:
        holds &= armies.track >= when.track_at_least
    if when.track_at_most is not None:
        holds &= armies.track <= when.track_at_most
    for awaited in cue.after:
        holds &= _done(battle, awaited)
    for awaited in cue.unless:
        holds &= ~_done(battle, awaited)
    if when.commander_dead:
        holds &= armies.commander_killed[SIDES.index(when.commander_dead)]
    if when.hero_down:
        holds &= False if cue.hero_down is None else battle.heroes.hit_points[cue.hero_down] == 0
    return holds


def fire_event(battle: Battle, place: int, lanes: Ints) -> None:
    """Makes the event at this place happen in these lanes, whatever its `when`. There is no break check."""
    cue = battle.setup.cues[place]
    battle.plot.happened[lanes] |= cue.bit
    if cue.event.offer:
        battle.plot.offer[lanes] = place
    if battle.log is not None and len(lanes):
        battle.log.append(EventHappened(cue.event.name, cue.event.text))
    if cue.effect != NO_EFFECT:
        apply_effect(battle, cue.effect, lanes, Source.EVENT, cue.event.name)


def happened(battle: Battle, place: int) -> Bools:
    """Where the event at this place has happened."""
    return _contains(battle.plot.happened, place)


def _done(battle: Battle, awaited: Milestone) -> Bools:
    """Where an event has happened, a champion is gone, or the allies' heroes have seen a mission through."""
    if awaited.kind == "event":
        return happened(battle, awaited.place)
    if awaited.side:
        return _contains(battle.armies.defeated[SIDES.index(awaited.side)], awaited.place)
    if not battle.setup.heroes:
        return np.zeros(battle.width, bool)
    return _contains(battle.plot.missions_done, battle.setup.deck.by_id[awaited.name].index)


def _contains(sets: Ints, place: int) -> Bools:
    found: Bools = (sets & (1 << place)) != 0
    return found
