from playwright.sync_api import expect

import warcouncil as wc
from tests.samples import HARVEST, PARTY
from warcouncil.scenario.chart_csv import chart_from_csv, chart_to_csv
from warcouncil.scenario.standard import standard_chart

CHART = chart_to_csv(standard_chart())


def test_harvest_is_built_with_sliders_and_answers_each_question(app):
    app.open("harvest", HARVEST).sees("DC 13 = 10 + 3")
    before = app.lead
    app.slide("Level", 2)
    app.sees("DC 15 = 10 + 5")
    app.slide("Severity", 1)
    app.tab("Heroes")
    app.slide("Extra dice", -1)
    app.tab("Rules")
    app.slide("Victory up to (%)", -1)
    edited = app.scenario
    assert (edited.clashes[0].severity, edited.verdicts.victory_up_to, app.lead != before) == ("medium", 79, True)
    assert app.lead == repr(wc.odds(edited)).partition("\n")[0]
    for tab, shown in (
        ("Toll", "The verdict against Torvald's toll"),
        ("Roll it", repr(wc.battle(edited)).partition("\n")[0]),
        ("Batch", "Sampled from 100,000 series"),
        ("Dice", "Each die added wins"),
        ("The DC", "From level 1 to 30"),
    ):
        app.tab(tab)
        app.sees(shown)


def test_opening_the_other_system_leads_to_its_page_and_leaves_a_way_back(app):
    app.open("", PARTY).choose("A bundled scenario", "The Border War")
    app.sees("The foes actually faced")
    app.go("Risk")
    app.sees("The Risk page is for A War Over Battles")
    app.press("Go back to party")
    app.sees("In Reserves, Brand")
    assert app.scenario == PARTY


def test_a_chart_is_edited_pasted_loaded_and_saved(app):
    app.open("house-rules", PARTY).edit_cell(row=6, across=260, text="9D 0R")
    assert str(app.scenario.chart.rows[3].cells[0]) == "9d 0r"
    app.sees("a better roll hurts more")
    app.sees("Ilse: goes down")
    edited = app.scenario
    assert chart_from_csv(app.download("Save as CSV")) == edited.chart

    app.edit_cell(row=3, across=260, text="banana")
    app.tab("Party")
    app.tab("Chart")
    app.sees('In the row for "1", under Column 1: "banana" is not a chart cell')
    app.press("Discard those edits")

    app.unfold("Paste from a spreadsheet")
    app.upload("bad.csv", CHART.replace("3d 1r", "03-Jan", 1).encode())
    expect(app.page.get_by_role("alert")).to_contain_text("(E5)")
    assert app.scenario == edited
    app.box("The cells, laid out as in the grid above").fill(CHART.replace(",", "\t"))
    app.press("Use these cells")
    assert app.scenario == PARTY


def test_the_deck_is_weighted_and_a_gambit_copied_and_changed(app):
    app.open("house-rules", PARTY).tab("Gambits")
    app.tick("Missions")
    app.tick("In play", app.key("card-shade"))
    app.choose("Weight", "Weight 3", app.key("card-lure"))
    app.press("Copy", app.key("card-lure"))
    app.type("Name", "Feint")
    app.unfold("A timed mission")
    app.slide("Enemy army rolls", -2)
    app.sees("−2 on every later roll for the opposing army")
    scenario = app.scenario
    assert (scenario.weights, "shade" in scenario.deck, scenario.gambits_in_play[-1].name) == (
        {"lure": 3},
        False,
        "Feint",
    )
    app.go("Batch")
    app.tab("Gambits")
    app.sees("Feint")


def test_switches_are_measured_and_a_party_loads_from_csv(app):
    app.open("house-rules", PARTY).tab("Switches")
    app.sees("Set to Each die:")
    app.choose("Armour comes off", "Each die")
    app.sees("Set to The total:")
    app.tab("Party")
    app.upload("party.csv", b"Name;Attack;AC;HP\r\nAda;3;15;30\r\n")
    assert ([hero.name for hero in app.scenario.heroes], app.scenario.rules.armor_applies) == (["Ada"], "each_die")
