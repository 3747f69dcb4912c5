"""Heroes: the party, its groups and its tactics, beside what the battle risks and earns for each."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from warcouncil.analysis.batch.summary import Summary
from warcouncil.errors import within
from warcouncil.pages.kit.answers import show_later
from warcouncil.pages.kit.controls import intervals_switch, row
from warcouncil.pages.kit.display import card, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, pick, tabs
from warcouncil.pages.odds.fit import offer_to_fit
from warcouncil.pages.odds.glance import usual_batch, win_chances
from warcouncil.pages.prepare.heroes.cards import party_cards
from warcouncil.pages.prepare.heroes.grid import PartyGrid
from warcouncil.pages.prepare.heroes.group_cost import cost_of_each_group
from warcouncil.pages.prepare.heroes.other_parties import other_parties
from warcouncil.pages.prepare.heroes.sheet import PARTY_TAB, SHEET_TAB, TABS, party_sheet
from warcouncil.reports.blocks.bars import Working
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.blocks.odds import OddsBar
from warcouncil.reports.blocks.pieces import Headline, Label
from warcouncil.reports.odds.battle import danger, heroes_table
from warcouncil.reports.odds.cells import chart_credit, sampled
from warcouncil.reports.words.damage import damage_roll
from warcouncil.reports.words.party import fate, who_falls
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.party import with_new_hero
from warcouncil.scenario.heroes import MAX_HEROES
from warcouncil.scenario.presets import CLASSES, MAX_LEVEL

STYLES = ("kit/grid.css", "odds/fit.css", "prepare/heroes/heroes.css", "table/rulings/edits_offer.css")
_GRID_TAB = "In a grid"
_NEW_NAME, _CLASS, _LEVEL = State(""), State[str](), State(5)  # of the next hero to be added


def page(scenario: BattleScenario) -> None:
    left, right = st.columns([3, 2], gap="medium", vertical_alignment="center")
    question, odds = left.container(key="heroes-question", gap=None), right.container(key="heroes-odds")
    with question:
        show(Headline("Who comes home?"))
    offer_to_fit(scenario)
    fates = {}
    label, tab = tabs(TABS, [PARTY_TAB, _GRID_TAB, SHEET_TAB])
    with tab:
        if label == SHEET_TAB:
            party_sheet(scenario)
        elif label == _GRID_TAB:
            PartyGrid().draw()
            note("Type, or paste a block of cells. Heroes with the same group name fight as one unit.")
            cost_of_each_group(scenario)
        else:
            fates = party_cards(scenario)
            _new_hero(scenario)
            other_parties()
    _footer(scenario)
    if not scenario.heroes:
        with question:
            show(Text("No heroes yet. Add one, or bring your own sheet or character files."))
        return
    with question:
        _from_the_batch(scenario, lambda summary: [Text(who_falls(summary))])
    for hero, place in fates.items():
        with place:
            show_later(partial(_fate, scenario, hero))
    with odds:
        show_later(partial(_odds, scenario))
    with st.expander("Every hero's figures"):
        _from_the_batch(scenario, _every_figure)
        intervals_switch()


def _from_the_batch(scenario: BattleScenario, blocks: Callable[[Summary], list[Block]]) -> None:
    show_later(lambda: blocks(summary) if (summary := usual_batch(scenario)) else [Working()])


def _fate(scenario: BattleScenario, hero: int) -> list[Block]:
    summary = usual_batch(scenario)
    return fate(scenario.heroes[hero], summary.hero(hero) if summary else None)


def _every_figure(summary: Summary) -> list[Block]:
    return [*danger(summary), heroes_table(summary), sampled(summary.battles), *chart_credit(summary.scenario)]


def _footer(scenario: BattleScenario) -> None:
    engagement, danger, foes = st.columns(3)
    with engagement, card("engagements", gap="xsmall", height="stretch"):
        show(Label("How deep do they fight?", "swords"))
        note(
            "A hero's engagement runs from Reserves, at the back, to Heavily Engaged, at the very front. "
            "Deeper costs more hit points, and earns more Reputation, which becomes XP."
        )
        if scenario.heroes:
            link_to("risk", "Compare the four")
    with danger, card("danger", gap="xsmall", height="stretch"):
        show(Label("How deadly is the field?", "casino"))
        note(f"A blow of two dice deals {damage_roll(2, scenario.rules)}. Armour comes off the roll first.")
        link_to("house-rules", "Set it by hand, under Switches")
    with foes, card("foes", gap="xsmall", height="stretch"):
        show(Label("Against whom, and for how long?", "skull"))
        note("A villain can come from a stat block. Once they are in, set the odds and the number of turns.")
        link_to("armies", "Add one, under Champions")
        link_to("what-if", "Aim at odds and a length")


def _odds(scenario: BattleScenario) -> list[Block]:
    return [Label("The odds, with these heroes"), OddsBar.of(scenario, win_chances(scenario))]


def _add_hero() -> None:
    level = within("Level", _LEVEL.get(), 1, MAX_LEVEL)
    session().edit(with_new_hero, _CLASS.get(), level, _NEW_NAME.get())
    _NEW_NAME.clear()


def _new_hero(scenario: BattleScenario) -> None:
    is_full = len(scenario.heroes) == MAX_HEROES
    with st.container(key="new-hero"), row():
        ask(_NEW_NAME, st.text_input, "New hero's name", placeholder="Optional")
        pick(_CLASS, "Class", list(CLASSES), help="Figures of our own to start from.", filter_mode=None)
        ask(_LEVEL, st.number_input, "Level", help=f"From 1 to {MAX_LEVEL}. It sets the figures.")
        button("Add hero", _add_hero, type="primary", icon=":material/add:", disabled=is_full)
    if is_full:
        note(f"A battle has at most {MAX_HEROES} heroes.")
