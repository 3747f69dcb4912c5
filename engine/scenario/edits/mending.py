"""Keeps the events whole when an edit renames or removes something that they name."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import model_validator

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import to_data
from warcouncil.scenario.fields import mark
from warcouncil.scenario.identity import Pairs, counterparts, lists_of, name_of
from warcouncil.scenario.plot.events import CONDITIONS, Missing, ScriptedEvent, When
from warcouncil.scenario.plot.milestones import nameable, named
from warcouncil.scenario.plot.references import Names, Reference, references
from warcouncil.scenario.plot.secrets import secrets_of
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

    With `forget_removed`, they also stop naming what was removed, and one that waited for it is put on hold. Otherwise
    that is left to be reported as a fault. An event comes off hold when what it waited for is back.
    """
    names = {each: name for each, name in _new_names(before, draft, pairs).items() if name or forget_removed}
    # An event that was secret only because it named a secret must not come out when that name goes.
    secret = {pairs["events"].get(at) for at in secrets_of(before).events} if None in names.values() else set()
    events = []
    for place, event in enumerate(draft.events):
        held = _on_hold_for_the_removed(before, _with_what_is_back(draft, event), names)
        if place in secret and len(held.missing) > len(event.missing):
            held = held.model_copy(update={"secret": True})
        events.append(held.with_names(names))
    return to_data(draft.model_copy(update={"events": tuple(events)}))


def _waits_for(reference: Reference) -> bool:
    """Whether leaving this name out could only make its event happen sooner than it was meant to."""
    return reference.path[0] == "when" and CONDITIONS[reference.path[1]].joint != "unless"


def _on_hold_for_the_removed(
    before: BattleScenario, event: ScriptedEvent, names: Mapping[Reference, str | None]
) -> ScriptedEvent:
    removed = [
        Missing(condition=each.path[1], value=each.name, title=named(before, each).title)
        for each in references(event)
        if _waits_for(each) and each in names and not names[each]
    ]
    return event.model_copy(update={"missing": (*event.missing, *removed)})


def _with_what_is_back(scenario: BattleScenario, event: ScriptedEvent) -> ScriptedEvent:
    """The event, waiting again for each thing that it was missing and that the scenario has once more."""
    for missing in event.missing:
        names = mark(When.model_fields[missing.condition], Names) if missing.condition in CONDITIONS else None
        found = [each for each in nameable(scenario, names) if each.name == missing.value] if names else []
        if [each.title for each in found] != [missing.title]:
            continue
        value = getattr(event.when, missing.condition)
        value = tuple(dict.fromkeys((*value, missing.value))) if isinstance(value, tuple) else value or missing.value
        when = event.when.model_copy(update={missing.condition: value})
        event = event.model_copy(
            update={"when": when, "missing": tuple(each for each in event.missing if each != missing)}
        )
    return event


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
    if new_name:
        return f"follows {name} to the new name “{new_name}”"
    lost = reference.names.lost.format(name)
    return f"{lost}, so it is on hold until it is mended" if _waits_for(reference) else lost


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
