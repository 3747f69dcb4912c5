"""The panel, titled “The GM's hand”, from which every ruling and correction is made."""

from functools import partial
from typing import Any

import streamlit as st

from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button, pick
from warcouncil.pages.prepare.plot.event_form.form import new_event_form
from warcouncil.pages.table.game import TablePage, current_game
from warcouncil.pages.table.rulings import corrections, forms
from warcouncil.reports.blocks.document import Heading
from warcouncil.reports.narration.log.sentences import is_by_hand, sentence
from warcouncil.reports.table.rulings import when_a_correction_counts
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.table import moves as mv

_ADD_AN_EVENT = "Add an event"
_RULINGS: dict[str, dict[str, forms.RulingForm]] = {
    "Heroes": {
        "Change hit points": forms.hit_points,
        "Change Reputation": forms.reputation,
        "Join or leave a group": forms.regrouping,
    },
    "Armies": {
        "Move the Victory Points": forms.victory_points,
        "Add a modifier": forms.modifier,
        "Troops, walls or morale": forms.army_change,
        "Kill a commander": forms.kill_commander,
        "Move a commander": forms.move_commander,
        "Strike off a champion": forms.choice_of("Champion", mv.RemoveChampion),
        "Surrender or truce": forms.choice_of("The battle ends in", mv.Surrender, mv.Truce),
    },
    "Gambits": {
        "End a gambit": forms.choice_of("Gambit", mv.EndGambit),
        "Hand off the banner": forms.choice_of("To whom", mv.HandOff),
        "Lose a warrior": forms.choice_of("Whose", mv.LoseWarriors),
        "Recover the relic": forms.choice_of("Its bearer", mv.RecoverRelic),
    },
    "Plot": {
        "Fire an event": forms.fire_event,
        "Skip an event": forms.skip_event,
        "Roll a chance yourself": forms.chance_roll,
    },
}
# These change the scenario, so they can also be made in mid-turn.
_CORRECTIONS: dict[str, forms.RulingForm] = {
    "Correct a hero": corrections.correct_hero,
    "A hero arrives": corrections.hero_arrives,
    "A hero leaves": corrections.hero_leaves,
    "Correct an army": corrections.correct_army,
    "Add a champion": corrections.add_champion,
}
_FORMS = {title: form for group in (*_RULINGS.values(), _CORRECTIONS) for title, form in group.items()}
_GROUPS = {group: list(titles) for group, titles in _RULINGS.items()} | {"Correct": list(_CORRECTIONS)}
_GROUPS["Plot"].append(_ADD_AN_EVENT)
_GROUP = State("")
_TITLE = State("")  # of the form that is chosen in each group
_OPEN = State(False, "step")  # so the panel closes once its ruling is made


def is_ruling(table: TablePage) -> bool:
    return not table.for_players and _OPEN.get()


def open_rulings(title: str = "", hero: int | None = None) -> None:
    """Opens the panel: at the form with this title if one is given, and with this hero chosen."""
    _OPEN.set(True)
    for group, titles in _GROUPS.items():
        if title in titles:
            _GROUP.set(group)
            _TITLE.of(group).set(title)
    if hero is not None:
        forms.HERO.set(hero)


def close_rulings() -> None:
    _OPEN.clear()


def rulings_panel(table: TablePage) -> None:
    mid_turn = table.view.step not in ("orders", "over")
    unlabelled: dict[str, Any] = {"label_visibility": "collapsed"}
    with card("rulings", gap="small"):
        with st.container(horizontal=True, vertical_alignment="center"):
            show(Heading("The GM's hand"))
            group = pick(_GROUP, "About", list(_GROUPS), widget=st.segmented_control, **unlabelled)
        title = pick(_TITLE.of(group), "What", _GROUPS[group], widget=st.radio, horizontal=True, **unlabelled)
        is_correction = title in _CORRECTIONS or title == _ADD_AN_EVENT
        if is_correction:
            note(when_a_correction_counts(table.view))
        if mid_turn and not is_correction:
            note("That can be done only between turns. Finish this one, or undo back to its orders.")
        elif is_correction and session().address.scenario != table.game.prepared:
            note("First apply the edit that is waiting above, or put it back.")
        elif title == _ADD_AN_EVENT:
            new_event_form("table event", table.game.prepared, table.view.turn, partial(_add_event, table))
        else:
            _form(table, _FORMS[title])


def _form(table: TablePage, form: forms.RulingForm) -> None:
    with st.container(key="ruling-form", horizontal=True, vertical_alignment="bottom"):
        make = form(table)
        if make:
            with st.container(key="make-it-so", gap="xsmall"):
                button("Make it so", lambda: _rule(table, make()), f"make it so {table.step}", type="primary")
        else:
            note("That is not possible just now.")


def _add_event(table: TablePage, event: ScriptedEvent) -> None:
    prepared = corrections.scenario_to_correct(table)
    _rule(table, mv.Correct(scenario=with_value(prepared, ("events",), [*prepared.events, event])))


def _rule(table: TablePage, move: mv.Move) -> None:
    """Makes the ruling, and says what went into the story."""
    table.act(move)
    record = current_game().record
    new_events = [event for event in record.events if event not in table.view.record.events]
    told = " ".join(sentence(record, event) for event in new_events if is_by_hand(record, event))
    told = told[:300] or "It is done, and in the story."
    if isinstance(move, mv.Correct):
        told += f" {when_a_correction_counts(table.view)}"
    session().notices.append(told)
