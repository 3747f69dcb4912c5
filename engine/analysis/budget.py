"""What work costs, in hero-turns, so that a large scenario gets fewer battles and not a frozen server."""

from functools import lru_cache

import numpy as np

from warcouncil.analysis.alone import odds_of
from warcouncil.rules.battle.play import play
from warcouncil.scenario.battle import BattleScenario

# Hero-turns for each kind of work.
GLANCE = 1_000_000  # redone at every edit
PAGE = 8_000_000  # the most that opening a page may start
REQUEST = 80_000_000  # started by a button, with progress
BATCH = 160_000_000  # the Batch page's button

_HEAVY = 900  # hero-turns in the longest battle of a batch
_STATES_FOR_A_SEARCH = 200_000
MOST_SOLVES = 150
FEWEST = 100


@lru_cache(maxsize=64)
def _turns(scenario: BattleScenario) -> tuple[float, int]:
    """How long a battle lasts on average, and in the longest of a batch."""
    odds = odds_of(scenario)
    mean, longest = odds.mean_turns, int(np.count_nonzero(odds.still_open > 1e-4))
    if (scenario.gambits or scenario.events) and scenario.heroes and longest * len(scenario.heroes) <= _HEAVY:
        # A GM's own gambits, or events that turn on what heroes do, can draw a battle out far beyond the armies' odds.
        turns = play(scenario, 1, np.arange(1, 31)).turns
        mean, longest = max(mean, float(turns.mean())), max(longest, int(turns.max()))
    return mean, longest


def cost(scenario: BattleScenario) -> float:
    """Hero-turns in one battle. The armies count as one more hero, and so does every ten events."""
    turns = max(_turns(scenario)[0], 1)  # an event can end a battle before its first turn
    return (len(scenario.heroes) + 1 + len(scenario.events) / 10) * turns


def affordable(scenario: BattleScenario, wanted: int, budget: int, runs: int = 1) -> int:
    """The battles for each of `runs` batches: as many as wanted, or a round number that fits the budget."""
    fits = max(int(budget / cost(scenario) / runs), FEWEST)
    return min(wanted, fits - fits % int(10 ** (len(str(fits)) - 2)))


def is_heavy(scenario: BattleScenario) -> bool:
    """Whether even a small batch is slow. Its longest battle costs as much as thousands of its others."""
    modifiers = sum(len(army.modifiers) for army in scenario.armies)
    return _turns(scenario)[1] * (len(scenario.heroes) + 1) > _HEAVY or modifiers > 16


def affordable_solves(scenario: BattleScenario) -> int:
    """How many times one search may work out the odds of the armies alone, which a tangled plot makes slow."""
    return min(_STATES_FOR_A_SEARCH // max(odds_of(scenario).states, 1), MOST_SOLVES)


def is_slow_to_solve(scenario: BattleScenario) -> bool:
    return affordable_solves(scenario) < MOST_SOLVES
