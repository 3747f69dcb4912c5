"""Two scenarios on the same dice. Pairing the battles cancels most of the luck, so small effects show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.batches import MAX_BATTLES, Progress, no_progress, spans
from warcouncil.analysis.stats import Estimate, from_sums, sums
from warcouncil.errors import within
from warcouncil.rules.battle.lanes import Ints
from warcouncil.rules.battle.play import play
from warcouncil.scenario.battle import BattleScenario

Key = tuple[str | None, str]  # a hero's name, or None for the battle, and a measure
SHARES = ("allies", "enemy", "down", "party_down")  # the measures that are chances


class Difference(NamedTuple):
    """One measure's average in each scenario, and the difference between them, taken battle by battle."""

    hero: str | None
    measure: str
    before: float
    after: float
    difference: Estimate


@dataclass(frozen=True)
class Comparison:
    before: BattleScenario
    after: BattleScenario
    battles: int
    differences: tuple[Difference, ...]

    def of(self, measure: str, hero: str | None = None) -> Difference:
        """The row for this measure of the battle, or of the hero with this name."""
        return next(row for row in self.differences if (row.hero, row.measure) == (hero, measure))


def party(scenario: BattleScenario) -> list[int]:
    """The places of the allied heroes, or of the enemy's if there are no others."""
    allied = [at for at, hero in enumerate(scenario.heroes) if hero.side == "allies"]
    return allied or list(range(len(scenario.heroes)))


def _measures(scenario: BattleScenario, seed: int, numbers: range) -> dict[Key, Ints]:
    """Plays the battles with these numbers, and gives each measure's value in every one."""
    ends = play(scenario, seed, np.arange(numbers.start, numbers.stop))
    measures: dict[Key, Ints] = {
        (None, "allies"): ends.winner > 0,
        (None, "enemy"): ends.winner < 0,
        (None, "turns"): ends.turns,
    }
    if members := party(scenario):
        measures[None, "party_down"] = ends.down[members].mean(axis=0)
        measures[None, "party_reputation"] = ends.reputation[members].mean(axis=0)
    for measure, rows in (("down", ends.down), ("damage", ends.damage), ("reputation", ends.reputation)):
        measures |= {(hero.name, measure): row for hero, row in zip(scenario.heroes, rows, strict=True)}
    return measures


def compare_all(
    before: BattleScenario,
    variants: Sequence[BattleScenario],
    battles: int,
    seed: int,
    progress: Progress = no_progress,
) -> list[Comparison]:
    """Each variant against `before`, for the measures that both have. Heroes are matched by name."""
    battles = within("battles", battles, 1, MAX_BATTLES)
    # For each variant and measure: the sums of the old values, the new ones, the gains and the squared gains.
    totals: list[dict[Key, Ints]] = [{} for _ in variants]
    largest = max([before, *variants], key=lambda scenario: len(scenario.heroes))
    for span in spans(largest, battles, 1):
        old = _measures(before, seed, span)
        for step, (variant, total) in enumerate(zip(variants, totals, strict=True), 1):
            new = _measures(variant, seed, span)
            shared = [key for key in old if key in new]
            for key in shared:
                gain = np.subtract(new[key], old[key], dtype=float)
                total[key] = total.get(key, 0) + np.array([old[key].sum(), new[key].sum(), *sums(gain)])
            progress((span.start - 1 + len(span) * step / len(variants)) / battles)

    def difference(key: Key, total: Ints) -> Difference:
        old, new, gain, squares = total.tolist()
        return Difference(*key, old / battles, new / battles, from_sums(gain, squares, battles))

    return [
        Comparison(before, variant, battles, tuple(difference(key, sum_) for key, sum_ in total.items()))
        for variant, total in zip(variants, totals, strict=True)
    ]


def compare(
    before: BattleScenario, after: BattleScenario, battles: int, seed: int, progress: Progress = no_progress
) -> Comparison:
    """What changes from `before` to `after`, over the same battles of one seed."""
    return compare_all(before, [after], battles, seed, progress)[0]
