"""What work costs, in hero-turns, so that a large scenario gets fewer battles and not a frozen server."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from warcouncil.rules.battle.exact import ExactOdds, exact_odds
from warcouncil.rules.battle.lanes import Ints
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
