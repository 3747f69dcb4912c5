"""A sweep in words and as a table."""

from typing import Any

from warcouncil.analysis.what_if.sweep import Sweep
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Text
from warcouncil.reports.odds.cells import chance, method
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.text import counted, listed

MOST_ROWS = 40


def setting(value: Any) -> str:
    """A swept value as a table or an axis shows it."""
    if isinstance(value, list):
        return f"[{', '.join(map(setting, value))}]"
    return str(value)


def headline_title(sweep: Sweep) -> str:
    return "Chance of victory or better" if sweep.is_harvest else "The allies' chance"


def sweep_blocks(sweep: Sweep) -> list[Block]:
    """The range of the chances, a row for each of the first combinations, and how the figures were made."""
    chances = sorted((trial.outcomes[sweep.headline] for trial in sweep.trials), key=lambda each: each.value)
    lead = (
        f"{headline_title(sweep)} runs from {chance(chances[0]).main} to {chance(chances[-1]).main} "
        f"over {counted(len(sweep.trials), 'combination')}."
    )
    rows: list[list[str | DataCell]] = [
        [*map(setting, trial.settings.values()), chance(trial.outcomes[sweep.headline])]
        for trial in sweep.trials[:MOST_ROWS]
    ]
    blocks: list[Block] = [Text(lead, "lead"), DataTable([*sweep.values, headline_title(sweep)], rows)]
    if len(sweep.trials) > MOST_ROWS:
        blocks.append(Text(f"These are the first {MOST_ROWS}. frame() has them all.", "note"))
    scenario = sweep.trials[0].scenario
    if isinstance(scenario, HarvestScenario):
        return [*blocks, Text("Exact, for the whole series.", "note")]
    if not sweep.battles and (idle := sweep.idle_keys()):
        blocks.append(Text(f"For the armies alone, nothing here depends on {listed(idle, 'or')}.", "warning"))
    if not sweep.battles and not sweep.is_exact:
        note = "For the armies alone. Figures with a 95% interval are sampled, as their plot has too many branches."
        return [*blocks, Text(note, "note")]
    return [*blocks, method(scenario, sweep.battles)]
