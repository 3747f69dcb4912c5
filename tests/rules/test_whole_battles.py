"""What holds of every battle, plot and all."""

import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import warcouncil as wc
from tests.rules.plots import plots
from tests.samples import CHECKS, PARTY, battle, hero
from warcouncil.analysis.batch.summary import summarise
from warcouncil.reports.blocks.document import to_html
from warcouncil.reports.narration.log.chapters import chapters
from warcouncil.reports.printed.papers import gm_sheet, report
from warcouncil.rules.battle import exact
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.rules.battle.loading import load, snapshot_of
from warcouncil.rules.battle.play import play, play_on
from warcouncil.rules.battle.record import tell
from warcouncil.rules.battle.scripted_events import check_events_once
from warcouncil.rules.battle.setup import setup_of
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.rules.battle.tactics import ByTactics
from warcouncil.rules.battle.turn import play_turn
from warcouncil.rules.battle.war import next_battle

SIEGE = wc.load(CHECKS / "plot_siege.toml")
NUMBERS = st.integers(1, 1000)


def with_plain_names(scenario):
    return wc.change(scenario, heroes={place: {"name": f"Hero{place}"} for place in range(len(scenario.heroes))})


def number(text):
    return int(text.replace("−", "-").replace(",", ""))


def added_up(scenario, lines):
    """The track, and each hero's hit points, Reputation and champions' XP, from the start and these lines alone."""
    track = scenario.start.track
    heroes = {each.name: {"hit point": each.starting_hit_points, "Reputation": 0, "XP": 0} for each in scenario.heroes}
    for line in lines:
        if moved := re.match(r"Victory Points: (\S+) to (\S+), ", line):
            assert number(moved[1]) == track, line
            track = number(moved[2])
        elif change := re.search(r": (\S+) (hit point|Reputation|XP)s?(?: each)?(?:, leaving (\d+))?$", line):
            for name in re.findall(r"Hero\d+", line):
                heroes[name][change[2]] += number(change[1])
                assert change[3] in (None, str(heroes[name]["hit point"])), line
    return track, [tuple(figures.values()) for figures in heroes.values()]


def assert_the_arithmetic_adds_up(record):
    lines = [line for chapter in chapters(record) for line in chapter.arithmetic]
    rate = record.scenario.rules.xp_per_reputation
    heroes = [(each.hit_points, each.reputation, each.xp - rate * each.reputation) for each in record.heroes]
    assert added_up(record.scenario, lines) == (record.latest.track, heroes)


@given(plots(fewest_heroes=1), NUMBERS)
def test_the_arithmetic_adds_up_to_the_final_track_hit_points_and_reputation(scenario, nth):
    assert_the_arithmetic_adds_up(tell(with_plain_names(scenario), 1, nth))


@pytest.mark.parametrize("gambit", ["serpent", "relic", "battle_fury", "own"])
def test_the_arithmetic_adds_up_with_the_gambits_that_change_those_in_odd_ways(gambit):
    wary = {"retire_below": 20, "fights": "when_healthy"}
    party = [hero(str(n), hit_points=40, traits=["divine"], group="AB"[n % 2], tactics=wary) for n in range(3)]
    own = {"id": "own", "name": "Own", "stages": [{}], "reward": {"reputation": 5, "track": 4}}
    scenario = with_plain_names(battle(heroes=party, chart="heroic", gambits=[own], deck=[gambit]))
    for nth in range(1, 16):
        assert_the_arithmetic_adds_up(tell(scenario, 1, nth))


