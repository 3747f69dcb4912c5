"""Fits a battle to its party: the settings at which an Engaged hero falls as often as the GM wants.

It is a tool of ours, not a rule. All that it does is set keys of the scenario.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import Progress, no_progress, part
from warcouncil.analysis.player.risk import held
from warcouncil.analysis.stats import Estimate, mean_of, share_of
from warcouncil.analysis.what_if.compare import party
from warcouncil.analysis.what_if.tuning import log_odds
from warcouncil.errors import WarCouncilError, a_chance
from warcouncil.rules.battle.lanes import SIGN
from warcouncil.rules.battle.play import Outcomes, play, play_on, start
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import Trials
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.fitting import Settings, fighters, settings_of, with_settings
from warcouncil.scenario.fields import limit
from warcouncil.scenario.heroes import SIDES, Tactics

NEAR_ENOUGH = 0.03  # to the target
_DIE_UP_TO_LEVEL = {1: 4, 2: 6, 7: 8, 12: 10}
_HIGH_LEVEL_DIE, _LARGEST_DIE = 12, 20
LEAST_SCALE, _MOST_SCALE = (int(limit(Rules.model_fields["damage_scale"], end)) for end in ("ge", "le"))
_GUARDS_EDGE = 4
_USUAL_DEEDS_BONUS = 1.6  # on an army roll, after a turn with everyone Engaged
_ROUND_XP = (1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 125, 150, 200, 250, 300, 400, 500, 600, 750, 1000)

_TRIAL_BATTLES, _MOST_TRIALS, _SEARCH_SEED = 7000, 8, 1
_CHECK_BATTLES = 20_000  # as in the headline, so that the two agree
_USUAL_PARTY = 6  # a larger one plays fewer battles, as its average is steadier and each battle costs more
_SEARCH_TO_WITHIN = 0.03  # in log-odds
_USUAL_SLOPE = 2.5  # of the log-odds of falling, against the log of the scale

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
        return LEAST_SCALE < self.settings.damage_scale < _MOST_SCALE

    def scenario_with(self, remedy: Remedy) -> BattleScenario:
        return _with_tactics(self.scenario, _remedied(self.before, remedy.key, remedy.below))


def fit(scenario: BattleScenario, level: float, falls: float, seed: int, progress: Progress = no_progress) -> Fit:
    """The settings for a party of this level, and what each engagement then risks and earns."""
    settings = settings_for(scenario, level, falls, part(progress, 0, 2))
    fitted, battles = with_settings(scenario, settings), _battles(scenario, _CHECK_BATTLES)
    [now] = _stakes(scenario, [_all_at(scenario, "engaged")], battles, seed)
    progress(0.6)
    levels = _stakes(fitted, [_all_at(fitted, engagement) for engagement in ENGAGEMENTS], battles, seed)
    stakes = dict(zip(ENGAGEMENTS, levels, strict=True))
    progress(0.9)
    too_deadly = (down := stakes["engaged"].down.value) > falls + NEAR_ENOUGH
    remedies = _remedies(all_engaged(fitted), down, falls, battles, seed) if too_deadly else ()
    progress(1)
    return Fit(scenario, falls, settings, battles, now, stakes, remedies)


def settings_for(scenario: BattleScenario, level: float, falls: float, progress: Progress = no_progress) -> Settings:
    """The settings that suit a party of this level. They depend on no seed, nor on those that it has now."""
    falls, heroes = a_chance("falls", falls), [scenario.heroes[hero] for hero in fighters(scenario)]
    if not heroes:
        raise WarCouncilError("Everyone in the party starts the battle down, so there is nothing to fit it to.")
    scenario, attack = all_engaged(scenario), round(fmean(hero.attack_bonus for hero in heroes))
    die = next((sides for top, sides in _DIE_UP_TO_LEVEL.items() if round(level) <= top), _HIGH_LEVEL_DIE)
    guess = _in_range(15 * fmean(hero.hit_points for hero in heroes) / die)
    settings = Settings(die, guess, attack, min(attack + _GUARDS_EDGE, 40), len(heroes), 0)

    # Deeds change how long a battle lasts, so they are settled before the scale is searched for.
    first = _trial(scenario, settings)
    deeds = min(max(round(first.pots_a_turn / _USUAL_DEEDS_BONUS), 1), 100)
    settings = settings._replace(deeds=deeds, damage_scale=_next_scale({guess: first.down}, falls))
    settings, found = _with_best_scale(scenario, settings, falls, progress)
    if found.down < falls - NEAR_ENOUGH and settings.damage_scale == _MOST_SCALE:  # armour stops nearly all of it
        settings, found = _with_best_scale(scenario, settings._replace(damage_die=_LARGEST_DIE), falls, progress)
    if not scenario.rules.xp_per_reputation:  # this table does without XP
        return settings
    wanted = battle_xp(level) / max(found.pot_a_unit, 1)
    return settings._replace(xp_per_reputation=min(_ROUND_XP, key=lambda xp: abs(log(xp / wanted))))


def battle_xp(level: float) -> float:
    """What a battle should be worth to a lone Engaged hero of this level: about as much as one hard encounter."""
    return float(100 * level**1.5)


def all_engaged(scenario: BattleScenario) -> BattleScenario:
    """The scenario with the whole party Engaged at every tide, and with their other tactics kept."""
    return _with_tactics(scenario, _all_at(scenario, "engaged"))


def _all_at(scenario: BattleScenario, engagement: Engagement) -> dict[int, Tactics]:
    return {hero: held(scenario.heroes[hero].tactics, engagement) for hero in party(scenario)}


def _remedied(scenario: BattleScenario, key: str, below: int) -> dict[int, Tactics]:
    own = {hero: scenario.heroes[hero].tactics for hero in party(scenario)}
    return {hero: each.model_copy(update={key: max(getattr(each, key), below)}) for hero, each in own.items()}


def _with_tactics(scenario: BattleScenario, tactics: dict[int, Tactics]) -> BattleScenario:
    return change(scenario, heroes={hero: {"tactics": each} for hero, each in tactics.items()})


def _battles(scenario: BattleScenario, usual: int) -> int:
    return int(round(usual * min(_USUAL_PARTY / len(scenario.heroes), 1) ** 1.5, -3))


class _Trial(NamedTuple):
    down: float  # how often the average hero falls
    pots_a_turn: float  # the whole party's Reputation, before any group splits it
    pot_a_unit: float  # over the whole battle


def _trial(scenario: BattleScenario, settings: Settings) -> _Trial:
    heroes, battles = fighters(scenario), _battles(scenario, _TRIAL_BATTLES)
    side, pots = SIDES.index(scenario.heroes[heroes[0]].side), []

    def count_pots(battle: Battle) -> None:
        pots.append(np.sum(battle.this_turn.pots.get(side, 0)))

    battle = start(with_settings(scenario, settings), _SEARCH_SEED, np.arange(1, battles + 1))
    units = sum(not set(heroes).isdisjoint(unit.members) for unit in battle.units)
    # The last few battles of a batch are the dearest to play, and too few to matter here.
    ends, earned = play_on(battle, count_pots, stragglers=battles // 200), int(sum(pots))
    return _Trial(float(ends.down[heroes].mean()), earned / max(int(ends.turns.sum()), 1), earned / battles / units)


def _in_range(scale: float) -> int:
    return int(min(max(round(scale), LEAST_SCALE), _MOST_SCALE))


def _next_scale(tried: dict[int, float], falls: float) -> int:
    """The scale to try next, given how often heroes fell at each so far. It is one of those if none is left to try."""
    gaps = {scale: log_odds(down) - log_odds(falls) for scale, down in tried.items()}
    low = max((scale for scale, gap in gaps.items() if gap < 0), default=None)
    high = min((scale for scale, gap in gaps.items() if gap >= 0), default=None)
    if low and high:
        between = low * (high / low) ** (gaps[low] / (gaps[low] - gaps[high]))
        return min(max(round(between), low + 1), high - 1) if high - low > 1 else low
    nearest = low or high or LEAST_SCALE
    # Each miss on the same side doubles the stride, so a target that is out of reach is soon found to be.
    stride = min(abs(gaps[nearest]) / _USUAL_SLOPE * 2 ** (len(tried) - 1), 3)
    return _in_range(max(nearest * exp(stride), nearest + 1) if low else min(nearest / exp(stride), nearest - 1))


def _with_best_scale(
    scenario: BattleScenario, settings: Settings, falls: float, progress: Progress
) -> tuple[Settings, _Trial]:
    """Searches from the settings' own scale for the one that comes nearest to the target."""
    trials: dict[int, _Trial] = {}
    scale = settings.damage_scale
    while scale not in trials and len(trials) < _MOST_TRIALS:
        trials[scale] = _trial(scenario, settings._replace(damage_scale=scale))
        progress(len(trials) / _MOST_TRIALS)
        if abs(log_odds(trials[scale].down) - log_odds(falls)) > _SEARCH_TO_WITHIN:
            scale = _next_scale({each: trial.down for each, trial in trials.items()}, falls)
    best = min(trials, key=lambda each: abs(trials[each].down - falls))
    # Out of reach, several scales may differ only by luck. The end of the range is then the one to give.
    if abs(trials[best].down - falls) > NEAR_ENOUGH and scale in trials and scale in (LEAST_SCALE, _MOST_SCALE):
        best = scale
    return settings._replace(damage_scale=best), trials[best]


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
