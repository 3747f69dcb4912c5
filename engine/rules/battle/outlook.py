"""The allies' chance from any point of the track, if the armies' bonuses stay as they are.

It is exact for that simpler battle, and quick enough to ask after every event of a told one.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from warcouncil.dice import Chances
from warcouncil.rules.battle.exact import battles_without_heroes
from warcouncil.rules.battle.transitions import StateNames, Transition, every_state_like
from warcouncil.scenario.armies import Army, Enemy, Modifier
from warcouncil.scenario.battle import BattleScenario, Rules

FAR_OFF = 40  # turns, by when hardly a battle is still open
_MOST_EDGE, _MOST_BREAK_POINT = 40, 20  # past which nothing more changes the outlook much


class Outlook(NamedTuple):
    """How two armies stand. Pairs have the allies first."""

    track: int
    last_winner: int  # 1 for the allies, -1 for the enemy, 0 for neither
    edge: int  # by how much the allies' lasting bonuses are the better
    break_points: tuple[int, int]
    curve: bool
    overwhelms: tuple[bool, bool]
    turns_left: int = FAR_OFF
    then: float = 0.5  # the allies' chance if it is still open after those

    def chance(self, next_roll: int = 0) -> float:
        """The allies' chance to win, with a further edge on only the `next_roll`."""
        allies, enemy = (min(max(point, 1), _MOST_BREAK_POINT) for point in self.break_points)
        if not -allies < self.track < enemy:
            return float(self.track > 0)
        if self.turns_left <= 0:
            return self.then
        armies = (allies, enemy), self.curve, self.overwhelms
        later = _chances(self.edge, *armies, min(self.turns_left, FAR_OFF) - 1, self.then)
        step = _step(self.edge + next_roll, *armies)
        return float(step.transition.earlier(later)[step.places[self.track, self.last_winner]])


class _Step(NamedTuple):
    transition: Transition
    places: dict[tuple[int, int], int]  # of each open state, by its track and last winner


@lru_cache(maxsize=256)
def _step(edge: int, break_points: tuple[int, int], curve: bool, overwhelms: tuple[bool, bool]) -> _Step:
    sizes = [3 if is_huge else 1 for is_huge in overwhelms]
    edge = min(max(edge, -_MOST_EDGE), _MOST_EDGE) - int(np.sign(sizes[0] - sizes[1]))  # the engine adds that back
    modifiers = (Modifier.model_construct(label="", value=edge),)
    scenario = BattleScenario.model_construct(
        rules=Rules(curve=curve, overwhelming_forces=True),
        allies=Army.model_construct(size=sizes[0], break_point=break_points[0], modifiers=modifiers),
        enemy=Enemy.model_construct(size=sizes[1], break_point=break_points[1]),
    )
    names = StateNames()
    states = every_state_like(battles_without_heroes(scenario, 1), names)
    keys = zip(states.armies.track.tolist(), states.armies.last_winner.tolist(), strict=True)
    return _Step(Transition(states, 1, names), {key: place for place, key in enumerate(keys)})


@lru_cache(maxsize=1024)
def _chances(
    edge: int, break_points: tuple[int, int], curve: bool, overwhelms: tuple[bool, bool], turns: int, then: float
) -> Chances:
    """The allies' chance from each open state, with so many turns left."""
    step = _step(edge, break_points, curve, overwhelms)
    chances = np.full(len(step.places), then)
    for _ in range(turns):
        chances = step.transition.earlier(chances)
    return chances
