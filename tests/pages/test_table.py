"""The Table page. The browser's tests play whole battles, by touch and by keyboard."""

import json

import warcouncil as wc
from tests.samples import PARTY, hero
from tests.table.play import AUTO, always, holding, played, question, until
from tests.table.test_identity import roll_call, under_way
from warcouncil.files.links.tokens import pack
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_data, game_to_token
from warcouncil.text import as_markdown


def game_of(app):
    return game_from_token(app.query["t"])


def rule(app, group, title):
    app.press("Rule or fix")
    app.tick(group, "card-rulings")
    app.tick(title, "card-rulings")


def test_rulings_gambits_and_a_fight_played_out(app):
    scenario = always("0d 1r GAMBIT", hero(), hero("Bo"), deck=["lure", "two_graves", "banner"])
    scenario = wc.change(scenario, chart={"rows": [{"lowest": 1, "cells": ["0d 1r GAMBIT", "0d 0r FIGHT"]}]})
    app.open("table", t=game_to_token(Game.begin(scenario, 1)))
    rule(app, "Heroes", "Change hit points")
    app.type("Hit points", 101)
    app.press("Make it so")
    app.sees("101 is not a whole number from 0 to 100")
    app.type("Hit points", 40)
    app.press("Make it so")
    app.sees("40/100")
    rule(app, "Heroes", "Join or leave a group")
    app.press("Make it so")
    app.press("Roll the armies")
    app.press("Ada and Bo: act")
    app.sees("The chart roll gave no damage and 1 Reputation")
    if question(game_of(app)).gambit.id != "two_graves":
        app.choose("The GM swaps it for", "Two Graves")
    app.press("Accept")

    rule(app, "Correct", "Correct a hero")
    app.type("Name", "Adelaide")
    app.press("Make it so")
    app.sees("FIGHT: Adelaide and Bo")
    app.tick("Lost")
    app.type("Hit points that Bo lost", 30)
    app.press("Enter the result")
    app.sees("70/100")
    app.sees("Adelaide and Bo: “Be Prepared to Dig Two Graves”, until a champion is beaten")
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
    shown = app.text + app.copied("Copy for chat")
    app.tab("Save and print")
    shown += app.download("The players' report, as Markdown").decode()
    assert [secret for secret in ("Zanzibar", "Horns", "Xerxes", "Quince") if secret in shown] == []
    assert game_of(app).moves == (mv.Engage(hero=1, engagement="reserves"),)

    app.tick("The players' view")
    app.press("Fire, skip or add an event")
    app.press("Make it so")
    app.sees("Horns in the hills.", "aloud")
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
    app.type("Name", "Di")
    app.press("Make it so")
    app.sees("Has just arrived")
    app.press("Play it out")
    app.sees("The plot (2 events) is not played again.", "war")
    app.choose("Next", "A new battle")
    app.press("On to the next battle")
    assert app.path == "armies"
    assert (app.scenario.name, app.scenario.heroes[3].traits) == ("The wall, part 2", ("divine",))


def test_a_battle_too_long_for_an_address_outlasts_a_reload_and_lost_moves_are_owned_up_to(app):
    long_notes = "".join(chr(0x4E00 + n * n % 20011) for n in range(3500))
    game = played(always("0d 1r", notes=long_notes), 0).play(AUTO)
    app.open("table").upload("battle.json", json.dumps(game_to_data(game)).encode())
    app.tick("Heavy")
    assert "mine" in app.query
    app.reload().sees("Turn 2")
    assert app.chosen("order-0") == "Heavy"

    data = game_to_data(until(Game.begin(PARTY, 1), q.AskWhoActs))
    data["moves"].append({"do": "heal", "hero": 0, "yes": True})
    app.open("table", t=pack(data, 2)).sees("1 move no longer fitted")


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
    app.paste(1, 0, "Ulf\t9\t17\t50")
    app.reload().press("Apply it to the battle")
    assert roll_call(game_of(app)) == [("Ulf", "standing", 16, 5), party[1]]


def test_the_odds_tab_charts_each_turn_played(app):
    game = Game.begin(wc.change(PARTY, allies={"break_point": 9}, enemy={"break_point": 9}), 1).play(AUTO).play(AUTO)
    app.open("table", t=game_to_token(game)).tab("Odds").settle()
    [chart] = app.app.get("plotly_chart")
    assert json.loads(chart.proto.spec)["data"][0]["x"] == [0, 1, 2]


def test_undo_says_what_it_took_back_and_a_shared_table_is_deleted_only_after_a_yes(app):
    app.open("table", t=game_to_token(Game.begin(always("0d 1r"), 1))).press("Invite the table")
    app.press("Back to the battle").tick("Reserves")
    app.press("Undo")
    assert as_markdown("Took back the order for Ada: Reserves.") in [toast.value for toast in app.app.toast]
    for answer, is_shared in (("No, keep things as they are", True), ("Yes, delete it", False)):
        app.press("Delete the shared table").sees("The links will close")
        assert ("Show the link" in app.press(answer).buttons) == is_shared
