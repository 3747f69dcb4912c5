"""The Plot page's list of events: a card for each, and the buttons that add one."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.pages.kit.controls import set_value
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.prepare.plot.event_form.form import event_form
from warcouncil.pages.prepare.plot.event_form.sentence import EventEditor, icon_button
from warcouncil.pages.prepare.plot.mission_form import mission_form
from warcouncil.pages.prepare.plot.secret_switches import event_switch
from warcouncil.reports.blocks.document import Block, Heading, Text
from warcouncil.reports.blocks.pieces import Label, Prose
from warcouncil.reports.words.events import event_sentence, when_words
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.events import STARTING_POINTS, with_event_moved, without_event
from warcouncil.scenario.plot.events import MAX_EVENTS
from warcouncil.scenario.plot.secrets import Secrets, secrets_of
from warcouncil.scenario.plot.warnings import PlotWarning, plot_warnings

_OPEN = State[int | None](None, "battle")  # the place of the event whose form shows
_ICONS = {
    "reinforcements": "groups",
    "wall": "explosion",
    "hold out": "wb_twilight",
    "traitor": "domino_mask",
    "mission": "flag",
    "keep": "castle",
}


def event_cards(scenario: BattleScenario) -> list[DeltaGenerator]:
    """Draws the list, and gives the place in each card that is kept for its figures."""
    secrets, warnings = secrets_of(scenario), plot_warnings(scenario)
    with st.container(gap="xsmall"):
        slots = [_card(scenario, place, secrets, warnings) for place in range(len(scenario.events))]
    _starting_points(scenario)
    return slots


def _card(scenario: BattleScenario, place: int, secrets: Secrets, warnings: Sequence[PlotWarning]) -> DeltaGenerator:
    event, is_open = scenario.events[place], _OPEN.get() == place
    with card(f"event-{place}", gap="xsmall"):
        with st.container(key=f"event-head-{place}", horizontal=True, wrap=False, vertical_alignment="center"):
            show(Heading(event.name))
            event_switch(scenario, place, secrets, "Secret")
        blocks: list[Block] = [Text(event_sentence(scenario, event))]
        if event.text and not is_open:
            blocks.append(Prose(event.text, aloud=True))
        if place in secrets.events and not event.secret:
            blocks.append(Text("It is secret because it names something secret.", "note"))
        show(*blocks, *(Text(warning.text, "warning") for warning in warnings if warning.place == place))
        if event.missing:
            _offer_to_release(scenario, place)
        figures = st.container(key=f"event-figures-{place}")
        if is_open:
            editor = EventEditor(f"event {place}", scenario, place, session().edit, whole_plot=True)
            event_form(editor)
            mission_form(editor)
        _buttons(scenario, place, is_open=is_open)
    return figures


def _offer_to_release(scenario: BattleScenario, place: int) -> None:
    when = when_words(scenario, scenario.events[place].when)
    note(f"Bring that back, or edit this and take it off hold. It would now happen {when[0].lower()}{when[1:]}.")
    button("Take it off hold", partial(set_value, ("events", place, "missing"), []), f"release {place}")


def _buttons(scenario: BattleScenario, place: int, *, is_open: bool) -> None:
    last = len(scenario.events) - 1
    with st.container(key=f"event-buttons-{place}", horizontal=True, wrap=False, vertical_alignment="center"):
        if is_open:
            button("Done", partial(_OPEN.set, None), f"close {place}", icon=":material/check:", type="primary")
        else:
            button("Edit", partial(_OPEN.set, place), f"open {place}", icon=":material/edit:")
        st.space("stretch")
        icon_button("Move up", "arrow_upward", partial(_move, place, place - 1), f"up {place}", disabled=place == 0)
        down = partial(_move, place, place + 1)
        icon_button("Move down", "arrow_downward", down, f"down {place}", disabled=place == last)
        remove = partial(_remove, place, scenario.events[place].name)
        icon_button("Remove", "delete", remove, f"remove {place} {session().generation}")


def _move(place: int, to: int) -> None:
    session().edit(with_event_moved, place, to)
    was_open = _OPEN.get()
    if was_open in (place, to):
        _OPEN.set(to if was_open == place else place)


def _remove(place: int, name: str) -> None:
    session().edit(without_event, place)
    session().notices.insert(0, f"Removed “{name}”. Back undoes it.")
    _OPEN.set(None)


def _starting_points(scenario: BattleScenario) -> None:
    def start(key: str) -> None:
        session().edit(STARTING_POINTS[key].added_to)
        _OPEN.set(len(scenario.events))

    is_full = len(scenario.events) == MAX_EVENTS
    with st.container(key="starting-points", gap="xsmall"):
        show(Label("Add an event"))
        with st.container(horizontal=True, gap="xsmall"):
            for key, point in STARTING_POINTS.items():
                icon = f":material/{_ICONS.get(key, 'add')}:"
                button(point.title, partial(start, key), f"start {key}", icon=icon, disabled=is_full)
        if is_full:
            note(f"A battle can have at most {MAX_EVENTS} events.")
        note("Events are War Council's own rule. Between turns they are checked from the top, and each happens once.")
