"""What work costs, in hero-turns, so that a large scenario gets fewer battles and not a frozen server."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from warcouncil.battle.exact import ExactOdds, exact_odds
from warcouncil.battle.lanes import Ints
from warcouncil.scenario.battle import BattleScenario

# Hero-turns for each kind of work. One core plays roughly fifteen million a second.
GLANCE = 1_000_000  # redone at every edit
PAGE = 8_000_000  # the most that opening a page may start
REQUEST = 80_000_000  # started by a button, with progress
BATCH = 160_000_000  # the Batch page's button

FEWEST = 100
MAX_BATTLES = 10_000_000
FRESH = 500_000_000  # battles numbered from here are in no batch, so their dice are fresh

Progress = Callable[[float], None]


def no_progress(done: float) -> None:
    pass


def part(progress: Progress, index: float, of: float, size: float = 1) -> Progress:
    """The progress of one step among several, reported as progress of the whole."""
    return lambda done: progress((index + done * size) / of)


@lru_cache(maxsize=64)
def odds_of(scenario: BattleScenario) -> ExactOdds:
    return exact_odds(scenario)


def cost(scenario: BattleScenario) -> float:
    """Hero-turns in one battle, with the armies counted as one more hero."""
    return (len(scenario.heroes) + 1) * odds_of(scenario).mean_turns


def affordable(scenario: BattleScenario, wanted: int, budget: int, runs: int = 1) -> int:
    """The battles for each of `runs` batches: as many as wanted, or a round number that fits the budget."""
    fits = max(int(budget / cost(scenario) / runs), FEWEST)
    return min(wanted, fits - fits % int(10 ** (len(str(fits)) - 2)))


def is_heavy(scenario: BattleScenario) -> bool:
    """Whether even a small batch is slow. Its longest battle costs as much as thousands of its others."""
    longest = np.count_nonzero(odds_of(scenario).still_open > 1e-4)
    modifiers = sum(len(army.modifiers) for army in scenario.armies)
    return bool(longest * (len(scenario.heroes) + 1) > 900 or modifiers > 16)


def width(scenario: BattleScenario) -> int:
    """Lanes to play at once: wide enough to spread the fixed costs, narrow enough to bound memory."""
    return min(250_000, 2_500_000 // (len(scenario.heroes) + 1))


def spans(scenario: BattleScenario, count: int, first: int = 0) -> list[range]:
    """`count` numbers from `first`, in even pieces that each fit the width."""
    pieces = -(-count // width(scenario))
    return [range(first + count * at // pieces, first + count * (at + 1) // pieces) for at in range(pieces)]


def in_chunks(scenario: BattleScenario, count: int, progress: Progress, first: int = 1) -> Iterator[Ints]:
    for span in spans(scenario, count, first):
        yield np.arange(span.start, span.stop)
        progress((span.stop - first) / count)
