"""Changed copies of a scenario, and the inputs in which two differ."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import Chart
from warcouncil.scenario.fields import Path, say, shown
from warcouncil.scenario.files import from_data, to_data
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.text import quoted

S = TypeVar("S", bound=BattleScenario | HarvestScenario)


def change(scenario: S, **changes: Any) -> S:
    """A checked copy with some keys changed, written as in the scenario file.

    Tables merge and lists are replaced. To reach into a list, give a dict keyed by name or position:
    `change(s, allies={"leader": 2}, heroes={"Maren": {"hit_points": 40}})`.
    """
    return cast(S, from_data(_merged(to_data(scenario), changes)))


def with_value(scenario: S, path: Path, value: Any) -> S:
    """A checked copy with the value at `path` changed, as `change` would."""
    return with_values(scenario, [(path, value)])


def with_values(scenario: S, values: Iterable[tuple[Path, Any]]) -> S:
    """The changes are checked together, so one may depend on another."""
    data = to_data(scenario)
    for path, value in values:
        for step in reversed(path):
            value = {step: value}
        data = _merged(data, value)
    return cast(S, from_data(data))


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


def differences(before: BattleScenario, after: BattleScenario) -> list[tuple[str, str, str]]:
    """Each input that differs: what it is called, and its value before and after, in words."""
    return list(_differences(_spelled_out(before), _spelled_out(after), ""))


def _spelled_out(scenario: BattleScenario) -> BattleScenario:
    return scenario.model_copy(
        update={
            "chart": scenario.chart_in_play,
            "deck": None,
            "weights": {
                id_: scenario.weights.get(id_, 1) * (gambit in scenario.gambits_in_play)
                for id_, gambit in scenario.known_gambits.items()
            },
        }
    )


def _differences(before: BaseModel, after: BaseModel, owner: str) -> Iterator[tuple[str, str, str]]:
    for key, field in type(before).model_fields.items():
        old, new = getattr(before, key), getattr(after, key)
        title = f"{owner}{field.title or say(key)}"
        if old == new:
            continue
        if isinstance(old, Chart):
            yield title, f"{len(old.rows)} rows by {old.width} columns", _chart_change(old, new)
        elif isinstance(old, BaseModel):
            yield from _differences(old, new, f"{title}: " if key in ("allies", "enemy") else owner)
        elif isinstance(before, BattleScenario) and isinstance(after, BattleScenario) and key == "weights":
            for id_, gambit in (before.known_gambits | after.known_gambits).items():
                if old.get(id_, 0) != new.get(id_, 0):
                    yield f"{gambit.name}: weight", str(old.get(id_) or "Off"), str(new.get(id_) or "Off")
        elif isinstance(old, tuple) and isinstance((old + new)[0], BaseModel):
            yield from _entry_differences(old, new, owner, title)
        else:
            yield title, shown(field, old), shown(field, new)


def _entry_differences(
    old: tuple[BaseModel, ...], new: tuple[BaseModel, ...], owner: str, title: str
) -> Iterator[tuple[str, str, str]]:
    names = [[getattr(entry, "name", getattr(entry, "label", "")) for entry in side] for side in (old, new)]
    if names[0] != names[1]:
        yield title, _listing(names[0]), _listing(names[1])
    unmatched = list(zip(names[1], new, strict=True))
    for name, entry in zip(names[0], old, strict=True):
        if twin := next((pair for pair in unmatched if pair[0] == name), None):
            unmatched.remove(twin)
            yield from _differences(entry, twin[1], f"{owner}{name or title}: ")


def _listing(names: list[Any]) -> str:
    return ", ".join(name or "(unlabelled)" for name in names) or "None"


def _chart_change(old: Chart, new: Chart) -> str:
    if (len(old.rows), old.width) != (len(new.rows), new.width):
        return f"{len(new.rows)} rows by {new.width} columns"
    changed = sum(a != b for a, b in zip(old.rows, new.rows, strict=True))
    return f"{changed} of its rows changed" if changed else "Other columns read"
