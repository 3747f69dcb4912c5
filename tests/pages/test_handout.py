"""Share's handout, and the line that comes back from it."""

import pytest
from bs4 import BeautifulSoup

import warcouncil as wc
from tests.reports.test_handout import OPEN
from warcouncil.files.links.plan_line import battle_number

PASTE = "A link, or a player's plan"
PLOT = wc.change(OPEN, notes="Vex lies.", enemy={"modifiers": [{"label": "Vex", "value": 3, "secret": True}]})


@pytest.mark.parametrize(
    ("address", "first"), [("", "handout"), ("http://192.168.1.5", "handout"), ("https://war.example.org", "link")]
)
def test_share_leads_with_what_will_reach_a_player_elsewhere(app, monkeypatch, address, first):
    monkeypatch.setenv("WARCOUNCIL_ADDRESS", address)
    assert app.open("harvest").share().select("h3", "share")[0] == f"The players' {first}"


def test_a_line_from_the_handout_puts_the_plan_into_the_gms_battle(app, tmp_path):
    app.open("armies", PLOT, seed=1234).share().press("Make the handout")
    message = wc.handout(PLOT, tmp_path / "handout.html", seed=1234)
    handout = app.download("Save the handout")
    assert handout == (tmp_path / "handout.html").read_bytes()
    assert app.copied("Copy it as a chat message") == message

    line = BeautifulSoup(handout, "html.parser").select("#hero-2 code")[1].text
    app.open("", wc.change(PLOT, name="Another battle")).type(PASTE, line).sees("Cy has a plan")
    assert "another version" not in app.text
    app.press("Add it to my battle")
    assert app.scenario == wc.change(
        PLOT, heroes={"Cy": {"tactics": {"engagement": "disengaged", "when_losing": None}}}
    )


def test_a_line_for_a_bundled_battle_needs_no_entry(app):
    ford = wc.load("even-field")
    app.open("").type(PASTE, f"Wren: Reserves (battle {battle_number(ford)})").press("Add it to the bundled battle")
    assert app.scenario.heroes[ford.hero_index("Wren")].tactics.engagement == "reserves"


def test_a_line_for_nobody_says_so(app):
    app.open("", PLOT).type(PASTE, "Zed: Reserves").sees("names no hero of a battle in My battles")
