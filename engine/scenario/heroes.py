"""Heroes and their tactics."""

from collections import Counter
from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationInfo, field_validator

from warcouncil.scenario.base import LabelText, Model, Name, Tag, Word, described, number, secrecy, up_to
from warcouncil.scenario.chart import Engagement

Side = Literal["allies", "enemy"]
Willingness = Literal["accept", "when_healthy", "refuse"]
SIDES: tuple[Side, ...] = get_args(Side)
MAX_HEROES = 20
MAX_RENOWN = 1_000_000_000
MOST_LEVELS = 40

SlotLevel = Annotated[int, Field(ge=0, le=20, strict=True)]


def turned_armor_class(armor_class: int) -> int:
    """The same armour, written the other way: AC 17 becomes 2, and 2 becomes 17."""
    return max(19 - armor_class, -10)


class Tactics(Model):
    """The choices that a hero makes in a sampled battle."""

    engagement: Word[Engagement] = described("Engagement", "engaged", "How deep in the battle they fight.")
    when_winning: Word[Engagement] | None = described("When winning", None, "Used while their army leads.")
    when_losing: Word[Engagement] | None = described("When losing", None, "Used while their army trails.")
    fall_back_below: int = number(
        "Fall back below (% of hit points)", 0, 100, 0, "Their unit goes to Reserves while they are this hurt."
    )
    retire_below: int = number(
        "Retire below (% of hit points)", 0, 100, 0, "They leave for good, and lose half their Reputation."
    )
    fights: Word[Willingness] = described(
        "FIGHTs", "accept", "Refusing costs all their Reputation. Healthy means half hit points or more."
    )
    gambits: Word[Willingness] = described(
        "Heroic Gambits", "accept", "Refusing costs nothing. Healthy means half hit points or more."
    )


class Hero(Model):
    """A character who fights in the battle.

    A new field gets its controls and columns through `hero_fields.py`. If players may see it, list it in
    `plot/shown.py`. If a battle changes it, carry it to the next in `rules/battle/war.py`.
    """

    name: Name = described("Name", ..., "Each hero needs a name of their own.")
    character_class: LabelText = described("Class", "", "A reminder. Changing it changes no figure.")
    level: int | None = number("Level", 0, MOST_LEVELS, None, "A reminder, and a guide for fitting the battle.")
    attack_bonus: int = number("Attack bonus", -10, 40, ..., "Base attack only: no weapon or ability bonus.")
    armor_class: int = number("Armour class", -10, 60, ..., "Armour takes points off the damage.")
    hit_points: int = number("Hit points", 1, 2000, ..., "At 0 the hero is down and out of the battle.")
    wounds: int = number("Wounds", 0, 2000, 0, "Hit points already lost when the battle starts.")
    healing: int = number(
        "Healing", 0, 2000, 0, "Our own rule: the hit points that they can give back to the hurt in one battle."
    )
    spent_healing: int = number("Spent healing", 0, 2000, 0, "Healing already used when the battle starts.")
    side: Word[Side] = described("Side", "allies", "The army they fight for.")
    group: LabelText = described("Group", "", "Heroes of one side with the same group name act as one unit.")
    traits: tuple[Tag, ...] = up_to(
        "Traits", 20, "Divine, rogue and ranged open gambits. A trait also draws champions of that kind."
    )
    spell_slots: tuple[SlotLevel, ...] = up_to(
        "Spell slots", 60, "The level of each slot, like 3 2 2. Used with the spell slots rule."
    )
    spent_slots: tuple[SlotLevel, ...] = up_to("Spent slots", 60, "The levels of the slots already used.")
    save_chance: int = number("Chance to save (%)", 0, 100, 50, "For gambits that call for a saving throw.")
    shot_chance: int = number("Chance to hit at range (%)", 0, 100, 50, "For The Perfect Shot.")
    renown: int = number("Renown", 0, MAX_RENOWN, 0, "Reputation from earlier battles. Nothing here can lose it.")
    secret: bool = secrecy()
    tactics: Tactics = Tactics()

    @property
    def starting_hit_points(self) -> int:
        return max(self.hit_points - self.wounds, 0)

    @property
    def unspent_healing(self) -> int:
        """The healing that the hero starts the battle with."""
        return max(self.healing - self.spent_healing, 0)

    @property
    def unspent_slots(self) -> tuple[int, ...]:
        """The levels of the slots that the hero starts the battle with."""
        left = list(self.spell_slots)
        for level in self.spent_slots:
            left.remove(level)
        return tuple(left)

    @field_validator("spent_slots")
    @classmethod
    def _are_their_own(cls, spent: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        owned = Counter(info.data.get("spell_slots", spent))  # absent if it has a fault of its own
        for level, count in Counter(spent).items():
            if count > owned[level]:
                raise ValueError(f"{count} of level {level} cannot be spent, as their spell slots have {owned[level]}.")
        return spent
