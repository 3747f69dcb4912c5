"""The form for a GM's own gambit, beside its card."""

from functools import partial

import streamlit as st
from pydantic import BaseModel

from warcouncil.pages.kit.choice import Choice, choice
from warcouncil.pages.kit.controls import control, list_editor, row, set_value
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button, pick, switch_tab, watch
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.odds.house_rules import gambit_face
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import battle_only
from warcouncil.scenario.edits.gambit_forms import (
    FORMS,
    Form,
    Terms,
    form_of,
    mechanics_for,
    terms_of,
    with_form,
    with_terms,
)
from warcouncil.scenario.edits.house_rules import with_own_gambit, without_own_gambit
from warcouncil.scenario.fields import Path, say, value_at
from warcouncil.scenario.gambit import EachTurn, Feat, Gambit, Needs, Now, Reward, Stage

TABS, OWN_TAB = "house tab", "Your own"
_CHOSEN = State(0, "battle")  # the place of the gambit whose form shows
_FORM = State[Form | None](None, "battle")  # of each gambit, by its id
_OTHER_FORMS: Choice[dict[Form, Terms]] = choice("forms", dict[Form, Terms], {})  # of each: as it was in each of them
_FORM_NAMES = {"instant": "Instant", "lasting": "Lasting", "timed": "Timed mission", "open_ended": "Open mission"}
_FORM_NOTES = {
    "instant": "It is over in the turn that it is accepted.",
    "lasting": "The unit keeps it, and it counts in each turn from the next.",
    "timed": "It binds the unit for a set number of turns, and may end in a reward.",
    "open_ended": "It goes on, turn after turn, until its special mechanic ends it.",
}


def write_gambit(like: Gambit | None = None) -> None:
    """Adds a blank gambit, or a copy of one, and opens its form."""
    current = session()
    current.edit(with_own_gambit, like)
    gambits = value_at(current.address.scenario, ("gambits",))
    _CHOSEN.set(len(gambits) - 1)
    _FORM.of(gambits[-1].id).clear()
    _OTHER_FORMS.of(gambits[-1].id).clear()
    switch_tab(TABS, OWN_TAB)


def _remove(gambit: Gambit) -> None:
    session().edit(without_own_gambit, gambit.id)
    _OTHER_FORMS.of(gambit.id).clear()
    session().notices.append(f"{gambit.name} was removed. Back undoes it.")


def own_gambits(scenario: BattleScenario) -> None:
    names = [gambit.name for gambit in scenario.gambits]
    if not names:
        note("Write a gambit from nothing, or copy one on the Gambits tab and change it. It plays like any other.")
        button("Write a new gambit", write_gambit, icon=":material/add:", type="primary")
        return
    with row():
        place = pick(_CHOSEN, "Gambit", range(len(names)), names.__getitem__, filter_mode=None, width=360)
        gambit = scenario.gambits[place]
        button("Write a new gambit", write_gambit, icon=":material/add:")
        button("Remove", partial(_remove, gambit), "remove gambit", type="tertiary", icon=":material/delete:")
    face, form = st.columns([2, 3], gap="large")
    with face, st.container(key="in-view"), card("own-gambit"):
        show(*gambit_face(gambit))
    with form:
        _form(gambit, place)


def _fields(at: Path, model: type[BaseModel], leaving: tuple[str, ...] = ()) -> None:
    with st.container(horizontal=True, key=f"gambit-fields-{'-'.join(map(str, at))}"):
        for key in model.model_fields:
            if key not in leaving:
                control(*at, key)


def _form(gambit: Gambit, place: int) -> None:
    at = ("gambits", place)
    with row():
        control(*at, "name")
        control(*at, "secret")
    control(*at, "text", widget=st.text_area)
    form = _pick_form(gambit, place)
    note(_FORM_NOTES[form])
    with st.container():
        if form == "timed":
            _timed_mission(at)
        elif form != "instant":
            show(Label("Each turn"))
            _fields((*at, "each_turn"), EachTurn)
        if gambit.kind == "lasting":
            control(*at, "can_hand_off")
    with st.expander("What happens at once", expanded=form == "instant"):
        _fields((*at, "now"), Now, leaving=("feats",))
        control(*at, "gm_chooses")
        show(Label("Feats of arms"))
        note("One attack roll is made, and the best of the marks that it reaches pays.")
        for feat in list_editor((*at, "now", "feats"), "a mark", lambda: Feat(at_least=15, reputation=2)):
            _fields(feat, Feat)
    with st.expander("Who is offered it"):
        _fields((*at, "needs"), Needs)
    _pick_mechanic(gambit, at, form)


def _pick_form(gambit: Gambit, place: int) -> Form:
    """Asks for the gambit's kind. The choice is remembered, since one with no later effect yet counts as instant."""
    current, picked_last = session(), _FORM.of(gambit.id)
    form = picked_last.get()
    if form_of(gambit) != "instant" or form is None or form == "open_ended":
        form = form_of(gambit)
    picked_last.set(form)

    def change_form(picked: Form) -> None:
        other_forms = _OTHER_FORMS.of(gambit.id)
        terms = other_forms.get() | {form: terms_of(battle_only(current.address.scenario, "A gambit"), place)}
        if picked in terms:
            current.edit(with_terms, place, terms.pop(picked))
        else:
            current.edit(with_form, place, picked)
        other_forms.set({each: kept for each, kept in terms.items() if kept != Terms()})
        picked_last.set(picked)
        current.redraw()

    settings = {"default": form, "format_func": _FORM_NAMES.__getitem__, "required": True}
    watch(picked_last.name, change_form, st.segmented_control, "Kind", FORMS, **settings)
    return form


def _timed_mission(at: Path) -> None:
    for number, stage in enumerate(list_editor((*at, "stages"), "a turn", Stage), 1):
        show(Label(f"Turn {number} after it is accepted"))
        _fields(stage, Stage)
    show(Label("The reward, if anyone still stands"))
    _fields((*at, "reward"), Reward)


def _pick_mechanic(gambit: Gambit, at: Path, form: Form) -> None:
    mechanics = mechanics_for(form) if form == "open_ended" else ["", *mechanics_for(form)]
    about = Gambit.model_fields["mechanic"]
    watch(
        f"mechanic of {gambit.id}",
        lambda mechanic: set_value((*at, "mechanic"), mechanic or None),
        st.selectbox,
        about.title,
        mechanics,
        index=mechanics.index(gambit.mechanic or ""),
        format_func=lambda mechanic: say(mechanic) or "None",
        help=about.description,
        filter_mode=None,
    )
