"""Comparisons and levers in words and tables."""

from collections.abc import Sequence

from warcouncil.analysis.balance import Suggestion
from warcouncil.analysis.compare import SHARES, Comparison, Difference
from warcouncil.analysis.house import SwitchEffect
from warcouncil.analysis.levers import Effect
from warcouncil.reports import names
from warcouncil.reports.cells import chance, gain, sampled
from warcouncil.reports.document import Block, Bullets, Figure, Heading, Table, Text
from warcouncil.reports.odds import outcome_names
from warcouncil.scenario.battle import Rules
from warcouncil.scenario.differences import differences
from warcouncil.scenario.fields import shown
from warcouncil.text import percent

NO_NEARER = Text("No small change comes nearer to that than the battle already is.")
_MEASURES = {
    "turns": "Turns",
    "party_down": "Party: goes down",
    "party_reputation": "Party: Reputation",
    "down": "goes down",
    "damage": "damage",
    "reputation": "Reputation",
}


def measure_label(comparison: Comparison, row: Difference) -> str:
    allies, _, enemy = outcome_names(comparison.after)
    label = (_MEASURES | {"allies": allies, "enemy": enemy})[row.measure]
    return f"{row.hero}: {label}" if row.hero else label


def difference_cell(row: Difference) -> Figure:
    cell = gain(row.difference, points=row.measure in SHARES)
    if row.difference.low == row.difference.high == 0:
        return Figure("none", "")
    return cell._replace(small=f"{cell.small}, within noise") if row.difference.within_noise else cell


def differences_table(comparison: Comparison, before: str, after: str, measures: Sequence[str] = ()) -> Table:
    def value_of(row: Difference, value: float) -> str:
        return percent(value, places=1) if row.measure in SHARES else f"{value:.2f}"

    return Table(
        ["", before, after, "Difference"],
        [
            [measure_label(comparison, row), value_of(row, row.before), value_of(row, row.after), difference_cell(row)]
            for row in comparison.differences
            if not measures or row.measure in measures
        ],
    )


def comparison_blocks(
    comparison: Comparison, before: str = "Before", after: str = "After", wanted: int = 0
) -> list[Block]:
    inputs, wins = differences(comparison.before, comparison.after), comparison.of("allies")
    allies = names.army(comparison.after, 0)
    if not inputs:
        lead = "The two are the same, so every difference is exactly zero."
    elif wins.difference.within_noise:
        lead = f"The chance for {allies} stays near {percent(wins.after)}: any difference is within the noise."
    else:
        way = "rises" if wins.difference.value > 0 else "falls"
        lead = (
            f"The chance for {allies} {way} from {percent(wins.before, places=1)} to {percent(wins.after, places=1)}."
        )
    changed: list[Block] = [Heading("Inputs that differ"), Table(["Input", before, after], inputs, words=True)]
    return [
        Text(lead, "lead"),
        *(changed if inputs else []),
        Heading("Outcomes"),
        differences_table(comparison, before, after),
        sampled(comparison.battles, wanted, " of each, paired on the same dice"),
    ]


def effects_table(effects: Sequence[Effect]) -> Table:
    return Table(
        ["Lever", "Step", "Allies win", "Effect"],
        [[e.lever, e.change, percent(e.allies, places=1), gain(e.effect, points=True)] for e in effects],
    )


def suggestions_table(suggestions: Sequence[Suggestion]) -> Table:
    return Table(["Change", "Allies win"], [["; ".join(s.changes), chance(s.allies)] for s in suggestions])


def switch_effect(effect: SwitchEffect) -> list[Block]:
    field, compared = Rules.model_fields[effect.key], effect.comparison
    rows = [row for row in compared.differences if not row.hero and row.measure != "enemy"]
    title = f"Set to {shown(field, effect.tried)}"
    if all(row.difference.low == row.difference.high == 0 for row in compared.differences):
        return [Text(f"{title}, it changes nothing in this scenario.", "note")]
    clear = [
        f"{measure_label(compared, row)} {difference_cell(row)}" for row in rows if not row.difference.within_noise
    ]
    return [Text(f"{title}:"), Bullets(clear)] if clear else [Text(f"{title}, any change is within the noise.", "note")]
