"""The Rules page. What is done in the chart's grid is in the browser's tests."""

import warcouncil as wc
from tests.samples import PARTY
from warcouncil.files.sheets.chart import chart_to_csv
from warcouncil.scenario.standard import standard_chart


def test_a_chart_is_chosen_or_loaded_and_ones_own_can_be_had_back(app):
    app.open("house-rules", PARTY).press("Use", "card-chart-heroic")
    assert app.scenario.chart == "heroic"
    chart = chart_to_csv(standard_chart())
    lines = chart.replace(",", "\t").splitlines()
    app.paste(3, 0, "\n".join(lines[:5]))

    app.upload("bad.csv", chart.replace("3d 1r", "03-Jan", 1).encode())
    assert ["(E5)" in alert for alert in app.alerts] == [True]
    app.type("Or paste its cells, laid out as in the grid above", "\n".join(lines))
    app.press("Use these cells")
    assert app.scenario == PARTY
    app.press("Use", "card-chart-own")
    assert len(app.scenario.chart.rows) == 2


def test_the_deck_is_weighted_and_a_copied_gambit_becomes_a_mission(app):
    app.open("house-rules", PARTY).tab("Gambits")
    app.tick("In play", "card-gambit-shade")
    app.choose("Weight", "Weight 3", "card-gambit-lure")
    app.press("Copy", "card-gambit-banner")
    app.type("Name", "Feint")
    app.tick("Timed mission")
    app.slide("Victory Points", 1)
    app.tick("Secret")
    scenario = app.scenario
    feint = scenario.gambits_in_play[-1]
    assert (scenario.weights, "shade" in scenario.deck) == ({"lure": 3}, False)
    assert (feint.name, feint.kind, feint.stages[0].chart, feint.reward.track) == ("Feint", "mission", -1, 1)
    assert feint.secret
    app.press("Write a new gambit")
    app.sees("Nothing happens.")


def test_switches_are_measured_and_as_published_turns_deeds_off(app):
    short = wc.change(PARTY, heroes=PARTY.heroes[:1], rules={"turn_limit": 2})
    app.open("house-rules", wc.change(short, rules={"deeds": 5})).tab("Switches")
    app.sees("Set to Each die:")
    app.choose("Armour comes off", "Each die")
    app.sees("Set to The total:")
    app.tick("As published")
    assert app.box("Deeds (our own), typed").value == 0
    app.type("For each turn (%)", 90)
    app.sees("Allies90%", "card-switches-losses")
    assert app.scenario == wc.change(short, rules={"armor_applies": "each_die"}, losses={"per_turn": 90})


def test_the_oddities_of_one_of_our_charts_are_listed_too(app):
    app.open("house-rules", PARTY).sees("Nobody in this party can reach")
