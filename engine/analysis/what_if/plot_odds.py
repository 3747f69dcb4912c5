"""What a plot does: what each event is worth, and how often a mission is done."""

from warcouncil.analysis.alone import odds_of
from warcouncil.analysis.batch.splitting import Progress, no_progress
from warcouncil.analysis.batch.summary import summarise
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.compare import compare_all
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.events import unused_name
from warcouncil.scenario.plot.events import ScriptedEvent, When

_MOST_STATES = 100_000  # for all the exact solutions of one plot together, past which sampling is quicker
_NEVER = When(track_at_least=1, track_at_most=0)


def is_exact(scenario: BattleScenario) -> bool:
    """Whether the figures are worked out exactly: for the armies alone, with a plot that is not too tangled."""
    if scenario.heroes:
        return False
    odds = odds_of(scenario)
    return not odds.sampled and odds.states * (len(scenario.events) + 1) <= _MOST_STATES


def event_worths(scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress) -> list[Estimate]:
    """For each event, how much more often the allies win with it than if it could never happen."""
    without_each = [_never_happening(scenario, place) for place in range(len(scenario.events))]
    if is_exact(scenario):
        return [Estimate.exact(odds_of(scenario).allies - odds_of(without).allies) for without in without_each]
    losses = [each.of("allies").difference for each in compare_all(scenario, without_each, battles, seed, progress)]
    return [Estimate(-loss.value, -loss.high, -loss.low) for loss in losses]


def mission_done(
    scenario: BattleScenario, mission: str, battles: int, seed: int, progress: Progress = no_progress
) -> Estimate:
    """How often the mission with this id is done while the battle is still open."""
    # An event that waits for it and does nothing happens just as often.
    witness = ScriptedEvent(name=unused_name(scenario, "Witness"), when=When(after=(mission,)))
    watched = scenario.model_copy(update={"events": (witness, *scenario.events)})
    return summarise(watched, battles, seed, progress).events[0].chance


def _never_happening(scenario: BattleScenario, place: int) -> BattleScenario:
    """The scenario with this event given a condition that cannot hold. Removing it would release what waits for it."""
    events = list(scenario.events)
    events[place] = events[place].model_copy(update={"when": _NEVER})
    return scenario.model_copy(update={"events": tuple(events)})
