"""Between turns: scripted events happen, and an army may break."""

from collections.abc import Callable, Collection

from warcouncil.rules.battle.army import break_check
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.conditions import due, happened, is_in_time
from warcouncil.rules.battle.cues import Cue
from warcouncil.rules.battle.effects import apply_effect
from warcouncil.rules.battle.events import EventHappened
from warcouncil.rules.battle.lanes import Ints, anywhere, where
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.turn import is_over
from warcouncil.scenario.effects import NO_EFFECT
from warcouncil.scenario.plot.clauses import check_covered, in_use
from warcouncil.scenario.plot.events import EVENT_EFFECTS


def check_events(battle: Battle, only: Collection[int] | None = None) -> None:
    """Goes down the list once, firing each event that is due and has yet to happen, and then makes a break check.

    `only` limits it to the events at those places. Nothing happens in a lane whose battle is over.
    """
    battle.events_checked = True
    goes_on = ~is_over(battle)
    if not anywhere(goes_on):
        return
    for cue in battle.setup.cues:
        if cue.place in battle.by_the_gm.skipped or (only is not None and cue.place not in only):
            continue
        if not is_in_time(battle, cue):  # `due` would say so too, but at the cost of some arrays
            continue
        waiting = goes_on & ~happened(battle, cue.place)
        if anywhere(waiting) and len(lanes := where(waiting & due(battle, cue.place))):
            fire_event(battle, cue.place, lanes)
            goes_on &= battle.armies.winner == 0
    break_check(battle)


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
