"""Keeps the events whole when an edit renames or removes something that they name."""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import BaseModel, model_validator

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import to_data
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.milestones import nameable, named
from warcouncil.scenario.plot.references import Reference, references
from warcouncil.scenario.validation import validated


class _Draft(BattleScenario):
    """An edited scenario that is right in all but the names in its events."""

    @model_validator(mode="after")
    def _events_resolve(self) -> Self:
        return self


def mended(before: BattleScenario, edited: dict[str, Any], *, forget_removed: bool) -> dict[str, Any]:
    """The data of an edit of `before`, in which the events follow what was renamed.

    With `forget_removed`, they also stop naming what was removed. Otherwise that is left to be reported as a fault.
    """
    draft = validated(_Draft, {key: value for key, value in edited.items() if key != "format"})
    fates = {reference: name for reference, name in _fates(before, draft).items() if name or forget_removed}
    events = tuple(event.with_names(fates) for event in draft.events)
    return to_data(draft.model_copy(update={"events": events}))


def knock_ons(before: BattleScenario, after: BattleScenario) -> list[str]:
    """A sentence for each change that an edit made to an event by renaming or removing something else."""
    fates, sentences = _fates(before, after), []
    renamed_events = _renames(before.events, after.events)
    remaining = {event.name for event in after.events}
    for event in before.events:
        name = renamed_events.get(event.name, event.name)
        if name not in remaining:
            continue
        for reference in references(event):
            if reference in fates:
                sentences.append(f"The event “{name}” {_told(before, reference, fates[reference])}.")
    return list(dict.fromkeys(sentences))


def _told(before: BattleScenario, reference: Reference, new_name: str | None) -> str:
    name = f"“{named(before, reference).title}”"
    return f"follows {name} to the new name “{new_name}”" if new_name else reference.names.lost.format(name)


def _fates(before: BattleScenario, after: BattleScenario) -> dict[Reference, str | None]:
    """Each name in `before`'s events that means nothing in `after`, with its new name, or None if it is gone."""
    heroes = _renames(before.heroes, after.heroes)
    gambits = _renames(before.gambits, after.gambits, "id")
    awaitable = _renames(before.events, after.events) | gambits
    for side in SIDES:
        awaitable |= _renames(before.roster(side), after.roster(side))

    renames = {"milestone": awaitable, "hero": heroes, "allied hero": heroes, "gambit": gambits}
    fates = {}
    for event in before.events:
        for reference in references(event):
            name, allowed = named(before, reference).name, {each.name for each in nameable(after, reference.names)}
            if name not in allowed:
                new_name = renames[reference.names.what].get(name)
                fates[reference] = new_name if new_name in allowed else None
    return fates


def _renames(old: Sequence[BaseModel], new: Sequence[BaseModel], key: str = "name") -> dict[str, str]:
    """The new name of each entry that kept its place in the list, by its old name.

    Where several names changed at once, an entry that changed in other ways too was replaced, not renamed.
    """
    if len(old) != len(new):
        return {}
    old_names = {getattr(entry, key) for entry in old}
    pairs = [(was, now) for was, now in zip(old, new, strict=True) if getattr(now, key) not in old_names]
    return {
        getattr(was, key): getattr(now, key)
        for was, now in pairs
        if len(pairs) == 1 or was.model_dump(exclude={key}) == now.model_dump(exclude={key})
    }
