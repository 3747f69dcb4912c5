"""Everything that people can say at the table. Saves hold moves, so a `do` never changes and a new key has a default.

`hero` is a hero's place in the battle's scenario. Where a move is a unit's, any member stands for it.
"""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, PlainSerializer

from warcouncil.rules.battle.asking import Purpose
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.base import LabelText, Model, Name, Word
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.data import battle_only, from_data, to_data
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.gambit import GambitId, Now
from warcouncil.scenario.heroes import MAX_HEROES, Side, SlotLevel

StrictHeroId = Annotated[int, Field(ge=0, lt=MAX_HEROES, strict=True)]
_Amount = Annotated[int, Field(ge=-(10**9), le=10**9, strict=True)]
_Text = Annotated[str, Field(max_length=90)]
Rename = tuple[_Text, _Text, _Text]  # one of a scenario's `lists_of`, and an entry's old and new name in it


def _scenario(data: Any) -> BattleScenario:
    return data if isinstance(data, BattleScenario) else battle_only(from_data(data), "The table")


SavedScenario = Annotated[BattleScenario, BeforeValidator(_scenario), PlainSerializer(to_data)]


class Move(Model):
    do: str


# Orders: given in any order before the armies roll. A later one replaces an earlier one of its kind.


class Order(Move):
    hero: StrictHeroId


class Engage(Order):
    do: Literal["engage"] = "engage"
    engagement: Word[Engagement]
    gives_up: bool = False  # leaves the commander, or stores the relic


class Retire(Order):
    do: Literal["retire"] = "retire"
    yes: bool = True


class Cast(Order):
    do: Literal["cast"] = "cast"
    level: SlotLevel | None = None  # of the spell slot to spend; None for none


# Answers: each to the one question that the battle is waiting at.


class RollArmies(Move):
    """Closes the orders."""

    do: Literal["roll_armies"] = "roll_armies"


class Dice(Move):
    do: Literal["dice"] = "dice"
    purpose: Purpose
    hero: StrictHeroId | None = None
    side: Side | None = None  # in place of a hero, for an army roll
    event: Name | None = None  # in place of either, for a scripted event's chance
    faces: tuple[_Amount, ...] = Field(default=(), max_length=100)  # or just their total; none lets the app roll


class Act(Move):
    do: Literal["act"] = "act"
    hero: StrictHeroId | None = None  # None for every waiting unit, in order


class TakeGambit(Move):
    do: Literal["gambit"] = "gambit"
    hero: StrictHeroId
    gambit: GambitId
    yes: bool


class SwapGambit(Move):
    do: Literal["swap"] = "swap"
    hero: StrictHeroId
    gambit: GambitId


class ChooseGift(Move):
    """What the gambit on offer will do at once, when that is for the GM to choose."""

    do: Literal["gift"] = "gift"
    hero: StrictHeroId
    now: Now


class Heal(Move):
    """Yes takes a gambit's healing, and no its bonus to the next chart roll."""

    do: Literal["heal"] = "heal"
    hero: StrictHeroId
    yes: bool


class TakeFight(Move):
    do: Literal["fight"] = "fight"
    hero: StrictHeroId
    yes: bool


class FightResult(Move):
    """A FIGHT that the table played out by its own game's rules."""

    do: Literal["fought"] = "fought"
    hero: StrictHeroId
    won: bool
    damage: tuple[Annotated[int, Field(ge=0, le=2000, strict=True)], ...] = Field(
        max_length=MAX_HEROES
    )  # to each who fought


class Tend(Move):
    """Whom a healer tends, and with how many hit points. With no amount, it is the usual one."""

    do: Literal["tend"] = "tend"
    hero: StrictHeroId
    patient: StrictHeroId | None = None  # None for nobody
    amount: Annotated[int, Field(ge=1, le=2000, strict=True)] | None = None


class TooLate(Move):
    """Passes over a choice about a turn that will never come. `Game.play` adds it, so that nobody is asked."""

    do: Literal["too_late"] = "too_late"


# At any question.


class OwnDice(Move):
    do: Literal["own_dice"] = "own_dice"
    yes: bool


class Auto(Move):
    """Hands the rest of this turn, or of the battle, to the app's dice and the heroes' tactics."""

    do: Literal["auto"] = "auto"
    to_the_end: bool = False


# Rulings: made between turns, or after the last.


class Ruling(Move):
    """A change by hand to the scenario or to how things stand, from this turn on."""


class Correct(Ruling):
    """The scenario as it should be. Alone among rulings it may come in mid-turn, and the turn is then played again."""

    do: Literal["correct"] = "correct"
    scenario: SavedScenario
    renamed: Annotated[tuple[Rename, ...], Field(max_length=300)] | None = None  # `Game.play` fills it in


class SetHitPoints(Ruling):
    do: Literal["hit_points"] = "hit_points"
    hero: StrictHeroId
    to: _Amount
    wound: bool = False  # what is lost counts as damage; otherwise this is only a correction


class SetReputation(Ruling):
    do: Literal["reputation"] = "reputation"
    hero: StrictHeroId
    to: _Amount


class SetTrack(Ruling):
    do: Literal["track"] = "track"
    to: _Amount


class AddModifier(Ruling):
    do: Literal["modifier"] = "modifier"
    side: Side
    modifier: Modifier


class ApplyEffect(Ruling):
    do: Literal["effect"] = "effect"
    effect: Effect
    label: LabelText = ""


class FireEvent(Ruling):
    do: Literal["fire"] = "fire"
    event: Name


class SkipEvent(Ruling):
    """The event will never happen. One that has happened since the last turn is taken back."""

    do: Literal["skip"] = "skip"
    event: Name


class SetChanceRoll(Ruling):
    """The GM's own d100, in place of the one that has been rolled for this event since the last turn."""

    do: Literal["chance"] = "chance"
    event: Name
    to: _Amount


class RemoveChampion(Ruling):
    do: Literal["champion"] = "champion"
    side: Side
    champion: str = Field(max_length=90)


class MoveCommander(Ruling):
    """Sets where heroes who escort this commander must fight."""

    do: Literal["commander"] = "commander"
    side: Side
    engagement: Word[Engagement]


class EndGambit(Ruling):
    do: Literal["end_gambit"] = "end_gambit"
    hero: StrictHeroId
    gambit: GambitId


class LoseWarriors(Ruling):
    do: Literal["warriors"] = "warriors"
    hero: StrictHeroId
    lost: _Amount = 1


class RecoverRelic(Ruling):
    do: Literal["recover"] = "recover"
    hero: StrictHeroId


class HandOff(Ruling):
    do: Literal["hand_off"] = "hand_off"
    hero: StrictHeroId
    gambit: GambitId
    taker: StrictHeroId


class Regroup(Ruling):
    do: Literal["regroup"] = "regroup"
    hero: StrictHeroId
    join: StrictHeroId | None = None  # None leaves the group to fight alone


class Surrender(Ruling):
    do: Literal["surrender"] = "surrender"
    side: Side


class Truce(Ruling):
    do: Literal["truce"] = "truce"


def _kinds(family: type[Move]) -> dict[str, type[Move]]:
    kinds = dict.fromkeys(get_args(family.model_fields["do"].annotation), family)
    for kind in family.__subclasses__():
        kinds |= _kinds(kind)
    return kinds


MOVES = _kinds(Move)  # by their `do`
