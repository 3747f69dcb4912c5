"""The start of step 4: each hero with healing left tends one hero within reach."""

import numpy as np

from warcouncil.rules.battle.action import who_rolls
from warcouncil.rules.battle.asking import Care, Tending
from warcouncil.rules.battle.events import Tended
from warcouncil.rules.battle.lanes import ENGAGED, Bools, Ints, anywhere, constant, filled, one, only_if, where
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.setup import unit_of
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.heroes import Hero

_NO_PATIENT = np.iinfo(np.int16).max  # more hit points than anyone has


def tend_the_hurt(battle: Battle) -> None:
    """Lets each healer tend in turn, so that each sees what those before have done."""
    if not battle.setup.healers:
        return
    on_the_field = {
        hero: here for unit in battle.units for hero, here in zip(unit.members, who_rolls(battle, unit), strict=True)
    }
    for healer in battle.setup.healers:
        left = np.maximum(battle.setup.heroes[healer].unspent_healing - battle.heroes.healing_spent[healer], 0)
        if anywhere(able := on_the_field[healer] & (left > 0)):
            reach = _reach(battle, healer, able, on_the_field)
            tending = Tending(healer, reach, left, _usual_care(battle, reach, left))
            _give(battle, tending, battle.answers.tends(battle, tending))


def _reach(battle: Battle, healer: int, able: Bools, on_the_field: dict[int, Bools]) -> dict[int, Bools]:
    """For each hero of the healer's side, where the healer can get to them."""
    unit, heroes = unit_of(battle.units, healer), battle.setup.heroes
    behind_the_line = able & (battle.heroes.engagement[unit.first] < ENGAGED)
    return {
        hero: here & (able if hero in unit.members else behind_the_line)
        for hero, here in sorted(on_the_field.items())
        if heroes[hero].side == heroes[healer].side
    }


def usual_amount(patient: Hero) -> int:
    """Half the patient's hit points, rounded up."""
    return (patient.hit_points + 1) // 2


def _usual_care(battle: Battle, reach: dict[int, Bools], left: Ints) -> Care:
    """Half their hit points, for whoever has the fewest among those in reach who are below half."""
    patient, amount = filled(battle.width, NOTHING, np.int8), np.zeros(battle.width, np.int16)
    fewest = filled(battle.width, _NO_PATIENT, np.int16)
    for hero, reached in reach.items():
        hit_points, half = battle.heroes.hit_points[hero], usual_amount(battle.setup.heroes[hero])
        if len(worst := where(reached & (hit_points < np.minimum(fewest, constant(half))))):
            patient[worst], amount[worst], fewest[worst] = hero, half, hit_points[worst]
    return Care(patient, np.minimum(amount, left))


def _give(battle: Battle, tending: Tending, care: Care) -> None:
    """Spends no more than the healer has or the patient lacks, and nothing on a hero who is out of reach."""
    heroes, offered = battle.heroes, np.minimum(np.maximum(care.amount, constant(0)), tending.left)
    for hero, reached in tending.reach.items():
        if not anywhere(tended := reached & (care.patient == hero)):
            continue
        lacking = battle.setup.heroes[hero].hit_points - heroes.hit_points[hero]
        gained = only_if(tended, np.minimum(offered, lacking)).astype(np.int16)
        heroes.hit_points[hero] += gained
        heroes.healing_spent[tending.healer] += gained
        if battle.log is not None and gained[0]:
            after, left = one(heroes.hit_points[hero]), one(tending.left - gained)
            battle.log.append(Tended(tending.healer, hero, one(gained), after, left))
