"""What if: what would balance the battle, which lever matters, and what a change has done."""

from functools import partial
from typing import Annotated, Any

import streamlit as st
from pydantic import Field
from streamlit.delta_generator import DeltaGenerator

from warcouncil.analysis import answers
from warcouncil.analysis.what_if.length import MOST_TURNS
from warcouncil.analysis.what_if.levers import levers
from warcouncil.analysis.what_if.tuning import Suggestion, on_target
from warcouncil.figures import what_if as figures
from warcouncil.pages.kit.answers import steady_container, worked_out
from warcouncil.pages.kit.choice import choice
from warcouncil.pages.kit.controls import intervals_switch, row
from warcouncil.pages.kit.display import card, draw, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, button, pick, tabs
from warcouncil.pages.odds.board import odds_board
from warcouncil.pages.odds.fit import fit_panel
from warcouncil.pages.odds.glance import odds_alone, win_chances, win_chances_alone
from warcouncil.reports.blocks.bars import Working
from warcouncil.reports.blocks.document import Block, Folded, Heading, Text
from warcouncil.reports.blocks.odds import AgainstTarget
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds import what_if as reports
from warcouncil.reports.odds.cells import chart_credit, method
from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario
from warcouncil.server.workers.pool import PAGE

STYLES = ("odds/board.css", "odds/fit.css", "preview/what_if.css")
_COUNT_HEROES = choice("count heroes", bool, True)
_WIN_TARGET = choice("win target", Annotated[int, Field(ge=1, le=99)], 50)  # per cent
_AIM_AT_A_LENGTH = choice("aim at a length", bool, False)
_TURNS = choice("turns", Annotated[int, Field(ge=1, le=MOST_TURNS)], 6)
_ACROSS, _UP = choice("across", str, "allies.leader"), choice("up", str, "enemy.break_point")  # the map's levers
_ON_TARGET = Heading("It is on target"), Text("No change is needed. Move the slider to aim for other odds.")


def page(scenario: BattleScenario) -> None:
    odds_board(scenario)
    parts = {"Balance it": _balance, "Levers": _levers, "Map": _map, "Danger": _danger, "Compare": _compare}
    label, tab = tabs("what-if tab", list(parts))
    with tab:
        parts[label](scenario)


def _question_and_answer() -> list[DeltaGenerator]:
    """A tab's two columns: the left for its question and controls, and the right for its picture."""
    return list(st.columns([2, 3], gap="large"))


def _battles(scenario: BattleScenario, with_heroes: int) -> int:
    """Offers to leave the heroes out. Gives so many battles `with_heroes`, or 0 for the armies alone."""
    if not scenario.heroes:
        return 0
    hint = "On, the figures are sampled. Off, they are for the armies alone."
    return with_heroes if ask(_COUNT_HEROES, st.toggle, "Count the heroes", help=hint) else 0


def _method(scenario: BattleScenario, battles: int) -> list[Block]:
    return [method(scenario, battles)] if battles or odds_alone(scenario) else []


def _length() -> int | None:
    """Offers to aim at a length. Gives its turns, or None to leave the length to chance."""
    hint = "It moves the break points. A longer battle is also deadlier, unless it follows its party."
    with st.container():  # one slot, so that the widgets below it keep their places
        if not ask(_AIM_AT_A_LENGTH, st.toggle, "Aim at a length too", help=hint):
            return None
        span = {"min_value": 1, "max_value": MOST_TURNS, "help": "A turn is half an hour in the story."}
        return ask(_TURNS, st.slider, "Most should be over within (turns)", **span)


def _balance(scenario: BattleScenario) -> None:
    question, answer = _question_and_answer()
    with question:
        show(Heading(f"How often should {names.army(scenario, 0)} win?"))
        settings = {"min_value": 1, "max_value": 99, "format": "%d%%", "help": "The allies' chance to aim for."}
        target = ask(_WIN_TARGET, st.slider, "Target", **settings) / 100
        turns = _length()
        battles = _battles(scenario, answers.BATTLES)
        odds = win_chances(scenario) if battles else win_chances_alone(scenario)
        show(Label("As it stands"), AgainstTarget(odds[0], target) if odds else Working())
    if not odds:
        return
    with answer, steady_container("suggestions"):
        has_the_odds = on_target(odds[0].value, target)
        if has_the_odds and not turns:
            show(*_ON_TARGET)
            return
        if not (found := worked_out(answers.balancing(scenario, target, session().address.seed, battles, turns), PAGE)):
            return
        suggestions = found.suggestions
        missed = reports.length_missed(found.turns_now, turns, suggestions) if turns else []
        if has_the_odds and not suggestions:
            show(*missed or _ON_TARGET)
            return
        show(*reports.suggestions_heading(suggestions, target), *missed)
        for place, suggestion in enumerate(suggestions):
            _suggestion(place, suggestion, target)
        show(*reports.about_opening(suggestions), *_method(scenario, battles))


