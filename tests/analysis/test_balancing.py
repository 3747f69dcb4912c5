"""The one balancer, as the pages, the command and Python ask it."""

import pytest

import warcouncil as wc
from tests.samples import CHECKS, PARTY, battle, hero
from warcouncil.analysis.batch.splitting import no_progress
from warcouncil.analysis.what_if.tuning import balance, on_target
from warcouncil.analysis.what_if.variants import allies_chances

KEEP = wc.load("last-stand")
SIEGE = wc.load(CHECKS / "plot_siege.toml")


def suggested(*asked):
    return balance(*asked).suggestions


def on_other_dice(scenario):
    return wc.simulate(scenario, 30_000, seed=50).allies


def test_two_crowns_is_brought_to_its_target_by_the_first_suggestion_on_any_dice():
    found = wc.balance("two-crowns", 0.4)
    shown = [suggestion["chance"] for suggestion in found.suggestions]
    assert [chance for chance in shown if not on_target(chance, 0.4)] == []
    assert on_target(on_other_dice(found.scenarios[0]), 0.4)
    # The figures are those that the headline has before and after the change.
    assert (found.now, shown[0]) == (wc.simulate("two-crowns").allies, wc.simulate(found.scenarios[0]).allies)
    with_bonus = wc.change("two-crowns", allies={"modifiers": [{"label": "", "value": found.bonus}]})
    assert (found.bonus, found.allies, found.with_heroes) == (-1, *[wc.simulate(with_bonus).allies] * 2)


def test_a_battle_that_is_even_with_its_heroes_gets_no_suggestions():
    found = wc.balance("the-crossing", 0.5)
    assert (found.suggestions, found.bonus, found.allies) == ([], 0, pytest.approx(0.5, abs=0.015))
    assert "no change is needed" in repr(found)
    assert (wc.balance(battle(), 0.5).suggestions, wc.balance(battle(), 0.5).bonus) == ([], 0)


def test_every_suggestion_lands_near_the_target_with_the_heroes_on_other_dice():
    done = []
    found = suggested(KEEP, 0.4, 5000, 1, done.append)
    assert len(found) >= 3
    seen = [each.value for each in allies_chances([each.scenario for each in found], 10_000, 50, no_progress)]
    assert seen == pytest.approx([0.4] * len(found), abs=0.03)
    assert seen == pytest.approx([each.allies.value for each in found], abs=0.03)
    assert (done == sorted(done), done[-1], len(done) > 20) == (True, 1, True)


@pytest.mark.parametrize("target", [0.03, 0.1, 0.25, 0.46, 0.9, 0.93])
@pytest.mark.parametrize("scenario", [battle(), KEEP], ids=["even", "siege"])
def test_balancing_comes_nearer_than_any_whole_step_and_gives_what_it_promised(scenario, target):
    found = suggested(scenario, target)
    promised = [each.allies.value for each in found]
    assert [wc.odds(each.scenario).allies for each in found] == pytest.approx(promised, abs=1e-12)
    assert [chance for chance in promised if not on_target(chance, target)] == []
    assert promised[0] == pytest.approx(target, abs=0.0075)


def test_the_flat_bonus_is_the_nearest_of_all():
    alone = wc.change(PARTY, heroes=[])
    tried = {n: wc.odds(wc.change(alone, allies={"modifiers": [{"label": "", "value": n}]})) for n in range(-9, 9)}
    nearest = min(tried, key=lambda bonus: abs(tried[bonus].allies - 0.25))
    found = wc.balance(alone, 0.25)
    assert (found.bonus, found.allies) == (nearest, tried[nearest].allies)


def test_balancing_again_moves_its_own_modifiers_and_adds_no_more():
    scenario = battle()
    for target in (0.46, 0.2, 0.55, 0.8):
        scenario = suggested(scenario, target)[-1].scenario
    labels = [modifier.label for modifier in scenario.allies.modifiers]
    assert (len(labels), wc.odds(scenario).allies) == (len(set(labels)), pytest.approx(0.8, abs=0.035))


def test_a_battle_on_target_needs_no_change_and_a_full_list_of_modifiers_is_still_balanced():
    assert suggested(battle(), 0.51) == []
    full = battle(allies={"modifiers": [{"label": "Late", "value": 0, "from_turn": 99}] * 30})
    found = balance(full, 0.4)
    assert (found.bonus, found.suggestions[0].allies.value) == (-1, pytest.approx(0.4, abs=0.02))


def test_balance_for_the_armies_alone_shows_what_the_heroes_make_of_it():
    found = wc.balance(KEEP, 0.4, armies_alone=True)
    first = found.suggestions[0]
    assert first["chance"] == pytest.approx(wc.odds(found.scenarios[0]).allies)
    assert first["with_heroes"] == wc.simulate(found.scenarios[0]).allies
    assert found.with_heroes > found.allies + 0.05
    assert f"With the heroes counted, that is {found.with_heroes:.0%}" in repr(found)


def test_a_scripted_siege_is_balanced_with_the_heroes_and_keeps_its_plot():
    found = suggested(SIEGE, 0.4, 5000)
    assert on_other_dice(found[0].scenario) == pytest.approx(0.4, abs=0.03)
    assert {len(each.scenario.events) for each in found} == {len(SIEGE.events)}


def test_a_battle_that_only_the_heroes_can_win_is_still_balanced():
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
    assert on_other_dice(suggested(scenario, 0.7, 3000)[0].scenario) == pytest.approx(0.7, abs=0.035)


def test_a_battle_is_made_harder_by_ordinary_changes_first():
    first, *_ = found = suggested(battle(allies={"leader": 2, "troops": 1}), 0.35)
    assert first.pulls[0].steps <= 3 or first.pulls[0].lever.key == "bonus"
    assert [each for each in found if each.pulls[0].lever.path[-1] == "commander_killed"] == []


@pytest.mark.parametrize(
    "boon",
    [
        {"events": [{"name": "Reinforcements", "when": {"turn": 2}, "allies": {"roll": 1}}]},
        {"allies": {"modifiers": [{"label": "Blessed", "value": 1, "from_turn": 2}]}},
    ],
)
def test_what_the_gm_wrote_as_a_help_is_never_made_a_hindrance(boon):
    found = suggested(battle(**boon), 0.4)
    assert found
    assert [pull.change for each in found for pull in each.pulls if pull.change.startswith("+1 → −")] == []
