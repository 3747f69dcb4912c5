"""The answers in a forecast: the moves made so far, and then a different future in each lane."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from warcouncil.analysis.player.risk import held
from warcouncil.dice import lane_keys
from warcouncil.rules.battle.asking import FightKind, PlayedOut
from warcouncil.rules.battle.lanes import Bools, Ints, Lanes
from warcouncil.rules.battle.piles import NOTHING
from warcouncil.rules.battle.scripted_events import check_events
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import Trials
from warcouncil.rules.battle.turn import play_turn
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.gambit import Now
from warcouncil.scenario.heroes import SIDES, Tactics
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.game import Game
from warcouncil.table.knowledge import PlayersKnowledge
from warcouncil.table.orders import first_known
from warcouncil.table.replay import Replay


class Futures(Replay):
    """Replays the turn's moves in many lanes, and then lets each lane play on with dice of its own.

    `battle` has a block of lanes for each choice, of the given size. A choice of None leaves things as they stand.
    With the players' `knowledge`, whatever is still secret is taken out of the future.
    """

    def __init__(
        self, game: Game, choices: Sequence[tuple[mv.Move | None, int]], knowledge: PlayersKnowledge | None
    ) -> None:
        sizes = [size for _, size in choices]
        self.blocks = [slice(*edges) for edges in pairwise(accumulate(sizes, initial=0))]
        self._choices = [(choice, block) for (choice, _), block in zip(choices, self.blocks, strict=True)]
        self._numbers = np.concatenate([np.arange(1, size + 1) for size in sizes])
        self._knowledge = knowledge
        self._parted_at: q.TableQuestion | None = None
        self._opening = opening = game.position.opening
        known = without_secret_plans(opening, knowledge) if knowledge else opening
        self.battle = known.battle(game.seed, np.full(len(self._numbers), game.number))
        super().__init__(game.position.script, self.battle.answers)
        self.battle.answers = self

    def more(self, battle: Battle, question: q.TableQuestion) -> mv.Move:
        """When the moves run out, gives each lane its own dice, and returns a move that hands over to tactics."""
        self._parted_at = question
        battle.key = lane_keys(battle.seed, self._numbers)
        variant_of = np.concatenate([np.full(block.stop - block.start, at) for at, block in enumerate(self.blocks)])
        self.app = Trials(
            battle.setup.heroes, [self._tactics(battle, choice) for choice, _ in self._choices], variant_of
        )
        if self._knowledge:
            _forget_secrets(battle, self._knowledge)
        self.auto = True
        return mv.RollArmies() if isinstance(question, q.AskOrders) else mv.Auto()

    def play_opening(self) -> None:
        """Plays the turn in progress or, if the table is waiting to roll for an event, only the events before it."""
        if not self._opening.awaits:
            play_turn(self.battle)
            return
        self.standing_orders = self.orders.question(self.battle)
        self.more(self.battle, self._opening.awaits)
        self.battle.answers = self.app
        check_events(self.battle, only=self._opening.unchecked)

    def _tactics(self, battle: Battle, choice: mv.Move | None) -> dict[int, Tactics]:
        """For each unit's first member: their tactics, with the unit keeping to its orders or to this choice."""
        tactics = {}
        for unit in battle.units:
            if orders := self.standing_orders.orders_of(*unit.members):
                level = orders.keeps
                if isinstance(choice, mv.Engage) and choice in orders.legal and (orders.free or choice.gives_up):
                    level = choice.engagement
                leader = first_known(unit, self._knowledge.hidden.heroes if self._knowledge else ())
                tactics[unit.first] = held(battle.setup.heroes[leader].tactics, level)
        return tactics

    def engagement(self, battle: Battle, unit: Unit) -> tuple[Ints, Bools | None]:
        wish, gives_up = super().engagement(battle, unit)
        for choice, block in self._choices:
            if isinstance(choice, mv.Engage) and choice.hero in unit.members and gives_up is not None:
                wish[block], gives_up[block] = ENGAGEMENTS.index(choice.engagement), choice.gives_up
        return wish, gives_up

    def gambit(self, battle: Battle, unit: Unit, lanes: Lanes, drawn: Ints, eligible: Ints) -> Ints:
        taken = super().gambit(battle, unit, lanes, drawn, eligible)
        if not isinstance(self._parted_at, q.AskGambit):
            return taken
        return np.where(self._chosen(taken != NOTHING), drawn, NOTHING)

    def heals(self, battle: Battle, unit: Unit, lanes: Lanes, now: Now) -> Bools:
        heals = super().heals(battle, unit, lanes, now)
        return self._chosen(heals) if isinstance(self._parted_at, q.AskHealing) else heals

    def fight(self, battle: Battle, unit: Unit, lanes: Lanes, foe: Ints, kind: FightKind) -> Bools | PlayedOut:
        fights = super().fight(battle, unit, lanes, foe, kind)
        if isinstance(self._parted_at, q.AskFight) and not isinstance(fights, PlayedOut):
            return self._chosen(fights)
        return fights

    def _chosen(self, by_tactics: Bools) -> Bools:
        """The answer in each lane to the question at which the lanes parted. Later questions go by tactics alone."""
        self._parted_at, answers = None, by_tactics.copy()
        for choice, block in self._choices:
            if isinstance(choice, mv.TakeGambit | mv.Heal | mv.TakeFight):
                answers[block] = choice.yes
        return answers


def without_secret_plans(opening: BetweenTurns, knowledge: PlayersKnowledge) -> BetweenTurns:
    """The opening without its secret modifiers and events, and with no skipped event that the players expect."""
    known, scenario = replace(opening), opening.scenario
    for place, side in enumerate(SIDES):
        army, added = scenario.army(side), opening.state.armies[place].modifiers
        modifiers = tuple(modifier for modifier in army.modifiers if knowledge.knows(place, modifier))
        known.scenario = known.scenario.model_copy(update={side: army.model_copy(update={"modifiers": modifiers})})
        known.change_army(place, modifiers=tuple(modifier for modifier in added if knowledge.knows(place, modifier)))
    # The players do not know which events the GM has skipped, and the secret ones must not happen.
    known.change(skipped=tuple(scenario.events[place].name for place in knowledge.hidden.events))
    return known


def _forget_secrets(battle: Battle, knowledge: PlayersKnowledge) -> None:
    """Takes out the secret heroes, champions and gambits. They were needed to retrace the turn's draws."""
    hidden = knowledge.hidden
    battle.heroes.standing[list(hidden.heroes)] = False
    for place, side in enumerate(SIDES):
        secret = battle.setup.champions[place].pile.mask(at for whose, at in hidden.champions if whose == side)
        battle.armies.champions[place] &= ~battle.armies.champions.dtype.type(secret)
    if battle.setup.heroes:
        battle.drawn.used |= battle.setup.deck.mask(lambda gambit: gambit.id in hidden.gambits)
