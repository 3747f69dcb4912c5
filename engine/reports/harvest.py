"""A Harvest of Men in words and tables."""

from collections.abc import Sequence

from warcouncil.analysis.harvest import DieWorth, LevelOdds, Sampled, roller_labels
from warcouncil.harvest.exact import Chances, HarvestOdds, Reckoning, mean
from warcouncil.harvest.rolled import RolledSeries
from warcouncil.harvest.rules import TOLLS, VERDICTS, dc, dc_parts
from warcouncil.reports.cells import amount, chance, sampled
from warcouncil.reports.document import Block, Figure, Heading, Table, Text
from warcouncil.scenario.base import spoken
from warcouncil.scenario.harvest import Clash, DcScale
from warcouncil.text import counted, numbered, percent, signed

OURS = Text("Verdicts and tolls are War Council's own: the source stops at successes and failures.", "note")


def _chances(chances: Chances) -> list[str]:
    return [percent(float(value), exact=True) for value in chances]


def dc_arithmetic(clash: Clash, scale: DcScale) -> str:
    (_, base), *parts = dc_parts(clash, scale)
    terms = "".join(f" {'−' if value < 0 else '+'} {abs(value)} ({label})" for label, value in parts)
    return f"DC {dc(clash, scale)} = {base}{terms}"


def headline(odds: Reckoning) -> Text:
    if not odds.dice:
        return Text("Nobody rolls yet. Add a hero or a block of troops.", "lead")
    return Text(
        f"Over the whole series, a victory or better comes {percent(odds.won, exact=True)} of the time, "
        f"and a defeat or worse {percent(odds.lost, exact=True)}. "
        f"On average {mean(odds.successes):.1f} of {odds.dice:,} dice succeed.",
        "lead",
    )


def clash_chance(odds: Reckoning) -> str:
    return f"This clash ends in victory or better {percent(odds.won, exact=True)} of the time."


def clashes_table(odds: HarvestOdds) -> Table:
    rows = [*odds.clashes, odds.series] if len(odds.clashes) > 1 else odds.clashes
    return Table(
        ["Clash", "DC", "Dice", *map(spoken, VERDICTS)],
        [
            [each.name, "" if each.dc is None else str(each.dc), f"{each.dice:,}", *_chances(each.verdicts)]
            for each in rows
        ],
    )


def rollers_tables(odds: Reckoning) -> list[Block]:
    labels = roller_labels(odds.scenario)
    dice = [
        [name, str(len(own) - 1), f"{mean(own):.1f}", f"{mean(own[::-1]):.1f}"]
        for name, own in zip(labels, odds.by_roller, strict=True)
    ]
    tolls = [[name, *_chances(odds.worst_tolls(roller))] for roller, name in enumerate(labels)]
    heading = "Toll of their worst clash" if odds.is_series else "Toll"
    return [Table([heading, *map(spoken, TOLLS)], tolls), Table(["On average", "Dice", "Successes", "Failures"], dice)]


def odds_blocks(odds: HarvestOdds) -> list[Block]:
    if not odds.series.dice:
        return [headline(odds.series)]
    tolls = Heading("Over the whole series"), *rollers_tables(odds.series)
    return [headline(odds.series), clashes_table(odds), *tolls, Text("All exact.", "note"), OURS]


def series_blocks(series: RolledSeries, level: int = 3) -> list[Block]:
    """Every die, with the successes marked."""
    scenario, whole = series.scenario, series.tally()
    result = f"{counted(whole.successes, 'success', 'successes')} to {counted(whole.failures, 'failure')}"
    blocks: list[Block] = [Text(f"The series ended in {whole.verdict}: {result}.", "lead")]
    labels = roller_labels(scenario)
    for at, name in enumerate(numbered([clash.name for clash in scenario.clashes])):
        rows = []
        for throw in (throw for throw in series.throws if throw.clash == at):
            faces, tally = throw.faces[:, 0], series.tally(at, throw.roller)
            dice = "\N{EN SPACE}".join(
                f"{face}{'✓' if won else '✗'}" for face, won in zip(faces, throw.pool.succeeds(faces), strict=True)
            )
            rows.append(
                [
                    labels[throw.roller],
                    signed(throw.pool.bonus),
                    dice,
                    f"{tally.successes}–{tally.failures}",
                    spoken(tally.toll),
                ]
            )
        blocks += [
            Heading(f"{name}: {series.tally(at).verdict}", level),
            Text(dc_arithmetic(scenario.clashes[at], scenario.rules.dc_scale), "note"),
            Table(["Roller", "Bonus", "Each d20", "Score", "Toll"], rows, words=True),
        ]
    return [*blocks, OURS]


def sampled_blocks(batch: Sampled, wanted: int = 0) -> list[Block]:
    rows: list[list[str | Figure]] = [
        [spoken(name), chance(seen), percent(float(exact), exact=True, places=1)]
        for name, seen, exact in zip(VERDICTS, batch.verdicts, batch.exact.verdicts, strict=True)
    ]
    rows.append(["Mean successes", amount(batch.mean_successes, 2), f"{mean(batch.exact.successes):.2f}"])
    return [Table([batch.exact.name, "Sampled", "Exact"], rows), sampled(batch.series, wanted, unit="series"), OURS]


def worth_table(worths: Sequence[DieWorth]) -> Table:
    usual = {worth.severity: worth for worth in worths if not worth.added}

    def change(worth: DieWorth, name: str) -> Figure:
        value, before = getattr(worth, name), getattr(usual[worth.severity], name)
        if name in ("successes", "failures"):
            return Figure(f"{value:.2f}", signed(value - before, 2) if worth.added else "")
        return Figure(percent(value, exact=True), f"{signed(100 * (value - before), 1)} pts" if worth.added else "")

    measures = "successes", "failures", "wounded_or_worse", "victory_or_better"
    return Table(
        ["Pool", "Successes", "Failures", "Wounded or worse", "Victory or better"],
        [
            [
                f"{counted(w.dice, 'die', 'dice')} ({signed(w.added) if w.added else 'usual'})",
                *(change(w, name) for name in measures),
            ]
            for w in worths
        ],
    )


def dc_doubt(rows: Sequence[LevelOdds]) -> Text:
    first, last = rows[0], rows[-1]
    full, half = (
        " to ".join(percent(chance, exact=True) for chance in ends)
        for ends in ((first.full_level, last.full_level), (first.half_level, last.half_level))
    )
    levels = f"From level {first.level} to {last.level}"
    return Text(f"{levels}, a die's chance goes from {full} with the full level, and from {half} with half.")