@given(plots(), NUMBERS)
@example(SIEGE, 3)
@example(wc.load(CHECKS / "deeds.toml"), 1)
@example(wc.load(CHECKS / "gambit_relic.toml"), 2)
@example(wc.load(CHECKS / "gambit_capture_flag.toml"), 2)
@example(wc.load(CHECKS / "cautious_group.toml"), 2)
def test_a_snapshot_loaded_into_lanes_plays_on_exactly_as_the_battle_would_have(scenario, nth):
    timeline = tell(scenario, 1, nth).timeline

    def loaded(snapshot, numbers):
        saved = Snapshot.model_validate_json(snapshot.model_dump_json(exclude_defaults=True))
        return load(saved, setup_of(scenario), ByTactics(scenario.heroes), 1, numbers)

    for snapshot, following in pairwise(timeline):
        resumed = loaded(snapshot, [nth])
        resumed.log = []
        assert snapshot_of(resumed) == snapshot
        play_turn(resumed)
        check_events_once(resumed)
        assert snapshot_of(resumed) == following

    ends, last = play_on(loaded(timeline[len(timeline) // 2], [nth + 1, nth, nth + 2])).in_order(), timeline[-1]
    assert (ends.turns[1], ends.track[1]) == (last.turn, last.track)
    assert (tuple(ends.hit_points[:, 1]), tuple(ends.reputation[:, 1])) == (last.hit_points, last.reputation)


@given(plots(), NUMBERS)
def test_a_battle_with_a_plot_is_told_as_it_went_in_its_batch_and_has_a_sequel(scenario, nth):
    ends, record = play(scenario, 1, np.arange(nth, nth + 200)), tell(scenario, 1, nth)
    happened = [event.name in record.latest.happened for event in scenario.events]
    assert (ends.turns[0], ends.track[0], ends.events[:, 0].tolist()) == (record.turns, record.latest.track, happened)
    assert ends.xp(scenario.rules)[:, 0].tolist() == [each.xp for each in record.heroes]
    assert to_html(report(record, arithmetic=True) + gm_sheet(scenario))
    assert [each.starting_hit_points for each in next_battle(record).heroes] == ends.hit_points[:, 0].tolist()
    assert summarise(scenario, 200, 1).tracks.sum(axis=1).tolist() == [200] * (scenario.rules.turn_limit + 1)


@given(plots(most_heroes=0))
def test_a_batch_without_heroes_agrees_with_the_exact_odds_of_a_plot(scenario):
    odds, batch = exact_odds(scenario), summarise(scenario, 10_000, 1)
    near = 5 * 0.5 / 10_000**0.5
    tracks = batch.tracks[:, np.isin(batch.track_values, odds.tracks)] / batch.battles
    assert not odds.sampled
    assert tracks == pytest.approx(odds.track_by_turn, abs=near)
    assert (batch.allies.value, batch.enemy.value) == pytest.approx((odds.allies, odds.enemy), abs=near)
    assert [event.chance.value for event in batch.events] == pytest.approx(odds.events, abs=near)
    assert batch.lengths.sum(axis=0) / batch.battles == pytest.approx(odds.length, abs=near)


def test_the_order_of_two_events_counts_in_the_exact_odds_where_a_figure_stops_at_its_least():
    plot = [
        {"name": "Built", "when": {"track_at_least": 1}, "allies": {"fortifications": 20}},
        {"name": "Razed", "when": {"track_at_most": -1}, "allies": {"fortifications": -20}},
    ]
    scenario = battle(events=plot, allies={"break_point": 5}, enemy={"break_point": 10})
    sampled = summarise(scenario, 50_000, 1).allies
    assert exact_odds(scenario).allies == pytest.approx(sampled.value, abs=2 * (sampled.high - sampled.value))


def test_for_the_armies_alone_no_hero_falls_and_no_mission_or_champion_is_done():
    conditions = [{"hero_down": "Ada"}, {"after": ["lure"]}, {"after": ["Hag"]}, {"unless": ["lure", "Hag"]}]
    events = [{"name": str(when), "when": when} for when in conditions]
    enemy = {"champions": [{"name": "Hag", "attack_bonus": 0}]}
    assert exact_odds(battle(heroes=[hero(wounds=100)], enemy=enemy, events=events)).events == (0, 0, 0, 1)


def test_a_plot_with_too_many_states_is_sampled_and_says_so(monkeypatch):
    scenario = wc.change(wc.load(CHECKS / "odds_plot_siege.toml"), rules={"turn_limit": 97})  # unlike any kept answer
    solved = exact_odds(scenario)
    monkeypatch.setattr(exact, "MAX_STATES", solved.states - 1)
    result = wc.odds(scenario)
    figures = result.to_dict()
    assert (solved.sampled, figures["exact"], "Sampled from 20,000" in str(result)) == (0, False, True)
    assert (figures["allies"], figures["mean_turns"]) == pytest.approx((solved.allies, solved.mean_turns), rel=0.02)
    assert [event["chance"] for event in figures["events"]] == pytest.approx(solved.events, abs=0.015)


def test_every_analysis_copes_with_a_battle_that_ends_before_its_first_turn():
    scenario = wc.change(PARTY, events=[{"name": "Treaty", "wins": "allies", "track": -9}])
    batch, name = wc.simulate(scenario, 100), PARTY.heroes[0].name
    results = [wc.odds(scenario), wc.battle(scenario), batch, wc.risk(scenario, name, 100)]
    for result in results:
        assert str(result)
        for figure in result.figures:
            result.figure(figure)
    assert (results[0].to_dict()["allies"], batch.to_dict()["mean_turns"], batch.find()) == (1, 0, 1)
    assert exact_odds(scenario).length[0] == 1


def test_risks_single_turn_comes_after_the_events_that_open_the_battle():
    quiet = {
        "columns": dict.fromkeys(("winning", "even", "losing"), (1, 1, 1, 1)),
        "rows": [{"lowest": 1, "cells": ["0d 0r"]}],
    }
    own = {"id": "own", "name": "Own", "now": {"reputation": 7}}
    scenario = battle(heroes=[hero()], chart=quiet, gambits=[own], events=[{"name": "Orders", "offer": "own"}])
    assert set(wc.risk(scenario, "Ada", 60).frame("one_turn").mean_reputation) == {7}
