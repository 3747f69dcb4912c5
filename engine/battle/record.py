"""One battle with its events: what the story, the charts and the report are made from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from warcouncil.battle.events import Ending, Event, GambitEnded, GambitMet, TurnEnded
from warcouncil.battle.lanes import one
from warcouncil.battle.play import start
from warcouncil.battle.state import Battle
from warcouncil.battle.turn import is_over, play_turn, snapshot
from warcouncil.dice import MAX_NUMBER
from warcouncil.errors import within
from warcouncil.scenario.battle import BattleScenario

Winner = Literal["allies", "enemy", "undecided"]
WINNERS: dict[int, Winner] = {1: "allies", -1: "enemy", 0: "undecided"}


class HeroRecord(NamedTuple):
    name: str
    status: Literal["standing", "down", "retired"]
    hit_points: int
    damage: int
    reputation: int
    xp: int
    rewards: tuple[str, ...]


@dataclass(frozen=True)
class Record:
    scenario: BattleScenario
    events: tuple[Event, ...]
    winner: Winner
    is_over: bool
    heroes: tuple[HeroRecord, ...]

    @property
    def timeline(self) -> list[TurnEnded]:
        """How things stood at the start and after each turn."""
        return [event for event in self.events if isinstance(event, TurnEnded)]

    @property
    def turns(self) -> int:
        return self.timeline[-1].turn

    @classmethod
    def of(cls, battle: Battle) -> "Record":
        events = tuple(battle.log or ())
        over = bool(is_over(battle)[0]) and battle.turn == _last_finished(events)
        heroes = tuple(_hero(battle, hero, events) for hero in range(len(battle.setup.heroes)))
        return cls(battle.setup.scenario, events, WINNERS[one(battle.armies.winner)], over, heroes)


def _last_finished(events: tuple[Event, ...]) -> int:
    return next(event.turn for event in reversed(events) if isinstance(event, TurnEnded))


def _hero(battle: Battle, hero: int, events: tuple[Event, ...]) -> HeroRecord:
    heroes = battle.heroes
    hit_points, reputation = one(heroes.hit_points[hero]), one(heroes.reputation[hero])
    prizes = []
    for event in events:
        if isinstance(event, GambitMet) and event.accepted and hero in event.who:
            prizes.append(event.gambit.now.prize)
        elif isinstance(event, GambitEnded) and event.ending is Ending.DONE and hero in event.who:
            prizes.append(event.gambit.reward.prize)
    return HeroRecord(
        battle.setup.heroes[hero].name,
        "standing" if heroes.standing[hero][0] else "retired" if hit_points else "down",
        hit_points,
        one(heroes.damage[hero]),
        reputation,
        reputation * battle.setup.rules.xp_per_reputation,
        tuple(filter(None, prizes)),
    )


def start_told(scenario: BattleScenario, seed: int, number: int) -> Battle:
    """Battle `number` of the seed's batch, one lane wide and recording its events."""
    battle = start(scenario, seed, [within("battle number", number, 1, MAX_NUMBER)])
    battle.log = [snapshot(battle)]
    return battle


def tell(scenario: BattleScenario, seed: int, number: int = 1) -> Record:
    battle = start_told(scenario, seed, number)
    while not is_over(battle)[0]:
        play_turn(battle)
    return Record.of(battle)
