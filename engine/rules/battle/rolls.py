"""The rolls that several rules ask of heroes."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from warcouncil.rules.battle.asking import Purpose, Roll
from warcouncil.rules.battle.bonuses import Bonus, Source, total
from warcouncil.rules.battle.events import Members, SaveRolled, ShotTaken
from warcouncil.rules.battle.lanes import Bools, Ints, Lanes, one, only_if
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Battle

_OUT_OF_THE_RUNNING = -1000


def attack(
    battle: Battle, hero: int, lanes: Lanes, rolls: Bools, purpose: Purpose, extra: Sequence[Bonus] = ()
) -> tuple[Ints, Ints]:
    """Rolls a hero's d20. Gives its face, and the face plus their attack bonus and the `extra` bonuses."""
    bonuses = [Bonus(Source.ATTACK, battle.setup.heroes[hero].attack_bonus), *extra]
    (face,) = battle.answers.roll(battle, Roll(purpose, hero, 20, rolls, bonuses), lanes)
    return face, total(bonuses, face)


def best(totals: Sequence[Ints], rolled: Sequence[Bools]) -> Ints:
    """The highest total among the members who rolled."""
    if len(totals) == 1:
        return totals[0]
    running = [result + only_if(~rolls, _OUT_OF_THE_RUNNING) for result, rolls in zip(totals, rolled, strict=True)]
    return reduce(np.maximum, running)


def best_attack(battle: Battle, unit: Unit, lanes: Lanes, standing: Sequence[Bools], purpose: Purpose) -> Ints:
    """The highest total of the unit's `attacks`."""
    return best([rolled for _, rolled in attacks(battle, unit, lanes, standing, purpose)], standing)


def attacks(
    battle: Battle, unit: Unit, lanes: Lanes, standing: Sequence[Bools], purpose: Purpose
) -> list[tuple[Ints, Ints]]:
    """Each standing member's d20, and its total with their attack bonus and any spell slot that counts all turn."""
    slots = battle.this_turn.slot_level if battle.setup.rules.slot_counts == "whole_turn" else {}
    rolls = []
    for hero, stands in zip(unit.members, standing, strict=True):
        slot = [Bonus(Source.SPELL_SLOT, slots[hero][lanes])] if hero in slots else []
        rolls.append(attack(battle, hero, lanes, stands, purpose, slot))
    return rolls


def saves(battle: Battle, hero: int, lanes: Lanes, rolls: Bools) -> Bools:
    """Rolls the hero's saving throw where `rolls` is true. Gives where it is made."""
    return _per_cent(battle, hero, lanes, rolls, Purpose.SAVE, battle.setup.heroes[hero].save_chance, SaveRolled)


def hits(battle: Battle, hero: int, lanes: Lanes, rolls: Bools) -> Bools:
    """Rolls the hero's ranged shot where `rolls` is true. Gives where it hits."""
    return _per_cent(battle, hero, lanes, rolls, Purpose.SHOT, battle.setup.heroes[hero].shot_chance, ShotTaken)


def _per_cent(
    battle: Battle,
    hero: int,
    lanes: Lanes,
    rolls: Bools,
    purpose: Purpose,
    chance: int,
    event: type[SaveRolled | ShotTaken],
) -> Bools:
    (face,) = battle.answers.roll(battle, Roll(purpose, hero, 100, rolls), lanes)
    success = rolls & (face <= chance)
    if battle.log is not None and rolls[0]:
        battle.log.append(event(hero, one(face), chance, bool(success[0])))
    return success


def headcount(members: Sequence[Bools]) -> Ints:
    """For each lane, how many of the members' masks are true."""
    return sum(members[1:], members[0].astype(np.int16))


def who(unit: Unit, counted: Sequence[Bools]) -> Members:
    """The places of the members whose mask is true in the first lane, which is the only one of a told battle."""
    return tuple(hero for hero, counts in zip(unit.members, counted, strict=True) if counts[0])
