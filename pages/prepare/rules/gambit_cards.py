"""The deck of Heroic Gambits as cards, each with its switch and its weight."""

from functools import partial

import streamlit as st

from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button, pick, watch
from warcouncil.pages.prepare.rules.gambit_form import write_gambit
from warcouncil.reports.odds.house_rules import gambit_face
from warcouncil.scenario.battle import MAX_WEIGHT, BattleScenario
from warcouncil.scenario.edits.house_rules import with_in_play, with_weight
from warcouncil.scenario.gambit import Gambit
from warcouncil.text import counted

_KINDS = {"": "All", "instant": "Instant", "lasting": "Lasting", "mission": "Missions"}
_KIND_SHOWN = State("")


def deck(scenario: BattleScenario) -> None:
    count = counted(len(scenario.gambits_in_play), "gambit")
    with st.container(key="deck-heading", horizontal=True, vertical_alignment="center"):
        note(
            f"A gambit is a chance for glory that the chart may offer a hero. {count} in play: one with a weight of 3 "
            "is drawn three times as often as one with a weight of 1."
        )
        kind = pick(_KIND_SHOWN, "Show", list(_KINDS), _KINDS.__getitem__, widget=st.segmented_control)
    with st.container(key="deck"):
        for gambit in scenario.known_gambits.values():
            if kind in ("", gambit.kind):
                with card(f"gambit-{gambit.id}", height="stretch", vertical_alignment="distribute", gap="xsmall"):
                    _card(scenario, gambit)
    note(
        "Names and effects are from “A War Over Battles”. The scenes, Magical Gift's +2, and “once a battle” on all "
        "but the Ark and I Aim To Misbehave are War Council's own."
    )


def _card(scenario: BattleScenario, gambit: Gambit) -> None:
    edit, id_, in_play = session().edit, gambit.id, gambit in scenario.gambits_in_play
    show(*gambit_face(gambit))
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute", gap="xsmall"):
        watch(f"in play {id_}", partial(edit, with_in_play, id_), st.toggle, "In play", in_play)
        watch(
            f"weight {id_}",
            partial(edit, with_weight, id_),
            st.selectbox,
            "Weight",
            range(1, MAX_WEIGHT + 1),
            index=scenario.weights.get(id_, 1) - 1,
            format_func="Weight {}".format,
            label_visibility="collapsed",
            filter_mode=None,
            width=120,
        )
        button("Copy", partial(write_gambit, gambit), f"copy {id_}", type="tertiary")
