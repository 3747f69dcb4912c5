"""Changes that land a battle on the odds that a GM wants.

One step of a lever is worth some eight percentage points, so the nearest step can be four away. Each suggestion is
therefore one change that comes near, and then, if it is needed, a bonus on the first turn to close the gap.
"""

from collections import Counter
from collections.abc import Iterator
from math import exp, log, sqrt
from typing import NamedTuple

from warcouncil.analysis.batches import FRESH, Progress, no_progress
from warcouncil.analysis.budget import affordable_solves
from warcouncil.analysis.levers import Lever, Move, armies_only, levers, opening_lever, pulled, story_levers
from warcouncil.analysis.sensitivity import allies_chance
from warcouncil.analysis.stats import Estimate
from warcouncil.errors import a_chance
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.scenario.battle import BattleScenario

SUGGESTIONS = 5
TUNING_RUNS = 18  # the batches that a search usually plays, for its budget and its progress
_SHORTLIST = 6
_MOST_STEPS = 6  # of a lever other than the flat bonus
_FEW_STEPS = 3
_COST_OF_BEING_DRASTIC = 0.06  # such a change is shortlisted as if it missed by this much more
_OPENING_TRIED, _MOST_OPENING = 4, 10


class Suggestion(NamedTuple):
    moves: tuple[Move, ...]
    allies: Estimate  # their chance once the moves are made
    scenario: BattleScenario  # with the moves made

    @property
    def steps(self) -> int:
        return sum(move.steps for move in self.moves)


def on_target(chance: float, target: float) -> bool:
    """Whether a chance is within a point and a half of an even target. Long odds must come nearer."""
    return abs(chance - target) <= 0.03 * sqrt(target * (1 - target))


def shifted(chance: float, before: float, after: float) -> float:
    """What `chance` becomes under a cause that turned `before` into `after`.

    The heroes are such a cause: they add much the same to the log-odds, whatever the odds are.
    """
    shift = _log_odds(after) - _log_odds(before)
    return 1 / (1 + exp(-_log_odds(chance) - shift))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return log(chance / (1 - chance))


def tune(
    scenario: BattleScenario, target: float, battles: int = 0, seed: int = 1, progress: Progress = no_progress
) -> list[Suggestion]:
    """The simplest changes that give the allies the `target` chance, or else those that come nearest.

    With no `battles` the chances are exact, for the armies alone; otherwise they are sampled with the heroes.
    There are no suggestions if the battle is on target already, or if no change helps.
    """
    search = _Search(a_chance("target", target), battles, seed, progress)
    now = search.measured((), scenario)
    if on_target(now.allies.value, target):
        return []
    flat = search.best_flat_bonus(now)
    rough = [search.measured((move,), variant) for move, variant in search.shortlist(scenario, flat)]
    worth = search.worth_of_opening(flat)
    finished = [search.finished(each, worth) for each in [*rough, flat]]
    nearer = [each for each in finished if each.moves and search.miss(each) < search.miss(now)]
    if not nearer:
        return []
    # Beside one that lands, a change that misses by a few points would only mislead.
    tolerable = min(map(search.miss, nearer)) + 0.02
    kept = [each for each in nearer if search.miss(each) <= tolerable]
    # A change that leaves most of the work to the first turn is offered only if there is no other.
    kept = [each for each in kept if _opening_steps(each) <= _OPENING_TRIED] or kept
    kept.sort(
        key=lambda each: (
            not on_target(each.allies.value, target),
            _is_drastic(each.moves[0]),
            len(each.moves),
            each.steps,
        )
    )
    return kept[:SUGGESTIONS]


