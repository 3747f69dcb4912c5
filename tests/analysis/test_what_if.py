from itertools import product

import numpy as np
import pytest

import warcouncil as wc
from tests.samples import CHECKS, HARVEST, battle, hero
from warcouncil.analysis import budget, tuning
from warcouncil.analysis.sensitivity import odds_map
from warcouncil.analysis.tuning import tune
from warcouncil.rules.battle import exact
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.rules.harvest.rules import TOLLS, toll, verdict

KEEP = wc.load("last-stand")
SIEGE = wc.load(CHECKS / "plot_siege.toml")


def with_heroes(scenario):
    return wc.simulate(scenario, 10_000, seed=50).allies


def test_every_suggestion_lands_near_the_target_with_the_heroes_on_other_dice():
    found = tune(KEEP, 0.4, 8000)
    assert len(found) >= 3
    assert [with_heroes(each.scenario) for each in found] == pytest.approx([0.4] * len(found), abs=0.03)


@pytest.mark.parametrize("target", [0.03, 0.25, 0.46, 0.9])
def test_tuning_comes_nearer_than_any_whole_step_and_gives_what_it_promised(target):
    found = tune(battle(), target)
    assert [wc.odds(each.scenario).allies for each in found] == [each.allies.value for each in found]
    assert found[0].allies.value == pytest.approx(target, abs=0.015)


def test_tuning_again_moves_its_own_modifiers_and_adds_no_more():
    scenario = battle()
    for target in (0.46, 0.2, 0.55, 0.8):
        scenario = tune(scenario, target)[-1].scenario
    labels = [modifier.label for modifier in scenario.allies.modifiers]
    assert (len(labels), wc.odds(scenario).allies) == (len(set(labels)), pytest.approx(0.8, abs=0.035))


def test_a_battle_on_target_needs_no_tuning_and_a_full_list_of_modifiers_is_still_tuned():
    assert tune(battle(), 0.51) == []
    full = battle(allies={"modifiers": [{"label": "Late", "value": 0, "from_turn": 99}] * 30})
    assert tune(full, 0.4)[0].allies.value == pytest.approx(0.4, abs=0.02)


def test_balance_for_the_armies_alone_shows_what_the_heroes_make_of_it():
    found = wc.balance(KEEP, 0.4)
    first = found.suggestions[0]
    assert first["chance"] == pytest.approx(wc.odds(found.scenarios[0]).allies)
    assert first["with_heroes"] == pytest.approx(with_heroes(found.scenarios[0]), abs=0.02)
    assert found.with_heroes > found.allies + 0.05
    assert f"With the heroes counted, that is {found.with_heroes:.0%}" in repr(found)


def test_a_map_can_count_the_heroes():
    found = odds_map(KEEP, "rules.curve", "enemy.commander_killed", 500)
    assert found.allies[0][1] == wc.simulate(wc.change(KEEP, rules={"curve": True}), 500).allies


def test_levers_name_the_armies_on_screen_and_the_sides_in_frames():
    found = wc.sensitivity(KEEP)
    assert ("The Ashen Host: Magic" in repr(found), "Enemy: Magic" in repr(found)) == (True, False)
    assert "Enemy: Magic" in set(found.frame().lever)
    assert "With the heroes counted" in repr(found)


def test_a_scripted_siege_is_tuned_with_the_heroes_and_keeps_its_plot():
    found = tune(SIEGE, 0.4, 5000)
    assert with_heroes(found[0].scenario) == pytest.approx(0.4, abs=0.03)
    assert {len(each.scenario.events) for each in found} == {len(SIEGE.events)}


def test_a_battle_that_only_the_heroes_can_win_is_still_tuned():
    doom = {"name": "Doom", "wins": "enemy", "when": {"turn": 3, "unless": ["Ogre"]}}
    scenario = battle(
        heroes=[hero(attack_bonus=9)],
        chart={
            "columns": dict.fromkeys(("winning", "even", "losing"), [1] * 4),
            "rows": [{"lowest": 1, "cells": ["0d 0r FIGHT"]}],
        },
        enemy={"break_point": 5, "champions": [{"name": "Ogre", "attack_bonus": 0}]},
        events=[doom],
    )
    assert wc.odds(scenario).allies == 0
    assert with_heroes(tune(scenario, 0.7, 3000)[0].scenario) == pytest.approx(0.7, abs=0.035)


