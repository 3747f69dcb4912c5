"""Exact distributions, by multiplying out the dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from warcouncil.dice import Chances, without_false_certainty
from warcouncil.lazy import cached_property
from warcouncil.rules.harvest.rules import TOLLS, VERDICTS, DicePool, dc, pool, toll, verdict
from warcouncil.scenario.harvest import HarvestScenario, Tolls

_NEGLIGIBLE = 1e-150  # products of smaller tails underflow, which is slow and changes nothing


def _added(parts: Iterable[Chances]) -> Chances:
    """The distribution of a sum. Negligible tails are skipped, so that 36,000 dice stay quick.

    A total that the dice can give is never left at 0, which would read as "never".
    """
    core, lowest, size = np.ones(1), 0, 1
    least = most = 0
    for part in parts:
        size += len(part) - 1
        (possible,) = part.nonzero()
        least, most = least + possible[0], most + possible[-1]
        core = np.convolve(core, part)
        (counted,) = (core > _NEGLIGIBLE).nonzero()
        core, lowest = core[counted[0] : counted[-1] + 1], lowest + counted[0]
    whole = np.zeros(size)
    whole[least : most + 1] = _NEGLIGIBLE
    whole[lowest : lowest + len(core)] = core
    return whole


@lru_cache(maxsize=1024)
def _pool_successes(dice: int, chance: float) -> Chances:
    return _added([np.array([1 - chance, chance])] * dice)


@lru_cache(maxsize=1024)
def _pool_tolls(dice: int, chance: float, bands: Tolls) -> Chances:
    failures = _pool_successes(dice, chance)[::-1]
    return np.bincount(toll(np.arange(dice + 1), bands), failures, len(TOLLS)).astype(float)


def _worse_of(first: Chances, second: Chances) -> Chances:
    """The chance that each toll is the worse of two. It only adds and multiplies, so a tiny chance is never lost."""
    milder = np.append(0, first.cumsum()[:-1])
    worse: Chances = first * second.cumsum() + milder * second
    return worse


@dataclass(frozen=True, eq=False)
class ClashOdds:
    """The exact chances for one clash, or for the whole series.

    The chances of 0, 1, 2 ... failures are those of the successes, in reverse order.
    """

    scenario: HarvestScenario
    name: str
    dc: int | None  # None for the series
    pools: Sequence[Sequence[DicePool]]  # for each roller, their pool in each clash covered

    @cached_property
    def by_roller(self) -> list[Chances]:
        """For each roller, the chance of 0, 1, 2 ... successes."""
        in_each_clash = ([_pool_successes(pool.dice, pool.chance) for pool in pools] for pools in self.pools)
        return [_added(own) if self.is_series else own[0] for own in in_each_clash]

    @cached_property
    def successes(self) -> Chances:
        return _added(self.by_roller)

    @property
    def is_series(self) -> bool:
        return self.dc is None

    @cached_property
    def dice(self) -> int:
        return sum(pool.dice for pools in self.pools for pool in pools)

    @cached_property
    def verdicts(self) -> Chances:
        bands = verdict(np.arange(self.dice + 1), self.dice, self.scenario.verdicts)
        return without_false_certainty(np.bincount(bands, self.successes, len(VERDICTS)).astype(float))

    @property
    def won(self) -> float:
        """The chance of a victory or better."""
        return float(self._split_at("victory")[1])

    @property
    def lost(self) -> float:
        """The chance of a defeat or worse."""
        return float(self._split_at("stalemate")[0])

    def _split_at(self, name: str) -> Chances:
        """The chance of a verdict below this one, and the chance of this one or better."""
        verdicts, place = self.verdicts, VERDICTS.index(name)
        return without_false_certainty(np.array([verdicts[:place].sum(), verdicts[place:].sum()]))

    def tolls(self, roller: int) -> Chances:
        """The chance of each toll for this roller.

        The bands are made for one clash's dice, so over a series it is their worst toll in any one clash.
        """
        in_each_clash = [_pool_tolls(own.dice, own.chance, self.scenario.tolls) for own in self.pools[roller]]
        return without_false_certainty(reduce(_worse_of, in_each_clash))

    def verdict_against_toll(self, roller: int) -> Chances:
        """The chance of each verdict (rows) together with each worst toll of this roller's (columns)."""
        others = _added(chances for at, chances in enumerate(self.by_roller) if at != roller)
        verdicts = verdict(np.arange(self.dice + 1), self.dice, self.scenario.verdicts)
        columns = [
            np.bincount(verdicts, np.convolve(own, others), len(VERDICTS))
            for own in self._worst_toll_and_successes(roller)
        ]
        table = np.array(columns, float).T
        return without_false_certainty(table.ravel()).reshape(table.shape)

    def _worst_toll_and_successes(self, roller: int) -> Chances:
        """The chance of each worst toll (rows) together with 0, 1, 2 ... successes of this roller's (columns)."""
        so_far = np.zeros((len(TOLLS), 1))
        so_far[0, 0] = 1
        for own in self.pools[roller]:
            successes = _pool_successes(own.dice, own.chance)
            tolls = toll(own.dice - np.arange(own.dice + 1), self.scenario.tolls)
            # A toll is the worst if it already was and this clash is milder, or if this clash brings it.
            so_far = np.array(
                [
                    np.convolve(so_far[band], np.where(tolls < band, successes, 0))
                    + np.convolve(so_far[: band + 1].sum(axis=0), np.where(tolls == band, successes, 0))
                    for band in range(len(TOLLS))
                ]
            )
        return so_far


@dataclass(frozen=True, eq=False)
class HarvestOdds:
    clashes: tuple[ClashOdds, ...]
    series: ClashOdds


def mean(chances: Chances) -> float:
    return float(chances @ np.arange(len(chances)))


def pools_of(scenario: HarvestScenario) -> list[list[DicePool]]:
    """For each roller, their pool in each clash."""
    scale = scenario.rules.dc_scale
    return [[pool(clash, roller, scale) for clash in scenario.clashes] for roller in scenario.rollers]


def harvest_odds(scenario: HarvestScenario) -> HarvestOdds:
    pools = pools_of(scenario)
    clashes = tuple(
        ClashOdds(scenario, clash.name, dc(clash, scenario.rules.dc_scale), [own[at : at + 1] for own in pools])
        for at, clash in enumerate(scenario.clashes)
    )
    return HarvestOdds(clashes, ClashOdds(scenario, "The whole series", None, pools))
