"""Armies, their champions and the GM's labelled modifiers."""

from typing import Annotated, Self

from pydantic import model_validator

from warcouncil.scenario.base import (
    LabelText,
    LineText,
    Model,
    Name,
    Tag,
    Word,
    described,
    line,
    number,
    secrecy,
    switch,
    up_to,
)
from warcouncil.scenario.chart import Engagement
from warcouncil.text import signed

MAX_MODIFIER = 30
MAX_SIZE = 1_000_000_000
MAX_FORTIFICATIONS = 20
MAX_CHAMPIONS = 30
MAX_LIVES = 5
DEAD_COMMANDER = -5  # on each of the army's rolls

_RATING = "rating"
Rating = Annotated[int, _RATING]  # a field of Army that adds its own value to every roll


class LabelledBonus(Model):
    """A number that is added to a roll, with a label that says why."""

    label: LabelText = described("Label", ..., "What it stands for.")
    value: int = number("Value", -MAX_MODIFIER, MAX_MODIFIER, ..., "A bonus, or a penalty if negative.")


class Modifier(LabelledBonus):
    from_turn: int = number("From turn", 1, 100, 1, "The first turn that it counts.")
    to_turn: int | None = number("To turn", 1, 100, None, "The last turn that it counts; empty for no end.")
    secret: bool = secrecy()

    def applies(self, turn: int) -> bool:
        has_ended = self.to_turn is not None and turn > self.to_turn
        return turn >= self.from_turn and not has_ended

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.to_turn is not None and self.to_turn < self.from_turn:
            raise ValueError(f"it ends on turn {self.to_turn}, before it starts on turn {self.from_turn}.")
        return self


class Champion(Model):
    name: Name = described("Name", ..., "Named in the story when a FIGHT comes.")
    attack_bonus: int = number("Attack bonus", -10, 40, ..., "Added to their d20 in a FIGHT.")
    damage_dice: int = number("Damage dice", 0, 20, 2, "Dealt to each hero, and twice as many if they win.")
    lives: int = number(
        "Lives", 1, MAX_LIVES, 1, "Our own rule: how many FIGHTs they must lose. Until then they are only driven off."
    )
    kind: Tag = described("Kind", "", "They seek out heroes who have this word as a trait.")
    xp: int = number("XP", 0, 1_000_000, 0, "Split among the heroes who defeat them.")
    prize: LabelText = described("Prize", "", "What the heroes who defeat them carry off.")
    entrance: LineText = line("Entrance", "when they are first met")
    fall: LineText = line("Fall", "when they are defeated for good")
    secret: bool = secrecy()


class Army(Model):
    name: Name = described("Name", "Allies", "What the story calls this army.")
    commander: LabelText = described("Commander", "", "What the story calls whoever leads this army.")
    size: int = number("Size", 1, MAX_SIZE, 1000, "The larger army gets +1.")
    leader: Rating = number("Leader", -3, 3, 0, "How able the commander is. It stays if they die.")
    magic: Rating = number("Magic", 0, 3, 0, "An edge in spellcraft.")
    troops: Rating = number("Troops", 0, 3, 0, "An edge in training and grit.")
    equipment: Rating = number("Equipment", 0, 3, 0, "An edge in arms and armour.")
    fortifications: int = number("Fortifications", 0, MAX_FORTIFICATIONS, 0, "+1 for each fortified position held.")
    terrain: Rating = number("Terrain", 0, 20, 0, "+1 for each piece of favourable ground.")
    commander_killed: bool = switch("Commander killed", False, f"{signed(DEAD_COMMANDER)} on every roll.")
    break_point: int = number(
        "Break point", 1, 10, 3, "The lead that breaks this army. Other than 3 is the Variable Morale rule."
    )
    champion_bonus: int = number("Nameless champions' attack", -10, 40, 2, "For FIGHTs when no named champion is left.")
    guard_bonus: int = number("Honour guard's attack", -10, 40, 6, "For heroes who go for this commander.")
    commander_engagement: Word[Engagement] = described(
        "Commander's engagement", "engaged", "Where heroes who escort this commander must fight."
    )
    modifiers: tuple[Modifier, ...] = up_to("GM modifiers", 30)
    champions: tuple[Champion, ...] = up_to("Champions", MAX_CHAMPIONS)


class Enemy(Army):
    name: Name = described("Name", "Enemy", "What the story calls this army.")


# The roll, the sliders and the levers follow this list.
RATINGS = tuple(key for key, field in Army.model_fields.items() if _RATING in field.metadata)
