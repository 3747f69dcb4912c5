"""The dock: whatever the battle is asking, the buttons that answer it, Undo and Rule. It is always in view."""

import time
from functools import partial
from typing import Any

import streamlit as st

from warcouncil.pages.kit.browser import component
from warcouncil.pages.kit.controls import draft_control, draft_controls, number_field
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, pick, watch, widget_key
from warcouncil.pages.table.ending import continue_the_war
from warcouncil.pages.table.game import TablePage
from warcouncil.pages.table.rulings.panel import close_rulings, is_ruling, open_rulings
from warcouncil.reports.table import questions as words
from warcouncil.reports.table.latest import in_one_line
from warcouncil.reports.table.tending import OTHER_CARE, patient_label
from warcouncil.scenario.gambit import Now
from warcouncil.scenario.validation import validated
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.typed_dice import read_dice
from warcouncil.text import as_markdown

_ATTEND = component("table/attend.js")
_GIFTS = ("next_chart", "heal_dice", "reputation", "dice_times", "reputation_times")
_DICE = State("", "step")  # as typed
_GIFT = State[Any](lasts="step")  # of each of its fields
_PATIENT, _AMOUNT = State[int](lasts="step"), State[int](lasts="step")
_WHO_WON = State("Won", "step")
_DAMAGE = State(0, "step")  # of each hero in a FIGHT that was played out


def dock(table: TablePage) -> None:
    ruling = is_ruling(table)
    with st.container(key="dock", gap="xsmall"):
        with st.container(key="just-now-line"):
            if not ruling and table.view.step != "over":
                show(*in_one_line(table.view))
        with st.container(key="asking"):
            if not ruling:
                _question(table)
        with st.container(key="actions", horizontal=True, gap="xsmall"):
            with st.container(key="answers", horizontal=True, gap="xsmall"):
                if ruling:
                    button("Back to the battle", close_rulings, width="stretch", icon=":material/arrow_back:")
                else:
                    _answers(table)
            with st.container(key="tools", horizontal=True, gap="xsmall", width="content"):
                _tools(table, ruling=ruling)
    if ruling:
        guide_attention("ruling", table.step)
    else:
        guide_attention("ending" if table.view.step == "over" else "battle", table.step)


def guide_attention(scene: str, step: str = "") -> None:
    """Runs attend.js, which moves the cursor on at each new `step`, and brings each new `scene` into view."""
    with st.container(key="attend"):
        _ATTEND(key="attending", data={"scene": scene, "step": step, "drawn_at": time.time()})


def _question(table: TablePage) -> None:
    view = table.view
    if not words.question_blocks(view):
        return
    with card("question", horizontal=True, vertical_alignment="center"):
        table.show(words.question_blocks)
        if isinstance(view.question, q.AskDice):
            _dice_box(table, view.question)
        else:
            table.show(words.answers_stakes)


def _dice_box(table: TablePage, question: q.AskDice) -> None:
    with st.form(widget_key("dice form"), border=False), st.container(horizontal=True, wrap=False, key="dice"):
        # A telephone's keypad is the one that has both digits and something to put between them.
        keypad = {"type": "phone", "autocomplete": "off", "icon": ":material/casino:", "placeholder": ""}
        ask(_DICE, st.text_input, words.dice_prompt(question), **keypad)
        table.button("Enter", lambda: read_dice(question, _DICE.get()), widget=st.form_submit_button, type="primary")


def _answers(table: TablePage) -> None:
    view = table.view
    if view.step == "over":
        if not table.for_players:
            continue_the_war(table)
    elif not view.question:
        note("The battle waits for the GM. Turn back to the GM's view to go on.")
    for place, (move, label) in enumerate(words.answers(view).items()):
        is_usual = place == 0 and not isinstance(view.question, q.AskDice)
        icon = ":material/casino:" if isinstance(move, mv.RollArmies | mv.Act | mv.Dice) else None
        kind = "primary" if is_usual else "secondary"
        table.button(as_markdown(label), move, f"answer {place}", type=kind, icon=icon, width="stretch")
    if isinstance(view.question, q.AskGambit) and words.is_offered_to_all(view) and not table.for_players:
        refuse = partial(table.refuse_for_everyone, view.question)
        button("Nobody goes", refuse, f"nobody goes {table.step}", width="stretch")


def _tools(table: TablePage, *, ruling: bool) -> None:
    question = None if ruling else table.view.question
    if isinstance(question, q.AskFight):
        with st.popover("Played it out", key=widget_key("played out")):
            _fight_result(table, question)
    if isinstance(question, q.AskTending):
        with st.popover(OTHER_CARE, key=widget_key("care")):
            _other_care(table, question)
    if isinstance(question, q.AskGambit) and not table.for_players:
        if question.gambit.gm_chooses:
            with st.popover("Choose the gift", key=widget_key("gift")):
                _gift(table, question)
        if question.swaps:
            with st.popover("Swap", key=widget_key("swap panel")):
                _swap(table, question)
    table.button("Undo", "undo", icon=":material/undo:", disabled=not table.game.can_undo)
    if table.game.undone:
        table.button("Redo", "redo", icon=":material/redo:")
    if not (table.for_players or ruling):
        first_form = "" if table.view.step in ("orders", "over") else "Correct a hero"
        button("Rule or fix", partial(open_rulings, first_form), icon=":material/gavel:")


def _swap(table: TablePage, offer: q.AskGambit) -> None:
    others = {gambit.id: gambit.name for gambit in offer.swaps}

    def swap(gambit: str | None) -> None:
        if gambit:
            table.act(mv.SwapGambit(hero=offer.who[0], gambit=gambit))

    settings = {"index": None, "format_func": others.__getitem__, "filter_mode": None, "width": 290}
    hint = "Any that this unit is eligible for"
    watch("swap", swap, st.selectbox, "The GM swaps it for", list(others), placeholder=hint, **settings)


def _gift(table: TablePage, offer: q.AskGambit) -> None:
    now = offer.gambit.now
    with st.container(key="gift-form", horizontal=True, gap="xsmall"):
        figures = draft_controls(_GIFT, now, _GIFTS)
        prize = draft_control(_GIFT.of("prize"), Now.model_fields["prize"], now.prize, "A prize to note")

    def gift() -> mv.Move:
        return mv.ChooseGift(hero=offer.who[0], now=validated(Now, now.model_dump() | figures() | {"prize": prize()}))

    table.button("Offer this gift", gift, type="primary")


def _other_care(table: TablePage, question: q.AskTending) -> None:
    _PATIENT.setdefault(question.others[0])
    pick(_PATIENT, "Patient", question.others, partial(patient_label, table.view), filter_mode=None)
    amount = draft_control(
        _AMOUNT, number_field("Hit points", 1, question.left), question.amounts[0], "Hit points to give"
    )
    table.button(
        "Tend them", lambda: mv.Tend(hero=question.hero, patient=_PATIENT.get(), amount=amount()), type="primary"
    )


def _fight_result(table: TablePage, fight: q.AskFight) -> None:
    note("For a FIGHT that the table played out by its own game's rules.")
    pick(_WHO_WON, "The heroes", ["Won", "Lost"], widget=st.radio, horizontal=True)
    losses = []
    for hero in fight.who:
        label = f"Hit points that {as_markdown(table.view.scenario.heroes[hero].name)} lost"
        losses.append(draft_control(_DAMAGE.of(hero), number_field("Damage", 0, 2000), 0, label))

    def result() -> mv.Move:
        return mv.FightResult(hero=fight.who[0], won=_WHO_WON.get() == "Won", damage=tuple(read() for read in losses))

    table.button("Enter the result", result, type="primary")
