"""The form for a new event, away from the Plot page: every clause is added, turned round and taken out."""

from streamlit.testing.v1 import AppTest

from tests.scenario.plotted import SIEGE
from warcouncil.reports.words.events import event_sentence
from warcouncil.scenario.plot.events import ScriptedEvent


def script():
    import streamlit as st

    from tests.scenario.plotted import SIEGE
    from warcouncil.pages.kit.session import load_session
    from warcouncil.pages.prepare.plot.event_form.form import new_event_form

    load_session(SIEGE).catch_up("table", SIEGE)
    new_event_form("late", SIEGE, 6, st.session_state.setdefault("added", []).append)


def press(form, label):
    next(button for button in form.button if button.label == label).click().run()
    assert not form.exception


def choose(form, label, option, place=0):
    [box for box in form.selectbox if box.label == label][place].select(option).run()
    assert not form.exception


def with_clauses(*labels):
    """The form with the clauses that these buttons add, or else with every clause."""
    form = AppTest.from_function(script, default_timeout=60).run()
    for label in labels or [button.label for button in form.button if button.label != "Add this event"]:
        press(form, label)
    return form


def test_each_picker_changes_its_own_part_of_the_sentence():
    conditions = "A side leads", "Only after…", "Unless…", "A commander is dead", "A hero is down", "By chance"
    on_an_army = "Army rolls", "Fortifications", "Soldiers", "Break point", "Heal or wound the heroes"
    others = "A commander dies", "A champion", "Victory Points", "A side wins", "Offer a gambit"
    form = with_clauses(*conditions, *on_an_army, *others)
    next(box for box in form.number_input if box.label == "Lead").set_value(3).run()
    choose(form, "Who leads", "the garrison")
    choose(form, "Commander dead", "Dame Orla")
    choose(form, "Hero down", "Nib")
    choose(form, "What is done", "Ogre is defeated", 1)
    choose(form, "Once or unless", "once", 1)
    choose(form, "More or fewer", "soldiers fewer", 2)
    choose(form, "Army", "the enemy", 0)
    choose(form, "Army", "the garrison", 5)
    choose(form, "Army", "the enemy", 6)
    choose(form, "More or fewer", "hit points healed", 4)
    choose(form, "Army", "the enemy", 4)
    choose(form, "Commander killed", "the commander of the enemy")
    choose(form, "Offered to", "Odo")
    choose(form, "Wins the battle", "the enemy")
    assert form.session_state["added"] == []

    press(form, "Add this event")
    [event] = form.session_state["added"]
    assert (event.allies.size, event.allies.champions[0].name) == (-500, "A new champion")
    assert (event.enemy.roll, event.enemy.commander_killed, event.track, event.wins) == (1, True, -1, "enemy")
    assert event_sentence(SIEGE, event).startswith(
        "From turn 6, once the lead is 3 or more for the garrison, “Stop the torch” is done, Ogre is defeated, "
        "Dame Orla is dead and Nib is down, with a chance of 50%: "
    )
    assert (event.allies.hit_points, event.enemy.hit_points) == (0, 5)
    assert (event.offer, event.offer_to) == ("torch", "Odo")


def test_taking_out_every_clause_leaves_a_bare_event():
    form = with_clauses()
    for _ in [button for button in form.button if button.label == "Take this out"]:
        press(form, "Take this out")
    press(form, "Add this event")
    assert form.session_state["added"] == [ScriptedEvent(name="New event", when={"turn": 6})]
