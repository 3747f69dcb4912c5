"""The odds for the armies alone as estimates. They are exact, unless a plot is so tangled that they were sampled."""

from typing import NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import Progress
from warcouncil.analysis.question import Question
from warcouncil.analysis.stats import Estimate, histogram_mean, share
from warcouncil.analysis.stripping import without_names
from warcouncil.rules.battle.exact import ExactOdds, exact_odds
from warcouncil.scenario.battle import BattleScenario


def _solve(scenario: BattleScenario, progress: Progress) -> ExactOdds:
    return exact_odds(scenario)


def armies_alone(scenario: BattleScenario) -> Question[ExactOdds]:
    """The question of the odds with no heroes."""
    return Question(_solve, without_names(scenario.model_copy(update={"heroes": ()})))


def odds_of(scenario: BattleScenario) -> ExactOdds:
    """The odds with no heroes, which are worked out once and then kept."""
    return armies_alone(scenario).answer()


class OddsAlone(NamedTuple):
    allies: Estimate
    undecided: Estimate
    enemy: Estimate
    mean_turns: Estimate


def estimates(odds: ExactOdds) -> OddsAlone:
    """The main figures of these odds, each with an interval if they were sampled."""
    chances = odds.allies, odds.undecided, odds.enemy
    if not odds.sampled:
        return OddsAlone(*map(Estimate.exact, (*chances, odds.mean_turns)))
    allies, undecided, enemy = (share(round(chance * odds.sampled), odds.sampled) for chance in chances)
    return OddsAlone(allies, undecided, enemy, histogram_mean(np.rint(odds.length * odds.sampled)))


def event_chances(odds: ExactOdds) -> list[Estimate]:
    """How often each scripted event happens."""
    if not odds.sampled:
        return list(map(Estimate.exact, odds.events))
    return [share(round(chance * odds.sampled), odds.sampled) for chance in odds.events]
