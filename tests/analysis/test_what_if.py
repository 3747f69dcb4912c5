from itertools import product

import numpy as np
import pytest

import warcouncil as wc
from tests.samples import HARVEST, battle
from warcouncil.analysis.sensitivity import odds_map
from warcouncil.analysis.tuning import tune
from warcouncil.harvest.exact import harvest_odds
from warcouncil.harvest.rules import TOLLS, toll, verdict

KEEP = wc.load("last-stand")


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
    assert roller["worst_tolls"]["devastated"] < 0.01 < roller["tolls"]["devastated"]
    assert "Toll of their worst clash" in repr(wc.odds(lone))
