"""The Start page, and coming and going between battles."""

import warcouncil as wc
from tests.pages.app import Tab
from tests.samples import PARTY, battle, hero
from tests.table.play import played
from warcouncil.files.links.addresses import to_token
from warcouncil.files.toml import from_toml
from warcouncil.scenario.data import to_toml
from warcouncil.server.copies.store import copies
from warcouncil.table.saves.format_2 import game_to_token


def test_start_has_the_answer_and_warns_of_a_doomed_hero(app):
    app.open().sees("will win")
    app.sees("War Council's own")
    assert app.scenario == wc.load("the-crossing")
    app.upload("frail.toml", to_toml(battle(name="Frail", heroes=[hero(hit_points=3)])).encode())
    app.sees("is more likely than not to go down")
    assert from_toml(app.download("Save the scenario as a file")).name == "Frail"
    app.press("Open", "card-bundled-last-stand")
    assert app.scenario == wc.load("last-stand")
    app.press("Carry on")
    assert app.scenario.name == "Frail"


def test_bad_input_gives_one_message_and_leaves_the_scenario(app):
    app.open("", PARTY).upload("bad.toml", b"[allies]\nleader = 9")
    assert app.alerts == (["bad.toml: allies.leader: 9 is not allowed; use a whole number from -3 to 3."])
    assert app.scenario == PARTY

    cut = to_token(PARTY)[:-20]
    app.open("armies", s=cut)
    assert ["The link is cut off" in alert for alert in app.alerts] == [True]
    assert app.query["s"] == cut

    ahead = wc.change(PARTY, start={"track": 2})
    app.open("armies", ahead).slide("Break point", 2, "enemy")
    assert ["The enemy would start 2 behind with a break point of 2" in alert for alert in app.alerts] == [True]
    assert app.scenario == ahead


def test_share_saves_a_battle_at_the_table_and_start_opens_it(app):
    token = game_to_token(played(PARTY, 0))
    saved = app.open("", PARTY, t=token).share().download("Save the battle so far")
    app.stored.clear()
    app.open().upload("battle.json", saved)
    assert (app.path, app.query["t"]) == ("table", token)


def test_only_the_open_systems_pages_are_listed_and_the_others_offer_a_way_back(app):
    app.open("", PARTY).press("Open", "card-bundled-border-war")
    assert app.links("pages") == ["Start", "Harvest"]

    app.open("armies", wc.load("border-war")).sees("The Armies page is for A War Over Battles")
    app.press("Go back to party")
    app.go("Heroes", "next-step")
    assert (app.path, app.scenario) == ("heroes", PARTY)


def test_sessions_never_see_each_others_scenario(app):
    app.open().type("Name", "Secret plan")
    assert "Secret plan" not in Tab().open().text
    app.sees("Secret plan")


def test_start_says_when_the_host_keeps_no_copy_and_offers_the_export(app, monkeypatch):
    assert "a copy on this server" in app.open("", wc.change(wc.load("even-field"), name="Mine")).text_in("my-battles")
    monkeypatch.setattr(copies(), "database", None)
    app.draw().sees("They are kept in this browser only", "my-battles")
    assert b"Mine" in app.download("Export them all")
    app.session.library.storage.trouble = "refused"
    app.draw().sees("is kept nowhere else", "my-battles")


def test_a_pasted_link_to_a_copy_is_asked_about_and_one_that_opens_nothing_says_so(app):
    app.open("").type("A link, or a player's plan", f"<https://elsewhere.test/?my-battles={'a' * 48}>")
    app.press("Open my battles here").sees("This link opens no battles")
    assert "on this device" not in app.press("Not now").text
