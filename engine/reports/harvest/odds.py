"""A Harvest of Men in words and tables."""

from collections.abc import Sequence

from warcouncil.analysis.harvest import DieWorth, LevelOdds, SampledClash, roller_labels
from warcouncil.dice import Chances
from warcouncil.reports.blocks.bars import Legend, Shares
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Heading, Text
from warcouncil.reports.blocks.pieces import Headline, Span
from warcouncil.reports.odds.cells import amount, chance, sampled
from warcouncil.rules.harvest.exact import ClashOdds, HarvestOdds, mean
from warcouncil.rules.harvest.rules import TOLLS, VERDICTS, dc, dc_parts
from warcouncil.scenario.base import spoken
from warcouncil.scenario.harvest import Clash, DcScale
from warcouncil.text import counted, one_in, percent, signed

OURS = Text("Verdicts and tolls are War Council's own: the source stops at successes and failures.", "note")
# The CSS classes that draw each of VERDICTS and TOLLS.
_VERDICT_LOOKS = ("enemy", "enemy striped", "neither", "allies striped", "allies")
_TOLL_LOOKS = ("hale", "hale striped", "gold", "danger striped", "danger")


def _chances(chances: Chances) -> list[str]:
    return [percent(float(value), exact=True) for value in chances]


def dc_arithmetic(clash: Clash, scale: DcScale) -> str:
    """The clash's DC with the sum that makes it, each term followed by what it is for."""
    (_, base), *parts = dc_parts(clash, scale)
    terms = "".join(f" {'−' if value < 0 else '+'} {abs(value)} ({label})" for label, value in parts)
    return f"DC {dc(clash, scale)} = {base}{terms}"


def headline(odds: ClashOdds) -> Headline:
    """How often the whole series ends in victory, as a heading."""
    if not odds.dice:
        return Headline("Nobody rolls yet", "Add a hero or a block of troops.")
    if odds.won == 0:
        answer = "Victory is out of reach"
    elif odds.won == 1:
        answer = "Victory is certain"
    else:
        answer = f"Victory comes {one_in(odds.won, 'time')}"
    below = (
        f"The whole series ends in victory or better {percent(odds.won, exact=True)} of the time, and in defeat or "
        f"worse {percent(odds.lost, exact=True)}. On average {mean(odds.successes):.1f} of {odds.dice:,} dice succeed."
    )
    return Headline(answer, below, army="Victory")


def clash_chance(odds: ClashOdds) -> str:
    won = percent(odds.won, exact=True)
    return f"Each die that reaches the DC is a success. This clash ends in victory or better {won} of the time."


def verdict_bars(odds: HarvestOdds) -> list[Block]:
    """A bar for each clash and for the series, split among the verdicts from the best to the worst."""
    bars: list[Block] = []
    for each in _every(odds):
        words = [
            Span(each.name, style="name"),
            Span("" if each.is_series else f"DC {each.dc}", "quiet"),
            Span(f"won {percent(each.won, exact=True)}", "allies", style="bold"),
        ]
        bars.append(Shares(words, list(zip(each.verdicts.tolist(), _VERDICT_LOOKS, strict=True))[::-1]))
    return [*bars, Legend(list(zip(map(spoken, VERDICTS), _VERDICT_LOOKS, strict=True))[::-1])]


def toll_bars(odds: ClashOdds) -> list[Block]:
    """A bar for each roller, split among the tolls of their worst clash."""
    bars: list[Block] = []
    for roller, name in enumerate(roller_labels(odds.scenario)):
        tolls = odds.tolls(roller).tolist()
        first_wound = TOLLS.index("wounded")
        hurt = sum(tolls[first_wound:]) if any(tolls[:first_wound]) else 1
        words = [
            Span(name, style="name"),
            Span(f"wounded or worse {percent(hurt, exact=True)}", "danger", style="bold"),
        ]
        bars.append(Shares(words, list(zip(tolls, _TOLL_LOOKS, strict=True))))
    return [*bars, Legend(list(zip(map(spoken, TOLLS), _TOLL_LOOKS, strict=True)))]


