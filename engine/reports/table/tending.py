"""A healer's choice at the table, and how far their healing reaches, in words."""

from warcouncil.reports.blocks.document import Block, Heading, Text
from warcouncil.reports.blocks.pieces import Label, Span
from warcouncil.reports.words import names
from warcouncil.rules.battle.lanes import ENGAGED
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.table.moves import Move, Tend
from warcouncil.table.questions import AskTending, UnitOrders
from warcouncil.table.view import View
from warcouncil.text import counted, listed

OTHER_CARE = "Other care"
_MOST_BUTTONS = 3  # for patients; the form for other care has them all


def tending_blocks(view: View, question: AskTending) -> list[Block]:
    healer, left = view.scenario.heroes[question.hero].name, counted(question.left, "hit point")
    usual = (
        "The usual care is half the patient's hit points, for whoever is worst hurt. This rule is War Council's own."
    )
    hurt = listed(patient_label(view, patient) for patient in question.others)
    return [
        Label(f"A choice for {healer}", "favorite"),
        Heading(f"Whom does {healer} tend?"),
        Text(f"{left} of healing left, for the whole battle. Hurt, and in reach: {hurt}."),
        Text(usual, "note"),
    ]


def patient_label(view: View, patient: int) -> str:
    """The patient's name and hit points, such as "Ada (4/30)"."""
    hero = view.scenario.heroes[patient]
    return f"{hero.name} ({view.record.latest.heroes[patient].hit_points}/{hero.hit_points})"


def tending_answers(view: View, question: AskTending) -> dict[Move, str]:
    """The label of the usual care for each of the first few patients, and of tending nobody."""
    usual = list(zip(question.others, question.amounts, question.moves, strict=False))[:_MOST_BUTTONS]
    labels = {move: f"Tend {view.scenario.heroes[patient].name}: +{amount}" for patient, amount, move in usual}
    return labels | {Tend(hero=question.hero): "Tend nobody"}


def healer_notes(view: View, orders: UnitOrders) -> list[Span]:
    """A line for each of the unit's healers: what they have left, and whom they can reach on this order."""
    is_behind_the_line = ENGAGEMENTS.index(orders.order.engagement) < ENGAGED
    notes = []
    for each in orders.heroes if orders.legal else ():
        hero = view.scenario.heroes[each.hero]
        if not each.retires and (left := view.record.latest.heroes[each.hero].healing_left(hero)):
            reach = "anyone" if is_behind_the_line else f"{names.heroes(view.scenario, orders.who)} only"
            whose = f"{hero.name}: " if len(orders.heroes) > 1 else ""
            notes.append(Span(f"{whose}{left} healing, for {reach}", "quiet", "favorite"))
    return notes
