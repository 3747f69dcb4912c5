"""FIGHTs: against a champion, or against a commander's guard."""

from collections.abc import Sequence

import numpy as np

from warcouncil.rules.battle.asking import FightKind, PlayedOut, Purpose, Roll
from warcouncil.rules.battle.bonuses import Bonus, Source, total
from warcouncil.rules.battle.damage import lose_hit_points, take_damage
from warcouncil.rules.battle.deck import REFUSED
from warcouncil.rules.battle.events import DrivenOff, Ending, FightRefused, Fought, Hurt, PrizeWon
from warcouncil.rules.battle.lanes import Bools, Ints, constant, everywhere, filled, one, only_if, where
from warcouncil.rules.battle.missions import drop_mission
from warcouncil.rules.battle.rolls import attacks, best, headcount, who
from warcouncil.rules.battle.setup import NAMELESS, Unit
from warcouncil.rules.battle.state import AcceptedFight, Action, Battle

GUARD_DICE = 3
AGAINST_EACH_EXTRA_HERO = 2


def draw_foe(action: Action, lanes: Ints) -> Ints:
    """In each lane, the place of a champion on the field, of the unit's own kind if there is one; or NAMELESS."""
    battle, unit = action.battle, action.unit
    champions = battle.setup.champions[unit.foe]
    if not champions.named:
        return filled(len(lanes), NAMELESS, np.int8)
    among = battle.armies.champions[unit.foe][lanes].astype(champions.pile.dtype)
    if any(champions.drawn_to[hero] for hero in unit.members):
        of_their_kind = among & battle.union(unit, lanes, champions.drawn_to)
        among = of_their_kind | only_if(of_their_kind == 0, among)
    return champions.pile.draw(
        among, lambda tickets: battle.answers.draw(battle, Purpose.CHAMPION, unit, lanes, tickets)
    )


def foe_figures(battle: Battle, unit: Unit, foe: Ints, kind: FightKind) -> tuple[int | Ints, int | Ints]:
    """The attack bonus and damage dice of the foe that the unit meets in each lane."""
    if kind is FightKind.GUARD:
        return battle.setup.scenario.armies[unit.foe].guard_bonus, GUARD_DICE
    champions = battle.setup.champions[unit.foe]
    if not champions.named:  # one foe for all lanes spares the lookups
        return int(champions.attack_bonus[NAMELESS]), int(champions.damage_dice[NAMELESS])
    return champions.attack_bonus.take(foe), champions.damage_dice.take(foe)


def meet_champion(action: Action, lanes: Ints, kind: FightKind) -> None:
    """Draws a foe in these lanes, where someone still stands, and lets the unit accept the FIGHT or refuse it."""
    battle, unit = action.battle, action.unit
    foe = draw_foe(action, lanes)
    answer = battle.answers.fight(battle, unit, lanes, foe, kind)
    if not isinstance(answer, PlayedOut) and not everywhere(answer):
        if kind is FightKind.CHART:
            refuse(action, lanes[~answer], foe[~answer])
        lanes, foe = lanes[answer], foe[answer]
    if len(lanes):
        action.met_fight[lanes] = True
        action.accepted_fights.append(AcceptedFight(lanes, foe, kind, answer))


def fight_champions(action: Action) -> None:
    """Settles the FIGHTs that the unit has accepted. No lane has two, so a batch saves time by playing them as one."""
    battle, unit, accepted = action.battle, action.unit, action.accepted_fights
    lanes, foe = np.concatenate([each.lanes for each in accepted]), np.concatenate([each.foe for each in accepted])
    champions = battle.setup.champions[unit.foe]
    fighters = battle.standing(unit, lanes) if champions.named else []
    # The kind and the answer matter only at the table or in a told battle, where there is just one.
    won = fight(action, lanes, foe, accepted[0].kind, accepted[0].answer)
    battle.earned.champion_defeated[unit.foe][lanes.compress(~won)] = True
    defeats = won & ~_drive_off(action, lanes, foe, won, fighters) if champions.hard_to_kill else won
    action.beat_champion[lanes] = defeats
    if champions.named and battle.after_fight:
        battle.after_fight(battle, unit, lanes, foe, fighters, defeats)
    if not champions.named or not len(among := where(defeats)):
        return
    lanes, foe = lanes[among], foe[among]
    beaten = champions.pile.bits(foe)
    battle.armies.champions[unit.foe][lanes] ^= beaten
    battle.armies.defeated[unit.foe][lanes] |= beaten
    if champions.any_reward:
        _take_spoils(action, lanes, foe, [fought[among] for fought in fighters])


def _drive_off(action: Action, lanes: Ints, foe: Ints, won: Bools, fighters: list[Bools]) -> Bools:
    """Takes a life from each champion who has just lost and has one to spare. Gives where that was so."""
    battle, unit = action.battle, action.unit
    champions, driven_off = battle.setup.champions[unit.foe], np.zeros(len(lanes), bool)
    for place in champions.hard_to_kill:
        champion, lost = champions.named[place], battle.armies.lives_lost[unit.foe, place]
        if not len(losses := where(won & (foe == constant(place, np.int8)))):
            continue
        spared = losses.compress(lost[lanes[losses]] < constant(champion.lives - 1, np.int8))
        lost[lanes[spared]] += constant(1, np.int8)
        driven_off[spared] = True
        if battle.log is not None and len(spared):
            battle.log.append(DrivenOff(who(unit, fighters), champion.name, champion.lives - one(lost)))
    return driven_off


