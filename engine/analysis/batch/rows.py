"""A batch battle by battle, as frames and as CSV."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd

from warcouncil.analysis.batch.splitting import Progress, no_progress
from warcouncil.analysis.question import Question
from warcouncil.rules.battle.lanes import Ints
from warcouncil.rules.battle.play import Outcomes, play
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import as_cell

RowSubject = Literal["battle", "hero"]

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


def _pieces(scenario: BattleScenario, battles: int) -> list[range]:
    """The battles' numbers, a few at a time."""
    at_once = _AT_ONCE // (len(scenario.heroes) + 1)
    return [range(first, min(first + at_once, battles + 1)) for first in range(1, battles + 1, at_once)]


def _frame(scenario: BattleScenario, seed: int, each: RowSubject, piece: range) -> pd.DataFrame:
    numbers = np.arange(piece.start, piece.stop)
    ends = play(scenario, seed, numbers)
    return _battle_rows(numbers, ends) if each == "battle" else _hero_rows(scenario, numbers, ends)


def rows(
    scenario: BattleScenario, battles: int, seed: int, each: RowSubject, progress: Progress = no_progress
) -> pd.DataFrame:
    """A row for each battle, or for each hero in each battle."""
    frames = []
    for piece in _pieces(scenario, battles):
        frames.append(_frame(scenario, seed, each, piece))
        progress(piece[-1] / battles)
    return pd.concat(frames, ignore_index=True)


def _csv(scenario: BattleScenario, seed: int, each: RowSubject, piece: range, progress: Progress) -> bytes:
    """One piece of the CSV file. The first has the headings, and the byte-order mark by which Excel knows UTF-8."""
    frame, is_first = _frame(scenario, seed, each, piece), piece.start == 1
    if each == "hero":
        frame["hero"] = frame["hero"].map(as_cell)
    return frame.to_csv(index=False, header=is_first).encode("utf-8-sig" if is_first else "utf-8")


def csv_questions(scenario: BattleScenario, battles: int, seed: int, each: RowSubject) -> list[Question[bytes]]:
    """The same rows as CSV, with a question for each piece of the file."""
    return [Question(_csv, scenario, seed, each, piece) for piece in _pieces(scenario, battles)]


def csv_pieces(
    scenario: BattleScenario, battles: int, seed: int, each: RowSubject, progress: Progress = no_progress
) -> Iterator[bytes]:
    """The answers to `csv_questions`, worked out here."""
    questions = csv_questions(scenario, battles, seed, each)
    for done, question in enumerate(questions, 1):
        yield question.work_out()
        progress(done / len(questions))
