"""Keys written with dots, such as "allies.leader" or "heroes.Wren.hit_points"."""

from typing import Any

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.fields import Path
from warcouncil.text import quoted

EVERY = "*"


def paths_of(scenario: Scenario, key: str) -> list[Path]:
    """Where a dotted key leads in the scenario.

    An entry of a list goes by its name, its id, or its place from 0, and `*` stands for every entry. Whether the last
    steps are real keys is checked when a value is put there.
    """
    return _paths(scenario.model_dump(mode="json"), key)


def _paths(data: Any, key: str) -> list[Path]:
    if not key:
        return [()]
    if isinstance(data, list):
        places, rest = _entries(data, key)
        return [(place, *path) for place in places for path in _paths(data[place], rest)]
    step, _, rest = key.partition(".")
    inner = data.get(step) if isinstance(data, dict) else None
    return [(step, *path) for path in _paths(inner, rest)]


def _entries(entries: list[Any], key: str) -> tuple[list[int], str]:
    """The places of the entries that `key` begins by naming, and the rest of the key."""
    step, _, rest = key.partition(".")
    if not entries:
        raise WarCouncilError(f"There is no entry {quoted(step)}, as that list is empty.")
    if step == EVERY:
        return list(range(len(entries))), rest

    places: dict[str, list[int]] = {}
    for place, entry in enumerate(entries):
        for name in _names(entry):
            places.setdefault(name, []).append(place)
    # A name may hold dots of its own, so the longest that fits is the one meant.
    for name in sorted(places, key=len, reverse=True):
        if f"{key}.".startswith(f"{name}."):
            if len(places[name]) > 1:
                raise WarCouncilError(f"Several entries are called {quoted(name)}. Give the place of one, from 0.")
            return places[name], key[len(name) + 1 :]
    numbers = [str(place) for place in range(len(entries))]
    if step in numbers:
        return [int(step)], rest
    raise WarCouncilError(f"There is no entry {quoted(step)}. {nearest(step, places or numbers)}")


def _names(entry: Any) -> set[str]:
    if not isinstance(entry, dict):
        return set()
    return {entry[key] for key in ("name", "label", "id") if entry.get(key)}
