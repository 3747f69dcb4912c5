"""Fits a battle to its party: the settings that `fit_search.py` finds, and what each engagement then comes to.

It is a tool of ours, not a rule. All that it does is set keys of the scenario.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import Progress, no_progress, part
from warcouncil.analysis.stats import Estimate, mean_of, share_of
from warcouncil.analysis.what_if.compare import party
from warcouncil.analysis.what_if.fit_search import (
    LEAST_SCALE,
    MOST_SCALE,
    NEAR_ENOUGH,
    all_at,
    all_engaged,
    battles_for,
    settings_for,
    with_tactics,
)
from warcouncil.rules.battle.lanes import SIGN
from warcouncil.rules.battle.play import Outcomes, play
from warcouncil.rules.battle.tactics import Trials
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.fitting import Settings, fighters, settings_of, with_settings
from warcouncil.scenario.heroes import SIDES, Tactics

_CHECK_BATTLES = 20_000  # as in the headline, so that the two agree

# What the players can do when no damage is light enough: for each hero, a tactic and its least value.
REMEDIES = (("fall_back_below", 70), ("fall_back_below", 100), ("retire_below", 50), ("retire_below", 100))


class PartyStakes(NamedTuple):
    """What one way of fighting comes to, when the whole party takes it."""

    down: Estimate  # for the average hero, as are the next two
    mean_reputation: Estimate
    mean_xp: Estimate
    army_wins: Estimate
    each_down: tuple[Estimate, ...]  # for each of the `fighters`


class Remedy(NamedTuple):
    """A tactic for the whole party, and how often an Engaged hero then falls."""

    key: str
    below: int
    down: Estimate


@dataclass(frozen=True)
class Fit:
    before: BattleScenario
    falls: float  # the target
    settings: Settings
    battles: int
    now: PartyStakes  # Engaged, before the fit
    fitted: dict[Engagement, PartyStakes]
    remedies: tuple[Remedy, ...]  # if it is still too deadly: those that help, the mildest first

    @property
    def scenario(self) -> BattleScenario:
        """The battle with the settings. If it follows its party, it does so at this target from now on."""
        fitted = with_settings(self.before, self.settings)
        return (
            change(fitted, follows_party=min(max(round(100 * self.falls), 1), 99)) if fitted.follows_party else fitted
        )

    @property
    def miss(self) -> float:
        """How much more often an Engaged hero falls than was asked for."""
        return self.fitted["engaged"].down.value - self.falls

    @property
    def reached(self) -> bool:
        return abs(self.miss) <= NEAR_ENOUGH

    @property
    def is_applied(self) -> bool:
        return settings_of(self.before) == self.settings

    @property
    def is_at_the_least_damage(self) -> bool:
        return self.miss > 0 and self.settings.damage_scale == LEAST_SCALE

    @property
    def is_between_scales(self) -> bool:
        """For a target that was missed: whether one scale falls short of it and the next goes past."""
        return LEAST_SCALE < self.settings.damage_scale < MOST_SCALE

    def scenario_with(self, remedy: Remedy) -> BattleScenario:
        return with_tactics(self.scenario, _remedied(self.before, remedy.key, remedy.below))


def fit(scenario: BattleScenario, level: float, falls: float, seed: int, progress: Progress = no_progress) -> Fit:
    """The settings for a party of this level, and what each engagement then risks and earns."""
    settings = settings_for(scenario, level, falls, part(progress, 0, 2))
    fitted, battles = with_settings(scenario, settings), battles_for(scenario, _CHECK_BATTLES)
    [now] = _stakes(scenario, [all_at(scenario, "engaged")], battles, seed)
    progress(0.6)
    levels = _stakes(fitted, [all_at(fitted, engagement) for engagement in ENGAGEMENTS], battles, seed)
    stakes = dict(zip(ENGAGEMENTS, levels, strict=True))
    progress(0.9)
    too_deadly = (down := stakes["engaged"].down.value) > falls + NEAR_ENOUGH
    remedies = _remedies(all_engaged(fitted), down, falls, battles, seed) if too_deadly else ()
    progress(1)
    return Fit(scenario, falls, settings, battles, now, stakes, remedies)


def _remedied(scenario: BattleScenario, key: str, below: int) -> dict[int, Tactics]:
    own = {hero: scenario.heroes[hero].tactics for hero in party(scenario)}
    return {hero: each.model_copy(update={key: max(getattr(each, key), below)}) for hero, each in own.items()}


def _stakes(
    scenario: BattleScenario, variants: Sequence[dict[int, Tactics]], battles: int, seed: int
) -> list[PartyStakes]:
    """The party's stakes with each set of tactics. They are played side by side, on the same dice."""
    variant_of = np.arange(len(variants)).repeat(battles)
    numbers = np.tile(np.arange(1, battles + 1), len(variants))
    ends = play(scenario, seed, numbers, Trials(scenario.heroes, variants, variant_of))
    return [_stakes_in(scenario, ends, slice(at * battles, (at + 1) * battles)) for at in range(len(variants))]


def _stakes_in(scenario: BattleScenario, ends: Outcomes, lanes: slice) -> PartyStakes:
    heroes = fighters(scenario)
    figures: list[Any] = [rows[heroes, lanes] for rows in (ends.down, ends.reputation, ends.xp(scenario.rules))]
    down, reputation, xp = (mean_of(rows.mean(axis=0)) for rows in figures)
    wins = share_of(ends.winner[lanes] == SIGN[SIDES.index(scenario.heroes[heroes[0]].side)])
    return PartyStakes(down, reputation, xp, wins, tuple(map(share_of, figures[0])))


def _remedies(scenario: BattleScenario, down: float, falls: float, battles: int, seed: int) -> tuple[Remedy, ...]:
    """Each remedy that does clearly better than those before it, until one reaches the target."""
    found = []
    tried = _stakes(scenario, [_remedied(scenario, *remedy) for remedy in REMEDIES], battles, seed)
    for remedy, stakes in zip(REMEDIES, tried, strict=True):
        if down > falls + NEAR_ENOUGH and stakes.down.value < down - 0.01:
            found.append(Remedy(*remedy, stakes.down))
            down = stakes.down.value
    return tuple(found)
