"""What becomes of each named champion in a batch."""

from typing import NamedTuple

import numpy as np

from warcouncil.analysis.stats import Estimate
from warcouncil.rules.battle.lanes import Bools, Ints, only_if, where
from warcouncil.rules.battle.setup import Unit, setup_of
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES, Side

MET, BEATEN, FELLS_SOMEONE, FELLS_HERO = range(4)  # a tally's columns; from the last on, one for each hero


class ChampionFigures(NamedTuple):
    """Each chance is the share of all battles in which it happens."""

    name: str
    side: Side
    met: Estimate  # in a FIGHT that was accepted
    beaten: Estimate  # for good, with no life left
    puts_down: Estimate  # anyone


def named_champions(scenario: BattleScenario) -> list[tuple[Side, int]]:
    """The side, and the place in its roster, of the champion in each row of a tally."""
    return [(side, place) for side in SIDES for place in range(len(scenario.roster(side)))]


class ChampionTally:
    """Watches the FIGHTs of so many battles."""

    def __init__(self, scenario: BattleScenario, battles: int) -> None:
        self._named = named_champions(scenario)
        self._piles = [champions.pile for champions in setup_of(scenario).champions]
        # For each side, column and battle: the set of that side's champions of whom it is true.
        shape = FELLS_HERO + len(scenario.heroes), battles
        self._sets = [np.zeros(shape, pile.dtype) for pile in self._piles]

    def note(self, battle: Battle, unit: Unit, lanes: Ints, foe: Ints, stood: list[Bools], beaten: Bools) -> None:
        sets, battles = self._sets[unit.foe], battle.lane[lanes].astype(np.intp)
        champion = self._piles[unit.foe].bits(foe)
        sets[MET][battles] |= champion
        sets[BEATEN][battles] |= only_if(beaten, champion)
        for hero, fought in zip(unit.members, stood, strict=True):
            if len(fell := where(fought & ~battle.heroes.standing[hero][lanes])):
                sets[FELLS_HERO + hero][battles[fell]] = champion[fell]

    def counts(self) -> Ints:
        """A row for each champion, with a count of battles in each column."""
        counts = np.zeros((len(self._named), len(self._sets[0])), np.int64)
        for row, (side, place) in zip(counts, self._named, strict=True):
            true_of = self._sets[SIDES.index(side)] & (1 << place)
            true_of[FELLS_SOMEONE] = true_of[FELLS_HERO:].any(axis=0)
            row[:] = [np.count_nonzero(column) for column in true_of]
        return counts
