"""The inputs in which two scenarios differ, in words."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import Chart
from warcouncil.scenario.fields import say, shown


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
