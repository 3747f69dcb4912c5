"""A scripted event as a sentence."""

from collections.abc import Sequence

from warcouncil.reports.words import names
from warcouncil.reports.words.effects import effect_words
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.events import ScriptedEvent, When
from warcouncil.scenario.plot.milestones import Milestone, milestone
from warcouncil.text import capitalised, listed


def event_sentence(scenario: BattleScenario, event: ScriptedEvent) -> str:
    """Such as: From turn 4, unless “Stop the torch” is done: 2 fortifications fewer for the garrison."""
    return f"{when_words(scenario, event.when)}: {outcome_words(scenario, event)}."


def when_words(scenario: BattleScenario, when: When) -> str:
    """What an event waits for, as the opening of a sentence."""
    clauses = []
    if when.turn > 1:
        clauses.append(f"from turn {when.turn}")
    awaited = _track_words(scenario, when) + _done_words(scenario, when.after)
    if when.commander_dead:
        awaited.append(f"{commander_words(scenario, when.commander_dead)} is dead")
    if when.hero_down:
        awaited.append(f"{when.hero_down} is down")
    if awaited:
        clauses.append(f"once {listed(awaited)}")
    if not clauses:
        clauses.append("before the first turn")
    if when.unless:
        clauses.append(f"unless {listed(_done_words(scenario, when.unless), 'or')}")
    return capitalised(", ".join(clauses))


def outcome_words(scenario: BattleScenario, event: ScriptedEvent) -> str:
    """All that an event does, for the rest of a sentence."""
    phrases = effect_words(event, names.army(scenario, 0), names.army(scenario, 1))
    if event.offer:
        gambit = scenario.known_gambits[event.offer]
        phrases.append(f"“{gambit.name}” is offered to {event.offer_to or 'the heroes'}")
    return "; ".join(phrases) or "it is told, and changes nothing"


def commander_words(scenario: BattleScenario, side: Side) -> str:
    return scenario.army(side).commander or f"the commander of {names.army(scenario, SIDES.index(side))}"


def done_words(awaited: Milestone) -> str:
    """The clause that says this event, mission or champion is done."""
    if awaited.kind == "event":
        return f"“{awaited.title}” has happened"
    if awaited.kind == "mission":
        return f"“{awaited.title}” is done"
    return f"{awaited.title} is defeated"


def _done_words(scenario: BattleScenario, awaited: Sequence[str]) -> list[str]:
    return [done_words(milestone(scenario, name)) for name in awaited]


def _track_words(scenario: BattleScenario, when: When) -> list[str]:
    if when.track_at_least == when.track_at_most == 0:
        return ["neither side is ahead"]
    clauses = []
    if when.track_at_least is not None:
        clauses.append(_lead_words(scenario, 0, when.track_at_least))
    if when.track_at_most is not None:
        clauses.append(_lead_words(scenario, 1, -when.track_at_most))
    return clauses


def _lead_words(scenario: BattleScenario, side: int, at_least: int) -> str:
    """The clause that says this side's lead is `at_least` some number, which may be negative."""
    own, other = names.army(scenario, side), names.army(scenario, 1 - side)
    # An army's name may be singular or plural, so it is never the subject.
    if at_least > 0:
        return f"the lead is {at_least} or more for {own}"
    if at_least == 0:
        return f"there is no lead for {other}"
    return f"the lead is no more than {-at_least} for {other}"
