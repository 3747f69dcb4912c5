"""What the players' link opens: the briefing, then one hero's four choices. It has none of the GM's pages."""

from functools import partial

import streamlit as st

from warcouncil.analysis.player.plans import current_plan
from warcouncil.analysis.player.risk import held
from warcouncil.pages.kit.answers import show_later, steady_container
from warcouncil.pages.kit.display import problem, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.odds.glance import usual_batch
from warcouncil.pages.odds.hero_risk import stakes_by_level, stakes_with
from warcouncil.pages.player import harvest as player_harvest
from warcouncil.pages.player import more as player_more
from warcouncil.pages.player.mix import keep_mix, mix_of
from warcouncil.pages.player.steps import go_to, hero_picked, pick_hero, screen, top_line
from warcouncil.pages.player.tap_card import tap_card
from warcouncil.pages.player.tried_plan import try_plan, with_tried_plan
from warcouncil.pages.start.opening import open_scenario
from warcouncil.reports.blocks.bars import Working
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.reports.blocks.pieces import Headline
from warcouncil.reports.players import battle as reports
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.heroes import Tactics

STYLES = ("player/player.css",)
_FIRST_ORDERS = State[Tactics](lasts="battle")  # of each hero, as their cards were first shown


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
            player_more.SCREENS[screen()](with_tried_plan(scenario, hero), hero)
        else:
            top_line(scenario.name, "Not you?", partial(pick_hero, ""))
            _how_deep(with_tried_plan(scenario, hero), hero)


def link_did_not_open(cause: str) -> None:
    """Shows only why the link failed, since a player could take the example's figures for their own battle's."""
    with st.container(key="player", gap="xsmall"):
        top_line("War Council")
        show(Headline("This link did not open"))
        problem(cause)
        button("Open War Council with an example", partial(open_scenario, session().address.scenario, ""))


def _who_are_you(scenario: BattleScenario) -> None:
    top_line("War Council")
    show(*reports.briefing(scenario.name, scenario.briefing))
    with steady_container("chances"):
        show_later(lambda: reports.chances(summary) if (summary := usual_batch(scenario)) else [Working()])
    if scenario.heroes:
        show(Heading("Who are you?"))
    else:
        show(Text("This battle has no heroes yet. Ask the GM for a link with the party in it.", "warning"))
    for place, hero in enumerate(scenario.heroes):
        tap_card(reports.hero_card(scenario, hero), hero.name, partial(pick_hero, hero.name), f"hero-{place}")
    show(*reports.how_it_works(scenario))


def _how_deep(scenario: BattleScenario, hero: int) -> None:
    show(reports.question(scenario, hero))
    if not scenario.heroes[hero].starting_hit_points:
        show(reports.TAKES_NO_PART)
        return
    found = stakes_by_level(scenario, hero)
    if not found:
        return
    plan = current_plan(scenario, hero)
    chosen, mix = reports.chosen_level(plan), mix_of(scenario, hero)

    def stay_at(level: Engagement) -> None:
        if mix:
            keep_mix(scenario, hero, mix)
        try_plan(scenario, hero, held(plan, level))

    with st.container(key="player-cards", gap="xxsmall" if mix else "xsmall"):
        for level, stakes in found.items():
            card = reports.level_card(scenario, level, stakes, level == chosen)
            tap_card(card, spoken(level), partial(stay_at, level), f"level-{level}")
        if mix and (mixed := stakes_with(scenario, hero, mix)):
            card = reports.mix_card(scenario, mix, mixed, chosen is None)
            tap_card(card, "Your mix", partial(try_plan, scenario, hero, mix), "level-mix")
    orders = held(plan, "engaged")  # all of the plan but its engagement
    first_seen = _FIRST_ORDERS.of(hero).setdefault(orders)
    show(*reports.beside_the_cards(scenario, hero, orders_changed=orders != first_seen))
    button("Send this plan to the GM", partial(go_to, "send"), type="primary", width="stretch")
    with st.container(key="player-more", horizontal=True, horizontal_alignment="distribute", gap="xxsmall"):
        for name, label in player_more.LINKS.items():
            button(label, partial(go_to, name), f"more {name}", type="tertiary")
