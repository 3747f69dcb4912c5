"""One Harvest series as it was rolled, die by die."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from warcouncil.analysis.harvest import roller_labels
from warcouncil.reports.blocks.document import Block, DataTable, Heading, Piece, Text
from warcouncil.reports.blocks.palette import Tone
from warcouncil.reports.blocks.pieces import Card, Span
from warcouncil.reports.harvest.odds import OURS, dc_arithmetic
from warcouncil.rules.harvest.rolled import RolledSeries, Tally
from warcouncil.scenario.base import spoken
from warcouncil.text import Html, counted, joined, numbered, signed

_TOLL_TONES: dict[str, Tone] = {
    "unscathed": "hale",
    "bruised": "hale",
    "wounded": "gold",
    "mauled": "danger",
    "devastated": "danger",
}


class RolledPool(NamedTuple):
    roller: str
    bonus: int
    dice: list[tuple[int, bool]]  # each face, and whether it succeeded
    tally: Tally


@dataclass(frozen=True)
class ClashDice(Piece):
    """Every roller's dice in one clash, with the successes marked, and the toll of each."""

    pools: Sequence[RolledPool]

    def html(self) -> Html:
        row = Html(
            '<div class="throw"><div><b><bdi>{}</bdi></b> <small>{}</small></div><div class="faces">{}</div>{}</div>'
        )
        die, rows = Html('<span class="{}">{}</span>'), []
        for roller, bonus, dice, tally in self.pools:
            faces = joined(die.format("success" if won else "", _marked(face, won)) for face, won in dice)
            toll = Span(spoken(tally.toll), _TOLL_TONES[tally.toll], style="bold")
            rows.append(row.format(roller, signed(bonus), faces, toll.html()))
        return joined(rows)

    def in_words(self) -> list[Block]:
        rows = []
        for roller, bonus, dice, tally in self.pools:
            faces = "\N{EN SPACE}".join(_marked(face, won) for face, won in dice)
            rows.append([roller, signed(bonus), faces, f"{tally.successes}–{tally.failures}", spoken(tally.toll)])
        return [DataTable(["Roller", "Bonus", "Each d20", "Score", "Toll"], rows, words=True)]


def _marked(face: int, succeeded: bool) -> str:
    return f"{face}✓" if succeeded else f"{face}✗"


def _score(tally: Tally) -> str:
    return f"{counted(tally.successes, 'success', 'successes')} to {counted(tally.failures, 'failure')}"


def series_blocks(series: RolledSeries) -> list[Block]:
    """The series' verdict, and then a card for each clash."""
    scenario, whole = series.scenario, series.tally()
    labels = roller_labels(scenario)
    cards = []
    for at, name in enumerate(numbered([clash.name for clash in scenario.clashes])):
        pools = [
            RolledPool(labels[throw.roller], throw.pool.bonus, throw.first_series, series.tally(at, throw.roller))
            for throw in series.throws
            if throw.clash == at
        ]
        tally = series.tally(at)
        arithmetic = f"{dc_arithmetic(scenario.clashes[at], scenario.rules.dc_scale)}. {_score(tally)}."
        cards.append(Card([Heading(f"{name}: {tally.verdict}"), Text(arithmetic, "note"), ClashDice(pools)]))
    return [Text(f"The series ended in {whole.verdict}: {_score(whole)}.", "lead"), *cards, OURS]
