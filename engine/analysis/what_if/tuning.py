"""Changes that land a battle on the odds that a GM wants.

One step of a lever is worth some eight percentage points, so the nearest step can be four away. Each suggestion is
therefore one change that comes near, and then, if it is needed, a bonus on the first turn to close the gap.
"""

from collections import Counter
from collections.abc import Container, Hashable, Iterator
from math import exp, log, sqrt
from typing import NamedTuple

from warcouncil.analysis.batch.splitting import Progress, no_progress
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.levers import (
    BALANCE,
    OPENING,
    Lever,
    LeverPull,
    armies_only,
    levers,
    opening_lever,
    pulled,
    story_levers,
)
from warcouncil.analysis.what_if.variants import affordable_solves, allies_chance, as_played, without_heroes
from warcouncil.errors import a_chance
from warcouncil.scenario.armies import MAX_MODIFIER, Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.fitting import Settings

SUGGESTIONS = 5
_USUAL_BATCHES, _USUAL_SOLVES = 14, 30  # in one search, for its progress
_SOLVES_TO_A_BATCH = 10  # in cost
_SHORTLIST = 6
_MOST_STEPS = 6  # of a lever other than the flat bonus
_FEW_STEPS = 3
_COST_OF_BEING_DRASTIC = 0.06  # such a change is shortlisted as if it missed by this much more
_OPENING_TRIED, _MOST_OPENING = 4, 10
_NEAR_THE_BEST = 0.02


class Suggestion(NamedTuple):
    pulls: tuple[LeverPull, ...]
    allies: Estimate  # their chance once the moves are made
    scenario: BattleScenario  # with the moves made
    # These are given only when a length is aimed at.
    turns: int = 0  # within which most battles are then over
    settings: Settings | None = None  # that keep it fitted, if it follows its party

    @property
    def steps(self) -> int:
        return sum(pull.steps for pull in self.pulls)


class Balance(NamedTuple):
    """All that a search finds."""

    now: Estimate  # the allies' chance as the battle stands
    bonus: int  # on every roll of the allies', to come nearest to the target
    with_bonus: Estimate
    suggestions: list[Suggestion]  # the best first
    # These are given only when a length is aimed at.
    turns_now: int = 0
    break_points: tuple[LeverPull, ...] = ()  # which the flat bonus and every suggestion count on


def on_target(chance: float, target: float) -> bool:
    """Whether a chance is within a point and a half of an even target. Long odds must come nearer."""
    return abs(chance - target) <= 0.03 * sqrt(target * (1 - target))


def shifted(chance: float, before: float, after: float) -> float:
    """`chance`, moved by as much in log-odds as it takes to turn `before` into `after`.

    This estimates what heroes do to new odds, since they add much the same to the log-odds whatever the odds are.
    """
    shift = log_odds(after) - log_odds(before)
    return 1 / (1 + exp(-log_odds(chance) - shift))


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return log(chance / (1 - chance))


def with_bonus(scenario: BattleScenario, value: int, modifier: Modifier = BALANCE) -> BattleScenario:
    """The scenario with one more modifier for the allies, even if their list is full. It is only for its odds."""
    modifiers = (*scenario.allies.modifiers, modifier.model_copy(update={"value": value}))
    return scenario.model_copy(update={"allies": scenario.allies.model_copy(update={"modifiers": modifiers})})


def balance(
    scenario: BattleScenario,
    target: float,
    battles: int = 0,
    seed: int = 1,
    progress: Progress = no_progress,
    leaving: Container[str] = (),
) -> Balance:
    """The simplest changes that give the allies the `target` chance, or else those that come nearest.

    Each chance is that of the seed's first `battles`, so it is what a batch shows once the change is made. With no
    `battles` it is for the armies alone. Nothing is suggested if the battle is on target already, or if nothing helps.
    `leaving` has the keys of levers that must stay as they are.
    """
    search = _Search(a_chance("target", target), battles, seed, progress)
    now = search.chance(scenario)
    if on_target(now.value, target):
        progress(1)
        return Balance(now, 0, now, [])
    bonus = search.flat_bonus(scenario)
    near = with_bonus(scenario, bonus)
    changes = [(pull,) for pull in search.shortlist(scenario, near, leaving)]
    flat = levers(scenario)["bonus"].moved_by(bonus)
    finished: list[Suggestion] = []
    for pulls in [(flat,) if flat.steps else (), *changes]:
        enough = sum(search.is_sure(each.allies) for each in finished) >= SUGGESTIONS
        if not enough and (variant := pulled(scenario, pulls)):
            finished.append(search.finished(search.tried(pulls, variant), near))
    nearer = [each for each in finished if each.pulls and search.miss(each.allies) < search.miss(now) - 1e-9]
    progress(1)
    return Balance(now, bonus, search.chance(near), search.best(nearer))


