"""A scripted event as a sentence."""

from typing import get_args

from pydantic import BaseModel

from warcouncil.reports.words import names
from warcouncil.reports.words.effects import effect_words, phrases
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.clauses import Condition, Joint, Wording
from warcouncil.scenario.plot.events import CONDITIONS, EVENT_EFFECTS, ScriptedEvent, When
from warcouncil.scenario.plot.milestones import Named, named
from warcouncil.scenario.plot.references import references, with_names
from warcouncil.text import capitalised, listed

_NAMED = {
    "event": "“{}” has happened",
    "mission": "“{}” is done",
    "champion": "{} is defeated",
    "gambit": "“{}”",
    "hero": "{}",
}


def event_sentence(scenario: BattleScenario, event: ScriptedEvent) -> str:
    """Such as: From turn 4, unless “Stop the torch” is done: 2 fortifications fewer for the garrison."""
    return f"{when_words(scenario, event.when)}: {outcome_words(scenario, event)}."


def when_words(scenario: BattleScenario, when: When) -> str:
    """What an event waits for, as the opening of a sentence."""
    wording, parts = _wording(scenario, when), {}
    for joint in get_args(Joint):
        joined = {key: each for key, each in CONDITIONS.items() if isinstance(each, Condition) and each.joint == joint}
        if found := phrases(joined, wording):
            parts[joint] = f"{joint} {listed(found, 'or' if joint == 'unless' else 'and')}"
    opening = [] if parts.keys() & {"from", "once"} else ["before the first turn"]
    return capitalised(", ".join([*opening, *parts.values()]))


def outcome_words(scenario: BattleScenario, event: ScriptedEvent) -> str:
    """All that an event does, for the rest of a sentence."""
    wording = _wording(scenario, event)
    found = effect_words(wording.owner, *wording.armies.values()) + phrases(EVENT_EFFECTS, wording)
    return "; ".join(found) or "it is told, and changes nothing"


def named_words(thing: Named) -> str:
    """A hero's or a gambit's name as a sentence has it, or the phrase that says a milestone is done."""
    return _NAMED[thing.kind].format(thing.title)


def _wording(scenario: BattleScenario, owner: BaseModel) -> Wording:
    in_words = {reference: named_words(named(scenario, reference)) for reference in references(owner)}
    armies = {side: names.army(scenario, at) for at, side in enumerate(SIDES)}
    commanders = {side: names.commander(scenario, at) for at, side in enumerate(SIDES)}
    return Wording(armies, commanders, with_names(owner, in_words))
