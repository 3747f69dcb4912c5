"""Step 4 for a unit: a mission moves to its next stage, or pays out. Also how any gambit ends."""

from functools import reduce

import numpy as np

from warcouncil.rules.battle.asking import Purpose, Roll
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.deck import FREE, GambitCard
from warcouncil.rules.battle.effects import apply_effect
from warcouncil.rules.battle.events import Ending, GambitEnded, GambleRolled, PrizeWon, RewardShared
from warcouncil.rules.battle.lanes import ALLIES, Ints, anywhere, constant, one, only_if, where
from warcouncil.rules.battle.rolls import headcount, who
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Battle


def end_gambit(battle: Battle, unit: Unit, card: GambitCard, lanes: Ints, ending: Ending) -> None:
    """Takes a mission or lasting gambit from the unit, in lanes where it holds it."""
    if not len(lanes):
        return
    if card.kind == "mission":
        battle.heroes.stage[unit.first][lanes] = FREE
    else:
        battle.heroes.held[unit.first][lanes] &= ~card.bit
    if battle.log is not None:
        battle.log.append(GambitEnded(who(unit, battle.standing(unit)) or unit.members, card.gambit.id, ending))


def drop_mission(battle: Battle, unit: Unit, lanes: Ints, ending: Ending, stage: int = FREE) -> None:
    """Ends whichever mission the unit has, if any, and puts the unit at this stage."""
    stages = battle.heroes.stage[unit.first]
    if battle.log is not None and len(lanes) and (card := battle.setup.deck.card_at[stages[0]]):
        end_gambit(battle, unit, card, lanes, ending)
    stages[lanes] = stage


def advance_mission(battle: Battle, unit: Unit) -> None:
    """Pays a timed mission that ends this turn, and moves any other on to its next stage."""
    deck, stage = battle.setup.deck, battle.heroes.stage[unit.first]
    if not anywhere(stage):
        return
    drop_mission(battle, unit, where((stage != FREE) & ~battle.anyone_stands(unit)), Ending.FAILED)
    # Only a battle that is being told needs to notice an end that changes no figure and that no event waits for.
    reached = stage if battle.this_turn.heroes_act is None else only_if(battle.this_turn.heroes_act, stage)
    for card in deck.paying if battle.log is None else deck.timed:
        if len(lanes := where(reached == constant(card.stages[-1], stage.dtype))):
            end_gambit(battle, unit, card, lanes, Ending.DONE)
            pay_reward(battle, unit, card, lanes)
            if unit.side == ALLIES:
                battle.plot.missions_done[lanes] |= card.bit
    stage[:] = deck.following.take(stage)


def pay_reward(battle: Battle, unit: Unit, card: GambitCard, lanes: Ints) -> None:
    """Gives the unit and its army all that the mission pays, in these lanes."""
    reward = card.gambit.reward
    if effect := card.rewards[unit.side]:
        apply_effect(battle, effect, lanes, Source.MISSIONS)
    if reward.reputation:
        _share_reputation(battle, unit, reward.reputation, lanes)
    if reward.gamble:
        gamble(battle, unit, card, lanes)
    if battle.log is not None and reward.prize:
        battle.log.append(PrizeWon(who(unit, battle.standing(unit)), reward.prize))


def _share_reputation(battle: Battle, unit: Unit, reputation: int, lanes: Ints) -> None:
    """Splits it among the standing members. A bearer who lost the relic forfeits their share."""
    heroes, standing = battle.heroes, battle.standing(unit, lanes)
    shares = headcount(standing)
    each = reputation // shares
    gains = [stands & ~heroes.lost_relic[hero][lanes] for hero, stands in zip(unit.members, standing, strict=True)]
    for hero, gain in zip(unit.members, gains, strict=True):
        heroes.reputation[hero][lanes] += only_if(gain, each)
    if battle.log is not None and who(unit, gains):
        battle.log.append(RewardShared(who(unit, gains), reputation, one(shares), one(each)))


def gamble(battle: Battle, unit: Unit, card: GambitCard, lanes: Ints) -> None:
    """Adds d8 − d3 to the side's next army roll, with the best of one d8 for each standing member who is suited."""
    schemers = [battle.heroes.standing[hero][lanes] for hero in battle.suited(unit, card)]
    dice = np.maximum(headcount(schemers), 1) if schemers else 1
    plan = reduce(np.maximum, battle.answers.roll(battle, Roll(Purpose.GAMBLE, unit.first, 8, dice), lanes))
    (setback,) = battle.answers.roll(battle, Roll(Purpose.SETBACK, unit.first, 3), lanes)
    battle.earned.gamble[unit.side][lanes] += plan - setback
    if battle.log is not None:
        battle.log.append(GambleRolled(who(unit, battle.standing(unit)), one(plan), one(setback)))