def test_an_events_turn_and_roll_are_levers_and_its_plot_counts_in_the_map():
    effects = wc.sensitivity(SIEGE).frame().set_index(["lever", "change"]).allies
    sooner = wc.change(SIEGE, events={"Dawn": {"when": {"turn": 9}}})
    stronger = wc.change(SIEGE, events={"Riders": {"allies": {"roll": 3}}})
    assert effects["Dawn: From turn", "10 → 9"] == wc.odds(sooner).allies > wc.odds(SIEGE).allies
    assert effects["Riders: Allies: Rolls", "+2 → +3"] == wc.odds(stronger).allies
    assert odds_map(SIEGE, "rules.curve", "enemy.commander_killed").allies[0][0] == wc.odds(SIEGE).allies


def test_a_plot_too_tangled_to_solve_is_never_called_exact_and_is_searched_less(monkeypatch):
    monkeypatch.setattr(exact, "MAX_STATES", 100)
    monkeypatch.setattr(exact, "SAMPLED_BATTLES", 300)
    monkeypatch.setattr(budget, "_STATES_FOR_A_SEARCH", 1000)
    tangled = wc.change(SIEGE, name="Tangled", heroes=[])
    for result in (wc.odds(tangled), wc.odds_map(tangled, "rules.curve", "enemy.commander_killed")):
        assert ("too tangled" in repr(result), "Exact" in repr(result)) == (True, False)
    solved = []
    monkeypatch.setattr(tuning, "exact_odds", lambda scenario: solved.append(scenario) or exact.exact_odds(scenario))
    [first, *_] = tune(tangled, 0.9)
    assert (len(solved) < 25, first.allies.low < first.allies.high) == (True, True)


def test_a_series_toll_is_the_worst_of_its_clashes():
    lone = wc.change(HARVEST, heroes=[HARVEST.heroes[0]], blocks=[])
    odds = harvest_odds(lone)
    expected = np.zeros((5, len(TOLLS)))
    for outcome in product(*(enumerate(clash.successes) for clash in odds.clashes)):
        successes, chances = zip(*outcome, strict=True)
        most_failures = max(clash.dice - won for clash, won in zip(odds.clashes, successes, strict=True))
        band = verdict(np.array([sum(successes)]), odds.series.dice, lone.verdicts)[0]
        expected[band, toll(most_failures, lone.tolls)] += np.prod(chances)
    assert odds.series.verdict_against_toll(0) == pytest.approx(expected)
    [roller] = wc.odds(lone).series["rollers"]
    assert list(roller["worst_tolls"].values()) == pytest.approx(expected.sum(axis=0))
    assert roller["tolls"] == roller["worst_tolls"] == dict(wc.odds(lone).frame("tolls").iloc[-1][list(TOLLS)])
    assert roller["tolls"]["devastated"] < 0.01
    assert "Toll of their worst clash" in repr(wc.odds(lone))


def test_a_change_of_size_gives_the_troops_in_words_and_keeps_its_name_in_frames():
    outnumbered = wc.change(battle(), allies={"size": 120}, enemy={"size": 300})
    found = wc.sensitivity(outnumbered)
    assert "120 → 300 (equal)" in repr(found)
    assert "Smaller → Equal" in list(found.frame()["change"])


def test_a_battle_is_made_harder_by_ordinary_changes_first():
    first, *_ = found = tune(battle(allies={"leader": 2, "troops": 1}), 0.35)
    assert first.moves[0].steps <= 3 or first.moves[0].lever.key == "bonus"
    assert [each for each in found if each.moves[0].lever.path[-1] == "commander_killed"] == []
