"""Armies: a control for each modifier, under the odds that they move."""

import streamlit as st

from warcouncil.pages.kit.answers import show_later
from warcouncil.pages.kit.controls import control, list_editor, round_number_slider
from warcouncil.pages.kit.display import card, link_to, note, show
from warcouncil.pages.kit.widgets import tabs
from warcouncil.pages.odds.board import odds_board
from warcouncil.pages.odds.glance import odds_alone
from warcouncil.pages.prepare.armies.champions import champions
from warcouncil.reports.blocks.document import Heading
from warcouncil.reports.words.armies import army_heading, how_reckoned, starting_track
from warcouncil.scenario.armies import RATINGS, Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES, Side

STYLES = ("odds/board.css", "prepare/armies/armies.css", "table/rulings/edits_offer.css")


def page(scenario: BattleScenario) -> None:
    for_each_side = {"Armies": _ratings, "Modifiers": _modifiers, "Champions": champions, "Names": _names}
    odds_board(scenario)
    label, tab = tabs("armies tab", [*for_each_side, "Options"])
    with tab:
        if label == "Options":
            _rules(scenario)
            return
        for column, side in zip(st.columns(2), SIDES, strict=True):
            with column, st.container(key=side, border=True, gap="xsmall"):
                show(*army_heading(scenario, side))
                for_each_side[label](scenario, side)
        if label == "Armies":
            show_later(lambda: [*starting_track(scenario), *(how_reckoned(scenario) if odds_alone(scenario) else ())])


def _ratings(scenario: BattleScenario, side: Side) -> None:
    with st.container(key=f"sliders-{side}", horizontal=True, vertical_alignment="bottom"):
        round_number_slider(side, "size")
        for key in (*RATINGS, "fortifications", "break_point"):
            control(side, key)
    control(side, "commander_killed")


def _modifiers(scenario: BattleScenario, side: Side) -> None:
    note("Anything else that helps or hinders this army, for the whole battle or for some turns.")
    for at in list_editor((side, "modifiers"), "a modifier", lambda: Modifier(label="New modifier", value=1)):
        with st.container(key=f"fields-{side}-modifier-{at[-1]}", horizontal=True, vertical_alignment="bottom"):
            control(*at, "label")
            control(*at, "value")
        with st.container(key=f"numbers-{side}-modifier-{at[-1]}", horizontal=True, vertical_alignment="bottom"):
            control(*at, "from_turn", slider=False)
            control(*at, "to_turn", placeholder="The end")
            control(*at, "secret")


def _names(scenario: BattleScenario, side: Side) -> None:
    control(side, "name")
    control(side, "commander", placeholder="Unnamed")


def _rules(scenario: BattleScenario) -> None:
    rules, under_way = st.columns(2)
    with rules, card("optional-rules"):
        show(Heading("Optional rules"))
        for key in ("curve", "overwhelming_forces", "spell_slots", "turn_limit"):
            control("rules", key)
        note("For Variable Morale, move an army's break point on the Armies tab.")
        link_to("house-rules", "More switches, on the Rules page")
    with under_way, card("under-way"):
        show(Heading("A battle already under way"), *starting_track(scenario))
        low, high = 1 - scenario.allies.break_point, scenario.enemy.break_point - 1
        if low < high:
            control("start", "track", min_value=low, max_value=high)
        control("start", "last_winner")
