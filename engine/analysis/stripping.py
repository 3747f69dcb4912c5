"""Copies of a scenario without the words that change no figure, so that editing those words keeps the answers."""

from collections.abc import Iterable
from typing import Any, TypeVar

from warcouncil.scenario.armies import Champion
from warcouncil.scenario.base import Model
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.plot.references import references

M = TypeVar("M", bound=Model)


def _with(model: M, **changes: Any) -> M:
    return model.model_copy(update=changes)


def without_prose(scenario: BattleScenario) -> BattleScenario:
    """The scenario with no title, notes, briefing or words to read aloud."""

    def silent(side: M) -> M:
        return _with(side, champions=tuple(_with(each, entrance="", fall="") for each in vars(side)["champions"]))

    events = tuple(
        _with(each, text="", allies=silent(each.allies), enemy=silent(each.enemy)) for each in scenario.events
    )
    gambits = tuple(_with(gambit, text="", success="", failure="") for gambit in scenario.gambits)
    words = {"name": "Battle", "notes": "", "briefing": "", "setting": "field", "victory": "", "defeat": ""}
    return _with(
        scenario, **words, allies=silent(scenario.allies), enemy=silent(scenario.enemy), events=events, gambits=gambits
    )


def without_names(scenario: BattleScenario) -> BattleScenario:
    """The scenario with no prose, labels, classes, levels, prizes or secrecy, and with a number for each name.

    A name that an event uses stays, because it says what the event waits for.
    """
    scenario = without_prose(scenario)
    in_use = {reference.name.casefold() for event in scenario.events for reference in references(event)}
    numbers: dict[str, str] = {}
    mark = "#"
    while any(name.startswith(mark) for name in in_use):
        mark += "#"

    def number(name: str) -> str:
        return name if not name or name.casefold() in in_use else numbers.setdefault(name, f"{mark}{len(numbers)}")

    def champions(named: Iterable[Champion]) -> tuple[Champion, ...]:
        return tuple(_with(each, name=number(each.name), prize="", secret=False) for each in named)

    heroes = tuple(
        _with(each, name=number(each.name), group=number(each.group), secret=False, character_class="", level=None)
        for each in scenario.heroes
    )
    allies, enemy = (
        _with(
            army,
            name="Army",
            commander="",
            champions=champions(army.champions),
            modifiers=tuple(_with(modifier, label="", secret=False) for modifier in army.modifiers),
        )
        for army in scenario.armies
    )
    events = tuple(
        _with(
            event,
            name=number(event.name),
            secret=False,
            allies=_with(event.allies, champions=champions(event.allies.champions)),
            enemy=_with(event.enemy, champions=champions(event.enemy.champions)),
        )
        for event in scenario.events
    )
    return _with(scenario, follows_party=0, heroes=heroes, allies=allies, enemy=enemy, events=events)
