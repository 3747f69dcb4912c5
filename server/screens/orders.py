"""The orders that a player gives on their phone: an engagement with its stakes, a spell slot, and retiring."""

from warcouncil.reports.blocks.document import Block, Folded, Heading, Text
from warcouncil.reports.blocks.pieces import Label, Span
from warcouncil.reports.table import orders as words
from warcouncil.reports.table.stakes import order_in_short
from warcouncil.reports.table.tending import healer_notes
from warcouncil.reports.words import names
from warcouncil.server.screens.controls import Button, IconFigure, SideBySide, move_request
from warcouncil.server.store.seats import DeviceView
from warcouncil.table import moves as mv
from warcouncil.table.questions import HeroOrders, UnitOrders
from warcouncil.table.view import View

_WORTH_A_WARNING = 0.01  # the chance of falling this turn


def unit_orders(device: DeviceView, orders: UnitOrders) -> list[Block]:
    """The buttons and notes for a unit's orders, on a device that plays one of its heroes."""
    view = device.view
    own = [each for each in orders.heroes if each.hero in device.mine]
    is_just_one = len(device.mine) == len(orders.heroes) == 1
    title = "Your orders" if is_just_one else f"Orders for {names.heroes(view.scenario, orders.who)}"
    healing = healer_notes(view, orders)
    blocks: list[Block] = [Heading(title, 2), words.Notes([*words.mission_notes(view, orders.who), *healing])]
    if reason := words.order_reason(view, orders):
        blocks.append(Text(reason, "note"))
    blocks += [_engagement(view, orders, order, own[0].hero) for order in orders.legal]
    if orders.legal:
        blocks.append(Text("Hit points lost and Reputation won this turn, on average.", "note"))
    if healing:
        blocks.append(Text("From Reserves or Disengaged, a healer can reach the whole party.", "note"))
    for each in own:
        blocks += _slots(view, each)
    blocks += words.order_warning(view, orders)
    more = [*words.every_orders_stakes(view, orders)]
    for each in own:
        name = view.scenario.heroes[each.hero].name
        keep = Button(f"Keep {name} in the battle", move_request(mv.Retire(hero=each.hero, yes=False)))
        if each.retires:
            blocks += [Text(f"{name} will retire. {words.RETIRING}", "warning"), keep]
            continue
        if each.would_retire:
            blocks += [Text(f"If the app plays this turn, {name} will retire, as their tactics say.", "warning"), keep]
        more += [Button(f"Retire {name}", move_request(mv.Retire(hero=each.hero))), Text(words.RETIRING, "note")]
    return [*blocks, Folded("All the stakes, and retiring", more)] if more else blocks


def _engagement(view: View, orders: UnitOrders, order: mv.Engage, speaker: int) -> Button:
    """The button with which the hero `speaker` gives this order for the unit."""
    stakes = order_in_short(view, orders, order)
    label: list[Block] = [
        Span(words.order_label(view.record, order), style="name"),
        IconFigure(Span(stakes.damage, "danger", "heart_broken"), "hit points lost"),
        IconFigure(Span(stakes.reputation, "gold", "star"), "Reputation won"),
    ]
    if stakes.risk_this_turn >= _WORTH_A_WARNING:
        label.append(Span(stakes.falls_this_turn, "danger", style="below"))
    return Button(label, move_request(order.model_copy(update={"hero": speaker})), "choice", order == orders.order)


def _slots(view: View, orders: HeroOrders) -> list[Block]:
    if not orders.slots:
        return []
    casts = words.slot_choices(orders).items()
    buttons = [
        Button(label, move_request(cast), chosen=orders.slot_is_chosen and cast.level == orders.casts)
        for label, cast in casts
    ]
    return [Label(f"{view.scenario.heroes[orders.hero].name}'s spell slot", "wand_stars"), SideBySide(buttons)]
