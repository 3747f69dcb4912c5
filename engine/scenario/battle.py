"""A scenario for A War Over Battles."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PrivateAttr, field_validator, model_validator

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.scenario.armies import Army, Champion, Enemy
from warcouncil.scenario.base import (
    LineText,
    Model,
    Name,
    NotesText,
    Word,
    described,
    fixed_word,
    in_short,
    line,
    number,
    switch,
    up_to,
)
from warcouncil.scenario.chart import Chart
from warcouncil.scenario.gambit import Gambit, GambitId
from warcouncil.scenario.heroes import MAX_HEROES, Hero, Side
from warcouncil.scenario.identity import History, place_of
from warcouncil.scenario.plot.events import MAX_EVENTS, ScriptedEvent
from warcouncil.scenario.plot.milestones import check_events
from warcouncil.scenario.standard import heroic_chart, standard_chart, standard_gambits
from warcouncil.text import counted, quoted

MAX_WEIGHT = 10
Setting = Literal["field", "holding_walls", "storming_walls", "retreat"]


class Rules(Model):
    curve: bool = switch("The Curve", False, "Armies roll 3d6 in place of a d20, so bonuses count for more.")
    overwhelming_forces: bool = switch(
        "Overwhelming Forces", False, "An army over twice the other's size rolls an extra die and drops one."
    )
    spell_slots: bool = switch("Spell slots", False, "A hero may add one slot's level to a turn's chart roll.")
    slot_counts: Word[Literal["chart_roll", "whole_turn"]] = described(
        "A spent slot counts on", "chart_roll", "The chart roll alone, or also that turn's FIGHT and feats of arms."
    )
    deeds: int = number(
        "Deeds",
        0,
        100,
        0,
        "Each this many Reputation earned in a turn is +1 on the next army roll, up to +3. 0 is off.",
    )
    damage_die: int = number("Damage die", 2, 20, 6, "Its sides: a d4 suits low levels, a d8 or d10 high ones.")
    damage_scale: int = number(
        "Damage scale (%)",
        5,
        1000,
        100,
        "Our own rule: damage is multiplied by this, after armour. A hit deals at least 1.",
    )
    armor: Word[Literal["ascending", "descending"]] = described(
        "Armour class", "ascending", "Each point above 10 (ascending) or below 9 (descending) stops 1 damage."
    )
    armor_applies: Word[Literal["total", "each_die"]] = described(
        "Armour comes off", "total", "Once from the damage total, or from each die. Any hit deals at least 1."
    )
    group_shift: Word[Literal["lower", "higher"]] = described(
        "A group's row moves", "lower", "One row for each extra member, toward lower or higher totals."
    )
    tide_from: Word[Literal["after_roll", "before_roll"]] = described(
        "Heroes read the tide", "after_roll", "Winning, even or losing, after or before this turn's army roll."
    )
    heroes_fight_last_turn: bool = switch(
        "Heroes fight the last turn", True, "Heroes still act in the turn when an army roll ends the battle."
    )
    retire_morale_dip: int = number(
        "Morale dip on retiring", 0, 5, 0, "Taken off that turn's army roll for each hero who retires."
    )
    xp_per_reputation: int = number("XP for each Reputation", 0, 10_000, 25, "Turns Reputation into XP.")
    turn_limit: int = number("Turn limit", 1, 100, 100, "A battle still open after this many is undecided.")


class Start(Model):
    """A battle already under way."""

    track: int = number("Victory Points", -9, 9, 0, "The lead at the start: positive for the allies.")
    last_winner: Word[Literal["none", "allies", "enemy"]] = described(
        "Won the last roll", "none", "That side gets +1 on the first turn."
    )


class Losses(Model):
    """The per cent of its size that an army has lost when the battle is over."""

    per_turn: int = number("For each turn (%)", 0, 100, 1, "Lost by both armies.")
    per_point: int = number("For each point lost (%)", 0, 100, 3, "For each point that the track moved against it.")
    rout: int = number("In a rout (%)", 0, 100, 15, "Lost by an army that breaks.")


class BattleScenario(Model):
    """Two armies, their heroes and the rules in play. Frozen: `change` makes an edited copy."""

    system: Word[Literal["battle"]] = "battle"
    name: Name = described("Name", "Untitled battle", "The title of this scenario.")
    notes: NotesText = described("Notes", "", "For the GM. The players' link leaves them out.")
    briefing: NotesText = described("Briefing", "", "What the players are told before the battle.")
    setting: Word[Setting] = described("Setting", "field", "What the allies are doing. It chooses the tale's words.")
    victory: LineText = line("Victory", "when the allies win")
    defeat: LineText = line("Defeat", "when the enemy wins")
    deck: tuple[GambitId, ...] | None = Field(default=None, title="Gambits in play", max_length=100)
    weights: dict[GambitId, Annotated[int, Field(ge=1, le=MAX_WEIGHT, strict=True)]] = Field(
        default={}, title="Gambit weights", max_length=100
    )
    follows_party: int = number(
        "Follows its party (% who fall)", 0, 99, 0, "The app fits the battle again when the party changes. 0 is off."
    )
    rules: Rules = Rules()
    start: Start = Start()
    losses: Losses = Losses()
    allies: Army = Army()
    enemy: Enemy = Enemy()
    heroes: tuple[Hero, ...] = up_to("Heroes", MAX_HEROES)
    chart: Chart | Literal["heroic"] | None = Field(default=None, title="Chart")
    gambits: tuple[Gambit, ...] = up_to("Own gambits", 30)
    events: tuple[ScriptedEvent, ...] = up_to("Events", MAX_EVENTS)
    _history: History = PrivateAttr(default_factory=History)

    def __hash__(self) -> int:
        # Pydantic's own hash fails on the dict of weights. Equal scenarios agree on these fields too.
        return hash((self.name, self.rules, self.start, self.allies, self.enemy, self.heroes, self.deck, self.events))

    def __repr__(self) -> str:
        allies, enemy = (f"{army.name} ({army.size:,})" for army in self.armies)
        has = f"{counted(len(self.heroes), 'hero', 'heroes')} and {counted(len(self.events), 'event')}"
        return in_short(self, f"“{self.name}”: {allies} against {enemy}, with {has}")

    __str__ = __repr__

    @property
    def history(self) -> History:
        """What the edits that made it did to its lists, by which `counterparts` knows a renamed entry."""
        return self._history

    def with_history(self, history: History) -> Self:
        copy = self.model_copy()
        copy._history = history
        return copy

    @property
    def armies(self) -> tuple[Army, Army]:
        return self.allies, self.enemy

    def army(self, side: Side) -> Army:
        return self.allies if side == "allies" else self.enemy

    def roster(self, side: Side) -> tuple[Champion, ...]:
        """Every champion that an army may have: its own, and then those that events add, in the order listed."""
        added = [champion for event in self.events for champion in event.on(side).champions]
        return (*self.army(side).champions, *added)

    def roster_places(self, side: Side, event: int) -> range:
        """Where in the roster are the champions whom the event at this place adds to this side."""
        first = len(self.army(side).champions) + sum(len(each.on(side).champions) for each in self.events[:event])
        return range(first, first + len(self.events[event].on(side).champions))

    @property
    def chart_name(self) -> Literal["standard", "heroic", "own"]:
        if isinstance(self.chart, Chart):
            return "own"
        return self.chart or "standard"

    @property
    def chart_in_play(self) -> Chart:
        if self.chart == "heroic":
            return heroic_chart()
        return self.chart or standard_chart()

    @property
    def known_gambits(self) -> dict[str, Gambit]:
        """The standard gambits and then the GM's own, by id, whether or not they are in the deck."""
        return {gambit.id: gambit for gambit in (*standard_gambits(), *self.gambits)}

    @property
    def gambits_in_play(self) -> tuple[Gambit, ...]:
        """The gambits that can be drawn, each once, in the deck's order."""
        known = self.known_gambits
        if self.deck is None:
            return tuple(known.values())
        return tuple(known[id_] for id_ in dict.fromkeys(self.deck))

    def need_heroes(self) -> None:
        """Raises WarCouncilError if there are none."""
        if not self.heroes:
            raise WarCouncilError("This scenario has no heroes. Add some on the Heroes page or in its file.")

    def hero_index(self, name: str) -> int:
        """Where the hero of this name is listed. Case matters only if it tells two heroes apart."""
        self.need_heroes()
        if (place := place_of(name.strip(), self.heroes)) is None:
            suggestion = nearest(name, [hero.name for hero in self.heroes])
            raise WarCouncilError(f"No hero here is called {quoted(name)}. {suggestion}")
        return place

    @field_validator("chart", mode="before")
    @classmethod
    def _is_a_name_or_a_table(cls, chart: Any) -> Chart | Literal["heroic"] | None:
        # Pydantic would try each kind in turn, and report a fault in the table as a fault in the name too.
        if isinstance(chart, dict | Chart):
            return Chart.model_validate(chart)
        if fixed_word(chart) == "heroic":
            return "heroic"
        if chart is None or fixed_word(chart) == "standard":
            return None
        raise ValueError(f'{quoted(chart)} is not allowed; use "standard", "heroic" or a table of columns and rows.')

    @model_validator(mode="after")
    def _starts_unbroken(self) -> Self:
        # The message names both fields, as either may be the one that was just changed.
        lead = abs(self.start.track)
        behind, army = ("enemy", self.enemy) if self.start.track > 0 else ("allies", self.allies)
        if lead >= army.break_point:
            low, high = 1 - self.allies.break_point, self.enemy.break_point - 1
            raise ValueError(
                f"start.track: the {behind} would start {lead} behind with a break point of {army.break_point}, "
                f"and so already broken. Raise their break point, or start the track from {low} to {high}."
            )
        return self

    @model_validator(mode="after")
    def _names_resolve(self) -> Self:
        for name, count in Counter(hero.name for hero in self.heroes).items():
            if count > 1:
                raise ValueError(f"heroes: {count} heroes are called {quoted(name)}. Each needs their own name.")
        ids = Counter(gambit.id for gambit in (*standard_gambits(), *self.gambits))
        for id_, count in ids.items():
            if count > 1:
                raise ValueError(f"gambits: the id {quoted(id_)} is taken. Each gambit needs its own.")
        for key, used in (("deck", self.deck or ()), ("weights", self.weights)):
            for id_ in used:
                if id_ not in ids:
                    raise ValueError(f"{key}: {quoted(id_)} is not a gambit. {nearest(id_, ids)}")
        return self

    @model_validator(mode="after")
    def _events_resolve(self) -> Self:
        check_events(self)
        return self
