"""The inputs in which two scenarios differ, in words. It walks the models, so a new key needs no line here."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from warcouncil.scenario.armies import Army
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, TIDES, Chart
from warcouncil.scenario.fields import inner_model, say, shown
from warcouncil.scenario.identity import Pairs, counterparts, lists_of, matched
from warcouncil.text import counted

_TITLED_BY_THEIR_KEYS = ("rules", "tactics")  # "Pip: FIGHTs" is clear without "Tactics"
_LONGEST_TEXT = 120
_MOST_CHART_CHANGES = 6  # that are listed one by one
_ABSENT = "Not there"  # in place of an entry that only the other scenario has
_Same = Mapping[int, int]  # the id() of each entry in the later scenario, by the id() of that entry in the earlier


class Change(NamedTuple):
    """One input, and its value in each scenario."""

    title: str
    before: str
    after: str

    @property
    def in_words(self) -> str:
        """It as a phrase, such as "Ada: Armour class, from 12 to 15" or "Hero “Bo” added"."""
        if _ABSENT in (self.before, self.after):
            return f"{self.title} {'added' if self.before == _ABSENT else 'removed'}"
        if {self.before, self.after} == {"On", "Off"}:
            return f"{self.title} turned {self.after.lower()}"
        if self.before == "None":
            return f"{self.title} set to {self.after}"
        if self.after == "None":
            return f"{self.title} cleared"
        return f"{self.title}, from {self.before} to {self.after}"


def differences(
    before: BattleScenario, after: BattleScenario, pairs: Mapping[str, Pairs] | None = None
) -> list[Change]:
    """Every input that differs. Two ways of writing the same chart, or the same deck, are no difference.

    `pairs` says which entries are the same, if that is not for `counterparts` to say.
    """
    old_lists, new_lists = lists_of(before), lists_of(after)
    same = {
        id(old_lists[key][at]): id(new_lists[key][to])
        for key, kept in (pairs or counterparts(before, after)).items()
        for at, to in kept.items()
    }
    old, new = (
        scenario.model_copy(update={"chart": None, "deck": None, "weights": {}}) for scenario in (before, after)
    )
    return [*_in_fields(old, new, "", same), *_in_chart(before, after), *_in_deck(before, after)]


def _in_fields(before: BaseModel, after: BaseModel, owner: str, same: _Same) -> Iterator[Change]:
    """The differences between two models of one kind. `owner` starts each title."""
    for key, field in type(before).model_fields.items():
        old, new = getattr(before, key), getattr(after, key)
        if old == new:
            continue
        title = owner + _title(key, field)
        if isinstance(new, Army):
            yield from _in_fields(old, new, f"{new.name}: ", same)
        elif isinstance(old, BaseModel) and isinstance(new, BaseModel):
            yield from _in_fields(old, new, owner if key in _TITLED_BY_THEIR_KEYS else f"{title}: ", same)
        elif isinstance(old, tuple) and inner_model(field):
            yield from _in_entries(old, new, owner, title, same)
        else:
            yield Change(title, *_excerpts(_in_words(field, old), _in_words(field, new)))


def _in_entries(
    old: Sequence[BaseModel], new: Sequence[BaseModel], owner: str, title: str, same: _Same
) -> Iterator[Change]:
    """The differences between two lists, such as of heroes: entries changed, removed, added or put in another order."""

    def names(entries: Sequence[BaseModel], places: Sequence[int]) -> str:
        return ", ".join(_name(entries[at]) or f"number {at + 1}" for at in places)

    def called(entries: Sequence[BaseModel], at: int) -> str:
        kind, name = re.sub("(?<=.)([A-Z])", r" \1", type(entries[at]).__name__).capitalize(), _name(entries[at])
        return f"{owner}{kind} “{name}”" if name else f"{owner}{kind} {at + 1}"

    places = {id(entry): to for to, entry in enumerate(new)}
    twins = matched(
        old, new, {at: places[same[id(each)]] for at, each in enumerate(old) if same.get(id(each)) in places}
    )
    for at, entry in enumerate(old):
        if at not in twins:
            yield Change(called(old, at), _summary(entry), _ABSENT)
        elif name := _name(entry):
            yield from _in_fields(entry, new[twins[at]], f"{owner}{name}: ", same)
        else:
            yield from _in_fields(entry, new[twins[at]], f"{title}, number {at + 1}: ", same)
    for at, entry in enumerate(new):
        if at not in twins.values():
            yield Change(called(new, at), _ABSENT, _summary(entry))
    kept = sorted(twins)
    new_places = [twins[at] for at in kept]
    if new_places != sorted(new_places):
        yield Change(f"{title}: order", names(old, kept), names(old, sorted(kept, key=twins.__getitem__)))


def _in_chart(before: BattleScenario, after: BattleScenario) -> list[Change]:
    """Each change to the chart, if it has only been touched up. Otherwise, which chart each scenario has."""
    old, new = before.chart_in_play, after.chart_in_play
    if old == new:
        return []
    if (len(old.rows), old.width) != (len(new.rows), new.width):
        return [Change("Chart", *(_chart_name(each, _size(each.chart_in_play)) for each in (before, after)))]
    changes = list(_in_grid(old, new))
    if len(changes) <= _MOST_CHART_CHANGES:
        return changes
    return [Change("Chart", _chart_name(before), _chart_name(after, f"which differs in {len(changes)} places"))]


def _size(chart: Chart) -> str:
    return f"of {counted(len(chart.rows), 'row')} and {counted(chart.width, 'column')}"


def _chart_name(scenario: BattleScenario, detail: str = "") -> str:
    name = "Your own chart" if scenario.chart_name == "own" else f"The {scenario.chart_name} chart"
    return f"{name}, {detail}" if detail else name


def _in_grid(old: Chart, new: Chart) -> Iterator[Change]:
    """The differences between two charts of one size."""
    for tide in TIDES:
        for engagement, was, now in zip(ENGAGEMENTS, old.columns.of(tide), new.columns.of(tide), strict=True):
            if was != now:
                yield Change(f"Chart: column for {say(engagement)} when {tide}", str(was), str(now))
    for place, (totals, old_row, new_row) in enumerate(zip(new.row_labels, old.rows, new.rows, strict=True), 1):
        if old_row.lowest != new_row.lowest:
            yield Change(f"Chart: lowest roll of row {place}", str(old_row.lowest), str(new_row.lowest))
        for column, (old_cell, new_cell) in enumerate(zip(old_row.cells, new_row.cells, strict=True), 1):
            if old_cell != new_cell:
                yield Change(f"Chart: roll {totals}, column {column}", old_cell.in_words, new_cell.in_words)


def _in_deck(before: BattleScenario, after: BattleScenario) -> Iterator[Change]:
    """The gambits that are in play in only one scenario or are drawn more often in one, and the deck's order."""
    old, new = (
        {gambit.id: scenario.weights.get(gambit.id, 1) for gambit in scenario.gambits_in_play}
        for scenario in (before, after)
    )
    names = {id_: gambit.name for id_, gambit in (before.known_gambits | after.known_gambits).items()}
    for id_, name in names.items():
        if (id_ in old) != (id_ in new):
            yield Change(f"Gambit “{name}”", *("On" if id_ in deck else "Off" for deck in (old, new)))
        if id_ in new and old.get(id_, 1) != new[id_]:
            yield Change(f"{name}: weight", str(old.get(id_, 1)), str(new[id_]))
    # The order changes no odds, but it changes which gambit a given die draws.
    old_order, new_order = [id_ for id_ in old if id_ in new], [id_ for id_ in new if id_ in old]
    if old_order != new_order:
        old_names, new_names = (", ".join(names[id_] for id_ in order) for order in (old_order, new_order))
        yield Change("Gambits in play: order", *_excerpts(old_names, new_names))


