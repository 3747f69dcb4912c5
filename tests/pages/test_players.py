"""The players' screens, the Risk page, and the plans that pass between them."""

import json

import pytest

import warcouncil as wc
from tests.samples import HARVEST, PARTY, battle, hero
from warcouncil.analysis.player.plans import current_plan
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.scenario.heroes import Tactics
from warcouncil.text import percent

TRAITOR = {"label": "A traitor", "value": 4, "secret": True}
GMS = wc.change(PARTY, briefing="Hold the ford.", notes="The hag is Pip's aunt", enemy={"modifiers": [TRAITOR]})
# A plan search plays two million battles, so these have one hero and two turns.
BRIEF = wc.change(
    GMS.model_copy(update={"heroes": GMS.heroes[2:3]}), heroes={"Pip": {"hit_points": 12}}, rules={"turn_limit": 2}
)


def plan_to_send(app):
    if "Send this plan to the GM" in app.settle().buttons:
        app.press("Send this plan to the GM")
    return SentPlan.from_token(query_of(app.copied("Copy the message"))["plan"]).tactics


def test_a_player_finds_and_takes_their_best_plan(app):
    app.visit(wc.link(BRIEF, app.base, players=True)).press("Pip")
    app.press("My best plan")
    app.slide("I will fall at most", "1 time in 20")
    app.press("Find my best plan")
    app.press("Take this plan")
    app.sees("Send your plan to the GM")
    planned = wc.change(BRIEF, heroes={"Pip": {"tactics": plan_to_send(app)}})
    assert wc.simulate(planned, 20_000).heroes[0]["down_low"] < 0.05 < wc.simulate(BRIEF, 2000).heroes[0]["down_low"]


def test_a_mix_can_be_had_back_and_heroic_chances_refused(app):
    mix = Tactics(when_losing="reserves", fall_back_below=35)
    app.visit(wc.link(wc.change(BRIEF, heroes={"Pip": {"tactics": mix}}), app.base, players=True)).press("Pip")
    app.press("Disengaged")
    app.reload().press("Your mix")
    assert plan_to_send(app) == mix

    app.press("Back").press("Heroic chances")
    app.press("Take none")
    app.press("Back")
    app.sees("refuse heroic chances")
    app.sees("The figures have moved")


def test_a_cut_link_shows_a_player_no_other_battle(app):
    app.visit(wc.link(GMS, app.base, players=True)[:200]).sees("The link is cut off")
    assert ("risk" in app.text, "pages" in app.keys) == (False, False)
    app.press("Open War Council with an example")
    assert "page-start" in app.keys


def test_a_harvest_player_sees_their_dice_in_each_clash(app):
    app.visit(wc.link(HARVEST, app.base, players=True)).press(HARVEST.heroes[0].name)
    for clash in wc.odds(HARVEST).clashes:
        app.sees(f"DC {clash['dc']}")
    bolder = wc.change(HARVEST, heroes={0: {"extra_dice": HARVEST.heroes[0].extra_dice + 1}})
    wins = [percent(clash.won, exact=True) for clash in harvest_odds(bolder).clashes]
    assert app.select(".card tbody tr:last-child td:last-child") == wins
    assert app.links() == []


def test_the_gm_sees_the_true_odds_beside_the_players_and_adopts_a_plan(app):
    gms, told = (wc.change(scenario, rules={"turn_limit": 3}) for scenario in (GMS, PARTY))
    app.open("risk", gms).choose("Hero", "Pip")
    app.sees(repr(wc.risk(gms, "Pip")).partition("\n")[0])
    for tab, shown in (("Chart", "Where Pip lands"), ("Allies", "With Maren"), ("Gambits", "I Aim To Misbehave")):
        app.tab(tab)
        app.sees(shown)

    app.tab("Players' view")
    true, seen, on_their_screen = (int(text[:-1]) / 100 for text in app.select(".allies > b"))
    expected = [wc.simulate(scenario, 20_000).allies for scenario in (gms, told, told)]
    assert [true, seen, on_their_screen] == pytest.approx(expected, abs=0.01)
    assert seen - true > 0.05

    app.open("risk", BRIEF).tab("Best plan")
    app.press("Find the best plan")
    app.sees("Within a risk of 10%, Pip earns")
    app.press("Adopt this plan")
    assert (app.scenario.notes, app.scenario.heroes[0].tactics != BRIEF.heroes[0].tactics) == (GMS.notes, True)


