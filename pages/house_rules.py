"""House rules: the GM's own chart, deck, switches and party file."""

import streamlit as st

from warcouncil.analysis.budget import PAGE, affordable
from warcouncil.analysis.house import switch_effects
from warcouncil.pages.kit.controls import control
from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import tabs
from warcouncil.pages.kit.work import worked_out
from warcouncil.pages.parts.chart_editor import chart_editor
from warcouncil.pages.parts.gambit_cards import OWN_TAB, TABS, deck, own_gambits
from warcouncil.pages.parts.party import party_file
from warcouncil.reports.cells import chart_credit, sampled
from warcouncil.reports.document import Text
from warcouncil.reports.what_if import switch_effect
from warcouncil.scenario.battle import BattleScenario, Rules

_BATTLES = 20_000


def page(scenario: BattleScenario) -> None:
    parts = {"Chart": chart_editor, "Gambits": deck, OWN_TAB: own_gambits, "Switches": _switches, "Party": party_file}
    label, tab = tabs(TABS, list(parts))
    with tab:
        parts[label](scenario)


def _switches(scenario: BattleScenario) -> None:
    show(Text("Where the rules leave a choice, make it here. Beside each is what it would change."))
    battles = affordable(scenario, _BATTLES, PAGE, len(Rules.model_fields))
    measured = {}
    for key, field in Rules.model_fields.items():
        setting, measured[key] = st.container(border=True).columns(2, gap="large", vertical_alignment="center")
        with setting.container(gap="xxsmall"):
            control("rules", key, help=None)
            show(Text(str(field.description), "note"))
    # The controls come first, so that they answer at once while the effects are measured.
    for effect in worked_out(switch_effects, scenario, battles, session().view.seed) or ():
        with measured[effect.key]:
            show(*switch_effect(effect))
    show(sampled(battles, _BATTLES, " each way, on the same dice"), *chart_credit(scenario))
