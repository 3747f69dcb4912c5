"""Bringing a party and its foes from the GM's own files."""

import json

from tests.files.test_characters import PATHBUILDER, PF2E
from tests.files.test_monsters import WYRM
from tests.samples import battle, hero


def reading(app, cells):
    app.open("heroes", battle()).tab("Your own sheet").type("Or paste its cells, with their headings", cells)
    return app.press("Read these cells")


def figures(app):
    return [(each.name, each.attack_bonus, each.armor_class, each.hit_points) for each in app.scenario.heroes]


def test_files_are_joined_and_an_estimate_can_be_corrected(app):
    app.open("heroes", battle()).tab("Your own sheet")
    app.upload("yara.json", json.dumps(PF2E).encode()).sees("about 17")
    app.upload("loot.json", b'{"gold": 3}').sees("This is JSON, but not a character")
    app.press("Go on without this file").upload("sefa.json", json.dumps(PATHBUILDER).encode())
    app.tick("Correct a figure").paste(0, 3, "lots\t25").press("Use this party")
    assert (app.alerts, figures(app)) == (["Mend the marked cell first, or discard that edit."], [])
    app.paste(0, 3, "19\t25").tick("Correct a figure")
    assert "about" not in " ".join(app.select("td", "card-sheet-preview"))
    app.press("Use this party")
    assert figures(app) == [("Yara", 1, 19, 25), ("Sefa", 3, 20, 52)]


def test_the_gm_says_which_column_is_which_and_mends_a_cell(app):
    reading(app, "Held;Angriff;RK;TP;Gold\nAda;3;15;viele;40").sees("Which column is which?")
    app.choose("Held (Ada)", "Name").choose("Angriff (3)", "Attack bonus").choose("RK (15)", "Armour class")
    app.choose("Gold (40)", "Hit points").choose("TP (viele)", "Hit points").sees('"viele" is not a whole number')
    app.type("What should this cell say? TP, row 2", "12").press("Use this party")
    assert figures(app) == [("Ada", 3, 15, 12)]


def test_a_correction_outlasts_a_change_of_column(app):
    reading(app, "Name,Attack,AC,HP,Rolled\nAda,3,15,9,11").tick("Correct a figure").paste(0, 0, "Adela\t2")
    app.tick("Say which column is which").choose("Rolled (11)", "Hit points").press("Use this party")
    assert (figures(app), app.scenario.heroes[0].level) == ([("Adela", 3, 15, 11)], 2)


def test_a_stat_block_becomes_a_champion_whose_fate_is_shown(app):
    app.open("armies", battle(heroes=[hero("Ada", hit_points=20)])).tab("Champions")
    app.type("Its rating or its stat block", "a big one", "enemy").press("Make the champion", "enemy")
    assert "has no challenge rating" in app.alerts[0]
    for _ in range(2):
        app.type("Its rating or its stat block", WYRM, "enemy").press("Make the champion", "enemy")
    made = [(each.name, each.attack_bonus, each.lives) for each in app.scenario.enemy.champions]
    assert made == [("Cinder Wyrm", 14, 4), ("Cinder Wyrm 2", 14, 4)]
    app.sees("of battles, most often Ada (", "enemy")
    app.upload("warden.txt", b"Warden\nHD 4")
    assert [each.name for each in app.scenario.allies.champions] == ["Warden"]
