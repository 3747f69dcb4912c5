"""What the pages cost, in counted work: a redraw samples nothing, and nothing is worked out twice."""

import re

import pytest

import warcouncil as wc
from tests.pages.app import Tab
from tests.samples import battle, largest_battle
from warcouncil.pages.kit import answers
from warcouncil.rules.battle import turn
from warcouncil.server.workers.pool import PAGE, pool
from warcouncil.table.game import Game
from warcouncil.table.moves import Auto
from warcouncil.table.saves.format_2 import game_to_token

CROSSING = wc.load("the-crossing")
SHORT = wc.change(CROSSING, rules={"turn_limit": 2})
AT_THE_TABLE = {"t": game_to_token(Game.begin(SHORT, 1).play(Auto()))}
SCREENS = [
    *(
        (path, {})
        for path in ("armies", "heroes", "plot", "house-rules", "battle", "batch", "risk", "what-if", "table")
    ),
    *(("what-if", {"what-if-tab": tab}) for tab in ("Levers", "Map", "Danger")),
    *(("risk", {"risk-tab": tab}) for tab in ("Allies", "Gambits", "Players' view")),
    ("", {"seed": "2"}),
    ("house-rules", {"house-tab": "Switches"}),
    ("batch", {"batch-tab": "Figures"}),
    ("risk", {"view": "player", "hero": "Hild"}),
    ("table", AT_THE_TABLE),
    ("table", AT_THE_TABLE | {"table-tab": "Odds"}),
]


@pytest.fixture
def lanes_played(monkeypatch):
    """The width of each turn that this process plays. The workers' are not among them."""
    widths, begin = [], turn._begin
    monkeypatch.setattr(turn, "_begin", lambda battle: widths.append(battle.width) or begin(battle))
    return widths


@pytest.mark.parametrize(("path", "query"), SCREENS, ids=lambda value: str(value)[-40:])
def test_a_redraw_plays_no_battle_and_a_second_visitor_costs_no_sampling(path, query, lanes_played):
    first = Tab(path, SHORT, **query).settle()
    assert [tab for key, tab in query.items() if key.endswith("-tab") and first.app.session_state[key] != tab] == []
    begun, second = pool().begun, Tab(path, SHORT, **query)
    assert (second.session.waiting.drawing.awaited, pool().begun) == ([], begun)
    assert ("Working it out" in second.html, "Work it out" in first.buttons) == (False, False)
    assert set(lanes_played) <= ({1} if "t" in query else set())  # the table replays the one turn in progress


def test_the_tab_in_an_address_opens_though_it_is_drawn_only_once_the_answer_has_come(app):
    app.open("batch", SHORT, seed=9041, **{"batch-tab": "Figures"})
    assert app.session.waiting.drawing.awaited
    app.sees("Losses, on average")
    app.reload().reload().sees("Losses, on average")


def rows(tab):
    return dict(re.findall(r"<bdi>([^<]*)</bdi></span><b class=.allies.>([^<]*)<", tab.html))


def test_an_edit_is_drawn_with_an_estimate_that_looks_like_one_and_then_with_the_figure(app, monkeypatch):
    monkeypatch.setattr(answers, "_HEAD_START", 0)
    tab = app.open("armies", CROSSING).settle()
    before, guessed = rows(tab), rows(tab.slide("Terrain", 1))
    sampled = rows(tab.settle())
    assert guessed["Armies alone"] == sampled["Armies alone"] != before["Armies alone"]
    for row in ("With the heroes", "As players see it"):
        assert (guessed[row][0], sampled[row][0].isdigit()) == ("≈", True)
        assert abs(int(guessed[row][1:-1]) - int(sampled[row][:-1])) <= 3


def test_every_page_and_python_give_one_headline():
    headlines = {
        re.search(r"will win (.*?)</h2><p[^>]*>(.*?)</p>", html).groups()
        for html in [
            *(Tab(path, CROSSING).settle().html for path in ("armies", "batch", "what-if", "table")),
            wc.simulate(CROSSING)._repr_html_(),
        ]
    }
    assert len(headlines) == 1


def test_risk_gives_the_headlines_figures_for_the_engagement_that_a_hero_has():
    usual, levels = wc.simulate(CROSSING), wc.risk(CROSSING, "Hild").frame().set_index("engagement")
    assert levels.army_wins["engaged"] == usual.allies
    Tab("risk", CROSSING).sees(f"we win {usual.allies:.0%}", within="levels")


def test_a_page_starts_no_more_than_its_budget_until_it_is_asked():
    events = [{"name": str(n), "when": {"turn": 1 + n}, "allies": {"roll": (-1) ** n}} for n in range(20)]
    tab = Tab("plot", wc.change(largest_battle(), events=events)).settle()
    asked = tab.session.waiting.drawing.asked.values()
    assert sum(each.job.limit for each in asked) <= PAGE
    assert (tab.buttons.count("Work it out"), "Working it out" in tab.html) == (1, False)
    assert tab.press("Work it out").session.waiting.drawing.awaited
    pool().wait_for(tab.session.waiting.visitor, [])


def test_a_tangled_plots_odds_come_from_a_worker(app, lanes_played):
    leads = [{"turn": 1 + 3 * n, "track_at_least": n % 7 - 3, "track_at_most": n % 7 - 3} for n in range(20)]
    events = [{"name": str(n), "when": when, "allies": {"roll": (-1) ** n}} for n, when in enumerate(leads)]
    tab = app.open("armies", battle(allies={"break_point": 10}, enemy={"break_point": 10}, events=events))
    assert rows(tab) == {"Armies alone": "…"}
    assert (rows(tab.settle())["Armies alone"].endswith("%"), "too tangled" in tab.html, lanes_played) == (
        True,
        True,
        [],
    )
