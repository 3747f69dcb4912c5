"""Secrets stay secret: on a screen that is turned to the players, under Share, and whatever is marked first."""

import random

import pytest

import warcouncil as wc
from tests.samples import battle, hero
from warcouncil.scenario.plot.secrets import for_players

PLOT = battle(
    heroes=[hero("Ada"), hero("Vex", secret=True)],
    events=[{"name": "Treachery", "when": {"turn": 9}, "secret": True, "track": -1}],
    rules={"turn_limit": 10},
)
NOISE = random.Random(1).randbytes
TOO_LONG_FOR_AN_ADDRESS = wc.change(
    PLOT,
    notes=NOISE(1900).hex(),
    briefing=NOISE(900).hex(),
    events=[*PLOT.events, *({"name": f"E{n}", "text": NOISE(190).hex(), "when": {"turn": 9}} for n in range(19))],
)


def at_the_table(app, scenario=PLOT):
    return app.open("table", scenario).press("Begin the battle")


def test_share_offers_only_the_players_link_while_they_are_looking(app):
    at_the_table(app, wc.change(PLOT, briefing="Beware of Treachery.")).tick("The players' view")
    assert wc.load(app.share().copied("Copy the players' link")).events == ()
    assert not any(words in app.text_in("share") for words in ("GM's link", "Save the", "Treachery", "secret"))
    app.tick("The players' view").share().sees("The GM's link")


def test_share_does_not_say_no_secrets_of_words_that_name_one(app):
    app.open("plot", PLOT).share().sees("no notes or secrets")
    modifier = {"label": "The sappers", "value": 1, "secret": True}
    app.open("risk", wc.change(PLOT, name="Vex's war", briefing="Mind the sappers.", enemy={"modifiers": [modifier]}))
    app.share().sees("The briefing is open to the players, and mentions the secret “The sappers”", "share")
    app.sees("The battle's name is open to the players, and mentions the secret “Vex”", "share")
    assert "no notes or secrets" not in app.text


def test_the_players_view_outlasts_a_reload_whatever_another_tab_has_stored(app):
    at_the_table(app, TOO_LONG_FOR_AN_ADDRESS).reload()
    gms_query = app.query
    app.tick("The players' view")
    turned_query = app.query
    assert "s" not in turned_query
    app.tick("The players' view")
    app.open("table", **turned_query).sees("Ada")
    assert "Vex" not in app.text
    app.open("table", **gms_query).sees("Vex")


@pytest.mark.parametrize("table", [{}, {"t": "2.damaged"}])
def test_the_players_view_does_not_fall_back_on_the_gms_lobby(app, table):
    app.open("table", PLOT, screen="players", **table).sees("Turn back to the GM's view")
    assert "Vex" not in app.text
    app.press("Turn back to the GM's view").sees("Vex")


@pytest.mark.parametrize("presses", [("Secret", "Unless the heroes stop it"), ("Unless the heroes stop it", "Secret")])
def test_a_secret_event_hides_the_mission_that_stops_it_in_either_order(app, presses):
    app.open("plot", battle(heroes=[hero()])).press("A wall falls")
    for label in presses:
        app.tick(label, "card-event-0") if label == "Secret" else app.press(label)
    told = for_players(app.scenario)
    assert (told.events, told.gambits) == ((), ())

    app.tick("Secret", "card-event-1").type("Event's name", "The breach")
    assert [event.name for event in for_players(app.scenario).events] == ["New orders"]
