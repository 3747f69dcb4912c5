"""Finds the battle in a batch that best shows something."""

from collections.abc import Callable

import numpy as np

from warcouncil.analysis.batch.splitting import Progress, in_chunks, no_progress
from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.stats import quantile
from warcouncil.errors import WarCouncilError, nearest
from warcouncil.rules.battle.deck import gambits_on_offer
from warcouncil.rules.battle.lanes import Ints
from warcouncil.rules.battle.play import Outcomes, play
from warcouncil.text import quoted

Score = Callable[[Outcomes], Ints]
Search = Callable[..., int | None]  # any of the public functions here


def _best(summary: Summary, score: Score, enough: float, progress: Progress) -> int | None:
    """The first battle with the highest score above 0. The search stops at a score that is `enough`."""
    best, number = 0.0, None
    for numbers in in_chunks(summary.scenario, summary.battles, progress):
        scores = score(play(summary.scenario, summary.seed, numbers))
        if scores.max() > best:
            best, number = float(scores.max()), int(numbers[scores.argmax()])
        if best >= enough:
            break
    return number


def typical(summary: Summary, progress: Progress = no_progress) -> int | None:
    """The number of a battle with the likeliest outcome and its median length, and heroes nearest their medians."""
    outcome = int(summary.lengths.sum(axis=1).argmax())
    turns = quantile(summary.lengths[outcome], 0.5)

    def score(ends: Outcomes) -> Ints:
        distance = np.ones(len(ends.lane))
        for values, histograms in ((ends.damage, summary.damage), (ends.reputation, summary.reputation)):
            for row, counts in zip(values, histograms, strict=True):
                distance += abs(row - quantile(counts, 0.5)) / (1 + quantile(counts, 0.9) - quantile(counts, 0.1))
        return ((ends.winner == 1 - outcome) & (ends.turns == turns)) / distance  # type: ignore[no-any-return]

    return _best(summary, score, np.finfo(float).tiny, progress)


def greatest_comeback(summary: Summary, progress: Progress = no_progress) -> int | None:
    """The number of the first battle whose winner came from furthest behind, or None if no winner ever trailed."""
    deepest = int(np.flatnonzero(summary.comebacks.sum(axis=0)).max(initial=0))
    return _best(summary, lambda ends: ends.comeback, deepest, progress)


def longest(summary: Summary, progress: Progress = no_progress) -> int | None:
    """The number of the first of the longest battles."""
    return _best(summary, lambda ends: ends.turns, int(np.flatnonzero(summary.lengths.sum(axis=0))[-1]), progress)


def hero_down(summary: Summary, name: str, progress: Progress = no_progress) -> int | None:
    """The number of the first battle in which this hero goes down, or None if they never do."""
    hero = summary.scenario.hero_index(name)
    if not (summary.scenario.heroes[hero].starting_hit_points and summary.hero(hero).down.value):
        return None
    return _best(summary, lambda ends: ends.down[hero], 1, progress)


def with_gambit(summary: Summary, gambit: str, progress: Progress = no_progress) -> int | None:
    """The number of a battle in which the gambit was accepted or, failing that, offered; None if there is none."""
    ids = [gambit.id for gambit in gambits_on_offer(summary.scenario)]
    if gambit not in ids:
        raise WarCouncilError(f"The gambit {quoted(gambit)} is not in play. {nearest(gambit, ids)}")
    place = ids.index(gambit)
    if not summary.scenario.heroes or not summary.offered[place]:
        return None
    taken = summary.accepted[place] > 0
    return _best(summary, lambda ends: (ends.accepted if taken else ends.offered) >> place & 1, 1, progress)
