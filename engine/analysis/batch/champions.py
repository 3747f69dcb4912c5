"""What becomes of each named champion in a batch."""

from typing import NamedTuple

import numpy as np

from warcouncil.analysis.stats import Estimate
from warcouncil.rules.battle.lanes import Bools, Ints
from warcouncil.rules.battle.setup import NAMELESS, Unit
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
        self._first_row = 0, len(scenario.roster(SIDES[0]))
        shape = len(named_champions(scenario)), FELLS_HERO + len(scenario.heroes)
        self._counts = np.zeros(shape, np.int64)
        # A champion is beaten, and a hero falls, only once in a battle. The rest can happen again.
        self._met, self._felled = np.zeros((2, shape[0], battles), bool)

    def note(self, battle: Battle, unit: Unit, lanes: Ints, foe: Ints, stood: list[Bools], beaten: Bools) -> None:
        named, champions = foe != NAMELESS, len(self._counts)
        lanes, rows = lanes[named], foe[named].astype(np.intp) + self._first_row[unit.foe]
        battles = battle.lane[lanes]
        self._met[rows, battles] = True
        self._counts[:, BEATEN] += np.bincount(rows[beaten[named]], minlength=champions)
        for hero, fought in zip(unit.members, stood, strict=True):
            fell = fought[named] & ~battle.heroes.standing[hero][lanes]
            self._felled[rows[fell], battles[fell]] = True
            self._counts[:, FELLS_HERO + hero] += np.bincount(rows[fell], minlength=champions)

    def counts(self) -> Ints:
        """A row for each champion, with a count of battles in each column."""
        self._counts[:, MET] = np.count_nonzero(self._met, axis=1)
        self._counts[:, FELLS_SOMEONE] = np.count_nonzero(self._felled, axis=1)
        return self._counts
