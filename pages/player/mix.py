"""A player's mix: a plan whose engagement changes with the tide.

While they try a single engagement in its place, the mix waits in the address, so that they can always have it back.
"""

from warcouncil.analysis.player.plans import current_plan
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.pages.kit.session import session
from warcouncil.pages.player.tried_plan import plan_in
from warcouncil.reports.players.battle import chosen_level
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import Tactics


def keep_mix(scenario: BattleScenario, hero: int, mix: Tactics) -> None:
    session().update(plan=SentPlan.of(scenario, hero, mix).token)


def mix_of(scenario: BattleScenario, hero: int) -> Tactics | None:
    """The hero's plan if it is a mix, or else that plan with the engagements of the mix that was kept, if any."""
    plan = current_plan(scenario, hero)
    if chosen_level(plan) is None:
        return plan
    kept = plan_in(session().address.plan, scenario.heroes[hero].name)
    return kept and plan.model_copy(update=kept.model_dump(include={"engagement", "when_winning", "when_losing"}))
