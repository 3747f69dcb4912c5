"""Widgets that report to the session. Pages use these, never a bare widget, or the address would undo the edit."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.display import problem
from warcouncil.pages.kit.session import TAB_ENDING, Watched, session
from warcouncil.pages.kit.state import State
from warcouncil.scenario.fields import Path, field_at
from warcouncil.scenario.validation import FaultError
from warcouncil.text import capitalised, numbered

T = TypeVar("T")

_WIDE = 12  # a slider with more steps than this is hard to set exactly, so it gets a box to type in
_RESETS = State(0)  # of a slider or of its box: how often the other has changed their value
_OPEN_TAB = State("")  # of each set of tabs
_SWITCHED = State(False)  # whether a button has chosen that tab since the set was last drawn


def widget_key(name: str) -> str:
    return f"{name}-{session().generation}"


def _in_page_words(error: WarCouncilError, name: str) -> str:
    """The fault without its key path. It names its field only if that is not the control `name` beside it."""
    model = type(session().address.scenario)
    if not isinstance(error, FaultError) or (error.path and error.path[0] not in model.model_fields):
        return str(error)
    cause = re.sub(r"^[a-z_.]+: ", "", error.cause)
    if error.path and control_name(error.path) != name and (title := field_at(model, error.path).title):
        return f"{title}: {cause}"
    return capitalised(cause)


def control_name(path: Path) -> str:
    """The name of the control for the scenario's field at `path`."""
    return ".".join(map(str, path))


def show_fault(name: str) -> None:
    if error := session().faults.get(name):
        problem(_in_page_words(error, name))


def watch(name: str, apply: Callable[[Any], object], widget: Callable[..., T], *args: Any, **options: Any) -> T:
    """Draws a widget whose new value is passed to `apply` at the start of the next run. A fault shows below it.

    A slider over a wide range gets a box to type in. So does any slider given `typed_range=(lowest, highest)`.
    """
    typed_range = options.pop("typed_range", None) or _wide_range(widget, options)
    if typed_range:
        return _slider_with_box(name, apply, widget, args[0], typed_range, options)
    value = _draw(name, apply, widget, *args, **options)
    show_fault(name)
    return value


def _draw(name: str, apply: Callable[[Any], object], widget: Callable[..., T], *args: Any, **options: Any) -> T:
    key = options.pop("key", widget_key(name))
    value = widget(*args, key=key, **options)
    session().watched[key] = Watched(name, repr(st.session_state.get(key)), apply)
    return value


def _wide_range(widget: Callable[..., Any], options: dict[str, Any]) -> tuple[int, int] | None:
    if widget != st.slider or not isinstance(options.get("value"), int) or "max_value" not in options:
        return None
    low, high = options.get("min_value", 0), options["max_value"]
    return (low, high) if high - low > _WIDE * options.get("step", 1) else None


def _slider_with_box(
    name: str,
    apply: Callable[[Any], object],
    slider: Callable[..., T],
    label: str,
    typed_range: tuple[int, int],
    options: dict[str, Any],
) -> T:
    """Using either of the two gives the other a new key, which makes it show the new value."""
    current, box = session(), f"{name} typed"

    def key(part: str) -> str:
        return f"{widget_key(part)}-{_RESETS.of(part).get()}"

    def apply_and_reset(other: str, value: int) -> None:
        current.faults.pop(other, None)
        apply(value)
        _RESETS.of(other).set(_RESETS.of(other).get() + 1)

    size = "small" if max(map(abs, typed_range)) < 100 else "large"
    with st.container(key=f"typable-{size}-{name}", gap=None):
        value = _draw(name, partial(apply_and_reset, box), slider, label, key=key(name), **options)
        _draw(
            box,
            partial(apply_and_reset, name),
            st.number_input,
            f"{label}, typed",
            *typed_range,
            value=options["value"],
            key=key(box),
            disabled=options.get("disabled", False),
            label_visibility="collapsed",
        )
        show_fault(name)
        show_fault(box)
    return value


def ask(state: State[T], widget: Callable[..., Any], label: str, **options: Any) -> T:
    """Draws a widget that shows and sets this state, and returns its value."""
    value = state.setdefault(state.get())
    watch(state.name, state.set, widget, label, value=value, **options)
    return value


def pick(
    state: State[T],
    label: str,
    options: Sequence[T],
    words: Callable[[T], str] = str,
    widget: Callable[..., Any] = st.selectbox,
    **more: Any,
) -> T:
    """As `ask`, for one of some options. A state that holds none of them takes its default, or else the first.

    Only a select box, whose options are not Markdown, suits users' text.
    """
    chosen = next(each for each in (state.get_or(state.default), state.default, options[0]) if each in options)
    state.shows(chosen)
    choose(state.name, state.set, label, {option: words(option) for option in options}, chosen, widget, **more)
    return chosen


def choose(
    name: str,
    apply: Callable[[T], object],
    label: str,
    options: Mapping[T, str],
    chosen: T,
    widget: Callable[..., Any] = st.selectbox,
    **more: Any,
) -> None:
    """As `watch`, for one of `options`, which gives the words for each. Those with the same words are numbered."""
    values, labels = list(options), numbered(list(options.values()))
    place = values.index(chosen)
    more |= {"default": labels[place], "required": True} if widget == st.segmented_control else {"index": place}

    def apply_picked(picked: str | None) -> None:
        if picked in labels:
            apply(values[labels.index(picked)])

    # The browser knows an option only by its label, so new labels need a new widget.
    watch(name, apply_picked, widget, label, labels, key=f"{widget_key(name)}-{hash(tuple(labels))}", **more)


def button(label: str, action: Callable[[], object] | None = None, name: str = "", **options: Any) -> bool:
    """Runs `action` at the start of the next run, then redraws the widgets. A fault leaves them as typed."""
    current, name = session(), name or label

    done = False

    def pressed() -> None:
        nonlocal done
        # A second press can arrive before the button is drawn again, when its action is out of date.
        if action and not done:
            action()
            done = True
            current.redraw()

    widget = options.pop("widget", st.button)
    current.actions[name] = pressed
    clicked: bool = widget(label, key=f"press-{name}", on_click=current.press, args=(name,), **options)
    show_fault(name)
    return clicked


def upload(label: str, name: str, load: Callable[[bytes], object], help: str) -> None:
    """A file box that passes the file's bytes to `load`. If that raises, its message is shown."""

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
    """The open tab's label and container. Only that one is filled, so hidden tabs cost nothing.

    The address names the open tab, so it outlasts a reload; and the session does, so it outlasts a change of page.
    """
    last_open, switched = _OPEN_TAB.of(name), _SWITCHED.of(name)
    key = name.removesuffix(" tab").replace(" ", "-") + TAB_ENDING
    coming_back = key not in st.session_state and key not in st.query_params
    if (switched.get() or coming_back) and last_open.get() in labels:
        st.session_state[key] = last_open.get()
    switched.clear()
    made = watch(name, last_open.set, st.tabs, labels, key=key, bind="query-params")
    return next((label, tab) for label, tab in zip(labels, made, strict=True) if tab.open)


def switch_tab(name: str, label: str) -> None:
    """Opens a tab from a button's action."""
    _OPEN_TAB.of(name).set(label)
    _SWITCHED.of(name).set(True)
