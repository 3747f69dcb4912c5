"""How a batch is split into pieces, and how its progress is reported."""

from collections.abc import Callable, Iterator

import numpy as np

from warcouncil.rules.battle.lanes import Ints
from warcouncil.scenario.battle import BattleScenario

MAX_BATTLES = 10_000_000
FRESH = 500_000_000  # battles numbered from here are in no batch, so their dice are fresh

Progress = Callable[[float], None]


def no_progress(done: float) -> None:
    pass


def part(progress: Progress, index: float, of: float, size: float = 1) -> Progress:
    """The `Progress` of one step, which starts at `index` and takes `size` out of `of`. It reports to `progress`."""
    return lambda done: progress((index + done * size) / of)


def width(scenario: BattleScenario) -> int:
    """How many battles to play at once: enough to spread the fixed costs, and few enough to bound memory."""
    return min(250_000, 2_500_000 // (len(scenario.heroes) + 1))


def spans(scenario: BattleScenario, count: int, first: int = 0) -> list[range]:
    """`count` numbers from `first`, in even pieces that each fit the width."""
    pieces = -(-count // width(scenario))
    return [range(first + count * at // pieces, first + count * (at + 1) // pieces) for at in range(pieces)]


def in_chunks(scenario: BattleScenario, count: int, progress: Progress, first: int = 1) -> Iterator[Ints]:
    """The battles' numbers, one of the `spans` at a time. Progress is reported after each."""
    for span in spans(scenario, count, first):
        yield np.arange(span.start, span.stop)
        progress((span.stop - first) / count)
