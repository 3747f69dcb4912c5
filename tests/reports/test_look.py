"""The shared look: colours, drawn blocks, and the words for chances."""

import ast
import tomllib
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import warcouncil as wc
from tests.samples import battle, hero
from warcouncil.analysis.batch.summary import summarise
from warcouncil.analysis.stats import Estimate, share
from warcouncil.reports.blocks import pieces
from warcouncil.reports.blocks.document import Piece, to_html, to_markdown, to_text
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.odds import AgainstTarget, OddsBar, OddsRow
from warcouncil.reports.blocks.palette import COLOURS
from warcouncil.reports.odds.battle import odds_bar
from warcouncil.reports.odds.cells import chance, how_often
from warcouncil.rules.battle.snapshot import HeroState
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.text import Html, joined, one_in, percent

ROOT = Path(__file__).parents[2]
NAME = '<img src=x onerror="1"> & co'
PIECES = [
    pieces.Headline(f"{NAME} wins", NAME, NAME),
    pieces.Label(NAME, NAME),
    pieces.Prose(NAME),
    pieces.Cards([pieces.Card([pieces.Line([pieces.Span(NAME, icon=NAME)])])]),
    pieces.Dots(0.2, NAME),
    OddsBar((NAME, NAME), (share(1, 2), share(1, 2)), below=(NAME, NAME)),
    OddsRow(NAME, None, NAME),
    pieces.Track((NAME, NAME), 1, (3, 3)),
    HeroCard(battle(heroes=[hero(NAME)]).heroes[0], HeroState(hit_points=3, reputation=2), NAME),
]


