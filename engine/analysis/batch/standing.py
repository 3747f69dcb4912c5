"""Where battles stand after each turn, in seven bands from the allies' victory to the enemy's."""

from typing import NamedTuple

from warcouncil.analysis.alone import odds_of
from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.stats import quantile
from warcouncil.dice import Chances
from warcouncil.rules.battle.lanes import Ints
from warcouncil.scenario.battle import BattleScenario


class Standing(NamedTuple):
    """The share of battles in each of seven bands, after each turn from 0. Pairs give the allies' first."""

    won: tuple[list[float], list[float]]
    far_ahead: tuple[list[float], list[float]]  # by two or more
    just_ahead: tuple[list[float], list[float]]  # by one
    level: list[float]
    last_turn: int  # the last worth showing


def last_turn_shown(lengths: Ints) -> int:
    """The turn by which 99 battles in 100 are over. The few longer ones would squeeze the rest to one side."""
    return max(quantile(lengths, 0.99), 1)


def _standing(won: tuple[Chances, Chances], tracks: Ints, still_open: Chances, lengths: Ints) -> Standing:
    """The bands, given the shares `won`. `still_open` has a row for each turn, and a column for each of `tracks`."""

    def band(columns: Ints) -> list[float]:
        return [float(share) for share in still_open[:, columns].sum(axis=1)]

    return Standing(
        won=(won[0].tolist(), won[1].tolist()),
        far_ahead=(band(tracks >= 2), band(tracks <= -2)),
        just_ahead=(band(tracks == 1), band(tracks == -1)),
        level=band(tracks == 0),
        last_turn=last_turn_shown(lengths),
    )


def sampled_standing(summary: Summary) -> Standing:
    """Where the battles of a batch stand after each turn."""
    allies, _, enemy = summary.lengths.cumsum(axis=1) / summary.battles
    still_open = (summary.tracks - summary.decided.cumsum(axis=0)) / summary.battles
    return _standing((allies, enemy), summary.track_values, still_open, summary.lengths.sum(axis=0))


def exact_standing(scenario: BattleScenario) -> Standing:
    """Where battles stand after each turn, for the armies alone."""
    odds = odds_of(scenario)
    allies, enemy = odds.won_by_turn.T
    return _standing((allies, enemy), odds.tracks, odds.open_by_turn, odds.length)


def by_turn(standing: Standing) -> list[dict[str, float]]:
    """A row for each turn worth showing, with the share of battles in each band, from the allies' victory down."""
    bands = {
        "allies_won": standing.won[0],
        "allies_far_ahead": standing.far_ahead[0],
        "allies_just_ahead": standing.just_ahead[0],
        "level": standing.level,
        "enemy_just_ahead": standing.just_ahead[1],
        "enemy_far_ahead": standing.far_ahead[1],
        "enemy_won": standing.won[1],
    }
    turns = range(min(standing.last_turn + 1, len(standing.level)))
    return [{"turn": turn} | {name: shares[turn] for name, shares in bands.items()} for turn in turns]
