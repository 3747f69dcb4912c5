"""How often each scripted event happens when the armies fight alone."""

from warcouncil.analysis.budget import odds_of
from warcouncil.analysis.stats import Estimate, share
from warcouncil.reports.cells import chance
from warcouncil.reports.document import Block, Figure, Table
from warcouncil.scenario.battle import BattleScenario


def events_alone(scenario: BattleScenario) -> list[Block]:
    """A table of the events, or nothing if there are none."""
    odds = odds_of(scenario)
    rows: list[list[str | Figure]] = []
    for event, often in zip(scenario.events, odds.events, strict=True):
        estimate = share(round(often * odds.sampled), odds.sampled) if odds.sampled else Estimate.exact(often)
        rows.append([event.name, chance(estimate)])
    return [Table(["Event", "Happens"], rows)] if rows else []