def _every(odds: HarvestOdds) -> list[ClashOdds]:
    """The odds of each clash and, if there are several, of the whole series."""
    return [*odds.clashes, odds.series] if len(odds.clashes) > 1 else list(odds.clashes)


def clashes_table(odds: HarvestOdds) -> DataTable:
    return DataTable(
        ["Clash", "DC", "Dice", *map(spoken, VERDICTS)],
        [
            [each.name, "" if each.dc is None else str(each.dc), f"{each.dice:,}", *_chances(each.verdicts)]
            for each in _every(odds)
        ],
    )


def rollers_tables(odds: ClashOdds) -> list[Block]:
    labels = roller_labels(odds.scenario)
    dice = [
        [name, str(len(own) - 1), f"{mean(own):.1f}", f"{mean(own[::-1]):.1f}"]
        for name, own in zip(labels, odds.by_roller, strict=True)
    ]
    tolls = [[name, *_chances(odds.tolls(roller))] for roller, name in enumerate(labels)]
    heading = "Toll of their worst clash" if odds.is_series else "Toll"
    return [
        DataTable([heading, *map(spoken, TOLLS)], tolls),
        DataTable(["On average", "Dice", "Successes", "Failures"], dice),
    ]


def odds_blocks(odds: HarvestOdds) -> list[Block]:
    if not odds.series.dice:
        return [headline(odds.series)]
    tolls = Heading("Over the whole series"), *rollers_tables(odds.series)
    return [headline(odds.series), clashes_table(odds), *tolls, Text("All exact.", "note"), OURS]


def sampled_blocks(batch: SampledClash) -> list[Block]:
    rows: list[list[str | DataCell]] = [
        [spoken(name), chance(seen), percent(float(exact), exact=True, places=1)]
        for name, seen, exact in zip(VERDICTS, batch.verdicts, batch.exact.verdicts, strict=True)
    ]
    rows.append(["Mean successes", amount(batch.mean_successes, 2), f"{mean(batch.exact.successes):.2f}"])
    return [DataTable([batch.exact.name, "Sampled", "Exact"], rows), sampled(batch.series, unit="series"), OURS]


def worth_table(worths: Sequence[DieWorth]) -> DataTable:
    """A row for each size of pool at one severity, with how it differs from the usual pool."""
    usual = next(worth for worth in worths if not worth.added)
    rows = []
    for worth in worths:
        hurt, won = worth.wounded_or_worse, worth.victory_or_better
        cells = [
            DataCell(f"{worth.successes:.2f}", signed(worth.successes - usual.successes, 2)),
            DataCell(f"{worth.failures:.2f}", signed(worth.failures - usual.failures, 2)),
            DataCell(percent(hurt, exact=True), f"{signed(100 * (hurt - usual.wounded_or_worse), 1)} pts"),
            DataCell(percent(won, exact=True), f"{signed(100 * (won - usual.victory_or_better), 1)} pts"),
        ]
        dice = counted(worth.dice, "die", "dice")
        row: list[str | DataCell] = [f"{dice} ({signed(worth.added)})", *cells]
        if worth is usual:
            row = [f"{dice} (usual)", *(cell.main for cell in cells)]
        rows.append(row)
    return DataTable(["Pool", "Successes", "Failures", "Wounded or worse", "Victory or better"], rows)


def dc_doubt(rows: Sequence[LevelOdds]) -> Text:
    """A sentence on how a die's chance changes with level, under each way of setting the DC."""
    first, last = rows[0], rows[-1]
    full, half = (
        " to ".join(percent(chance, exact=True) for chance in ends)
        for ends in ((first.full_level, last.full_level), (first.half_level, last.half_level))
    )
    levels = f"From level {first.level} to {last.level}"
    return Text(f"{levels}, a die's chance goes from {full} with the full level, and from {half} with half.")
