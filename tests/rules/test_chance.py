"""An event's chance: rolled once, when the rest of its `when` first holds."""

import numpy as np
import pytest

import warcouncil as wc
from tests.rules.script import Scripted
from tests.samples import battle
from warcouncil.analysis.what_if.levers import levers
from warcouncil.reports.words.events import event_sentence
from warcouncil.rules.battle.exact import exact_odds, first_rolls
from warcouncil.rules.battle.play import play
from warcouncil.scenario.plot.warnings import plot_warnings


def storm(chance, name="Storm", effect=None, **when):
    return {"name": name, "when": when | {"chance": chance}} | (effect or {"allies": {"roll": 3}})


@pytest.mark.parametrize(("face", "happened", "missed"), [(30, ("Storm",), ()), (31, (), ("Storm",))])
def test_it_is_rolled_when_the_rest_first_holds_and_never_again(face, happened, missed):
    played = Scripted(events=[storm(30, track_at_least=1)])
    assert played.turn().dice("chance") == []
    played.turn(army=(9, 1), chance=face)
    assert (played.state.happened, played.state.missed) == (happened, missed)
    assert played.turn().dice("chance") == played.reloaded().turn().dice("chance") == []
    assert played.state.happened == happened


@pytest.mark.parametrize("when", [{}, {"turn": 3}, {"track_at_most": -1}])
@pytest.mark.parametrize("chance", [0, 30, 100])
def test_the_exact_odds_are_those_with_it_and_without_it_weighed_by_the_chance(chance, when):
    odds = exact_odds(battle(events=[storm(chance, **when)]))
    always, never = exact_odds(battle(events=[storm(None, **when)])), exact_odds(battle())
    share = chance / 100
    assert (odds.sampled, odds.allies) == (0, pytest.approx(share * always.allies + (1 - share) * never.allies))
    assert odds.events[0] == pytest.approx(share * always.events[0])
    assert odds.length == pytest.approx(share * always.length + (1 - share) * never.length)


def test_each_event_has_a_die_of_its_own_and_a_lower_one_sees_how_it_fell():
    plot = [storm(50, "Rain"), storm(20, "Hail", unless=["Rain"]), storm(50, "Wind")]
    assert exact_odds(battle(events=plot)).events == pytest.approx((0.5, 0.1, 0.5))
    rain, hail, wind = play(battle(events=plot), 1, np.arange(1, 20_001)).events
    assert (rain.mean(), hail.mean(), (rain & wind).mean()) == pytest.approx((0.5, 0.1, 0.25), abs=0.01)


def test_a_better_chance_happens_in_all_the_battles_where_a_worse_one_did():
    worse, better = (play(battle(events=[storm(each, turn=2)]), 1, np.arange(1, 501)).events[0] for each in (30, 40))
    assert (worse & ~better).sum() == 0 < (better & ~worse).sum()


def test_too_many_chances_at_once_are_sampled():
    odds = exact_odds(battle(events=[storm(50, f"Storm {nth}", {"text": "It passes."}) for nth in range(20)]))
    assert (odds.sampled, odds.events) == (20_000, pytest.approx([0.5] * 20, abs=0.02))


def test_the_first_roll_that_is_shown_counts_no_event_that_may_not_happen():
    assert [len(first_rolls(battle(events=[storm(chance)]))[0][1]) for chance in (1, 99, 100)] == [0, 0, 1]


def test_it_has_words_a_lever_and_a_warning():
    scenario = battle(events=[storm(35)])
    assert event_sentence(scenario, scenario.events[0]).startswith("Before the first turn, with a chance of 35%: ")
    assert [move.setting for move in levers(scenario)["events.0.when.chance"].within(1)] == ["25", "45"]
    [warning] = plot_warnings(wc.change(scenario, events=[storm(0)]))
    assert warning.text == "“Storm” can never happen: its chance is 0%."
