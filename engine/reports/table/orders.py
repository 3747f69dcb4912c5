"""A unit's orders at the table, in words: what it may do, why it may not, and what that puts at stake."""

from collections.abc import Sequence
from dataclasses import dataclass

from warcouncil.reports.blocks.document import Block, Piece, Text
from warcouncil.reports.blocks.pieces import Span, boxed
from warcouncil.reports.table.stakes import breaking_warning, order_in_short, stakes_table
from warcouncil.reports.table.standing import turns_left
from warcouncil.reports.table.tending import healer_notes
from warcouncil.rules.battle.events import Members
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.base import spoken
from warcouncil.scenario.gambit import Gambit
from warcouncil.table.moves import Cast, Engage
from warcouncil.table.questions import HeroOrders, UnitOrders
from warcouncil.table.view import View
from warcouncil.text import Html, counted

RETIRING = "Final, and it costs half their Reputation."
_PRESSING = 0.05  # a chance to fall this turn that is shown in place of the chance to fall by the end


@dataclass(frozen=True)
class Notes(Piece):
    """A few short lines, one under another."""

    lines: Sequence[Span]

    def html(self) -> Html:
        return boxed("notes", self.lines)

    def in_words(self) -> list[Block]:
        return [Text(line.text) for line in self.lines]


def mission_of(record: Record, hero: int) -> Gambit | None:
    """The mission that this hero's unit is on, if any."""
    mission = record.latest.unit_of(hero).mission
    return record.gambits[mission] if mission else None


def order_label(record: Record, order: Engage) -> str:
    """What the order's button says, such as "Engaged" or "Store the relic: Reserves"."""
    mission = mission_of(record, order.hero)
    if mission and order.gives_up:
        return f"{mission.special.give_up_terms}: {spoken(order.engagement)}"
    return spoken(order.engagement)


def slot_choices(orders: HeroOrders) -> dict[str, Cast]:
    """Each spell slot that the hero may spend this turn, and none, as a label and its move."""
    levels = {"None": None} | {f"Level {level}": level for level in sorted(orders.slots)}
    return {label: Cast(hero=orders.hero, level=level) for label, level in levels.items()}


def order_reason(view: View, orders: UnitOrders) -> str:
    """Why the unit's engagement is not a free choice, or has changed by itself; or else ""."""
    if not orders.staying:
        return ""
    if view.record.latest.unit_of(orders.who[0]).sent_back:
        return "After refusing a FIGHT, the unit spends this turn in Reserves."
    if not (mission := mission_of(view.record, orders.who[0])):
        moves = view.turn > 1 and orders.order.engagement != view.record.latest.unit_of(orders.who[0]).engagement
        return "No order has been given, so this is what their tactics choose." if moves and orders.by_tactics else ""
    if not orders.legal:
        return f"Away this turn on “{mission.name}”."
    if mission.special.engagement_terms:
        return mission.special.engagement_terms
    return "" if orders.free else f"“{mission.name}” sets the engagement this turn."


def mission_notes(view: View, who: Members) -> list[Span]:
    """A line for the unit's mission, if it has one."""
    if not (mission := mission_of(view.record, who[0])):
        return []
    left = turns_left(view.record.latest.unit_of(who[0]), mission)
    if left is None:
        return [Span(mission.name, "quiet", "flag")]
    lasts = "last turn" if left == 1 else f"{counted(left, 'turn')} left"
    return [Span(f"{mission.name}: {lasts}", "quiet", "flag")]


def order_notes(view: View, orders: UnitOrders) -> Notes:
    """The unit's mission, the stakes of the order that stands, and each member's slot or retirement."""
    lines = mission_notes(view, orders.who)
    if orders.staying and orders.legal:
        lines += _stakes_notes(view, orders)
    for each in orders.heroes:
        lines += _hero_notes(view, each, in_a_group=len(orders.heroes) > 1)
    return Notes([*lines, *healer_notes(view, orders)])


def _stakes_notes(view: View, orders: UnitOrders) -> list[Span]:
    """Two lines: what the standing order costs and pays this turn, and the chance that anyone falls."""
    stakes, each = order_in_short(view, orders, orders.order), " each" if orders.staying > 1 else ""
    cost = Span(f"About {stakes.damage} hp{each}, for {stakes.reputation} Rep", "quiet")
    if stakes.risk_this_turn >= _PRESSING:
        return [cost, Span(stakes.falls_this_turn, "danger", style="bold")]
    return [cost, Span(stakes.falls_by_the_end, "quiet")]


def _hero_notes(view: View, orders: HeroOrders, *, in_a_group: bool) -> list[Span]:
    name = view.scenario.heroes[orders.hero].name
    if orders.retires:
        return [Span(f"{name} retires, for half their Reputation", "danger", style="bold")]
    notes = [Span(f"{name} retires if the app plays this turn", "danger")] if orders.would_retire else []
    if orders.slots:
        slot = "No slot this turn" if orders.slot_is_chosen else "No slot chosen"
        slot = slot if orders.casts is None else f"Spends a level {orders.casts} slot"
        notes.append(Span(f"{name}: {slot.lower()}" if in_a_group else slot, "quiet", "wand_stars"))
    return notes


def every_orders_stakes(view: View, orders: UnitOrders) -> list[Block]:
    """The stakes of all the unit's legal orders side by side."""
    table = stakes_table(view, {order: order_label(view.record, order) for order in orders.legal})
    if not table:
        return []
    return [*table, Text("Sampled averages for each hero. “By the end” is if the unit keeps to that order.", "note")]


def order_warning(view: View, orders: UnitOrders) -> list[Block]:
    """A warning if these orders store the relic or retire a hero while the army is near to breaking; else nothing."""
    if orders.morale_lost:
        return breaking_warning(view, orders.who[0], orders.morale_lost, "With the relic stored")
    retiring = sum(each.retires for each in orders.heroes)
    if dip := view.scenario.rules.retire_morale_dip * retiring:
        return breaking_warning(view, orders.who[0], 0, f"Retiring costs {dip} on this army roll. At this point")
    return []
