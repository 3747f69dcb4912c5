"""What a batch reads from a battle, and what a told one itemises."""

import numpy as np
import pytest

from tests.rules.script import GAMBIT, PLAIN, Scripted
from tests.samples import battle, hero
from warcouncil.reports.words.bonuses import bonus_words, first_turn
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.lanes import in_lanes
from warcouncil.rules.battle.play import Outcomes


def outcome(played):
    return Outcomes.of(played.battle, np.array([0]))


def test_a_hero_ends_down_retired_or_neither():
    party = hero("Ada", hit_points=2), hero("Bo", wounds=60, tactics={"retire_below": 50}), hero("Cy")
    ends = outcome(Scripted(*party).turn(chart=[PLAIN, PLAIN]))
    assert (ends.down[:, 0].tolist(), ends.retired[:, 0].tolist()) == ([True, False, False], [False, True, False])


@pytest.mark.parametrize(("winner", "sign"), [("allies", 1), ("enemy", -1)])
@pytest.mark.parametrize(("lead", "comeback"), [(-2, 2), (0, 0), (2, 0)])
def test_a_comeback_counts_a_head_start_that_the_winner_had_to_make_up(winner, sign, lead, comeback):
    played = Scripted(start={"track": sign * lead}, events=[{"name": "Dawn", "wins": winner}])
    assert outcome(played).comeback.tolist() == [comeback]


def test_a_pot_itemises_this_gambits_reputation_apart_from_an_earlier_ones():
    own = {"id": "own", "name": "Own", "now": {"reputation": 3}}
    played = Scripted(hero(), gambits=[own], deck=["banner", "own"]).turn(chart=GAMBIT).turn(chart=GAMBIT)
    (earned,) = played.all(ev.ReputationEarned)
    assert (bonus_words(earned.bonuses), earned.each) == (["+1 The Banner Has Fallen", "+3 This gambit"], 8)


def test_the_first_turns_bonuses_count_the_events_before_it_and_no_later_ones():
    plot = [{"name": "Ambush", "allies": {"roll": 2}}, {"name": "Rain", "when": {"turn": 2}, "allies": {"roll": -1}}]
    assert first_turn(battle(allies={"leader": 1}, events=plot), 0)[1] == [("Leader", 1), ("Ambush", 2)]


@pytest.mark.parametrize("width", [10, 20_000])
def test_copying_lanes_keeps_every_value_however_wide_the_batch(width):
    rows, lanes = np.zeros((3, width), np.int16), np.arange(1, width, 2)
    rows[0], rows[2, -1] = np.arange(width), 256
    copies = in_lanes({"rows": rows, "by key": {"row": rows[0]}}, lanes)
    assert np.array_equal(copies["rows"], rows[:, lanes])
    assert np.array_equal(copies["by key"]["row"], lanes)
