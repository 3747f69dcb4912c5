"""The figures on the players' handout: the battle's odds, and every hero's stakes at each engagement."""

from dataclasses import dataclass

from warcouncil.analysis.alone import estimates, odds_of
from warcouncil.analysis.batch.splitting import Progress, no_progress, part
from warcouncil.analysis.batch.summary import summarise
from warcouncil.analysis.player.risk import HeroStakes, holding
from warcouncil.analysis.stats import Estimate
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement


@dataclass(frozen=True)
class HandoutFigures:
    """What the players' screens show, for the whole party at once."""

    scenario: BattleScenario
    chances: tuple[Estimate, Estimate]  # of the allies' winning, and of the enemy's
    as_planned: list[HeroStakes]  # for each hero, by the tactics that they have now
    by_level: list[dict[Engagement, HeroStakes]]  # for each hero


def handout_figures(
    scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress
) -> HandoutFigures:
    """Plays the battle as it is, and with each unit held at each engagement. No variant is played twice."""
    if not scenario.heroes:
        exact = estimates(odds_of(scenario))
        return HandoutFigures(scenario, (exact.allies, exact.enemy), [], [])
    heroes = range(len(scenario.heroes))
    variants = [{level: holding(scenario, hero, level) for level in ENGAGEMENTS} for hero in heroes]
    others = [each for each in dict.fromkeys(v for levels in variants for v in levels.values()) if each != scenario]
    usual = summarise(scenario, battles, seed, part(progress, 0, len(others) + 1))
    stakes = {scenario: [HeroStakes.of(usual, hero) for hero in heroes]}
    for step, variant in enumerate(others, 1):
        summary = summarise(variant, battles, seed, part(progress, step, len(others) + 1))
        stakes[variant] = [HeroStakes.of(summary, hero) for hero in heroes]
    by_level = [{level: stakes[variant][hero] for level, variant in variants[hero].items()} for hero in heroes]
    return HandoutFigures(scenario, (usual.allies, usual.enemy), stakes[scenario], by_level)
