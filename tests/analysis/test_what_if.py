from itertools import product

import numpy as np
import pytest

import warcouncil as wc
from tests.samples import CHECKS, HARVEST, battle
from warcouncil.analysis import question
from warcouncil.analysis.what_if import variants
from warcouncil.analysis.what_if.sensitivity import odds_map
from warcouncil.analysis.what_if.tuning import balance
from warcouncil.rules.battle import exact
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.rules.harvest.rules import TOLLS, toll, verdict

KEEP = wc.load("last-stand")
SIEGE = wc.load(CHECKS / "plot_siege.toml")


def test_a_map_can_count_the_heroes():
    found = odds_map(KEEP, "rules.curve", "enemy.commander_killed", 500)
    assert found.allies[0][1] == wc.simulate(wc.change(KEEP, rules={"curve": True}), 500).allies


def test_levers_name_the_armies_on_screen_and_the_sides_in_frames():
    found = wc.sensitivity(KEEP, armies_alone=True)
    assert ("The Ashen Host: Magic" in repr(found), "Enemy: Magic" in repr(found)) == (True, False)
    assert "Enemy: Magic" in set(found.frame().lever)
    assert "With the heroes counted" in repr(found)


def test_an_events_turn_and_roll_are_levers_and_its_plot_counts_in_the_map():
    effects = wc.sensitivity(SIEGE, armies_alone=True).frame().set_index(["lever", "change"]).allies
    sooner = wc.change(SIEGE, events={"Dawn": {"when": {"turn": 9}}})
    stronger = wc.change(SIEGE, events={"Riders": {"allies": {"roll": 3}}})
    assert effects["Dawn: From turn", "10 → 9"] == wc.odds(sooner).allies > wc.odds(SIEGE).allies
    assert effects["Riders: Allies: Rolls", "+2 → +3"] == wc.odds(stronger).allies
    assert odds_map(SIEGE, "rules.curve", "enemy.commander_killed").allies[0][0] == wc.odds(SIEGE).allies


def test_a_plot_too_tangled_to_solve_is_never_called_exact_and_is_searched_less(monkeypatch):
    monkeypatch.setattr(exact, "MAX_STATES", 100)
    monkeypatch.setattr(exact, "SAMPLED_BATTLES", 300)
    monkeypatch.setattr(variants, "_STATES_FOR_A_SEARCH", 1000)
    monkeypatch.setattr(question, "_known", {})  # other tests have solved this plot, and will again
    tangled = wc.change(SIEGE, name="Tangled", heroes=[])
    for result in (wc.odds(tangled), wc.odds_map(tangled, "rules.curve", "enemy.commander_killed")):
        assert ("too tangled" in repr(result), "Exact" in repr(result)) == (True, False)
    solved = []
    monkeypatch.setattr(variants, "exact_odds", lambda scenario: solved.append(scenario) or exact.exact_odds(scenario))
    [first, *_] = balance(tangled, 0.9).suggestions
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
