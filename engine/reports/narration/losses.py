"""Each army's losses, in words."""

from warcouncil.reports.blocks.document import Block, DataTable, Text
from warcouncil.rules.battle.losses import MOST_LOST, ArmyLosses
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.battle import Losses
from warcouncil.text import counted


def losses_blocks(record: Record) -> list[Block]:
    """What the battle cost each army, and how that is reckoned."""
    rows = [
        [army.name, f"{army.lost:,} ({army.per_cent}%)", f"{army.left:,}", _causes(record, army)]
        for army in record.losses
    ]
    return [
        DataTable(["Army", "Lost", "Left", "From"], rows, words=True),
        Text(losses_rule(record.scenario.losses), "note"),
    ]


def losses_rule(rates: Losses) -> str:
    return (
        f"Losses are War Council's own rule: {rates.per_turn}% of an army for each turn, {rates.per_point}% for each "
        f"point that the track moved against it, and {rates.rout}% if it broke, up to {MOST_LOST}%."
    )


def _causes(record: Record, army: ArmyLosses) -> str:
    causes = [counted(record.turns, "turn"), f"{counted(army.points_lost, 'point')} lost"]
    if army.routed:
        causes.append("a rout")
    return ", ".join(causes)
