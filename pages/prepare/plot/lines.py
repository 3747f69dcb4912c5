"""The GM's own lines to read aloud, all in one place, and the setting that chooses ours."""

import streamlit as st

from warcouncil.pages.kit.controls import control
from warcouncil.pages.kit.display import note, show
from warcouncil.reports.blocks.pieces import Label
from warcouncil.scenario.base import HERO_BLANK
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.fields import Path
from warcouncil.scenario.heroes import SIDES


def lines_to_read(scenario: BattleScenario) -> None:
    note("Your lines are used in place of ours, in the tale and at the table. No players' link has them.")
    control("setting")
    _pair("The end", (), "victory", "defeat")
    note(f"Below, write {HERO_BLANK} for whoever it happens to. Each line is as secret as its champion or mission.")
    for side in reversed(SIDES):
        for place, champion in enumerate(scenario.army(side).champions):
            _pair(champion.name, (side, "champions", place), "entrance", "fall")
        for at, event in enumerate(scenario.events):
            for place, champion in enumerate(event.on(side).champions):
                _pair(champion.name, ("events", at, side, "champions", place), "entrance", "fall")
    for place, gambit in enumerate(scenario.gambits):
        if gambit.kind == "mission":
            _pair(gambit.name, ("gambits", place), "success", "failure")


def _pair(title: str, owner: Path, *keys: str) -> None:
    show(Label(title))
    for key, column in zip(keys, st.columns(2), strict=True):
        with column:
            control(*owner, key, widget=st.text_area, height=110)
