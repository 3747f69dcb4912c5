"""Step 4 for a unit: a mission moves to its next stage, or pays out. Also how any gambit ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from warcouncil.battle.answers import Purpose, Roll
from warcouncil.battle.events import Ending, GambitEnded, Tested
from warcouncil.battle.lanes import Ints, Lanes, one, where
from warcouncil.battle.rolls import headcount, who
from warcouncil.battle.state import FREE, Battle, Unit

if TYPE_CHECKING:
    from warcouncil.battle.deck import Card


def release(battle: Battle, unit: Unit, card: Card, lanes: Lanes) -> None:
    """Takes a mission or lasting gambit from the unit, in lanes where it holds it."""
    if card.kind == "mission":
        battle.heroes.stage[unit.first][lanes] = FREE
    else:
        battle.heroes.held[unit.first][lanes] &= ~card.bit


def end_gambit(battle: Battle, unit: Unit, card: Card, lanes: Ints, ending: Ending) -> None:
    release(battle, unit, card, lanes)
    if battle.log is not None and len(lanes):
        battle.log.append(GambitEnded(who(unit, battle.standing(unit)) or unit.members, card.gambit, ending))


def drop_mission(battle: Battle, unit: Unit, lanes: Ints, ending: Ending, stage: int = FREE) -> None:
    """Ends whichever mission the unit has, if any."""
    stages = battle.heroes.stage[unit.first]
    if battle.log is not None and len(lanes) and (card := battle.setup.deck.card_at[stages[0]]):
        end_gambit(battle, unit, card, lanes, ending)
    stages[lanes] = stage


def advance_mission(battle: Battle, unit: Unit) -> None:
    deck, stage = battle.setup.deck, battle.heroes.stage[unit.first]
    if not stage.any():
        return
    drop_mission(battle, unit, where((stage != FREE) & ~battle.anyone_stands(unit)), Ending.FAILED)
    # Only a battle that is being told needs to notice an end that pays the army nothing.
    for card in deck.paying if battle.log is None else deck.timed:
        due = stage == card.stages[-1]
        if battle.now.heroes_act is not None:
            due &= battle.now.heroes_act
        if len(lanes := where(due)):
            end_gambit(battle, unit, card, lanes, Ending.DONE)
            pay_reward(battle, unit, card, lanes)
    stage[:] = deck.following.take(stage)


def pay_reward(battle: Battle, unit: Unit, card: Card, lanes: Ints) -> None:
    armies, reward = battle.armies, card.gambit.reward
    for side, roll, fortifications in (
        (unit.side, reward.own_roll, reward.own_fortifications),
        (unit.foe, reward.enemy_roll, reward.enemy_fortifications),
    ):
        if roll:
            armies.lasting[side][lanes] += roll
        if fortifications:
            armies.fortifications[side][lanes] = np.maximum(armies.fortifications[side][lanes] + fortifications, 0)
    if reward.gamble:
        gamble(battle, unit, card, lanes)


def gamble(battle: Battle, unit: Unit, card: Card, lanes: Ints) -> None:
    schemers = [battle.heroes.standing[hero][lanes] for hero in battle.with_trait(unit, card.gambit.needs.trait)]
    dice = np.maximum(headcount(schemers), 1) if schemers else 1
    plan = np.maximum.reduce(battle.answers.roll(battle, Roll(Purpose.GAMBLE, unit.first, 8, dice), lanes))
    (setback,) = battle.answers.roll(battle, Roll(Purpose.SETBACK, unit.first, 3), lanes)
    battle.earned.gamble[unit.side][lanes] += plan - setback
    if battle.log is not None:
        battle.log.append(Tested(unit.first, Purpose.GAMBLE, one(plan), one(setback), one(plan - setback)))
