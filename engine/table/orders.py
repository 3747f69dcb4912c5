"""What each unit may declare, why, and what it is running."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from warcouncil.battle.army import relic_bonus
from warcouncil.battle.deck import FREE, SENT_BACK, Card
from warcouncil.battle.declare import allowed_engagements, present
from warcouncil.battle.lanes import SIGN, one
from warcouncil.battle.setup import Unit
from warcouncil.battle.state import Battle
from warcouncil.battle.tactics import ByTactics
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement

MOST_POINTS = 2  # that one army roll can win


class Order(NamedTuple):
    engagement: Engagement
    gives_up: bool = False


def break_point(battle: Battle, side: int) -> int:
    return one(battle.armies.break_point[side] + relic_bonus(battle, side))


def mission_of(battle: Battle, unit: Unit) -> Card | None:
    return battle.setup.deck.card_at[one(battle.heroes.stage[unit.first])]


def cards_held(battle: Battle, unit: Unit) -> list[Card]:
    return [card for card in battle.setup.deck.cards if battle.holds(unit, card)[0]]


def turns_left(battle: Battle, unit: Unit, card: Card) -> int | None:
    """The turns of a timed mission not yet over, counting the one in progress unless it was accepted in it."""
    if not card.gambit.is_timed:
        return None
    return min(card.stages.stop - one(battle.heroes.stage[unit.first]), len(card.gambit.stages))


def is_benched(battle: Battle, unit: Unit) -> bool:
    return one(battle.heroes.stage[unit.first]) == SENT_BACK


def is_absent(battle: Battle, unit: Unit) -> bool:
    return not present(battle, unit)[0]


def usual_order(battle: Battle, unit: Unit, openings: Sequence[Battle]) -> Order:
    """The legal order nearest to the unit's last free choice or, before any, to its tactics."""
    wish = ByTactics(battle.setup.heroes).engagement(battle, unit)[0]
    for before, after in pairwise(openings):
        if before.heroes.stage[unit.first][0] == FREE:
            wish = after.heroes.engagement[unit.first]
    lowest, highest = map(one, allowed_engagements(battle, unit))
    return Order(ENGAGEMENTS[min(max(one(wish), lowest), highest)])


def legal_orders(battle: Battle, unit: Unit) -> list[Order]:
    lowest, highest = map(one, allowed_engagements(battle, unit))
    card = mission_of(battle, unit)
    ways_out = card.mechanic.give_up_to if card else ()
    return [Order(name) for name in ENGAGEMENTS[lowest : highest + 1]] + [
        Order(level, gives_up=True) for level in ways_out
    ]


def unspent_slots(battle: Battle, unit: Unit, hero: int) -> list[int]:
    """The levels that the hero can still spend this turn."""
    if not (battle.heroes.standing[hero][0] and present(battle, unit)[0]):
        return []
    return sorted(set(battle.slots[hero][one(battle.heroes.slots_spent[hero]) :]), reverse=True)


def points_from_breaking(battle: Battle, side: int) -> int:
    return one(break_point(battle, side)) + one(battle.armies.track) * SIGN[side]


def morale_carried(battle: Battle, unit: Unit) -> int:
    """What the unit's army would lose from its break point if the unit's mission ended."""
    card = mission_of(battle, unit)
    return card.mechanic.break_point if card else 0


def morale_given_up(battle: Battle, unit: Unit, order: Order, retiring: Collection[int]) -> int:
    """What this declaration would take from the army's break point."""
    stores = order.gives_up or one(battle.heroes.bearer[unit.first]) in retiring
    return morale_carried(battle, unit) * stores
