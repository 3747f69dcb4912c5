"""Step 1: heroes retire, units pick their engagement, and casters spend a slot."""

import numpy as np

from warcouncil.battle.events import Ending, Retired, SlotSpent
from warcouncil.battle.lanes import Bools, Ints, one, where
from warcouncil.battle.mechanics import run_hooks
from warcouncil.battle.missions import end_gambit
from warcouncil.battle.state import Battle, Unit


def declare(battle: Battle) -> None:
    battle.answers.open_turn(battle)
    for unit in battle.units:
        withdraw(battle, unit)
        engage(battle, unit)
        run_hooks(battle, unit, lambda mechanic: mechanic.after_orders)
        for hero in unit.members:
            if battle.setup.slots[hero]:
                spend_slot(battle, unit, hero)


def withdraw(battle: Battle, unit: Unit) -> None:
    """All that comes before a unit picks its engagement: retirements, and the missions that they end."""
    for hero in unit.members:
        retire(battle, unit, hero)
    run_hooks(battle, unit, lambda mechanic: mechanic.before_orders)


def retire(battle: Battle, unit: Unit, hero: int) -> None:
    if (wishes := battle.answers.retires(battle, hero)) is None:
        return
    heroes = battle.heroes
    retires = wishes & heroes.standing[hero]
    lost = heroes.reputation[hero] // 2 * retires
    heroes.reputation[hero] -= lost
    heroes.standing[hero] ^= retires
    battle.now.retirements[unit.side] += retires
    if battle.log is not None and retires[0]:
        battle.log.append(Retired(hero, one(lost)))


def allowed_engagements(battle: Battle, unit: Unit) -> tuple[Ints, Ints]:
    """The lowest and highest engagement that the unit's mission, or a refused FIGHT, allows."""
    deck, heroes = battle.setup.deck, battle.heroes
    allowed = deck.allowed[unit.side].take(heroes.stage[unit.first] * 4 + heroes.engagement[unit.first])
    return allowed["lowest"].copy(), allowed["highest"].copy()  # NumPy is far quicker on contiguous arrays


def engage(battle: Battle, unit: Unit) -> None:
    wish, gives_up = battle.answers.engagement(battle, unit)
    for card in battle.setup.deck.special:
        if gives_up is not None and card.mechanic.give_up_to:
            end_gambit(battle, unit, card, where(gives_up & battle.holds(unit, card)), Ending.GIVEN_UP)
    if battle.heroes.stage[unit.first].any():
        lowest, highest = allowed_engagements(battle, unit)
        wish = np.minimum(np.maximum(wish, lowest), highest)
    battle.heroes.engagement[unit.first] = wish


def present(battle: Battle, unit: Unit) -> Bools:
    """Where the unit is not away on a mission this turn."""
    here = np.ones(battle.width, bool)
    for stage in battle.setup.deck.absent:
        here &= battle.heroes.stage[unit.first] != stage
    return here


def spend_slot(battle: Battle, unit: Unit, hero: int) -> None:
    bit = battle.answers.slot(battle, unit, hero) * (battle.heroes.standing[hero] & present(battle, unit))
    battle.heroes.spent_slots[hero] |= bit
    levels = np.array([*battle.setup.slots[hero], 0], np.int8)
    # One less than a bit counts the slots below it; one less than no bit counts past them all.
    level = levels.take(np.bitwise_count(bit - 1), mode="clip")
    battle.now.slot_level[hero] = level
    if battle.log is not None and bit[0]:
        battle.log.append(SlotSpent(hero, one(level)))