def flat_bonus(scenario: BattleScenario, target: float) -> int:
    """The bonus on every roll of the allies' that brings the armies alone nearest to the target."""
    return _Search(target, 0, 1, no_progress).flat_bonus(scenario)


class _Search:
    """The stages of one search, which share its target, its dice, its progress and the chances found so far."""

    def __init__(self, target: float, battles: int, seed: int, progress: Progress) -> None:
        self.target, self.battles, self.seed, self.progress = target, battles, seed, progress
        self._chances: dict[Hashable, Estimate] = {}
        # Both count solves of the armies alone.
        self._done, self._usual = 0, _USUAL_SOLVES + _USUAL_BATCHES * (_SOLVES_TO_A_BATCH if battles else 1)

    def chance(self, variant: BattleScenario, *, alone: bool = False) -> Estimate:
        """The allies' chance. Variants that play alike are worked out once."""
        battles = 0 if alone else self.battles
        variant = variant if battles else without_heroes(variant)
        key = battles, as_played(variant)
        if key not in self._chances:
            self._chances[key] = allies_chance(variant, battles, self.seed)
            self._done += _SOLVES_TO_A_BATCH if battles else 1
            # A search that is longer than usual always has one more batch to go.
            self.progress(self._done / max(self._usual, self._done + _SOLVES_TO_A_BATCH))
        return self._chances[key]

    def tried(self, pulls: tuple[LeverPull, ...], variant: BattleScenario) -> Suggestion:
        return Suggestion(pulls, self.chance(variant), variant)

    def miss(self, chance: Estimate) -> float:
        return abs(chance.value - self.target)

    def is_sure(self, chance: Estimate) -> bool:
        """Whether the chance is on target with room to spare: even at twice its miss, and over its whole interval."""
        twice_as_far = 2 * chance.value - self.target
        return all(on_target(each, self.target) for each in (twice_as_far, chance.low, chance.high))

    def flat_bonus(self, scenario: BattleScenario) -> int:
        """The flat bonus that comes nearest: go ever further until the target is passed, then halve the gap."""
        chances = {0: self.chance(scenario)}
        way = 1 if chances[0].value < self.target else -1
        short, past = 0, MAX_MODIFIER + 1  # the furthest that falls short, and the nearest that passes
        while past - short > 1:
            distance = min(max(2 * short, 1), (short + past) // 2)
            chance = chances[way * distance] = self.chance(with_bonus(scenario, way * distance))
            if way * (chance.value - self.target) < 0:
                short = distance
            else:
                past = distance
        return min(chances, key=lambda bonus: (round(self.miss(chances[bonus]), 12), abs(bonus)))

    def shortlist(self, scenario: BattleScenario, near: BattleScenario, leaving: Container[str]) -> list[LeverPull]:
        """The single changes likeliest to come near, chosen by the exact odds because those are quick.

        `near` is already near the target, so it shows how much the heroes add to the armies' odds there.
        """
        aim = shifted(self.target, self.chance(near).value, self.chance(near, alone=True).value)
        base = armies_only(scenario)
        now = self.chance(base, alone=True).value
        best: dict[str, tuple[LeverPull, float]] = {}
        solves_left = affordable_solves(scenario)
        for lever in (each for each in story_levers(scenario) if each.key not in leaving):
            for pull, chance in self._toward(aim, now, base, lever):
                if abs(chance - aim) < abs(best.get(lever.key, (pull, now))[1] - aim) - 1e-9:
                    best[lever.key] = pull, chance
                solves_left -= 1
            if solves_left <= 0:
                break

        def preference(tried: tuple[LeverPull, float]) -> tuple[float, bool]:
            """The nearest first. Of two that do the same, strengthening an army comes before weakening the other."""
            pull, chance = tried
            miss = abs(chance - aim) + (_COST_OF_BEING_DRASTIC if _is_drastic(pull) else 0)
            return round(miss, 9), pull.place < pull.lever.now

        alike: Counter[float] = Counter()
        listed = []
        for pull, chance in sorted(best.values(), key=preference):
            alike[round(chance, 9)] += 1
            if alike[round(chance, 9)] <= 2:  # every +1 does the same
                listed.append(pull)
        return listed[:_SHORTLIST]

    def _toward(self, aim: float, now: float, base: BattleScenario, lever: Lever) -> Iterator[tuple[LeverPull, float]]:
        """The lever's settings with their exact odds, each way from its own while they come nearer to `aim`."""
        for way in (1, -1):
            last = now
            for place in range(lever.now + way, lever.now + way * (_MOST_STEPS + 1), way):
                pull = lever.at(place)
                is_allowed = 0 <= place < len(lever.settings) and not pull.reverses_the_story
                if not (is_allowed and (variant := pulled(base, [pull]))):
                    break
                chance = self.chance(variant, alone=True).value
                yield pull, chance
                passed = (chance - aim) * (now - aim) <= 0
                if passed or abs(chance - aim) >= abs(last - aim):
                    break
                last = chance

    def finished(self, rough: Suggestion, near: BattleScenario) -> Suggestion:
        """The suggestion with the first turn's bonus that brings it nearest, unless it is surely on target without one.

        The first try takes the worth of +1 from `near`. If that misses, a second takes it from the first.
        """
        if self.is_sure(rough.allies):
            return rough
        probe = _OPENING_TRIED if self.chance(near).value < self.target else -_OPENING_TRIED
        worth = (self.chance(with_bonus(near, probe, OPENING)).value - self.chance(near).value) / probe
        lever, tries = opening_lever(rough.scenario), [rough]
        while worth > 0 and len(tries) <= 2 and not self.is_sure(tries[-1].allies):
            wanted = round((self.target - rough.allies.value) / worth)
            pull = lever.moved_by(min(max(wanted, -_MOST_OPENING), _MOST_OPENING))
            if not pull.steps or not (variant := pulled(rough.scenario, [pull])):
                break
            tries.append(self.tried((*rough.pulls, pull), variant))
            worth = (tries[-1].allies.value - rough.allies.value) / (pull.place - lever.now)
        return min(tries, key=lambda each: self.miss(each.allies))

    def best(self, found: list[Suggestion]) -> list[Suggestion]:
        """The few worth showing: first the simplest of those surely on target, and then the nearest."""

        def rank(each: Suggestion) -> tuple[float, ...]:
            miss = 0 if self.is_sure(each.allies) else round(self.miss(each.allies), 9)
            leans_on_the_first_turn = _opening_steps(each) > _OPENING_TRIED
            first = each.pulls[0]
            has_no_story = first.lever.key == "bonus"
            return miss, leans_on_the_first_turn, _is_drastic(first), len(each.pulls), each.steps, has_no_story

        # Beside one that lands, a change that misses would only mislead.
        kept = [each for each in found if on_target(each.allies.value, self.target)]
        if found and not kept:
            tolerable = min(self.miss(each.allies) for each in found) + _NEAR_THE_BEST
            kept = [each for each in found if self.miss(each.allies) <= tolerable]
        return sorted(kept, key=rank)[:SUGGESTIONS]


def _is_drastic(pull: LeverPull) -> bool:
    """Whether the pull moves one thing in the world so far that a GM may balk at it."""
    return pull.lever.key not in ("bonus", "opening") and pull.steps > _FEW_STEPS


def _opening_steps(suggestion: Suggestion) -> int:
    return sum(pull.steps for pull in suggestion.pulls if pull.lever.key == "opening")
