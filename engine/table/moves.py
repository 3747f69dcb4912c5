"""Everything that people can say at the table. Heroes are given by their place in the scenario, from 0."""

from typing import Annotated, Literal

from pydantic import Field

from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.base import Model
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.gambit import GambitId
from warcouncil.scenario.heroes import MAX_HEROES, Side

_Place = Annotated[int, Field(ge=0, le=99, strict=True)]
_Amount = Annotated[int, Field(ge=-1_000_000, le=1_000_000, strict=True)]


class Declare(Model):
    do: Literal["declare"] = "declare"
    engagements: tuple[Engagement, ...] = Field(default=(), max_length=MAX_HEROES)  # one for each unit, in order
    give_up: tuple[_Place, ...] = ()  # the first members of units that leave a commander or store a relic
    retire: tuple[_Place, ...] = ()
    slots: tuple[tuple[_Place, _Place], ...] = ()  # a hero, and the level of the slot spent


class Dice(Model):
    do: Literal["dice"] = "dice"
    faces: tuple[_Amount, ...] = Field(default=(), max_length=100)  # or just their sum; none lets the app roll


class Act(Model):
    do: Literal["act"] = "act"
    hero: _Place | None = None  # None resolves every waiting unit in order


class Swap(Model):
    do: Literal["swap"] = "swap"
    gambit: GambitId


class Answer(Model):
    """Yes or no: to a gambit, to a FIGHT, or to healing in place of a bonus."""

    do: Literal["answer"] = "answer"
    yes: bool = Field(strict=True)


class FightResult(Model):
    do: Literal["fought"] = "fought"
    won: bool = Field(strict=True)
    damage: tuple[Annotated[int, Field(ge=0, le=2000, strict=True)], ...]  # for each member


class WhoRolls(Model):
    do: Literal["rolls"] = "rolls"
    table: bool = Field(strict=True)


class Auto(Model):
    """Hands the rest of this turn, or of the battle, to the app's dice and the heroes' tactics."""

    do: Literal["auto"] = "auto"
    to_the_end: bool = Field(default=False, strict=True)


class Ruling(Model):
    """A change made by hand between turns."""


class SetHitPoints(Ruling):
    do: Literal["hit_points"] = "hit_points"
    hero: _Place
    to: _Amount


class SetReputation(Ruling):
    do: Literal["reputation"] = "reputation"
    hero: _Place
    to: _Amount


class SetTrack(Ruling):
    do: Literal["track"] = "track"
    to: _Amount


class AddModifier(Ruling):
    do: Literal["modifier"] = "modifier"
    side: Side
    modifier: Modifier


class KillCommander(Ruling):
    do: Literal["commander"] = "commander"
    side: Side


class StrikeChampion(Ruling):
    do: Literal["champion"] = "champion"
    side: Side
    champion: _Place


class EndGambit(Ruling):
    do: Literal["end"] = "end"
    hero: _Place
    gambit: GambitId


class RecoverRelic(Ruling):
    do: Literal["recover"] = "recover"
    hero: _Place


class HandOff(Ruling):
    do: Literal["hand_off"] = "hand_off"
    hero: _Place
    gambit: GambitId
    to: _Place


class Regroup(Ruling):
    do: Literal["regroup"] = "regroup"
    hero: _Place
    join: _Place | None = None  # None leaves the group to fight alone


Move = Annotated[
    Declare
    | Dice
    | Act
    | Swap
    | Answer
    | FightResult
    | WhoRolls
    | Auto
    | SetHitPoints
    | SetReputation
    | SetTrack
    | AddModifier
    | KillCommander
    | StrikeChampion
    | EndGambit
    | RecoverRelic
    | HandOff
    | Regroup,
    Field(discriminator="do"),
]
