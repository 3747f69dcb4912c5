"""Searches for the settings at which an Engaged hero of the party falls as often as the GM wants."""

from math import exp, log
from statistics import fmean
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import Progress, no_progress
from warcouncil.analysis.player.risk import held
from warcouncil.analysis.what_if.compare import party
from warcouncil.analysis.what_if.tuning import log_odds
from warcouncil.errors import WarCouncilError, a_chance
from warcouncil.rules.battle.play import play_on, start
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.fitting import Settings, fighters, with_settings
from warcouncil.scenario.fields import limit
from warcouncil.scenario.heroes import SIDES, Tactics

NEAR_ENOUGH = 0.03  # to the target
_DIE_UP_TO_LEVEL = {1: 4, 2: 6, 7: 8, 12: 10}
_HIGH_LEVEL_DIE, _LARGEST_DIE = 12, 20
LEAST_SCALE, MOST_SCALE = (int(limit(Rules.model_fields["damage_scale"], end)) for end in ("ge", "le"))
_GUARDS_EDGE = 4
_USUAL_DEEDS_BONUS = 1.6  # on an army roll, after a turn with everyone Engaged
_ROUND_XP = (1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 125, 150, 200, 250, 300, 400, 500, 600, 750, 1000)

_TRIAL_BATTLES, _MOST_TRIALS, _SEARCH_SEED = 7000, 8, 1
_USUAL_PARTY = 6  # a larger one plays fewer battles, as its average is steadier and each battle costs more
_SEARCH_TO_WITHIN = 0.03  # in log-odds
_USUAL_SLOPE = 2.5  # of the log-odds of falling, against the log of the scale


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
    if found.down < falls - NEAR_ENOUGH and settings.damage_scale == MOST_SCALE:  # armour stops nearly all of it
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
    return with_tactics(scenario, all_at(scenario, "engaged"))


def all_at(scenario: BattleScenario, engagement: Engagement) -> dict[int, Tactics]:
    """For each of the party, their tactics with this engagement at every tide."""
    return {hero: held(scenario.heroes[hero].tactics, engagement) for hero in party(scenario)}


def with_tactics(scenario: BattleScenario, tactics: dict[int, Tactics]) -> BattleScenario:
    return change(scenario, heroes={hero: {"tactics": each} for hero, each in tactics.items()})


def battles_for(scenario: BattleScenario, usual: int) -> int:
    """How many battles to play of this scenario, where a party of the usual size gets `usual`."""
    return int(round(usual * min(_USUAL_PARTY / len(scenario.heroes), 1) ** 1.5, -3))


class _Trial(NamedTuple):
    down: float  # how often the average hero falls
    pots_a_turn: float  # the whole party's Reputation, before any group splits it
    pot_a_unit: float  # over the whole battle


def _trial(scenario: BattleScenario, settings: Settings) -> _Trial:
    heroes, battles = fighters(scenario), battles_for(scenario, _TRIAL_BATTLES)
    side, pots = SIDES.index(scenario.heroes[heroes[0]].side), []

    def count_pots(battle: Battle) -> None:
        pots.append(np.sum(battle.this_turn.pots.get(side, 0)))

    battle = start(with_settings(scenario, settings), _SEARCH_SEED, np.arange(1, battles + 1))
    units = sum(not set(heroes).isdisjoint(unit.members) for unit in battle.units)
    # The last few battles of a batch are the dearest to play, and too few to matter here.
    ends, earned = play_on(battle, count_pots, stragglers=battles // 200), int(sum(pots))
    return _Trial(float(ends.down[heroes].mean()), earned / max(int(ends.turns.sum()), 1), earned / battles / units)


def _in_range(scale: float) -> int:
    return int(min(max(round(scale), LEAST_SCALE), MOST_SCALE))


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
    if abs(trials[best].down - falls) > NEAR_ENOUGH and scale in trials and scale in (LEAST_SCALE, MOST_SCALE):
        best = scale
    return settings._replace(damage_scale=best), trials[best]
