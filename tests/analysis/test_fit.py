"""Fitting a battle to its party, following the party, and balancing at a length."""

import json
from itertools import pairwise

import pytest

import warcouncil as wc
from tests.samples import battle, hero
from warcouncil.analysis.what_if.following import following
from warcouncil.meter import BATCH, at_most
from warcouncil.scenario.edits.fitting import party_level, settings_of

NEW = battle(chart="heroic", rules={"deeds": 5})
MIXED = "Fighter", "Cleric", "Rogue", "Wizard"


def party_of(level, classes=MIXED, base=NEW, **keys):
    return wc.change(
        base, heroes=[wc.hero(each, level, name=f"{each} {at}", **keys) for at, each in enumerate(classes)]
    )


@pytest.mark.parametrize("level", range(1, 21))
def test_at_every_level_there_is_the_same_real_choice(level):
    with at_most(5 * BATCH):
        levels = wc.fit(party_of(level)).engagements
    reserves, _, engaged, heavy = levels
    assert engaged["down"] == pytest.approx(0.15, abs=0.03)
    assert all(a["down"] < b["down"] and a["mean_xp"] < b["mean_xp"] for a, b in pairwise(levels))
    assert heavy["down"] >= 3 * reserves["down"]
    assert engaged["army_wins"] >= reserves["army_wins"] + 0.05


def test_the_largest_party_is_fitted_within_five_batches():
    with at_most(5 * BATCH):
        assert wc.fit(party_of(5, MIXED * 5)).reached


def test_what_is_shown_is_what_the_battle_then_does_and_only_the_settings_change():
    before = party_of(13, base=wc.change(NEW, name="Ford", enemy={"champions": [{"name": "Hag", "attack_bonus": 1}]}))
    fitted = wc.fit(before, 0.3, seed=4)
    shown = [row["down"] for row in fitted.heroes if row["engagement"] == "engaged"]
    assert shown == [row["down"] for row in wc.simulate(fitted.scenario, seed=4).heroes]
    assert (fitted.now < 0.01, fitted.down) == (True, pytest.approx(0.3, abs=0.015))
    rules = {key: fitted.settings[key] for key in ("damage_die", "damage_scale", "deeds", "xp_per_reputation")}
    assert fitted.scenario == wc.change(before, rules=rules, enemy={"champion_bonus": 9, "guard_bonus": 13})
    again = wc.fit(fitted.scenario, 0.3)
    assert (again.scenario, "fitted already" in repr(again)) == (fitted.scenario, True)


def test_heroes_of_three_hit_points_are_told_what_does_help():
    fitted = wc.fit(party_of(1, hit_points=3))
    assert (fitted.reached, fitted.settings["damage_scale"]) == (False, 5)
    assert "15% is out of reach. Every hit deals at least 1" in repr(fitted)
    assert "If everyone falls back to Reserves below 70%" in repr(fitted)
    for remedy, scenario in zip(fitted.remedies, fitted.scenarios, strict=True):
        falls = [row["down"] for row in wc.simulate(scenario).heroes]
        assert sum(falls) / 4 == pytest.approx(remedy["down"])
    assert fitted.remedies[-1]["down"] < 0.18
    assert "No tactic helps much" in repr(wc.fit(party_of(1, hit_points=1)))


def test_a_party_that_nothing_can_hurt_is_told_so():
    fitted = wc.fit(party_of(5, armor_class=60, hit_points=2000))
    assert (fitted.reached, fitted.settings["damage_die"], fitted.settings["damage_scale"]) == (False, 20, 1000)
    assert "Even with the heaviest damage" in repr(fitted)


def test_the_party_is_those_of_one_side_who_stand_and_a_table_without_xp_keeps_none():
    heroes = [hero("Foe", side="enemy", attack_bonus=7, hit_points=50), hero("Down", side="enemy", wounds=100)]
    fitted = wc.fit(battle(heroes=heroes, rules={"xp_per_reputation": 0}))
    assert ({row["name"] for row in fitted.heroes}, fitted.scenario.rules.xp_per_reputation) == ({"Foe"}, 0)
    assert (fitted.scenario.allies.champion_bonus, fitted.scenario.enemy.champion_bonus) == (7, 2)


@pytest.mark.parametrize("level", [1, 5, 13, 20])
def test_a_level_that_is_not_given_is_guessed(level):
    unknown = wc.change(party_of(level), heroes={at: {"level": None} for at in range(4)})
    assert party_level(unknown) == pytest.approx(level, rel=0.15, abs=0.3)


