"""The odds that follow every edit: exact for the armies alone, and from the usual batch with the heroes."""

from warcouncil.analysis import answers
from warcouncil.analysis.alone import armies_alone, estimates
from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.stats import Estimate
from warcouncil.meter import BATCH, TooMuchWorkError, at_most
from warcouncil.pages.kit.answers import answer, is_asked, worked_out
from warcouncil.pages.kit.session import session
from warcouncil.rules.battle.exact import ExactOdds
from warcouncil.scenario.battle import BattleScenario

_QUICK = BATCH / 8  # the most work that a redraw spends on exact odds, past which a worker does it


def odds_alone(scenario: BattleScenario) -> ExactOdds | None:
    """The exact odds with no heroes, or None while a worker solves a plot too complex to solve in a redraw.

    Once this has returned them they are cached, so a report that needs them is quick.
    """
    question = armies_alone(scenario)
    if is_asked(question):
        return answer(question)
    try:
        with at_most(_QUICK):
            return question.answer()
    except TooMuchWorkError:
        return answer(question)


def usual_batch(scenario: BattleScenario) -> Summary | None:
    """The batch behind every page's headline, or None until it has been played."""
    return answer(answers.batch(scenario, session().address.seed))


def awaited_batch(scenario: BattleScenario) -> Summary | None:
    """As `usual_batch`, but shows a progress bar until it has been played."""
    return worked_out(answers.batch(scenario, session().address.seed))


def win_chances(scenario: BattleScenario) -> tuple[Estimate, Estimate] | None:
    """Each side's chance, with the heroes if there are any."""
    if scenario.heroes:
        summary = usual_batch(scenario)
        return (summary.allies, summary.enemy) if summary else None
    return win_chances_alone(scenario)


def win_chances_alone(scenario: BattleScenario) -> tuple[Estimate, Estimate] | None:
    if not (odds := odds_alone(scenario)):
        return None
    found = estimates(odds)
    return found.allies, found.enemy
