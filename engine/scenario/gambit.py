"""The vocabulary of Heroic Gambits. The standard 21 and a GM's own are written in it alike."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, StringConstraints, model_validator

from warcouncil.scenario.base import (
    LabelText,
    LineText,
    Model,
    Name,
    Tag,
    Word,
    described,
    fixed_word,
    line,
    number,
    secrecy,
    switch,
    up_to,
)
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.effects import ArmyEffect, Effect
from warcouncil.scenario.heroes import Side
from warcouncil.scenario.mechanics import MECHANICS, NO_MECHANIC, Kind, Mechanic, MechanicName

GambitId = Annotated[str, StringConstraints(strict=True, pattern=r"^[a-z0-9_]{1,40}$"), BeforeValidator(fixed_word)]
StageEngagement = Literal["free", Engagement, "locked", "absent"]


class Needs(Model):
    once: bool = switch("Once a battle", False, "Each side can accept it only once.")
    trait: Tag = described("Needs a trait", "", "A standing member must have this trait, such as divine.")
    from_turn: int = number("First turn", 1, 100, 1, "It is not offered before this turn.")
    own_commander: bool = switch("Own commander alive", False, "Not offered once their commander is dead.")
    enemy_commander: bool = switch("Enemy commander alive", False, "Not offered once the foe's is dead.")
    enemy_fortification: bool = switch("Enemy is fortified", False, "The foe must have a fortification.")


class Feat(Model):
    at_least: int = number("Roll at least", -20, 80, ..., "The best d20 + attack bonus must reach this.")
    reputation: int = number("Reputation", 0, 20, ..., "Added to this turn's Reputation.")


class Now(Model):
    """What happens in the turn that the gambit is accepted."""

    dice_times: int = number("Damage dice ×", 0, 4, 1, "Multiplies how many dice the cell deals.")
    failed_save_dice_times: int | None = number(
        "Dice × on a failed save", 0, 4, None, "If set, each member saves, and this replaces the multiplier."
    )
    reputation_times: int = number("Reputation ×", 0, 4, 1, "Multiplies the cell's Reputation.")
    reputation: int = number("Extra Reputation", 0, 20, 0, "Added to this turn's Reputation.")
    feats: tuple[Feat, ...] = up_to("Feats of arms", 6, "One roll; the best Reputation among the marks reached pays.")
    heal_dice: int = number("Healing dice", 0, 20, 0, "Damage dice that each member heals.")
    next_chart: int = number(
        "Next chart roll", -10, 10, 0, "Added to the next chart roll. With healing, the unit picks one."
    )
    prize: LabelText = described("Prize", "", "Something to note in the report, such as a favour owed.")


class EachTurn(Model):
    chart: int = number("Chart roll", -10, 10, 0, "Added to the unit's chart roll.")
    reputation: int = number("Reputation", 0, 20, 0, "Added to the unit's Reputation for the turn.")


class Stage(EachTurn):
    """One turn of a timed mission."""

    engagement: Word[StageEngagement] = described(
        "Engagement", "free", "Locked keeps the last turn's; an absent unit sits the turn out."
    )


class Reward(Model):
    """What a timed mission earns if a member still stands when it ends."""

    own_roll: int = number("Own army rolls", -5, 5, 0, "Added for the rest of the battle.")
    enemy_roll: int = number("Enemy army rolls", -5, 5, 0, "Added for the rest of the battle.")
    own_fortifications: int = number("Own fortifications", -3, 3, 0, "Gained or lost, never below none.")
    enemy_fortifications: int = number("Enemy fortifications", -3, 3, 0, "Gained or lost, never below none.")
    reputation: int = number("Reputation", 0, 20, 0, "Split among the members who still stand.")
    track: int = number("Victory Points", -10, 10, 0, "Moves the track toward the unit's own side.")
    gamble: bool = switch(
        "A gamble", False, "d8 − d3 on the next army roll, best of one d8 a member with the needed trait."
    )
    prize: LabelText = described("Prize", "", "Something to note in the report, such as a magic item.")

    @property
    def moves_armies(self) -> bool:
        return self != Reward(prize=self.prize, reputation=self.reputation)

    def effect_for(self, side: Side) -> Effect:
        """What it does to the armies and the track when a unit of this side earns it."""
        own = ArmyEffect(roll=self.own_roll, fortifications=self.own_fortifications)
        other = ArmyEffect(roll=self.enemy_roll, fortifications=self.enemy_fortifications)
        if side == "allies":
            return Effect(allies=own, enemy=other, track=self.track)
        return Effect(allies=other, enemy=own, track=-self.track)


_NO_REWARD = Reward()


class Gambit(Model):
    id: GambitId
    name: Name = described("Name", ..., "Shown on the card and in the story.")
    text: LineText = described("Scene", "", "A line or two to read out. The terms are written for you.")
    success: LineText = line("Success", "when the mission is done")
    failure: LineText = line("Failure", "when the mission fails or is given up")
    needs: Needs = Needs()
    now: Now = Now()
    each_turn: EachTurn = EachTurn()
    stages: tuple[Stage, ...] = up_to("Stages", 6, "One for each turn of a timed mission, from the next turn.")
    reward: Reward = Reward()
    mechanic: Word[MechanicName] | None = described(
        "Special mechanic", None, "Borrows the odd part of a standard gambit."
    )
    can_hand_off: bool = switch("Can be handed off", False, "At the table, it may pass to another unit.")
    gm_chooses: bool = switch("The GM chooses", False, "At the table, the GM may change what it does at once.")
    secret: bool = secrecy()

    @property
    def special(self) -> Mechanic:
        return MECHANICS[self.mechanic] if self.mechanic else NO_MECHANIC

    def suits(self, traits: Collection[str]) -> bool:
        """Whether a hero with these traits has the one that it needs, if it needs one."""
        return not self.needs.trait or self.needs.trait in traits

    @property
    def is_timed(self) -> bool:
        return bool(self.stages) or self.reward != _NO_REWARD

    @property
    def kind(self) -> Kind:
        if self.is_timed or self.special.kind == "mission":
            return "mission"
        return "lasting" if self.each_turn != EachTurn() or self.special.kind == "lasting" else "instant"

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if self.is_timed and self.each_turn != EachTurn():
            raise ValueError("a timed mission cannot also have a lasting effect. Put that in its stages.")
        if self.is_timed and self.special.kind != "instant":
            raise ValueError(f"the {self.mechanic} mechanic has no fixed length, so no stages or reward.")
        if self.can_hand_off and self.kind != "lasting":
            raise ValueError("only a lasting gambit can be handed off.")
        return self
