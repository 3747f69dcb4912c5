"""The app knows whom an edit changed, across pages and reloads."""

from tests.browser.test_table import game_of, rule
from tests.samples import battle, hero
from tests.table.test_identity import roll_call, under_way
from warcouncil.table.saves.format_2 import game_to_token


def test_a_hero_is_corrected_leaves_returns_and_is_edited_in_the_grid(app):
    app.open("table", t=game_to_token(under_way()))
    rule(app, "Correct", "Correct a hero")
    app.type("Name", "Thorvald")
    app.type("Attack bonus", 6)
    app.type("Hit points", 48)
    app.press("Make it so")
    party = [("Thorvald", "standing", 14, 5), ("Bo", "standing", 100, 0)]
    assert roll_call(game_of(app)) == party

    thorvald = app.scenario.heroes[0]
    rule(app, "Correct", "A hero leaves")
    app.press("Make it so")
    rule(app, "Correct", "A hero arrives")
    app.type("Name", "thorvald")
    app.press("Make it so")
    assert (roll_call(game_of(app)), app.scenario.heroes[1]) == (party, thorvald)

    app.go("Heroes")
    app.tab("In a grid")
    app.paste("Name, row 2", "Ulf\t9\t17\t50")
    app.reload().press("Apply it to the battle")
    assert roll_call(game_of(app)) == [("Ulf", "standing", 16, 5), party[1]]


def test_compare_tells_a_renamed_hero_from_a_replaced_one(app):
    band = battle(heroes=[hero("Ada", hit_points=20), hero("Corvo", hit_points=20)])
    app.open("what-if", band).tab("Compare")
    app.press("Pin this scenario")
    app.go("Heroes")
    app.box("New hero's name").fill("Brunna")
    app.press("Add hero")
    app.press("Edit Corvo")
    app.press("Remove this hero")
    app.tab("In a grid")
    app.paste("Name, row 1", "Adah\t5\t15\t30")
    app.reload().go("What if")
    app.tab("Compare")
    for words in ("Ada: Name", "Heroes: Corvo", "Adah: goes down", "% → absent", "Brunna: goes down, absent →"):
        app.sees(words)
