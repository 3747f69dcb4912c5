"""The gambits of a battle, arranged so that a rule can look them up for every lane at once.

A set of gambits is a bitmask over the cards. Where a unit is in its mission is a *stage*: a row in tables that say
what the turn adds, which engagements it allows, and which stage comes next.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, assert_never

import numpy as np

from warcouncil.lazy import cached_property
from warcouncil.rules.battle.lanes import ENGAGED, HEAVILY_ENGAGED, RESERVES, Ints, constant, records
from warcouncil.rules.battle.piles import Pile
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.effects import NO_EFFECT, Effect
from warcouncil.scenario.gambit import EachTurn, Gambit, Now, StageEngagement
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.mechanics import MECHANICS, Kind, Mechanic
from warcouncil.scenario.plot.milestones import gambits_named

# The stages that belong to no mission: none, the turn of refusing a FIGHT, and the turn in Reserves after it.
FREE, REFUSED, SENT_BACK = range(3)


@dataclass(frozen=True)
class GambitCard:
    """A gambit, with its place in the deck."""

    index: int
    bit: Any
    gambit: Gambit
    kind: Kind
    mechanic: Mechanic
    stages: range  # a mission's stages; it enters the first when accepted

    @cached_property
    def acts_at_once(self) -> bool:
        """Whether accepting it may do more than start a mission or a lasting effect."""
        return self.gambit.now != Now() or self.gambit.gm_chooses or self.gambit.mechanic is not None

    @cached_property
    def rewards(self) -> list[Effect | None]:
        """By side: what its reward does to the armies and the track when a unit of that side earns it, if anything."""
        effects = [self.gambit.reward.effect_for(side) for side in SIDES]
        return [None if effect == NO_EFFECT else effect for effect in effects]


class _StageRow(NamedTuple):
    following: int
    engagement: StageEngagement = "free"
    each_turn: EachTurn = EachTurn()
    card: GambitCard | None = None


class Deck:
    """The gambits in play, and after them some that are never drawn: those that events name, and any `others`."""

    def __init__(self, scenario: BattleScenario, others: Sequence[Gambit] = ()) -> None:
        named = {id_ for event in scenario.events for id_ in gambits_named(scenario, event)}
        awaited = [gambit for id_, gambit in scenario.known_gambits.items() if id_ in named]
        gambits: dict[str, Gambit] = {}
        for gambit in (*gambits_on_offer(scenario), *awaited, *others):
            gambits.setdefault(gambit.id, gambit)
        self.pile = Pile([scenario.weights.get(id_, 1) for id_ in gambits])
        self._stages = [_StageRow(FREE), _StageRow(SENT_BACK), _StageRow(FREE, "reserves")]
        self.cards = [self._add_card(index, gambit) for index, gambit in enumerate(gambits.values())]
        self.by_id = {card.gambit.id: card for card in self.cards}

        self.lasting = [card for card in self.cards if card.kind == "lasting"]
        self.timed = [card for card in self.cards if card.gambit.is_timed]
        self.paying = [card for card in self.timed if _pays(card.gambit) or card.gambit.id in named]
        self.late = [card for card in self.cards if card.gambit.needs.from_turn > 1]
        self.special = [card for name in MECHANICS for card in self.cards if card.gambit.mechanic == name]
        self.steadying = [card for card in self.special if card.mechanic.break_point]

        self.missions = self.mask(lambda gambit: gambit.kind == "mission")
        self.lasts = self.mask(lambda gambit: gambit.kind == "lasting")
        self.once = self.mask(lambda gambit: gambit.needs.once)
        self.need_own_commander = self.mask(lambda gambit: gambit.needs.own_commander)
        self.need_enemy_commander = self.mask(lambda gambit: gambit.needs.enemy_commander)
        self.need_fortification = self.mask(lambda gambit: gambit.needs.enemy_fortification)
        self.open_to = [
            self.pile.mask(card.index for card in self.cards if card.gambit.suits(hero.traits))
            for hero in scenario.heroes
        ]
        self.never_drawn = self.pile.mask(range(len(scenario.gambits_in_play), len(self.cards)))

        # The rest are looked up by stage.
        self.card_at = [stage.card for stage in self._stages]
        self.stage_type = np.min_scalar_type(-len(self._stages) * len(ENGAGEMENTS))  # `allowed` multiplies by that
        self.following = np.array([stage.following for stage in self._stages], self.stage_type)
        self.absent = [at for at, stage in enumerate(self._stages) if stage.engagement == "absent"]
        self.each_turn = records(
            np.int8,
            chart=[stage.each_turn.chart for stage in self._stages],
            reputation=[stage.each_turn.reputation for stage in self._stages],
        )
        self._allowed: dict[int, Ints] = {}

    def mask(self, test: Callable[[Gambit], bool]) -> Any:
        """The set of gambits that pass the test."""
        return self.pile.mask(card.index for card in self.cards if test(card.gambit))

    def too_early(self, turn: int) -> Any:
        """The set of gambits that cannot be offered until a later turn."""
        return self.pile.mask(card.index for card in self.late if turn < card.gambit.needs.from_turn)

    def allowed(self, stage: Ints, last: Ints, commander: int) -> tuple[Ints, Ints]:
        """The lowest and highest engagement allowed in each lane, given its stage and last turn's engagement."""
        if commander not in self._allowed:
            spans = [_span(stage, last, commander) for stage in self._stages for last in range(len(ENGAGEMENTS))]
            self._allowed[commander] = records(np.int8, low=[low for low, _ in spans], high=[high for _, high in spans])
        allowed = self._allowed[commander].take(stage * constant(len(ENGAGEMENTS), stage.dtype) + last)
        return allowed["low"].copy(), allowed["high"].copy()  # NumPy is far quicker on contiguous arrays

    def _add_card(self, index: int, gambit: Gambit) -> GambitCard:
        """Makes the gambit's card, and adds its stages to the table."""
        first = len(self._stages)
        count = 1 + len(gambit.stages) if gambit.kind == "mission" else 0
        card = GambitCard(
            index, self.pile.mask([index]), gambit, gambit.kind, gambit.special, range(first, first + count)
        )
        if gambit.is_timed:
            following = [*card.stages[1:], FREE]
            self._stages.append(_StageRow(following[0], card=card))
            for after, stage in zip(following[1:], gambit.stages, strict=True):
                self._stages.append(_StageRow(after, stage.engagement, stage, card))
        elif count:  # a mission of no fixed length has one stage, which follows itself
            self._stages.append(_StageRow(first, "free", gambit.each_turn, card))
        return card


def gambits_on_offer(scenario: BattleScenario) -> list[Gambit]:
    """The gambits in play, and then any others that scripted events offer. A deck's cards begin with these."""
    known = scenario.known_gambits
    ids = [gambit.id for gambit in scenario.gambits_in_play] + [event.offer for event in scenario.events if event.offer]
    return [known[id_] for id_ in dict.fromkeys(ids)]


def _pays(mission: Gambit) -> bool:
    """Whether its reward changes any figure."""
    return mission.reward.moves_armies or mission.reward.reputation > 0


def _span(stage: _StageRow, last: int, commander: int) -> tuple[int, int]:
    """The lowest and highest engagement that a stage allows."""
    match limit := (stage.card and stage.card.mechanic.engagement) or stage.engagement:
        case "free":
            return RESERVES, HEAVILY_ENGAGED
        case "locked" | "absent":
            return last, last
        case "with_commander":
            return commander, commander
        case "stay_or_step_back":
            return max(last - 1, RESERVES), last
        case "engaged_or_deeper":
            return ENGAGED, HEAVILY_ENGAGED
        case "reserves" | "disengaged" | "engaged" | "heavily_engaged":
            return ENGAGEMENTS.index(limit), ENGAGEMENTS.index(limit)
    assert_never(limit)
