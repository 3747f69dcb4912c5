"""Hit points lost and regained."""

import numpy as np

from warcouncil.rules.battle.asking import Purpose, Roll
from warcouncil.rules.battle.bonuses import Bonus, Source, itemised
from warcouncil.rules.battle.events import Healed, Hurt
from warcouncil.rules.battle.lanes import Ints, Lanes, constant, one
from warcouncil.rules.battle.state import Battle


def _summed(faces: list[Ints]) -> Ints:
    return sum(faces[1:], faces[0].astype(np.int16, copy=False))


def scaled(points: Ints, per_cent: int) -> Ints:
    """The points at the damage scale, rounded to the nearest with a half going up."""
    if per_cent == 100:
        return points
    return ((points.astype(np.int32) * per_cent + 50) // 100).astype(np.int16)


def take_damage(battle: Battle, hero: int, lanes: Lanes, dice: Ints, purpose: Purpose) -> None:
    """Rolls each lane's number of damage dice against the hero. Armour and the scale apply; any dice deal 1."""
    rules, armour = battle.setup.rules, battle.setup.armour[hero]
    from_total = rules.armor_applies == "total"
    stopped = [Bonus(Source.ARMOUR if from_total else Source.ARMOUR_ON_EACH_DIE, -armour)]
    faces = battle.answers.roll(battle, Roll(purpose, hero, rules.damage_die, dice, stopped, from_total), lanes)
    if from_total:
        damage = _summed(faces) - constant(armour)
    else:
        damage = _summed([np.maximum(face - armour, 0) for face in faces])
    lost = lose_hit_points(battle, hero, lanes, np.maximum(scaled(damage, rules.damage_scale), dice.astype(bool)))
    if battle.log is not None and dice[0]:
        rolled, left = one(_summed(faces)), one(battle.heroes.hit_points[hero])
        roll = one(dice), rules.damage_die, rolled, itemised(stopped)
        battle.log.append(Hurt(hero, *roll, one(lost), left, rules.damage_scale))


def lose_hit_points(battle: Battle, hero: int, lanes: Lanes, damage: Ints) -> Ints:
    """Takes the damage, stopping at 0 where the hero goes down. Gives what was really lost."""
    heroes = battle.heroes
    hit_points = heroes.hit_points[hero][lanes]
    lost: Ints = np.minimum(damage, hit_points)
    heroes.hit_points[hero][lanes] = hit_points - lost
    heroes.damage[hero][lanes] += lost.astype(np.int32)
    heroes.standing[hero] &= heroes.hit_points[hero].astype(bool)
    return lost


def heal(battle: Battle, hero: int, lanes: Lanes, dice: Ints) -> None:
    """Rolls each lane's number of damage dice, and gives back that many hit points at scale, up to the maximum."""
    roll = Roll(Purpose.HEALING, hero, battle.setup.rules.damage_die, dice, summed=True)
    rolled = _summed(battle.answers.roll(battle, roll, lanes))
    scale = battle.setup.rules.damage_scale
    lacking = battle.setup.heroes[hero].hit_points - battle.heroes.hit_points[hero][lanes]
    gained = np.minimum(scaled(rolled, scale), lacking)
    battle.heroes.hit_points[hero][lanes] += gained
    if battle.log is not None and dice[0]:
        battle.log.append(Healed(hero, one(rolled), one(gained), scale))
