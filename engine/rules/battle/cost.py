"""What a turn costs to play, in the units of `meter.py`. The figures are fitted to timings: see `make bench`."""

import numpy as np

from warcouncil.rules.battle.conditions import is_in_time
from warcouncil.rules.battle.state import Battle

_ALL_CARDS_DRAWN = 1000  # with so many lanes, a unit takes nearly every card of the deck in one lane or another


def work_of_a_turn(battle: Battle) -> float:
    """The work of playing one turn of this batch. Each part costs so much a lane, plus a fixed amount."""
    setup, lanes = battle.setup, battle.width
    in_time = sum(is_in_time(battle, cue) for cue in setup.cues)
    work = (0.55 + 0.036 * in_time) * (lanes + 9000) + 0.43 * len(setup.heroes) * (lanes + 3800)
    work += 0.04 * len(setup.healers) * len(setup.heroes) * (lanes + 9000)
    for unit in battle.units:
        if standing := int(np.count_nonzero(battle.anyone_stands(unit))):
            work += 3700 + len(setup.deck.cards) * (0.023 * lanes + 17 * min(standing, _ALL_CARDS_DRAWN) ** 0.5)
    return work
