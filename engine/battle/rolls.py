"""The rolls that several rules ask of heroes."""

from collections.abc import Sequence

import numpy as np

from warcouncil.battle.answers import Purpose, Roll
from warcouncil.battle.events import Members, Tested
from warcouncil.battle.lanes import Bools, Ints, Lanes, Modifiers, one, scaled, total
from warcouncil.battle.state import Battle, Unit

_OUT_OF_THE_RUNNING = -1000


def attack(
    battle: Battle, hero: int, lanes: Lanes, rolls: Bools, purpose: Purpose, extra: Modifiers = ()
) -> tuple[Ints, Ints]:
    """A hero's d20, and that plus their attack bonus and the `extra` modifiers."""
    modifiers = [("Attack bonus", battle.setup.heroes[hero].attack_bonus), *extra]
    (face,) = battle.answers.roll(battle, Roll(purpose, hero, 20, rolls, modifiers), lanes)
    return face, total(modifiers, face)


def best(totals: Sequence[Ints], rolled: Sequence[Bools]) -> Ints:
    """The highest total among the members who rolled."""
    if len(totals) == 1:
        return totals[0]
    running = [result + scaled(~rolls, _OUT_OF_THE_RUNNING) for result, rolls in zip(totals, rolled, strict=True)]
    return np.maximum.reduce(running)  # type: ignore[no-any-return]


def best_attack(battle: Battle, unit: Unit, lanes: Lanes, standing: Sequence[Bools], purpose: Purpose) -> Ints:
    rolls = zip(unit.members, standing, strict=True)
    return best([attack(battle, hero, lanes, stands, purpose)[1] for hero, stands in rolls], standing)


def succeeds(battle: Battle, hero: int, lanes: Lanes, rolls: Bools, purpose: Purpose, chance: int) -> Bools:
    """Where the hero rolls a d100 and gets `chance` or less."""
    (face,) = battle.answers.roll(battle, Roll(purpose, hero, 100, rolls), lanes)
    success = rolls & (face <= chance)
    if battle.log is not None and rolls[0]:
        battle.log.append(Tested(hero, purpose, one(face), chance, one(success)))
    return success


def headcount(members: Sequence[Bools]) -> Ints:
    return sum(members[1:], members[0].astype(np.int16))


def who(unit: Unit, counted: Sequence[Bools]) -> Members:
    """The members counted in a battle one lane wide."""
    return tuple(hero for hero, counts in zip(unit.members, counted, strict=True) if counts[0])
