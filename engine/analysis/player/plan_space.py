"""The plans that the search tries. A plan is a full set of one hero's tactics."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import get_args

from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.scenario.heroes import Tactics, Willingness

FIRST_WOUND = 100  # per cent of hit points: any wound at all takes a hero below it
_THRESHOLDS = (0, 25, 50, 75)
_AT_THE_REAR = ENGAGEMENTS[:2]


@cache
def usual_plans(by_tide: bool = True) -> tuple[Tactics, ...]:
    """Every plan with thresholds of up to 75%. Without `by_tide`, one engagement holds for the whole battle."""
    # A hero who retires first never falls back.
    thresholds = [
        (fall_back, retire) for fall_back, retire in product(_THRESHOLDS, repeat=2) if not 0 < fall_back <= retire
    ]
    return _plans(ENGAGEMENTS, thresholds, by_tide)


@cache
def cautious_plans(by_tide: bool = True) -> tuple[Tactics, ...]:
    """Plans that keep to the rear, and retire or fall back at the first wound."""
    thresholds = [(0, FIRST_WOUND), *((FIRST_WOUND, retire) for retire in _THRESHOLDS)]
    return _plans(_AT_THE_REAR, thresholds, by_tide)


def _plans(
    engagements: tuple[Engagement, ...], thresholds: Iterable[tuple[int, int]], by_tide: bool
) -> tuple[Tactics, ...]:
    """Every plan made of these engagements and thresholds. The simplest come first, so that they win a tie."""
    levels = product(engagements, repeat=3) if by_tide else [(level, level, level) for level in engagements]
    answers = get_args(Willingness)
    mixes = product(levels, thresholds, answers, answers)
    plans = [
        Tactics(
            engagement=even,
            when_winning=None if winning == even else winning,
            when_losing=None if losing == even else losing,
            fall_back_below=fall_back,
            retire_below=retire,
            fights=fights,
            gambits=gambits,
        )
        for (winning, even, losing), (fall_back, retire), fights, gambits in mixes
    ]
    return tuple(sorted(plans, key=_special_cases))


def _special_cases(plan: Tactics) -> int:
    """How many of the plan's choices, besides its engagement, are not the default."""
    return len(plan.model_dump(exclude_defaults=True, exclude={"engagement"}))
