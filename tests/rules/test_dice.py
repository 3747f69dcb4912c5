"""Bounds are about five standard deviations, and the dice are seeded, so nothing here is flaky."""

import icepool
import numpy as np
import pytest

from warcouncil.dice import dice_total, die, lane_keys, ticket
from warcouncil.rules.battle.army import ArmyDice, points
from warcouncil.rules.battle.piles import Pile
from warcouncil.rules.battle.transitions import dice_ways

KEYS = lane_keys(7, np.arange(1, 400_001))


def fits(counts, chances):
    expected = np.asarray(chances, float) * counts.sum()
    common = expected > 5
    assert not counts[expected == 0].any()
    return ((counts - expected)[common] ** 2 / expected[common]).sum() < common.sum() + 5 * (2 * common.sum()) ** 0.5


def test_the_published_figures_for_3d6_and_the_best_three_of_4d6():
    assert dice_ways(ArmyDice(3, 6, False))[3:].tolist() == [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]
    best_three = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]
    assert dice_ways(ArmyDice(4, 6, True))[3:].tolist() == best_three


def test_the_published_figures_for_the_best_of_2d20():
    chances = dice_ways(ArmyDice(2, 20, True)) / 400
    assert (chances @ np.arange(21), chances[11:].sum(), chances[20]) == pytest.approx((13.825, 0.75, 0.0975))


@pytest.mark.parametrize(("lead", "wins"), [(0, 0.475), (1, 0.525), (5, 0.70), (10, 0.8625)])
def test_the_published_figures_for_d20_against_d20(lead, wins):
    assert (points(np.subtract.outer(range(20), range(20)) + lead) > 0).mean() == pytest.approx(wins)


@pytest.mark.parametrize("sides", [2, 3, 6, 8, 20, 100])
def test_a_die_is_uniform(sides):
    assert fits(np.bincount(die(7, KEYS, (1, 2, 3), sides)), [0, *[1 / sides] * sides])


@pytest.mark.parametrize("other", [(2, 2, 0, 0), (1, 3, 0, 0), (1, 2, 1, 0), (1, 2, 0, 1)])
def test_dice_at_neighbouring_addresses_are_independent(other):
    first, second = (die(7, KEYS, address, 20).astype(int) - 1 for address in ((1, 2, 0, 0), other))
    assert fits(np.bincount(20 * first + second), [1 / 400] * 400)


def test_neighbouring_battles_and_seeds_are_independent():
    faces = die(7, KEYS, (1,), 20).astype(int) - 1
    next_seed = die(8, lane_keys(8, np.arange(1, 400_001)), (1,), 20) - 1
    assert fits(np.bincount(20 * faces[::2] + faces[1::2]), [1 / 400] * 400)
    assert fits(np.bincount(20 * faces + next_seed), [1 / 400] * 400)


@pytest.mark.parametrize(("dice", "sides"), [(1, 6), (3, 6), (5, 6), (12, 6), (4, 20), (30, 2), (5, 8)])
def test_a_total_falls_as_that_many_dice_do(dice, sides):
    exact, counts = dice @ icepool.d(sides), np.resize([dice, 0], len(KEYS))
    totals = dice_total(7, KEYS, (1, 4, 0), sides, counts)
    assert not totals[1::2].any()
    chances = [exact.probability(total) for total in range(dice * sides + 1)]
    assert fits(np.bincount(totals[::2], minlength=len(chances)), chances)


def test_a_weighted_draw_keeps_to_each_lanes_set():
    weights, members = [1 + at % 10 for at in range(51)], [0, 10, 11, 21, 22, 37, 50]
    pile = Pile(weights)
    drawn = pile.draw(np.full(len(KEYS), pile.mask(members)), lambda tickets: ticket(7, KEYS, (5,), tickets))
    tickets = np.array([weight * (at in members) for at, weight in enumerate(weights)])
    assert fits(np.bincount(drawn), tickets / tickets.sum())
