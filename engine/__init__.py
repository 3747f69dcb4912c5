"""War Council: odds, stories and plans for mass battles in tabletop role-playing games.

    >>> import warcouncil as wc
    >>> keep = wc.load("last-stand")
    >>> wc.odds(wc.change(keep, allies={"leader": 3})).allies > wc.odds(keep).allies
    True

The names in `__all__` are the whole public API. The subpackages are internal.
"""

from warcouncil.api.battles import battle, odds, save, simulate
from warcouncil.api.players import best_plan, risk
from warcouncil.api.result import Result
from warcouncil.api.what_if import balance, compare, damage_die, odds_map, sensitivity
from warcouncil.errors import WarCouncilError
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edit import change
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.links import link
from warcouncil.scenario.loading import bundled, load

__all__ = [
    "BattleScenario",
    "HarvestScenario",
    "Result",
    "WarCouncilError",
    "balance",
    "battle",
    "best_plan",
    "bundled",
    "change",
    "compare",
    "damage_die",
    "link",
    "load",
    "odds",
    "odds_map",
    "risk",
    "save",
    "sensitivity",
    "simulate",
]
