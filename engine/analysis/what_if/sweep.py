"""A scenario under every combination of some values for some of its keys."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from math import prod
from typing import Any, NamedTuple

from warcouncil.analysis.alone import estimates
from warcouncil.analysis.batch.splitting import MAX_BATTLES, Progress, no_progress, part
from warcouncil.analysis.batch.summary import HeroFigures, summarise
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.variants import distinct_variants
from warcouncil.errors import WarCouncilError, within
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.rules.harvest.exact import harvest_odds, mean
from warcouncil.rules.harvest.rules import VERDICTS
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.edits.change import with_values
from warcouncil.scenario.edits.key_paths import paths_of
from warcouncil.scenario.fields import Path
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.text import quoted

MAX_COMBINATIONS = 2000
MAX_SWEPT_BATTLES = 100_000_000  # in all the combinations together

_OUTCOMES = ("allies", "enemy", "undecided", "mean_turns")


class Trial(NamedTuple):
    """One combination of values, and how it turns out."""

    settings: dict[str, Any]  # by dotted key
    scenario: Scenario
    outcomes: dict[str, Estimate]
    heroes: list[HeroFigures]  # empty unless battles were played
    is_exact: bool = True


@dataclass(frozen=True)
class Sweep:
    """A trial for each combination of `values`, with the first key changing slowest."""

    values: dict[str, list[Any]]
    battles: int  # in each trial, or 0 if none were played
    trials: list[Trial]

    @property
    def is_harvest(self) -> bool:
        return isinstance(self.trials[0].scenario, HarvestScenario)

    @property
    def is_exact(self) -> bool:
        return all(trial.is_exact for trial in self.trials)

    @property
    def headline(self) -> str:
        """The outcome that matters most."""
        return "victory_or_better" if self.is_harvest else "allies"

    def idle_keys(self) -> list[str]:
        """The keys that were given several values, none of which changes the outcomes."""
        idle = []
        for key, values in self.values.items():
            outcomes_by_other_keys: dict[str, set[tuple[Estimate, ...]]] = {}
            for trial in self.trials:
                others = repr([value for other, value in trial.settings.items() if other != key])
                outcomes_by_other_keys.setdefault(others, set()).add(tuple(trial.outcomes.values()))
            if len(values) > 1 and all(len(seen) == 1 for seen in outcomes_by_other_keys.values()):
                idle.append(key)
        return idle


def sweep(
    scenario: Scenario, over: Mapping[str, Any], battles: int = 0, seed: int = 1, progress: Progress = no_progress
) -> Sweep:
    """Tries every combination of the values in `over`, each of which is checked before any is tried.

    With no `battles` the odds are those of the armies alone. Otherwise each trial plays that many with the heroes,
    on the same dice. A Harvest scenario, or one with no heroes, is always worked out exactly.
    """
    battles = within("battles", battles, 0, MAX_BATTLES)
    if isinstance(scenario, HarvestScenario) or not scenario.heroes:
        battles = 0
    if not over:
        raise WarCouncilError('Give at least one key and its values, such as {"allies.leader": range(4)}.')
    paths = _paths(scenario, over)
    values = {key: _values(key, given) for key, given in over.items()}
    count = prod(len(each) for each in values.values())
    if count > MAX_COMBINATIONS:
        raise WarCouncilError(f"A sweep tries up to {MAX_COMBINATIONS:,} combinations. Give fewer keys or values.")
    if count * battles > MAX_SWEPT_BATTLES:
        raise WarCouncilError(
            f"{count:,} combinations of {battles:,} battles are over the limit of {MAX_SWEPT_BATTLES:,} in all."
        )

    every_settings = [dict(zip(values, combination, strict=True)) for combination in product(*values.values())]
    variants = [_variant(scenario, paths, settings) for settings in every_settings]
    kinds, places = _distinct(variants)
    tried = []
    for done, kind in enumerate(kinds):
        tried.append(_trial(kind, battles, seed, part(progress, done, len(kinds))))
        progress((done + 1) / len(kinds))
    trials = [
        tried[place]._replace(settings=settings, scenario=variant)
        for settings, variant, place in zip(every_settings, variants, places, strict=True)
    ]
    return Sweep(values, battles, trials)


def _paths(scenario: Scenario, keys: Iterable[Any]) -> dict[str, list[Path]]:
    """Where each key leads. No two may lead to the same value, or one would silently undo the other."""
    paths = {}
    for key in keys:
        if not isinstance(key, str) or not key:
            raise WarCouncilError(f'{quoted(key)} is not a key. Write one with dots, such as "allies.leader".')
        try:
            paths[key] = paths_of(scenario, key)
        except WarCouncilError as error:
            raise WarCouncilError(f"{quoted(key)}: {error}") from None
    for one, other in combinations(paths, 2):
        if any(a[: len(b)] == b[: len(a)] for a, b in product(paths[one], paths[other])):
            raise WarCouncilError(f"{quoted(one)} and {quoted(other)} change the same value. Keep one of them.")
    return paths


def _values(key: str, given: Any) -> list[Any]:
    """The values to try for one key. A single value stands for a list of one."""
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        given = [given]
    values = [_plain(key, value) for value in islice(given, MAX_COMBINATIONS + 1)]
    if not values:
        raise WarCouncilError(f"{quoted(key)} has no values to try.")
    return values


def _plain(key: str, value: Any) -> Any:
    """The value as a scenario file would hold it."""
    if hasattr(value, "tolist"):  # NumPy's, from a generator
        value = value.tolist()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_plain(key, entry) for entry in value]
    if not isinstance(value, str | int | float | None):
        raise WarCouncilError(
            f"{quoted(key)}: each value must be a number, text, True, False or a list of them. "
            'To vary a table, name a key inside it, such as "allies.leader".'
        )
    return value


def _variant(scenario: Scenario, paths: Mapping[str, list[Path]], settings: Mapping[str, Any]) -> Scenario:
    try:
        return with_values(scenario, [(path, value) for key, value in settings.items() for path in paths[key]])
    except WarCouncilError as error:
        combination = ", ".join(f"{quoted(key)} = {quoted(value)}" for key, value in settings.items())
        raise WarCouncilError(f"With {combination}: {error}") from None


def _distinct(variants: Sequence[Scenario]) -> tuple[Sequence[Scenario], Sequence[int]]:
    """What `distinct_variants` gives, but for either rule set."""
    battles = [variant for variant in variants if isinstance(variant, BattleScenario)]
    return distinct_variants(battles) if len(battles) == len(variants) else (variants, range(len(variants)))


def _trial(scenario: Scenario, battles: int, seed: int, progress: Progress) -> Trial:
    """How the scenario turns out. Its settings are left empty."""
    if isinstance(scenario, HarvestScenario):
        series = harvest_odds(scenario).series
        figures = dict(zip(VERDICTS, series.verdicts.tolist(), strict=True))
        figures["victory_or_better"] = figures["victory"] + figures["triumph"]
        figures["mean_successes"] = mean(series.successes)
        return Trial({}, scenario, {name: Estimate.exact(figure) for name, figure in figures.items()}, [])
    if battles:
        summary = summarise(scenario, battles, seed, progress)
        outcomes = {name: getattr(summary, name) for name in _OUTCOMES}
        return Trial({}, scenario, outcomes, summary.heroes, is_exact=False)
    odds = exact_odds(scenario)
    outcomes = {name: getattr(estimates(odds), name) for name in _OUTCOMES}
    return Trial({}, scenario, outcomes, [], is_exact=not odds.sampled)
