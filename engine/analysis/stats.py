"""Sampled figures with their 95% intervals, and rows of them as frames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING, Any

import numpy as np

from warcouncil.rules.battle.lanes import Ints

if TYPE_CHECKING:
    from pandas import DataFrame

Z = 1.959964


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. An exact figure's interval has no width."""

    value: float
    low: float
    high: float

    @classmethod
    def exact(cls, value: float) -> Estimate:
        return cls(value, value, value)

    def times(self, factor: float) -> Estimate:
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    @property
    def within_noise(self) -> bool:
        """Whether a difference cannot be told from none."""
        return self.low <= 0 <= self.high


def share(count: float | np.integer[Any], of: int) -> Estimate:
    """The chance that was seen `count` times in `of`, with Wilson's interval, which holds near 0 and 1 too."""
    seen, spread = float(count) / of, Z * Z / of
    middle = (seen + spread / 2) / (1 + spread)
    half = Z * sqrt(seen * (1 - seen) / of + spread / of / 4) / (1 + spread)
    return Estimate(seen, min(max(middle - half, 0.0), seen), max(min(middle + half, 1.0), seen))


def share_of(happened: Ints) -> Estimate:
    """The chance of something, given whether it happened in each battle."""
    return share(np.count_nonzero(happened), len(happened))


def from_sums(total: float, squares: float, count: int) -> Estimate:
    """The mean of `count` values, with its interval, given their sum and the sum of their squares."""
    mean = total / count
    half = Z * sqrt(max(squares / count - mean * mean, 0) / max(count - 1, 1))
    return Estimate(mean, mean - half, mean + half)


def sums(values: Ints) -> Ints:
    """The sum and the sum of squares, which add up across batches."""
    values = values.astype(float)
    return np.array([values.sum(), np.square(values).sum()])


def mean_of(values: Ints) -> Estimate:
    total, squares = sums(values).tolist()
    return from_sums(total, squares, len(values))


def histogram_mean(counts: Ints) -> Estimate:
    """The mean, with its interval, given how many times each of 0, 1, 2 ... was seen."""
    values = np.arange(len(counts), dtype=float)
    return from_sums(float((counts * values).sum()), float((counts * values**2).sum()), int(counts.sum()))


def quantile(weights: Ints, fraction: float) -> int:
    """The first place by which `fraction` of the weight has been passed."""
    running = np.cumsum(weights)
    return int(np.searchsorted(running, fraction * running[-1] * (1 - 1e-12)))


def flat(row: Any) -> dict[str, Any]:
    """A named tuple or dict as plain data. An Estimate becomes three entries: `x`, `x_low` and `x_high`."""
    cells: dict[str, Any] = {}
    for key, cell in (row if isinstance(row, Mapping) else row._asdict()).items():
        if isinstance(cell, Estimate):
            cells |= {key: cell.value, f"{key}_low": cell.low, f"{key}_high": cell.high}
        else:
            cells[key] = cell
    return cells


def frame(rows: Iterable[Any]) -> DataFrame:
    """A pandas frame with a row for each of these, made by `flat`."""
    import pandas as pd  # here, so that the quick commands start without it

    return pd.DataFrame(list(map(flat, rows)))
