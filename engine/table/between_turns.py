"""The battle between two turns, in a form that rulings can change."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

from warcouncil.meter import spend
from warcouncil.rules.battle.events import Ending, Event, GambitEnded
from warcouncil.rules.battle.loading import load, snapshot_of
from warcouncil.rules.battle.setup import setup_of
from warcouncil.rules.battle.snapshot import Snapshot, UnitState
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import ByTactics
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES
from warcouncil.table.questions import AskDice

_WORK_OF_LOADING, _WORK_FOR_EACH = 6000, 600  # in hero-turns; the second is for each hero and scripted event


@dataclass
class BetweenTurns:
    """The scenario and how things stand after a turn. Rulings change it in place, and add to its `events`."""

    scenario: BattleScenario
    state: Snapshot
    gambits: Mapping[str, Gambit]  # by id: the scenario's, and any other that the battle has met
    events: list[Event] = field(default_factory=list)  # since the last turn ended
    # While an event's chance waits for the table's own die: the question, and the events that are yet to be checked.
    awaits: AskDice | None = None
    unchecked: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return bool(self.state.winner) or self.state.truce or self.state.turn >= self.scenario.rules.turn_limit

    def name(self, hero: int) -> str:
        return self.scenario.heroes[hero].name

    def change(self, **changes: Any) -> None:
        self.state = self.state.model_copy(update=changes)

    def change_hero(self, hero: int, **changes: Any) -> None:
        self.change(heroes=_changed(self.state.heroes, hero, changes))

    def change_army(self, side: int, **changes: Any) -> None:
        self.change(armies=_changed(self.state.armies, side, changes))

    def change_unit(self, unit: UnitState, **changes: Any) -> None:
        self.change(units=_changed(self.state.units, self.state.units.index(unit), changes))

    def end_needless_escorts(self) -> None:
        """Ends the escort of a commander who has died. Otherwise the next turn does so, before its orders."""
        for unit in self.state.units:
            side = SIDES.index(self.scenario.heroes[unit.members[0]].side)
            is_dead = self.state.armies[side].commander_killed
            if is_dead and unit.mission and self.gambits[unit.mission].mechanic == "escort":
                self.events.append(GambitEnded(self.state.standing(unit) or unit.members, unit.mission, Ending.MOOT))
                self.change_unit(unit, mission=None, mission_turn=0)

    def battle(self, seed: int = 0, numbers: ArrayLike = (1,)) -> Battle:
        """A `Battle` that stands as this does, with a lane for each of the numbers and tactics to answer."""
        spend(_WORK_OF_LOADING + _WORK_FOR_EACH * (len(self.scenario.heroes) + len(self.scenario.events)))
        in_play = {gambit.id for gambit in self.scenario.gambits_in_play}
        others = tuple(self.gambits[id_] for id_ in sorted(self.state.gambits - in_play) if id_ in self.gambits)
        return load(self.state, setup_of(self.scenario, others), ByTactics(self.scenario.heroes), seed, numbers)

    @contextmanager
    def in_the_engine(self, seed: int = 0, number: int = 1) -> Iterator[Battle]:
        """Gives a one-lane `Battle` for rules to act on. When the block ends, its state and events are copied back."""
        battle = self.battle(seed, [number])
        battle.log = self.events
        yield battle
        self.state = snapshot_of(battle)


def _changed(entries: tuple[Any, ...], place: int, changes: dict[str, Any]) -> tuple[Any, ...]:
    return (*entries[:place], entries[place].model_copy(update=changes), *entries[place + 1 :])
