"""The plan that a player is trying. It lies in the address beside the GM's battle, so it touches no other hero."""

from warcouncil.analysis.player.plans import adopt
from warcouncil.errors import WarCouncilError
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.pages.kit.session import session
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import Tactics


def try_plan(scenario: BattleScenario, hero: int, plan: Tactics) -> None:
    session().update(tried=SentPlan.of(scenario, hero, plan).token)


def with_tried_plan(scenario: BattleScenario, hero: int) -> BattleScenario:
    """The battle in which this hero fights by the plan being tried, if that is theirs."""
    plan = plan_in(session().address.tried, scenario.heroes[hero].name)
    return adopt(scenario, hero, plan) if plan else scenario


def plan_in(token: str, hero: str) -> Tactics | None:
    """The tactics in a plan's token, or None unless it holds a plan for the hero of this name."""
    try:
        plan = SentPlan.from_token(token)
    except WarCouncilError:
        return None
    return plan.tactics if plan.hero == hero else None
