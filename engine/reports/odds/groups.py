"""What it costs heroes to be a group, beside the same heroes fighting side by side."""

from collections.abc import Sequence
from statistics import fmean

from warcouncil.analysis.batch.summary import Summary
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Text
from warcouncil.reports.odds.cells import chance
from warcouncil.text import NOT_YET

WHAT_A_GROUP_IS = (
    "A group gets one result from the chart, and splits its Reputation, rounded down. "
    "Heroes can fight side by side without being a group."
)


def group_cost(
    members: Sequence[int], together: Summary | None, apart: Summary | None, apart_label: str
) -> list[Block]:
    """The army's chance and each member's lot, from a batch with the group and one without. Blank until both are in."""
    rows = [["As a group", *_figures(members, together)], [apart_label, *_figures(members, apart)]]
    return [
        DataTable(["", "Army wins", "Each falls", "Reputation each", "XP each"], rows),
        Text(WHAT_A_GROUP_IS, "note"),
    ]


def _figures(members: Sequence[int], summary: Summary | None) -> list[str | DataCell]:
    if not summary:
        return [NOT_YET] * 4
    each = [summary.hero(hero) for hero in members]
    wins = summary.allies if summary.scenario.heroes[members[0]].side == "allies" else summary.enemy
    reputation, xp = fmean(hero.mean_reputation.value for hero in each), fmean(hero.mean_xp.value for hero in each)
    return [chance(wins), chance(summary.mean_down(members)), f"{reputation:.1f}", f"{xp:,.0f}"]
