"""Changed copies of a scenario."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import from_data, to_data
from warcouncil.scenario.edits.mending import mended
from warcouncil.scenario.fields import Path
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.plot.references import references
from warcouncil.text import quoted

S = TypeVar("S", bound=BattleScenario | HarvestScenario)


def change(scenario: S, **changes: Any) -> S:
    """A checked copy with some keys changed, written as in the scenario file.

    Tables merge and lists are replaced. To reach into a list, give a dict keyed by name or position:
    `change(s, allies={"leader": 2}, heroes={"Maren": {"hit_points": 40}})`.

    Events follow whatever is renamed. Removing something that an event names is an error, which says where.
    """
    return _checked(scenario, _merged(to_data(scenario), changes), forget_removed=False)


def with_value(scenario: S, path: Path, value: Any) -> S:
    """A checked copy with the value at `path` changed, as `with_values` would."""
    return with_values(scenario, [(path, value)])


def with_values(scenario: S, values: Iterable[tuple[Path, Any]]) -> S:
    """A checked copy with each value put at its path. They are checked together, so one may depend on another.

    Events follow whatever is renamed, and stop naming whatever is removed. `knock_ons` tells the GM of both.
    """
    data = to_data(scenario)
    for path, value in values:
        for step in reversed(path):
            value = {step: value}
        data = _merged(data, value)
    return _checked(scenario, data, forget_removed=True)


def _checked(before: S, edited: dict[str, Any], *, forget_removed: bool) -> S:
    if isinstance(before, BattleScenario) and any(any(references(event)) for event in before.events):
        edited = mended(before, edited, forget_removed=forget_removed)
    return cast(S, from_data(edited))


def _merged(old: Any, new: Any) -> Any:
    if isinstance(new, BaseModel):
        return new.model_dump(mode="json")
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
    return table | {key: _merged(table.get(key), value) for key, value in new.items()}


def _position(entries: list[Any], key: Any) -> int:
    if isinstance(key, int) and 0 <= key < len(entries):
        return key
    names = [str(entry.get("name", entry.get("label"))) for entry in entries if isinstance(entry, dict)]
    if key not in names:
        raise WarCouncilError(f"There is no entry {quoted(key)} to change. {nearest(str(key), names)}")
    return names.index(key)
