"""The Plot page, as a GM uses it."""

import re

from playwright.sync_api import expect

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
    app.tick("Secret", app.key("card-event-0"))
    app.press("An ordered mission")
    app.type("Mission's name", "Stop the torch")
    app.choose("Prevents", "culvert")
    app.press("Move up", app.key("card-event-1"))
    app.press("Hold out")
    app.reload()
    assert sentences(app.scenario) == [
        "From turn 2: “Stop the torch” is offered to the heroes.",
        "From turn 4, unless “Stop the torch” is done: 3 fortifications fewer for the garrison; "
        "+1 on every later roll for the enemy.",
        "From turn 9: victory for the garrison.",
    ]
    app.sees("The **culvert** is blown")
    expect(app.key("card-event-2")).to_contain_text(re.compile("Happens in .* battles? in .*Adds .* points"))
    app.sees("As far as the players know")
    players = wc.load(app.page.get_by_role("link", name="See the players' screen").get_attribute("href"))
    assert [event.name for event in players.events] == ["New orders", "Dawn"]


def test_on_a_phone_a_bad_name_loses_nothing_and_a_removal_says_what_else_changed(finger):
    breach = finger.open("plot", SIEGE).key("card-event-1")
    finger.press("Edit", breach)
    finger.type("Event's name", "Dawn")
    expect(finger.key("card-event-0")).to_contain_text("Happened in every battle sampled")
    finger.sees('2 events are called "Dawn"')
    assert (finger.scenario, finger.fits()) == (SIEGE, True)

    finger.box("Event's name").fill("The gap")
    finger.button("Done").tap()  # with no Enter first
    finger.sees("Once “The gap” has happened")

    finger.press("Remove", breach)
    finger.page.get_by_text("no longer waits for “Troll”").wait_for()
    finger.back()
    assert finger.scenario.events[2].when.after == ("The gap", "Troll", "Hag")


def test_one_press_sends_the_heroes_to_stop_an_event(app):
    app.open("plot", KEEP).press("A wall falls")
    app.press("Unless the heroes stop it")
    app.sees("unless “The mission” is done")
    app.press("Edit", app.key("card-event-1"))
    app.choose("Difficulty", "desperate")
    app.sees("Done in")
    assert app.scenario.gambits[0].now.dice_times == 4


def test_a_chance_and_a_wound_are_written_on_the_plot_page_and_rolled_at_the_table(finger):
    finger.open("plot", always("0d 0r", events=[{"name": "Arrows"}])).press("Edit")
    finger.press("By chance")
    finger.type("Chance (%)", 30)
    finger.press("Heal or wound the heroes")
    finger.sees("with a chance of 30%: 5 hit points fewer for each standing hero of the allies.")
    assert finger.fits()

    finger.open("table", t=game_to_token(Game.begin(finger.scenario, 1, own_dice=True)))
    finger.sees("The chance of “Arrows”, which happens on 30 or less")
    finger.box("What the d100 shows").fill("30")
    finger.press("Enter")
    finger.sees("95/100")
