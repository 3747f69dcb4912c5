"""Step 2: the armies roll, the track moves, and an army may break."""

from typing import NamedTuple

import numpy as np

from warcouncil.battle.answers import Purpose, Roll
from warcouncil.battle.events import ArmyRolled, Broke, TrackMoved
from warcouncil.battle.lanes import ALL, ALLIES, ENEMY, EVEN, SIGN, Ints, Modifiers, itemised, one, scaled, total
from warcouncil.battle.state import Battle
from warcouncil.scenario.armies import RATINGS, Army
from warcouncil.scenario.battle import BattleScenario

DECISIVE_MARGIN = 10
_RATING_TITLES = {key: str(Army.model_fields[key].title) for key in RATINGS}


class ArmyDice(NamedTuple):
    dice: int
    sides: int
    drops_lowest: bool

    def kept(self, faces: list[Ints]) -> Ints:
        rolled = sum(faces[1:], faces[0])
        return rolled - np.minimum.reduce(faces) if self.drops_lowest else rolled

    def __str__(self) -> str:
        dice = f"{self.dice if self.dice > 1 else ''}d{self.sides}"
        return f"best {'three ' * (self.dice > 2)}of {dice}" if self.drops_lowest else dice


def army_dice(scenario: BattleScenario, side: int) -> ArmyDice:
    own, other = scenario.armies[side], scenario.armies[1 - side]
    overwhelms = scenario.rules.overwhelming_forces and own.size > 2 * other.size
    count, sides = (3, 6) if scenario.rules.curve else (1, 20)
    return ArmyDice(count + overwhelms, sides, overwhelms)


def army_modifiers(battle: Battle, side: int) -> Modifiers:
    """Everything that this side adds to its roll in the turn in progress."""
    scenario, armies, earned = battle.setup.scenario, battle.armies, battle.now.earned
    army, other = scenario.armies[side], scenario.armies[1 - side]
    by_the_gm = (*army.modifiers, *battle.added[side])
    return [
        ("Leading", scaled(armies.track * SIGN[side] > 0, 2)),
        ("Won the last roll", armies.last_winner == SIGN[side]),
        ("Larger army", int(army.size > other.size)),
        *((title, getattr(army, key)) for key, title in _RATING_TITLES.items()),
        ("Fortifications", armies.fortifications[side]),
        ("Champion defeated", earned.champion_defeated[side]),
        ("FIGHT refused", scaled(earned.fight_refused[side], -1)),
        ("Commander killed", scaled(armies.commander_killed[side], -5)),
        *((given.label or "GM modifier", given.value) for given in by_the_gm if given.applies(battle.turn)),
        ("Heroes' missions", armies.lasting[side]),
        ("A gamble", earned.gamble[side]),
        ("Heroes retiring", battle.now.retirements[side] * -scenario.rules.retire_morale_dip),
    ]


def army_roll(battle: Battle, side: int) -> Ints:
    dice, modifiers = army_dice(battle.setup.scenario, side), army_modifiers(battle, side)
    roll = Roll(Purpose.ARMY, side, dice.sides, dice.dice, modifiers, summed=not dice.drops_lowest)
    rolled = dice.kept(battle.answers.roll(battle, roll, ALL))
    result = total(modifiers, rolled)
    if battle.log is not None:
        battle.log.append(ArmyRolled(side, str(dice), one(rolled), itemised(modifiers), one(result)))
    return result


def points(margin: Ints) -> Ints:
    """The Victory Points that a margin between the two totals is worth, signed like the margin."""
    gained = np.add(margin > 0, margin >= DECISIVE_MARGIN, dtype=np.int16)
    return gained - np.add(margin < 0, margin <= -DECISIVE_MARGIN, dtype=np.int16)


def move_track(battle: Battle, swing: Ints) -> None:
    """Applies the points won in an army roll, makes the break check, and fixes the heroes' tide."""
    armies, before = battle.armies, battle.armies.track
    armies.track = before + swing
    armies.last_winner = np.sign(swing).astype(np.int8)
    if battle.log is not None:
        battle.log.append(TrackMoved(one(before), one(armies.track)))
    break_check(battle)
    set_tide(battle, before if battle.setup.rules.tide_from == "before_roll" else armies.track)


def set_tide(battle: Battle, track: Ints) -> None:
    lead = np.sign(track).astype(np.int8)
    battle.now.tide = [EVEN - lead, EVEN + lead]


def armies_roll(battle: Battle) -> None:
    move_track(battle, points(army_roll(battle, ALLIES) - army_roll(battle, ENEMY)))


def break_point(battle: Battle, side: int) -> Ints:
    """The lead that breaks this side, counting any relic that its heroes carry."""
    result: Ints = battle.armies.break_point[side]
    for unit in battle.units:
        for card in battle.setup.deck.special if unit.side == side else ():
            if card.mechanic.break_point:
                result = result + scaled(battle.holds(unit, card), card.mechanic.break_point)
    return result


def break_check(battle: Battle) -> None:
    """An army that has broken stays broken, and the track stays where it was then."""
    armies = battle.armies
    for side in (ALLIES, ENEMY):
        deficit = armies.track * -SIGN[side]
        past = deficit - break_point(battle, side)
        breaks = (past >= 0) & (armies.winner == 0)
        if breaks.any():
            past *= breaks
            deficit -= past
            armies.track += past * SIGN[side]
            armies.winner -= breaks * np.int8(SIGN[side])
        np.maximum(armies.worst_deficit[side], deficit, out=armies.worst_deficit[side])
        if battle.log is not None and breaks[0]:
            battle.log.append(Broke(side))
