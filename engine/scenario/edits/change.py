"""Changed copies of a scenario."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import from_data, to_data
from warcouncil.scenario.edits.mending import drafted, mended
from warcouncil.scenario.fields import Path
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.identity import Pairs, history_after, lists_of, matched
from warcouncil.scenario.plot.references import references
from warcouncil.text import quoted

S = TypeVar("S", bound=BattleScenario | HarvestScenario)


def change(scenario: S, **changes: Any) -> S:
    """A checked copy with some keys changed, written as in the scenario file.

    Tables merge and lists are replaced. To reach into a list, give a dict keyed by name or position:
    `change(s, allies={"leader": 2}, heroes={"Maren": {"hit_points": 40}})`.

    An entry that is reached so is the same one under any new name, and events follow it. In a list that is replaced,
    a new name is a new entry. Removing something that an event names is an error, which says where.
    """
    return _checked(scenario, _merged(_traced(scenario, to_data(scenario)), changes), forget_removed=False)


def with_value(scenario: S, path: Path, value: Any) -> S:
    """A checked copy with the value at `path` changed, as `with_values` would."""
    return with_values(scenario, [(path, value)])


def with_values(scenario: S, values: Iterable[tuple[Path, Any]]) -> S:
    """A checked copy with each value put at its path. They are checked together, so one may depend on another.

    Events follow whatever is renamed. They stop naming whatever is removed, and go on hold if they waited for it.
    `side_effects` tells the GM.
    """
    data = _traced(scenario, to_data(scenario))
    for path, value in values:
        for step in reversed(path):
            value = {step: value}
        data = _merged(data, value)
    return _checked(scenario, data, forget_removed=True)


class _Entry(dict[str, Any]):
    """The data of an entry in a list, with a note of the entry that it `was` before any change to its keys."""

    def __init__(self, keys: Mapping[str, Any], was: BaseModel) -> None:
        super().__init__(keys)
        self.was = was


def _traced(model: BaseModel, data: dict[str, Any]) -> dict[str, Any]:
    """The model's data, with an `_Entry` for each entry in its lists."""
    for entries, place, entry in _entries(model, data):
        entries[place] = _Entry(entries[place], entry)
    return data


def _entries(model: BaseModel, data: dict[str, Any]) -> Iterator[tuple[list[Any], int, BaseModel]]:
    """Each entry in the model's lists, at any depth, after the list in the data that holds it and its place there."""
    for key, value in data.items():
        part = vars(model).get(key)
        if isinstance(part, BaseModel) and isinstance(value, dict):
            yield from _entries(part, value)
        elif isinstance(part, tuple) and isinstance(value, list):
            for place, entry in enumerate(part):
                if isinstance(entry, BaseModel):
                    yield from _entries(entry, value[place])
                    yield value, place, entry


def _checked(before: S, edited: dict[str, Any], *, forget_removed: bool) -> S:
    if not isinstance(before, BattleScenario):
        return cast(S, from_data(edited))
    has_names_to_mend = any(event.missing or any(references(event)) for event in before.events)
    after = drafted(edited) if has_names_to_mend else from_data(edited)
    if not isinstance(after, BattleScenario):
        return cast(S, after)
    pairs = _entries_kept(before, after, edited)
    history = history_after(before, after, pairs)
    if has_names_to_mend:
        after = cast(BattleScenario, from_data(mended(before, after, pairs, forget_removed=forget_removed)))
    return cast(S, after.with_history(history))


def _entries_kept(before: BattleScenario, after: BattleScenario, edited: dict[str, Any]) -> dict[str, Pairs]:
    """Where each entry of `before` is in `after`, which was read from the `edited` data."""
    traced = ((entry, entries[place]) for entries, place, entry in _entries(after, edited))
    origins = {id(entry): id(data.was) for entry, data in traced if isinstance(data, _Entry)}
    pairs, new_lists = {}, lists_of(after)
    for key, old in lists_of(before).items():
        places = {origins.get(id(entry)): to for to, entry in reversed(list(enumerate(new_lists[key])))}
        known = {at: places.pop(id(entry)) for at, entry in enumerate(old) if id(entry) in places}
        pairs[key] = matched(old, new_lists[key], known)
    return pairs


def _merged(old: Any, new: Any) -> Any:
    if isinstance(new, BaseModel):
        return _Entry(_traced(new, new.model_dump(mode="json")), old.was if isinstance(old, _Entry) else new)
    if isinstance(new, list | tuple):
        return [_merged(None, entry) for entry in new]
    if not isinstance(new, Mapping):
        return new.item() if hasattr(new, "item") else new  # NumPy's numbers are welcome
    if isinstance(old, list):
        entries = list(old)
        for key, value in new.items():
            at = _position(old, key)
            entries[at] = _merged(entries[at], value)
        return entries
    table = old if isinstance(old, dict) else {}
    merged = table | {key: _merged(table.get(key), value) for key, value in new.items()}
    return _Entry(merged, old.was) if isinstance(old, _Entry) else merged


def _position(entries: list[Any], key: Any) -> int:
    if isinstance(key, int) and 0 <= key < len(entries):
        return key
    names = [str(entry.get("name", entry.get("label"))) for entry in entries if isinstance(entry, dict)]
    if key not in names:
        raise WarCouncilError(f"There is no entry {quoted(key)} to change. {nearest(str(key), names)}")
    return names.index(key)
