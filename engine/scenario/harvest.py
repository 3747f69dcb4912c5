"""A scenario for A Harvest of Men."""

from typing import Literal, Self

from pydantic import Field, model_validator

from warcouncil.scenario.armies import LabelledBonus
from warcouncil.scenario.base import Model, Name, NotesText, Word, described, in_short, number, up_to
from warcouncil.text import counted

Severity = Literal["light", "medium", "heavy", "intense", "killing_fields"]
DcScale = Literal["level", "half_level"]


class HarvestRules(Model):
    dc_scale: Word[DcScale] = described(
        "DC from", "level", "The foes' full average level, or half of it: the author's own alternative."
    )


class Roller(Model):
    """A hero or a block of troops."""

    name: Name = described("Name", ..., "Who rolls this pool.")
    level: int = number("Level", 0, 40, ..., "Half of it, rounded down, is added to each die.")
    bonus: int = number("Bonus", -30, 30, 0, "Added to each of their dice.")
    extra_dice: int = number("Extra dice", -10, 20, 0, "Added to their pool, which is never less than 1.")


class Foe(Model):
    name: Name = described("Name", "Foes", "One kind of troops on the other side.")
    level: int = number("Level", 0, 40, ..., "Their average level sets the DC.")
    count: int = number("Number faced", 0, 1_000_000_000, 1, "Only those actually met in this clash.")


class Clash(Model):
    name: Name = described("Name", "Clash", "What the story calls this clash.")
    severity: Word[Severity] = described("Severity", "medium", "Sets the pool: 2, 4, 6, 8 or 10 d20.")
    foes: tuple[Foe, ...] = Field(title="Foes", min_length=1, max_length=30)
    dc_modifiers: tuple[LabelledBonus, ...] = up_to("DC modifiers", 30)
    roll_modifiers: tuple[LabelledBonus, ...] = up_to("Roll modifiers", 30)

    @model_validator(mode="after")
    def _has_foes(self) -> Self:
        if not any(foe.count for foe in self.foes):
            raise ValueError("that leaves nobody to face. A clash needs at least one foe with a count above 0.")
        return self


class _Bands(Model):
    @model_validator(mode="after")
    def _rise(self) -> Self:
        edges = [edge for _, edge in self]
        if edges != sorted(edges):
            raise ValueError(f"the bands must not fall, but run {', '.join(map(str, edges))}.")
        return self


class Verdicts(_Bands):
    """Bands of the share of all dice that succeed, in per cent."""

    rout_below: int = number("Rout below (%)", 0, 100, 20, "Fewer successes than this is a rout.")
    defeat_below: int = number("Defeat below (%)", 0, 100, 40, "Fewer successes than this is a defeat.")
    stalemate_up_to: int = number("Stalemate up to (%)", 0, 100, 60, "Up to and including this share.")
    victory_up_to: int = number("Victory up to (%)", 0, 100, 80, "More than this is a triumph.")


class Tolls(_Bands):
    """Bands of one roller's failures."""

    bruised_from: int = number("Bruised from", 1, 900, 1, "Fewer failures than this is unscathed.")
    wounded_from: int = number("Wounded from", 1, 900, 3, "The fewest failures that wound.")
    mauled_from: int = number("Mauled from", 1, 900, 5, "The fewest failures that maul.")
    devastated_from: int = number("Devastated from", 1, 900, 7, "The fewest failures that devastate.")


class HarvestScenario(Model):
    """A series of clashes and who rolls in them. Frozen: `change` makes an edited copy."""

    system: Word[Literal["harvest"]] = "harvest"
    name: Name = described("Name", "Untitled campaign", "The title of this scenario.")
    notes: NotesText = described("Notes", "", "For the GM. The players' link leaves them out.")
    rules: HarvestRules = HarvestRules()
    verdicts: Verdicts = Verdicts()
    tolls: Tolls = Tolls()
    heroes: tuple[Roller, ...] = up_to("Heroes", 20)
    blocks: tuple[Roller, ...] = up_to("Troop blocks", 20)
    clashes: tuple[Clash, ...] = Field(title="Clashes", min_length=1, max_length=30)

    def __repr__(self) -> str:
        rollers = f"{counted(len(self.heroes), 'hero', 'heroes')} and {counted(len(self.blocks), 'troop block')}"
        return in_short(self, f"“{self.name}”: {counted(len(self.clashes), 'clash', 'clashes')}, for {rollers}")

    __str__ = __repr__

    @property
    def rollers(self) -> tuple[Roller, ...]:
        return self.heroes + self.blocks
