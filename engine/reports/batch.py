"""The report on many battles."""

from collections.abc import Sequence

from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.summary import Summary
from warcouncil.reports import cells, odds
from warcouncil.reports.cells import chart_credit, how_often, sampled
from warcouncil.reports.document import Block, Heading, Table
from warcouncil.reports.homecoming import homecomings
from warcouncil.reports.pieces import Card, Cards, Dots, Line, Span
from warcouncil.scenario.battle import BattleScenario


def event_blocks(summary: Summary) -> list[Block]:
    """How often each scripted event happens, or nothing if there are none."""
    cards = []
    for name, chance in summary.events:
        words = how_often(chance, "battle")
        if chance.low != chance.high and chance.value in (0, 1):  # the sample cannot say if it is certain
            words = f"{'all' if chance.value else 'none of'} {summary.battles:,}"
        cards.append(Card([Line([Span(name, style="name")]), Dots(chance.value, words, "gold")]))
    return [Heading("How often each event happens"), Cards(cards, wide=True)] if cards else []


def mean_losses_table(scenario: BattleScenario, shares: Sequence[Estimate]) -> Table:
    """The `shares` of their size that the allies and the enemy lose."""
    armies = zip(scenario.armies, shares, strict=True)
    return Table(["Army", "Share lost"], [[army.name, cells.chance(share)] for army, share in armies])


def batch_blocks(summary: Summary) -> list[Block]:
    blocks: list[Block] = [odds.batch_headline(summary), *odds.danger(summary), odds.outcomes_table(summary)]
    if summary.scenario.heroes:
        blocks += [Heading("How the heroes come home"), homecomings(summary), odds.heroes_table(summary)]
    return [*blocks, *event_blocks(summary), sampled(summary.battles), *chart_credit(summary.scenario)]
