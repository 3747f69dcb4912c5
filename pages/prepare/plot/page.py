"""Plot: the battle's scripted events, its briefing and its secrets, beside what they do to the odds."""

from functools import partial

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.analysis.alone import event_chances
from warcouncil.analysis.question import Question
from warcouncil.analysis.stats import Estimate
from warcouncil.files.links.addresses import link
from warcouncil.pages.frame.reach import app_address
from warcouncil.pages.kit.answers import answer, show_later
from warcouncil.pages.kit.controls import control
from warcouncil.pages.kit.display import link_to, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import tabs
from warcouncil.pages.odds.glance import odds_alone, usual_batch, win_chances
from warcouncil.pages.prepare.plot.event_cards import event_cards
from warcouncil.pages.prepare.plot.lines import lines_to_read
from warcouncil.pages.prepare.plot.secret_switches import secret_switches
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.blocks.pieces import Headline
from warcouncil.reports.odds.cells import method, sampled
from warcouncil.reports.odds.plot import event_figures, odds_cards
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.plot.secrets import for_players, secrets_of
from warcouncil.scenario.plot.warnings import plot_warnings
from warcouncil.server.workers.pool import PAGE

STYLES = ("prepare/plot/plot.css", "table/rulings/edits_offer.css")


def page(scenario: BattleScenario) -> None:
    show(Headline("What happens in this battle?", "A wall falls, riders come, the sun rises. Write it as sentences."))
    plot, odds = st.columns([3, 2], gap="large")
    figure_slots = []
    with plot:
        others = {"Briefing": _briefing, "Lines": lines_to_read, "Secrets": secret_switches}
        label, tab = tabs("plot tab", ["Events", *others])
        with tab:
            if label == "Events":
                figure_slots = event_cards(scenario)
            else:
                others[label](scenario)
    with odds, st.container(key="in-view", gap="xsmall"):
        _odds(scenario)
    worths = answers.event_worths(scenario, session().address.seed)
    for place, slot in enumerate(figure_slots):
        with slot:
            show_later(partial(_event_figures, scenario, place, worths))


def _odds(scenario: BattleScenario) -> None:
    told = for_players(scenario) if secrets_of(scenario) else scenario

    def cards() -> list[Block]:
        blocks = odds_cards(scenario, win_chances(scenario), win_chances(told))
        if scenario.heroes:
            return [*blocks, sampled(answers.BATTLES, ", with the heroes")]
        return [*blocks, method(scenario)] if odds_alone(scenario) else blocks

    show_later(cards)
    with st.container(horizontal=True, vertical_alignment="center"):
        players = link(scenario, app_address(), players=True, seed=session().address.seed)
        st.link_button("See the players' screen", players, icon=":material/visibility:")
        link_to("what-if", "Tune the odds")


def _event_figures(scenario: BattleScenario, place: int, worths: Question[list[Estimate]]) -> list[Block]:
    happens = None
    if scenario.heroes and (summary := usual_batch(scenario)):
        happens = summary.events[place].chance
    elif not scenario.heroes and (odds := odds_alone(scenario)):
        happens = event_chances(odds)[place]
    found = answer(worths, PAGE)
    return event_figures(scenario, happens, found[place] if found else None)


def _briefing(scenario: BattleScenario) -> None:
    hint = "What is at stake, who leads, and what they must do to win."
    control("briefing", widget=st.text_area, label="What the players are told", placeholder=hint, height=180, help=None)
    show(*(Text(warning.text, "warning") for warning in plot_warnings(scenario) if warning.place is None))
    control("notes", widget=st.text_area, label="Your notes, which they never see", height=140, help=None)
