"""Between turns: scripted events happen, and an army may break."""

from collections.abc import Callable, Collection

import numpy as np

from warcouncil.rules.battle.army import break_check
from warcouncil.rules.battle.asking import Purpose, Roll
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.conditions import due, happened, is_in_time
from warcouncil.rules.battle.cues import Cue
from warcouncil.rules.battle.effects import apply_effect
from warcouncil.rules.battle.events import ChanceRolled, EventHappened
from warcouncil.rules.battle.lanes import Ints, anywhere, everywhere, one, where
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.turn import is_over
from warcouncil.scenario.effects import NO_EFFECT
from warcouncil.scenario.plot.clauses import check_covered, in_use
from warcouncil.scenario.plot.events import EVENT_EFFECTS

_NO_LANES = np.empty(0, np.intp)


def check_events(battle: Battle, only: Collection[int] | None = None) -> None:
    """Goes down the list once, firing each event that is due and has yet to happen, and then makes a break check.

    `only` limits it to the events at those places. Nothing happens in a lane whose battle is over.
    """
    battle.events_checked = True
    if everywhere(is_over(battle)):
        return
    for cue in battle.setup.cues:
        if (only is None or cue.place in only) and len(lanes := lanes_ready(battle, cue)):
            if cue.event.when.chance is not None:
                lanes = _roll_chance(battle, cue, lanes, cue.event.when.chance)
            fire_event(battle, cue.place, lanes)
    break_check(battle)


def lanes_ready(battle: Battle, cue: Cue) -> Ints:
    """The lanes in which the event happens now or, if it has a chance, in which that is to be rolled now."""
    if cue.place in battle.by_the_gm.skipped or not is_in_time(battle, cue):  # these need no arrays
        return _NO_LANES
    waiting = (battle.armies.winner == 0) & ~happened(battle, cue.place)
    if cue.place in battle.plot.missed:
        waiting &= ~battle.plot.missed[cue.place]
    return where(waiting & due(battle, cue.place)) if anywhere(waiting) else _NO_LANES


def _roll_chance(battle: Battle, cue: Cue, lanes: Ints, chance: int) -> Ints:
    """Rolls the event's d100 in these lanes. Gives those in which it is to happen."""
    (face,) = battle.answers.roll(battle, Roll(Purpose.CHANCE, cue.place, 100), lanes)
    happens = face <= chance
    miss_event(battle, cue.place, lanes[~happens])
    if battle.log is not None:
        battle.log.append(ChanceRolled(cue.event.name, one(face), chance, bool(happens[0])))
    return lanes.compress(happens)


def miss_event(battle: Battle, place: int, lanes: Ints) -> None:
    """Notes that the chance of the event at this place has failed in these lanes, so that it is not rolled again."""
    battle.plot.missed.setdefault(place, np.zeros(battle.width, bool))[lanes] = True


def check_events_once(battle: Battle) -> None:
    """Checks the events, if there are any and they have not been checked since the last turn."""
    if battle.setup.cues and not battle.events_checked:
        check_events(battle)


def fire_event(battle: Battle, place: int, lanes: Ints) -> None:
    """Makes the event at this place happen in these lanes, whatever its `when`. There is no break check."""
    cue = battle.setup.cues[place]
    battle.plot.happened[lanes] |= cue.bit
    if battle.log is not None and len(lanes):
        battle.log.append(EventHappened(cue.event.name, cue.event.text))
    if cue.effect != NO_EFFECT:
        apply_effect(battle, cue.effect, lanes, Source.EVENT, cue.event.name)
    for key in in_use(cue.event, EVENT_EFFECTS):
        ON_THE_PLOT[key](battle, cue, lanes)


def _offer(battle: Battle, cue: Cue, lanes: Ints) -> None:
    battle.plot.offer[lanes] = cue.place


# The effects that only an event can have.
ON_THE_PLOT: dict[str, Callable[[Battle, Cue, Ints], None]] = {"offer": _offer}

check_covered(EVENT_EFFECTS, ON_THE_PLOT, "ON_THE_PLOT")
