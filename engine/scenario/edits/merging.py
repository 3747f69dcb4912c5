"""Joins two sets of edits that were made to one scenario at the same time."""

from typing import Any

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.data import Scenario, from_data


class ConflictError(WarCouncilError):
    """Two edits changed the same thing in different ways."""


def merged(start: Scenario, ours: Scenario, theirs: Scenario) -> Scenario:
    """The scenario with both sets of edits to `start`. Raises WarCouncilError if they conflict or cannot both hold."""
    return from_data(merged_data(*(each.model_dump(mode="json") for each in (start, ours, theirs))))


def merged_data(start: Any, ours: Any, theirs: Any) -> Any:
    """As `merged`, for plain data. Tables merge key by key, and lists entry by entry if each names the same things."""
    if theirs in (start, ours):
        return ours
    if ours == start:
        return theirs
    versions = start, ours, theirs
    if all(isinstance(each, dict) for each in versions):
        values = {key: merged_data(*(each.get(key) for each in versions)) for key in ours | theirs}
        return {key: value for key, value in values.items() if value is not None}
    if all(isinstance(each, list) for each in versions) and [] != _names(start) == _names(ours) == _names(theirs):
        return [merged_data(*entries) for entries in zip(*versions, strict=True)]
    raise ConflictError("Two edits changed the same thing.")


def _names(entries: list[Any]) -> list[Any]:
    """The name of each entry, or nothing if they have none."""
    return [entry["name"] for entry in entries if isinstance(entry, dict) and "name" in entry]
