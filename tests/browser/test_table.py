from playwright.sync_api import expect

import warcouncil as wc
from tests.samples import PARTY, hero
from tests.table.play import always, holding
from warcouncil.table.moves import SetTrack
from warcouncil.table.saving import sitting_to_token, unplayed_from_token

PLAIN = "Roll the armies", "Everyone, in order"
ANSWERS = "Accept", "Roll the FIGHT", "Seek the FIGHT", "Heal 2d6 each"


def sitting_of(app):
    return unplayed_from_token(app.query["t"])


def test_a_whole_battle_on_a_phone_reloaded_midway(phone, visitor):
    phone.open("table", PARTY, seed=1).press("Begin the battle")
    taps = 0
    while label := next((label for label in PLAIN + ANSWERS if phone.button(label).count()), None):
        phone.press(label)
        taps += label in PLAIN
        if len(sitting_of(phone).moves) == 4:
            before = phone.key("step").inner_text()
            assert (phone.reload().key("step").inner_text(), phone.fits()) == (before, True)
    record = sitting_of(phone).position.record
    assert (record.is_over, len(sitting_of(phone).moves) > 4, taps <= 2 * record.turns) == (True, True, True)
    assert phone.lead.encode() in phone.download("The report, to print")
    assert b"| Hero | Ended | Damage | Reputation | XP | Rewards |" in phone.download("The report, as Markdown")

    phone.tab("Save and print")
    other = visitor(phone.base).open("table")
    other.upload("battle.json", phone.download("Save the battle as a file"))
    assert (other.lead, other.scenario) == (phone.lead, PARTY)


def test_typed_dice_undo_and_a_double_click(app):
    app.open("table", PARTY).tick("We roll our own dice")
    assert b"Heroic Gambits in play" in app.download("The GM sheet")
    app.press("Begin the battle")
    app.tick("Heavily Engaged", app.key("unit-0"))
    app.press("Roll the armies")
    app.sees("+1 Leader")
    before = sitting_of(app)
    app.type("What the d20 shows", 21)
    expect(app.page.get_by_role("alert")).to_contain_text("A d20 cannot show 21")
    assert (sitting_of(app), before.moves[-1].engagements[:2]) == (before, ("heavily_engaged", "engaged"))
    app.type("What the d20 shows", 20)
    app.sees("The army roll for the enemy")
    expect(app.box("What the d20 shows")).to_be_focused()
    app.type("What the d20 shows", 1)
    app.sees("They led by 2")
    app.press("Undo")
    app.sees("The army roll for the enemy")
    app.press("Redo")
    app.press("Pip")
    app.sees("Pip: the chart roll")

    for pause in (0, 200):
        steps = len(sitting_of(app).moves)
        app.button("Undo").hover()
        with app.rerun():
            for _ in range(2):
                app.page.mouse.down()
                app.page.mouse.up()
                app.page.wait_for_timeout(pause)
        app.page.wait_for_timeout(600)
        assert len(sitting_of(app).moves) == steps - 1


def test_gambits_fights_and_the_gms_hand(app):
    scenario = always("0d 1r GAMBIT", hero(), hero("Bo"), deck=["lure", "two_graves", "banner"])
    scenario = wc.change(scenario, chart={"rows": [{"lowest": 1, "cells": ["0d 1r GAMBIT", "0d 0r FIGHT"]}]})
    app.open("table", scenario).press("Begin the battle")
    app.unfold("Between turns")
    app.press("Make it so")
    app.sees("Ada joined Bo")
    app.choose("What to change", "Change hit points")
    app.tick("Disengaged")
    app.type("Hit points", 101)
    app.press("Make it so")
    app.sees("101 is not a whole number from 0 to 100")
    app.type("Hit points", 40)
    app.press("Make it so")
    app.sees("40 of 100")
    app.press("Roll the armies")
    assert sitting_of(app).moves[-1].engagements == ("disengaged",)
    app.press("Ada and Bo")
    app.sees("A Heroic Gambit for Ada and Bo")
    if "Two Graves" not in app.key("step").inner_text():
        app.choose("The GM swaps it for", "Two Graves")
    app.press("Accept")
    app.unfold("We played it out")
    app.tick("Lost")
    app.type("Hit points that Bo lost", 30)
    app.press("Enter the result")
    app.sees("70 of 100")
    app.sees("Ada and Bo: “Be Prepared to Dig Two Graves”, until it ends")


def test_editing_the_scenario_mid_battle_rewrites_nothing_and_storing_a_relic_warns(app):
    sitting = holding("relic", hero(traits=["divine"])).then(SetTrack(to=-10))
    app.open("armies", sitting.scenario, t=sitting_to_token(sitting)).slide("Magic", 1)
    app.go("Table")
    app.sees("The scenario has changed")
    assert sitting_of(app) == sitting
    app.tick("Store the relic: Reserves")
    app.sees("will break at the next check")
