"""What the players' link opens: the briefing, then one hero's four choices. It has none of the GM's pages."""

from functools import partial

import streamlit as st

from warcouncil.analysis.plans import current_plan
from warcouncil.analysis.risk import holding
from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.parts import player_harvest, player_more
from warcouncil.pages.parts.odds import glance
from warcouncil.pages.parts.player_steps import go_to, hero_picked, pick_hero, screen, top_line
from warcouncil.pages.parts.risk_parts import levels
from warcouncil.pages.parts.tap_card import tap_card
from warcouncil.reports import players as reports
from warcouncil.reports.document import Heading, Text
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.files import Scenario


def page(scenario: Scenario) -> None:
    with st.container(key="player", gap="xsmall"):
        if not isinstance(scenario, BattleScenario):
            player_harvest.screens(scenario)
            return
        hero = hero_picked([hero.name for hero in scenario.heroes])
        if hero is None:
            _who_are_you(scenario)
        elif screen() in player_more.SCREENS:
            top_line(scenario.name, "Back", partial(go_to, ""))
            player_more.SCREENS[screen()](scenario, hero)
        else:
            top_line(scenario.name, "Not you?", partial(pick_hero, ""))
            _how_deep(scenario, hero)


def _who_are_you(scenario: BattleScenario) -> None:
    top_line("War Council")
    show(*reports.briefing(scenario.name, scenario.briefing))
    if summary := glance(scenario):
        show(reports.odds_bar(summary))
    if scenario.heroes:
        show(Heading("Who are you?"))
    else:
        show(Text("This battle has no heroes yet. Ask the GM for a link with the party in it.", "warning"))
    for place, hero in enumerate(scenario.heroes):
        tap_card(reports.hero_card(scenario, hero), hero.name, partial(pick_hero, hero.name), f"hero-{place}")
    show(*reports.HOW_IT_WORKS)


def _how_deep(scenario: BattleScenario, hero: int) -> None:
    show(reports.question(scenario, hero))
    if not scenario.heroes[hero].starting_hit_points:
        show(Text("You start this battle with no hit points, so you take no part in it.", "warning"))
        return
    found = levels(scenario, hero)
    if not found:
        return
    chosen = reports.chosen_level(current_plan(scenario, hero))
    for level, stakes in found.items():
        card = reports.level_card(scenario, level, stakes, level == chosen)
        tap_card(card, spoken(level), partial(session().edit, holding, hero, level), f"level-{level}")
    show(*reports.beside_the_cards(scenario, hero))
    button("Send this plan to the GM", partial(go_to, "send"), type="primary", width="stretch")
    with st.container(key="player-more", horizontal=True, horizontal_alignment="distribute", gap="xxsmall"):
        for name, label in player_more.LINKS.items():
            button(label, partial(go_to, name), f"more {name}", type="tertiary")
