"""What the walk through every page does not reach: open forms, offers and long labels, on a phone."""

from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.test_every_page import audit
from tests.samples import PARTY, battle
from tests.scenario.plotted import SIEGE
from tests.table.play import played
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.scenario.heroes import Tactics
from warcouncil.table.saves.format_2 import game_to_token


def test_an_events_form_fits_and_a_tap_on_done_takes_what_was_typed(finger):
    finger.open("plot", SIEGE).press("Edit", finger.key("card-event-1"))
    finger.press("By chance")
    finger.press("Heal or wound the heroes")
    finger.type("Event's name", "Dawn")
    finger.sees('2 events are called "Dawn"')
    assert finger.fits()
    finger.box("Event's name").fill("The gap")
    finger.button("Done").tap()  # with no Enter first
    finger.sees("Once “The gap” has happened")


def test_the_armies_long_labels_and_offers_fit(phone):
    given = [{"label": f"A rather long reason for it, number {n}", "value": 1, "to_turn": 1} for n in range(6)]
    scenario = wc.change(PARTY, heroes=PARTY.heroes[:1], enemy={"modifiers": given})
    phone.open("armies", scenario, t=game_to_token(played(scenario, 0)))
    bonus = phone.key("enemy").get_by_text("number 5 +1")
    assert bonus.evaluate("text => text.scrollHeight <= text.clientHeight")
    phone.slide("Magic", 1)
    expect(phone.button("Apply it to the battle")).to_be_in_viewport()
    phone.tab("Champions")
    phone.press("Add a champion", phone.key("enemy"))
    assert phone.fits()


def test_a_players_plan_and_another_battles_party_are_offered_plainly(phone):
    phone.visit(SentPlan.of(PARTY, 2, Tactics(engagement="reserves")).link(phone.base))
    phone.sees("This link is for your GM")
    phone.press("I am the GM")
    phone.type("The GM's link to it", wc.link(PARTY))
    phone.sees("Pip: Engagement")
    audit(phone)
    phone.press("Add it to my battle")
    phone.open("heroes", battle(name="The pass")).unfold("Bring the party")
    phone.press("Bring them")
    assert phone.fits()
