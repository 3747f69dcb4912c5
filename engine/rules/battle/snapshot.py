"""How one battle stands, as plain, frozen data. Saves hold these, so a new field needs a default.

A hero is known by their place in the battle's scenario, which never changes: a late arrival goes last, and one who
leaves keeps theirs. A unit is known by its members, a gambit by its id, a scripted event by its name, and a
champion by `champion_ids`.
"""

from typing import Annotated, Any, Literal

from pydantic import Field

from warcouncil.rules.battle.bonuses import Source
from warcouncil.scenario.armies import MAX_LIVES, Champion, Modifier
from warcouncil.scenario.base import LabelText, Model, Name
from warcouncil.scenario.chart import Engagement
from warcouncil.scenario.gambit import GambitId
from warcouncil.scenario.heroes import MAX_HEROES, Hero, Side
from warcouncil.scenario.plot.events import MAX_EVENTS

Status = Literal["standing", "down", "retired", "left"]
MAX_REPUTATION = 100_000_000
MAX_ADDED = 30  # modifiers that the GM can give one army at the table


def _whole(low: int, high: int, default: Any = ...) -> Any:
    return Field(default, ge=low, le=high, strict=True)


def _up_to(most: int) -> Any:
    return Field((), max_length=most)


_HeroId = Annotated[int, _whole(0, MAX_HEROES - 1)]
_ChampionId = Annotated[str, Field(max_length=90)]


class HeroState(Model):
    hit_points: int = _whole(0, 2000)
    reputation: int = _whole(0, MAX_REPUTATION, 0)
    damage: int = _whole(0, 100_000_000, 0)
    status: Status = "standing"
    spent_slots: tuple[Annotated[int, _whole(0, 20)], ...] = _up_to(60)  # their levels; in this battle only
    lost_relic: bool = False
    spent_healing: int = _whole(0, 2000, 0)  # in this battle only

    def healing_left(self, hero: Hero) -> int:
        """What is left of this hero's pool."""
        return max(hero.unspent_healing - self.spent_healing, 0)


class UnitState(Model):
    members: tuple[_HeroId, ...] = Field(min_length=1, max_length=MAX_HEROES)
    engagement: Engagement = "engaged"
    mission: GambitId | None = None
    mission_turn: int = _whole(0, 6, 0)  # of a timed mission: 0 when accepted, then 1 for its first stage
    sent_back: bool = False  # to Reserves, for refusing a FIGHT
    held: tuple[GambitId, ...] = _up_to(60)
    next_chart: int = _whole(-2000, 2000, 0)
    bearer: _HeroId | None = None  # of the relic
    warriors: int = _whole(0, 1000, 0)

    @property
    def gambits(self) -> tuple[str, ...]:
        """The ids of its mission and its lasting gambits."""
        return (self.mission, *self.held) if self.mission else self.held


class LastingBonus(Model):
    """Added to every roll of an army."""

    source: Source
    name: LabelText = ""
    value: int = _whole(-10_000, 10_000)


class ArmyState(Model):
    size: int = _whole(1, 10**12)
    break_point: int = _whole(1, 1000)
    relic_bonus: int = _whole(0, MAX_HEROES, 0)  # on the break point, for as long as its heroes carry the relic
    fortifications: int = _whole(0, 10_000, 0)
    commander_killed: bool = False
    commander_engagement: Engagement = "engaged"
    champions: tuple[_ChampionId, ...] = _up_to(60)  # on the field
    defeated: tuple[_ChampionId, ...] = _up_to(60)
    driven_off: tuple[_ChampionId, ...] = _up_to(60 * (MAX_LIVES - 1))  # listed once for each life that they lost
    modifiers: tuple[Modifier, ...] = _up_to(MAX_ADDED)  # added at the table
    lasting: tuple[LastingBonus, ...] = _up_to(100)
    used: tuple[GambitId, ...] = _up_to(60)  # the once-a-battle gambits that its heroes have accepted
    # The rest were earned for the next army roll.
    champion_defeated: bool = False
    fight_refused: bool = False
    gamble: int = _whole(-200, 200, 0)
    deeds: int = _whole(0, 3, 0)  # the bonus

    def lives_left(self, id_: str, champion: Champion) -> int:
        """How many FIGHTs the champion with this id has yet to lose. A correction cannot leave them with none."""
        return 0 if id_ in self.defeated else max(champion.lives - self.driven_off.count(id_), 1)


class Snapshot(Model):
    turn: int = _whole(0, 100)  # how many have begun
    track: int = _whole(-2000, 2000, 0)
    last_winner: Side | None = None
    winner: Side | None = None
    truce: bool = False
    armies: tuple[ArmyState, ArmyState]
    heroes: tuple[HeroState, ...] = _up_to(MAX_HEROES)
    units: tuple[UnitState, ...] = _up_to(MAX_HEROES)
    happened: tuple[Name, ...] = _up_to(MAX_EVENTS)
    skipped: tuple[Name, ...] = _up_to(MAX_EVENTS)  # by the GM, so that they never happen
    missed: tuple[Name, ...] = _up_to(MAX_EVENTS)  # their chance was rolled, and failed
    missions_done: tuple[GambitId, ...] = _up_to(60)  # by the allies' heroes
    offer: Name | None = None  # the event whose gambit is on offer in the coming turn
    events_checked: bool = False  # since the last turn

    @property
    def break_points(self) -> tuple[int, ...]:
        """The lead that breaks each army, counting any relic."""
        return tuple(army.break_point + army.relic_bonus for army in self.armies)

    @property
    def hit_points(self) -> tuple[int, ...]:
        return tuple(hero.hit_points for hero in self.heroes)

    @property
    def reputation(self) -> tuple[int, ...]:
        return tuple(hero.reputation for hero in self.heroes)

    @property
    def gambits(self) -> set[str]:
        """The id of every gambit that is held, used up or done."""
        held = (id_ for unit in self.units for id_ in unit.gambits)
        return {*held, *self.missions_done, *(id_ for army in self.armies for id_ in army.used)}

    def unit_of(self, hero: int) -> UnitState:
        return next(unit for unit in self.units if hero in unit.members)

    def standing(self, unit: UnitState) -> tuple[int, ...]:
        """The unit's members who still stand."""
        return tuple(hero for hero in unit.members if self.heroes[hero].status == "standing")
