import json

from playwright.sync_api import expect

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from tests.table.play import AUTO, always, holding, played, question, until
from warcouncil.files.links.tokens import pack
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_data, game_to_token

LAPTOP = {"width": 1280, "height": 720}


def game_of(app):
    return game_from_token(app.query["t"])


def usual_answer(app):
    return app.key("answers").get_by_role("button").first


def rule(app, group, title):
    app.press("Rule or fix")
    if not app.key("card-rulings").get_by_text(title, exact=True).count():
        app.tick(group, app.key("card-rulings"))
    if not app.page.get_by_role("radio", name=title).is_checked():
        app.tick(title, app.key("card-rulings"))


def test_a_whole_battle_by_touch_with_the_question_in_view_and_the_war_continued(finger):
    short = wc.change(PARTY, rules={"turn_limit": 3})
    finger.open("table", battle(name="The next day", heroes=[hero("A stranger")]))
    finger.open("table", short, seed=1).tick("Use the dice of a previewed battle")
    finger.press("Begin the battle")
    assert (game_of(finger).seed, "s" in finger.query, finger.scenario) == (1, False, short)
    asked = set()
    while waiting := question(game_of(finger)):
        if type(waiting) not in asked and finger.key("card-question").count():
            before = finger.key("dock").inner_text()
            assert finger.reload().key("dock").inner_text() == before
        asked.add(type(waiting))
        expect(finger.key("dock")).to_be_in_viewport(ratio=0.99)
        assert finger.fits()
        with finger.rerun():
            usual_answer(finger).tap()
    assert asked & {q.AskGambit, q.AskFight}

    finger.tab("Save and print")
    record, printed = game_of(finger).record, finger.download("The players' report, to print").decode()
    assert finger.lead in finger.page.evaluate(
        "html => new DOMParser().parseFromString(html, 'text/html').body.textContent", printed
    )
    for figure in (f"{record.losses[1].lost:,}", f"{record.heroes[0].xp:,}"):
        assert (figure in finger.key("board").inner_text(), figure in printed) == (True, True)
    saved = finger.download("Save the battle as a file")

    finger.button("Continue the war").tap()
    finger.choose("Next", "The next day")
    expect(finger.key("war")).to_contain_text(f"Nothing carries over for {record.heroes[0].name}")
    finger.tick("Take this party, in place of that battle's own")
    finger.press("On to the next battle")
    assert finger.scenario.name == "The next day"
    assert [each.starting_hit_points for each in finger.scenario.heroes] == list(record.latest.hit_points)
    finger.upload("battle.json", saved)
    assert game_of(finger).record == record


def test_orders_and_redo_outlast_a_reload_and_dice_are_typed(app):
    app.page.set_viewport_size(LAPTOP)
    app.open("table", PARTY, seed=1).tick("We roll our own dice")
    assert b"Heroic Gambits in play" in app.download("The GM sheet")
    with app.rerun():
        app.button("Begin the battle").press("Enter")
    expect(usual_answer(app)).to_be_focused()
    assert game_of(app).seed != 1
    expect(app.button("Undo")).to_be_disabled()
    rows, dock = app.key("units").bounding_box(), app.key("dock").bounding_box()
    assert rows["y"] + rows["height"] <= dock["y"] <= LAPTOP["height"] - dock["height"]

    with app.rerun():  # with no wait between them
        app.key("card-unit-0").get_by_text("Heavy").click()
        app.key("card-unit-1").get_by_text("Reserves").click()
        app.button("Roll the armies").click()
    app.press("Undo")
    app.reload().press("Redo")
    assert [unit.engagement for unit in game_of(app).record.latest.units[:2]] == ["heavily_engaged", "reserves"]

    before = game_of(app)
    app.type("What the d20 shows", "7.5")
    expect(app.page.get_by_role("alert")).to_contain_text('"7.5" is not a roll')
    assert (game_of(app), app.box("What the d20 shows").get_attribute("type")) == (before, "tel")
    app.type("What the d20 shows", 20)
    expect(app.key("dock")).to_contain_text("rolled 20")
    expect(app.box("What the d20 shows")).to_be_focused()
    app.type("What the d20 shows", 1)
    expect(usual_answer(app)).to_be_focused()
    app.press("Pip: act")
    app.sees("Pip: the chart roll")

    steps = len(game_of(app).moves)
    with app.rerun():
        app.button("Undo").dblclick()
    assert len(game_of(app.reload()).moves) == steps - 1


