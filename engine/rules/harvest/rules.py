"""The DC, the pools, and our bands for the verdict and the toll."""

from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from warcouncil.scenario.harvest import Clash, DcScale, Roller, Severity, Tolls, Verdicts

SEVERITIES: tuple[Severity, ...] = get_args(Severity)
VERDICTS = ("rout", "defeat", "stalemate", "victory", "triumph")
TOLLS = ("unscathed", "bruised", "wounded", "mauled", "devastated")
BASE_DC = 10

Counts = NDArray[Any]


class DicePool(NamedTuple):
    """One roller's dice in one clash."""

    dice: int
    bonus: int
    dc: int

    def succeeds(self, faces: Counts) -> NDArray[np.bool_]:
        """For each face, whether it reaches the DC with the bonus added. 1 and 20 are not special."""
        return faces >= self._lowest_success

    @property
    def chance(self) -> float:
        """The chance that one die succeeds."""
        return (21 - self._lowest_success) / 20

    @property
    def _lowest_success(self) -> int:
        """The lowest face that succeeds, or 21 if none does."""
        return min(max(self.dc - self.bonus, 1), 21)


def average_level(clash: Clash) -> int:
    """The foes' average level, weighted by the number faced and rounded down."""
    return sum(foe.level * foe.count for foe in clash.foes) // sum(foe.count for foe in clash.foes)


def dc_parts(clash: Clash, scale: DcScale) -> list[tuple[str, int]]:
    """Each number that is added up to make the clash's DC, after what it is called."""
    level = average_level(clash)
    foes = ("Foes' average level", level) if scale == "level" else (f"Half the foes' level of {level}", level // 2)
    return [("Base", BASE_DC), foes, *((given.label or "GM modifier", given.value) for given in clash.dc_modifiers)]


def dc(clash: Clash, scale: DcScale) -> int:
    return sum(value for _, value in dc_parts(clash, scale))


def pool(clash: Clash, roller: Roller, scale: DcScale) -> DicePool:
    """How many dice this roller throws in this clash, what is added to each, and what each must reach."""
    dice = max(2 * (SEVERITIES.index(clash.severity) + 1) + roller.extra_dice, 1)
    bonus = roller.level // 2 + roller.bonus + sum(given.value for given in clash.roll_modifiers)
    return DicePool(dice, bonus, dc(clash, scale))


def verdict(successes: Counts, dice: int, bands: Verdicts) -> Counts:
    """For each count of successes, its verdict as a place in VERDICTS. With no dice rolled, nothing is decided."""
    if not dice:
        return np.full_like(successes, VERDICTS.index("stalemate"))
    share = np.multiply(successes, 100, dtype=np.int64)  # kept whole, so that the edges are exact
    # The place is the number of edges that the share has passed.
    return np.sum(  # type: ignore[no-any-return]
        [
            share >= bands.rout_below * dice,
            share >= bands.defeat_below * dice,
            share > bands.stalemate_up_to * dice,
            share > bands.victory_up_to * dice,
        ],
        axis=0,
    )


def toll(failures: Counts, bands: Tolls) -> Counts:
    """For each count of failures, its toll as a place in TOLLS."""
    return np.searchsorted([edge for _, edge in bands], failures, "right")