def test_risk_helps_when_there_is_no_such_hero(app):
    app.open("risk", PARTY, hero="Pipp").sees('No hero here is called "Pipp". Did you mean "Pip"?')
    app.open("risk", battle()).sees("This scenario has no heroes")


def test_the_gm_merges_a_plan_into_their_own_battle_and_keeps_its_secrets(app):
    def sent(place):
        told = wc.load(wc.link(GMS, players=True))
        return SentPlan.of(told, place, Tactics(engagement="reserves")).link(app.base)

    app.visit(sent(2) + ".").press("I am the GM").sees("My battles in this browser has no")
    app.type("The GM's link to it", wc.link(GMS, players=True))
    app.sees("That is not the GM's link")
    app.type("The GM's link to it", wc.link(GMS))
    app.sees("Pip: Engagement")
    app.press("Add it to my battle")
    app.sees("What does Pip risk")

    app.open("")
    app.type("A link, or a player's plan", f"Brand's plan: <{sent(0)}>")
    app.sees("Brand: Engagement")
    app.reload().press("Add it to my battle")
    app.sees("What does Brand risk")
    in_reserves = {"tactics": Tactics(engagement="reserves")}
    assert app.scenario == wc.change(GMS, heroes={"Pip": in_reserves, "Brand": in_reserves})
    assert "plan" not in app.query
    assert sum(key.startswith("card-battle-") for key in app.open("").keys) == 1


PAIRED = wc.change(BRIEF, heroes=[hero("Ada", group="Wall"), hero("Bea", group="Wall"), hero("Cy")])


def test_a_choice_tried_for_one_hero_leaves_the_others_as_the_gm_has_them(app):
    def cards(name):
        found = app.press(name).select(".card")
        app.press("Not you?")
        return found

    app.visit(wc.link(PAIRED, app.base, players=True))
    before = cards("Ada"), cards("Cy")
    app.press("Bea").press("Reserves").press("Send this plan to the GM").choose("FIGHTs", "Refuse")
    app.slide("Retire below (% of hit points)", 30)
    app.reload().press("Back").press("Not you?")
    assert (cards("Ada"), cards("Cy")) == before
    app.press("Bea")
    assert plan_to_send(app) == Tactics(engagement="reserves", fights="refuse", retire_below=30)


def test_a_plan_from_any_member_of_a_group_is_played(app):
    link = SentPlan.of(PAIRED, 1, Tactics(engagement="reserves", retire_below=30)).link(app.base)
    app.visit(link).press("I am the GM").type("The GM's link to it", wc.link(PAIRED))
    app.sees("Ada: Engagement")
    app.tick("Give it to all of Wall")
    assert "Engagement" not in app.text
    app.press("Add it to my battle")
    assert current_plan(app.scenario, 1) == Tactics(retire_below=30)

    app.visit(link).sees("Bea: Engagement")
    app.press("Add it to my battle")
    plans = [current_plan(app.scenario, place) for place in range(3)]
    assert plans == [Tactics(engagement="reserves"), Tactics(engagement="reserves", retire_below=30), Tactics()]
    app.visit(link).sees("Bea already has this plan")


def test_a_wide_chart_is_drawn_in_two_halves_that_a_phone_can_read(app):
    columns = {"winning": [1, 4, 7, 10], "even": [2, 5, 8, 11], "losing": [3, 6, 9, 12]}
    wide = wc.change(BRIEF, chart={"columns": columns, "rows": [{"lowest": 1, "cells": ["1d 1r"] * 12}]})
    app.open("risk", wide).tab("Chart").sees("columns 7 to 12")
    maps = [json.loads(chart.proto.spec)["data"][0] for chart in app.app.get("plotly_chart")]
    assert [(len(each["x"]), each["textfont"]["size"]) for each in maps] == [(6, 12), (6, 12)]
    assert maps[0]["zmax"] == maps[1]["zmax"]
