"""The controls that build a Harvest scenario."""

import streamlit as st

from warcouncil.pages.kit.controls import add_button, control, list_editor, remove_button, round_number_slider, row
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import pick, tabs
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Label, Span
from warcouncil.reports.harvest.odds import OURS, clash_chance, dc_arithmetic
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.rules.harvest.rules import SEVERITIES
from warcouncil.scenario.armies import LabelledBonus
from warcouncil.scenario.base import spoken
from warcouncil.scenario.harvest import Clash, Foe, HarvestScenario, Roller, Tolls, Verdicts

_SHOWN = State(0, "battle")  # of each list: the place of the entry whose controls are shown


def builder(scenario: HarvestScenario) -> None:
    parts = {"Clashes": _clashes, "Heroes": _heroes, "Troops": _blocks, "Rules": _rules}
    label, tab = tabs("builder tab", list(parts))
    with tab:
        parts[label](scenario)


def _choose(key: str, label: str, names: list[str], new: Clash | Roller, fewest: int = 0) -> int | None:
    """A select box over one of the scenario's lists, with buttons to add to it and take from it."""
    place = None

    def added() -> Clash | Roller:
        _SHOWN.of(key).set(len(names))
        return new

    with row():
        if names:
            place = pick(_SHOWN.of(key), label, range(len(names)), names.__getitem__, filter_mode=None)
        add_button((key,), "Add", added)
        if place is not None and len(names) > fewest:
            remove_button((key,), place)
    return place


def _clashes(scenario: HarvestScenario) -> None:
    new = scenario.clashes[-1].model_copy(update={"name": f"Clash {len(scenario.clashes) + 1}"})
    place = _choose("clashes", "Clash", [clash.name for clash in scenario.clashes], new, fewest=1) or 0
    clash, at = scenario.clashes[place], ("clashes", place)
    control(*at, "name")
    control(*at, "severity", widget=st.select_slider, options=SEVERITIES, format_func=spoken)
    with st.container(key="clash-odds"):
        odds = harvest_odds(scenario).clashes[place]
        show(Span(dc_arithmetic(clash, scenario.rules.dc_scale), style="bold"), Text(clash_chance(odds), "note"))
    show(Label("The foes actually faced"))
    for foe in list_editor((*at, "foes"), "foes", lambda: Foe(level=3, count=100), fewest=1):
        control(*foe, "name")
        with st.container(horizontal=True, key=f"fields-foe-{foe[-1]}"):
            control(*foe, "level")
            round_number_slider(*foe, "count")
    for key, title, noun in (
        ("dc_modifiers", "On the DC", "a DC modifier"),
        ("roll_modifiers", "On each die", "a roll modifier"),
    ):
        show(Label(title))
        for modifier in list_editor((*at, key), noun, lambda: LabelledBonus(label="New modifier", value=1)):
            with st.container(horizontal=True, key=f"fields-{key}-{modifier[-1]}"):
                control(*modifier, "label")
                control(*modifier, "value")


def _rollers(key: str, noun: str, rollers: tuple[Roller, ...]) -> None:
    new = Roller(name=f"{noun} {len(rollers) + 1}", level=rollers[-1].level if rollers else 3)
    if (place := _choose(key, noun, [roller.name for roller in rollers], new)) is not None:
        for field in Roller.model_fields:
            control(key, place, field)


def _heroes(scenario: HarvestScenario) -> None:
    _rollers("heroes", "Hero", scenario.heroes)


def _blocks(scenario: HarvestScenario) -> None:
    note("Each block of troops rolls a pool of its own, as a hero does.")
    _rollers("blocks", "Block", scenario.blocks)


def _rules(scenario: HarvestScenario) -> None:
    control("rules", "dc_scale")
    show(Label("Verdicts, by the share of all dice that succeed"), OURS)
    with st.container(horizontal=True, key="fields-verdicts"):
        for key in Verdicts.model_fields:
            control("verdicts", key)
    show(Label("Tolls, by a roller's own failures"))
    with st.container(horizontal=True, key="fields-tolls"):
        for key in Tolls.model_fields:
            control("tolls", key)
