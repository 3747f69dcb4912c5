"""Step 2: the armies roll, the track moves, and an army may break."""

from typing import NamedTuple

import numpy as np

from warcouncil.rules.battle.asking import Purpose, Roll
from warcouncil.rules.battle.bonuses import Bonus, Source, itemised, total
from warcouncil.rules.battle.events import ArmyRolled, Broke, TrackMoved
from warcouncil.rules.battle.lanes import (
    ALL,
    ALLIES,
    ENEMY,
    EVEN,
    SIGN,
    Bools,
    Ints,
    anywhere,
    constant,
    everywhere,
    one,
    only_if,
)
from warcouncil.rules.battle.rolls import headcount
from warcouncil.rules.battle.state import Battle
from warcouncil.scenario.armies import DEAD_COMMANDER, RATINGS
from warcouncil.scenario.battle import BattleScenario, Rules

DECISIVE_MARGIN = 10
MOST_POINTS = 2  # that one army roll can win


class ArmyDice(NamedTuple):
    dice: int
    sides: int
    drops_lowest: bool

    @classmethod
    def of(cls, rules: Rules, overwhelms: bool) -> "ArmyDice":
        dice, sides = (3, 6) if rules.curve else (1, 20)
        return cls(dice + 1 if overwhelms else dice, sides, overwhelms)

    def kept(self, faces: list[Ints]) -> Ints:
        """The total of the faces that count."""
        rolled = sum(faces[1:], faces[0])
        return rolled - np.minimum.reduce(faces) if self.drops_lowest else rolled


def overwhelms(battle: Battle, side: int) -> bool | Bools:
    """Whether this side rolls an extra die for Overwhelming Forces."""
    return battle.setup.rules.overwhelming_forces and battle.size(side) > 2 * battle.size(1 - side)


def army_dice(battle: Battle, side: int) -> ArmyDice:
    """What this side rolls in the first lane."""
    return ArmyDice.of(battle.setup.rules, bool(np.ravel(overwhelms(battle, side))[0]))


def army_bonuses(battle: Battle, side: int) -> list[Bonus]:
    """Everything that this side adds to its roll in the turn in progress."""
    army, armies, this_turn = battle.setup.scenario.armies[side], battle.armies, battle.this_turn
    rules = battle.setup.rules
    modifiers = (*army.modifiers, *battle.by_the_gm.modifiers[side])
    return [
        Bonus(Source.LEADING, only_if(armies.track * constant(SIGN[side]) > constant(0), 2)),
        Bonus(Source.WON_LAST_ROLL, armies.last_winner == SIGN[side]),
        Bonus(Source.LARGER_ARMY, battle.size(side) > battle.size(1 - side)),
        *(Bonus(Source.RATING, getattr(army, key), key) for key in RATINGS),
        Bonus(Source.FORTIFICATIONS, armies.fortifications[side]),
        Bonus(Source.CHAMPION_DEFEATED, this_turn.earned.champion_defeated[side]),
        Bonus(Source.FIGHT_REFUSED, only_if(this_turn.earned.fight_refused[side], -1)),
        Bonus(Source.COMMANDER_KILLED, only_if(armies.commander_killed[side], DEAD_COMMANDER)),
        *(Bonus(Source.GM, each.value, each.label) for each in modifiers if each.applies(battle.turn)),
        *(Bonus(source, value, name) for (whose, source, name), value in armies.lasting.items() if whose == side),
        Bonus(Source.GAMBLE, this_turn.earned.gamble[side]),
        Bonus(Source.DEEDS, this_turn.earned.deeds[side] if rules.deeds else 0),
        Bonus(Source.RETIREMENTS, this_turn.retirements[side] * constant(-rules.retire_morale_dip)),
    ]


def army_roll(battle: Battle, side: int) -> Ints:
    """Rolls for one side, and gives its total in each lane."""
    bonuses, extra_die = army_bonuses(battle, side), overwhelms(battle, side)
    dice = ArmyDice.of(battle.setup.rules, anywhere(np.asarray(extra_die)))
    roll = Roll(Purpose.ARMY, side, dice.sides, dice.dice, bonuses, summed=not dice.drops_lowest)
    faces = battle.answers.roll(battle, roll, ALL)
    rolled = dice.kept(faces)
    if dice.drops_lowest and not everywhere(np.ravel(extra_die)):  # an effect has changed the sizes in some lanes only
        rolled = np.where(extra_die, rolled, sum(faces[:-1]))
    result = total(bonuses, rolled)
    if battle.log is not None:
        battle.log.append(ArmyRolled(side, *dice, one(rolled), itemised(bonuses), one(result)))
    return result


