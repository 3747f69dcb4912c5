"""Taking a plan changes the scenario, and so the question. This keeps the search that it came from on show."""

from dataclasses import replace

from warcouncil.analysis import answers
from warcouncil.analysis.player import plans
from warcouncil.analysis.player.risk import leader_of
from warcouncil.pages.kit.choice import Choice, choice
from warcouncil.pages.kit.session import session
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.groups import as_played
from warcouncil.scenario.heroes import Tactics

# Of each hero: the tactics that they and their group's first member had when the search was made, by place.
_SEARCHED_WITH: Choice[dict[int, Tactics]] = choice("searched with", dict[int, Tactics], {})


def keep_search(frontier: plans.Frontier) -> None:
    """Call it when the hero takes one of its plans."""
    searched, hero = frontier.scenario, frontier.hero
    _SEARCHED_WITH.of(hero).set({at: searched.heroes[at].tactics for at in (hero, leader_of(searched, hero))})


def kept_search(scenario: BattleScenario, hero: int) -> plans.Frontier | None:
    """The search that the hero's plan was taken from, if nothing else that bears on it has changed since."""
    if not (tactics := _SEARCHED_WITH.of(hero).get()):
        return None
    heroes = [
        each.model_copy(update={"tactics": tactics.get(at, each.tactics)}) for at, each in enumerate(scenario.heroes)
    ]
    searched, plan = scenario.model_copy(update={"heroes": tuple(heroes)}), plans.current_plan(scenario, hero)
    frontier = answers.best_plans(searched, hero, session().address.seed).known()
    if not frontier or as_played(plans.adopt(searched, hero, plan)) != as_played(scenario):
        return None
    return next((replace(frontier, current=each) for each in frontier.plans if each.tactics == plan), None)
