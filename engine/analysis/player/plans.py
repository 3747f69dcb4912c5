"""The tactics that earn a hero the most Reputation at each level of risk. Where champions give XP, that
counts too.

Every plan gets a few battles on the same dice, the most promising get more, and those left on the frontier
are run again on fresh dice, so that the figures shown are not the luckiest of many.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from warcouncil.analysis.alone import odds_of
from warcouncil.analysis.batch.splitting import FRESH, Progress, no_progress, part, spans
from warcouncil.analysis.batch.summary import chance_down
from warcouncil.analysis.player.plan_space import cautious_plans, usual_plans
from warcouncil.analysis.player.risk import leader_of, own_sign, patients
from warcouncil.analysis.stats import Estimate, from_sums, share
from warcouncil.rules.battle.lanes import Ints
from warcouncil.rules.battle.play import play_on, start
from warcouncil.rules.battle.tactics import Trials
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.groups import with_choices
from warcouncil.scenario.heroes import Tactics


class Round(NamedTuple):
    """One round of a search, as it is played when the budget allows."""

    plans: int
    battles_each: int


class Effort(NamedTuple):
    """What a search plays: its rounds, and then fresh battles that the plans left over share."""

    rounds: tuple[Round, ...]
    confirming: int

    @property
    def steps(self) -> list[int]:
        """The battles in each round, and last those that confirm."""
        return [*(each.plans * each.battles_each for each in self.rounds), self.confirming]


USUAL = Effort((Round(5_760, 120), Round(400, 1_200), Round(60, 7_000)), 500_000)
CAUTIOUS = Effort((Round(360, 120), Round(40, 1_200), Round(8, 7_000)), 120_000)
_BUDGET = 80_000_000  # hero-turns, past which each plan gets fewer battles
_FEWEST_FOR_FULL_SPACE = 50  # battles for each plan in the first round
_MOST_CONFIRMING = 50_000  # for each plan


class Plan(NamedTuple):
    tactics: Tactics
    down: Estimate
    mean_reputation: Estimate
    army_wins: Estimate
    mean_xp: Estimate
    friends_down: Estimate | None = None  # as in `HeroStakes`


@dataclass(frozen=True)
class Frontier:
    """The plans that a search found best, each at its own level of risk."""

    scenario: BattleScenario
    hero: int
    plans: tuple[Plan, ...]  # from the safest to the most rewarding
    current: Plan
    searched: int
    battles: int  # behind the figures of each plan but the cautious ones
    narrowed: bool  # the scenario was too costly for the full search

    def best(self, most_risk: float) -> Plan | None:
        """The most rewarding plan whose whole interval is within the risk, or None when none is that safe."""
        return next((plan for plan in reversed(self.plans) if plan.down.high <= most_risk), None)

    def best_or_safest(self, most_risk: float) -> Plan:
        return self.best(most_risk) or min(self.plans, key=lambda plan: plan.down.value)


def ranks_by_xp(scenario: BattleScenario) -> bool:
    """Whether plans are ranked by XP, because champions give some and so it does not just follow Reputation."""
    champions = (*scenario.roster("allies"), *scenario.roster("enemy"))
    return scenario.rules.xp_per_reputation > 0 and any(champion.xp for champion in champions)


def current_plan(scenario: BattleScenario, hero: int) -> Tactics:
    """The tactics by which this hero fights: their unit's choices, and their own thresholds."""
    return with_choices(scenario.heroes[hero].tactics, scenario.heroes[leader_of(scenario, hero)].tactics)


def adopt(scenario: BattleScenario, hero: int, plan: Tactics) -> BattleScenario:
    """A copy of the scenario in which this hero fights by `plan`."""
    assigned = _assigned(scenario, hero, leader_of(scenario, hero), plan)
    return change(scenario, heroes={at: {"tactics": each} for at, each in assigned.items()})


def _assigned(scenario: BattleScenario, hero: int, leader: int, plan: Tactics) -> dict[int, Tactics]:
    """The tactics to set, by hero. A group follows its first member's choices, but thresholds are each hero's own."""
    if leader == hero:
        return {hero: plan}
    return {hero: plan, leader: with_choices(scenario.heroes[leader].tactics, plan)}


def search(
    scenario: BattleScenario,
    name: str,
    seed: int,
    progress: Progress = no_progress,
    *,
    space: Sequence[Tactics] | None = None,
    budget: int = _BUDGET,
) -> Frontier:
    """The best plans for this hero among those in `space`, or else among the usual plans and the cautious ones."""
    hero = scenario.hero_index(name)
    usual_battles, cautious_battles = sum(USUAL.steps), 0 if space else sum(CAUTIOUS.steps)
    scale = min(budget / _cost(scenario) / usual_battles, 1)
    narrowed = space is None and scale * USUAL.rounds[0].battles_each < _FEWEST_FOR_FULL_SPACE
    trial = _PlanTester(scenario, hero, seed, scale, narrowed)
    current = current_plan(scenario, hero)
    all_battles = usual_battles + cautious_battles

    usual = list(space or dict.fromkeys([*usual_plans(not narrowed), current]))
    stage = part(progress, 0, all_battles, usual_battles)
    (*plans, now), battles = trial.contest(usual, USUAL, stage, also=[current])
    if space:
        return Frontier(scenario, hero, tuple(plans), now, len(usual), battles, narrowed)

    # Cautious plans earn so little that they would drop out of a contest with the rest, so they have their own.
    cautious = cautious_plans(not narrowed)
    careful, _ = trial.contest(cautious, CAUTIOUS, part(progress, usual_battles, all_battles, cautious_battles))
    least_risk = min(plan.down.high for plan in plans)
    safer = [plan for plan in careful if plan.down.high < least_risk]
    return Frontier(scenario, hero, (*safer, *plans), now, len({*usual, *cautious}), battles, narrowed)


