"""Many variants of one battle. Those that must play alike, as every +1 for the allies does, are played once."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from warcouncil.analysis.alone import estimates, odds_of
from warcouncil.analysis.batch.splitting import Progress, no_progress, part, width
from warcouncil.analysis.batch.summary import summarise
from warcouncil.analysis.stats import Estimate, quantile
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.rules.battle.lanes import SIGN
from warcouncil.rules.battle.play import play_on, start
from warcouncil.scenario.armies import RATINGS
from warcouncil.scenario.battle import BattleScenario

MOST_SOLVES = 150
_STATES_FOR_A_SEARCH = 200_000
# The conditions that read nothing which `as_played` takes out of an army. One that is not listed here might.
_BLIND_TO_FIGURES = {
    "turn",
    "track_at_least",
    "track_at_most",
    "after",
    "unless",
    "commander_dead",
    "hero_down",
    "chance",
}


def affordable_solves(scenario: BattleScenario) -> int:
    """How many times one search may work out the odds of the armies alone, which a tangled plot makes slow."""
    return min(_STATES_FOR_A_SEARCH // max(odds_of(scenario).states, 1), MOST_SOLVES)


def as_played(scenario: BattleScenario) -> Hashable:
    """A key that two scenarios share only if all their battles go the same way on the same dice.

    Only the margin between the armies' rolls counts. So whatever does nothing but add to a roll is taken out of the
    armies, and what it all adds to that margin on each turn is kept in its place.
    """
    if any(event.when.model_dump(exclude_defaults=True).keys() - _BLIND_TO_FIGURES for event in scenario.events):
        return scenario
    changes = [change for event in scenario.events for change in event.armies]
    sizes_only_add = not scenario.rules.overwhelming_forces and not any(change.size for change in changes)
    # Some gambits need a fortification, or destroy one.
    fortifications_only_add = not scenario.heroes and not any(change.fortifications for change in changes)

    margins, bare = [0] * scenario.rules.turn_limit, []
    for side, army in enumerate(scenario.armies):
        always = sum(getattr(army, key) for key in RATINGS)
        taken_out: dict[str, Any] = dict.fromkeys(RATINGS, 0) | {"modifiers": ()}
        if sizes_only_add:
            always += army.size > scenario.armies[1 - side].size
            taken_out["size"] = 1
        if fortifications_only_add:
            always += army.fortifications
            taken_out["fortifications"] = 0
        for turn in range(1, len(margins) + 1):
            added = always + sum(modifier.value for modifier in army.modifiers if modifier.applies(turn))
            margins[turn - 1] += SIGN[side] * added
        bare.append(army.model_copy(update=taken_out))
    return scenario.model_copy(update={"allies": bare[0], "enemy": bare[1]}), tuple(margins)


def distinct_variants(variants: Sequence[BattleScenario]) -> tuple[list[BattleScenario], list[int]]:
    """The first of each kind among the variants, and for every variant the place of its kind in that list."""
    kinds: dict[Hashable, int] = {}
    places = [kinds.setdefault(as_played(variant), len(kinds)) for variant in variants]
    return [variants[places.index(place)] for place in range(len(kinds))], places


def allies_chance(scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress) -> Estimate:
    """The allies' chance in the seed's first `battles` with the heroes, or for the armies alone if that is 0."""
    if battles:
        return summarise(scenario, battles, seed, progress).allies
    return estimates(exact_odds(scenario)).allies


def usual_turns(scenario: BattleScenario, battles: int, seed: int) -> int:
    """The turns within which most battles are over: of the seed's first `battles`, or of the armies alone."""
    if not battles:
        return quantile(exact_odds(scenario).length, 0.5)
    battles = min(battles, width(scenario))
    ends = play_on(start(scenario, seed, np.arange(1, battles + 1)), stragglers=battles // 2)
    return quantile(np.bincount(ends.turns), 0.5)


def allies_chances(variants: Sequence[BattleScenario], battles: int, seed: int, progress: Progress) -> list[Estimate]:
    """The `allies_chance` of each variant."""
    kinds, places = distinct_variants([variant if battles else without_heroes(variant) for variant in variants])
    chances = []
    for done, kind in enumerate(kinds):
        chances.append(allies_chance(kind, battles, seed, part(progress, done, len(kinds))))
        progress((done + 1) / len(kinds))
    return [chances[place] for place in places]


def without_heroes(scenario: BattleScenario) -> BattleScenario:
    return scenario.model_copy(update={"heroes": ()})
