"""Series rolled with addressed dice, one lane for each series."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from warcouncil.dice import MAX_NUMBER, die, lane_keys
from warcouncil.errors import within
from warcouncil.rules.harvest.exact import pools_of
from warcouncil.rules.harvest.rules import TOLLS, VERDICTS, Counts, DicePool, toll, verdict
from warcouncil.scenario.harvest import HarvestScenario


class Throw(NamedTuple):
    clash: int
    roller: int
    pool: DicePool
    faces: Counts  # a row for each die, and a column for each series

    @property
    def successes(self) -> Counts:
        return self.pool.succeeds(self.faces).sum(axis=0, dtype=np.int16)  # type: ignore[no-any-return]

    @property
    def first_series(self) -> list[tuple[int, bool]]:
        """Each die's face in the first series rolled, and whether it succeeded."""
        faces = self.faces[:, 0]
        return list(zip(faces.tolist(), self.pool.succeeds(faces).tolist(), strict=True))


def throws(scenario: HarvestScenario, seed: int, numbers: ArrayLike) -> Iterator[Throw]:
    """Every roller's pool in every clash, rolled for each of the series with these numbers."""
    keys, pools = lane_keys(seed, numbers), pools_of(scenario)
    for clash in range(len(scenario.clashes)):
        for roller, own in enumerate(pools):
            faces = [die(int(seed), keys, (clash, roller, nth), 20) for nth in range(own[clash].dice)]
            yield Throw(clash, roller, own[clash], np.array(faces))


class Tally(NamedTuple):
    successes: int
    failures: int
    verdict: str
    toll: str


@dataclass(frozen=True)
class RolledSeries:
    scenario: HarvestScenario
    throws: tuple[Throw, ...]

    @property
    def swing(self) -> Counts:
        """Successes less failures, from the start and after each die."""
        steps = [np.where(throw.pool.succeeds(throw.faces[:, 0]), 1, -1) for throw in self.throws]
        return np.concatenate([[0], *steps]).cumsum()

    def tally(self, clash: int | None = None, roller: int | None = None) -> Tally:
        """The successes and failures of one clash, one roller, one roller in one clash, or the whole series."""
        each = len(self.scenario.rollers)
        counted = self.throws if clash is None else self.throws[clash * each : (clash + 1) * each]
        counted = counted if roller is None else counted[roller::each]
        successes, dice = sum(int(t.successes[0]) for t in counted), sum(t.pool.dice for t in counted)
        band = verdict(np.array([successes]), dice, self.scenario.verdicts)[0]
        cost = toll(np.array([dice - successes]), self.scenario.tolls)[0]
        return Tally(successes, dice - successes, VERDICTS[band], TOLLS[cost])


def roll_series(scenario: HarvestScenario, seed: int, number: int = 1) -> RolledSeries:
    return RolledSeries(scenario, tuple(throws(scenario, seed, [within("series number", number, 1, MAX_NUMBER)])))
