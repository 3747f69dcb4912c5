"""The scripted events of a battle, with each name that they use turned into a place that arrays can look up."""

from typing import NamedTuple

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.scenario.plot.milestones import Milestone, milestone


class Cue(NamedTuple):
    """One scripted event."""

    place: int  # in the scenario's list
    event: ScriptedEvent
    effect: Effect  # without the event's name, text and conditions
    after: tuple[Milestone, ...]
    unless: tuple[Milestone, ...]
    # These are heroes' places. They are None if the event names nobody, or the armies are fighting alone.
    hero_down: int | None
    offer_to: int | None

    @property
    def bit(self) -> int:
        """It alone, as a set of events."""
        return 1 << self.place


def cues_of(scenario: BattleScenario) -> tuple[Cue, ...]:
    heroes = {hero.name: place for place, hero in enumerate(scenario.heroes)}
    return tuple(
        Cue(
            place,
            event,
            Effect(allies=event.allies, enemy=event.enemy, track=event.track, wins=event.wins),
            after=tuple(milestone(scenario, name) for name in event.when.after),
            unless=tuple(milestone(scenario, name) for name in event.when.unless),
            hero_down=heroes.get(event.when.hero_down or ""),
            offer_to=heroes.get(event.offer_to or ""),
        )
        for place, event in enumerate(scenario.events)
    )