def _title(key: str, field: FieldInfo) -> str:
    return field.title or say(key)


def _name(entry: BaseModel) -> str:
    return str(getattr(entry, "name", getattr(entry, "label", "")))


def _in_words(field: FieldInfo, value: Any) -> str:
    if isinstance(value, BaseModel):
        return f"({_summary(value)})"
    if isinstance(value, tuple) and value and inner_model(field):
        return ", ".join(f"{_name(entry)} ({_summary(entry)})" for entry in value)
    return shown(field, value)


def _summary(entry: BaseModel) -> str:
    """All that an entry says besides its name and its defaults: "Attack bonus 5; Damage dice 3"."""
    said = [
        f"{_title(key, field)} {_in_words(field, getattr(entry, key))}"
        for key, field in type(entry).model_fields.items()
        if key not in ("name", "label") and getattr(entry, key) != field.default
    ]
    return "; ".join(said) or "Listed"


def _excerpts(old: str, new: str) -> tuple[str, str]:
    """Two texts, cut down to the place where they part if either is long."""
    if max(len(old), len(new)) <= _LONGEST_TEXT:
        return old, new
    parting = next((at for at, (a, b) in enumerate(zip_longest(old, new)) if a != b), 0)
    start = max(parting - _LONGEST_TEXT // 4, 0)

    def cut(text: str) -> str:
        opening = "…" if start else ""
        ending = "…" if len(text) > start + _LONGEST_TEXT else ""
        return opening + text[start : start + _LONGEST_TEXT] + ending

    return cut(old), cut(new)
