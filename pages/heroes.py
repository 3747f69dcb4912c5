"""Heroes: the party, its groups and its tactics, beside the risk that they add up to."""

from itertools import count

import streamlit as st

from warcouncil.analysis.risk import leader_of
from warcouncil.errors import within
from warcouncil.pages.kit.controls import control, number, remove_button, row, set_value
from warcouncil.pages.kit.display import link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, button, pick, tabs
from warcouncil.pages.parts.odds import glance, party_risk
from warcouncil.pages.parts.party import party_file, party_grid
from warcouncil.reports.document import Heading, Text
from warcouncil.reports.odds import batch_headline
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.fields import value_at
from warcouncil.scenario.heroes import MAX_HEROES
from warcouncil.scenario.presets import CLASSES, MAX_LEVEL, preset


def page(scenario: BattleScenario) -> None:
    editor, answer = st.columns([5, 4], gap="large")
    with editor:
        parts = {"Party": _party, "Tactics": _tactics, "Details": _details, "Spreadsheet": party_file}
        label, tab = tabs("heroes tab", list(parts))
        with tab:
            parts[label](scenario)
    with answer:
        control("rules", "damage_die", format="d%d")
        if not scenario.heroes:
            show(Text("No heroes yet. Add one to see what the battle risks and earns for them.", "lead"))
        elif summary := glance(scenario):
            show(batch_headline(summary), *party_risk(summary))
            link_to("risk", "Compare the engagement levels")


def _add_hero() -> None:
    choices, scenario = session().choices, session().view.scenario
    heroes, kind = value_at(scenario, ("heroes",)), choices["class"]
    unused = (name for n in count(1) if (name := f"{kind} {n}" if n > 1 else kind) not in {h.name for h in heroes})
    descending = value_at(scenario, ("rules", "armor")) == "descending"
    hero = preset(kind, within("Level", choices["level"], 1, MAX_LEVEL), descending=descending)
    set_value(("heroes",), [*heroes, dict(hero) | {"name": choices.get("new name", "").strip() or next(unused)}])
    choices.pop("new name", None)


def _party(scenario: BattleScenario) -> None:
    with st.container(key="new-hero"), row():
        ask("new name", st.text_input, "New hero's name", "", help="Leave it empty to name them after their class.")
        pick("class", "Class", list(CLASSES), help="Figures of our own to start from.", filter_mode=None)
        ask("level", st.number_input, "Level", 5, help=f"From 1 to {MAX_LEVEL}. It sets the figures.")
        button("Add hero", _add_hero, type="primary", disabled=len(scenario.heroes) == MAX_HEROES)
    if scenario.heroes:
        party_grid(scenario)


def _chosen(scenario: BattleScenario) -> int | None:
    if not scenario.heroes:
        note("Add a hero on the Party tab first.")
        return None
    return pick("hero", "Hero", range(len(scenario.heroes)), lambda at: scenario.heroes[at].name)


def _tactics(scenario: BattleScenario) -> None:
    if (hero := _chosen(scenario)) is None:
        return
    leader = leader_of(scenario, hero)
    note("Tactics are War Council's own addition: they make this hero's choices in sampled battles.")
    if leader != hero:
        note(f"This group follows {scenario.heroes[leader].name}'s choices; only the two thresholds are each hero's.")
    with row():
        for key in ("engagement", "when_winning", "when_losing"):
            control("heroes", leader, "tactics", key)
    with row():
        for key in ("fights", "gambits"):
            control("heroes", leader, "tactics", key)
    for key in ("fall_back_below", "retire_below"):
        control("heroes", hero, "tactics", key)


def _details(scenario: BattleScenario) -> None:
    if (hero := _chosen(scenario)) is None:
        return
    with row():
        for key in ("name", "group", "side"):
            control("heroes", hero, key)
    with row():
        for key in ("attack_bonus", "armor_class", "hit_points"):
            number("heroes", hero, key)
    show(Heading("For gambits and spells"))
    for keys in (("traits", "spell_slots"), ("save_chance", "shot_chance")):
        with row():
            for key in keys:
                control("heroes", hero, key)
    remove_button(("heroes",), hero, "Remove this hero")