def brightness(colour):
    red, green, blue = (((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_streamlits_theme_is_the_palette_and_every_colour_reads_on_it(scheme):
    colours = {name: getattr(colour, scheme) for name, colour in COLOURS.items()}
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))["theme"][scheme]
    assert set(theme.values()) <= set(colours.values())
    assert theme["backgroundColor"] == colours["paper"]
    for name in colours.keys() - {"paper", "card", "well", "line"}:
        for ground in ("paper", "card"):
            darker, lighter = sorted([brightness(colours[name]), brightness(colours[ground])])
            assert lighter / darker >= 4.5, (name, ground)


@pytest.mark.parametrize("piece", PIECES, ids=lambda piece: type(piece).__name__)
def test_a_piece_keeps_users_text_as_text_in_every_form(piece):
    page = BeautifulSoup(to_html([piece]), "html.parser")
    assert not page.select("img, [onerror]")
    assert NAME in page.get_text() or NAME in page.select_one("[aria-label]")["aria-label"]
    assert NAME in to_text([piece])
    assert r"\<img" in to_markdown([piece])


def test_html_escapes_whatever_goes_into_it_and_spells_out_control_characters():
    text, shown = "<i>\x1b\u202e", r"&lt;i&gt;\x1b\u202e"
    assert Html("<b>{}{name}</b>{:.0%}").format(text, 0.5, name=text) == f"<b>{shown}{shown}</b>50%"
    assert Html("{}").format(["<i>"]) == "[&#39;&lt;i&gt;&#39;]"
    assert Html("<br>") + text == Html("<br>").join(["", text]) == joined([Html("<br>"), text]) == f"<br>{shown}"


def test_a_piece_that_is_drawn_as_an_ordinary_string_shows_as_text():
    class Careless(Piece):
        def html(self):
            return f"<p>{NAME}</p>"

        def in_words(self):
            return []

    assert BeautifulSoup(to_html([Careless()]), "html.parser").get_text() == f"<p>{NAME}</p>"


def test_no_html_is_made_from_an_f_string():
    sources = [path for folder in ("engine", "server", "pages") for path in (ROOT / folder).rglob("*.py")]
    calls = [
        (path.name, type(node.args[0]))
        for path in sources
        if "Html(" in (text := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Html" and node.args
    ]
    assert ("pieces.py", ast.Constant) in calls
    assert [name for name, kind in calls if kind is ast.JoinedStr] == []


@pytest.mark.parametrize(
    ("allies", "figure"),
    [(Estimate.exact(0.6234), "62.3%"), (share(6234, 10_000), "62%"), (share(62, 100), "about 60%"), (None, "…")],
)
def test_every_odds_bar_shows_the_digits_that_its_sample_supports(allies, figure):
    chances = allies and (allies, Estimate.exact(0))
    bars = [OddsBar(("A", "B"), chances), OddsRow("Title", chances), *([AgainstTarget(allies, 0.5)] if allies else [])]
    assert {BeautifulSoup(bar.html(), "html.parser").b.text for bar in bars} == {figure}


def test_a_batch_with_no_heroes_has_the_exact_odds_on_its_bar():
    scenario = battle(allies={"leader": 1})
    assert odds_bar(summarise(scenario, 50, 1)).chances[0] == Estimate.exact(wc.odds(scenario).allies)


def test_the_track_runs_from_the_allies_victory_to_the_enemys():
    cells = BeautifulSoup(pieces.Track(("A", "B"), 1, (2, 3)).html(), "html.parser").select(".track > span")
    assert [" ".join(cell["class"]) for cell in cells] == ["allies", "allies", "allies here", "quiet", "enemy", "enemy"]


@pytest.mark.parametrize(
    ("value", "filled"), [(0, 0), (0.001, 0.08), (1 / 80, 0.25), (0.075, 1.5), (0.999, 19.92), (1, 20)]
)
def test_dots_are_filled_in_proportion_and_never_round_a_risk_away(value, filled):
    dots = BeautifulSoup(pieces.Dots(value, "").html(), "html.parser")
    parts = [int(dot["style"].removeprefix("--part:").removesuffix("%")) / 100 for dot in dots.select(".part")]
    assert len(dots.select(".filled")) + sum(parts) == pytest.approx(filled)
    assert len(dots.select(".dots > span")) == 20


@pytest.mark.parametrize(
    ("value", "exact", "words"),
    [
        (0, True, "never"),
        (0, False, "under 1 in 1,000"),
        (1e-30, True, "under 1 in 1,000"),
        (0.038, False, "1 in 25"),
        (0.17, False, "1 in 6"),
        (0.61, False, "3 in 5"),
        (0.92, False, "12 in 13"),
        (1, False, "over 999 in 1,000"),
        (1, True, "certain"),
    ],
)
def test_chances_in_everyday_words(value, exact, words):
    assert one_in(value, exact=exact) == words


def test_everyday_words_are_close_and_rise_with_the_chance():
    values = [step / 1000 for step in range(2, 999)]
    said = [int(times) / int(of) for times, of in (one_in(value).split(" in ") for value in values)]
    assert said == sorted(said)
    assert max(abs(words - value) for words, value in zip(said, values, strict=True)) < 0.034


@pytest.mark.parametrize(
    ("estimate", "figure", "words"),
    [
        (share(612_340, 1_000_000), "61.2%", "3 battles in 5"),
        (share(12_240, 20_000), "61%", "3 battles in 5"),
        (share(61, 100), "about 60%", "3 battles in 5"),
        (share(0, 100), "<4%", "under 1 battle in 25"),
        (share(100, 100), ">96%", "over 24 battles in 25"),
        (share(0, 100_000), "<0.1%", "under 1 battle in 1,000"),
        (Estimate.exact(1), "100%", "every battle"),
    ],
)
def test_a_sample_claims_only_what_it_supports(estimate, figure, words):
    assert (chance(estimate).main, how_often(estimate, "battle")) == (figure, words)


@pytest.mark.parametrize(("edge", "shown"), [(12, ">99.9%"), (15, "100%")])
def test_exact_odds_are_certain_just_when_nothing_else_can_happen(edge, shown):
    """Added up as floats, the first comes to 1 and the second falls just short of it."""
    allies = {"break_point": 10, "modifiers": [{"label": "Edge", "value": edge}]}
    odds = wc.odds(battle(allies=allies, rules={"curve": True}))
    assert percent(odds.allies, exact=True) == shown
    assert (odds.enemy == odds.undecided == 0) == (shown == "100%")


def test_a_harvest_verdict_that_is_only_unlikely_reads_neither_never_nor_certain():
    blocks = [{"name": f"Block {place}", "level": 20, "bonus": 3, "extra_dice": 20} for place in range(20)]
    clash = {"name": "Skirmish", "foes": [{"name": "Rats", "level": 5}]}
    series = harvest_odds(battle(system="harvest", blocks=blocks, clashes=[clash] * 3)).series
    assert 0 < series.pools[0][0].chance < 1
    assert [percent(float(value), exact=True) for value in series.verdicts] == ["<0.1%"] * 4 + [">99.9%"]
    assert 0 < series.lost < series.won < 1
