"""Controls for the fields of a model. The kind, label, help and range of each come from the field."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

import streamlit as st
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from warcouncil.analysis.answers import BATTLES
from warcouncil.dice import MAX_NUMBER, MAX_SEED
from warcouncil.errors import WarCouncilError, within
from warcouncil.files.sheets.party.cells import slots_in, traits_in
from warcouncil.pages.kit.address import MOST_BATTLES
from warcouncil.pages.kit.display import INTERVALS, note
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, control_name, watch
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.fields import Path, field_at, holds, limit, say, value_at, words

T = TypeVar("T")


@dataclass(frozen=True)
class Target:
    """The field that a control is for: what its model says of it, what it holds, and where a new value goes."""

    name: str  # unique on the page; a fault that `apply` raises is shown under the control of this name
    field: FieldInfo
    value: Any
    apply: Callable[[Any], object]


class _Refused(NamedTuple):
    typed_over: str
    text: str
    fault: WarCouncilError


_REFUSED = State[_Refused | None](None, "battle")  # of each text area


def number_field(title: str, low: int, high: int) -> FieldInfo:
    """A field for a whole number that belongs to no model, or whose range depends on the battle."""
    return FieldInfo(annotation=int, title=title, ge=low, le=high)


def set_value(path: Path, value: Any) -> None:
    """Changes the field at `path` in the scenario on screen."""
    session().edit(with_value, path, value)


def in_scenario(*path: str | int) -> Target:
    """The field at `path` in the scenario on screen, which a new value changes at once."""
    scenario = session().address.scenario
    field, value = field_at(type(scenario), path), value_at(scenario, path)
    return Target(control_name(path), field, value, partial(set_value, path))


def field_control(
    target: Target, widget: Callable[..., Any] | None = None, label: str = "", *, slider: bool = True, **options: Any
) -> None:
    """Draws the control that suits the target's field, or this `widget`. Without `slider`, a number gets a box."""
    field, value = target.field, target.value
    usual, settings, read = _widget_for(field, value, slider=slider)
    if widget:
        settings = {"value": value}
    if widget in (st.slider, st.select_slider) and type(value) is int:
        # A slider of the page's own choosing covers the usual values, and its box all that the field allows.
        settings["typed_range"] = limit(field, "ge"), limit(field, "le")
    settings = {"help": field.description} | settings | options
    if widget == st.text_area:
        _long_text(target, label or str(field.title), settings)
    else:
        watch(target.name, lambda typed: target.apply(read(typed)), widget or usual, label or field.title, **settings)


def _long_text(target: Target, label: str, settings: dict[str, Any]) -> None:
    """A text area that shows its limit, and holds on to text that is refused until that is mended.

    Streamlit's own limit would drop a paste that is too long without a word.
    """
    refused = _REFUSED.of(target.name)

    def apply(typed: str) -> None:
        refused.clear()
        try:
            target.apply(typed)
        except WarCouncilError as error:
            refused.set(_Refused(target.value, typed, error.with_traceback(None)))
            raise

    if (last := refused.get()) and last.typed_over == target.value:
        settings["value"], session().faults[target.name] = last.text, last.fault
    with st.container(key=f"limited-{target.name}", gap="xxsmall"):
        watch(target.name, apply, st.text_area, label, **settings)
        note(f"Up to {limit(target.field, 'max_length'):,} characters")


def control(*path: str | int, **options: Any) -> None:
    """Draws the control for the scenario's field at `path`. It takes the options of `field_control`."""
    field_control(in_scenario(*path), **options)


def draft_control(state: State[T], field: FieldInfo, start: T, label: str = "", **options: Any) -> Callable[[], T]:
    """Draws a field of a form that changes nothing until its button is pressed. The value waits in `state`.

    Returns the function with which the button reads the value. That raises if it is a number out of range.
    """
    low, high, title = limit(field, "ge"), limit(field, "le"), str(field.title)
    if (
        type(start) is int
    ):  # limits on the box itself would drop a wrong number without a word, as the button is pressed
        hint = f"{field.description or ''} From {low:,} to {high:,}.".strip()
        options = {"help": hint} | options | {"min_value": None, "max_value": None}
    field_control(Target(state.name, field, state.setdefault(start), state.set), label=label, slider=False, **options)

    def read() -> T:
        if state.name in session().faults:
            raise WarCouncilError(f"{title}: {session().faults[state.name]}")
        value = state.get()
        if isinstance(value, int) and type(start) is int:
            within(title, value, low, high)
        return value

    return read


def draft_controls(state: State[Any], model: BaseModel, keys: Iterable[str]) -> Callable[[], dict[str, Any]]:
    """A `draft_control` for each of these fields, starting as the model has it. Returns what reads them all."""
    fields = type(model).model_fields
    readers = {key: draft_control(state.of(key), fields[key], getattr(model, key)) for key in keys}
    return lambda: {key: read() for key, read in readers.items()}


