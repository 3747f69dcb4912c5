"""Step 1: heroes retire, units pick their engagement, and casters spend a slot."""

import numpy as np

from warcouncil.rules.battle.events import Ending, Retired, SlotSpent
from warcouncil.rules.battle.hooks import run_hooks
from warcouncil.rules.battle.lanes import Bools, Ints, anywhere, constant, filled, one, only_if, where
from warcouncil.rules.battle.missions import end_gambit
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Battle


def declare(battle: Battle) -> None:
    """Plays step 1 for every unit."""
    for unit in battle.units:
        for hero in unit.members:
            retire(battle, unit, hero)
        run_hooks(battle, unit, "before_orders")
    battle.answers.await_orders(battle)
    for unit in battle.units:
        engage(battle, unit)
        run_hooks(battle, unit, "after_orders")
        for hero in unit.members:
            if battle.slots[hero]:
                spend_slot(battle, unit, hero)


def retire(battle: Battle, unit: Unit, hero: int) -> None:
    """Takes the hero from the field wherever they wish it, at the cost of half their Reputation."""
    if (wishes := battle.answers.retires(battle, hero)) is None:
        return
    heroes = battle.heroes
    retires = wishes & heroes.standing[hero]
    lost = only_if(retires, heroes.reputation[hero] // 2)
    heroes.reputation[hero] -= lost
    heroes.standing[hero] &= ~retires
    battle.this_turn.retirements[unit.side] += retires
    if battle.log is not None and retires[0]:
        battle.log.append(Retired(hero, one(lost)))


def allowed_engagements(battle: Battle, unit: Unit) -> tuple[Ints, Ints]:
    """The lowest and highest engagement that the unit's mission, or a refused FIGHT, allows."""
    heroes, commander = battle.heroes, battle.by_the_gm.commander_engagement[unit.side]
    return battle.setup.deck.allowed(heroes.stage[unit.first], heroes.engagement[unit.first], commander)


def engage(battle: Battle, unit: Unit) -> None:
    """Sets the unit's engagement to the allowed one that is nearest its wish."""
    wish, gives_up = battle.answers.engagement(battle, unit)
    if gives_up is not None and anywhere(gives_up):
        for card in battle.setup.deck.special:
            if card.mechanic.give_up_to:
                end_gambit(battle, unit, card, where(gives_up & battle.holds(unit, card)), Ending.GIVEN_UP)
    if anywhere(battle.heroes.stage[unit.first]):
        lowest, highest = allowed_engagements(battle, unit)
        wish = np.minimum(np.maximum(wish, lowest), highest)
    battle.heroes.engagement[unit.first] = wish


def present(battle: Battle, unit: Unit) -> Bools:
    """For each lane, whether the unit is on the field this turn, and not away on a mission."""
    here, stages = filled(battle.width, True, bool), battle.heroes.stage[unit.first]
    for stage in battle.setup.deck.absent:
        here &= stages != constant(stage, stages.dtype)
    return here


def spend_slot(battle: Battle, unit: Unit, hero: int) -> None:
    """Spends the hero's next spell slot wherever they wish to and can, and notes its level for this turn's rolls."""
    wishes = battle.answers.casts(battle, unit, hero)
    slots, spent = np.array(battle.slots[hero], np.int8), battle.heroes.slots_spent[hero]
    if not anywhere(casts := wishes & (spent < len(slots)) & battle.heroes.standing[hero]):
        return
    casts &= present(battle, unit)
    level = only_if(casts, slots.take(spent, mode="clip"))
    battle.this_turn.slot_level[hero] = level
    spent += casts
    if battle.log is not None and casts[0]:
        battle.log.append(SlotSpent(hero, one(level)))
