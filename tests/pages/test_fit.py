"""Fitting a battle on the Heroes page, a new battle following its party, and a healer's cards."""

import pytest

import warcouncil as wc
from tests.analysis.test_fit import party_of
from tests.samples import battle
from warcouncil.scenario.edits.fitting import settings_of


def test_a_trivial_battle_is_previewed_and_then_fitted(app):
    before = party_of(13)
    app.open("heroes", before).sees("This battle is trivial for this party")
    app.press("Fit this battle to my party")
    app.type("An Engaged hero falls, typed", 30)
    app.sees("Wizard 3 falls")
    assert app.scenario == before
    app.press("Apply the fit")
    app.sees("Engaged, the average hero falls")
    assert (app.scenario, "trivial" in app.text) == (wc.fit(before, 0.3).scenario, False)
    assert app.back().scenario == before


def test_a_hopeless_battle_that_no_scale_mends_offers_a_tactic(app):
    app.open("heroes", party_of(1, hit_points=3)).sees("This battle is hopeless for this party")
    app.press("Fit this battle to my party")
    app.sees("15% is out of reach")
    app.tick("Keep it fitted as the party changes")
    app.press("Fit, with this tactic", within="card-fit-remedy-0")
    fitted = app.scenario
    assert {hero.tactics.fall_back_below for hero in fitted.heroes} == {70}
    assert (fitted.rules.damage_scale, fitted.follows_party) == (5, 15)


def test_a_new_battle_follows_its_party_until_the_scale_is_set_by_hand(app):
    app.open().press("Start a new battle")
    app.go("Heroes")
    app.type("Level", 13)
    app.press("Add hero")
    app.sees("The battle follows its party")
    assert wc.simulate(app.scenario).heroes[0]["down"] == pytest.approx(0.15, abs=0.03)
    app.open("house-rules", app.scenario).tab("Switches")
    app.type("Damage scale (%)", 77)
    app.sees("no longer follows its party")
    by_hand = settings_of(app.scenario)
    app.go("Heroes")
    app.press("Add hero")
    assert (settings_of(app.scenario), by_hand.damage_scale, len(app.scenario.heroes)) == (by_hand, 77, 2)


def test_a_followed_party_that_is_too_frail_for_a_long_battle_is_warned_of(app):
    frail = party_of(1, ("Fighter", "Magic-User", "Thief", "Cleric"), battle(chart="heroic", follows_party=15))
    longer = wc.balance(wc.fit(frail).scenario, 0.5, 4000, turns=5)
    assert "Damage can be no lighter" in repr(longer)
    app.open("heroes", longer.scenarios[0]).sees("aims at 15%. No damage is light enough")


def test_balance_aims_at_a_length_when_asked(app):
    app.open("what-if", battle()).sees("It is on target")
    app.tick("Aim at a length too")
    app.sees("Most are over within 3 hours (6 turns)")
    app.press("Apply")
    app.sees("It is on target")
    assert sorted(army.break_point for army in app.scenario.armies) == [4, 5]


def test_only_a_healers_cards_say_what_staying_back_does_for_the_rest(app):
    scenario = wc.fit(party_of(5)).scenario
    friends = [row["friends_down"] for row in wc.risk(scenario, "Cleric 1").engagements]
    assert max(friends[:2]) < min(friends[2:]) - 0.02
    app.open("risk", scenario, hero="Cleric 1").sees(f"each friend falls {friends[1]:.0%}")
    app.open("risk", scenario, hero="Rogue 2").sees("we win")
    assert "each friend falls" not in app.text
    assert "friends_down" not in wc.risk(scenario, "Rogue 2", 100).engagements[0]