def _take_spoils(action: Action, lanes: Ints, foe: Ints, fighters: list[Bools]) -> None:
    """Splits a defeated champion's XP among the members who fought, even those who went down, and notes any prize."""
    battle, unit = action.battle, action.unit
    champions, earned = battle.setup.champions[unit.foe], battle.heroes.champion_xp
    each = (champions.xp.take(foe) // headcount(fighters)).astype(earned.dtype)
    for hero, fought in zip(unit.members, fighters, strict=True):
        earned[hero][lanes] += only_if(fought, each)
    if battle.log is not None and foe[0] != NAMELESS:
        prize = champions.named[foe[0]].prize
        if prize or each[0]:
            battle.log.append(PrizeWon(who(unit, fighters), prize, one(each)))


def meet_guard(action: Action, lanes: Ints) -> Bools:
    """The FIGHT against the enemy commander's guard. Gives where the unit won."""
    foe = filled(len(lanes), NAMELESS, np.int8)
    answer = action.battle.answers.fight(action.battle, action.unit, lanes, foe, FightKind.GUARD)
    action.met_fight[lanes] = True
    return fight(action, lanes, foe, FightKind.GUARD, answer)


def fight(action: Action, lanes: Ints, foe: Ints, kind: FightKind, answer: Bools | PlayedOut) -> Bools:
    """Settles an accepted FIGHT and deals its damage. Gives where the unit won."""
    battle, unit = action.battle, action.unit
    standing = battle.standing(unit, lanes)
    if isinstance(answer, PlayedOut):
        return _played_out(action, lanes, foe, kind, answer)

    attack_bonus, damage_dice = foe_figures(battle, unit, foe, kind)
    rolled = attacks(battle, unit, lanes, standing, Purpose.ATTACK)
    ours = best([each for _, each in rolled], standing)
    bonuses = [Bonus(Source.ATTACK, attack_bonus)]
    if len(standing) > 1:
        bonuses.append(Bonus(Source.AGAINST_A_GROUP, AGAINST_EACH_EXTRA_HERO * (headcount(standing) - 1)))
    (face,) = battle.answers.roll(battle, Roll(Purpose.FOE_ATTACK, unit.first, 20, 1, bonuses), lanes)
    theirs = total(bonuses, face)
    won: Bools = ours >= theirs
    if battle.log is not None:
        name, totals = _foe_name(action, foe), (one(ours), one(theirs))
        counted = [roll for roll, stands in zip(rolled, standing, strict=True) if stands[0]]
        rolls = tuple((one(die), one(each) - one(die)) for die, each in (*counted, (face, theirs)))
        battle.log.append(Fought(who(unit, standing), unit.side, name, kind, bool(won[0]), totals, rolls))

    dice = damage_dice + only_if(~won, damage_dice)
    for hero, stands in zip(unit.members, standing, strict=True):
        take_damage(battle, hero, lanes, only_if(stands, dice), Purpose.FIGHT_DAMAGE)
    return won


def chance_to_win(bonuses: Sequence[int], foe_bonus: int) -> float:
    """The exact chance of a `fight`, for heroes who add these bonuses to their d20."""
    faces = np.arange(1, 21)
    theirs = faces + foe_bonus + AGAINST_EACH_EXTRA_HERO * (len(bonuses) - 1)
    all_fall_short = np.prod([(faces + bonus < theirs[:, None]).mean(axis=1) for bonus in bonuses], axis=0)
    return float(1 - all_fall_short.mean())


def refuse(action: Action, lanes: Ints, foe: Ints) -> None:
    """Charges a unit for refusing a FIGHT: all Reputation, its mission, −1 for its army, and a turn in Reserves."""
    battle, unit = action.battle, action.unit
    standing, reputation = battle.standing(unit, lanes), battle.heroes.reputation
    action.met_fight[lanes] = True
    if battle.log is not None:
        refusers = who(unit, standing)
        lost = tuple(one(reputation[hero]) for hero in refusers)
        battle.log.append(FightRefused(refusers, unit.side, _foe_name(action, foe), lost))
    for hero, stands in zip(unit.members, standing, strict=True):
        reputation[hero][lanes[stands]] = 0
    action.reputation[lanes] = action.extra_reputation[lanes] = 0
    battle.earned.fight_refused[unit.side][lanes] = True
    drop_mission(battle, unit, lanes, Ending.DROPPED, REFUSED)


def _played_out(action: Action, lanes: Ints, foe: Ints, kind: FightKind, result: PlayedOut) -> Bools:
    battle, unit = action.battle, action.unit
    standing = battle.standing(unit, lanes)
    if battle.log is not None:
        battle.log.append(Fought(who(unit, standing), unit.side, _foe_name(action, foe), kind, result.won, None))
    for hero, stands, damage in zip(unit.members, standing, result.damage, strict=True):
        lost = lose_hit_points(battle, hero, lanes, only_if(stands, damage))
        if battle.log is not None and lost[0]:
            battle.log.append(Hurt(hero, 0, 0, damage, (), one(lost), one(battle.heroes.hit_points[hero])))
    return np.full(len(lanes), result.won)


def _foe_name(action: Action, foe: Ints) -> str:
    return action.battle.setup.champions[action.unit.foe].names[one(foe)]
