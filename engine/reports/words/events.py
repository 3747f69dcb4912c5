"""Scripted events and effects as sentences, put together from the words of their clauses."""

from collections.abc import Mapping
from typing import get_args

from pydantic import BaseModel

from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.effects import ARMY_EFFECTS, BATTLE_EFFECTS, Effect
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.clauses import Clause, Joint, Wording, in_use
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


def effect_words(effect: Effect, allies: str, enemy: str) -> list[str]:
    """A phrase for each thing that the effect does, given what the two armies are called in mid-sentence."""
    armies: dict[Side, str] = {"allies": allies, "enemy": enemy}
    commanders = {side: f"the commander of {army}" for side, army in armies.items()}
    found = []
    for side in SIDES:
        found += phrases(ARMY_EFFECTS, Wording(armies, commanders, effect.on(side), armies[side]))
    return found + phrases(BATTLE_EFFECTS, Wording(armies, commanders, effect))


def phrases(clauses: Mapping[str, Clause], wording: Wording) -> list[str]:
    """A phrase for each of these clauses that is set in `wording.owner`."""
    found = []
    for key, value in in_use(wording.owner, clauses).items():
        words = clauses[key].words(value, wording)
        found += [words] if isinstance(words, str) else words
    return found


def event_sentence(scenario: BattleScenario, event: ScriptedEvent) -> str:
    """The event as one sentence: "From turn 4, unless “Stop the torch” is done: 2 fortifications fewer for …"."""
    return f"{'On hold' if event.missing else when_words(scenario, event.when)}: {outcome_words(scenario, event)}."


def when_words(scenario: BattleScenario, when: When) -> str:
    """What an event waits for, as the opening of a sentence."""
    wording, parts = _wording(scenario, when), {}
    for joint in get_args(Joint):
        joined = {key: each for key, each in CONDITIONS.items() if each.joint == joint}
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
