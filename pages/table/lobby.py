"""The Table page before a battle is begun."""

import secrets

import streamlit as st

from warcouncil.dice import MAX_SEED
from warcouncil.pages.kit.controls import number_control, row, seed_control
from warcouncil.pages.kit.display import card, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button
from warcouncil.pages.odds.board import odds_board
from warcouncil.pages.table.dock import guide_attention
from warcouncil.pages.table.side import OWN_DICE, OWN_DICE_HELP
from warcouncil.pages.table.tabs import gm_sheet_button, saved_battle_upload
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.reports.blocks.hero import HeroCard
from warcouncil.reports.blocks.pieces import Cards, Label
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import battle_only
from warcouncil.scenario.heroes import Hero
from warcouncil.server.store.games import token_of
from warcouncil.table.game import Game

_ROLLS_OWN = State(False)  # whether the table rolls its own dice
_SEEN_DICE = State(False)  # whether the app's are those of a previewed battle


def lobby(scenario: BattleScenario) -> None:
    left, right = st.columns([5, 2], gap="medium")
    with left:
        odds_board(scenario)
        with card("begin", gap="small"):
            _begin()
        if scenario.heroes:
            with st.container(key="strip"):
                show(Cards([HeroCard(hero, note=_renown(hero)) for hero in scenario.heroes]))
    with right:
        with card("sheet", gap="xsmall"):
            show(Label("Before the battle"))
            gm_sheet_button(scenario)
        with card("saved", gap="xsmall"):
            show(Label("Carry on a saved battle"))
            saved_battle_upload()
    guide_attention("lobby")


def _renown(hero: Hero) -> str:
    return f"Renown {hero.renown:,}" if hero.renown else ""


def _begin() -> None:
    current = session()

    def begin() -> None:
        address = current.address
        seed, number = (address.seed, address.number) if _SEEN_DICE.get() else (secrets.randbelow(MAX_SEED), 1)
        game = Game.begin(battle_only(address.scenario, "The table"), seed, number, own_dice=_ROLLS_OWN.get())
        current.update(table=token_of(game), screen="", invitation=False)

    about = "Each turn you give the heroes their orders, the armies roll, and the heroes act. Any step can be undone."
    show(Heading("Run this battle at the table"), Text(about))
    ask(_ROLLS_OWN, st.toggle, OWN_DICE, help=OWN_DICE_HELP)
    hint = "Off, the battle gets fresh dice that nobody has seen."
    if ask(_SEEN_DICE, st.toggle, "Use the dice of a previewed battle", help=hint):
        with row():
            seed_control()
            number_control("Battle")
        note("The app's dice will be those of this battle on the One battle page, so anyone with its link can look.")
    button("Begin the battle", begin, type="primary", icon=":material/swords:", width="stretch")
