"""Step 1 at the table: what each unit may be ordered to do, and which order stands."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from warcouncil.errors import WarCouncilError
from warcouncil.rules.battle.declare import allowed_engagements, present
from warcouncil.rules.battle.events import Event, Regrouped
from warcouncil.rules.battle.lanes import HEAVILY_ENGAGED, RESERVES, one
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import ByTactics, threshold
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.table import moves as mv
from warcouncil.table.questions import AskOrders, HeroOrders, UnitOrders
from warcouncil.text import listed

KeptOrders = Mapping[int, Engagement]  # by hero: the engagement that people last chose freely for their unit


def without_the_hurt(kept: KeptOrders, scenario: BattleScenario, state: Snapshot) -> KeptOrders:
    """The orders, without those of each unit in which someone is so hurt that their tactics would fall back."""

    def falls_back(hero: int) -> bool:
        given = scenario.heroes[hero]
        return state.heroes[hero].hit_points < threshold(given, given.tactics.fall_back_below)

    return {
        hero: level for hero, level in kept.items() if not any(map(falls_back, state.standing(state.unit_of(hero))))
    }


def after_regrouping(kept: KeptOrders, scenario: BattleScenario, events: Sequence[Event]) -> KeptOrders:
    """The orders once these events have happened. A unit keeps its order, or its engagement, whoever joins it."""
    orders = dict(kept)
    for joined in (event for event in events if isinstance(event, Regrouped) and event.others):
        host, tactics = joined.others[0], scenario.heroes[joined.others[0]].tactics
        would_take_over = joined.hero < host and scenario.heroes[joined.hero].tactics != tactics
        orders.pop(joined.hero, None)
        if host in orders or would_take_over:
            orders |= dict.fromkeys((joined.hero, *joined.others), orders.get(host, tactics.engagement))
    return orders


def first_known(unit: Unit, hidden: Collection[int]) -> int:
    """The member whose tactics the players would expect the unit to follow."""
    return next((hero for hero in unit.members if hero not in hidden), unit.first)


def _by_tactics(battle: Battle, unit: Unit) -> tuple[Engagement, bool]:
    """What the unit's tactics choose, and whether they would give up a mission for it.

    The players see this, so a secret member of their group has no say in it.
    """
    heroes = list(battle.setup.heroes)
    secret = [hero for hero in unit.members if heroes[hero].secret]
    if (leader := first_known(unit, secret)) not in secret:
        following = heroes[leader].tactics.model_copy(update={"fall_back_below": 0})
        for hero in secret:
            heroes[hero] = heroes[hero].model_copy(update={"tactics": following})
    wish, falls_back = ByTactics(heroes).engagement(battle, unit)
    return ENGAGEMENTS[one(wish)], falls_back is not None and bool(falls_back[0])


@cache
def _engage(hero: int, engagement: Engagement) -> mv.Engage:
    return mv.Engage(hero=hero, engagement=engagement)


class Orders:
    """The orders given in one turn. One that a later order or ruling has made impossible is passed over.

    A unit that is given none keeps its earlier one. If it has never had one, it follows its tactics.
    """

    def __init__(self, given: Sequence[mv.Order], opening: Snapshot, kept: KeptOrders) -> None:
        self._engages = [order for order in given if isinstance(order, mv.Engage)]
        self.retires = {order.hero: order.yes for order in given if isinstance(order, mv.Retire)}
        self.casts = {order.hero: order.level for order in given if isinstance(order, mv.Cast)}
        self._opening, self._kept = opening, kept

    def replaced_by(self, given: Sequence[mv.Order]) -> "Orders":
        """The same turn's orders, with these given in place of its own."""
        return Orders(given, self._opening, self._kept)

    def kept_after(self, closed: AskOrders) -> KeptOrders:
        """The orders that carry into the next turn, given those with which this one's were `closed`."""
        kept = dict(self._kept)
        for unit in closed.units:
            members = self._opening.unit_of(unit.who[0]).members
            if members[0] in kept or (unit.free and not unit.by_tactics):
                kept |= dict.fromkeys(members, unit.keeps)
        return kept

    def question(self, battle: Battle) -> AskOrders:
        """The question that shows each unit's legal and standing orders, once heroes have retired in `battle`."""
        standing = (self._opening.standing(unit) for unit in self._opening.units)
        return AskOrders(
            tuple(self._unit(battle, unit, who) for unit, who in zip(battle.units, standing, strict=True) if who)
        )

    def _unit(self, battle: Battle, unit: Unit, who: tuple[int, ...]) -> UnitOrders:
        deck, in_the_field = battle.setup.deck, battle.anyone_stands(unit)[0] and present(battle, unit)[0]
        mission = deck.card_at[one(battle.heroes.stage[unit.first])]
        lowest, highest = map(one, allowed_engagements(battle, unit))
        legal = [_engage(who[0], level) for level in ENGAGEMENTS[lowest : highest + 1]]
        if mission:
            legal += [mv.Engage(hero=who[0], engagement=level, gives_up=True) for level in mission.mechanic.give_up_to]

        own = (order.model_copy(update={"hero": who[0]}) for order in reversed(self._engages) if order.hero in who)
        given = next((order for order in own if order in legal), None)
        kept = self._kept.get(unit.first)
        usual, falls_back = (kept, False) if kept else _by_tactics(battle, unit)
        way_out = next((order for order in legal if falls_back and order.gives_up and order.engagement == usual), None)
        nearest = ENGAGEMENTS[min(max(ENGAGEMENTS.index(usual), lowest), highest)]
        order = given or way_out or _engage(who[0], nearest)

        free = (lowest, highest) == (RESERVES, HEAVILY_ENGAGED)
        began_with = self._opening.unit_of(unit.first).mission
        stored = began_with and (order.gives_up or not mission)
        return UnitOrders(
            heroes=tuple(self._hero(battle, hero, bool(in_the_field)) for hero in who),
            legal=tuple(legal) if in_the_field else (),
            order=order,
            by_tactics=not (given or kept),
            free=free,
            keeps=order.engagement if free or order.gives_up else usual,
            morale_lost=deck.by_id[began_with].mechanic.break_point if began_with and stored else 0,
        )

    def _hero(self, battle: Battle, hero: int, in_the_field: bool) -> HeroOrders:
        stands = bool(battle.heroes.standing[hero][0])
        slots = tuple(dict.fromkeys(battle.slots[hero])) if stands and in_the_field else ()
        level, given = self.casts.get(hero), battle.setup.heroes[hero]
        is_spent = one(battle.heroes.hit_points[hero]) < threshold(given, given.tactics.retire_below)
        return HeroOrders(
            hero,
            retires=not stands,
            slots=slots,
            casts=level if level in slots else None,
            slot_is_chosen=hero in self.casts,
            would_retire=stands and is_spent and hero not in self.retires,
        )


def check_order(scenario: BattleScenario, question: AskOrders, order: mv.Order) -> None:
    """Raises if the order cannot be given now."""
    if not (unit := question.orders_of(order.hero)):
        raise WarCouncilError("Only a hero who is standing can be given orders.")
    name, own = scenario.heroes[order.hero].name, unit.heroes[unit.who.index(order.hero)]
    if isinstance(order, mv.Cast) and order.level is not None and order.level not in own.slots:
        raise WarCouncilError(f"{name} cannot spend a level {order.level} slot this turn.")
    if isinstance(order, mv.Engage) and order.model_copy(update={"hero": unit.who[0]}) not in unit.legal:
        if not unit.legal:
            raise WarCouncilError(f"{name} is not in the field this turn.")
        if order.gives_up:
            raise WarCouncilError(f"{name} has no mission that can be given up for {spoken(order.engagement)}.")
        allowed = listed((spoken(each.engagement) for each in unit.legal if not each.gives_up), "or")
        raise WarCouncilError(f"{name} must be {allowed} this turn.")
