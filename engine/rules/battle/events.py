"""What happens in a battle that is being told, as plain values. `reports/` has the words for them.

Saves hold events, each as its `tag` and then its fields in order. So a tag never changes, and a new field goes
last, with a default. An event holds every figure needed to tell it, so that it reads the same under later rules.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, Any, ClassVar, Literal, dataclass_transform

from pydantic import Field

from warcouncil.rules.battle.asking import FightKind
from warcouncil.rules.battle.bonuses import Items, Number, Source
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.chart import Engagement, Tide, WrittenCell
from warcouncil.scenario.effects import Effect

HeroId = Annotated[int, Field(ge=0)]  # a hero's place in the battle's scenario; the field is always `hero` or `patient`
Members = Annotated[tuple[HeroId, ...], Field(min_length=1)]  # the field is always `who`, `others` or `receivers`
SideId = Annotated[int, Field(ge=0, le=1)]

EVENTS: dict[str, type["Event"]] = {}  # by tag


@dataclass_transform(frozen_default=True)
class Event:
    """Each kind of event is a frozen dataclass, with a tag of its own."""

    tag: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, tag: str) -> None:
        if EVENTS.setdefault(tag, cls) is not cls:
            raise TypeError(f"Two kinds of event have the tag {tag!r}.")
        cls.tag = tag
        dataclass(frozen=True)(cls)


class Ending(StrEnum):
    """How a gambit ends."""

    DONE = auto()
    FAILED = auto()  # nobody was left standing
    DROPPED = auto()  # a FIGHT was refused
    GIVEN_UP = auto()
    MOOT = auto()  # the commander died, or the bearer retired
    CAPTURED = auto()
    RULED = auto()  # by the GM


class TurnBegan(Event, tag="turn"):
    turn: Number


class TurnEnded(Event, tag="end"):
    """Whatever follows, until the next turn begins, happens between turns."""


# Step 1.


class Retired(Event, tag="retired"):
    hero: HeroId
    reputation_lost: Number


class SlotSpent(Event, tag="slot"):
    hero: HeroId
    level: Number


# Step 2, and whatever else changes an army or the track.


class ArmyRolled(Event, tag="army"):
    side: SideId
    dice: Number
    sides: Number
    drops_lowest: bool
    rolled: Number
    bonuses: Items
    total: Number


class TrackMoved(Event, tag="track"):
    """`after` stops at a break point that the army roll would have passed. `points` are all that were won."""

    before: Number
    after: Number
    points: Number
    cause: Literal["roll", "effect", "break_point", "ruling"] = "roll"


class Broke(Event, tag="broke"):
    side: SideId


class EffectApplied(Event, tag="effect"):
    """A mission's reward, a scripted event or a ruling. A track that it moves is the next event."""

    source: Source
    name: str
    effect: Effect


class EventHappened(Event, tag="event"):
    """A scripted event. If it changes an army or the track, that is the next event."""

    name: str
    text: str  # to read aloud


class ChanceRolled(Event, tag="chance"):
    """For a scripted event, which is the next event if it `happens`."""

    name: str
    rolled: Number
    chance: Number
    happens: bool


class CommanderKilled(Event, tag="commander"):
    """By heroes who beat the guard."""

    side: SideId
    who: Members


# Steps 3 and 4.


class Absent(Event, tag="absent"):
    who: Members


class ChartRolled(Event, tag="chart"):
    who: Members
    rolls: tuple[tuple[Number, Number, Number], ...]  # for each of them: the d20, attack bonus and spell slot
    bonuses: Items  # the unit's
    total: Number
    row: str  # the totals that read it, such as "13–16", after any shift for the group
    tide: Tide
    engagement: Engagement
    cell: WrittenCell


class GambitOffered(Event, tag="gambit"):
    who: Members
    gambit: str  # its id, as in every event
    accepted: bool
    offered_by: str = ""  # the name of a scripted event, or "" if it was drawn


class SaveRolled(Event, tag="save"):
    hero: HeroId
    rolled: Number
    chance: Number
    made: bool


class ShotTaken(Event, tag="shot"):
    hero: HeroId
    rolled: Number
    chance: Number
    hit: bool


