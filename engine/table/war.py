"""The next battle of a war, for a table that has seen the last one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.war import Rest, next_battle
from warcouncil.scenario.base import Model
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.secrets import Secrets
from warcouncil.table.knowledge import PlayersKnowledge

M = TypeVar("M", bound=Model)


def next_at_the_table(record: Record, into: BattleScenario | None = None, rest: Rest = "none") -> BattleScenario:
    """As `next_battle`, but nothing that has come out is secret again, and the last battle's words are left behind."""
    known = _unmarked(record.scenario, PlayersKnowledge(record, None).revealed)
    known = known.model_copy(update={"briefing": "", "victory": "", "defeat": ""})
    return next_battle(replace(record, scenario=known), None if into == record.scenario else into, rest)


def _unmarked(scenario: BattleScenario, revealed: Secrets) -> BattleScenario:
    """The scenario without the mark of secrecy on any hero, gambit, modifier or champion that has been revealed."""

    def places(things: Collection[tuple[Side, int]], side: Side, first: int = 0) -> list[int]:
        return [place - first for whose, place in things if whose == side]

    changes: dict[str, object] = {}
    events = list(scenario.events)
    for side in SIDES:
        army = scenario.army(side)
        modifiers = _opened(army.modifiers, places(revealed.modifiers, side))
        champions = _opened(army.champions, places(revealed.champions, side))
        changes[side] = army.model_copy(update={"modifiers": modifiers, "champions": champions})
        for at, event in enumerate(events):
            met = places(revealed.champions, side, scenario.roster_places(side, at).start)
            effect = event.on(side).model_copy(update={"champions": _opened(event.on(side).champions, met)})
            events[at] = event.model_copy(update={side: effect})
    offered = [at for at, gambit in enumerate(scenario.gambits) if gambit.id in revealed.gambits]
    changes |= {"heroes": _opened(scenario.heroes, revealed.heroes), "gambits": _opened(scenario.gambits, offered)}
    return scenario.model_copy(update=changes | {"events": tuple(events)})


def _opened(things: Sequence[M], places: Collection[int]) -> tuple[M, ...]:
    return tuple(each.model_copy(update={"secret": False}) if at in places else each for at, each in enumerate(things))