def test_rulings_gambits_and_a_fight_played_out(app):
    scenario = always("0d 1r GAMBIT", hero(), hero("Bo"), deck=["lure", "two_graves", "banner"])
    scenario = wc.change(scenario, chart={"rows": [{"lowest": 1, "cells": ["0d 1r GAMBIT", "0d 0r FIGHT"]}]})
    app.open("table", t=game_to_token(Game.begin(scenario, 1)))
    rule(app, "Heroes", "Change hit points")
    app.type("Hit points", 101)
    app.press("Make it so")
    app.sees("101 is not a whole number from 0 to 100")
    app.box("Hit points").fill("40")
    app.press("Make it so")
    app.sees("40/100")
    rule(app, "Heroes", "Join or leave a group")
    app.press("Make it so")
    app.press("Roll the armies")
    app.press("Ada and Bo: act")
    app.sees("The cell is no damage and 1 Reputation")
    if question(game_of(app)).gambit.id != "two_graves":
        app.button("Swap").click()
        app.choose("The GM swaps it for", "Two Graves")
    app.press("Accept")

    rule(app, "Correct", "Correct a hero")
    app.box("Name").fill("Adelaide")
    app.press("Make it so")
    app.sees("FIGHT: Adelaide and Bo")
    app.button("Played it out").click()
    app.tick("Lost")
    app.type("Hit points that Bo lost", 30)
    app.press("Enter the result")
    app.sees("70/100")
    app.sees("Adelaide and Bo: “Be Prepared to Dig Two Graves”, until it ends")
    assert (app.scenario.heroes[0].name, "s" in app.query) == ("Adelaide", False)

    rule(app, "Armies", "Surrender or truce")
    app.press("Make it so")
    assert app.lead.endswith("won by surrender")
    rule(app, "Heroes", "Change Reputation")
    app.type("Reputation", 40)
    app.press("Make it so")
    app.sees("1,000 XP")


def test_an_edit_is_offered_to_the_battle_and_storing_a_relic_warns(app):
    game = holding("relic", hero(traits=["divine"])).play(mv.SetTrack(to=-10))
    app.open("armies", game.scenario, t=game_to_token(game)).slide("Magic", 1)
    expect(app.button("Apply it to the battle")).to_be_in_viewport()
    assert game_of(app) == game
    app.press("Apply it to the battle")
    app.go("Table")
    app.sees("magic +1")
    app.tick("Store the relic")
    app.sees("will break at the next check")


def test_the_players_view_has_no_secret_and_the_gm_fires_an_event(app):
    events = [{"name": "Zanzibar", "text": "Horns in the hills.", "secret": True, "when": {"turn": 9}, "track": -1}]
    scenario = always("0d 1r", hero("Xerxes", secret=True), hero(), events=events, notes="Quince")
    app.open("table", t=game_to_token(Game.begin(scenario, 1)))
    app.sees("Zanzibar (secret)")
    app.sees("The players see")
    app.tick("The players' view")
    app.reload().tick("Reserves")
    shown = app.page.get_by_test_id("stMain").text_content() + app.copied("Copy for chat")
    app.tab("Save and print")
    shown += app.download("The players' report, as Markdown").decode()
    assert [secret for secret in ("Zanzibar", "Horns", "Xerxes", "Quince") if secret in shown] == []
    assert game_of(app).moves == (mv.Engage(hero=1, engagement="reserves"),)

    app.tick("The players' view")
    app.press("Fire, skip or add an event")
    app.press("Make it so")
    expect(app.key("aloud")).to_contain_text("Horns in the hills.")
    rule(app, "Plot", "Add an event")
    app.press("Add this event")
    assert [event.name for event in game_of(app).record.scenario.events] == ["Zanzibar", "New event"]


def test_nobody_goes_a_late_hero_arrives_and_the_war_goes_on_in_a_new_battle(app):
    events = [{"name": "Orders", "offer": "lure"}, {"name": "Breach", "when": {"turn": 4, "unless": ["lure"]}}]
    scenario = always("1d 1r", hero(), hero("Bo"), hero("Cy"), events=events, name="The wall")
    app.open("table", t=game_to_token(until(Game.begin(scenario, 1), q.AskGambit)))
    app.sees("Done in time, it prevents “Breach”.")
    app.press("Nobody goes")
    app.sees("Turn 2")
    assert not any(unit.mission for unit in game_of(app).record.latest.units)

    rule(app, "Correct", "A hero arrives")
    app.sees("It counts from turn 2.")
    app.choose("Class", "Cleric")
    app.box("Name").fill("Di")
    app.press("Make it so")
    app.sees("Has just arrived")
    app.press("Play it out")
    app.button("Continue the war").click()
    expect(app.key("war")).to_contain_text("The plot (2 events) is not played again.")
    app.choose("Next", "A new battle")
    app.press("On to the next battle")
    app.page.wait_for_url("**/armies?*")
    assert (app.scenario.name, app.scenario.heroes[3].traits) == ("The wall, part 2", ("divine",))


def test_a_battle_too_long_for_an_address_outlasts_a_reload_and_lost_moves_are_owned_up_to(app):
    long_notes = "".join(chr(0x4E00 + n * n % 20011) for n in range(3500))
    game = played(always("0d 1r", notes=long_notes), 0).play(AUTO)
    app.open("table").upload("battle.json", json.dumps(game_to_data(game)).encode())
    app.tick("Heavy")
    app.page.wait_for_url("**mine=*")
    app.reload().sees("Turn 2")
    expect(app.page.get_by_role("radio", name="Heavy")).to_be_checked()

    data = game_to_data(until(Game.begin(PARTY, 1), q.AskWhoActs))
    data["moves"].append({"do": "heal", "hero": 0, "yes": True})
    app.open("table", t=pack(data, 2)).sees("1 move no longer fitted")
