"""Events as sentences, and the warnings about them."""

import pytest

import warcouncil as wc
from tests.scenario.plotted import SIEGE, champion
from warcouncil.reports.words.events import event_sentence, when_words
from warcouncil.scenario.plot.events import When
from warcouncil.scenario.plot.warnings import plot_warnings


def test_an_event_reads_as_a_sentence():
    assert [event_sentence(SIEGE, event) for event in SIEGE.events[:2]] == [
        "From turn 2: “Stop the torch” is offered to Nib.",
        "From turn 4, unless “Stop the torch” is done: 2 fortifications fewer for the garrison; "
        "Troll joining the enemy.",
    ]


@pytest.mark.parametrize(
    ("when", "words"),
    [
        (When(), "Before the first turn"),
        (When(after=("Breach", "Hag")), "Once “Breach” has happened and Hag is defeated"),
        (When(commander_dead="allies", hero_down="Odo"), "Once Dame Orla is dead and Odo is down"),
        (When(commander_dead="enemy"), "Once the commander of the enemy is dead"),
        (When(track_at_most=-2), "Once the lead is 2 or more for the enemy"),
        (When(track_at_most=1), "Once the lead is no more than 1 for the garrison"),
        (When(turn=3, track_at_least=0), "From turn 3, once there is no lead for the enemy"),
    ],
)
def test_each_condition_has_its_words(when, words):
    assert when_words(SIEGE, when) == words


def test_a_sound_plot_gets_no_warning():
    assert plot_warnings(SIEGE) == []


def warnings_with(*events, **changes):
    scenario = wc.change(SIEGE, events=[*SIEGE.events, *events], **changes)
    return [warning.text for warning in plot_warnings(scenario)]


@pytest.mark.parametrize(
    ("when", "why"),
    [
        ({"turn": 13}, "it waits for turn 13, and the battle's turn limit is 12"),
        ({"turn": 9}, "“Dawn” ends the battle first"),
        ({"turn": 3, "unless": ["Orders"]}, "“Orders” always happens first, and prevents it"),
        ({"track_at_least": 1, "track_at_most": 0}, "no track can be within both of its bounds"),
        ({"track_at_least": 3}, "it waits for a lead of 3, and a lead of 3 already ends the battle"),
        ({"after": ["Hag"], "unless": ["Hag"]}, "it both waits for “Hag” and is prevented by it"),
        ({"after": ["Late"]}, "it waits for itself"),
        ({"after": ["lure"]}, "“Lure The Hoard” is not in the deck, and no event offers it"),
        ({"commander_dead": "allies"}, "nothing in this battle kills that commander"),
    ],
)
def test_an_event_that_can_never_happen_is_told_why(when, why):
    [warning] = warnings_with({"name": "Late", "when": when}, rules={"turn_limit": 12}, deck=["serpent"])
    assert warning.startswith(f"“Late” can never happen: {why}")


def test_what_waits_on_the_impossible_is_impossible():
    late = {"name": "Late", "when": {"turn": 20}, "enemy": {"champions": [champion("Imp")]}}
    assert warnings_with(late, {"name": "Later", "when": {"after": ["Imp"]}})[1:] == [
        "“Later” can never happen: it needs “Late”, which cannot happen."
    ]


def test_an_earlier_event_can_carry_the_track_past_a_break_point():
    assert warnings_with({"name": "Keep", "when": {"track_at_most": -3}}, deck=[]) == []  # Despair moves it by 1


def test_waiting_on_a_later_event_is_a_turn_late():
    assert warnings_with({"name": "Echo", "when": {"after": ["Shout"]}}, {"name": "Shout"}) == [
        "“Echo” waits on “Shout”, which is lower in the list, so it learns of it a turn late."
    ]


def test_open_words_that_mention_a_secret_are_pointed_out():
    assert warnings_with(briefing="Beware the ogre.", enemy={"champions": {"Ogre": {"secret": True}}}) == [
        "The briefing is open to the players, and mentions the secret “Ogre”."
    ]
