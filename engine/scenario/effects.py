"""What can be done to an army or the track. A gambit's reward, a GM's ruling and a scripted event all say it so."""

from typing import Annotated

from warcouncil.scenario.armies import DEAD_COMMANDER, MAX_MODIFIER, MAX_SIZE, Champion
from warcouncil.scenario.base import Model, Word, described, number, switch, up_to
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.clauses import Clause, clauses_of
from warcouncil.text import counted, listed, signed


def _more_or_fewer(change: int, thing: str) -> str:
    return f"{counted(abs(change), thing)} {'more' if change > 0 else 'fewer'}"


class ArmyEffect(Model):
    """Changes to one army. Each number is added to what the army, or each of its heroes, has."""

    roll: Annotated[
        int,
        Clause(
            words=lambda change, the: f"{signed(change)} on every later roll for {the.army}",
            line="{value} {added to every roll|taken off every roll} for {army}",
            lever="Rolls",
            button="Army rolls",
            usual=1,
        ),
    ] = number("Army rolls", -MAX_MODIFIER, MAX_MODIFIER, 0, "Added to this army's rolls from then on.")

    fortifications: Annotated[
        int,
        Clause(
            words=lambda change, the: f"{_more_or_fewer(change, 'fortification')} for {the.army}",
            line="{value} {fortifications more|fortifications fewer} for {army}",
            lever="Fortifications",
            button="Fortifications",
            usual=-1,
        ),
    ] = number("Fortifications", -20, 20, 0, "Gained or lost, never below none.")

    size: Annotated[
        int,
        Clause(
            words=lambda change, the: f"{_more_or_fewer(change, 'soldier')} for {the.army}",
            line="{value} {soldiers more|soldiers fewer} for {army}",
            lever=None,
            button="Soldiers",
            usual=500,
        ),
    ] = number("Size", -MAX_SIZE, MAX_SIZE, 0, "Troops who arrive or are lost.")

    break_point: Annotated[
        int,
        Clause(
            words=lambda change, the: f"{signed(change)} to the break point of {the.army}",
            line="{value} {added to the break point|taken off the break point} for {army}",
            lever=None,
            button="Break point",
            usual=1,
        ),
    ] = number("Break point", -9, 9, 0, "Raises or lowers the lead that breaks this army.")

    hit_points: Annotated[
        int,
        Clause(
            words=lambda change, the: f"{_more_or_fewer(change, 'hit point')} for each standing hero of {the.army}",
            line="{value} {hit points healed|hit points lost} by each standing hero of {army}",
            lever="Heroes' hit points",
            step=5,
            button="Heal or wound the heroes",
            usual=-5,
        ),
    ] = number("Heroes' hit points", -2000, 2000, 0, "Healed or lost by each standing hero. Armour is no help.")

    commander_killed: Annotated[
        bool,
        Clause(
            words=lambda _, the: f"the death of the commander of {the.army}",
            line="{commander} is killed",
            lever=None,
            button="A commander dies",
            usual=True,
        ),
    ] = switch("Commander killed", False, f"{signed(DEAD_COMMANDER)} on every roll from then on.")

    champions: Annotated[
        tuple[Champion, ...],
        Clause(
            words=lambda champions, the: f"{listed(each.name for each in champions)} joining {the.army}",
            line=None,
            lever=None,
        ),
    ] = up_to("Champions", 30, "They join this army.")


class Effect(Model):
    allies: ArmyEffect = ArmyEffect()
    enemy: ArmyEffect = ArmyEffect()

    track: Annotated[
        int,
        Clause(
            words=lambda by, the: f"{counted(abs(by), 'Victory Point')} for {the.armies[SIDES[by < 0]]}",
            line=None,
            lever="Victory Points",
        ),
    ] = number("Victory Points", -10, 10, 0, "Moves the track: positive for the allies.")

    wins: Annotated[
        Word[Side] | None,
        Clause(
            words=lambda side, the: f"victory for {the.armies[side]}",
            line="the battle ends in victory for {army}",
            lever=None,
            button="A side wins",
            usual="allies",
        ),
    ] = described("Wins the battle", None, "The battle ends at once, wherever the track stands.")

    @property
    def armies(self) -> tuple[ArmyEffect, ArmyEffect]:
        return self.allies, self.enemy

    def on(self, side: Side) -> ArmyEffect:
        return self.allies if side == "allies" else self.enemy


NO_EFFECT = Effect()
ARMY_EFFECTS = clauses_of(ArmyEffect, Clause)
BATTLE_EFFECTS = clauses_of(Effect, Clause, but=SIDES)
