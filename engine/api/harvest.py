"""The results for a Harvest scenario."""

from functools import partial
from typing import Any

from warcouncil.analysis import answers
from warcouncil.analysis.harvest import dc_scales, die_worth, roller_labels
from warcouncil.analysis.stats import flat
from warcouncil.api.progress import showing_progress
from warcouncil.api.result import Makers, Result
from warcouncil.figures import harvest as figures
from warcouncil.reports.harvest.dice import series_blocks
from warcouncil.reports.harvest.odds import odds_blocks, sampled_blocks
from warcouncil.rules.harvest.exact import ClashOdds, harvest_odds, mean
from warcouncil.rules.harvest.rolled import roll_series
from warcouncil.rules.harvest.rules import TOLLS, VERDICTS
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.text import numbered


def _roller(odds: ClashOdds, at: int, name: str) -> dict[str, Any]:
    own, tolls = odds.by_roller[at], dict(zip(TOLLS, odds.tolls(at).tolist(), strict=True))
    return {"name": name, "dice": len(own) - 1, "successes": own.tolist(), "tolls": tolls, "worst_tolls": tolls}


def _values(odds: ClashOdds) -> dict[str, Any]:
    rollers = [_roller(odds, at, name) for at, name in enumerate(roller_labels(odds.scenario))]
    verdicts = dict(zip(VERDICTS, odds.verdicts.tolist(), strict=True))
    return {
        "name": odds.name,
        "dc": odds.dc,
        "dice": odds.dice,
        "successes": odds.successes.tolist(),
        "verdicts": verdicts,
        "rollers": rollers,
    }


def odds(scenario: HarvestScenario) -> Result:
    exact, labels = harvest_odds(scenario), roller_labels(scenario)
    every = (*exact.clashes, exact.series)
    frames: Makers = {
        "clashes": lambda: [
            {"clash": each.name, "dc": each.dc, "dice": each.dice, "mean_successes": mean(each.successes)}
            | dict(zip(VERDICTS, each.verdicts, strict=True))
            for each in every
        ],
        "tolls": lambda: [
            {"clash": each.name, "roller": name} | dict(zip(TOLLS, each.tolls(at), strict=True))
            for each in every
            for at, name in enumerate(labels)
        ],
        "die_worth": lambda: [
            {"clash": clash, "roller": name} | worth._asdict()
            for place, clash in enumerate(numbered([clash.name for clash in scenario.clashes]))
            for at, name in enumerate(labels)
            for worth in die_worth(scenario, place, at)
        ],
        "dc_scales": dc_scales,
        "worst_tolls": lambda: [
            {"roller": name} | dict(zip(TOLLS, exact.series.tolls(at), strict=True)) for at, name in enumerate(labels)
        ],
    }
    drawn: Makers = {
        "successes": partial(figures.successes, exact.series),
        "dc_scales": lambda: figures.dc_scales(dc_scales()),
    }
    drawn |= {
        f"toll: {name}": partial(figures.verdict_against_toll, exact.series, at) for at, name in enumerate(labels)
    }
    values = {"clashes": list(map(_values, exact.clashes)), "series": _values(exact.series)}
    return Result(odds_blocks(exact), values, frames, drawn)


def series(scenario: HarvestScenario, seed: int, number: int) -> Result:
    rolled, labels = roll_series(scenario, seed, number), roller_labels(scenario)
    throws = [
        {"clash": scenario.clashes[t.clash].name, "roller": labels[t.roller], "faces": t.faces[:, 0].tolist()}
        | {key: value for key, value in rolled.tally(t.clash, t.roller)._asdict().items() if key != "verdict"}
        for t in rolled.throws
    ]
    whole = rolled.tally()
    values = {"verdict": whole.verdict, "successes": whole.successes, "failures": whole.failures, "throws": throws}
    return Result(series_blocks(rolled), values, {"throws": lambda: throws}, {"swing": partial(figures.swing, rolled)})


def simulate(scenario: HarvestScenario, count: int, seed: int) -> Result:
    with showing_progress("Rolling") as progress:
        batches = answers.harvest_batch(scenario, seed, count).work_out(progress)
    rows = [
        flat(
            {"name": batch.exact.name, "mean_successes": batch.mean_successes}
            | dict(zip(VERDICTS, batch.verdicts, strict=True))
        )
        for batch in batches
    ]
    values = {"battles": count, "seed": seed, "clashes": rows[:-1], "series": rows[-1]}
    return Result(
        sampled_blocks(batches[-1]),
        values,
        {"clashes": lambda: rows},
        {"successes": partial(figures.sampled, batches[-1])},
    )
