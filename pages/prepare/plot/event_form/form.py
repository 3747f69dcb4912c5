"""The form for a scripted event, on the Plot page and at the table."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from warcouncil.pages.kit.controls import field_control
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.prepare.plot.event_form.conditions import condition_lines
from warcouncil.pages.prepare.plot.event_form.outcomes import effect_lines
from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.words.events import event_sentence
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.events import with_event
from warcouncil.scenario.plot.events import MAX_EVENTS, ScriptedEvent

# A new event is written in a copy of the scenario, so that it is checked as any other is.
_BEGUN_IN = State[BattleScenario | None](None, "battle")
_WITH_NEW_EVENT = State[BattleScenario](lasts="battle")


def event_form(editor: EventEditor) -> None:
    """Draws an event's name, text, conditions and effects. Every change is made at once, through the editor."""
    with st.container(key=f"event-form-{editor.name}", gap="xsmall"):
        field_control(editor.target("name"), label="Event's name", help=None)
        field_control(editor.target("text"), st.text_area, "Read aloud", height="content", help=None)
        show(Label("When"))
        condition_lines(editor)
        show(Label("Then"))
        effect_lines(editor)


def new_event_form(name: str, scenario: BattleScenario, turn: int, add: Callable[[ScriptedEvent], object]) -> None:
    """A form for one more event, from this turn on, that changes nothing until its button passes it to `add`."""
    if len(scenario.events) == MAX_EVENTS:
        note(f"A battle can have at most {MAX_EVENTS} events.")
        return
    if _BEGUN_IN.get() != scenario:
        _BEGUN_IN.set(scenario)
        _WITH_NEW_EVENT.set(with_event(scenario, "New event", turn))

    def edit(changed: Callable[..., BattleScenario], *args: Any) -> None:
        _WITH_NEW_EVENT.set(changed(_WITH_NEW_EVENT.get(), *args))

    def finish() -> None:
        add(_WITH_NEW_EVENT.get().events[-1])
        _BEGUN_IN.clear()

    editor = EventEditor(name, _WITH_NEW_EVENT.get(), len(scenario.events), edit)
    event_form(editor)
    field_control(editor.target("secret"))
    show(Text(event_sentence(editor.scenario, editor.event)))
    button("Add this event", finish, f"{name} finish", type="primary")
