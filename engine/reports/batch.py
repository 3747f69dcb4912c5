"""The report on many battles."""

from warcouncil.analysis.summary import Summary
from warcouncil.reports import odds
from warcouncil.reports.cells import chart_credit, sampled
from warcouncil.reports.document import Block, Heading
from warcouncil.reports.homecoming import homecomings


def batch_blocks(summary: Summary) -> list[Block]:
    blocks: list[Block] = [odds.batch_headline(summary), *odds.danger(summary), odds.outcomes_table(summary)]
    if summary.scenario.heroes:
        blocks += [Heading("How the heroes come home"), homecomings(summary), odds.heroes_table(summary)]
    return [*blocks, sampled(summary.battles), *chart_credit(summary.scenario)]
