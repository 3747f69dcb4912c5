"""What the engine records in a battle one lane wide. The words for them are in `story`."""

from dataclasses import dataclass
from enum import Enum, auto

from warcouncil.battle.answers import Meeting, Purpose
from warcouncil.scenario.chart import Cell
from warcouncil.scenario.gambit import Gambit

Members = tuple[int, ...]  # the heroes concerned, by their place in the scenario
Items = tuple[tuple[str, int], ...]


class Ending(Enum):
    """How a gambit ends."""

    DONE = auto()
    FAILED = auto()  # nobody was left standing
    DROPPED = auto()  # a FIGHT was refused
    GIVEN_UP = auto()
    MOOT = auto()  # the commander died, or the bearer retired
    CAPTURED = auto()


@dataclass(frozen=True)
class TurnBegan:
    turn: int


@dataclass(frozen=True)
class Retired:
    hero: int
    reputation_lost: int


@dataclass(frozen=True)
class Absent:
    who: Members


@dataclass(frozen=True)
class SlotSpent:
    hero: int
    level: int


@dataclass(frozen=True)
class ArmyRolled:
    side: int
    dice: str
    rolled: int
    modifiers: Items
    total: int


@dataclass(frozen=True)
class TrackMoved:
    before: int
    after: int


@dataclass(frozen=True)
class Broke:
    side: int


@dataclass(frozen=True)
class ChartRolled:
    who: Members
    faces: tuple[int, ...]
    bonuses: tuple[int, ...]  # each member's attack bonus and spell slot
    modifiers: Items
    total: int
    row: int  # after any shift for the group
    tide: int
    engagement: int
    cell: Cell


@dataclass(frozen=True)
class GambitMet:
    who: Members
    gambit: Gambit
    accepted: bool


@dataclass(frozen=True)
class Tested:
    """A roll that a gambit calls for, and what it came to: a success, a count or a bonus."""

    hero: int
    purpose: Purpose
    rolled: int
    against: int
    result: int


@dataclass(frozen=True)
class Steadied:
    who: Members
    next_chart: int


@dataclass(frozen=True)
class Healed:
    hero: int
    rolled: int
    gained: int


@dataclass(frozen=True)
class Hurt:
    hero: int
    dice: int  # 0 when the table entered the damage
    rolled: int
    lost: int
    left: int


@dataclass(frozen=True)
class Fought:
    who: Members
    side: int
    foe: int  # among the other army's champions, or -1 for a nameless one
    meeting: Meeting
    won: bool
    totals: tuple[int, int] | None  # the unit's and the foe's; None when the table played it out


@dataclass(frozen=True)
class FightRefused:
    who: Members
    side: int
    foe: int


@dataclass(frozen=True)
class CommanderKilled:
    side: int


@dataclass(frozen=True)
class ReputationEarned:
    who: Members
    cell: int
    multiplied: int
    bonuses: Items
    each: int


@dataclass(frozen=True)
class GambitEnded:
    who: Members
    gambit: Gambit
    ending: Ending


@dataclass(frozen=True)
class Ruled:
    """Something that the GM or the players did by hand at the table."""

    text: str


@dataclass(frozen=True)
class TurnEnded:
    turn: int
    track: int
    break_points: tuple[int, ...]
    hit_points: tuple[int, ...]
    reputation: tuple[int, ...]


Event = (
    TurnBegan
    | Retired
    | Absent
    | SlotSpent
    | ArmyRolled
    | TrackMoved
    | Broke
    | ChartRolled
    | GambitMet
    | Tested
    | Steadied
    | Healed
    | Hurt
    | Fought
    | FightRefused
    | CommanderKilled
    | ReputationEarned
    | GambitEnded
    | Ruled
    | TurnEnded
)