def _cost(scenario: BattleScenario) -> float:
    """About how many hero-turns one battle takes. The armies count as one more hero, and so does every ten events."""
    turns = max(odds_of(scenario).mean_turns, 1)  # an event can end a battle before its first turn
    return (len(scenario.heroes) + 1 + len(scenario.events) / 10) * turns


class _Totals(NamedTuple):
    """Sums over the battles played, with an entry for each plan."""

    down: Ints
    reputation: Ints
    reputation_squared: Ints
    wins: Ints
    damage: Ints
    xp: Ints
    xp_squared: Ints
    friends_down: Ints  # how many of a healer's patients
    reward: Ints  # what plans are ranked by


@dataclass(frozen=True)
class _PlanTester:
    """Plays plans for one hero. `scale` is the share of an `Effort` that the budget pays for."""

    scenario: BattleScenario
    hero: int
    seed: int
    scale: float
    narrowed: bool

    def contest(
        self, plans: Sequence[Tactics], effort: Effort, progress: Progress, also: Sequence[Tactics] = ()
    ) -> tuple[list[Plan], int]:
        """The unbeaten plans from the safest, then `also`, measured on fresh dice; and the battles that each got."""
        steps = effort.steps
        stages = [part(progress, sum(steps[:at]), sum(steps), size) for at, size in enumerate(steps)]
        for at, this_round in enumerate(effort.rounds):
            battles = this_round.battles_each
            if self.scale < 1:
                battles = max(min(int(self.scale * steps[at] / len(plans)), battles), 1)
            totals = self.play(plans, range(1, battles + 1), stages[at])
            if this_round is effort.rounds[-1]:
                going_on = pareto(totals.down, totals.reward).tolist()
            else:
                places = effort.rounds[at + 1].plans
                going_on = _promising(totals, places // 4 if self.narrowed else places)
            plans = [plans[place] for place in going_on]

        plans = [*plans, *also]
        battles = min(int(self.scale * effort.confirming / len(plans)), _MOST_CONFIRMING)
        battles = max(battles // 100 * 100, 100)
        totals = self.play(plans, range(FRESH, FRESH + battles), stages[-1])
        friends = len(patients(self.scenario, self.hero))
        confirmed = [
            Plan(
                tactics,
                chance_down(self.scenario.heroes[self.hero], int(totals.down[at]), battles),
                from_sums(float(totals.reputation[at]), float(totals.reputation_squared[at]), battles),
                share(totals.wins[at], battles),
                from_sums(float(totals.xp[at]), float(totals.xp_squared[at]), battles),
                share(totals.friends_down[at] / friends, battles) if friends else None,
            )
            for at, tactics in enumerate(plans)
        ]
        return confirmed, battles

    def play(self, plans: Sequence[Tactics], numbers: range, progress: Progress) -> _Totals:
        """Plays the battles of these numbers under each plan, all side by side."""
        scenario, hero, lanes = self.scenario, self.hero, len(plans) * len(numbers)
        leader, by_xp, friends = leader_of(scenario, hero), ranks_by_xp(scenario), patients(scenario, hero)
        sums = np.zeros((len(_Totals._fields), len(plans)))
        for span in spans(scenario, lanes):
            plan_of, nth = np.divmod(np.arange(span.start, span.stop), len(numbers))
            first, last = plan_of[0], plan_of[-1]
            variants = [_assigned(scenario, hero, leader, tactics) for tactics in plans[first : last + 1]]
            answers = Trials(scenario.heroes, variants, plan_of - first)
            ends = play_on(start(scenario, self.seed, numbers.start + nth, answers))
            reputation = ends.reputation[hero].astype(float)
            xp = ends.xp(scenario.rules)[hero].astype(float)
            wins = ends.winner == own_sign(scenario, hero)
            reward = xp if by_xp else reputation
            down, damage, friends_down = ends.down[hero], ends.damage[hero], ends.down[friends].sum(axis=0)
            by_lane = _Totals(down, reputation, reputation**2, wins, damage, xp, xp**2, friends_down, reward)
            played = plan_of[ends.lane]
            sums += [np.bincount(played, values, len(plans)) for values in by_lane]
            progress(span.stop / lanes)
        return _Totals(*sums)


def pareto(down: Ints, reward: Ints) -> Ints:
    """The places of the plans that no other beats on both counts, from the safest. The earlier of two equals stays."""
    order = np.lexsort((-reward, down))
    best_before = np.maximum.accumulate(np.append(-1, reward[order]))[:-1]
    return order[reward[order] > best_before]


def _promising(totals: _Totals, most: int) -> list[int]:
    """The places of about `most` plans: the frontier, then the frontier of the rest, and so on."""
    down, reward = totals.down, totals.reward
    # A few battles cannot tell a small risk from none, so a sixth of the places go by damage among the safest.
    safest = np.flatnonzero(down == down.min())
    kept: list[int] = safest[pareto(totals.damage[safest], reward[safest])].tolist()
    stride = 1 + len(kept) // max(most // 6, 1)
    kept = kept[::stride]
    left = np.delete(np.arange(len(down)), kept)
    while len(left) and len(kept) < most:
        layer = pareto(down[left], reward[left])
        kept += left[layer].tolist()
        left = np.delete(left, layer)
    return sorted(kept)
