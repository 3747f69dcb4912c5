"""War Council: odds, stories and plans for mass battles in tabletop role-playing games.

    >>> import warcouncil as wc
    >>> keep = wc.load("last-stand")
    >>> wc.odds(wc.change(keep, allies={"leader": 3})).allies > wc.odds(keep).allies
    True

The names in `__all__` are the whole public API. The subpackages are internal.
"""

# ruff: noqa: F403, F405

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BattleScenario",
    "HarvestScenario",
    "Result",
    "Table",
    "WarCouncilError",
    "balance",
    "battle",
    "best_plan",
    "bundled",
    "champion",
    "change",
    "compare",
    "damage_die",
    "explore",
    "fit",
    "handout",
    "hero",
    "link",
    "load",
    "odds",
    "odds_map",
    "party",
    "risk",
    "save",
    "sensitivity",
    "simulate",
    "sweep",
]

# The API is loaded when it is first used. That takes half a second, and the command, which starts by importing this
# file, must be ready for Ctrl-C before then.
if TYPE_CHECKING:
    from warcouncil.api.public import *
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'warcouncil' has no attribute {name!r}")
        return getattr(import_module("warcouncil.api.public"), name)

    def __dir__() -> list[str]:
        return __all__
