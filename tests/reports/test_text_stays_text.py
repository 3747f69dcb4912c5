"""Users' words in a chat message, and words that run from right to left."""

import re

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.samples import battle, hero
from warcouncil.figures.readout import words
from warcouncil.reports.blocks.document import Text, to_html
from warcouncil.reports.blocks.pieces import Card, Prose
from warcouncil.reports.table.telling import chat_text
from warcouncil.table.game import Game
from warcouncil.table.view import players_view
from warcouncil.text import as_chat, as_markdown, as_plotly

NORTH, SOUTH, SCOUT = "צבא הצפון", "جيش الجنوب", "הסייר Corin חזר מן Ashford עם חדשות."
LOUD = "@everyone <@123> **run** ||now|| ~~or~~ `die` [here](http://a.example) :skull:"


def test_a_chat_message_calls_nobody_and_formats_nothing():
    scenario = battle(name="/tts # Doom", briefing=f"> {LOUD}\n- a\n1. b\n# c", heroes=[hero("_@here_")])
    message = chat_text(players_view(Game.begin(scenario, 1)))
    shown = BeautifulSoup(MarkdownIt().enable("strikethrough").render(message), "html.parser")
    assert {tag.name for tag in shown.find_all()} == {"p"}
    assert f"> {LOUD}" in shown.get_text().replace("\u200b", "")
    assert not re.search(r"@\w|://|:skull:|\|\||^/", message)


def test_ordinary_words_go_into_a_chat_unchanged():
    line = "Ada: 30/44 hp, 3 Rep (<0.1%). “Hold!” - at 5:30 & after."
    assert as_chat(line) == line


def test_escaping_does_not_take_a_chat_message_past_its_limit():
    scenario = battle(briefing="*" * 1500, heroes=[hero()])
    message = chat_text(players_view(Game.begin(scenario, 1)))
    assert (len(message) < 2000, message.endswith("Ada: 100/100 hp, 0 Rep")) == (True, True)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (SCOUT, [SCOUT]),
        (f"The scout: {SCOUT}", [SCOUT]),
        (f"The scout. {SCOUT}", [SCOUT[:-1]]),
        (f"{NORTH} will win 3 battles in 5", [NORTH]),
        (f"{NORTH} beat {SOUTH}. {NORTH} fled.", [NORTH, SOUTH, NORTH]),
        (f"The GM gave {NORTH} +1 on its rolls", [NORTH]),
        (f"{NORTH}: +1 on every roll", [NORTH]),
        (f"{NORTH} +1", [f"{NORTH} \u200e+1"]),
        (f"To win: {NORTH} 63%, Enemy 37%.", [NORTH]),
        ("Nothing runs that way.", []),
    ],
)
def test_what_runs_right_to_left_is_set_apart_from_the_words_around_it(text, parts):
    drawn = BeautifulSoup(to_html([Card([Card([Prose(text)])])]), "html.parser")
    assert [part.get_text() for part in drawn.select("bdi[dir=rtl]")] == parts
    for inert in (as_markdown, as_plotly, as_chat):
        assert re.findall("\u2067(.*?)\u2069", inert(text)) == parts
    assert words(as_plotly(text)) == text


def test_setting_it_apart_lets_no_markup_through():
    drawn = BeautifulSoup(to_html([Text(f"{NORTH} <B>&amp; {SOUTH}")]), "html.parser")
    assert (drawn.select("b"), drawn.get_text()) == ([], f"{NORTH} <B>&amp; {SOUTH}")
