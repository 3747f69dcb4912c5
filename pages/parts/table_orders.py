"""Step 1 at the table: each unit's orders."""

import streamlit as st

from warcouncil.analysis.budget import GLANCE, affordable
from warcouncil.analysis.forecast import Outlook, outlooks
from warcouncil.battle.setup import Unit
from warcouncil.battle.state import Battle
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, pick
from warcouncil.pages.kit.work import remembered
from warcouncil.pages.parts.sitting import move_button, of_turn
from warcouncil.reports import table as reports
from warcouncil.reports.document import Heading
from warcouncil.table import orders
from warcouncil.table.moves import Declare
from warcouncil.table.orders import Order
from warcouncil.table.sitting import Position, Sitting
from warcouncil.text import as_markdown

OUTLOOK_BATTLES = 1000


def _retiring(position: Position) -> list[int]:
    heroes = position.battle.heroes.standing[:, 0].nonzero()[0].tolist()
    return [hero for hero in heroes if session().choices.get(of_turn(f"retire {hero}"))]


def _order(position: Position, battle: Battle, unit: Unit) -> Order:
    chosen = session().choices.get(of_turn(f"order {unit.first}"))
    usual = orders.usual_order(battle, unit, [opening.battle for opening in position.openings])
    return next((order for order in orders.legal_orders(battle, unit) if order == chosen), usual)


def _declaration(position: Position) -> Declare:
    battle = position.after_retiring(retiring := _retiring(position))
    given = {unit: _order(position, battle, unit) for unit in battle.units}
    slots = [
        (hero, level)
        for unit in battle.units
        for hero in unit.members
        if (level := session().choices.get(of_turn(f"slot {hero}"))) in orders.unspent_slots(battle, unit, hero)
    ]
    return Declare(
        engagements=tuple(order.engagement for order in given.values()),
        give_up=tuple(unit.first for unit, order in given.items() if order.gives_up),
        retire=tuple(retiring),
        slots=tuple(slots),
    )


def declare(sitting: Sitting) -> None:
    position = sitting.position
    before, battle = position.after_retiring(()), position.after_retiring(_retiring(position))
    units = [unit for unit in before.units if before.anyone_stands(unit)[0]]
    battles = affordable(sitting.scenario, OUTLOOK_BATTLES, GLANCE, 4 * max(len(units), 1))
    found = remembered((outlooks, session().view.table), lambda: outlooks(sitting, battles))
    with st.container(horizontal=True, key="units"):
        for unit in units:
            with st.container(border=True, gap="xsmall", key=f"unit-{unit.first}"):
                _unit(position, before, battle, unit, found)
    if units:
        note(f"Averages for each hero, from {battles:,} sampled battles each. “Kept up” is to the battle's end.")
    with st.container(key="main-action"):
        move_button("Roll the armies", sitting, lambda: _declaration(position), type="primary", width="stretch")


def _unit(
    position: Position, before: Battle, battle: Battle, unit: Unit, found: dict[tuple[Unit, Order], Outlook]
) -> None:
    name, scenario = reports.unit_name(before, unit), battle.setup.scenario
    show(Heading(name + " (enemy)" * unit.side))
    order = _order(position, battle, unit)
    if battle.anyone_stands(unit)[0]:
        if reason := reports.order_reason(battle, unit):
            note(reason)
        if not orders.is_absent(battle, unit):
            legal = orders.legal_orders(battle, unit)
            captions = [reports.outlook_lines(found[unit, each]) if (unit, each) in found else [] for each in legal]
            pick(
                of_turn(f"order {unit.first}"),
                f"Engagement for {as_markdown(name)}",
                legal,
                lambda each: reports.order_label(battle, unit, each),
                order,
                widget=st.radio,
                captions=["  \n".join(map(as_markdown, lines)) for lines in captions],
                label_visibility="collapsed",
            )
    with row():
        for hero in (hero for hero in unit.members if before.heroes.standing[hero][0]):
            own = as_markdown(scenario.heroes[hero].name)
            hint = "Final, and it costs half their Reputation."
            ask(of_turn(f"retire {hero}"), st.checkbox, f"{own} retires", False, help=hint)
            if levels := list(orders.unspent_slots(battle, unit, hero)):
                pick(
                    of_turn(f"slot {hero}"),
                    f"{own}'s spell slot",
                    [None, *levels],
                    _slot_words,
                    filter_mode=None,
                    width=170,
                )
    show(*reports.order_warning(before, unit, order, _retiring(position)))


def _slot_words(level: int | None) -> str:
    return "None this turn" if level is None else f"Level {level}"