def _widget_for(
    field: FieldInfo, value: Any, *, slider: bool
) -> tuple[Callable[..., Any], dict[str, Any], Callable[[Any], Any]]:
    """The widget, its settings, and what turns its value into the field's."""

    def same(typed: Any) -> Any:
        return typed

    optional = holds(field, type(None))
    if isinstance(value, bool):
        return st.toggle, {"value": value}, same
    if holds(field, tuple):
        typed_list = slots_in if holds(field, int) else traits_in
        return st.text_input, {"value": ", ".join(map(str, value))}, typed_list
    if options := words(field):
        if optional:
            options = ["", *options]
        settings = {"options": options, "index": options.index(value or ""), "filter_mode": None}
        return st.selectbox, settings | {"format_func": lambda word: say(word) or "Not set"}, lambda word: word or None
    if not holds(field, int):
        return st.text_input, {"value": value}, same
    span = {"min_value": limit(field, "ge"), "max_value": limit(field, "le"), "value": value}
    if optional:  # a number box that starts with a value cannot be emptied again
        return st.text_input, {"value": "" if value is None else str(value)}, _whole_or_none
    return st.slider if slider and span["max_value"] - span["min_value"] <= 100 else st.number_input, span, same


def _whole_or_none(typed: str) -> int | None:
    try:
        return int(typed) if typed.strip() else None
    except ValueError:
        raise WarCouncilError("Type a whole number, or leave it empty.") from None


def _items(path: Path) -> list[Any]:
    return list(value_at(session().address.scenario, path))


def add_button(path: Path, label: str, new: Callable[[], Any]) -> None:
    most = limit(field_at(type(session().address.scenario), path), "max_length")
    full = len(_items(path)) >= most
    hint = f"There can be at most {most}." if full else None
    button(
        label,
        lambda: set_value(path, [*_items(path), new()]),
        f"add {path}",
        icon=":material/add:",
        disabled=full,
        help=hint,
    )


def remove_button(path: Path, place: int, label: str = "Remove") -> None:
    def remove() -> None:
        set_value(path, [item for at, item in enumerate(_items(path)) if at != place])

    # The generation in its name keeps a double click from removing the next entry too.
    button(label, remove, f"remove {path} {place} {session().generation}", type="tertiary", icon=":material/delete:")


def list_editor(path: Path, noun: str, new: Callable[[], Any], fewest: int = 0) -> Iterator[Path]:
    """A box for each entry of a list, with buttons to add and remove. Draw the entry's controls in the loop."""
    count = len(_items(path))
    for place in range(count):
        with st.container(border=True, gap="xsmall"):
            yield (*path, place)
            if count > fewest:
                remove_button(path, place)
    add_button(path, f"Add {noun}", new)


def row() -> Any:
    """Controls side by side, wrapping when there is no room."""
    return st.container(horizontal=True, vertical_alignment="bottom")


def seed_control() -> None:
    current = session()
    help = "The same seed always gives the same dice."
    settings = {"value": current.address.seed, "help": help, "width": 150}
    watch("seed", lambda seed: current.update(seed=seed), st.number_input, "Seed", 0, MAX_SEED, **settings)


def number_control(label: str) -> None:
    current = session()
    settings = {"value": current.address.number, "help": "Its number in this seed's batch.", "width": 150}
    watch("number", lambda number: current.update(number=number), st.number_input, label, 1, MAX_NUMBER, **settings)


def another_button(label: str) -> None:
    def following() -> None:
        session().update(number=session().address.number % MAX_NUMBER + 1)

    button(label, following, type="primary", icon=":material/casino:")


def batch_size_control() -> int:
    current = session()
    sizes = sorted({1_000, BATTLES, 100_000, MOST_BATTLES, current.address.battles})
    settings = {"index": sizes.index(current.address.battles), "format_func": "{:,}".format, "filter_mode": None}
    settings |= {"help": "More of them give narrower intervals.", "width": 150}
    watch("battles", lambda battles: current.update(battles=battles), st.selectbox, "How many", sizes, **settings)
    return current.address.battles


def intervals_switch() -> None:
    """Draws the switch, at most once on a page. Its setting holds on every page."""
    ask(
        INTERVALS,
        st.toggle,
        "Show intervals",
        help="Under each sampled figure, the range that holds the true one 19 times in 20.",
    )


_ROUND = [step * 10**power for power in range(4) for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)] + [100_000]


def round_number_slider(*path: str | int) -> None:
    """Steps through round numbers from 10 to 100,000 for the field at `path`. Its box takes any other."""
    options = sorted({*_ROUND, value_at(session().address.scenario, path)})
    control(*path, widget=st.select_slider, options=options, format_func="{:,}".format)
