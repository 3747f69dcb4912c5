"""What a plot does: how often each event happens, what it is worth, and the odds as the players know them."""

from typing import NamedTuple

from warcouncil.analysis.budget import Progress, no_progress, odds_of, part
from warcouncil.analysis.compare import compare_all
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.summary import summarise
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.plot import When
from warcouncil.scenario.secrets import for_players, secrets_of

_NEVER = When(track_at_least=1, track_at_most=0)


class Odds(NamedTuple):
    allies: Estimate
    enemy: Estimate
    events: tuple[Estimate, ...]  # how often each happens


class PlotOdds(NamedTuple):
    true: Odds
    known: Odds  # as far as the players know


def plot_odds(scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress) -> PlotOdds:
    """The true odds and the players'. They are exact without heroes, and otherwise sampled from so many battles."""
    true = _odds(scenario, battles, seed, part(progress, 0, 2))
    if not secrets_of(scenario):
        return PlotOdds(true, true)
    return PlotOdds(true, _odds(for_players(scenario), battles, seed, part(progress, 1, 2)))


def _odds(scenario: BattleScenario, battles: int, seed: int, progress: Progress) -> Odds:
    if scenario.heroes:
        summary = summarise(scenario, battles, seed, progress)
        return Odds(summary.allies, summary.enemy, ())
    odds = odds_of(scenario)
    return Odds(Estimate.exact(odds.allies), Estimate.exact(odds.enemy), ())


def event_worths(scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress) -> list[Estimate]:
    """For each event, how much more often the allies win with it than if it could never happen."""
    without_each = [_never_happening(scenario, place) for place in range(len(scenario.events))]
    if not scenario.heroes:
        return [Estimate.exact(odds_of(scenario).allies - odds_of(without).allies) for without in without_each]
    losses = [each.of("allies").difference for each in compare_all(scenario, without_each, battles, seed, progress)]
    return [Estimate(-loss.value, -loss.high, -loss.low) for loss in losses]


def _never_happening(scenario: BattleScenario, place: int) -> BattleScenario:
    """Removing the event would release whatever waits for it, so it stays, with a condition that cannot hold."""
    events = list(scenario.events)
    events[place] = events[place].model_copy(update={"when": _NEVER})
    return scenario.model_copy(update={"events": tuple(events)})
