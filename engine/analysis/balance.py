"""The smallest changes that bring a battle nearest to the odds, or the danger, that a GM wants."""

from collections import Counter
from math import exp, log
from typing import NamedTuple

from warcouncil.analysis.budget import FRESH, Progress, no_progress, part
from warcouncil.analysis.compare import party
from warcouncil.analysis.levers import BALANCE, Move, armies_only, levers, pulled
from warcouncil.analysis.stats import Estimate, mean_of
from warcouncil.analysis.summary import summarise
from warcouncil.battle.exact import exact_odds
from warcouncil.battle.play import play
from warcouncil.errors import a_chance, within
from warcouncil.scenario.armies import MAX_MODIFIER, Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edit import change

DAMAGE_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
MOST_FOR_EACH_DIE = 1_000_000  # they are played as one batch
SUGGESTIONS, SHORTLIST = 5, 12
BALANCE_RUNS = 1 + SHORTLIST + SUGGESTIONS
_STEP_COST = 0.01  # one more step of change must come a percentage point nearer to be worth it
_PAIRED_WITH_BONUS = ("allies.break_point", "enemy.break_point", "rules.curve", "start.last_winner")


class Suggestion(NamedTuple):
    changes: tuple[str, ...]
    steps: int
    allies: Estimate
    scenario: BattleScenario


def flat_bonus(scenario: BattleScenario, target: float) -> tuple[int, float]:
    """The bonus for the allies that brings their exact odds nearest to the target, and those odds."""
    a_chance("target", target)

    def odds(bonus: int) -> float:
        modifiers = (*scenario.allies.modifiers, Modifier(label=BALANCE, value=bonus))
        allies = scenario.allies.model_copy(update={"modifiers": modifiers})
        return exact_odds(scenario.model_copy(update={"allies": allies})).allies

    tried = [(bonus, odds(bonus)) for bonus in range(-MAX_MODIFIER, MAX_MODIFIER + 1)]
    return min(tried, key=lambda trial: (round(abs(trial[1] - target), 12), abs(trial[0])))


def _candidates(scenario: BattleScenario) -> list[tuple[tuple[Move, ...], float]]:
    """Single changes, and the flat bonus with one change of another kind, each with its exact odds."""
    known, base = levers(scenario), armies_only(scenario)
    bonus = known.pop("bonus")
    # The flat bonus comes last, so that a change with a story to it wins a tie.
    tried: list[tuple[Move, ...]] = [(move,) for lever in known.values() for move in lever.within(4)]
    tried += [(move,) for move in bonus.within(2 * MAX_MODIFIER)]
    tried += [(move, flat) for key in _PAIRED_WITH_BONUS for move in known[key].within(1) for flat in bonus.within(8)]
    now = exact_odds(base).allies
    odds = [(moves, exact_odds(variant).allies) for moves in tried if (variant := pulled(base, moves))]
    return [(moves, chance) for moves, chance in odds if chance != now]


def _nearest(
    candidates: list[tuple[tuple[Move, ...], float]], target: float, most: int
) -> list[tuple[tuple[Move, ...], float]]:
    """The best few, with no more than two ways to the very same odds."""

    def score(candidate: tuple[tuple[Move, ...], float]) -> float:
        moves, chance = candidate
        # A target far away takes many steps, and then nearness must still come first.
        steps = sum(move.steps for move in moves)
        return round(abs(chance - target) + _STEP_COST * min(steps, 3 + steps / 10), 9)

    seen, kept = Counter[float](), []
    for candidate in sorted(candidates, key=score):
        seen[same := round(candidate[1], 9)] += 1
        if seen[same] <= 2:
            kept.append(candidate)
    return kept[:most]


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return log(chance / (1 - chance))


def balance(
    scenario: BattleScenario, target: float, battles: int = 0, seed: int = 1, progress: Progress = no_progress
) -> list[Suggestion]:
    """With no `battles`, for the armies alone and exact; otherwise sampled with the heroes.

    Only changes that come nearer than the scenario already is are suggested, so there may be none.
    """
    a_chance("target", target)
    candidates = _candidates(scenario)

    def applied(moves: tuple[Move, ...]) -> BattleScenario:
        return pulled(scenario, moves) or scenario

    def sampled(moves: tuple[Move, ...], step: int, first: int = 1) -> Estimate:
        return summarise(applied(moves), battles, seed, part(progress, step, BALANCE_RUNS), first=first).allies

    now = alone = exact_odds(scenario).allies
    if battles:
        # The heroes shift the log-odds by much the same everywhere, which is enough to shortlist by.
        now = sampled((), 0).value
        shift = _logit(now) - _logit(alone)
        shifted = [(moves, 1 / (1 + exp(-_logit(chance) - shift))) for moves, chance in candidates]
        shortlist = _nearest(shifted, target, SHORTLIST)
        candidates = [(moves, sampled(moves, step).value) for step, (moves, _) in enumerate(shortlist, 1)]
    candidates = [(moves, chance) for moves, chance in candidates if abs(chance - target) < abs(now - target) - 1e-9]
    return [
        Suggestion(
            tuple(map(str, moves)),
            sum(move.steps for move in moves),
            sampled(moves, step, FRESH) if battles else Estimate.exact(chance),
            applied(moves),
        )
        for step, (moves, chance) in enumerate(_nearest(candidates, target, SUGGESTIONS), 1 + SHORTLIST)
    ]


def risk_by_damage_die(
    scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress
) -> dict[int, Estimate]:
    """For each damage die, the chance of going down, averaged over the party."""
    scenario.need_heroes()
    within("battles", battles, 1, MOST_FOR_EACH_DIE)
    dice, risks = sorted({*DAMAGE_DICE, scenario.rules.damage_die}), {}
    for step, sides in enumerate(dice, 1):
        ends = play(change(scenario, rules={"damage_die": sides}), seed, range(1, battles + 1))
        risks[sides] = mean_of(ends.down[party(scenario)].mean(axis=0))
        progress(step / len(dice))
    return risks


def nearest_die(risks: dict[int, Estimate], target: float) -> int:
    return min(risks, key=lambda sides: abs(risks[sides].value - a_chance("target", target)))
