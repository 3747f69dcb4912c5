"""Whatever the battle at the table is waiting for, with the buttons that answer it."""

import streamlit as st

from warcouncil.analysis.forecast import chance_to_pay
from warcouncil.battle.asking import FightKind
from warcouncil.errors import WarCouncilError, within
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, pick, watch
from warcouncil.pages.kit.work import remembered
from warcouncil.pages.parts.sitting import chosen, forecast_battles, move_button, of_step, sit
from warcouncil.pages.parts.table_orders import declare
from warcouncil.reports import table as reports
from warcouncil.reports.cells import chance
from warcouncil.reports.document import Heading, Text
from warcouncil.reports.papers import gambit_card
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.sitting import Sitting
from warcouncil.text import as_markdown, signed

YES, NO = mv.Answer(yes=True), mv.Answer(yes=False)


def put_question(sitting: Sitting) -> None:
    match question := sitting.position.question:
        case q.Declaring():
            declare(sitting)
        case q.Rolling():
            _roll(sitting, question)
        case q.Ordering():
            _order(sitting, question)
        case q.Offering():
            _offer(sitting, question)
        case q.Healing():
            _heal(sitting, question)
        case q.Facing():
            _fight(sitting, question)


def _roll(sitting: Sitting, roll: q.Rolling) -> None:
    def typed() -> mv.Dice:
        if chosen("dice") is None:
            raise WarCouncilError("Type what was rolled first.")
        return mv.Dice(faces=roll.read(str(chosen("dice"))))

    with st.form(of_step("dice form")):
        show(*reports.roll_blocks(sitting.scenario, roll))
        if roll.dice == 1 or roll.summed:  # a number box brings up a phone's keypad
            label = f"What the {roll} shows" if roll.dice == 1 else f"The total of {roll}"
            ask(of_step("dice"), st.number_input, label, None, step=1)
        else:
            ask(of_step("dice"), st.text_input, f"Each of the {roll.dice} dice", None, placeholder="Like 3 5 6")
        move_button("Enter the roll", sitting, typed, widget=st.form_submit_button, type="primary")
    move_button("Roll this one for me", sitting, mv.Dice())


def _order(sitting: Sitting, ordering: q.Ordering) -> None:
    battle, (first, *others) = sitting.position.battle, ordering.waiting
    show(Heading("Who acts next?"))
    if others:
        move_button("Everyone, in order", sitting, mv.Act(), type="primary", width="stretch")
    with row():
        for unit in (first, *others):
            label, kind = as_markdown(reports.unit_name(battle, unit)), "secondary" if others else "primary"
            move_button(label, sitting, mv.Act(hero=unit.first), f"act {unit.first}", type=kind, wrap=True)


def _offer(sitting: Sitting, offer: q.Offering) -> None:
    key, battles = (chance_to_pay, session().view.table), forecast_battles(sitting)
    pays = remembered(key, lambda: chance_to_pay(sitting, offer, battles))
    with st.container(border=True):
        show(Text(f"A Heroic Gambit for {reports.unit_name(sitting.position.battle, offer.unit)}", "note"))
        lasts = (
            f"The chance that the battle lasts long enough for it to pay: {chance(pays)}."
            if pays
            else "It pays at once."
        )
        show(*gambit_card(offer.gambit), Text(lasts), *reports.gambit_warning(sitting.position.battle, offer))
        with row():
            move_button("Accept", sitting, YES, type="primary")
            move_button("Refuse", sitting, NO, help="Refusing a gambit costs nothing.")
    if others := {gambit.id: gambit.name for gambit in offer.eligible if gambit != offer.gambit}:
        watch(
            of_step("swap"),
            lambda id_: sit(sitting.then(mv.Swap(gambit=id_))) if id_ else None,
            st.selectbox,
            "The GM swaps it for",
            list(others),
            index=None,
            format_func=others.__getitem__,
            placeholder="Any gambit that this unit is eligible for",
            filter_mode=None,
        )


def _heal(sitting: Sitting, healing: q.Healing) -> None:
    now, die = healing.gambit.now, sitting.scenario.rules.damage_die
    show(Heading(f"{healing.gambit.name}: {reports.unit_name(sitting.position.battle, healing.unit)}"))
    with row():
        move_button(f"Heal {now.heal_dice}d{die} each", sitting, YES, type="primary")
        move_button(f"Press on: {signed(now.next_chart)} on the next chart roll", sitting, NO)


def _fight(sitting: Sitting, fight: q.Facing) -> None:
    battle, members = sitting.position.battle, fight.unit.members
    standing = [hero for hero in members if battle.heroes.standing[hero][0]]

    def result() -> mv.FightResult:
        damage = tuple(
            within("Damage", chosen(f"damage {hero}"), 0, 2000) if hero in standing else 0 for hero in members
        )
        return mv.FightResult(won=chosen("won"), damage=damage)

    with st.container(border=True):
        show(*reports.fight_blocks(battle, fight))
        with row():
            move_button(
                "Seek the FIGHT" if fight.meeting is FightKind.REVENGE else "Roll the FIGHT",
                sitting,
                YES,
                type="primary",
            )
            if fight.meeting is not FightKind.GUARD:
                move_button("Pass" if fight.meeting is FightKind.REVENGE else "Refuse", sitting, NO)
    with st.expander("We played it out at the table"):
        pick(
            of_step("won"),
            "The heroes",
            [True, False],
            {True: "Won", False: "Lost"}.__getitem__,
            widget=st.radio,
            horizontal=True,
        )
        for hero in standing:
            label = f"Hit points that {as_markdown(sitting.scenario.heroes[hero].name)} lost"
            ask(of_step(f"damage {hero}"), st.number_input, label, 0)
        move_button("Enter the result", sitting, result)