@pytest.mark.parametrize(
    ("scenario", "falls", "message"),
    [
        (NEW, 0.15, "no heroes"),
        (battle(heroes=[hero(wounds=100)]), 0.15, "starts the battle down"),
        ("even-field", 15, "falls: 15.0 is not a chance"),
        ("border-war", 0.15, "Fitting applies only to A War Over Battles"),
    ],
)
def test_what_cannot_be_fitted_is_refused(scenario, falls, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        wc.fit(scenario, falls)


@pytest.mark.parametrize("falls", [0, 1])
def test_the_ends_of_the_range_give_the_ends_of_the_scale(falls):
    fitted = wc.fit(party_of(5), falls)
    assert json.dumps(fitted.to_dict())
    assert fitted.down < 0.01 if falls == 0 else fitted.settings["damage_scale"] == 1000


def test_a_battle_follows_its_party_until_a_setting_is_made_by_hand():
    empty = wc.change(NEW, follows_party=15)
    followed = following(empty, party_of(13, base=empty))
    assert followed == wc.fit(party_of(13, base=empty)).scenario
    for edit in ({"name": "Ada"}, {"wounds": 9}, {"group": "Pair"}, {"tactics": {"engagement": "reserves"}}):
        assert settings_of(following(followed, wc.change(followed, heroes={0: edit}))) == settings_of(followed)
    by_hand = following(followed, wc.change(followed, enemy={"guard_bonus": 3}))
    assert (by_hand.follows_party, by_hand.enemy.guard_bonus) == (0, 3)
    assert settings_of(following(by_hand, party_of(2, base=by_hand))) == settings_of(by_hand)
    assert following(followed, wc.change(followed, heroes=[])).follows_party == 15


@pytest.mark.parametrize(("turns", "target"), [(6, 0.5), (2, 0.5), (9, 0.7)])
def test_balance_aims_at_a_length_and_the_odds_together(turns, target):
    found = wc.balance(battle(allies={"leader": 2}), target, turns=turns)
    assert found.suggestions
    for scenario in found.scenarios:
        odds = wc.odds(scenario)
        assert odds.allies == pytest.approx(target, abs=0.015)
        assert [army.break_point for army in scenario.armies] == found.break_points
    assert abs(found.suggestions[0]["turns"] - turns) <= (turns > 6)


def test_a_battle_whose_odds_are_right_gets_only_its_break_points_and_then_nothing():
    found = wc.balance(battle(), 0.5, turns=5)
    assert [len(row["changes"]) for row in found.suggestions] == [2]
    assert f"({found.turns_now} turns)" in repr(found)
    again = wc.balance(found.scenarios[0], 0.5, turns=5)
    assert (again.turns_now, again.suggestions, "no change is needed" in repr(again)) == (5, [], True)


def test_a_length_that_the_plot_forbids_is_said_to_be_out_of_reach():
    found = wc.balance(battle(events=[{"name": "Dawn", "when": {"turn": 4}, "wins": "allies"}]), 0.75, turns=8)
    assert ("tried makes it 8 turns. The nearest is 3" in repr(found), found.break_points) == (True, [3, 3])
    with pytest.raises(wc.WarCouncilError, match="turns: 0 is not a whole number from 1 to 20"):
        wc.balance(battle(), 0.5, turns=0)


def test_a_longer_battle_that_follows_its_party_stays_as_deadly():
    fitted = wc.fit(party_of(13, base=wc.change(NEW, follows_party=15))).scenario
    found = wc.balance(fitted, 0.6, turns=6)
    batch = wc.simulate(found.scenarios[0])
    assert (batch.allies, abs(found.suggestions[0]["turns"] - 6) <= 1) == (found.suggestions[0]["chance"], True)
    assert sum(row["down"] for row in batch.heroes) / 4 == pytest.approx(0.15, abs=0.03)
    assert found.scenarios[0].follows_party == 15


def test_a_length_is_not_met_by_starting_an_army_on_the_brink():
    dragon = {"champions": [{"name": "Dragon", "attack_bonus": 14, "lives": 4}]}
    lopsided = wc.change("even-field", allies={"terrain": 2}, enemy=dragon)
    found = wc.balance(lopsided, 0.5, 2000, turns=6).scenarios
    assert found
    assert all(each.start.track == 0 or each.allies.break_point + each.start.track > 3 for each in found)
