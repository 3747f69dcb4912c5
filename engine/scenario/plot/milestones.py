"""The things that an event can name, and the check that every name in an event means something."""

from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.base import fixed_word
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.scenario.plot.references import Names, Reference, references
from warcouncil.scenario.validation import FaultError
from warcouncil.text import listed, plain, quoted

if TYPE_CHECKING:
    from warcouncil.scenario.battle import BattleScenario

MAX_ROSTER = 60


class Named(NamedTuple):
    """Something that an event can name. The first three kinds are *milestones*: things that can be done."""

    kind: Literal["event", "mission", "champion", "hero", "gambit"]
    name: str  # as an event writes it, which for a mission or a gambit is its id
    title: str  # as people call it
    place: int  # in the scenario's `events`, its `known_gambits`, its `heroes` or its `roster(side)`
    side: Side | None = None  # a champion's army


def milestones(scenario: "BattleScenario") -> list[Named]:
    """Everything that `after` and `unless` may name: events, then timed missions, then champions."""
    found = [Named("event", event.name, event.name, place) for place, event in enumerate(scenario.events)]
    for place, gambit in enumerate(scenario.known_gambits.values()):
        if gambit.is_timed:
            found.append(Named("mission", gambit.id, gambit.name, place))
    for side in SIDES:
        for place, champion in enumerate(scenario.roster(side)):
            found.append(Named("champion", champion.name, champion.name, place, side))
    return found


_kept_milestones = lru_cache(maxsize=16)(milestones)  # a plot looks up many names in a row


def milestone(scenario: "BattleScenario", name: str) -> Named:
    """The one event, timed mission or champion that a name in `after` or `unless` means.

    Raises WarCouncilError if it means none or several, which no name in the scenario's own events does.
    """
    known = _kept_milestones(scenario)
    matches = [each for each in known if each.name == name]
    if not matches:  # an id is a fixed word, which may be written in any case or spacing
        matches = [each for each in known if each.kind == "mission" and each.name == fixed_word(name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        kinds = Counter(each.kind for each in matches)
        meanings = listed(_some(count, kind) for kind, count in kinds.items())
        raise WarCouncilError(f"{quoted(name)} is the name of {meanings}. Give each a name of its own.")
    if fixed_word(name) in scenario.known_gambits:
        raise WarCouncilError(f"{quoted(name)} is a gambit but not a timed mission, so it is never done.")
    suggestion = nearest(name, [each.name for each in known])
    raise WarCouncilError(f"{quoted(name)} is not an event, a timed mission or a champion. {suggestion}")


def nameable(scenario: "BattleScenario", names: Names) -> list[Named]:
    """Everything that a field with this mark may name."""
    if names.what == "milestone":
        return milestones(scenario)
    if names.what == "gambit":
        return [Named("gambit", each.id, each.name, at) for at, each in enumerate(scenario.known_gambits.values())]
    return [
        Named("hero", hero.name, hero.name, at)
        for at, hero in enumerate(scenario.heroes)
        if names.what == "hero" or hero.side == "allies"
    ]


def named(scenario: "BattleScenario", reference: Reference) -> Named:
    """The one thing that a name in an event means. Raises WarCouncilError, with the cause, if there is none."""
    _, name, names = reference
    if names.what == "milestone":
        return milestone(scenario, name)
    known = {each.name: each for each in nameable(scenario, names)}
    if name in known:
        return known[name]
    if names.what == "gambit":
        raise WarCouncilError(f"{quoted(name)} is not a gambit. {nearest(name, known)}")
    heroes = [hero.name for hero in scenario.heroes]
    if name in heroes:
        raise WarCouncilError(f"{quoted(name)} fights for the enemy, and only allied heroes can be named here.")
    suggestion = nearest(name, heroes) if heroes else "This scenario has no heroes."
    raise WarCouncilError(f"no hero is called {quoted(name)}. {suggestion}")


def gambits_named(scenario: "BattleScenario", event: ScriptedEvent) -> set[str]:
    """The ids of the gambits that an event offers or waits on."""
    things = (named(scenario, reference) for reference in references(event))
    return {thing.name for thing in things if thing.kind in ("mission", "gambit")}


def _some(count: int, kind: str) -> str:
    if count > 1:
        return f"{count} {kind}s"
    return "an event" if kind == "event" else f"a {kind}"


def check_events(scenario: "BattleScenario") -> None:
    """Raises WarCouncilError for the first wrong event, with its place, its name and the cause."""
    for name, count in Counter(event.name for event in scenario.events).items():
        if count > 1:
            raise WarCouncilError(f"events: {count} events are called {quoted(name)}. Each needs its own name.")
    _check_rosters(scenario)
    for place, event in enumerate(scenario.events):
        for reference in references(event):
            try:
                named(scenario, reference)
            except WarCouncilError as error:
                raise _fault(place, event, ".".join(reference.path), str(error)) from None


def _check_rosters(scenario: "BattleScenario") -> None:
    for side in SIDES:
        count = len(scenario.army(side).champions)
        for place, event in enumerate(scenario.events):
            count += len(event.on(side).champions)
            if count > MAX_ROSTER:
                cause = f"this would bring the army to {count} champions; the limit is {MAX_ROSTER}."
                raise _fault(place, event, f"{side}.champions", cause)


def _fault(place: int, event: ScriptedEvent, key: str, cause: str) -> FaultError:
    return FaultError(("events", place, *key.split(".")), cause, f"events[{place + 1}].{key} ({plain(event.name)})")
