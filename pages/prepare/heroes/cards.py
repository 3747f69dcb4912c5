"""The party as a card for each unit. A hero's card opens into a form for all that they are."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.pages.kit.controls import control, field_control, in_scenario, row, set_value
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button, watch
from warcouncil.pages.prepare.heroes.grid import SlotsGrid
from warcouncil.pages.prepare.heroes.group_cost import cost_of_a_group
from warcouncil.pages.prepare.heroes.regrouping import edit_party
from warcouncil.reports.blocks.pieces import Label, Line, Span
from warcouncil.reports.words.party import group_tactics, hero_card
from warcouncil.rules.battle.setup import units_of
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.edits.party import with_allegiance, with_party
from warcouncil.scenario.fields import say, value_at
from warcouncil.scenario.hero_fields import keys_in
from warcouncil.scenario.heroes import Hero, Side
from warcouncil.text import as_markdown

_OPEN = State[int | tuple[Side, str] | None](None, "battle")  # whose form is open: a hero's place, or a group
_SHORT = {engagement: say(engagement) for engagement in ENGAGEMENTS} | {"heavily_engaged": "Heavy"}


def party_cards(scenario: BattleScenario) -> dict[int, DeltaGenerator]:
    """Draws the cards. For each hero it returns an empty place, to be filled once their fate is worked out."""
    fates = {}
    with st.container(gap="xsmall"):
        for unit in units_of(scenario.heroes):
            with card(f"party-unit-{unit.first}", gap="xsmall"):
                if len(unit.members) > 1:
                    _group(scenario, unit.first)
                for hero in unit.members:
                    fates[hero] = _hero_line(scenario, hero, list(unit.members))
                    if _OPEN.get() == hero:
                        with st.container(key="party-form"):
                            _form(scenario, hero, list(unit.members))
                if len(unit.members) > 1:
                    cost_of_a_group(scenario, unit.members)
        if scenario.heroes:
            note("The pencil opens a hero's figures and tactics. The eye keeps them secret from the players.")
    return fates


def _group(scenario: BattleScenario, first_member: int) -> None:
    """Draws a group's line, and the form for its tactics if that is open."""
    hero = scenario.heroes[first_member]
    group = hero.side, hero.group
    with st.container(key=f"party-line-group-{first_member}", horizontal=True, vertical_alignment="center"):
        show(Line([Span(hero.group, icon="groups", style="name")]))
        _engagement(scenario, first_member, hero.group)
        with st.container(key=f"party-fate-group-{first_member}"):
            note(group_tactics(hero.tactics))
        with st.container(key=f"party-actions-group-{first_member}", horizontal=True, horizontal_alignment="right"):
            _pencil(group, f"the tactics of {as_markdown(hero.group)}")
    if _OPEN.get() == group:
        with st.container(key="party-group-form"):
            show(Label(f"Tactics for all of {hero.group}"))
            _unit_choices(first_member)
            button("Done", partial(_OPEN.set, None), type="primary")


def _pencil(whose: int | tuple[Side, str], label: str) -> None:
    is_open = _OPEN.get() == whose
    button(
        f"Close {label}" if is_open else f"Edit {label}",
        partial(_OPEN.set, None if is_open else whose),
        f"edit {whose}",
        icon=":material/expand_less:" if is_open else ":material/edit:",
        type="tertiary",
    )


def _hero_line(scenario: BattleScenario, place: int, members: list[int]) -> DeltaGenerator:
    hero = scenario.heroes[place]
    name = as_markdown(hero.name)
    with st.container(key=f"party-line-{place}", horizontal=True, vertical_alignment="center"):
        show(hero_card(hero, alone=len(members) == 1))
        if len(members) == 1:
            _engagement(scenario, place, hero.name)
        fate = st.container(key=f"party-fate-{place}")
        with st.container(key=f"party-actions-{place}", horizontal=True, gap=None, width="content"):
            button(
                f"Show {name} to the players" if hero.secret else f"Keep {name} secret",
                partial(set_value, ("heroes", place, "secret"), not hero.secret),
                f"secret {place}",
                icon=":material/visibility_off:" if hero.secret else ":material/visibility:",
                type="primary" if hero.secret else "tertiary",
            )
            _pencil(place, name)
    return fate


def _engagement(scenario: BattleScenario, leader: int, unit_name: str) -> None:
    watch(
        f"engagement {leader}",
        partial(set_value, ("heroes", leader, "tactics", "engagement")),
        st.segmented_control,
        f"Engagement of {as_markdown(unit_name)}",
        ENGAGEMENTS,
        default=scenario.heroes[leader].tactics.engagement,
        format_func=_SHORT.__getitem__,
        required=True,
        label_visibility="collapsed",
    )


def _form(scenario: BattleScenario, place: int, members: list[int]) -> None:
    hero, at = scenario.heroes[place], ("heroes", place)
    with row():
        for key in keys_in("who"):
            if key in ("group", "side"):
                _allegiance(place, key)
            else:
                control(*at, key)
    with row():
        for key in keys_in("figures"):
            control(*at, key, slider=False)
    _tactics(scenario, place, members)
    show(Label("For gambits"))
    with row():
        for key in keys_in("gambits"):
            control(*at, key, slider=False)
    show(Label("Spell slots of each level"))
    SlotsGrid(place).draw()
    if hero.spell_slots and not scenario.rules.spell_slots:
        note("Slots count only with the Spell slots rule, which is off in this battle.")
    with row():
        button("Done", partial(_OPEN.set, None), type="primary")
        button("Remove this hero", partial(_remove, place), type="tertiary", icon=":material/delete:")


def _allegiance(place: int, key: str) -> None:
    def apply(value: str) -> None:
        current = session()
        as_typed = with_value(current.address.scenario, ("heroes", place, key), value)
        edit_party(with_allegiance, place, key, value)
        if current.address.scenario != as_typed:  # a group's own spelling, or its tactics, came into it
            current.redraw()

    field_control(replace(in_scenario("heroes", place, key), apply=apply))


def _tactics(scenario: BattleScenario, place: int, members: list[int]) -> None:
    """Draws a hero's tactics. Those that a group shares are in the group's own form."""
    hero, is_alone = scenario.heroes[place], len(members) == 1
    show(Label("Tactics"))
    if is_alone:
        _unit_choices(place)
    else:
        note(f"{hero.name} fights by the tactics of {hero.group}. Only those below are their own.")
    with st.container(key="party-thresholds", horizontal=True):
        for key in keys_in("own tactics"):
            control("heroes", place, "tactics", key)
    if not is_alone:
        button("Change the group's tactics", partial(_OPEN.set, (hero.side, hero.group)), icon=":material/groups:")


def _unit_choices(first_member: int) -> None:
    note("These make the choices in sampled battles, and are War Council's own addition.")
    with row():
        for key in keys_in("unit's tactics"):
            control("heroes", first_member, "tactics", key)


def _remove(place: int) -> None:
    current = session()
    heroes: tuple[Hero, ...] = value_at(current.address.scenario, ("heroes",))
    current.edit(with_party, [hero for at, hero in enumerate(heroes) if at != place])
    current.notices.append(f"{heroes[place].name} was removed. Back undoes it.")
    _OPEN.clear()
    current.redraw()  # each control below now stands for the next hero
