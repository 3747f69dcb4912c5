"""What can be done to an army or the track. A gambit's reward, a GM's ruling and a scripted event all say it so."""

from warcouncil.scenario.armies import MAX_MODIFIER, MAX_SIZE, Champion
from warcouncil.scenario.base import Model, Word, described, number, switch, up_to
from warcouncil.scenario.heroes import Side


class ArmyEffect(Model):
    """Changes to one army. Each number is added to what the army has."""

    roll: int = number("Army rolls", -MAX_MODIFIER, MAX_MODIFIER, 0, "Added to this army's rolls from then on.")
    fortifications: int = number("Fortifications", -20, 20, 0, "Gained or lost, never below none.")
    size: int = number("Size", -MAX_SIZE, MAX_SIZE, 0, "Troops who arrive or are lost.")
    break_point: int = number("Break point", -9, 9, 0, "Raises or lowers the lead that breaks this army.")
    commander_killed: bool = switch("Commander killed", False, "−5 on every roll from then on.")
    champions: tuple[Champion, ...] = up_to("Champions", 30, "They join this army.")


class Effect(Model):
    allies: ArmyEffect = ArmyEffect()
    enemy: ArmyEffect = ArmyEffect()
    track: int = number("Victory Points", -10, 10, 0, "Moves the track: positive for the allies.")
    wins: Word[Side] | None = described("Wins the battle", None, "The battle ends at once, wherever the track stands.")

    @property
    def armies(self) -> tuple[ArmyEffect, ArmyEffect]:
        return self.allies, self.enemy

    def on(self, side: Side) -> ArmyEffect:
        return self.allies if side == "allies" else self.enemy


NO_EFFECT = Effect()
