"""The scripted events of a battle, with each name that they use turned into a place that arrays can look up."""

from typing import Any, NamedTuple

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.plot.clauses import in_use
from warcouncil.scenario.plot.events import CONDITIONS, ScriptedEvent
from warcouncil.scenario.plot.milestones import Named, named
from warcouncil.scenario.plot.references import Reference, references

_NO_TURN = 102  # later than the coming turn can ever be


class Cue(NamedTuple):
    """One scripted event."""

    place: int  # in the scenario's list
    event: ScriptedEvent
    effect: Effect
    # The value of each of its conditions, by key. A name is a `Named`, or None for a hero when the armies fight alone.
    conditions: dict[str, Any]
    offer_to: int | None  # a hero's place

    @property
    def bit(self) -> int:
        """The bitmask that holds this event alone."""
        return 1 << self.place


def cues_of(scenario: BattleScenario) -> tuple[Cue, ...]:
    heroes = {hero.name: place for place, hero in enumerate(scenario.heroes)}

    def look_up(reference: Reference) -> Named | None:
        is_absent = reference.names.of_a_hero and reference.name not in heroes
        return None if is_absent else named(scenario, reference)

    cues = []
    for place, event in enumerate(scenario.events):
        conditions = in_use(event.when, CONDITIONS)
        for key, value in conditions.items():
            if found := [look_up(each) for each in references(event.when) if each.path == (key,)]:
                conditions[key] = found if isinstance(value, tuple) else found[0]
        if event.missing:
            conditions["turn"] = _NO_TURN
        cues.append(Cue(place, event, event.effect, conditions, heroes.get(event.offer_to or "")))
    return tuple(cues)
