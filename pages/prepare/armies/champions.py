"""An army's champions: their figures, how they fare, and new ones from a rating or a stat block."""

from functools import partial

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.files.monsters.programs import monsters_in
from warcouncil.pages.kit.answers import show_later
from warcouncil.pages.kit.controls import control, list_editor, row
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, upload
from warcouncil.pages.odds.glance import usual_batch
from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds.champions import champion_fate
from warcouncil.scenario.armies import MAX_CHAMPIONS, Champion
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.challenge import RULE, champion_of
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.edits.events import unused_name
from warcouncil.scenario.heroes import Side
from warcouncil.text import counted, signed

_TYPED = State("")  # for each side


def champions(scenario: BattleScenario, side: Side) -> None:
    has_foes = any(hero.side != side for hero in scenario.heroes)
    if has_foes:
        note("They meet the other side's heroes in FIGHTs, so they count only in the odds with the heroes.")
    else:
        note("They meet the other side's heroes in FIGHTs, and that side has none.")
    new = Champion(name=unused_name(scenario, "Champion"), attack_bonus=max(scenario.army(side).champion_bonus, 4))
    for at in list_editor((side, "champions"), "a champion", lambda: new):
        with st.container(key=f"fields-{side}-champion-{at[-1]}", horizontal=True):
            control(*at, "name")
            control(*at, "kind")
        with st.container(key=f"numbers-{side}-champion-{at[-1]}", horizontal=True, vertical_alignment="bottom"):
            for key in ("attack_bonus", "damage_dice", "lives", "xp"):
                control(*at, key, slider=False)
        with row():
            control(*at, "prize")
            control(*at, "secret")
        if has_foes:
            show_later(partial(_fate, scenario, side, int(at[-1])))
    _from_a_monster(side)
    show(Label("The rest of the army"))
    for key in ("champion_bonus", "guard_bonus", "commander_engagement"):
        control(side, key)


def _fate(scenario: BattleScenario, side: Side, place: int) -> list[Block]:
    return champion_fate(usual_batch(scenario), side, place)


def _from_a_monster(side: Side) -> None:
    typed = _TYPED.of(side)

    def add_typed() -> None:
        _add(side, typed.get())
        typed.clear()

    with st.container(key=f"monster-{side}"), st.expander("Make one from a monster"):
        example = "CR 5, or 8 HD, or a whole stat block"
        ask(typed, st.text_area, "Its rating or its stat block", placeholder=example)
        button("Make the champion", add_typed, f"make champion {side}", type="primary")
        kinds = "Text, Markdown, or JSON from the 5e SRD API, Open5e, 5etools, Improved Initiative or Foundry."
        upload("Or its file", f"monster file {side}", partial(_add, side), kinds)
        note(RULE)


def _add(side: Side, content: bytes | str) -> None:
    monsters = monsters_in(content)
    made = list(map(champion_of, monsters))
    session().edit(_with_champions, side, made)
    attack, lives = signed(made[0].attack_bonus), counted(made[0].lives, "life", "lives")
    figures = f"{attack}, {made[0].damage_dice} damage dice and {lives}"
    what = f"{len(made)} champions were added" if made[1:] else f"For {monsters[0].rated}, our rule gives {figures}"
    session().notices.append(f"{what}. Back undoes it.")


def _with_champions(scenario: BattleScenario, side: Side, new: list[Champion]) -> BattleScenario:
    if len(scenario.army(side).champions) + len(new) > MAX_CHAMPIONS:
        raise WarCouncilError(f"An army has at most {MAX_CHAMPIONS} champions.")
    for champion in new:
        named = champion.model_copy(update={"name": unused_name(scenario, champion.name)})
        scenario = with_value(scenario, (side, "champions"), [*scenario.army(side).champions, named])
    return scenario
