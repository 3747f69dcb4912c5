"""A GM's own experiment: any keys, over any values."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from warcouncil.analysis import answers
from warcouncil.analysis.stats import flat
from warcouncil.analysis.what_if import sweep as sweeping
from warcouncil.api.arguments import AnyScenario
from warcouncil.api.progress import showing_progress
from warcouncil.api.result import Makers, Result
from warcouncil.figures import sweep as figures
from warcouncil.reports.odds.sweep import sweep_blocks


def sweep(
    scenario: AnyScenario,
    over: Mapping[Any, Any],
    battles: int = answers.BATTLES,
    seed: int = 1,
    *,
    armies_alone: bool = False,
) -> Result:
    """The odds under every combination of some values, such as `{"allies.leader": range(4), "rules.curve": [True]}`.

    A key is written as in the scenario file, with dots. It reaches into a list by name, by place from 0, or with `*`
    for every entry: "heroes.Wren.hit_points". Each combination is a batch, or exact with `armies_alone`.
    The first frame has a row for each combination, and `scenarios` has each one applied.
    """
    with showing_progress("Sweeping") as progress:
        swept = sweeping.sweep(scenario, over, 0 if armies_alone else battles, seed, progress)
    rows = [trial.settings | flat(trial.outcomes) for trial in swept.trials]
    frames: Makers = {"combinations": lambda: rows}
    drawn: Makers = {swept.headline: partial(figures.headline, swept)}
    if heroes := swept.trials[0].heroes:
        frames["heroes"] = partial(_hero_rows, swept)
        for place, hero in enumerate(heroes):
            drawn[f"down: {hero.name}"] = partial(figures.hero_down, swept, place)
    scenarios = [trial.scenario for trial in swept.trials]
    return Result(sweep_blocks(swept), {"combinations": rows}, frames, drawn, scenarios=scenarios)


def _hero_rows(swept: sweeping.Sweep) -> list[dict[str, Any]]:
    """A row for each hero in each combination."""
    rows = []
    for trial in swept.trials:
        for hero in trial.heroes:
            row = flat(hero)
            rows.append(trial.settings | {"hero": row.pop("name")} | row)
    return rows
