"""The gambits in play, compiled to bitmasks and lookup tables."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from warcouncil.battle.lanes import HEAVILY_ENGAGED, RESERVES, Ints, records
from warcouncil.battle.mechanics import MECHANICS, Mechanic
from warcouncil.battle.piles import Pile
from warcouncil.battle.state import BENCHED, FREE
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.scenario.gambit import EachTurn, Gambit, Kind, StageEngagement


@dataclass(frozen=True)
class Card:
    """A gambit's place in the deck."""

    index: int
    bit: Any
    gambit: Gambit
    kind: Kind
    mechanic: Mechanic
    stages: range  # a mission's rows in the stage tables; it enters the first when accepted


class _Stage(NamedTuple):
    following: int
    engagement: StageEngagement = "free"
    each_turn: EachTurn = EachTurn()
    card: Card | None = None


class Deck:
    def __init__(self, scenario: BattleScenario) -> None:
        gambits = scenario.gambits_in_play
        self.pile = Pile([scenario.weights.get(gambit.id, 1) for gambit in gambits])
        # A refused FIGHT is kept as two stages before any mission's: that turn, then one in Reserves.
        stages = [_Stage(FREE), _Stage(BENCHED), _Stage(FREE, "reserves")]
        self.cards = [self._deal(index, gambit, stages) for index, gambit in enumerate(gambits)]
        self.lasting = [card for card in self.cards if card.kind == "lasting"]
        self.timed = [card for card in self.cards if card.gambit.is_timed]
        self.paying = [card for card in self.timed if card.gambit.reward.moves_armies]
        self.late = [card for card in self.cards if card.gambit.needs.from_turn > 1]
        self.special = [card for name in MECHANICS for card in self.cards if card.gambit.mechanic == name]

        self.missions = self.mask(lambda gambit: gambit.kind == "mission")
        self.lasts = self.mask(lambda gambit: gambit.kind == "lasting")
        self.once = self.mask(lambda gambit: gambit.needs.once)
        self.need_own_commander = self.mask(lambda gambit: gambit.needs.own_commander)
        self.need_enemy_commander = self.mask(lambda gambit: gambit.needs.enemy_commander)
        self.need_fortification = self.mask(lambda gambit: gambit.needs.enemy_fortification)
        self.open_to = [
            self.pile.mask(card.index for card in self.cards if card.gambit.needs.trait in ("", *hero.traits))
            for hero in scenario.heroes
        ]

        self.card_at = [stage.card for stage in stages]
        self.following = np.array([stage.following for stage in stages], np.int16)
        self.absent = [at for at, stage in enumerate(stages) if stage.engagement == "absent"]
        each_turn = [stage.each_turn for stage in stages]
        self.effects = records(
            np.int8, chart=[e.chart for e in each_turn], reputation=[e.reputation for e in each_turn]
        )
        self.allowed = [_allowed_table(stages, army.commander_engagement) for army in scenario.armies]

    def mask(self, test: Callable[[Gambit], bool]) -> Any:
        return self.pile.mask(card.index for card in self.cards if test(card.gambit))

    def too_early(self, turn: int) -> Any:
        return self.pile.mask(card.index for card in self.late if turn < card.gambit.needs.from_turn)

    def _deal(self, index: int, gambit: Gambit, stages: list[_Stage]) -> Card:
        first = len(stages)
        rows = range(first, first + (gambit.kind == "mission") + len(gambit.stages))
        mechanic = MECHANICS[gambit.mechanic] if gambit.mechanic else Mechanic()
        card = Card(index, self.pile.mask([index]), gambit, gambit.kind, mechanic, rows)
        if gambit.is_timed:
            following = [*rows[1:], FREE]
            stages.append(_Stage(following[0], card=card))
            for after, stage in zip(following[1:], gambit.stages, strict=True):
                stages.append(_Stage(after, stage.engagement, stage, card))
        elif rows:
            stages.append(_Stage(first, "free", gambit.each_turn, card))
        return card


def _allowed_table(stages: list[_Stage], commander: Engagement) -> Ints:
    """By stage, and then by last turn's engagement: the lowest and highest engagement allowed."""
    spans = [_allowed(stage, ENGAGEMENTS.index(commander), last) for stage in stages for last in range(4)]
    return records(np.int8, lowest=[low for low, _ in spans], highest=[high for _, high in spans])


def _allowed(stage: _Stage, commander: int, last: int) -> tuple[int, int]:
    if stage.card and stage.card.mechanic.engagements:
        return stage.card.mechanic.engagements(last, commander)
    match stage.engagement:
        case "free":
            return RESERVES, HEAVILY_ENGAGED
        case "locked" | "absent":
            return last, last
        case fixed:
            return ENGAGEMENTS.index(fixed), ENGAGEMENTS.index(fixed)
