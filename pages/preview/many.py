"""Many battles: how they go, how the heroes come home, and a way to any one of them."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.analysis.batch import find
from warcouncil.analysis.batch.rows import RowSubject, csv_questions
from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.question import Question
from warcouncil.figures import batch as figures
from warcouncil.pages.kit.address import MOST_BATTLES
from warcouncil.pages.kit.answers import (
    answer,
    forget_button_press,
    note_button_press,
    show_later,
    steady_container,
    was_pressed_for,
    worked_out,
)
from warcouncil.pages.kit.big_file import big_file
from warcouncil.pages.kit.controls import batch_size_control, intervals_switch, row, seed_control
from warcouncil.pages.kit.display import download, draw, draw_pair, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, pick, tabs
from warcouncil.pages.odds.charted_heroes import charted_heroes
from warcouncil.pages.odds.glance import odds_alone
from warcouncil.reports.blocks.bars import Working
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds import battle as odds
from warcouncil.reports.odds.batch import event_blocks, homecomings, mean_losses_table
from warcouncil.reports.odds.cells import chart_credit, sampled
from warcouncil.reports.odds.champions import champion_blocks
from warcouncil.scenario.battle import BattleScenario
from warcouncil.server.workers.pool import NO_LIMIT, PAGE
from warcouncil.text import as_markdown

STYLES = ("preview/battles.css",)
_MOST_UNASKED = 200_000  # battles
_AT_LEAST = State(True)
_FALLEN, _GAMBIT = State(""), State("")  # the hero and the gambit to find a battle for


def page(scenario: BattleScenario) -> None:
    # The controls stand under the answer, but are drawn first so that they are there while it is worked out.
    results = steady_container("many")
    with row():
        battles = batch_size_control()
        seed_control()
    question = answers.batch(scenario, session().address.seed, battles)
    with results:
        summary = worked_out(question, PAGE / 2, ask=f"Run {battles:,} battles" if battles > _MOST_UNASKED else "")
        if summary and (scenario.heroes or odds_alone(scenario)):
            _at_a_glance(summary)
            _details(summary)
    show(sampled(battles), *chart_credit(scenario))


def _at_a_glance(summary: Summary) -> None:
    show(odds.batch_headline(summary))
    left, right = st.columns([3, 2], gap="large")
    with left:
        draw(figures.swing(summary))
        _read_one(summary)
    with right:
        show(Heading("How the heroes come home"))
        if summary.scenario.heroes:
            show(homecomings(summary), *odds.danger(summary))
        else:
            link_to("heroes", "This battle has no heroes. Add some")
    show(*champion_blocks(summary), *event_blocks(summary))


def _read_one(summary: Summary) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="read-one"):
        with st.container(width="content"):
            show(Label("Read one"))
        searches = [
            _search_button("A typical battle", summary, find.typical, name="read 0"),
            _search_button("The greatest comeback", summary, find.greatest_comeback, name="read 1"),
        ]
        most_at_risk = max(summary.heroes_at_risk, key=lambda hero: hero.down.value, default=None)
        if most_at_risk and most_at_risk.down.value > 0:
            label = f"One where {as_markdown(most_at_risk.name)} falls"
            searches.append(_search_button(label, summary, find.hero_down, most_at_risk.name, name="read 2"))
    _open_what_is_found(summary, searches)


def _search_button(label: str, summary: Summary, search: find.Search, *what: str, name: str = "") -> Question[int]:
    question = answers.found_battle(summary, search, *what)
    button(label, partial(note_button_press, question), name)
    return question


def _open_what_is_found(summary: Summary, searches: list[Question[int]]) -> None:
    """If one of the searches has been asked for, goes to the battle that it finds, or says that there is none."""
    current = session()
    search = next((each for each in searches if was_pressed_for(each)), None)
    if not search or (number := worked_out(search, NO_LIMIT)) is None:
        return
    forget_button_press()
    if number:
        current.update(number=number)
        st.switch_page(current.pages["battle"], query_params=current.address.query)
    show(Text(f"That happens in none of these {summary.battles:,} battles.", "warning"))


def _details(summary: Summary) -> None:
    parts = {"Length": _length, "Figures": _figures, "Find a battle": _find, "CSV": _files}
    if summary.scenario.heroes:
        parts = {"Heroes": _spreads, "Gambits": _gambits} | parts
    label, tab = tabs("batch tab", list(parts))
    with tab:
        parts[label](summary)


def _spreads(summary: Summary) -> None:
    heroes = charted_heroes([hero.name for hero in summary.scenario.heroes])
    charts = st.container()
    at_least = ask(_AT_LEAST, st.toggle, "At least", help="Show the chance of this much or more.")
    with charts:
        draw_pair(
            figures.spread(summary, "damage", at_least=at_least, heroes=heroes),
            figures.spread(summary, "reputation", at_least=at_least, heroes=heroes),
        )


def _length(summary: Summary) -> None:
    draw_pair(figures.length(summary), figures.comebacks(summary))
    show(odds.comebacks(summary))


def _figures(summary: Summary) -> None:
    intervals_switch()
    show_later(
        lambda: [Heading("Who wins"), odds.outcomes_table(summary) if odds_alone(summary.scenario) else Working()]
    )
    if summary.scenario.heroes:
        show(Heading("The heroes, on average"), odds.heroes_table(summary))
    losses = answers.mean_losses(summary.scenario, summary.seed)
    show(Heading("Losses, on average"))
    show_later(lambda: [mean_losses_table(summary.scenario, found) if (found := answer(losses)) else Working()])
    show(sampled(answers.BATTLES))


def _gambits(summary: Summary) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        show(Heading("FIGHTs and gambits met"), odds.encounters_table(summary))
        intervals_switch()
    with right:
        if summary.deck:
            draw(figures.gambits(summary))


def _find(summary: Summary) -> None:
    scenario = summary.scenario
    note("Each opens on the One battle page, told in full.")
    searches = [_search_button("The longest", summary, find.longest)]
    if scenario.heroes:
        with row():
            hero = pick(_FALLEN, "Hero", [hero.name for hero in scenario.heroes], width=260)
            searches.append(_search_button("One where they go down", summary, find.hero_down, hero))
    if deck := {gambit.id: gambit.name for gambit in summary.deck}:
        with row():
            gambit = pick(_GAMBIT, "Gambit", list(deck), deck.__getitem__, width=260)
            searches.append(_search_button("One with this gambit", summary, find.with_gambit, gambit))
    _open_what_is_found(summary, searches)


def _files(summary: Summary) -> None:
    scenario = summary.scenario

    def csv(battles: int, each: RowSubject) -> Callable[[], bytes]:
        return big_file(csv_questions(scenario, battles, summary.seed, each))

    download("A row for each battle", csv(summary.battles, "battle"), scenario.name, "-battles.csv")
    if scenario.heroes:
        battles = min(summary.battles, MOST_BATTLES // len(scenario.heroes))
        download("A row for each hero in each battle", csv(battles, "hero"), scenario.name, "-heroes.csv")
        if battles < summary.battles:
            note(f"So that a spreadsheet can open it, the heroes' file stops at battle {battles:,}.")
