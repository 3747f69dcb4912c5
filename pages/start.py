"""Start: the scenario's answer, and the ways to open, save and send one."""

from functools import partial

import streamlit as st

from warcouncil.analysis.budget import odds_of
from warcouncil.harvest.exact import harvest_odds
from warcouncil.pages.kit.controls import control, row
from warcouncil.pages.kit.display import link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, upload, watch
from warcouncil.pages.parts.odds import exact_odds_panel, glance, odds_bar, party_risk
from warcouncil.pages.parts.share import SYSTEMS, open_scenario, share
from warcouncil.reports import harvest, names
from warcouncil.reports.cells import chance
from warcouncil.reports.document import Heading, Text
from warcouncil.reports.odds import batch_headline
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.files import Scenario, from_toml
from warcouncil.scenario.harvest import Clash, Foe, HarvestScenario, Roller
from warcouncil.scenario.loading import bundled
from warcouncil.text import as_markdown, percent

_NEW_SERIES = HarvestScenario(
    heroes=(Roller(name="Hero 1", level=3),), clashes=(Clash(name="Clash 1", foes=(Foe(level=3, count=100),)),)
)


def page(scenario: Scenario) -> None:
    answer, files = st.columns([3, 2], gap="large")
    with answer:
        if isinstance(scenario, BattleScenario):
            _battle_answer(scenario)
        else:
            show(*harvest.odds_blocks(harvest_odds(scenario)))
            link_to("harvest", "Change the clashes")
        with st.container(key="about"):
            show(Heading("About this scenario"))
            control("name")
            control("notes", widget=st.text_area)
    with files:
        _open()
        share()
    note(
        "The rules are from “A War Over Battles” and “A Harvest of Men”. The standard chart, rolled FIGHTs, "
        "tactics, and Harvest's verdicts and tolls are War Council's own."
    )


def _battle_answer(scenario: BattleScenario) -> None:
    if scenario.heroes and (summary := glance(scenario)):
        alone = percent(odds_of(scenario).allies, exact=True)
        show(batch_headline(summary))
        st.html(odds_bar(scenario, summary.allies.value, summary.enemy.value, exact=False))
        method = f"With the heroes, {names.army(scenario, 0)}: {chance(summary.allies)}. Without them: {alone}, exact."
        show(Text(method, "note"), Heading("Each hero's risk"), *party_risk(summary))
    else:
        exact_odds_panel(scenario)
    with row():
        link_to("armies", "Change the armies")
        link_to("heroes", "Change the party" if scenario.heroes else "Add heroes")
        link_to("battle", "Watch one battle")


def _open() -> None:
    examples = bundled()
    show(Heading("Open a scenario"))
    watch(
        "example",
        lambda name: open_scenario(examples[name]) if name else None,
        st.selectbox,
        "A bundled scenario",
        sorted(examples, key=lambda name: examples[name].system),
        index=None,
        format_func=lambda name: f"{examples[name].name} ({SYSTEMS[examples[name].system]})",
        placeholder="Choose one",
        filter_mode=None,
        help="Each shows something different. Your own changes are set aside, not lost.",
    )
    upload("A scenario file", "scenario file", lambda content: open_scenario(from_toml(content)), "TOML, up to 256 KB.")
    with row():
        button("Start a new battle", partial(open_scenario, BattleScenario(), "armies"), icon=":material/add:")
        button("Start a new Harvest series", partial(open_scenario, _NEW_SERIES), icon=":material/add:")
        for place, kept in enumerate(session().shelf):
            label = f"Go back to {as_markdown(kept.name)}"
            button(label, partial(open_scenario, kept), f"unshelve {place}", icon=":material/undo:", wrap=True)
