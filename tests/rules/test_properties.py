import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import warcouncil as wc
from tests.rules.outside import icepool_odds
from tests.samples import PARTY, battle, hero
from tests.strategies import battles
from warcouncil.analysis.batch import splitting as batches
from warcouncil.analysis.batch.summary import summarise
from warcouncil.reports.blocks.document import to_html
from warcouncil.reports.printed.papers import gm_sheet, report
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.rules.battle.play import play
from warcouncil.rules.battle.record import tell
from warcouncil.scenario.standard import standard_gambits

WINNERS = {1: "allies", 0: "undecided", -1: "enemy"}
ARMIES = battles(most_heroes=0)


def same(a, b):
    return all(np.array_equal(rows, vars(b)[name]) for name, rows in vars(a).items() if name != "lane")


@given(ARMIES)
def test_exact_odds_equal_icepools(scenario):
    odds = exact_odds(scenario)
    assert (odds.allies, odds.enemy, odds.undecided, odds.mean_turns) == pytest.approx(icepool_odds(scenario), abs=1e-9)


@given(battles(most_heroes=0, most_turns=100))
def test_outcomes_lengths_and_each_turns_track_sum_to_one(scenario):
    odds = exact_odds(scenario)
    assert (odds.allies + odds.enemy + odds.undecided, odds.length.sum()) == pytest.approx((1, 1))
    assert odds.track_by_turn.sum(axis=1) == pytest.approx(1)
    assert odds.length @ np.arange(len(odds.length)) == pytest.approx(odds.mean_turns)


@given(ARMIES)
def test_swapping_sides_mirrors_the_odds(scenario):
    other = {"allies": "enemy", "enemy": "allies", "none": "none"}[scenario.start.last_winner]
    start = {"track": -scenario.start.track, "last_winner": other}
    swapped = wc.change(scenario, allies=scenario.enemy, enemy=scenario.allies, start=start)
    assert exact_odds(swapped).track_by_turn[:, ::-1] == pytest.approx(exact_odds(scenario).track_by_turn, abs=1e-12)


@given(ARMIES)
def test_a_batch_without_heroes_agrees_with_the_exact_odds(scenario):
    odds, batch = exact_odds(scenario), summarise(scenario, 20_000, 1)
    tracks = batch.tracks[:, np.isin(batch.track_values, odds.tracks)] / batch.battles
    assert tracks == pytest.approx(odds.track_by_turn, abs=5 * 0.5 / 20_000**0.5)
    assert batch.allies.value == pytest.approx(odds.allies, abs=5 * 0.5 / 20_000**0.5)


@given(battles(), st.integers(0, 2**53 - 1))
def test_batch_width_changes_nothing_and_any_battle_replays_alone(scenario, seed):
    wide = play(scenario, seed, np.arange(1, 301))
    narrow = play(scenario, seed, [300, 7, 150])
    assert all(
        np.array_equal(rows[..., [299, 6, 149]], vars(narrow)[k]) for k, rows in vars(wide).items() if k != "lane"
    )
    record = tell(scenario, seed, 7)
    assert (record.winner, record.turns) == (WINNERS[wide.winner[6]], wide.turns[6])
    assert [(h.damage, h.reputation) for h in record.heroes] == list(
        zip(wide.damage[:, 6], wide.reputation[:, 6], strict=True)
    )
    assert "Turn 1" in to_html(report(record, arithmetic=True) + gm_sheet(scenario))


@given(battles(fewest_heroes=1))
def test_heroes_figures_stay_within_their_bounds(scenario):
    ends, most = play(scenario, 1, np.arange(1, 501)), np.array([[hero.hit_points] for hero in scenario.heroes])
    start = np.array([[hero.starting_hit_points] for hero in scenario.heroes])
    assert ((ends.hit_points >= 0) & (ends.hit_points <= most) & (ends.damage >= start - ends.hit_points)).all()
    assert ((ends.reputation >= 0) & (ends.fights <= ends.turns) & (ends.gambits <= ends.turns)).all()
    assert not (ends.accepted & ~ends.offered).any()


def test_a_summary_is_the_same_in_pieces_and_on_two_cores(monkeypatch):
    whole = summarise(PARTY, 3000, 5)
    monkeypatch.setattr(batches, "width", lambda scenario: 700)
    assert same(summarise(PARTY, 3000, 5), whole)
    assert same(summarise(PARTY, 3000, 5, cores=2), whole)


def test_the_largest_figures_do_not_overflow():
    columns = dict.fromkeys(("winning", "even", "losing"), (1, 1, 1, 1))
    greedy = {"id": "greedy", "name": "Greedy", "now": {"dice_times": 4, "reputation_times": 4, "reputation": 20}}
    scenario = battle(
        rules={"damage_die": 20, "turn_limit": 1},
        chart={"columns": columns, "rows": [{"lowest": 1, "cells": ["20d 100r GAMBIT"]}]},
        heroes=[hero(hit_points=2000)],
        gambits=[greedy],
        deck=["greedy"],
    )
    ends = play(scenario, 1, np.arange(1, 2001))
    assert (ends.reputation == 420).all()
    assert ends.damage.mean() == pytest.approx(80 * 10.5, rel=0.01)


@pytest.mark.parametrize("original", standard_gambits(), ids=lambda gambit: gambit.id)
def test_a_standard_gambit_copied_as_a_gms_own_gives_the_same_figures(original):
    base = wc.change(PARTY, enemy={"fortifications": 1})
    standard = wc.change(base, deck=[original.id, "lure"][: 1 + (original.id != "lure")])
    own = wc.change(base, gambits=[original.model_dump() | {"id": "own"}], deck=["own", *standard.deck[1:]])
    ends = play(standard, 3, np.arange(1, 501))
    assert (ends.accepted & 1).any()
    assert same(ends, play(own, 3, np.arange(1, 501)))


def test_a_timed_mission_written_out_by_hand_gives_the_same_figures():
    written = {
        "id": "dig_in",
        "name": "Dig In",
        "stages": [{"engagement": "Locked", "chart": -1}] * 2,
        "reward": {"own_fortifications": 1},
    }
    own, standard = wc.change(PARTY, gambits=[written], deck=["dig_in"]), wc.change(PARTY, deck=["engineers"])
    assert same(play(own, 3, np.arange(1, 2001)), play(standard, 3, np.arange(1, 2001)))
