"""Everything that `import warcouncil` offers. Each function checks its arguments on the way in."""

from collections.abc import Callable

from warcouncil.api import battles, bringing, exploring, players, scenarios, what_if
from warcouncil.api import sweep as sweeping
from warcouncil.api.arguments import Arguments, Returned, checked
from warcouncil.api.result import Result as Result
from warcouncil.api.table import Table as Table
from warcouncil.errors import WarCouncilError as WarCouncilError
from warcouncil.files import loading
from warcouncil.scenario.battle import BattleScenario as BattleScenario
from warcouncil.scenario.harvest import HarvestScenario as HarvestScenario


def _offered(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    offered = checked(function)
    offered.__module__ = "warcouncil"  # pickle, and so multiprocessing, finds a function by its module and name
    return offered


balance = _offered(what_if.balance)
battle = _offered(battles.battle)
best_plan = _offered(players.best_plan)
bundled = _offered(loading.bundled)
champion = _offered(bringing.champion)
change = _offered(scenarios.change)
compare = _offered(what_if.compare)
damage_die = _offered(what_if.damage_die)
explore = _offered(exploring.explore)
fit = _offered(what_if.fit)
handout = _offered(players.handout)
hero = _offered(scenarios.hero)
link = _offered(scenarios.link)
load = _offered(scenarios.load)
odds = _offered(battles.odds)
odds_map = _offered(what_if.odds_map)
party = _offered(bringing.party)
risk = _offered(players.risk)
save = _offered(scenarios.save)
sensitivity = _offered(what_if.sensitivity)
simulate = _offered(battles.simulate)
sweep = _offered(sweeping.sweep)
