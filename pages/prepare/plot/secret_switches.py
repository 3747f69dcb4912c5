"""One tap to keep something from the players."""

from dataclasses import replace
from typing import Any

import streamlit as st

from warcouncil.pages.kit.controls import field_control, in_scenario
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.widgets import widget_key
from warcouncil.reports.blocks.pieces import Label
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.fields import Path
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.secrets import Secrets, secrets_kept
from warcouncil.text import as_markdown, signed


def secret_switches(scenario: BattleScenario) -> None:
    """A switch for everything in the scenario that can be secret."""
    secrets = secrets_kept(scenario)
    note(
        "The players' link has no trace of a secret, in its words or its odds. At the table, they learn of it when it "
        "first comes into play. A switch that cannot be moved follows another secret."
    )
    with st.container(key="secret-switches", gap="xsmall"):
        if scenario.events:
            show(Label("Events"))
        for place, event in enumerate(scenario.events):
            event_switch(scenario, place, secrets, event.name)
        for side in reversed(SIDES):
            _army(scenario, side, secrets)
        if scenario.gambits:
            show(Label("Your own gambits"))
        for place, gambit in enumerate(scenario.gambits):
            _switch(("gambits", place), gambit.name, gambit.secret, follows=gambit.id in secrets.gambits)


def event_switch(scenario: BattleScenario, place: int, secrets: Secrets, label: str) -> None:
    _switch(("events", place), label, scenario.events[place].secret, follows=place in secrets.events)


def _army(scenario: BattleScenario, side: Side, secrets: Secrets) -> None:
    army = scenario.army(side)
    heroes = [(place, hero) for place, hero in enumerate(scenario.heroes) if hero.side == side]
    if army.modifiers or scenario.roster(side) or heroes:
        show(Label(army.name))
    for place, modifier in enumerate(army.modifiers):
        _switch(
            (side, "modifiers", place), f"{modifier.label or 'A modifier'}, {signed(modifier.value)}", modifier.secret
        )
    for place, champion in enumerate(army.champions):
        _switch((side, "champions", place), f"{champion.name}, a champion", champion.secret)
    for at, event in enumerate(scenario.events):
        for place, champion in enumerate(event.on(side).champions):
            path = ("events", at, side, "champions", place)
            follows = (side, scenario.roster_places(side, at)[place]) in secrets.champions
            _switch(path, f"{champion.name}, a champion who joins later", champion.secret, follows=follows)
    for place, hero in heroes:
        _switch(("heroes", place), f"{hero.name}, a hero", hero.secret)


def _switch(path: Path, label: str, marked: bool, *, follows: bool = False) -> None:
    """A thing that is not `marked`, but `follows` another secret, shows as on and cannot be switched off."""
    target, locked = in_scenario(*path, "secret"), follows and not marked
    settings: dict[str, Any] = {"disabled": locked, "key": f"{widget_key(target.name)}-{locked}", "help": None}
    field_control(replace(target, value=marked or locked), label=as_markdown(label), **settings)
