"""Sentences made of pickers: the small widgets that the form for an event is written in."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, TypeVar

import streamlit as st

from warcouncil.pages.kit.controls import Target, field_control, number_field
from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, choose, control_name
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.fields import field_at, limit, value_at
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.events import ScriptedEvent

T = TypeVar("T")
Offers = dict[str, dict[str, Any]]  # the change that adds a clause, by the label of its button


@dataclass(frozen=True)
class EventEditor:
    """The event at `place` in `scenario`, and how to change it.

    `edit(changed, *args)` must replace the scenario with `changed(scenario, *args)`, as `Session.edit` does.
    `name` starts the name of every widget, so it must be the only form of that name on the page.
    Only a form that edits the `whole_plot`, and not just its event, may add a mission.
    """

    name: str
    scenario: BattleScenario
    place: int
    edit: Callable[..., None]
    whole_plot: bool = False

    @property
    def event(self) -> ScriptedEvent:
        return self.scenario.events[self.place]

    def change(self, changes: Mapping[str, Any]) -> None:
        """Merges these keys, written as in a scenario file, into the event."""
        self.edit(with_value, ("events", self.place), changes)

    def target(self, *path: str | int) -> Target:
        """The event's field at `path`, for a control."""
        field, value = field_at(ScriptedEvent, path), value_at(self.event, path)
        apply = partial(self.edit, with_value, ("events", self.place, *path))
        return Target(f"{self.name} {control_name(path)}", field, value, apply)

    def armies(self, *, leaving_out: Side | None = None) -> dict[Side, str]:
        """What to call each side in a picker."""
        return {side: names.army(self.scenario, at) for at, side in enumerate(SIDES) if side != leaving_out}


@dataclass(frozen=True)
class SentenceLine:
    """One line of a sentence. Each picker's `label` is read out by a screen reader, but not shown."""

    name: str

    def words(self, text: str) -> None:
        with st.container(width="content"):
            show(Text(text))

    def box(self, target: Target, label: str = "") -> None:
        """A box for the text or the number in a field."""
        width = 220
        if isinstance(target.value, int):  # Streamlit drops the − and + buttons from a box narrower than these
            width = 170 if limit(target.field, "le") > 1000 else 125
        field_control(target, label=label, slider=False, label_visibility="collapsed", width=width)

    def number(self, label: str, value: int, low: int, high: int, apply: Callable[[int], object]) -> None:
        """A box for a number that is no field as it stands, such as the size of a lead or the length of a list."""
        self.box(Target(f"{self.name} {label}", number_field(label, low, high), value, apply))

    def choice(self, label: str, options: Mapping[T, str], chosen: T, apply: Callable[[T], object]) -> None:
        """One of `options`, which gives the words for each."""

        def apply_and_redraw(picked: T) -> None:
            apply(picked)
            session().redraw()  # a choice can change which clauses there are

        width = min(60 + 7 * max(map(len, options.values())), 290)
        settings: dict[str, Any] = {"filter_mode": None, "label_visibility": "collapsed", "width": width}
        choose(f"{self.name} {label}", apply_and_redraw, label, options, chosen, **settings)


@contextmanager
def clause(editor: EventEditor, name: str, removal: Mapping[str, Any] | None = None) -> Iterator[SentenceLine]:
    """A line to draw pickers in. With a `removal`, it ends in a button that makes that change to the event."""
    name = f"{editor.name} {name}"
    with st.container(key=f"clause-{name}", horizontal=True, wrap=False, gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            yield SentenceLine(name)
        if removal is not None:
            icon_button("Take this out", "close", partial(editor.change, removal), f"{name} out")


def icon_button(label: str, icon: str, action: Callable[[], object], name: str, *, disabled: bool = False) -> None:
    """A button that shows only its icon. `plot.css` hides the label from all but screen readers."""
    button(label, action, f"icon {name}", icon=f":material/{icon}:", type="tertiary", disabled=disabled)


def add_clause_buttons(editor: EventEditor, name: str, offers: Iterable[Offers]) -> None:
    """A small button for each clause that can be added."""
    with st.container(key=f"additions-{editor.name}-{name}", horizontal=True, gap="xxsmall"):
        # They are not merged, so that Streamlit refuses two clauses with one label, and neither is quietly lost.
        for label, changes in chain.from_iterable(each.items() for each in offers):
            button(label, partial(editor.change, changes), f"{editor.name} add {label}", icon=":material/add:")
