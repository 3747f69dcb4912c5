"""Questions asked of A Harvest of Men."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import MAX_BATTLES, Progress, no_progress
from warcouncil.analysis.stats import Estimate, histogram_mean, share
from warcouncil.errors import within
from warcouncil.meter import spend
from warcouncil.rules.harvest.exact import ClashOdds, harvest_odds, mean
from warcouncil.rules.harvest.rolled import throws
from warcouncil.rules.harvest.rules import SEVERITIES, TOLLS, VERDICTS, Counts, pool, verdict
from warcouncil.scenario.harvest import Clash, Foe, HarvestScenario, Roller, Severity
from warcouncil.text import numbered

_WIDTH = 100_000  # series rolled at once
_FIXED_COST = 5000  # a die costs as much as this many more series would, however few there are
_DICE_A_HERO_TURN = 36
EXTRA_DICE = range(-2, 4)
LEVELS = range(1, 31)


def roller_labels(scenario: HarvestScenario) -> list[str]:
    """The rollers' names, numbered where they repeat."""
    return numbered([roller.name for roller in scenario.rollers])


@dataclass(frozen=True, eq=False)
class SampledClash:
    """What a batch rolled in one clash, or in the whole series. Each array counts series, by 0, 1, 2 ... dice."""

    exact: ClashOdds
    successes: Counts
    failures: list[Counts]  # for each roller

    @property
    def series(self) -> int:
        return int(self.successes.sum())

    @property
    def mean_successes(self) -> Estimate:
        return histogram_mean(self.successes)

    @property
    def verdicts(self) -> list[Estimate]:
        bands = verdict(np.arange(len(self.successes)), self.exact.dice, self.exact.scenario.verdicts)
        return [share(self.successes[bands == band].sum(), self.series) for band in range(len(VERDICTS))]


def sample(scenario: HarvestScenario, series: int, seed: int, progress: Progress = no_progress) -> list[SampledClash]:
    """Rolls this many series. Gives the counts for each clash, and last those for the whole series."""
    series, odds = within("battles", series, 1, MAX_BATTLES), harvest_odds(scenario)
    counted = [
        SampledClash(
            exact, np.zeros(exact.dice + 1, np.int64), [np.zeros(len(own), np.int64) for own in exact.by_roller]
        )
        for exact in (*odds.clashes, odds.series)
    ]

    def count(histogram: Counts, values: Counts) -> None:
        histogram += np.bincount(values, minlength=len(histogram))

    for first in range(0, series, _WIDTH):
        numbers = np.arange(first, min(first + _WIDTH, series)) + 1
        successes = np.zeros((len(scenario.clashes), len(numbers)), np.int16)
        failures = np.zeros((len(scenario.rollers), len(numbers)), np.int16)
        for throw in throws(scenario, seed, numbers):
            spend(throw.pool.dice * (len(numbers) + _FIXED_COST) / _DICE_A_HERO_TURN)
            won = throw.successes
            successes[throw.clash] += won
            failures[throw.roller] += throw.pool.dice - won
            count(counted[throw.clash].failures[throw.roller], throw.pool.dice - won)
            if throw.roller == 0:
                progress((first + len(numbers) * (throw.clash + 1) / len(scenario.clashes)) / series)
        for sampled, values in zip(counted, [*successes, successes.sum(axis=0)], strict=True):
            count(sampled.successes, values)
        for histogram, values in zip(counted[-1].failures, failures, strict=True):
            count(histogram, values)
    return counted


class DieWorth(NamedTuple):
    severity: Severity
    added: int  # dice added to, or dropped from, the roller's usual pool
    dice: int
    successes: float  # the roller's own, on average, as are failures
    failures: float
    wounded_or_worse: float
    victory_or_better: float


def die_worth(scenario: HarvestScenario, clash: int, roller: int) -> list[DieWorth]:
    """A row for each severity and each size of this roller's pool near the usual, with its exact odds in this clash."""
    at_each_severity = (scenario.clashes[clash].model_copy(update={"severity": each}) for each in SEVERITIES)
    return [row for fought in at_each_severity for row in pool_sizes(scenario, fought, roller, EXTRA_DICE)]


def pool_sizes(scenario: HarvestScenario, clash: Clash, roller: int, extra_dice: range) -> list[DieWorth]:
    """The exact odds in this clash with so many dice added to the roller's pool, for each that leaves them a die."""
    pools = [pool(clash, each, scenario.rules.dc_scale) for each in scenario.rollers]
    usual, rows = pools[roller], []
    for added in extra_dice:
        if (dice := usual.dice + added) < 1:
            continue
        pools[roller] = usual._replace(dice=dice)
        odds = ClashOdds(scenario, clash.name, usual.dc, [[each] for each in pools])
        wins = mean(odds.by_roller[roller])
        rows.append(DieWorth(clash.severity, added, dice, wins, dice - wins, wounded_or_worse(odds, roller), odds.won))
    return rows


def wounded_or_worse(odds: ClashOdds, roller: int) -> float:
    spared, hurt = (part.sum() for part in np.split(odds.tolls(roller), [TOLLS.index("wounded")]))
    return min(float(hurt), 0.9999) if spared else 1.0  # a sum of chances may miss 1 by a rounding error, either way


class LevelOdds(NamedTuple):
    level: int
    full_level_dc: int
    half_level_dc: int
    full_level: float  # the chance that one die succeeds, as is half_level
    half_level: float


def dc_scales(bonus: int = 0) -> list[LevelOdds]:
    """For each level, the chance of a hero's die against foes of their own level, under both ways of setting the DC."""
    rows = []
    for level in LEVELS:
        clash, hero = Clash(foes=(Foe(level=level),)), Roller(name="Hero", level=level, bonus=bonus)
        full, half = pool(clash, hero, "level"), pool(clash, hero, "half_level")
        rows.append(LevelOdds(level, full.dc, half.dc, full.chance, half.chance))
    return rows
