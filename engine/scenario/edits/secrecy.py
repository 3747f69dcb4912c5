"""Keeps the order for a mission from giving away the secret event that the mission stops."""

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_values
from warcouncil.scenario.plot.milestones import milestone
from warcouncil.scenario.plot.secrets import secrets_of


def _missions_against_secrets(scenario: BattleScenario) -> set[str]:
    """The ids of the GM's own missions that prevent a secret event."""
    if not scenario.gambits:
        return set()
    secret_events = (scenario.events[place] for place in secrets_of(scenario).events)
    preventers = (milestone(scenario, name) for event in secret_events for name in event.when.unless)
    return {each.name for each in preventers if each.kind == "mission"} & {gambit.id for gambit in scenario.gambits}


def orders_to_hide(before: BattleScenario, after: BattleScenario) -> list[int]:
    """The places of the open events that offer a mission which, since this edit, prevents a secret event.

    Only the edit that brings that about counts, so the GM may open such an order to the players again.
    """
    missions = _missions_against_secrets(after) - _missions_against_secrets(before)
    offers = [place for place, event in enumerate(after.events) if event.offer in missions]
    return [place for place in offers if place not in secrets_of(after).events]


def with_events_hidden(scenario: BattleScenario, places: list[int]) -> BattleScenario:
    return with_values(scenario, [(("events", place, "secret"), True) for place in places])
