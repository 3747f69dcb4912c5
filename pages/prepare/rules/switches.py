"""The rules' switches, in groups, each beside what it would change."""

from functools import partial

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.analysis.question import Question
from warcouncil.analysis.what_if.house import SwitchEffect, other_setting
from warcouncil.pages.kit.answers import answer, show_later
from warcouncil.pages.kit.controls import control, row
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.reports.blocks.bars import Working
from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds.cells import chart_credit, sampled
from warcouncil.reports.odds.house_rules import switch_effect, usual_losses
from warcouncil.scenario.battle import BattleScenario, Losses, Rules
from warcouncil.server.workers.pool import PAGE

_GROUPS = {
    "The armies": ("deeds", "curve", "overwhelming_forces", "retire_morale_dip", "turn_limit"),
    "Damage and spells": ("damage_die", "damage_scale", "armor", "armor_applies", "spell_slots", "slot_counts"),
}
_ALL_THE_REST = "The heroes' turn"  # so a new rule is shown without being listed here


def switches(scenario: BattleScenario) -> None:
    note("Where the rules leave a choice, make it here. Beside each is what the other setting would do to this battle.")
    listed = {key for keys in _GROUPS.values() for key in keys}
    groups = _GROUPS | {_ALL_THE_REST: tuple(key for key in Rules.model_fields if key not in listed)}
    measured = {}
    for title, keys in groups.items():
        with card(f"switches-{keys[0]}", gap="xsmall"):
            show(Label(title))
            for key in keys:
                line = st.container(key=f"rule-line-{key}")
                setting, measured[key] = line.columns(2, gap="large", vertical_alignment="center")
                with setting.container(gap="xxsmall"):
                    control("rules", key, help=None, label="Deeds (our own)" if key == "deeds" else "")
                    note(str(Rules.model_fields[key].description))
    with card("switches-losses", gap="xsmall"):
        show(Label("Losses (our own)"))
        note("The share of each army that is lost by the end. It counts in the next battle, and never in this one.")
        rates, toll = st.columns(2, gap="large", vertical_alignment="center")
        with rates, row():
            for key in Losses.model_fields:
                control("losses", key, slider=False)
    seed = session().address.seed
    losses, effects = answers.mean_losses(scenario, seed), answers.switch_effects(scenario, seed)
    with toll:
        show_later(lambda: usual_losses(scenario, found) if (found := answer(losses)) else [Working()])
    for key, place in measured.items():
        if other_setting(scenario.rules, key) is not None:
            with place:
                show_later(partial(_effect, effects, key))
    show(sampled(answers.VARIANT_BATTLES, " each way, on the same dice"), *chart_credit(scenario))


def _effect(question: Question[list[SwitchEffect]], key: str) -> list[Block]:
    effects = answer(question, PAGE)
    return switch_effect(next(each for each in effects if each.key == key)) if effects else [Working()]
