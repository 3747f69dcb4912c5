"""The report on many battles."""

from warcouncil.analysis.summary import Summary
from warcouncil.reports import odds
from warcouncil.reports.cells import chart_credit, how_often, sampled
from warcouncil.reports.document import Block, Heading
from warcouncil.reports.homecoming import homecomings
from warcouncil.reports.pieces import Card, Cards, Dots, Line, Span


def event_blocks(summary: Summary) -> list[Block]:
    """How often each scripted event happens, or nothing if there are none."""
    cards = [
        Card([Line([Span(name, style="name")]), Dots(chance.value, how_often(chance, "battle"), "gold")])
        for name, chance in summary.events
    ]
    return [Heading("How often each event happens"), Cards(cards, wide=True)] if cards else []


def batch_blocks(summary: Summary) -> list[Block]:
    blocks: list[Block] = [odds.batch_headline(summary), *odds.danger(summary), odds.outcomes_table(summary)]
    if summary.scenario.heroes:
        blocks += [Heading("How the heroes come home"), homecomings(summary), odds.heroes_table(summary)]
    return [*blocks, *event_blocks(summary), sampled(summary.battles), *chart_credit(summary.scenario)]
