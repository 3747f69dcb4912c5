"""Balancing that aims at a length too. The break points move first, and then the odds are balanced."""

from warcouncil.analysis.batch.splitting import Progress, no_progress, part
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.fit_search import settings_for
from warcouncil.analysis.what_if.levers import LeverPull, levers, pulled
from warcouncil.analysis.what_if.tuning import Balance, Suggestion, balance, flat_bonus, on_target, shifted, with_bonus
from warcouncil.analysis.what_if.variants import allies_chance, usual_turns, without_heroes
from warcouncil.errors import a_chance, within
from warcouncil.rules.battle.army import MOST_POINTS
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.fitting import fighters, party_level, with_settings

MOST_TURNS = 20
_BREAK_POINTS = ("allies.break_point", "enemy.break_point")


def balance_with_length(
    scenario: BattleScenario,
    target: float,
    turns: int,
    battles: int,
    seed: int,
    progress: Progress = no_progress,
) -> Balance:
    """As `balance`, but each suggestion also has the break points with which most battles are over within `turns`.

    Length is deadly, so a battle that follows its party is fitted to them again.
    """
    target, turns = a_chance("target", target), within("turns", turns, 1, MOST_TURNS)
    # An even battle lasts longer than a lopsided one, so lengths are measured near the target.
    now = allies_chance(scenario, battles, seed)
    aim = _aim(scenario, now, target)
    pulls = _break_points_for(scenario, aim, turns, battles, seed)
    resized, settings = pulled(scenario, pulls) or scenario, None
    if pulls and scenario.follows_party and fighters(scenario):
        near = _near(resized, aim)  # heroes count for more in a longer battle, so the aim is taken again
        aim = _aim(near, allies_chance(near, battles, seed), target)
        settings = settings_for(_near(resized, aim), party_level(scenario), scenario.follows_party / 100)
        resized = with_settings(resized, settings)
    # About half the work is done. To say less would make the app take an ordinary battle for one past its limit.
    found = balance(resized, target, battles, seed, part(progress, 1, 2), leaving=_BREAK_POINTS)
    changes = [each for each in found.suggestions if not _starts_on_the_brink(each, scenario)]
    if found.suggestions and not changes:
        changes = balance(resized, target, battles, seed, leaving=(*_BREAK_POINTS, "start.track")).suggestions
    if pulls and (on_target(found.now.value, target) or not changes):
        changes = [Suggestion((), found.now, resized)]
    suggestions = [
        each._replace(pulls=(*pulls, *each.pulls), turns=usual_turns(each.scenario, battles, seed), settings=settings)
        for each in changes
    ]
    least_miss = min((abs(each.turns - turns) for each in suggestions), default=0)
    suggestions = [each for each in suggestions if abs(each.turns - turns) == least_miss]
    turns_now = usual_turns(scenario, battles, seed)
    return found._replace(now=now, suggestions=suggestions, turns_now=turns_now, break_points=pulls)


def _starts_on_the_brink(suggestion: Suggestion, before: BattleScenario) -> bool:
    """Whether it gives such a head start that, whatever the median, many battles would end in a turn or two."""
    after = suggestion.scenario
    to_break = min(after.allies.break_point + after.start.track, after.enemy.break_point - after.start.track)
    return after.start.track != before.start.track and to_break <= MOST_POINTS + 1


def _aim(scenario: BattleScenario, chance: Estimate, target: float) -> float:
    """The armies' own chance that would meet the target, where heroes bring the scenario's to `chance`."""
    return shifted(target, chance.value, allies_chance(without_heroes(scenario), 0, 1).value)


def _near(scenario: BattleScenario, aim: float) -> BattleScenario:
    """The scenario with the flat bonus that brings the armies alone nearest to this chance."""
    return with_bonus(scenario, flat_bonus(scenario, aim))


def _break_points_for(
    scenario: BattleScenario, aim: float, turns: int, battles: int, seed: int
) -> tuple[LeverPull, ...]:
    """The least move of the break points that comes nearest to the length. `aim` is as in `_near`."""
    both = [levers(scenario)[key] for key in _BREAK_POINTS]
    misses: dict[tuple[LeverPull, ...], int] = {(): usual_turns(_near(scenario, aim), battles, seed) - turns}
    way = -1 if misses[()] > 0 else 1

    def moved(*steps: int) -> tuple[LeverPull, ...]:
        pulls = (lever.moved_by(way * each) for lever, each in zip(both, steps, strict=True))
        return tuple(pull for pull in pulls if pull.steps)

    steps = 0
    while way * misses[moved(steps, steps)] < 0:
        pulls = moved(steps + 1, steps + 1)
        if pulls in misses or not (variant := pulled(scenario, pulls)):
            break
        steps, misses[pulls] = steps + 1, usual_turns(_near(variant, aim), battles, seed) - turns
    # Moving both can step over the length. Moving one less goes half as far, but tilts the odds.
    if way * misses[moved(steps, steps)] > 0:
        for pulls in (moved(steps, steps - 1), moved(steps - 1, steps)):
            if 0 not in misses.values() and (variant := pulled(scenario, pulls)):
                misses[pulls] = usual_turns(_near(variant, aim), battles, seed) - turns
    return min(misses, key=lambda pulls: abs(misses[pulls]))
