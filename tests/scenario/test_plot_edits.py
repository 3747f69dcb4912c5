"""The starting points for events, and the edits that the Plot page makes."""

import pytest

import warcouncil as wc
from tests.scenario.plotted import SIEGE, hero
from warcouncil.analysis.what_if.plot_odds import mission_done
from warcouncil.scenario.edits.events import (
    STARTING_POINTS,
    difficulty_of,
    prevented_by,
    with_difficulty,
    with_event_moved,
    with_mission_length,
    with_mission_to_prevent,
    with_prevented,
    without_event,
)
from warcouncil.scenario.plot.secrets import for_players, secrets_kept
from warcouncil.scenario.plot.warnings import plot_warnings

KEEP = wc.change(wc.BattleScenario(), allies={"fortifications": 3}, heroes=[hero("Odo")])


def started(scenario, *keys):
    for key in keys:
        scenario = STARTING_POINTS[key].added_to(scenario)
    return scenario


@pytest.mark.parametrize("key", STARTING_POINTS)
@pytest.mark.parametrize("changes", [{}, {"rules": {"turn_limit": 1}, "allies": {"break_point": 1, "size": 1}}])
def test_a_starting_point_is_an_event_that_can_happen_and_can_be_added_twice(key, changes):
    scenario = wc.change(KEEP, **changes)
    assert plot_warnings(started(scenario, key)) == []
    assert len(started(scenario, key, key).events) == 2


def test_an_ordered_mission_is_never_drawn_and_goes_with_its_event():
    ordered = started(KEEP, "mission")
    assert (ordered.gambits[0].is_timed, ordered.gambits_in_play) == (True, KEEP.gambits_in_play)
    assert for_players(wc.change(ordered, events={0: {"secret": True}})) == for_players(KEEP)
    assert without_event(ordered, 0) == KEEP


def test_a_mission_prevents_the_event_that_is_picked_if_it_ends_in_time():
    scenario = with_prevented(started(KEEP, "mission", "wall", "traitor"), "own_1", None, 2)
    assert [warning.text for warning in plot_warnings(scenario)] == [
        "“Treachery” comes before turn 3, too soon for “The mission”, which takes until turn 3."
    ]
    scenario = with_prevented(scenario, "own_1", 2, 1)
    assert (prevented_by(scenario, "own_1"), plot_warnings(scenario)) == ([1], [])
    assert [warning.place for warning in plot_warnings(with_mission_length(scenario, 0, 2))] == [1]
    assert without_event(scenario, 0).gambits == scenario.gambits  # the wall still names it


@pytest.mark.parametrize("event", ["wall", "traitor"])
def test_the_heroes_can_be_sent_to_stop_an_event_in_time_and_a_secret_one_stays_secret(event):
    scenario = with_mission_to_prevent(started(KEEP, event), 0)
    assert (prevented_by(scenario, "own_1"), plot_warnings(scenario)) == ([0], [])
    assert len(for_players(scenario).events) == {"wall": 2, "traitor": 0}[event]


def test_a_harder_mission_is_done_less_often():
    ordered = started(KEEP, "mission")
    assert difficulty_of(ordered.gambits[0]) == "hard"
    easy, hard, desperate = (
        mission_done(with_difficulty(ordered, 0, name), "own_1", 2000, 1) for name in ("easy", "hard", "desperate")
    )
    assert easy.low > hard.high > hard.low > desperate.high


def test_a_gambit_that_nothing_uses_is_no_secret_but_stays_out_of_the_players_link():
    ordered = started(KEEP, "mission")
    unused = wc.change(ordered, events=[])
    assert (len(secrets_kept(unused)), for_players(unused).gambits) == (0, ())
    assert secrets_kept(wc.change(ordered, events={0: {"secret": True}})).gambits == {"own_1"}


def test_a_wall_cannot_fall_where_there_is_none():
    [warning] = plot_warnings(started(wc.BattleScenario(), "wall"))
    assert "takes fortifications from an army that starts with none" in warning.text


def test_an_event_moves_with_all_that_it_names():
    assert with_event_moved(SIEGE, 2, 1).events[1:3] == (SIEGE.events[2], SIEGE.events[1])
