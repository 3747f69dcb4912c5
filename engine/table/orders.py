"""Step 1 at the table: what each unit may be ordered to do, and which order stands."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import pairwise

from warcouncil.errors import WarCouncilError
from warcouncil.rules.battle.declare import allowed_engagements, present
from warcouncil.rules.battle.lanes import HEAVILY_ENGAGED, RESERVES, one
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import ByTactics
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, Engagement
from warcouncil.table import moves as mv
from warcouncil.table.questions import AskOrders, HeroOrders, UnitOrders
from warcouncil.text import listed


def last_free_choices(timeline: Sequence[Snapshot]) -> dict[int, Engagement]:
    """For each hero, their engagement in the last turn when no mission or refused FIGHT decided it."""
    choices: dict[int, Engagement] = {}
    for after, before in pairwise(reversed(timeline)):
        bound = {hero for unit in before.units if unit.mission or unit.sent_back for hero in unit.members}
        free = {hero: unit.engagement for unit in after.units for hero in unit.members if hero not in bound}
        choices = free | choices
        if len(choices) == len(timeline[-1].heroes):
            break
    return choices


def first_known(unit: Unit, hidden: Collection[int]) -> int:
    """The member whose tactics the players would expect the unit to follow."""
    return next((hero for hero in unit.members if hero not in hidden), unit.first)


def _by_tactics(battle: Battle, unit: Unit) -> Engagement:
    """What the unit's tactics choose. The players see this, so a secret member of their group has no say in it."""
    heroes = list(battle.setup.heroes)
    secret = [hero for hero in unit.members if heroes[hero].secret]
    if (leader := first_known(unit, secret)) not in secret:
        following = heroes[leader].tactics.model_copy(update={"fall_back_below": 0})
        for hero in secret:
            heroes[hero] = heroes[hero].model_copy(update={"tactics": following})
    wish, _ = ByTactics(heroes).engagement(battle, unit)
    return ENGAGEMENTS[one(wish)]


@cache
def _engage(hero: int, engagement: Engagement) -> mv.Engage:
    return mv.Engage(hero=hero, engagement=engagement)


class Orders:
    """The orders given in one turn. One that a later order or ruling has made impossible is passed over."""

    def __init__(self, given: Sequence[mv.Order], opening: Snapshot, free_choices: Mapping[int, Engagement]) -> None:
        self._engages = [order for order in given if isinstance(order, mv.Engage)]
        self.retires = {order.hero: order.yes for order in given if isinstance(order, mv.Retire)}
        self.casts = {order.hero: order.level for order in given if isinstance(order, mv.Cast)}
        self._opening, self._free_choices = opening, free_choices

    def replaced_by(self, given: Sequence[mv.Order]) -> "Orders":
        """The same turn's orders, with these given in place of its own."""
        return Orders(given, self._opening, self._free_choices)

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
        usual = self._free_choices.get(unit.first) or _by_tactics(battle, unit)
        nearest = ENGAGEMENTS[min(max(ENGAGEMENTS.index(usual), lowest), highest)]
        order = given or _engage(who[0], nearest)

        free = (lowest, highest) == (RESERVES, HEAVILY_ENGAGED)
        began_with = self._opening.unit_of(unit.first).mission
        stored = began_with and (order.gives_up or not mission)
        return UnitOrders(
            heroes=tuple(self._hero(battle, hero, bool(in_the_field)) for hero in who),
            legal=tuple(legal) if in_the_field else (),
            order=order,
            given=given is not None,
            free=free,
            keeps=order.engagement if free or order.gives_up else usual,
            morale_lost=deck.by_id[began_with].mechanic.break_point if began_with and stored else 0,
        )

    def _hero(self, battle: Battle, hero: int, in_the_field: bool) -> HeroOrders:
        stands = bool(battle.heroes.standing[hero][0])
        slots = tuple(dict.fromkeys(battle.slots[hero])) if stands and in_the_field else ()
        level = self.casts.get(hero)
        return HeroOrders(hero, retires=not stands, slots=slots, casts=level if level in slots else None)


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
