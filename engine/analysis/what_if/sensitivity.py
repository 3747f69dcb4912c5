"""What the levers do to the allies' chance: each one step either way, or two of them against each other."""

from collections.abc import Iterator
from math import nan
from typing import NamedTuple

from warcouncil.analysis.batch.splitting import Progress, no_progress
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.compare import compare_all
from warcouncil.analysis.what_if.levers import Lever, LeverPull, armies_only, levers, pulled
from warcouncil.analysis.what_if.variants import MOST_SOLVES, affordable_solves, allies_chances
from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.armies import Army
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.text import quoted

_EXACT_MAP_SIDE = 11
_SAMPLED_MAP_SIDE = 5  # each cell is a batch


class LeverStep(NamedTuple):
    """One step of a lever, which has a `label` and a `title` as in `Lever`."""

    label: str
    title: str
    change: str
    pulls: list[LeverPull]

    @property
    def shown(self) -> str:
        """The change as it reads on screen."""
        return self.pulls[0].shown if len(self.pulls) == 1 else self.change


class StepEffect(NamedTuple):
    step: LeverStep
    allies: float  # their chance after the step
    effect: Estimate  # how much the step adds to it


def steps(scenario: BattleScenario) -> Iterator[LeverStep]:
    """Every lever one step each way, and turning Variable Morale off if it is on."""
    known = levers(scenario)
    for lever in known.values():
        for pull in lever.within(1):
            yield LeverStep(lever.label, lever.title, pull.change, [pull])
    usual = Army().break_point
    if any(army.break_point != usual for army in scenario.armies):
        break_points = [known[f"{side}.break_point"] for side in SIDES]
        pulls = [lever.at([setting.value for setting in lever.settings].index(usual)) for lever in break_points]
        yield LeverStep("Variable Morale", "Variable Morale", "On → Off", pulls)


def sensitivity(
    scenario: BattleScenario, battles: int = 0, seed: int = 1, progress: Progress = no_progress
) -> list[StepEffect]:
    """What each of the `steps` does to the allies' chance, the largest effect first.

    With no `battles` the figures are exact, for the armies alone; otherwise they are sampled with the heroes.
    """
    base = scenario if battles else armies_only(scenario)
    legal = [(step, variant) for step in steps(scenario) if (variant := pulled(base, step.pulls))]
    variants, effects = [variant for _, variant in legal], []
    if battles:
        comparisons = compare_all(base, variants, battles, seed, progress)
        for (step, _), comparison in zip(legal, comparisons, strict=True):
            wins = comparison.of("allies")
            effects.append(StepEffect(step, wins.after, wins.difference))
    else:
        now, *afters = allies_chances([base, *variants], 0, seed, progress)
        for (step, _), after in zip(legal, afters, strict=True):
            gain = Estimate(after.value - now.value, after.low - now.value, after.high - now.value)
            effects.append(StepEffect(step, after.value, gain))
    return sorted(effects, key=lambda each: -round(abs(each.effect.value), 12))


class OddsMap(NamedTuple):
    across: list[LeverPull]
    down: list[LeverPull]
    allies: list[list[float]]  # a row for each of `down`; NaN where the two settings make no legal scenario


def odds_map(
    scenario: BattleScenario, across: str, down: str, battles: int = 0, seed: int = 1, progress: Progress = no_progress
) -> OddsMap:
    """The allies' chance at the nearest settings of the two levers with these keys.

    With no `battles` it is exact, for the armies alone; otherwise it is sampled with the heroes, on a smaller map.
    """
    known = levers(scenario)
    for key in (across, down):
        if key not in known:
            raise WarCouncilError(f"There is no lever {quoted(key)}. {nearest(key, known)}")
    if across == down:
        raise WarCouncilError("Choose two different levers.")
    base = scenario if battles else armies_only(scenario)
    side = _SAMPLED_MAP_SIDE if battles or affordable_solves(scenario) < MOST_SOLVES else _EXACT_MAP_SIDE
    columns, rows = _around(known[across], side), _around(known[down], side)
    # The flat bonus replaces the whole list of modifiers, so it goes before a change to one of them.
    grid = [[pulled(base, [row, column] if down == "bonus" else [column, row]) for column in columns] for row in rows]
    chances = iter(allies_chances([cell for cells in grid for cell in cells if cell], battles, seed, progress))
    return OddsMap(columns, rows, [[next(chances).value if cell else nan for cell in cells] for cells in grid])


def _around(lever: Lever, most: int) -> list[LeverPull]:
    """Up to this many settings in a row, with the scenario's own as near the middle as it can be."""
    count = min(most, len(lever.settings))
    first = min(max(lever.now - most // 2, 0), len(lever.settings) - count)
    return [lever.at(place) for place in range(first, first + count)]