class FeatTried(Event, tag="feat"):
    who: Members
    total: Number
    needed: Number
    reputation: Number


class WarriorsJoined(Event, tag="warriors"):
    who: Members
    rolled: Number
    warriors: Number


class GambleRolled(Event, tag="gamble"):
    who: Members
    plan: Number
    setback: Number


class ChartBonusGained(Event, tag="chart_bonus"):
    who: Members
    next_chart: Number


class Healed(Event, tag="healed"):
    hero: HeroId
    rolled: Number
    gained: Number
    scale: Number = 100  # per cent


class Tended(Event, tag="tended"):
    hero: HeroId  # the healer
    patient: HeroId
    gained: Number
    hit_points: Number  # the patient's, afterwards
    healing_left: Number


class Hurt(Event, tag="hurt"):
    hero: HeroId
    dice: Number  # 0 when the damage was given as a number
    sides: Number
    rolled: Number
    armour: Items
    lost: Number
    left: Number
    scale: Number = 100  # per cent


class Fought(Event, tag="fought"):
    who: Members
    side: SideId
    foe: str  # a champion's name, or "" for a nameless one or the guard
    kind: FightKind
    won: bool
    totals: tuple[Number, Number] | None  # the unit's and the foe's; None when the table played it out
    rolls: tuple[tuple[Number, Number], ...] = ()  # for each of them and then the foe: the d20, and what it adds


class DrivenOff(Event, tag="driven_off"):
    """The FIGHT just won was against a champion with a life to spare."""

    who: Members
    foe: str
    lives_left: Number


class FightRefused(Event, tag="refused"):
    who: Members
    side: SideId
    foe: str
    reputation_lost: tuple[Number, ...]  # by each of them


class ReputationEarned(Event, tag="reputation"):
    who: Members
    cell: Number
    multiplied: Number
    bonuses: Items
    shares: Number
    each: Number


class RewardShared(Event, tag="reward"):
    """The Reputation that a mission pays."""

    who: Members
    reputation: Number
    shares: Number
    each: Number


class DeedsDone(Event, tag="deeds"):
    side: SideId
    reputation: Number  # all that its units earned in the turn
    for_each: Number  # how much of it makes +1
    bonus: Number


class PrizeWon(Event, tag="prize"):
    who: Members
    prize: str  # "" for a champion who was worth only XP
    xp_each: Number = 0


class GambitEnded(Event, tag="ended"):
    who: Members
    gambit: str
    ending: Ending


class RelicLost(Event, tag="relic_lost"):
    hero: HeroId
    reputation_lost: Number


# What people do by hand at the table.


class GambitSwapped(Event, tag="swapped"):
    drawn: str
    gambit: str


class HitPointsSet(Event, tag="hit_points_set"):
    hero: HeroId
    before: Number
    after: Number
    wound: bool  # what was lost counts as damage; otherwise it is a correction


class ReputationSet(Event, tag="reputation_set"):
    hero: HeroId
    before: Number
    after: Number


class ModifierAdded(Event, tag="modifier"):
    side: SideId
    modifier: Modifier


class ChampionRemoved(Event, tag="champion_removed"):
    side: SideId
    champion: str


class CommanderMoved(Event, tag="commander_moved"):
    side: SideId
    engagement: Engagement


class WarriorsLost(Event, tag="warriors_lost"):
    who: Members
    lost: Number
    left: Number


class RelicRecovered(Event, tag="relic_recovered"):
    hero: HeroId


class HandedOff(Event, tag="handed_off"):
    who: Members
    gambit: str
    receivers: Members


class Regrouped(Event, tag="regrouped"):
    hero: HeroId
    others: tuple[HeroId, ...]  # whom they joined; none if they left to fight alone


class Corrected(Event, tag="corrected"):
    changes: tuple[tuple[str, str, str], ...]  # what each is called, and its value before and after


class HeroArrived(Event, tag="arrived"):
    hero: HeroId
    hit_points: Number


class HeroLeft(Event, tag="left"):
    hero: HeroId


class EventSkipped(Event, tag="event_skipped"):
    name: str


class Surrendered(Event, tag="surrendered"):
    side: SideId


class TruceCalled(Event, tag="truce"):
    """The battle ends with no winner."""
