"""Fit this battle to my party: one choice of how deadly, and what it would do, before it is applied."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import streamlit as st
from pydantic import Field

from warcouncil.analysis import answers
from warcouncil.analysis.what_if.fit import Fit
from warcouncil.analysis.what_if.fit_search import all_engaged
from warcouncil.pages.kit.answers import show_later, steady_container, worked_out
from warcouncil.pages.kit.choice import Choice, choice
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, watch
from warcouncil.pages.odds.glance import usual_batch
from warcouncil.reports.blocks.document import Block, Heading, Text
from warcouncil.reports.odds import fit as words
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.fitting import USUAL_FALLS, fighters
from warcouncil.server.workers.pool import PAGE

_IS_OPEN = choice("fitting", bool, False)
# Until these two are chosen, they are as the scenario's `follows_party` says.
_FALLS: Choice[int | None] = choice("fit falls", Annotated[int, Field(ge=1, le=99)] | None, None)
_FOLLOWS: Choice[bool | None] = choice("keep fitted", bool | None, None)
_MOST_FALLS = 60  # per cent


def offer_to_fit(scenario: BattleScenario) -> None:
    """A line on how the battle suits its party, with a button that opens `fit_panel` in its place."""
    with st.container():  # one slot whatever is shown, so that the widgets below it keep their places
        if not fighters(scenario):
            return
        if _IS_OPEN.get():
            with card("fit"):
                fit_panel(scenario, close=_IS_OPEN.clear)
            return
        with card("fit-offer", horizontal=True, vertical_alignment="center"):
            show_later(partial(_suitability, all_engaged(scenario)))
            button("Fit this battle to my party", partial(_IS_OPEN.set, True), icon=":material/tune:")


def _suitability(engaged: BattleScenario) -> list[Block]:
    summary = usual_batch(engaged)
    return [words.suitability(summary) if summary else Text("Weighing the danger…", "note")]


def fit_panel(scenario: BattleScenario, close: Callable[[], object] | None = None) -> None:
    """The choice of how deadly beside what it would do. With `close`, it can be put away, and applying it does so."""
    falls = _FALLS.get() or scenario.follows_party or USUAL_FALLS
    follows = bool(_FOLLOWS.get_or(scenario.follows_party))
    question, answer = st.columns([2, 3], gap="large")
    with question:
        show(Heading("How deadly should it be?"))
        span = {"min_value": 1, "max_value": max(_MOST_FALLS, falls), "format": "%d%%", "value": falls}
        hint = "On average over the party, in one battle."
        watch(_FALLS.name, _FALLS.set, st.slider, "An Engaged hero falls", help=hint, **span)
        note("5% is gentle, 15% is dangerous and 30% is deadly. A hero who falls is out of the battle.")
        hint = "Until you set the die, the scale, Deeds, XP or the nameless foes by hand."
        watch(_FOLLOWS.name, _FOLLOWS.set, st.toggle, "Keep it fitted as the party changes", value=follows, help=hint)
    with answer, steady_container("fit"):
        if found := worked_out(answers.fitting(scenario, falls / 100, session().address.seed), PAGE):
            show(*words.fit_lead(found))
            _remedies(found, follows, close)
            show(words.risks_table(found))
        with row():
            fitted = found and _to_apply(found.scenario, found, follows)
            apply = partial(_apply, fitted, close) if fitted else None
            button("Apply the fit", apply, type="primary", disabled=fitted in (None, scenario))
            if close:
                button("Close", close, "close the fit", type="tertiary")
        if found:
            show(words.settings_table(found), *words.fit_notes(found))


def _remedies(found: Fit, follows: bool, close: Callable[[], object] | None) -> None:
    with st.container(gap="xsmall"):
        for place, remedy in enumerate(found.remedies):
            with card(f"fit-remedy-{place}", horizontal=True, vertical_alignment="center"):
                show(Text(words.remedy_words(remedy)))
                fitted = _to_apply(found.scenario_with(remedy), found, follows)
                button("Fit, with this tactic", partial(_apply, fitted, close), f"remedy {place}")


def _to_apply(fitted: BattleScenario, found: Fit, follows: bool) -> BattleScenario:
    return change(fitted, follows_party=round(100 * found.falls) if follows else 0)


def _apply(fitted: BattleScenario, close: Callable[[], object] | None) -> None:
    session().update(scenario=fitted)
    _FOLLOWS.clear()
    session().notices.append("The battle is fitted to the party. Back undoes it.")
    if close:
        close()
