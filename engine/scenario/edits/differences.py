"""The inputs in which two scenarios differ, in words. It walks the models, so a new key needs no line here."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from warcouncil.scenario.armies import Army
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.fields import inner_model, say, shown
from warcouncil.scenario.identity import Pairs, counterparts, lists_of, matched

_TITLED_BY_THEIR_KEYS = ("rules", "tactics")  # "Pip: FIGHTs" is clear without "Tactics"
_LONGEST_TEXT = 120
_Same = Mapping[int, int]  # the id() of each entry in the later scenario, by the id() of that entry in the earlier


class Change(NamedTuple):
    """One input, and its value in each scenario."""

    title: str
    before: str
    after: str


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
        scenario.model_copy(update={"chart": scenario.chart_in_play, "deck": None, "weights": {}})
        for scenario in (before, after)
    )
    return [*_in_fields(old, new, "", same), *_in_deck(before, after)]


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

    places = {id(entry): to for to, entry in enumerate(new)}
    twins = matched(
        old, new, {at: places[same[id(each)]] for at, each in enumerate(old) if same.get(id(each)) in places}
    )
    for at, entry in enumerate(old):
        if at not in twins:
            yield Change(f"{title}: {names(old, [at])}", _summary(entry), "None")
        elif name := _name(entry):
            yield from _in_fields(entry, new[twins[at]], f"{owner}{name}: ", same)
        else:
            yield from _in_fields(entry, new[twins[at]], f"{title}, number {at + 1}: ", same)
    for at, entry in enumerate(new):
        if at not in twins.values():
            yield Change(f"{title}: {names(new, [at])}", "None", _summary(entry))
    kept = sorted(twins)
    new_places = [twins[at] for at in kept]
    if new_places != sorted(new_places):
        yield Change(f"{title}: order", names(old, kept), names(old, sorted(kept, key=twins.__getitem__)))


def _in_deck(before: BattleScenario, after: BattleScenario) -> Iterator[Change]:
    """The gambits that are in play in only one scenario or are drawn more often in one, and the deck's order."""
    old, new = (
        {gambit.id: scenario.weights.get(gambit.id, 1) for gambit in scenario.gambits_in_play}
        for scenario in (before, after)
    )
    names = {id_: gambit.name for id_, gambit in (before.known_gambits | after.known_gambits).items()}
    for id_, name in names.items():
        if old.get(id_) != new.get(id_):
            yield Change(f"{name}: weight", str(old.get(id_, "Off")), str(new.get(id_, "Off")))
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
