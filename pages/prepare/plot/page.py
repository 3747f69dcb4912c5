"""Plot: the battle's scripted events, its briefing and its secrets, beside what they do to the odds."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.analysis.budget import GLANCE, affordable
from warcouncil.analysis.plot_odds import PlotOdds, event_worths, is_exact, plot_odds, without_prose
from warcouncil.files.links.addresses import link
from warcouncil.pages.frame.share import app_address
from warcouncil.pages.kit.controls import control
from warcouncil.pages.kit.display import link_to, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import tabs
from warcouncil.pages.kit.work import worked_out
from warcouncil.pages.odds.glance import GLANCE_BATTLES
from warcouncil.pages.prepare.plot.event_cards import event_cards
from warcouncil.pages.prepare.plot.secret_switches import secret_switches
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Headline
from warcouncil.reports.odds.cells import method, sampled
from warcouncil.reports.odds.plot import event_figures, odds_cards
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.plot.warnings import plot_warnings


def page(scenario: BattleScenario) -> None:
    show(Headline("What happens in this battle?", "A wall falls, riders come, the sun rises. Write it as sentences."))
    plot, answer = st.columns([3, 2], gap="large")
    figure_slots = []
    with plot:
        others = {"Briefing": _briefing, "Secrets": secret_switches}
        label, tab = tabs("plot tab", ["Events", *others])
        with tab:
            if label == "Events":
                figure_slots = event_cards(scenario)
            else:
                others[label](scenario)
    # The controls come first, so that they answer at once while the odds are worked out.
    with answer, st.container(key="in-view", gap="xsmall"):
        odds = _odds(scenario)
        if odds and figure_slots:
            _event_figures(scenario, odds, figure_slots)


def _odds(scenario: BattleScenario) -> PlotOdds | None:
    seed, battles = session().view.seed, affordable(scenario, GLANCE_BATTLES, GLANCE)
    odds = worked_out(plot_odds, without_prose(scenario), battles, seed)
    if odds:
        who = ", with the heroes" if scenario.heroes else " of the armies alone"
        source = method(scenario, 0) if is_exact(scenario) else sampled(battles, GLANCE_BATTLES, who)
        show(*odds_cards(scenario, odds), source)
    with st.container(horizontal=True, vertical_alignment="center"):
        players = link(scenario, app_address(), players=True, seed=seed)
        st.link_button("See the players' screen", players, icon=":material/visibility:")
        link_to("what-if", "Tune the odds")
    return odds


def _event_figures(scenario: BattleScenario, odds: PlotOdds, slots: Sequence[DeltaGenerator]) -> None:
    battles = affordable(scenario, GLANCE_BATTLES, GLANCE, runs=len(scenario.events) + 1)
    worths = worked_out(event_worths, without_prose(scenario), battles, session().view.seed)
    if worths is None:
        return
    for slot, happens, worth in zip(slots, odds.true.events, worths, strict=True):
        with slot:
            show(*event_figures(scenario, happens, worth))


def _briefing(scenario: BattleScenario) -> None:
    hint = "What is at stake, who leads, and what they must do to win."
    control("briefing", widget=st.text_area, label="What the players are told", placeholder=hint, height=180, help=None)
    show(*(Text(warning.text, "warning") for warning in plot_warnings(scenario) if warning.place is None))
    control("notes", widget=st.text_area, label="Your notes, which they never see", height=140, help=None)
