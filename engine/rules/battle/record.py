"""One battle with its events: what the story, the charts and the report are made from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from warcouncil.dice import MAX_NUMBER
from warcouncil.errors import within
from warcouncil.lazy import cached_property
from warcouncil.rules.battle.events import Broke, EffectApplied, Event, PrizeWon, Surrendered, TurnEnded
from warcouncil.rules.battle.lanes import ALLIES, ENEMY
from warcouncil.rules.battle.loading import snapshot_of
from warcouncil.rules.battle.losses import ArmyLosses, army_losses, points_against
from warcouncil.rules.battle.play import start
from warcouncil.rules.battle.scripted_events import check_events_once
from warcouncil.rules.battle.snapshot import Snapshot, Status
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.turn import is_over, play_turn
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES

Winner = Literal["allies", "enemy", "undecided"]


class HeroRecord(NamedTuple):
    name: str
    status: Status
    hit_points: int
    damage: int
    reputation: int
    xp: int
    rewards: tuple[str, ...]


@dataclass(frozen=True)
class Record:
    """One battle, finished or not: its events, and how things stood after each turn."""

    scenario: BattleScenario  # as it stands now, after any corrections at the table
    gambits: Mapping[str, Gambit]  # by id; every one that an event names is here
    events: tuple[Event, ...]
    # At the start and after each finished turn, with any events that followed. A late hero is not in the earlier ones.
    timeline: tuple[Snapshot, ...]
    latest: Snapshot  # how things stand, even in mid-turn
    is_over: bool

    @property
    def turns(self) -> int:
        """How many turns have been finished."""
        return self.timeline[-1].turn

    @property
    def winner(self) -> Winner:
        return self.latest.winner or "undecided"

    @property
    def ending(self) -> Literal["broke", "surrender", "effect", "truce", "turn_limit"] | None:
        """What ended the battle, or None while it goes on."""
        if not self.is_over:
            return None
        if not self.latest.winner:
            return "truce" if self.latest.truce else "turn_limit"
        for event in reversed(self.events):
            if isinstance(event, Broke | Surrendered):
                return "broke" if isinstance(event, Broke) else "surrender"
            if isinstance(event, EffectApplied) and event.effect.wins:
                break
        return "effect"

    @cached_property
    def events_by_turn(self) -> list[tuple[Event, ...]]:
        """Each turn's events from turn 1, led by those between it and the turn before. The last may be no turn yet."""
        turns: list[list[Event]] = [[]]
        for event in self.events:
            turns[-1].append(event)
            if isinstance(event, TurnEnded):
                turns.append([])
        return [tuple(events) for events in turns if events]

    @cached_property
    def losses(self) -> tuple[ArmyLosses, ArmyLosses]:
        """What the battle has cost the allies and the enemy. Only an army that broke was routed."""
        return self._losses(ALLIES), self._losses(ENEMY)

    def _losses(self, side: int) -> ArmyLosses:
        routed = self.ending == "broke" and self.winner != SIDES[side]
        name, size = self.scenario.armies[side].name, self.latest.armies[side].size
        return army_losses(self.scenario.losses, name, size, self.turns, points_against(side, self.events), routed)

    @cached_property
    def heroes(self) -> tuple[HeroRecord, ...]:
        return tuple(map(self._hero, range(len(self.scenario.heroes))))

    def _hero(self, hero: int) -> HeroRecord:
        state = self.latest.heroes[hero]
        prizes = [event for event in self.events if isinstance(event, PrizeWon) and hero in event.who]
        return HeroRecord(
            self.scenario.heroes[hero].name,
            state.status,
            state.hit_points,
            state.damage,
            state.reputation,
            xp=state.reputation * self.scenario.rules.xp_per_reputation + sum(won.xp_each for won in prizes),
            rewards=tuple(won.prize for won in prizes if won.prize),
        )


def start_told(scenario: BattleScenario, seed: int, number: int) -> Battle:
    """Battle `number` of the seed's batch, one lane wide and recording its events."""
    battle = start(scenario, seed, [within("battle number", number, 1, MAX_NUMBER)])
    battle.log = []
    return battle


def tell(scenario: BattleScenario, seed: int, number: int = 1) -> Record:
    """Plays battle `number` of the seed's batch by the heroes' tactics, and gives all that happened in it."""
    battle = start_told(scenario, seed, number)
    check_events_once(battle)
    timeline = [snapshot_of(battle)]
    while not is_over(battle)[0]:
        play_turn(battle)
        check_events_once(battle)
        timeline.append(snapshot_of(battle))
    return Record(scenario, scenario.known_gambits, tuple(battle.log or ()), tuple(timeline), timeline[-1], True)