def points(margin: Ints) -> Ints:
    """The Victory Points that a margin between the two totals is worth, signed like the margin."""
    sign = np.sign(margin).astype(np.int16, copy=False)
    worth: Ints = sign + only_if(np.abs(margin) >= DECISIVE_MARGIN, sign)
    return worth


def armies_roll(battle: Battle) -> None:
    """Rolls for both armies, and moves the track by the margin between them."""
    move_track(battle, points(army_roll(battle, ALLIES) - army_roll(battle, ENEMY)))


def move_track(battle: Battle, swing: Ints) -> None:
    """Applies the points won in an army roll, makes the break check, and fixes the heroes' tide."""
    armies, before = battle.armies, battle.armies.track
    armies.track = before + swing
    armies.last_winner = np.sign(swing).astype(np.int8)
    broken = _break_armies(battle)
    armies.count_points_lost(before)
    if battle.log is not None:
        battle.log += [TrackMoved(one(before), one(armies.track), one(swing)), *map(Broke, broken)]
    set_tide(battle, before if battle.setup.rules.tide_from == "before_roll" else armies.track)


def set_tide(battle: Battle, track: Ints) -> None:
    """Fixes whether each side's heroes read the chart as winning, even or losing."""
    lead = np.sign(track).astype(np.int8)
    battle.this_turn.tide = [EVEN - lead, EVEN + lead]


def relic_bonus(battle: Battle, side: int) -> int | Ints:
    """What this side's break point gains from the gambits that its heroes hold."""
    bonus: int | Ints = 0
    for card in battle.setup.deck.steadying if battle.units else ():
        carried = [holds for unit in battle.units if unit.side == side and anywhere(holds := battle.holds(unit, card))]
        if carried:
            bonus = bonus + headcount(carried) * constant(card.mechanic.break_point)
    return bonus


def track_limits(scenario: BattleScenario) -> tuple[int, int]:
    """The lowest and highest that the track could ever be at a break check."""
    # An event that wins the battle leaves the track where it stands, even past a break point.
    unchecked = [event.track for event in scenario.events] if any(event.wins for event in scenario.events) else []
    reach = []
    for side, army in enumerate(scenario.armies):
        steadied = sum(max(event.armies[side].break_point, 0) for event in scenario.events)
        pushed = sum(max(moved * -SIGN[side], 0) for moved in unchecked)
        relics = len(scenario.heroes)  # each could carry one, or lose one to the other army
        reach.append(army.break_point + steadied + pushed + relics)
    return -reach[ALLIES], reach[ENEMY]


def break_check(battle: Battle) -> None:
    """Ends the battle in each lane where an army is as far behind as its break point."""
    before = one(battle.armies.track)
    broken = _break_armies(battle)
    if battle.log is not None:
        if (after := one(battle.armies.track)) != before:
            battle.log.append(TrackMoved(before, after, after - before, "break_point"))
        battle.log += map(Broke, broken)


def _break_armies(battle: Battle) -> list[int]:
    """Names the winner wherever an army breaks, and stops the track there. Gives the sides that broke in any lane."""
    armies, broken = battle.armies, []
    for side in (ALLIES, ENEMY):
        deficit = armies.track * constant(-SIGN[side])
        breaks = (deficit >= armies.break_point[side]) & ~armies.winner.astype(bool)
        if anywhere(breaks):  # only then can a relic matter
            past = deficit - (armies.break_point[side] + relic_bonus(battle, side))
            breaks &= past >= constant(0)
            past = only_if(breaks, past)
            deficit -= past
            armies.track += past * constant(SIGN[side])
            armies.winner -= only_if(breaks, SIGN[side])
            if anywhere(breaks):
                broken.append(side)
        np.maximum(armies.worst_deficit[side], deficit, out=armies.worst_deficit[side])
    return broken
