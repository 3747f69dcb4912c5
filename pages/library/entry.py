"""An entry of My battles, as it is stored. Every later release must read what this one wrote."""

import json
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import PydanticSerializationError

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.identity import heroes_renamed
from warcouncil.scenario.validation import validated

FORMAT = 1
TABLE_KEY, TABLE_STATE = "table key", "table state"  # in the `private` of a battle that has been shared

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-z]{1,32}$")]
Words = Annotated[str, StringConstraints(max_length=200)]
Count = Annotated[int, Field(ge=-(10**15), le=10**15)]
Query = dict[str, str]  # the parameters of an address, whose tokens are kept as the text that they are


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> datetime:
    return datetime.now(UTC)


def parsed(text: str | bytes) -> Any:
    """The data in JSON text, or None if it is damaged."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def work_in(address: Mapping[str, str]) -> int:
    """A number that two addresses share if they hold the same scenario, battle at the table and chart set aside."""
    return hash((address.get("s"), address.get("t"), address.get("aside")))


class Stored(BaseModel):
    # A key that a later release adds is carried along, so that a replica not yet upgraded loses nothing.
    model_config = ConfigDict(frozen=True, extra="allow")


class HeroOutcome(Stored):
    name: Words
    reputation: Count = 0
    xp: Count = 0


class Outcome(Stored):
    """How a battle at the table ended: as much as a war's totals need."""

    winner: Literal["allies", "enemy", "undecided"]
    turns: Count = 0
    allies_lost: Count = 0
    enemy_lost: Count = 0
    heroes: tuple[HeroOutcome, ...] = Field((), max_length=100)


class War(Stored):
    """The war that a battle belongs to, and its place in it, from 1."""

    id: Id
    order: Count
    renamed: dict[Words, Words] = {}  # each new name that a hero took in this battle, by their name in the one before


class Original(Stored):
    """The entry that another is a version of, and whether two tabs or an opened link or file parted them."""

    id: Id
    parted_by: Literal["tabs", "opening"]


class Entry(Stored):
    """A scenario, with its battle at the table if one was begun. `name` to `party` repeat it for the list."""

    format: Literal[1] = 1
    id: Id
    changed: AwareDatetime
    name: Words
    system: Literal["battle", "harvest"]
    sides: tuple[Words, ...] = Field((), max_length=2)
    party: tuple[Words, ...] = Field((), max_length=100)
    address: Query
    after_back: Query | None = None  # where the browser's Back button left it, until the next edit
    war: War | None = None
    outcome: Outcome | None = None
    original: Original | None = None  # until the GM says that both are wanted
    other_version: Id | None = None  # the entry with what another device did to this one, until the GM has seen it
    private: dict[str, str] = {}  # never in an address, a duplicate or an exported file
    deleted: bool = False

    @classmethod
    def of(cls, scenario: Scenario, address: Query) -> Self:
        return cls(id=new_id(), changed=now(), address=address, **_listing(scenario))

    @classmethod
    def read(cls, data: Any) -> Self:
        """The entry in data from storage or a file, or an error that says why there is none."""
        version = data.get("format") if isinstance(data, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise WarCouncilError("It was kept by a newer War Council. Upgrade War Council to open it.")
        try:
            entry = validated(cls, data)
            entry.model_dump_json()  # what cannot be written again could not be edited or exported
        except (WarCouncilError, PydanticSerializationError):
            raise WarCouncilError("It is damaged.") from None
        if "s" not in entry.address:
            raise WarCouncilError("It is damaged.")
        return entry

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls.read(parsed(text))

    @property
    def text(self) -> str:
        return self.model_dump_json(exclude_none=True)

    @property
    def work(self) -> int:
        return work_in(self.address)

    @property
    def table(self) -> str:
        """The token of its battle at the table, or "" if none was begun."""
        return self.address.get("t", "")

    @property
    def is_shared(self) -> bool:
        """Whether the players' phones were following its battle when it was last open."""
        return TABLE_KEY in self.private and self.private.get(TABLE_STATE) == "shared"

    def is_namesake_of(self, other: "Entry") -> bool:
        return (self.name, self.system, self.sides) == (other.name, other.system, other.sides)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def holding(self, scenario: Scenario, address: Query) -> Self:
        """This entry after an edit. An outcome lasts only while the battle at the table stays as it ended."""
        outcome = self.outcome if address.get("t", "") == self.table else None
        edited = self.but(address=address, changed=now(), after_back=None, outcome=outcome, deleted=False)
        if self.war and not outcome and isinstance(scenario, BattleScenario):
            edited = edited.but(war=_with_renames(self.war, heroes_renamed(self.party, scenario)))
        return edited.but(**_listing(scenario))

    def separate_copy(self) -> Self:
        """A copy that is an entry of its own, and no part of a war or a shared table."""
        return self.but(id=new_id(), changed=now(), war=None, original=None, other_version=None, private={})


def _with_renames(war: War, new_names: Mapping[str, str]) -> War:
    first_names = {name: first for first, name in war.renamed.items()}
    by_first_name = {first_names.get(old, old): new for old, new in new_names.items()}
    return war.model_copy(update={"renamed": {first: new for first, new in by_first_name.items() if first != new}})


def _listing(scenario: Scenario) -> dict[str, Any]:
    sides = tuple(army.name for army in scenario.armies) if isinstance(scenario, BattleScenario) else ()
    party = tuple(hero.name for hero in scenario.heroes)
    return {"name": scenario.name, "system": scenario.system, "sides": sides, "party": party}


class Totals(NamedTuple):
    """What the finished battles of a war add up to."""

    fought: int
    won: int
    allies_lost: int
    enemy_lost: int
    heroes: list[HeroOutcome]


def totals(battles: Sequence[Entry]) -> Totals:
    """The totals of a war's battles, given in order. A hero is listed by their latest name."""
    outcomes = [battle.outcome for battle in battles if battle.outcome]
    reputation, xp = Counter[str](), Counter[str]()
    for place, battle in enumerate(battles):
        for hero in battle.outcome.heroes if battle.outcome else ():
            name = _latest_name(hero.name, battles[place + 1 :])
            reputation[name] += hero.reputation
            xp[name] += hero.xp
    return Totals(
        fought=len(outcomes),
        won=sum(outcome.winner == "allies" for outcome in outcomes),
        allies_lost=sum(outcome.allies_lost for outcome in outcomes),
        enemy_lost=sum(outcome.enemy_lost for outcome in outcomes),
        heroes=[HeroOutcome.model_construct(name=name, reputation=reputation[name], xp=xp[name]) for name in xp],
    )


def _latest_name(name: str, later_battles: Sequence[Entry]) -> str:
    for battle in later_battles:
        name = battle.war.renamed.get(name, name) if battle.war else name
    return name
