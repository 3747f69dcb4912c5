"""The Harvest page."""

import warcouncil as wc
from tests.samples import HARVEST


def test_harvest_is_built_with_sliders_and_answers_each_question(app):
    app.open("harvest", HARVEST).sees("DC 13 = 10 + 3")
    before = app.lead
    app.slide("Level", 5)
    app.sees("DC 15 = 10 + 5")
    app.slide("Severity", "Medium")
    app.tab("Heroes")
    app.slide("Extra dice", -1)
    app.tab("Rules")
    app.slide("Victory up to (%)", 79)
    edited = app.scenario
    assert (edited.clashes[0].severity, edited.verdicts.victory_up_to, app.lead != before) == ("medium", 79, True)
    assert app.lead == repr(wc.odds(edited)).partition("\n")[0]
    for tab, shown in (
        ("Toll", "The verdict against Torvald's toll"),
        ("Roll it", repr(wc.battle(edited)).partition("\n")[0]),
        ("Batch", "Sampled from 20,000 series"),
        ("Dice", "Each die added wins"),
        ("The DC", "From level 1 to 30"),
    ):
        app.tab(tab)
        app.sees(shown)


def test_any_number_faced_can_be_typed(app):
    app.open("harvest", HARVEST).type("Number faced, typed", 123_456)
    assert app.scenario.clashes[0].foes[0].count == 123_456
