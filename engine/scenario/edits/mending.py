"""Keeps the events whole when an edit renames or removes something that they name."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import model_validator

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import to_data
from warcouncil.scenario.identity import Pairs, counterparts, lists_of, name_of
from warcouncil.scenario.plot.milestones import nameable, named
from warcouncil.scenario.plot.references import Reference, references
from warcouncil.scenario.validation import validated


class _Draft(BattleScenario):
    """An edited scenario that is right in all but the names in its events."""

    @model_validator(mode="after")
    def _events_resolve(self) -> Self:
        return self


def drafted(edited: dict[str, Any]) -> BattleScenario:
    """The scenario in the data of an edit, checked in all but the names in its events."""
    return validated(_Draft, {key: value for key, value in edited.items() if key != "format"})


def mended(
    before: BattleScenario, draft: BattleScenario, pairs: Mapping[str, Pairs], *, forget_removed: bool
) -> dict[str, Any]:
    """The data of an edit of `before`, which kept these `pairs` of entries, with its events following the new names.

    With `forget_removed`, they also stop naming what was removed. Otherwise that is left to be reported as a fault.
    """
    names = {each: name for each, name in _new_names(before, draft, pairs).items() if name or forget_removed}
    events = tuple(event.with_names(names) for event in draft.events)
    return to_data(draft.model_copy(update={"events": events}))


def side_effects(before: BattleScenario, after: BattleScenario) -> list[str]:
    """A sentence for each change that an edit made to an event by renaming or removing something else."""
    pairs = counterparts(before, after)
    new_names = _new_names(before, after, pairs)
    sentences = [
        f"The event “{after.events[to].name}” {_told(before, reference, new_names[reference])}."
        for at, to in sorted(pairs["events"].items())
        for reference in references(before.events[at])
        if reference in new_names
    ]
    return list(dict.fromkeys(sentences))


def _told(before: BattleScenario, reference: Reference, new_name: str | None) -> str:
    name = f"“{named(before, reference).title}”"
    return f"follows {name} to the new name “{new_name}”" if new_name else reference.names.lost.format(name)


def _new_names(
    before: BattleScenario, after: BattleScenario, pairs: Mapping[str, Pairs]
) -> dict[Reference, str | None]:
    """Each name in `before`'s events that will not do in `after`, with its new name, or None if the thing is gone."""
    old_lists, new_lists, new_names = lists_of(before), lists_of(after), {}
    for reference in {reference for event in before.events for reference in references(event)}:
        thing = named(before, reference)
        key = {"hero": "heroes", "event": "events", "champion": f"{thing.side} champions"}.get(thing.kind, "gambits")
        renamed = {name_of(old_lists[key][at]): name_of(new_lists[key][to]) for at, to in pairs[key].items()}
        name = renamed.get(thing.name, thing.name)
        is_allowed = any(each.name == name for each in nameable(after, reference.names))
        if name != thing.name or not is_allowed:
            new_names[reference] = name if is_allowed else None
    return new_names
