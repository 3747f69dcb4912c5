"""The tactics that earn a hero the most Reputation at each level of risk.

Every plan gets a few battles on the same dice, the most promising get more, and those left on the frontier
are run again on fresh dice, so that the figures shown are not the luckiest of many.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple, get_args

import numpy as np

from warcouncil.analysis.budget import FRESH, REQUEST, Progress, cost, no_progress, part, spans
from warcouncil.analysis.risk import leader_of, own_sign
from warcouncil.analysis.stats import Estimate, from_sums, share
from warcouncil.battle.lanes import Ints
from warcouncil.battle.play import play_on, start
from warcouncil.battle.tactics import Trials
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.edit import change
from warcouncil.scenario.heroes import Tactics, Willingness

_THRESHOLDS = (0, 25, 50, 75)
_OWN = ("fall_back_below", "retire_below")
# The most plans in each round, and the battles that each gets when the budget allows.
ROUNDS = ((10_000, 120), (400, 1_200), (60, 7_000))
_CONFIRMING = 500_000  # battles shared among the frontier
_FEWEST_FOR_FULL_SPACE = 50


class Plan(NamedTuple):
    tactics: Tactics
    down: Estimate
    mean_reputation: Estimate
    army_wins: Estimate


@dataclass(frozen=True)
class Frontier:
    scenario: BattleScenario
    hero: int
    plans: tuple[Plan, ...]  # from the safest to the most rewarding
    current: Plan
    searched: int
    battles: int  # behind each figure
    narrowed: bool  # the scenario was too costly for the full search

    def best(self, most_risk: float) -> Plan | None:
        """The most rewarding plan whose whole interval is within the risk, or None when none is that safe."""
        return next((plan for plan in reversed(self.plans) if plan.down.high <= most_risk), None)


@cache
def plan_space(by_tide: bool = True) -> tuple[Tactics, ...]:
    """Every plan searched, the simplest first, so that it wins a tie."""
    levels = product(ENGAGEMENTS, repeat=3) if by_tide else ((level,) * 3 for level in ENGAGEMENTS)
    # A hero who retires first never falls back.
    thresholds = [(back, out) for back, out in product(_THRESHOLDS, repeat=2) if not 0 < back <= out]
    willing = get_args(Willingness)
    plans = [
        Tactics(
            engagement=even,
            when_winning=None if winning == even else winning,
            when_losing=None if losing == even else losing,
            fall_back_below=back,
            retire_below=out,
            fights=fights,
            gambits=gambits,
        )
        for (winning, even, losing), (back, out), fights, gambits in product(levels, thresholds, willing, willing)
    ]
    return tuple(sorted(plans, key=lambda plan: len(plan.model_dump(exclude_defaults=True, exclude={"engagement"}))))


def _with_thresholds(choices: Tactics, thresholds: Tactics) -> Tactics:
    return choices.model_copy(update={key: getattr(thresholds, key) for key in _OWN})


def _assigned(scenario: BattleScenario, hero: int, leader: int, plan: Tactics) -> dict[int, Tactics]:
    """A group follows its first member's choices, but the thresholds are each hero's own."""
    if leader == hero:
        return {hero: plan}
    return {hero: plan, leader: _with_thresholds(plan, scenario.heroes[leader].tactics)}


def current_plan(scenario: BattleScenario, hero: int) -> Tactics:
    return _with_thresholds(scenario.heroes[leader_of(scenario, hero)].tactics, scenario.heroes[hero].tactics)


def adopt(scenario: BattleScenario, hero: int, plan: Tactics) -> BattleScenario:
    assigned = _assigned(scenario, hero, leader_of(scenario, hero), plan)
    return change(scenario, heroes={at: {"tactics": tactics} for at, tactics in assigned.items()})


def _try(
    scenario: BattleScenario, hero: int, plans: Sequence[Tactics], numbers: range, seed: int, progress: Progress
) -> Ints:
    """For each plan: battles gone down, Reputation summed and summed squared, battles won, and damage."""
    leader, lanes = leader_of(scenario, hero), len(plans) * len(numbers)
    totals = np.zeros((5, len(plans)))
    for span in spans(scenario, lanes):
        plan, nth = np.divmod(np.arange(span.start, span.stop), len(numbers))
        variants = [_assigned(scenario, hero, leader, tactics) for tactics in plans[plan[0] : plan[-1] + 1]]
        ends = play_on(start(scenario, seed, numbers.start + nth, Trials(scenario.heroes, variants, plan - plan[0])))
        reputation, played = ends.reputation[hero].astype(float), plan[ends.lane]
        wins = ends.winner == own_sign(scenario, hero)
        figures = ends.down[hero], reputation, reputation**2, wins, ends.damage[hero]
        totals += [np.bincount(played, values, len(plans)) for values in figures]
        progress(span.stop / lanes)
    return totals


def pareto(down: Ints, reputation: Ints) -> Ints:
    """The plans that no other beats on both counts, from the safest. The earlier of two equals is kept."""
    order = np.lexsort((-reputation, down))
    best_before = np.maximum.accumulate(np.append(-1, reputation[order]))[:-1]
    return order[reputation[order] > best_before]


def _promising(down: Ints, damage: Ints, reputation: Ints, most: int) -> list[int]:
    """The frontier, then the frontier of the rest, and so on, until there are enough."""
    # A few battles cannot tell a small risk from none, so the least damaging of the unbeaten go on too.
    safest = np.flatnonzero(down == down.min())
    kept: list[int] = safest[pareto(damage[safest], reputation[safest])].tolist()
    kept = kept[:: 1 + len(kept) // max(most // 6, 1)]
    left = np.delete(np.arange(len(down)), kept)
    while len(left) and len(kept) < most:
        layer = pareto(down[left], reputation[left])
        kept += left[layer].tolist()
        left = np.delete(left, layer)
    return sorted(kept)


def search(
    scenario: BattleScenario,
    name: str,
    seed: int,
    progress: Progress = no_progress,
    *,
    space: Sequence[Tactics] | None = None,
    budget: int = REQUEST,
) -> Frontier:
    hero = scenario.hero_index(name)
    wanted = [min(most, len(plan_space())) * battles for most, battles in ROUNDS] + [_CONFIRMING]
    scale = min(budget / cost(scenario) / sum(wanted), 1)
    narrowed = space is None and scale * ROUNDS[0][1] < _FEWEST_FOR_FULL_SPACE
    current = current_plan(scenario, hero)
    plans = list(space or dict.fromkeys([*plan_space(not narrowed), current]))
    searched = len(plans)

    for step, (_, battles) in enumerate(ROUNDS):
        battles = max(min(int(scale * wanted[step] / len(plans)), battles), 1) if scale < 1 else battles
        stage = part(progress, sum(wanted[:step]), sum(wanted), wanted[step])
        down, reputation, *_, damage = _try(scenario, hero, plans, range(1, battles + 1), seed, stage)
        if step + 1 < len(ROUNDS):
            plans = [
                plans[at] for at in _promising(down, damage, reputation, ROUNDS[step + 1][0] // (1 + 3 * narrowed))
            ]
    plans = [plans[at] for at in pareto(down, reputation)] + [current]

    battles = max(min(int(scale * _CONFIRMING / len(plans)), 50_000) // 100 * 100, 100)
    stage = part(progress, sum(wanted[:-1]), sum(wanted), _CONFIRMING)
    totals = _try(scenario, hero, plans, range(FRESH, FRESH + battles), seed, stage)
    *confirmed, now = (
        Plan(plan, share(int(down), battles), from_sums(total, squares, battles), share(int(wins), battles))
        for plan, (down, total, squares, wins, _) in zip(plans, totals.T.tolist(), strict=True)
    )
    return Frontier(scenario, hero, tuple(confirmed), now, searched, battles, narrowed)
