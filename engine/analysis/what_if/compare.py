"""Two scenarios on the same dice. Pairing the battles cancels most of the luck, so small effects show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import MAX_BATTLES, Progress, no_progress, spans
from warcouncil.analysis.stats import Estimate, from_sums, sums
from warcouncil.analysis.what_if.variants import distinct_variants
from warcouncil.errors import within
from warcouncil.rules.battle.lanes import Ints
from warcouncil.rules.battle.play import play
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_values
from warcouncil.scenario.identity import counterparts

MeasureKey = tuple[str | None, str]  # a hero's name, or None for the battle, and a measure
SHARES = ("allies", "enemy", "down", "party_down")  # the measures that are chances
_OF_A_HERO = ("down", "damage", "reputation")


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
    # The names of the heroes who are in only one of the two. In the other, their figures are all 0.
    removed: frozenset[str]
    added: frozenset[str]

    def of(self, measure: str, hero: str | None = None) -> Difference:
        """The row for this measure of the battle, or of the hero with this name."""
        return next(row for row in self.differences if (row.hero, row.measure) == (hero, measure))


def party(scenario: BattleScenario) -> list[int]:
    """The places of the allied heroes, or of the enemy's if there are no others.

    Those who start the battle down are left out, unless that is all of them.
    """
    allied = [at for at, hero in enumerate(scenario.heroes) if hero.side == "allies"]
    members = allied or list(range(len(scenario.heroes)))
    return [at for at in members if scenario.heroes[at].starting_hit_points] or members


def _measures(scenario: BattleScenario, seed: int, numbers: range) -> dict[MeasureKey, Ints]:
    """Plays the battles with these numbers, and gives each measure's value in every one."""
    ends = play(scenario, seed, np.arange(numbers.start, numbers.stop))
    measures: dict[MeasureKey, Ints] = {
        (None, "allies"): ends.winner > 0,
        (None, "enemy"): ends.winner < 0,
        (None, "turns"): ends.turns,
    }
    if members := party(scenario):
        measures[None, "party_down"] = ends.down[members].mean(axis=0)
        measures[None, "party_reputation"] = ends.reputation[members].mean(axis=0)
    for measure in _OF_A_HERO:
        rows = getattr(ends, measure)
        measures |= {(hero.name, measure): row for hero, row in zip(scenario.heroes, rows, strict=True)}
    return measures


def _rows(old: dict[MeasureKey, Ints], new: dict[MeasureKey, Ints]) -> list[MeasureKey]:
    """The measures to compare: the battle's that both have, and then each hero's, for everyone who is in either."""
    of_heroes = sorted((key for key in old | new if key[0]), key=lambda key: _OF_A_HERO.index(key[1]))
    return [*(key for key in old if not key[0] and key in new), *of_heroes]


def with_later_names(before: BattleScenario, after: BattleScenario) -> BattleScenario:
    """`before`, with each hero called what they are in `after`. One who is gone gives up a name that another has."""
    kept, taken = counterparts(before, after)["heroes"], {hero.name for hero in after.heroes}
    names = {at: f"{hero.name[:70]} (earlier)" for at, hero in enumerate(before.heroes) if hero.name in taken}
    names |= {at: after.heroes[to].name for at, to in kept.items()}
    return with_values(before, [(("heroes", at, "name"), name) for at, name in names.items()])


def compare_all(
    before: BattleScenario,
    variants: Sequence[BattleScenario],
    battles: int,
    seed: int,
    progress: Progress = no_progress,
) -> list[Comparison]:
    """A comparison of `before` with each variant. A hero must have one name in both: see `with_later_names`."""
    battles = within("battles", battles, 1, MAX_BATTLES)
    kinds, (_, *places) = distinct_variants([before, *variants])  # so the first kind is `before`
    # For each kind and measure: the sums of the old values, the new ones, the gains and the squared gains.
    totals: list[dict[MeasureKey, Ints]] = [{} for _ in kinds]
    largest = max(kinds, key=lambda scenario: len(scenario.heroes))
    for span in spans(largest, battles, 1):
        old = _measures(before, seed, span)
        for place, (kind, total) in enumerate(zip(kinds, totals, strict=True)):
            new = _measures(kind, seed, span) if place else old
            for key in _rows(old, new):
                was, now = (measures.get(key, np.zeros(len(span))) for measures in (old, new))
                gain = np.subtract(now, was, dtype=float)
                total[key] = total.get(key, 0) + np.array([was.sum(), now.sum(), *sums(gain)])
            progress((span.start - 1 + len(span) * (place + 1) / len(kinds)) / battles)

    def difference(key: MeasureKey, total: Ints) -> Difference:
        old, new, gain, squares = total.tolist()
        return Difference(*key, old / battles, new / battles, from_sums(gain, squares, battles))

    def comparison(variant: BattleScenario, total: dict[MeasureKey, Ints]) -> Comparison:
        were, are = (frozenset(hero.name for hero in each.heroes) for each in (before, variant))
        rows = tuple(difference(key, sum_) for key, sum_ in total.items())
        return Comparison(before, variant, battles, rows, removed=were - are, added=are - were)

    return [comparison(variant, totals[place]) for variant, place in zip(variants, places, strict=True)]


def compare(
    before: BattleScenario, after: BattleScenario, battles: int, seed: int, progress: Progress = no_progress
) -> Comparison:
    """What changes from `before` to `after`, over the same battles of one seed."""
    return compare_all(before, [after], battles, seed, progress)[0]
