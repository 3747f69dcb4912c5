"""The Plot page, as a GM uses it."""

import re

import warcouncil as wc
from tests.scenario.plotted import SIEGE, hero
from tests.table.play import always
from warcouncil.reports.words.events import event_sentence
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_to_token

KEEP = wc.change(
    wc.BattleScenario(), allies={"name": "The garrison", "fortifications": 3}, heroes=[hero("Odo"), hero("Nib")]
)


def sentences(scenario):
    return [event_sentence(scenario, event) for event in scenario.events]


def test_a_siege_is_written_from_pickers_and_its_breach_kept_from_the_players(app):
    app.open("plot", KEEP).press("A wall falls")
    app.type("Event's name", "The **culvert** is blown")
    app.type("Fortifications", 3)
    app.press("Army rolls")
    app.choose("Army", "the enemy")
    app.tick("Secret", "card-event-0")
    app.press("An ordered mission")
    app.type("Mission's name", "Stop the torch")
    app.choose("Prevents", "culvert")
    app.press("Move up", "card-event-1")
    app.press("Hold out")
    app.reload()
    assert sentences(app.scenario) == [
        "From turn 2: “Stop the torch” is offered to the heroes.",
        "From turn 4, unless “Stop the torch” is done: 3 fortifications fewer for the garrison; "
        "+1 on every later roll for the enemy.",
        "From turn 9: victory for the garrison.",
    ]
    app.sees("The **culvert** is blown")
    assert re.search("Happens in .* battles? in .*Adds .* points", app.text_in("card-event-2"), re.DOTALL)
    app.sees("As far as the players know")
    players = wc.load(app.widget("See the players' screen", "link_button").proto.url)
    assert [event.name for event in players.events] == ["Dawn"]


def test_a_bad_name_loses_nothing_and_a_removal_says_what_else_changed(app):
    breach = "card-event-1"
    app.open("plot", SIEGE)
    app.press("Edit", breach)
    app.type("Event's name", "Dawn")
    app.sees("Happened in every battle sampled", "card-event-0")
    app.sees('2 events are called "Dawn"')
    assert app.scenario == SIEGE

    app.type("Event's name", "The gap")
    app.press("Done")
    app.sees("Once “The gap” has happened")

    app.press("Remove", breach)
    app.sees("waited for “Troll”, so it is on hold")
    app.back()
    assert app.scenario.events[2].when.after == ("The gap", "Troll", "Hag")


def test_one_press_sends_the_heroes_to_stop_an_event(app):
    app.open("plot", KEEP).press("A wall falls")
    app.press("Unless the heroes stop it")
    app.sees("unless “The mission” is done")
    app.press("Edit", "card-event-1")
    app.choose("Difficulty", "desperate")
    app.sees("Done in")
    assert app.scenario.gambits[0].now.dice_times == 4


def test_a_chance_and_a_wound_are_written_on_the_plot_page_and_rolled_at_the_table(app):
    app.open("plot", always("0d 0r", events=[{"name": "Arrows"}])).press("Edit")
    app.press("By chance")
    app.type("Chance (%)", 30)
    app.press("Heal or wound the heroes")
    app.sees("with a chance of 30%: 5 hit points fewer for each standing hero of the allies.")

    app.open("table", t=game_to_token(Game.begin(app.scenario, 1, own_dice=True)))
    app.sees("The chance of “Arrows”, which happens on 30 or less")
    app.type("What the d100 shows", "30")
    app.press("Enter")
    app.sees("95/100")
