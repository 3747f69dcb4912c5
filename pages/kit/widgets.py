"""Widgets that report to the session. Pages use these, never a bare widget, or the address would undo the edit."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.display import problem
from warcouncil.pages.kit.session import Watched, session
from warcouncil.scenario.fields import field_at
from warcouncil.scenario.validation import FaultError
from warcouncil.text import capitalised, numbered

T = TypeVar("T")


def key_of(name: str) -> str:
    return f"{name}-{session().generation}"


def _in_page_words(error: WarCouncilError) -> str:
    """A control stands beside its fault, so it needs no key path."""
    model = type(session().view.scenario)
    if not isinstance(error, FaultError) or (error.path and error.path[0] not in model.model_fields):
        return str(error)
    title = error.path and field_at(model, error.path).title
    cause = re.sub(r"^[a-z_.]+: ", "", error.cause)
    return f"{title}: {cause}" if title else capitalised(cause)


def show_fault(name: str) -> None:
    if error := session().faults.get(name):
        problem(_in_page_words(error))


def watch(name: str, apply: Callable[[Any], object], widget: Callable[..., T], *args: Any, **options: Any) -> T:
    """Draws a widget whose new value is passed to `apply` at the start of the next run."""
    key = options.pop("key", key_of(name))
    value = widget(*args, key=key, **options)
    session().watched[key] = Watched(name, repr(st.session_state.get(key)), apply)
    show_fault(name)
    return value


def _remember(name: str) -> Callable[[Any], object]:
    choices = session().choices
    return lambda value: choices.update({name: value})


def ask(name: str, widget: Callable[..., Any], label: str, default: T, **options: Any) -> T:
    """A value that is not part of the scenario. It is kept in the session's `choices` under this name."""
    value: T = session().choices.setdefault(name, default)
    watch(name, _remember(name), widget, label, value=value, **options)
    return value


def pick(
    name: str,
    label: str,
    options: Sequence[T],
    words: Callable[[T], str] = str,
    default: T | None = None,
    widget: Callable[..., Any] = st.selectbox,
    **more: Any,
) -> T:
    """One of some options, kept like `ask`. Only a select box, whose options are not Markdown, suits users' text."""
    choices = session().choices
    if name not in choices or choices[name] not in options:
        choices[name] = default if default in options else options[0]
    chosen: T = choices[name]
    labels = numbered(list(map(words, options)))
    label_now = labels[options.index(chosen)]
    more |= (
        {"default": label_now, "required": True}
        if widget == st.segmented_control
        else {"index": labels.index(label_now)}
    )

    def apply(picked: str | None) -> None:
        choices[name] = options[labels.index(picked)] if picked in labels else chosen

    # The browser knows an option only by its label, so new labels need a new widget.
    watch(name, apply, widget, label, labels, key=f"{key_of(name)}-{hash(tuple(labels))}", **more)
    return chosen


def button(label: str, action: Callable[[], object] | None = None, name: str = "", **options: Any) -> bool:
    """Runs `action` at the start of the next run, then redraws the widgets. A fault leaves them as typed."""
    current, name = session(), name or label

    def pressed() -> None:
        if action:
            action()
            current.redraw()

    widget = options.pop("widget", st.button)
    clicked: bool = widget(
        label, key=f"press-{name}", on_click=current.presses.append, args=((name, pressed),), **options
    )
    show_fault(name)
    return clicked


def upload(label: str, name: str, load: Callable[[bytes], object], help: str) -> None:
    """`load` is given the file's bytes. If it raises, the message is shown and nothing changes."""

    def apply(file: Any) -> None:
        if file is None:
            return
        try:
            load(file.getvalue())
        except WarCouncilError as error:
            raise WarCouncilError(f"{file.name}: {error}") from None
        session().redraw()

    watch(name, apply, st.file_uploader, label, help=help)


def tabs(name: str, labels: Sequence[str]) -> tuple[str, DeltaGenerator]:
    """The open tab's label and container. Only that one is filled, so hidden tabs cost nothing."""
    last = session().choices.get(name)
    default = last if last in labels else labels[0]
    # The key changes when a button, and not the user, switches the tab.
    key = f"{name}-{session().choices.get(f'{name} switched', 0)}"
    made = watch(name, _remember(name), st.tabs, labels, default=default, on_change="rerun", key=key)
    return next((label, tab) for label, tab in zip(labels, made, strict=True) if tab.open)


def switch_tab(name: str, label: str) -> None:
    session().choices.update({name: label, f"{name} switched": session().generation + 1})
