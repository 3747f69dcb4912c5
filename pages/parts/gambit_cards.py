"""The deck as cards, and the form for a GM's own gambit."""

from functools import partial

import streamlit as st
from pydantic import BaseModel

from warcouncil.pages.kit.controls import control, entries, row
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, pick, switch_tab, watch
from warcouncil.reports.document import Heading, Text
from warcouncil.reports.papers import gambit_card
from warcouncil.scenario.battle import MAX_WEIGHT, BattleScenario
from warcouncil.scenario.fields import Path
from warcouncil.scenario.gambit import EachTurn, Feat, Gambit, Needs, Now, Reward, Stage
from warcouncil.scenario.house_edits import with_in_play, with_own_gambit, with_weight, without_own_gambit
from warcouncil.text import counted

TABS, OWN_TAB = "house tab", "Your own"
_KINDS = {"": "All", "instant": "Instant", "lasting": "Lasting", "mission": "Missions"}
_ACROSS = 3


def _write(scenario: BattleScenario, like: Gambit | None = None) -> None:
    session().edit(with_own_gambit, like)
    session().choices["own gambit"] = len(scenario.gambits)
    switch_tab(TABS, OWN_TAB)


def deck(scenario: BattleScenario) -> None:
    count = counted(len(scenario.gambits_in_play), "gambit")
    show(Text(f"{count} in play. One with a weight of 3 is drawn three times as often as one with a weight of 1."))
    note(
        "Names and effects are from “A War Over Battles”. The scenes, Magical Gift's +2, and “once a battle” on all "
        "but the Ark and I Aim To Misbehave are War Council's own."
    )
    kind = pick("gambit kind", "Show", list(_KINDS), _KINDS.__getitem__, widget=st.segmented_control)
    shown = [gambit for gambit in scenario.known_gambits.values() if kind in ("", gambit.kind)]
    for first in range(0, len(shown), _ACROSS):
        for column, gambit in zip(st.columns(_ACROSS), shown[first : first + _ACROSS], strict=False):
            with column.container(
                border=True, height="stretch", vertical_alignment="distribute", key=f"card-{gambit.id}"
            ):
                _card(scenario, gambit)


def _card(scenario: BattleScenario, gambit: Gambit) -> None:
    edit, id_, in_play = session().edit, gambit.id, gambit in scenario.gambits_in_play
    show(*gambit_card(gambit))
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        watch(f"in play {id_}", partial(edit, with_in_play, id_), st.toggle, "In play", in_play)
        settings = {
            "format_func": "Weight {}".format,
            "label_visibility": "collapsed",
            "filter_mode": None,
            "width": 120,
        }
        weights, weight = range(1, MAX_WEIGHT + 1), scenario.weights.get(id_, 1)
        watch(f"weight {id_}", partial(edit, with_weight, id_), st.selectbox, "Weight", weights, weight - 1, **settings)
        button("Copy", partial(_write, scenario, gambit), f"copy {id_}", type="tertiary")


def own_gambits(scenario: BattleScenario) -> None:
    names = [gambit.name for gambit in scenario.gambits]
    with row():
        if names:
            place = pick("own gambit", "Gambit", range(len(names)), names.__getitem__, filter_mode=None, width=360)
        button("Write a new gambit", partial(_write, scenario), icon=":material/add:")
        if names:
            remove = partial(session().edit, without_own_gambit, scenario.gambits[place].id)
            button("Remove", remove, f"remove gambit {session().generation}", type="tertiary", icon=":material/delete:")
    if not names:
        note("Write one from nothing, or copy one on the Gambits tab and change it. It then plays like any other.")
        return
    card, form = st.columns([2, 3], gap="large")
    with card, st.container(border=True, key="in-view"):
        show(*gambit_card(scenario.gambits[place]))
    with form:
        _form(("gambits", place))


def _fields(at: Path, model: type[BaseModel], leaving: tuple[str, ...] = ()) -> None:
    with st.container(horizontal=True, key=f"sliders-{'-'.join(map(str, at))}"):
        for key in model.model_fields:
            if key not in leaving:
                control(*at, key)


def _form(at: Path) -> None:
    control(*at, "name")
    control(*at, "text", widget=st.text_area)
    with st.expander("What it needs"):
        _fields((*at, "needs"), Needs)
    with st.expander("What happens at once"):
        _fields((*at, "now"), Now, leaving=("feats",))
        show(
            Heading("Feats of arms"),
            Text("One attack roll is made, and the best of the marks that it reaches pays.", "note"),
        )
        for feat in entries((*at, "now", "feats"), "a mark", lambda: Feat(at_least=15, reputation=2)):
            _fields(feat, Feat)
    with st.expander("A timed mission, and its reward"):
        note("Each stage is one turn, from the turn after it is accepted.")
        for stage in entries((*at, "stages"), "a stage", Stage):
            _fields(stage, Stage)
        show(Heading("The reward, if anyone still stands"))
        _fields((*at, "reward"), Reward)
    with st.expander("A lasting effect"):
        _fields((*at, "each_turn"), EachTurn)
        control(*at, "can_hand_off")
    with st.expander("A standard gambit's special mechanic"):
        control(*at, "mechanic")
