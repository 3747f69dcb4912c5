"""Plays battles to their end, dropping each lane as it finishes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from warcouncil.rules.battle.lanes import (
    ALLIES,
    ENEMY,
    Bools,
    Ints,
    anywhere,
    everywhere,
    filled,
    in_lanes,
    only_if,
    where,
)
from warcouncil.rules.battle.scripted_events import check_events_once
from warcouncil.rules.battle.setup import setup_of
from warcouncil.rules.battle.starting import new_battle
from warcouncil.rules.battle.state import Answers, Battle
from warcouncil.rules.battle.tactics import ByTactics
from warcouncil.rules.battle.turn import is_over, play_turn
from warcouncil.scenario.battle import BattleScenario, Rules

Watcher = Callable[[Battle], None]


@dataclass
class Outcomes:
    """How each battle ended. `lane` gives each one's place among the battles asked for."""

    lane: Ints
    winner: Ints  # +1 the allies, -1 the enemy, 0 undecided
    turns: Ints
    track: Ints
    worst_deficit: Ints  # a row for each side
    refused: Ints  # bitmasks over the deck, as is accepted
    accepted: Ints
    events: Bools  # a row for each scripted event: whether it happened
    # The rest have a row for each hero.
    standing: Bools
    hit_points: Ints
    damage: Ints
    reputation: Ints
    champion_xp: Ints
    turns_stood: Ints
    fights: Ints
    gambits: Ints

    @classmethod
    def of(cls, battle: Battle, lanes: Ints) -> "Outcomes":
        """How these lanes stand now."""
        state = vars(battle.armies) | vars(battle.heroes) | vars(battle.drawn) | {"lane": battle.lane}
        kept = in_lanes({name: state[name] for name in cls.__annotations__ if name in state}, lanes)
        bits = 1 << np.arange(len(battle.setup.cues))
        events = (battle.plot.happened[lanes] & bits[:, None]) != 0
        return cls(turns=filled(len(lanes), battle.turn, np.int8), events=events, **kept)

    def in_order(self) -> "Outcomes":
        """The same outcomes, in the order that the battles were asked for."""
        order = np.empty(len(self.lane), np.intp)
        order[self.lane] = np.arange(len(order))
        return Outcomes(**{name: rows.take(order, -1) for name, rows in vars(self).items()})

    def xp(self, rules: Rules) -> Ints:
        """A row for each hero: the XP for their Reputation, and for the champions whom they defeated."""
        xp: Ints = self.reputation.astype(np.int64) * rules.xp_per_reputation + self.champion_xp
        return xp

    @property
    def offered(self) -> Ints:
        offered: Ints = self.accepted | self.refused
        return offered

    @property
    def down(self) -> Bools:
        down: Bools = self.hit_points == 0
        return down

    @property
    def retired(self) -> Bools:
        return ~self.standing & ~self.down

    @property
    def comeback(self) -> Ints:
        """The furthest that the winner had been behind."""
        deficits = self.worst_deficit
        behind: Ints = only_if(self.winner > 0, deficits[ALLIES]) + only_if(self.winner < 0, deficits[ENEMY])
        return behind


def start(scenario: BattleScenario, seed: int, numbers: ArrayLike, answers: Answers | None = None) -> Battle:
    """The battles with these numbers, before their first turn. The heroes' tactics answer, unless others are given."""
    return new_battle(setup_of(scenario), answers or ByTactics(scenario.heroes), seed, numbers)


def play_on(battle: Battle, after_turn: Watcher | None = None, last_turn: int = 100, stragglers: int = 0) -> Outcomes:
    """Plays from between two turns to the end, or to `last_turn`. Outcomes come in the order that battles finish.

    `after_turn` sees the open battles after each turn and the events that follow it. Once no more than
    `stragglers` are open, they are left as they stand.
    """
    pieces = []
    check_events_once(battle)
    while True:
        if anywhere(over := is_over(battle) | (battle.turn >= last_turn or battle.width <= stragglers)):
            pieces.append(Outcomes.of(battle, where(over)))
            if everywhere(over):
                break
            battle = battle.take(where(~over))
        play_turn(battle)
        check_events_once(battle)
        if after_turn:
            after_turn(battle)
    return Outcomes(**{name: np.concatenate([vars(piece)[name] for piece in pieces], -1) for name in vars(pieces[0])})


def play(scenario: BattleScenario, seed: int, numbers: ArrayLike, answers: Answers | None = None) -> Outcomes:
    """The battles with these numbers, in this order. A battle's outcome does not depend on its neighbours."""
    return play_on(start(scenario, seed, numbers, answers)).in_order()
