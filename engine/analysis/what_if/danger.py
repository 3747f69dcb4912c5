"""The damage die that brings a battle nearest to the danger that a GM wants."""

from warcouncil.analysis.batch.splitting import Progress, no_progress
from warcouncil.analysis.stats import Estimate, mean_of
from warcouncil.analysis.what_if.compare import party
from warcouncil.errors import a_chance, within
from warcouncil.rules.battle.play import play
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change

DAMAGE_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
MOST_FOR_EACH_DIE = 1_000_000  # they are played as one batch


def risk_by_damage_die(
    scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress
) -> dict[int, Estimate]:
    """For each damage die, the chance of going down, averaged over the party."""
    scenario.need_heroes()
    within("battles", battles, 1, MOST_FOR_EACH_DIE)
    dice, risks = sorted({*DAMAGE_DICE, scenario.rules.damage_die}), {}
    for step, sides in enumerate(dice, 1):
        ends = play(change(scenario, rules={"damage_die": sides}), seed, range(1, battles + 1))
        risks[sides] = mean_of(ends.down[party(scenario)].mean(axis=0))
        progress(step / len(dice))
    return risks


def nearest_die(risks: dict[int, Estimate], target: float) -> int:
    """The sides of the die whose risk is nearest to the target."""
    return min(risks, key=lambda sides: abs(risks[sides].value - a_chance("target", target)))