class _Search:
    """The stages of one search, which share its target, its dice and its progress."""

    def __init__(self, target: float, battles: int, seed: int, progress: Progress) -> None:
        self.target, self.battles, self.seed, self.progress = target, battles, seed, progress
        self.runs = 0

    def miss(self, tried: Suggestion) -> float:
        return abs(tried.allies.value - self.target)

    def measured(self, moves: tuple[Move, ...], variant: BattleScenario, first: int = 1) -> Suggestion:
        self.runs += 1
        self.report()
        return Suggestion(moves, allies_chance(variant, self.battles, self.seed, first), variant)

    def report(self) -> None:
        self.progress(min(self.runs / TUNING_RUNS, 1))

    def best_flat_bonus(self, now: Suggestion) -> Suggestion:
        """The flat bonus that comes nearest: go ever further until the target is passed, then halve the gap."""
        lever = levers(now.scenario)["bonus"]
        way = 1 if now.allies.value < self.target else -1
        room = len(lever.settings) - 1 - lever.now if way > 0 else lever.now
        tried = [now]
        short, past = 0, room + 1  # in steps: the furthest that falls short, and the nearest that passes
        while past - short > 1:
            distance = min(max(2 * short, 1), (short + past) // 2)
            move = lever.at(lever.now + way * distance)
            if not (variant := pulled(now.scenario, [move])):  # the allies have room for no more modifiers
                break
            tried.append(self.measured((move,), variant))
            if way * (tried[-1].allies.value - self.target) < 0:
                short = distance
            else:
                past = distance
        return min(tried, key=self.miss)

    def shortlist(self, scenario: BattleScenario, flat: Suggestion) -> list[tuple[Move, BattleScenario]]:
        """The single changes likeliest to come near, chosen by the exact odds because those are quick.

        `flat` is already near the target, so it shows how much the heroes add to the armies' odds there.
        """
        aim = shifted(self.target, flat.allies.value, exact_odds(flat.scenario).allies)
        base = armies_only(scenario)
        now = exact_odds(base).allies
        best: dict[str, tuple[Move, float]] = {}
        solves_left = affordable_solves(scenario)
        for lever in story_levers(scenario):
            for move, chance in _toward(aim, now, base, lever):
                if abs(chance - aim) < abs(best.get(lever.key, (move, now))[1] - aim) - 1e-9:
                    best[lever.key] = move, chance
                solves_left -= 1
                self.report()
            if solves_left <= 0:
                break

        def preference(tried: tuple[Move, float]) -> tuple[float, bool]:
            """The nearest first. Of two that do the same, strengthening an army comes before weakening the other."""
            move, chance = tried
            miss = abs(chance - aim) + (_COST_OF_BEING_DRASTIC if _is_drastic(move) else 0)
            return round(miss, 9), move.place < move.lever.now

        alike: Counter[float] = Counter()
        listed = []
        for move, chance in sorted(best.values(), key=preference):
            alike[round(chance, 9)] += 1
            if alike[round(chance, 9)] <= 2 and (variant := pulled(scenario, [move])):  # every +1 does the same
                listed.append((move, variant))
        return listed[:_SHORTLIST]

    def worth_of_opening(self, near: Suggestion) -> float:
        """How much +1 on the first turn adds to the allies' chance, in a battle that is near the target."""
        opened = _opened(near, _OPENING_TRIED if near.allies.value < self.target else -_OPENING_TRIED)
        if not opened:
            return 0
        return abs(self.measured(*opened).allies.value - near.allies.value) / _OPENING_TRIED

    def finished(self, rough: Suggestion, worth: float) -> Suggestion:
        """With the first turn's bonus that it needs, and measured on fresh dice so that it is not the luckiest."""
        moves, variant = rough.moves, rough.scenario
        if worth and not on_target(rough.allies.value, self.target):
            bonus = round((self.target - rough.allies.value) / worth)
            moves, variant = _opened(rough, bonus) or (moves, variant)
        return self.measured(moves, variant, FRESH)


def _is_drastic(move: Move) -> bool:
    """Whether it takes one thing in the world so far that a GM may balk at it."""
    return move.lever.key not in ("bonus", "opening") and move.steps > _FEW_STEPS


def _toward(aim: float, now: float, base: BattleScenario, lever: Lever) -> Iterator[tuple[Move, float]]:
    """The lever's settings with their exact odds, each way from its own for as long as they come nearer to `aim`."""
    for way in (1, -1):
        last = now
        for place in range(lever.now + way, lever.now + way * (_MOST_STEPS + 1), way):
            if not (0 <= place < len(lever.settings) and (variant := pulled(base, [lever.at(place)]))):
                break
            chance = exact_odds(variant).allies
            yield lever.at(place), chance
            passed = (chance - aim) * (now - aim) <= 0
            if passed or abs(chance - aim) >= abs(last - aim):
                break
            last = chance


def _opening_steps(suggestion: Suggestion) -> int:
    return sum(move.steps for move in suggestion.moves if move.lever.key == "opening")


def _opened(tried: Suggestion, more: int) -> tuple[tuple[Move, ...], BattleScenario] | None:
    """The moves and the scenario with this much more on the first turn, or None if that can change nothing."""
    lever = opening_lever(tried.scenario)
    more = min(max(more, -_MOST_OPENING), _MOST_OPENING)
    move = lever.at(min(max(lever.now + more, 0), len(lever.settings) - 1))
    if move.steps and (variant := pulled(tried.scenario, [move])):
        return (*tried.moves, move), variant
    return None