def _suggestion(place: int, suggestion: Suggestion, target: float) -> None:
    def apply() -> None:
        session().update(scenario=suggestion.scenario)
        session().notices.append("Applied. Back undoes it.")

    with card(f"suggestion-{place}", horizontal=True, wrap=False, vertical_alignment="center"):
        show(*reports.suggestion_lines(suggestion), AgainstTarget(suggestion.allies, target))
        button("Apply", apply, f"apply {place} {session().generation}", type="secondary" if place else "primary")


def _levers(scenario: BattleScenario) -> None:
    question, answer = _question_and_answer()
    with question:
        show(Heading("Which change matters most?"))
        battles = _battles(scenario, answers.VARIANT_BATTLES)
    with answer, steady_container("levers"):
        effects = worked_out(answers.lever_effects(scenario, session().address.seed, battles), PAGE)
        if not effects:
            return
        draw(figures.levers(scenario, effects))
        if plot := [each for each in effects if each.step.pulls[0].lever.is_of_an_event]:
            draw(figures.levers(scenario, plot, "The changes to the plot that matter most"))
        show(Folded("Every lever", [reports.effects_table(scenario, effects)]))
    with question:
        show(reports.largest_step(scenario, effects[0]))
        note("A lever is any one input, moved one step. A flat bonus is a GM modifier that lasts the whole battle.")
        show(*_method(scenario, battles))
        if battles:
            intervals_switch()


def _map(scenario: BattleScenario) -> None:
    question, answer = _question_and_answer()
    titles = {key: lever.title for key, lever in levers(scenario).items()}
    settings: dict[str, Any] = {"help": "The lever along this side of the map."}
    with question:
        show(Heading("How do two changes add up?"))
        across = pick(_ACROSS, "Across", list(titles), titles.__getitem__, **settings)
        others = [key for key in titles if key != across]
        up = pick(_UP, "Up", others, titles.__getitem__, **settings)
        battles = _battles(scenario, answers.VARIANT_BATTLES)
    with answer, steady_container("map"):
        if found := worked_out(answers.odds_map(scenario, across, up, session().address.seed, battles), PAGE):
            draw(figures.odds_map(scenario, found))
            show(*_method(scenario, battles))


def _danger(scenario: BattleScenario) -> None:
    if not scenario.heroes:
        link_to("heroes", "This scenario has no heroes. Add some")
        return
    fit_panel(scenario)


def _compare(scenario: BattleScenario) -> None:
    current = session()
    pinned = current.address.pinned
    question, answer = st.columns(2, gap="large")
    with question:
        show(Heading("What has a change done?"))
        with row():
            pin = partial(current.update, pinned=scenario)
            button("Pin this scenario", pin, type="secondary" if pinned else "primary", disabled=pinned == scenario)
            if pinned:
                button("Go back to the pinned one", partial(current.open_version, pinned), disabled=pinned == scenario)
                button("Unpin", partial(current.update, pinned=None))
        if not pinned or pinned == scenario:
            note("Pin it, change anything on any page, and come back here to see what the change has done.")
            link_to("armies", "Change the armies")
    if not pinned or pinned == scenario:
        return
    with question:
        if not (compared := worked_out(answers.comparison(pinned, scenario, current.address.seed), PAGE)):
            return
        show(reports.comparison_lead(compared), *reports.inputs_that_differ(compared, "Pinned", "Now"))
    with answer:
        draw(figures.comparison(compared))
        show(Folded("Every outcome", [reports.differences_table(compared, "Pinned", "Now")]))
        show(reports.paired(compared), *chart_credit(scenario))
        intervals_switch()
