"""A batch battle by battle, as frames and as CSV."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd

from warcouncil.analysis.batches import Progress, no_progress
from warcouncil.rules.battle.lanes import Ints
from warcouncil.rules.battle.play import Outcomes, play
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import as_cell

Each = Literal["battle", "hero"]

# Battles times their heroes. It is a tenth of what a batch plays at once, as rows take far more memory than counts.
_AT_ONCE = 250_000


def _battle_rows(numbers: Ints, ends: Outcomes) -> pd.DataFrame:
    # The winner is 1 for the allies, 0 for neither and -1 for the enemy.
    winner = pd.Categorical.from_codes(1 - ends.winner, pd.Index(["allies", "undecided", "enemy"]))
    figures = {"turns": ends.turns, "track": ends.track, "comeback": ends.comeback}
    return pd.DataFrame({"battle": numbers, "winner": winner} | {k: v.astype(int) for k, v in figures.items()})


def _hero_rows(scenario: BattleScenario, numbers: Ints, ends: Outcomes) -> pd.DataFrame:
    names = pd.Index([hero.name for hero in scenario.heroes])
    figures = {
        "hit_points": ends.hit_points,
        "damage": ends.damage,
        "reputation": ends.reputation,
        "xp": ends.xp(scenario.rules),
        "fights": ends.fights,
        "gambits": ends.gambits,
    }
    return pd.DataFrame(
        {
            "battle": numbers.repeat(len(names)),
            "hero": pd.Categorical.from_codes(np.tile(np.arange(len(names)), len(numbers)), names),
            "down": ends.down.T.ravel(),
            "retired": ends.retired.T.ravel(),
        }
        | {name: rows.T.ravel().astype(int) for name, rows in figures.items()}
    )


def _frames(
    scenario: BattleScenario, battles: int, seed: int, each: Each, progress: Progress
) -> Iterator[pd.DataFrame]:
    """The rows, a few battles at a time."""
    at_once = _AT_ONCE // (len(scenario.heroes) + 1)
    for before in range(0, battles, at_once):
        done = min(before + at_once, battles)
        numbers = np.arange(before + 1, done + 1)
        ends = play(scenario, seed, numbers)
        yield _battle_rows(numbers, ends) if each == "battle" else _hero_rows(scenario, numbers, ends)
        progress(done / battles)


def rows(
    scenario: BattleScenario, battles: int, seed: int, each: Each, progress: Progress = no_progress
) -> pd.DataFrame:
    """A row for each battle, or for each hero in each battle."""
    return pd.concat(_frames(scenario, battles, seed, each, progress), ignore_index=True)


def csv_pieces(
    scenario: BattleScenario, battles: int, seed: int, each: Each, progress: Progress = no_progress
) -> Iterator[bytes]:
    """The same rows as CSV, with the byte-order mark that Excel needs to read names as UTF-8."""
    for place, frame in enumerate(_frames(scenario, battles, seed, each, progress)):
        if each == "hero":
            frame["hero"] = frame["hero"].map(as_cell)
        if place == 0:
            yield frame.to_csv(index=False).encode("utf-8-sig")
        else:
            yield frame.to_csv(index=False, header=False).encode()
