"""House rules: the chart, the deck, the GM's own gambits and the rules' switches."""

from typing import Annotated

import streamlit as st
from pydantic import Field

from warcouncil.analysis import answers
from warcouncil.pages.kit.answers import answer, show_later
from warcouncil.pages.kit.choice import choice
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import tabs, watch, widget_key
from warcouncil.pages.prepare.rules.chart_editor import chart_editor
from warcouncil.pages.prepare.rules.gambit_cards import deck
from warcouncil.pages.prepare.rules.gambit_form import OWN_TAB, TABS, own_gambits
from warcouncil.pages.prepare.rules.switches import switches
from warcouncil.reports.blocks.bars import Working
from warcouncil.reports.blocks.document import Bullets, Folded, Text
from warcouncil.reports.blocks.pieces import Headline
from warcouncil.reports.odds.house_rules import OUR_PARTS, rules_in_play, what_courage_wins
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.house_rules import USUAL_DEEDS, as_published

STYLES = ("kit/grid.css", "prepare/rules/rules.css", "table/rulings/edits_offer.css")
_DEEDS_SET_ASIDE = choice("deeds", Annotated[int, Field(ge=1, le=100)], USUAL_DEEDS)  # while "As published" is on


def page(scenario: BattleScenario) -> None:
    question, published = st.columns([3, 2], gap="medium")
    with question:
        show(Headline("Which rules do you play by?", rules_in_play(scenario)))
        with st.container(key="courage"):
            if scenario.heroes:
                courage = answers.courage(scenario, session().address.seed)
                show_later(lambda: [Text(what_courage_wins(found)) if (found := answer(courage)) else Working()])
    with published, card("published", gap="xxsmall"):
        _published_switch(scenario)
    parts = {"Chart": chart_editor, "Gambits": deck, OWN_TAB: own_gambits, "Switches": switches}
    label, tab = tabs(TABS, list(parts))
    with tab:
        parts[label](scenario)


def _published_switch(scenario: BattleScenario) -> None:
    def apply(published: bool) -> None:
        deeds = scenario.rules.deeds or _DEEDS_SET_ASIDE.get()
        session().edit(as_published, published, deeds)
        _DEEDS_SET_ASIDE.set(deeds if published else USUAL_DEEDS)
        session().redraw()

    is_published = not scenario.rules.deeds
    # The Deeds control changes it too, and a new key makes it show that.
    watch("published", apply, st.toggle, "As published", is_published, key=widget_key(f"published-{is_published}"))
    if is_published:
        note("The armies roll as in “A War Over Battles”. Turn this off for our Deeds, which make courage count.")
    else:
        note("Our Deeds are on, so courage sways the battle. Turn this on for the army roll of “A War Over Battles”.")
    show(Folded("Which parts are War Council's own?", [Bullets(OUR_PARTS)]))
