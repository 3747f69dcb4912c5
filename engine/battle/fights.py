"""FIGHTs: against a champion, or against a commander's guard."""

import numpy as np

from warcouncil.battle.answers import Meeting, PlayedOut, Purpose, Roll
from warcouncil.battle.damage import lose_hit_points, take_damage
from warcouncil.battle.events import Ending, FightRefused, Fought, Hurt
from warcouncil.battle.lanes import Bools, Ints, one, total
from warcouncil.battle.missions import drop_mission
from warcouncil.battle.rolls import best_attack, headcount, who
from warcouncil.battle.state import REFUSED, Action

GUARD_DICE = 3


def draw_foe(action: Action, lanes: Ints) -> Ints:
    """An undefeated champion, of the unit's own kind if there is one, or -1 for a nameless one."""
    battle, unit = action.battle, action.unit
    champions = battle.setup.champions[unit.foe]
    if not champions.pile.everything:
        return np.full(len(lanes), -1, np.int8)
    undefeated = battle.drawn.undefeated[unit.foe][lanes].astype(champions.pile.dtype)
    kindred = undefeated & battle.union(unit, lanes, champions.drawn_to)
    return champions.pile.draw(
        kindred | undefeated * (kindred == 0),
        lambda tickets: battle.answers.draw(battle, Purpose.CHAMPION, unit, lanes, tickets),
    )


def meet_champion(action: Action, lanes: Ints, meeting: Meeting) -> None:
    """The FIGHT step, in lanes where someone still stands."""
    battle, unit = action.battle, action.unit
    foe = draw_foe(action, lanes)
    answer = battle.answers.fight(battle, unit, lanes, foe, meeting)
    if not isinstance(answer, PlayedOut) and not answer.all():
        if meeting is Meeting.CHART:
            refuse(action, lanes[~answer], foe[~answer])
        lanes, foe = lanes[answer], foe[answer]
    if not len(lanes):
        return
    champions = battle.setup.champions[unit.foe]
    named = foe.astype(np.intp) if champions.pile.everything else -1
    won = fight(action, lanes, foe, meeting, answer, champions.attack_bonus[named], champions.damage_dice[named])
    action.beat_champion[lanes] = won
    battle.earned.champion_defeated[unit.foe][lanes.compress(~won)] = True
    if champions.pile.everything:
        battle.drawn.undefeated[unit.foe][lanes] ^= champions.bit[named] * won


def meet_guard(action: Action, lanes: Ints) -> Bools:
    """The FIGHT against the enemy commander's guard. Returns where the unit won."""
    battle, unit = action.battle, action.unit
    foe = np.full(len(lanes), -1, np.int8)
    answer = battle.answers.fight(battle, unit, lanes, foe, Meeting.GUARD)
    bonus = battle.setup.scenario.armies[unit.foe].guard_bonus
    return fight(action, lanes, foe, Meeting.GUARD, answer, bonus, GUARD_DICE)


def fight(
    action: Action,
    lanes: Ints,
    foe: Ints,
    meeting: Meeting,
    answer: Bools | PlayedOut,
    attack_bonus: int | Ints,
    damage_dice: int | Ints,
) -> Bools:
    """Settles an accepted FIGHT and deals its damage. Returns where the unit won."""
    battle, unit = action.battle, action.unit
    standing = battle.standing(unit, lanes)
    action.met_fight[lanes] = True
    if isinstance(answer, PlayedOut):
        return _played_out(action, lanes, foe, meeting, answer)

    ours = best_attack(battle, unit, lanes, standing, Purpose.ATTACK)
    modifiers = [("Attack bonus", attack_bonus), ("Against a group", 2 * headcount(standing) - 2)]
    (face,) = battle.answers.roll(battle, Roll(Purpose.FOE_ATTACK, unit.first, 20, 1, modifiers), lanes)
    theirs = total(modifiers, face)
    won: Bools = ours >= theirs
    if battle.log is not None:
        totals = one(ours), one(theirs)
        battle.log.append(Fought(who(unit, standing), unit.side, one(foe), meeting, bool(won[0]), totals))

    dice = np.add(~won, 1, dtype=np.int8) * damage_dice
    for hero, stands in zip(unit.members, standing, strict=True):
        take_damage(battle, hero, lanes, dice * stands, Purpose.FIGHT_DAMAGE)
    return won


def refuse(action: Action, lanes: Ints, foe: Ints) -> None:
    battle, unit = action.battle, action.unit
    standing = battle.standing(unit, lanes)
    action.met_fight[lanes] = True
    if battle.log is not None:
        battle.log.append(FightRefused(who(unit, standing), unit.side, one(foe)))
    for hero, stands in zip(unit.members, standing, strict=True):
        battle.heroes.reputation[hero][lanes] *= ~stands
    action.reputation[lanes] = action.bonus[lanes] = 0
    battle.earned.fight_refused[unit.side][lanes] = True
    drop_mission(battle, unit, lanes, Ending.DROPPED, REFUSED)


def _played_out(action: Action, lanes: Ints, foe: Ints, meeting: Meeting, result: PlayedOut) -> Bools:
    battle, unit = action.battle, action.unit
    standing = battle.standing(unit, lanes)
    if battle.log is not None:
        battle.log.append(Fought(who(unit, standing), unit.side, one(foe), meeting, result.won, None))
    for hero, stands, damage in zip(unit.members, standing, result.damage, strict=True):
        lost = lose_hit_points(battle, hero, lanes, stands * np.int16(damage))
        if battle.log is not None and lost[0]:
            battle.log.append(Hurt(hero, 0, damage, one(lost), one(battle.heroes.hit_points[hero])))
    return np.full(len(lanes), result.won)
