"""Armies: a control for each modifier, under the exact odds that they move."""

import streamlit as st

from warcouncil.pages.kit.controls import control, entries, number, row
from warcouncil.pages.kit.display import link_to, note, show
from warcouncil.pages.kit.widgets import tabs
from warcouncil.pages.parts.odds import exact_odds_panel
from warcouncil.reports.document import Heading
from warcouncil.scenario.armies import RATINGS, Army, Champion, Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.fields import say
from warcouncil.scenario.heroes import SIDES

_SIZES = [step * 10**power for power in range(4) for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)] + [100_000]


def page(scenario: BattleScenario) -> None:
    exact_odds_panel(scenario)
    for_each_side = {"Armies": _ratings, "Modifiers": _modifiers, "Champions": _champions, "Names": _names}
    label, tab = tabs("armies tab", [*for_each_side, "Rules"])
    with tab:
        if label == "Rules":
            _rules(scenario)
            return
        for column, side, army in zip(st.columns(2, gap="large"), SIDES, scenario.armies, strict=True):
            with column, st.container(key=side, gap="xsmall"):
                show(Heading(army.name if army.name == say(side) else f"{army.name} ({side})"))
                for_each_side[label](side, army)


def _ratings(side: str, army: Army) -> None:
    with st.container(key=f"sliders-{side}", horizontal=True):
        sizes = sorted({*_SIZES, army.size})
        control(side, "size", widget=st.select_slider, options=sizes, format_func="{:,}".format)
        for key in (*RATINGS, "fortifications", "break_point"):
            control(side, key)
    control(side, "commander_killed")


def _modifiers(side: str, army: Army) -> None:
    note("Anything else that helps or hinders this army, for the whole battle or for some turns.")
    for at in entries((side, "modifiers"), "a modifier", lambda: Modifier(label="New modifier", value=1)):
        control(*at, "label")
        control(*at, "value")
        with row():
            number(*at, "from_turn")
            control(*at, "to_turn", placeholder="The end")


def _champions(side: str, army: Army) -> None:
    note("They meet the other side's heroes in FIGHTs, so they leave the armies' own odds as they are.")
    new = Champion(name=f"Champion {len(army.champions) + 1}", attack_bonus=4)
    for at in entries((side, "champions"), "a champion", lambda: new):
        with row():
            control(*at, "name")
            control(*at, "kind")
        with row():
            number(*at, "attack_bonus")
            number(*at, "damage_dice")
    for key in ("champion_bonus", "guard_bonus", "commander_engagement"):
        control(side, key)


def _names(side: str, army: Army) -> None:
    control(side, "name")
    control(side, "size", label="Exact size")


def _rules(scenario: BattleScenario) -> None:
    rules, under_way = st.columns(2, gap="large")
    with rules:
        show(Heading("Optional rules"))
        for key in ("curve", "overwhelming_forces", "spell_slots", "turn_limit"):
            control("rules", key)
        note("For Variable Morale, move an army's break point on the Armies tab.")
        link_to("house-rules", "More switches, under House rules")
    with under_way:
        show(Heading("A battle already under way"))
        low, high = 1 - scenario.allies.break_point, scenario.enemy.break_point - 1
        if low < high:
            control("start", "track", min_value=low, max_value=high)
        control("start", "last_winner")
