"""A row for each unit at the table: its heroes, and its orders or its turn to act."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button, watch, widget_key
from warcouncil.pages.table.game import TablePage
from warcouncil.pages.table.rulings.panel import open_rulings
from warcouncil.reports.blocks.document import Heading
from warcouncil.reports.blocks.pieces import Span
from warcouncil.reports.table import orders as words
from warcouncil.reports.table.standing import hero_card
from warcouncil.reports.words import names
from warcouncil.rules.battle.events import Members
from warcouncil.scenario.base import spoken
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.table import moves as mv
from warcouncil.table.questions import AskOrders, AskWhoActs, HeroOrders, UnitOrders
from warcouncil.text import as_markdown

M = TypeVar("M", bound=mv.Move)
_RESETS = State(0)  # of each widget: how often it has needed a new key


def unit_rows(table: TablePage) -> None:
    """Draws a card for each unit. Those with nobody standing come last."""
    view, state = table.view, table.view.record.latest
    with st.container(key="units", gap="xsmall"):
        for unit in sorted(state.units, key=lambda unit: not state.standing(unit)):
            with card(f"unit-{unit.members[0]}", gap=None):
                with st.container(key=f"row-{unit.members[0]}", horizontal=True, vertical_alignment="center"):
                    show(*(hero_card(view, hero) for hero in unit.members))
                    orders = view.question.orders_of(*unit.members) if isinstance(view.question, AskOrders) else None
                    if orders:
                        _orders(table, orders)
                    elif who := state.standing(unit):
                        _turn_to_act(table, who)
                if orders:
                    _give_up_and_warning(table, orders)


def _key_showing(name: str, value: object) -> str:
    """A widget's key, which is new whenever something else, such as a player's phone, has given it another value."""
    resets = _RESETS.of(name)
    if st.session_state.get(f"{widget_key(name)}-{resets.get()}", value) != value:
        resets.set(resets.get() + 1)
    return f"{widget_key(name)}-{resets.get()}"


def _segments(table: TablePage, name: str, label: str, moves: Mapping[str, M], now: M | None, **options: Any) -> None:
    """Plays whichever of the moves is tapped. Its key outlasts an order, so a quick tap on the next row counts."""
    selected = next((text for text, move in moves.items() if move == now), None)
    key = _key_showing(f"{name}-{'-'.join(moves)}", selected)  # other options need a new widget
    settings = {"default": selected, "required": True, "key": key, "width": "stretch"}

    def give(tapped: str | None) -> None:
        if tapped:
            table.act(moves[tapped])

    watch(name, give, st.segmented_control, label, list(moves), **settings | options)


def _orders(table: TablePage, orders: UnitOrders) -> None:
    view, first = table.view, orders.who[0]
    name = as_markdown(names.heroes(view.scenario, orders.who))
    with st.container(key=f"order-{first}", gap=None):
        if orders.legal:
            alike = [order for order in orders.legal if order.gives_up == orders.order.gives_up]
            is_fixed = len(alike) == 1
            if is_fixed:  # it is shown in its place among the others, none of which can be tapped
                alike = [orders.order.model_copy(update={"engagement": level}) for level in ENGAGEMENTS]
            moves = {_short_label(order): order for order in alike}
            options = {"label_visibility": "collapsed", "disabled": is_fixed}
            _segments(table, f"engage {first}", f"Engagement for {name}", moves, orders.order, **options)
        if reason := words.order_reason(view, orders):
            note(reason)
    seat = table.seat_of(*orders.who)
    table.show(lambda view: [words.Notes([*([seat] if seat.text else []), *words.order_notes(view, orders).lines])])
    with st.popover(f"More for {name}", type="tertiary", icon=":material/more_vert:", key=widget_key(f"more-{first}")):
        _more(table, orders)


def _short_label(order: mv.Engage) -> str:
    return "Heavy" if order.engagement == "heavily_engaged" else spoken(order.engagement)


def _more(table: TablePage, orders: UnitOrders) -> None:
    view = table.view
    with st.container(key=f"unit-more-{orders.who[0]}", gap="small"):
        show(Heading(names.heroes(view.scenario, orders.who)))
        for each in orders.heroes:
            _heros_orders(table, each)
        table.show(lambda view: words.every_orders_stakes(view, orders))
        if not view.for_players:
            rule = partial(open_rulings, "Change hit points", orders.who[0])
            button("Hit points and other rulings", rule, f"rule on {orders.who[0]}", icon=":material/gavel:")


def _heros_orders(table: TablePage, orders: HeroOrders) -> None:
    hero = orders.hero
    name = as_markdown(table.view.scenario.heroes[hero].name)
    if orders.slots:
        casts = words.slot_choices(orders)
        chosen = mv.Cast(hero=hero, level=orders.casts) if orders.slot_is_chosen else None
        _segments(table, f"slot {hero}", f"{name}'s spell slot", casts, chosen)

    def retire(yes: bool) -> None:
        table.act(mv.Retire(hero=hero, yes=yes))

    key = _key_showing(f"retire {hero}", orders.retires)
    watch(f"retire {hero}", retire, st.checkbox, f"{name} retires. {words.RETIRING}", orders.retires, key=key)


def _give_up_and_warning(table: TablePage, orders: UnitOrders) -> None:
    """The way out of the unit's mission, if it has one, and any warning."""
    view, first = table.view, orders.who[0]
    mission = words.mission_of(view.record, first)

    def give_up(yes: bool) -> None:
        alike = [order for order in orders.legal if order.gives_up == yes]
        table.act(next((order for order in alike if order.engagement == orders.order.engagement), alike[0]))

    if mission and any(order.gives_up for order in orders.legal):
        key = _key_showing(f"give up {first}", orders.order.gives_up)
        watch(f"give up {first}", give_up, st.checkbox, mission.special.give_up_terms, orders.order.gives_up, key=key)
    show(*words.order_warning(view, orders))


def _turn_to_act(table: TablePage, who: Members) -> None:
    view = table.view
    engagement = Span(spoken(view.record.latest.unit_of(who[0]).engagement), style="bold")
    show(words.Notes([engagement, *words.mission_notes(view, who)]))
    if isinstance(view.question, AskWhoActs) and who in view.question.waiting and len(view.question.waiting) > 1:
        label = as_markdown(f"{names.heroes(view.scenario, who)}: act")
        table.button(label, mv.Act(hero=who[0]), f"act {who[0]}", icon=":material/casino:", wrap=False)
