"""The things that an event can wait for, and the check that every name in an event means something."""

from collections import Counter
from typing import TYPE_CHECKING, Literal, NamedTuple

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.base import fixed_word
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.scenario.validation import FaultError
from warcouncil.text import listed, plain, quoted

if TYPE_CHECKING:
    from warcouncil.scenario.battle import BattleScenario

MAX_ROSTER = 60


class Milestone(NamedTuple):
    """Something that can be done: an event that happens, a timed mission seen through, or a champion defeated."""

    kind: Literal["event", "mission", "champion"]
    name: str  # as `after` and `unless` write it, which for a mission is its id
    title: str  # as people call it
    place: int  # in the scenario's `events`, its `known_gambits`, or its `roster(side)`
    side: Side | None = None  # a champion's army


def milestones(scenario: "BattleScenario") -> list[Milestone]:
    """Everything that `after` and `unless` may name: events, then timed missions, then champions."""
    found = [Milestone("event", event.name, event.name, place) for place, event in enumerate(scenario.events)]
    for place, gambit in enumerate(scenario.known_gambits.values()):
        if gambit.is_timed:
            found.append(Milestone("mission", gambit.id, gambit.name, place))
    for side in SIDES:
        for place, champion in enumerate(scenario.roster(side)):
            found.append(Milestone("champion", champion.name, champion.name, place, side))
    return found


def milestone(scenario: "BattleScenario", name: str) -> Milestone:
    """The one event, timed mission or champion that a name in `after` or `unless` means.

    Raises WarCouncilError if it means none or several, which no name in the scenario's own events does.
    """
    known = milestones(scenario)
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


def gambits_named(scenario: "BattleScenario", event: ScriptedEvent) -> set[str]:
    """The ids of the gambits that an event offers or waits on."""
    awaited = [milestone(scenario, name) for _, name in event.when.awaited()]
    ids = {each.name for each in awaited if each.kind == "mission"}
    return ids | {event.offer} if event.offer else ids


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
        for key, name in event.when.awaited():
            try:
                milestone(scenario, name)
            except WarCouncilError as error:
                raise _fault(place, event, f"when.{key}", str(error)) from None
        _check_heroes(scenario, place, event)
        if event.offer and event.offer not in scenario.known_gambits:
            cause = f"{quoted(event.offer)} is not a gambit. {nearest(event.offer, scenario.known_gambits)}"
            raise _fault(place, event, "offer", cause)


def _check_rosters(scenario: "BattleScenario") -> None:
    for side in SIDES:
        count = len(scenario.army(side).champions)
        for place, event in enumerate(scenario.events):
            count += len(event.on(side).champions)
            if count > MAX_ROSTER:
                cause = f"this would bring the army to {count} champions; the limit is {MAX_ROSTER}."
                raise _fault(place, event, f"{side}.champions", cause)


def _check_heroes(scenario: "BattleScenario", place: int, event: ScriptedEvent) -> None:
    sides = {hero.name: hero.side for hero in scenario.heroes}
    for key, name in (("when.hero_down", event.when.hero_down), ("offer_to", event.offer_to)):
        if name and name not in sides:
            suggestion = nearest(name, sides) if sides else "This scenario has no heroes."
            raise _fault(place, event, key, f"no hero is called {quoted(name)}. {suggestion}")
    if event.offer_to and sides[event.offer_to] != "allies":
        cause = f"{quoted(event.offer_to)} fights for the enemy, and only allied heroes are offered gambits."
        raise _fault(place, event, "offer_to", cause)


def _fault(place: int, event: ScriptedEvent, key: str, cause: str) -> FaultError:
    return FaultError(("events", place, *key.split(".")), cause, f"events[{place + 1}].{key} ({plain(event.name)})")
