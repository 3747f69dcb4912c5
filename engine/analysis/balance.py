"""The whole steps of the levers that bring a battle nearest to the odds, or the danger, that a GM wants."""

from collections import Counter
from typing import NamedTuple

from warcouncil.analysis.batches import FRESH, Progress, no_progress, part
from warcouncil.analysis.compare import party
from warcouncil.analysis.levers import BALANCE, Move, armies_only, levers, pulled
from warcouncil.analysis.stats import Estimate, mean_of
from warcouncil.analysis.summary import summarise
from warcouncil.analysis.tuning import SUGGESTIONS, Suggestion, shifted, tune
from warcouncil.errors import a_chance, within
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.rules.battle.play import play
from warcouncil.scenario.armies import MAX_MODIFIER
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.change import change

DAMAGE_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
MOST_FOR_EACH_DIE = 1_000_000  # they are played as one batch
_SHORTLIST = 12
_RUNS = 1 + _SHORTLIST + SUGGESTIONS
_STEP_COST = 0.01  # one more step of change must come a percentage point nearer to be worth it
_PAIRED_WITH_BONUS = ("allies.break_point", "enemy.break_point", "rules.curve", "start.last_winner")


class _Candidate(NamedTuple):
    moves: tuple[Move, ...]
    chance: float


def with_flat_bonus(scenario: BattleScenario, bonus: int) -> BattleScenario:
    """The scenario with this much more on every roll of the allies', even if their list of modifiers is full."""
    modifiers = (*scenario.allies.modifiers, BALANCE.model_copy(update={"value": bonus}))
    return scenario.model_copy(update={"allies": scenario.allies.model_copy(update={"modifiers": modifiers})})


def flat_bonus(scenario: BattleScenario, target: float) -> tuple[int, float]:
    """The bonus for the allies that brings their exact odds nearest to the target, and those odds."""
    a_chance("target", target)
    bonuses = range(-MAX_MODIFIER, MAX_MODIFIER + 1)
    odds = {bonus: exact_odds(with_flat_bonus(scenario, bonus)).allies for bonus in bonuses}
    best = min(bonuses, key=lambda bonus: (round(abs(odds[bonus] - target), 12), abs(bonus)))
    return best, odds[best]


def _candidates(scenario: BattleScenario) -> list[_Candidate]:
    """Single changes, and the flat bonus with one change of another kind, each with its exact odds."""
    known, base = levers(scenario), armies_only(scenario)
    bonus = known.pop("bonus")
    # The flat bonus comes last, so that a change with a story to it wins a tie.
    tried: list[tuple[Move, ...]] = [(move,) for lever in known.values() for move in lever.within(4)]
    tried += [(move,) for move in bonus.within(2 * MAX_MODIFIER)]
    tried += [(move, flat) for key in _PAIRED_WITH_BONUS for move in known[key].within(1) for flat in bonus.within(8)]
    now = exact_odds(base).allies
    legal = [_Candidate(moves, exact_odds(variant).allies) for moves in tried if (variant := pulled(base, moves))]
    return [candidate for candidate in legal if candidate.chance != now]


def _nearest(candidates: list[_Candidate], target: float, most: int) -> list[_Candidate]:
    """The best few, with no more than two ways to the very same odds."""

    def score(candidate: _Candidate) -> float:
        # A target far away takes many steps, and then nearness must still come first.
        steps = sum(move.steps for move in candidate.moves)
        return round(abs(candidate.chance - target) + _STEP_COST * min(steps, 3 + steps / 10), 9)

    ways: Counter[float] = Counter()
    kept = []
    for candidate in sorted(candidates, key=score):
        odds = round(candidate.chance, 9)
        ways[odds] += 1
        if ways[odds] <= 2:
            kept.append(candidate)
    return kept[:most]


def balance(
    scenario: BattleScenario, target: float, battles: int = 0, seed: int = 1, progress: Progress = no_progress
) -> list[Suggestion]:
    """The smallest changes that bring the allies' chance nearest to `target`, the best first.

    With no `battles` the chances are exact, for the armies alone; otherwise they are sampled with the heroes.
    Only changes that come nearer than the scenario already is are suggested, so there may be none.
    """
    if scenario.events:  # a plot has many levers and is slow to solve, so it needs the search that is bounded
        return tune(scenario, target, battles, seed, progress)
    a_chance("target", target)
    candidates = _candidates(scenario)

    def applied(moves: tuple[Move, ...]) -> BattleScenario:
        return pulled(scenario, moves) or scenario

    def sampled(moves: tuple[Move, ...], run: int, first: int = 1) -> Estimate:
        return summarise(applied(moves), battles, seed, part(progress, run, _RUNS), first=first).allies

    now = alone = exact_odds(scenario).allies
    if battles:
        now = sampled((), 0).value
        guessed = [_Candidate(moves, shifted(chance, alone, now)) for moves, chance in candidates]
        shortlist = _nearest(guessed, target, _SHORTLIST)
        candidates = [_Candidate(moves, sampled(moves, run).value) for run, (moves, _) in enumerate(shortlist, 1)]
    nearer = [each for each in candidates if abs(each.chance - target) < abs(now - target) - 1e-9]
    return [
        Suggestion(moves, sampled(moves, run, FRESH) if battles else Estimate.exact(chance), applied(moves))
        for run, (moves, chance) in enumerate(_nearest(nearer, target, SUGGESTIONS), 1 + _SHORTLIST)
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
    """The sides of the die whose risk is nearest to the target."""
    return min(risks, key=lambda sides: abs(risks[sides].value - a_chance("target", target)))
