"""Likely slips in a plot: events that cannot happen, that wait on a later one, or that give a secret away."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.clauses import in_use
from warcouncil.scenario.plot.events import CONDITIONS, ScriptedEvent
from warcouncil.scenario.plot.milestones import Named, milestone
from warcouncil.scenario.plot.secrets import secrets_of


class PlotWarning(NamedTuple):
    place: int | None  # of the event, or None for other words, such as the briefing
    text: str
    never: bool = False  # the event cannot happen, short of a ruling at the table


def plot_warnings(scenario: BattleScenario) -> list[PlotWarning]:
    """A warning for each likely slip, as a sentence that names its event. None of them is forbidden."""
    obstacles, warnings = _obstacles(scenario), []
    for place, event in enumerate(scenario.events):
        if event.missing:
            warnings.append(PlotWarning(place, f"“{event.name}” is on hold: {event.why_on_hold}.", never=True))
        elif place in obstacles:
            warnings.append(PlotWarning(place, f"“{event.name}” can never happen: {obstacles[place]}.", never=True))
        else:
            warnings += [PlotWarning(place, f"“{event.name}” {doubt}.") for doubt in _doubts(scenario, place)]
    return warnings + list(leaks(scenario))


def _obstacles(scenario: BattleScenario) -> dict[int, str]:
    """Why each event that can never happen cannot, by its place."""
    places = range(len(scenario.events))
    obstacles = {place: why for place in places if (why := next(_own_obstacles(scenario, place), None))}
    needs = {place: _needed_events(scenario, scenario.events[place]) for place in places}
    possible: set[int] = set()
    for _ in places:  # each pass finds at least one more, or there are no more to find
        possible |= {place for place in places if place not in obstacles and needs[place] <= possible}
    for place in places:
        if place not in possible and place not in obstacles:
            needed = min(needs[place] - possible)
            name = scenario.events[needed].name
            obstacles[place] = "it waits for itself" if needed == place else f"it needs “{name}”, which cannot happen"
    return obstacles


def _needed_events(scenario: BattleScenario, event: ScriptedEvent) -> set[int]:
    """The places of the events that it waits for, and of those that add a champion whom it waits for."""
    needed = set()
    for awaited in (milestone(scenario, name) for name in event.when.after):
        if awaited.kind == "event":
            needed.add(awaited.place)
        elif awaited.side:
            places = range(len(scenario.events))
            needed |= {place for place in places if awaited.place in scenario.roster_places(awaited.side, place)}
    return needed


def _own_obstacles(scenario: BattleScenario, place: int) -> Iterator[str]:
    when = scenario.events[place].when
    if why := scenario.events[place].why_on_hold:
        yield why
    if when.turn > scenario.rules.turn_limit:
        yield f"it waits for turn {when.turn}, and the battle's turn limit is {scenario.rules.turn_limit}"
    if when.chance == 0:
        yield "its chance is 0%"
    if when.track_at_least is not None and when.track_at_most is not None and when.track_at_least > when.track_at_most:
        yield "no track can be within both of its bounds"
    if not _has_mechanic(scenario, "relic"):
        yield from _leads_past_breaking(scenario, place)

    after, unless = ([milestone(scenario, name) for name in names] for names in (when.after, when.unless))
    for awaited in after:
        if awaited in unless:
            yield f"it both waits for “{awaited.title}” and is prevented by it"
        yield from _undoable(scenario, awaited)
    if when.commander_dead and not _can_lose_commander(scenario, when.commander_dead):
        yield "nothing in this battle kills that commander, short of your ruling at the table"

    for at, other in enumerate(scenario.events):
        if other.waits_only_for_its_turn and (other.when.turn, at) < (when.turn, place):
            if other.wins:
                yield f"“{other.name}” ends the battle first"
            if other.name in when.unless:
                yield f"“{other.name}” always happens first, and prevents it"


def _leads_past_breaking(scenario: BattleScenario, place: int) -> Iterator[str]:
    when = scenario.events[place].when
    # The lead that it needs against each army, and the direction of the track that builds that lead.
    needs: tuple[tuple[Side, int, int], ...] = (
        ("allies", -(when.track_at_most or 0), -1),
        ("enemy", when.track_at_least or 0, 1),
    )
    for side, lead, direction in needs:
        others = [event for at, event in enumerate(scenario.events) if at != place]
        breaks_at = scenario.army(side).break_point + sum(max(event.on(side).break_point, 0) for event in others)
        # Earlier events can carry the track past a break point, as the check comes after the whole list.
        overshoot = sum(max(event.track * direction, 0) for event in scenario.events[:place])
        if lead >= breaks_at + overshoot:
            yield f"it waits for a lead of {lead}, and a lead of {breaks_at} already ends the battle"


def _undoable(scenario: BattleScenario, awaited: Named) -> Iterator[str]:
    sides = {hero.side for hero in scenario.heroes}
    if awaited.kind == "mission" and "allies" not in sides:
        yield f"there are no allied heroes to see “{awaited.title}” through"
    if awaited.kind == "mission" and awaited.name not in _available(scenario):
        yield f"“{awaited.title}” is not in the deck, and no event offers it"
    if awaited.kind == "champion" and not sides - {awaited.side}:
        yield f"there are no heroes to defeat {awaited.title}, short of your ruling at the table"


def _available(scenario: BattleScenario) -> set[str]:
    """The ids of the gambits that can be drawn or offered."""
    return {gambit.id for gambit in scenario.gambits_in_play} | {e.offer for e in scenario.events if e.offer}


def _has_mechanic(scenario: BattleScenario, mechanic: str) -> bool:
    known = scenario.known_gambits
    return bool(scenario.heroes) and any(known[id_].mechanic == mechanic for id_ in _available(scenario))


def _can_lose_commander(scenario: BattleScenario, side: Side) -> bool:
    if scenario.army(side).commander_killed or any(event.on(side).commander_killed for event in scenario.events):
        return True
    return _has_mechanic(scenario, "guard") and any(hero.side != side for hero in scenario.heroes)


def _doubts(scenario: BattleScenario, place: int) -> Iterator[str]:
    event = scenario.events[place]
    for _, name, _ in event.awaited:
        awaited = milestone(scenario, name)
        if awaited.kind == "event" and awaited.place > place:
            yield f"waits on “{name}”, which is lower in the list, so it learns of it a turn late"
    for awaited in (milestone(scenario, name) for name in event.when.unless):
        ends = _earliest_end(scenario, awaited)
        if ends >= event.when.turn and in_use(event.when, CONDITIONS).keys() <= {"turn", "unless", "chance"}:
            yield f"comes before turn {event.when.turn}, too soon for “{awaited.title}”, which takes until turn {ends}"
    for obstacle in _leads_past_breaking(scenario, place):
        yield f"can happen only while a relic holds the army together: {obstacle}"
    for side in SIDES:
        gained = any(other.on(side).fortifications > 0 for other in scenario.events)
        if event.on(side).fortifications < 0 and not scenario.army(side).fortifications and not gained:
            yield "takes fortifications from an army that starts with none. Give it some on the Armies page"
    if event.offer and not any(hero.side == "allies" for hero in scenario.heroes):
        yield "offers a gambit, but there are no allied heroes to take it"


def _earliest_end(scenario: BattleScenario, awaited: Named) -> int:
    """The first turn at whose end a mission that only events offer can be done, or 0 for anything else."""
    gambit = scenario.known_gambits.get(awaited.name)
    if awaited.kind != "mission" or gambit is None or gambit in scenario.gambits_in_play:
        return 0
    ends = [event.when.turn + len(gambit.stages) for event in scenario.events if event.offer == gambit.id]
    return min(ends, default=0)


def leaks(scenario: BattleScenario) -> Iterator[PlotWarning]:
    """A warning wherever words that the players can read hold the name of something secret."""
    secrets = secrets_of(scenario)
    hidden = [scenario.events[place].name for place in sorted(secrets.events)]
    hidden += [scenario.heroes[place].name for place in sorted(secrets.heroes)]
    hidden += [gambit.name for gambit in scenario.gambits if gambit.id in secrets.gambits]
    for side in SIDES:
        hidden += [each.name for at, each in enumerate(scenario.roster(side)) if (side, at) in secrets.champions]
        hidden += [each.label for each in scenario.army(side).modifiers if each.secret and each.label]

    readable: list[tuple[int | None, str, str]] = [
        (None, "The briefing", scenario.briefing),
        (None, "The battle's name", scenario.name),
        (None, "The line for victory", scenario.victory),
        (None, "The line for defeat", scenario.defeat),
    ]
    for side in SIDES:
        for at, champion in enumerate(scenario.roster(side)):
            if (side, at) not in secrets.champions:
                readable.append((None, f"A line for {champion.name}", f"{champion.entrance}\n{champion.fall}"))
    for gambit in scenario.gambits:
        if gambit.id not in secrets.gambits:
            readable.append(
                (None, f"“{gambit.name}”", f"{gambit.name}\n{gambit.text}\n{gambit.success}\n{gambit.failure}")
            )
    for place, event in enumerate(scenario.events):
        if place not in secrets.events:
            readable.append((place, f"“{event.name}”", f"{event.name}\n{event.text}"))
    for place_or_none, what, words in readable:
        for name in dict.fromkeys(hidden):
            if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.IGNORECASE):
                yield PlotWarning(place_or_none, f"{what} is open to the players, and mentions the secret “{name}”.")
