"""The form for a scripted event, on the Plot page and at the table."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, watch
from warcouncil.pages.prepare.plot.event_form.conditions import conditions
from warcouncil.pages.prepare.plot.event_form.outcomes import outcomes
from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.words.events import event_sentence
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.events import with_event
from warcouncil.scenario.plot.events import MAX_EVENTS, ScriptedEvent


def event_form(editor: EventEditor) -> None:
    """Every change is made at once, through the editor."""
    with st.container(key=f"event-form-{editor.name}", gap="xsmall"):
        _field(editor, "name", st.text_input, "Event's name")
        _field(editor, "text", st.text_area, "Read aloud", height="content")
        show(Label("When"))
        conditions(editor)
        show(Label("Then"))
        outcomes(editor)


def _field(editor: EventEditor, key: str, widget: Callable[..., Any], label: str, **options: Any) -> None:
    value = getattr(editor.event, key)
    watch(f"{editor.name} {key}", lambda new: editor.change({key: new}), widget, label, value=value, **options)


def new_event_form(name: str, scenario: BattleScenario, turn: int, add: Callable[[ScriptedEvent], object]) -> None:
    """A form for one more event, from this turn on, that changes nothing until its button passes it to `add`."""
    if len(scenario.events) == MAX_EVENTS:
        note(f"A battle can have at most {MAX_EVENTS} events.")
        return
    choices = session().choices
    if choices.get(f"{name} for") != scenario:
        choices.update({f"{name} for": scenario, name: with_event(scenario, "New event", turn)})

    def edit(changed: Callable[..., BattleScenario], *args: Any) -> None:
        choices[name] = changed(choices[name], *args)

    def finish() -> None:
        add(choices[name].events[-1])
        del choices[f"{name} for"]

    editor = EventEditor(name, choices[name], len(scenario.events), edit)
    event_form(editor)
    _field(editor, "secret", st.toggle, "Secret")
    show(Text(event_sentence(editor.scenario, editor.event)))
    button("Add this event", finish, f"{name} finish", type="primary")
