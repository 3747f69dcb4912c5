"""Start: what War Council is, the open scenario's answer, My battles, and the ways to begin another."""

import re
from functools import partial

import streamlit as st

from warcouncil.figures import batch as batch_figures
from warcouncil.figures import harvest as harvest_figures
from warcouncil.files.loading import bundled
from warcouncil.pages.frame.share import scenario_download
from warcouncil.pages.kit.answers import steady_container
from warcouncil.pages.kit.controls import control, row
from warcouncil.pages.kit.display import card, draw, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.library.starters import EXAMPLES, NEW_BATTLE, NEW_SERIES
from warcouncil.pages.odds.glance import awaited_batch, win_chances_alone
from warcouncil.pages.start.my_battles import my_battles
from warcouncil.pages.start.opening import SYSTEMS, open_file_or_link, open_scenario
from warcouncil.pages.start.server_copy import ask_about_offered_copy
from warcouncil.reports.blocks.bars import Working
from warcouncil.reports.blocks.document import Folded, Heading, Text
from warcouncil.reports.blocks.odds import OddsBar
from warcouncil.reports.blocks.pieces import Label, Line, Prose, Span
from warcouncil.reports.harvest import odds as harvest
from warcouncil.reports.odds.batch import homecomings
from warcouncil.reports.odds.battle import batch_headline, danger, exact_headline, odds_bar
from warcouncil.reports.odds.cells import chart_credit, method, sampled
from warcouncil.reports.words.armies import first_roll
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.text import counted

STYLES = ("start/start.css",)
_WHAT_IT_IS = (
    "War Council is for the mass battles in your tabletop role-playing game: "
    "build the armies, see the odds and what each hero risks, then run it at the table."
)


def page(scenario: Scenario) -> None:
    _welcome()
    with st.container(key="offered-copy"):  # always there, so that the widgets below keep their places
        ask_about_offered_copy()
    if not session().library.storage.loaded and scenario in bundled().values():
        note("Looking for your battles…")  # the example alone would suggest that they are gone
        return
    answer, mine = st.columns([3, 2], gap="large")
    with answer, st.container(gap="xsmall"):
        is_example = scenario in bundled().values()
        show(Label(f"{'An example' if is_example else 'Open now'}: {scenario.name}"))
        if isinstance(scenario, BattleScenario):
            _battle_answer(scenario)
        else:
            _harvest_answer(scenario)
    with mine, st.container(key="mine", gap="small"):
        with st.container(key="my-battles", gap="small"):
            my_battles()
        open_file_or_link()
    _about(scenario)
    _bundled()
    note(
        "The rules are from “A War Over Battles” and “A Harvest of Men”. The charts, Deeds, rolled FIGHTs, tactics, "
        "scripted events, losses, and Harvest's verdicts and tolls are War Council's own."
    )


def _welcome() -> None:
    words, ways = st.columns([3, 2], gap="large", vertical_alignment="center")
    with words, st.container(key="welcome"):
        show(Prose(_WHAT_IT_IS))
    with ways, row():
        kind = "secondary" if session().library.entries() else "primary"
        button("Start a new battle", partial(open_scenario, NEW_BATTLE, "armies"), icon=":material/add:", type=kind)
        button("Start a new Harvest series", partial(open_scenario, NEW_SERIES), type="tertiary")
        note("Harvest is the lighter rule set, “A Harvest of Men”: one handful of dice for each clash.")


def _battle_answer(scenario: BattleScenario) -> None:
    with steady_container("answer"):
        if not scenario.heroes:
            _armies_alone(scenario)
        elif summary := awaited_batch(scenario):
            show(batch_headline(summary), odds_bar(summary))
            draw(batch_figures.swing(summary))
            show(Folded("How the heroes come home", [homecomings(summary)]), *danger(summary))
            show(sampled(summary.battles), *chart_credit(scenario))


def _armies_alone(scenario: BattleScenario) -> None:
    """Their odds, over what each army rolls on the first turn."""
    if not (chances := win_chances_alone(scenario)):
        show(Working())
        return
    bar = OddsBar.of(scenario, chances, below=(first_roll(scenario, 0), first_roll(scenario, 1)))
    show(exact_headline(scenario), bar, Text(f"{method(scenario).text} The bonuses are the first turn's.", "note"))
    draw(batch_figures.exact_swing(scenario))


def _harvest_answer(scenario: HarvestScenario) -> None:
    odds = harvest_odds(scenario)
    show(harvest.headline(odds.series))
    if scenario.rollers:
        draw(harvest_figures.successes(odds.series))
    show(harvest.clashes_table(odds))


def _about(scenario: Scenario) -> None:
    show(Heading("About this scenario", 2))
    title, *texts = st.columns(3 if isinstance(scenario, BattleScenario) else 2, gap="medium")
    with title:
        control("name")
        scenario_download()
    if isinstance(scenario, BattleScenario):
        with texts[0]:
            control("briefing", widget=st.text_area, height=150, placeholder="What the players read first.")
    with texts[-1]:
        control("notes", widget=st.text_area, height=150, placeholder="Only you see these.")


def _first_sentences(text: str) -> str:
    """Enough of a scenario's notes to choose it by."""
    sentences = re.split(r"(?<=[.?!])\s", text.strip())
    return " ".join(sentences[:2]) if len(sentences[0]) < 60 else sentences[0]


def _bundled() -> None:
    show(Heading("Battles to start from", 2))
    examples = bundled()
    with st.container(key="bundled", horizontal=True):
        for name in sorted(examples, key=lambda name: _rank(name, examples[name])):
            _bundled_card(name, examples[name])


def _rank(name: str, scenario: Scenario) -> tuple[str, bool, bool]:
    """The usual example comes first, then battles with a plot; Harvest's series come last."""
    has_plot = isinstance(scenario, BattleScenario) and bool(scenario.events)
    return scenario.system, name not in EXAMPLES.values(), not has_plot


def _bundled_card(name: str, scenario: Scenario) -> None:
    if isinstance(scenario, BattleScenario):
        facts = f"{scenario.allies.size:,} against {scenario.enemy.size:,}"
    else:
        facts = SYSTEMS[scenario.system]
    with card(f"bundled-{name}", gap="xsmall"):
        show(
            Line([Span(scenario.name, style="name")]),
            Text(f"{facts} · {counted(len(scenario.heroes), 'hero', 'heroes')}", "note"),
            Text(_first_sentences(scenario.notes)),
        )
        button("Open", partial(open_scenario, scenario), f"bundled {name}", icon=":material/arrow_forward:")
