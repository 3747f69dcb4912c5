"""Table: the battle run for real, step by step."""

from functools import partial

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.address import PLAYERS_SCREEN
from warcouncil.pages.kit.display import problem, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.table.dock import dock
from warcouncil.pages.table.ending import ending
from warcouncil.pages.table.game import TablePage, current_game
from warcouncil.pages.table.lobby import lobby
from warcouncil.pages.table.rulings.edits_offer import offer_edits
from warcouncil.pages.table.rulings.panel import is_ruling, rulings_panel
from warcouncil.pages.table.sharing.invite import follow_shared_table, invitation
from warcouncil.pages.table.side import side_column
from warcouncil.pages.table.tabs import table_tabs
from warcouncil.pages.table.units import unit_rows
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Card, Headline, Label
from warcouncil.reports.table.standing import hero_strip, running_effects, standing
from warcouncil.scenario.battle import BattleScenario
from warcouncil.table.questions import AskOrders, AskWhoActs
from warcouncil.text import counted

STYLES = (
    "odds/board.css",
    "prepare/plot/plot.css",
    "table/rulings/edits_offer.css",
    "table/sharing/invite.css",
    "table/table.css",
)


def page(scenario: BattleScenario) -> None:
    current = session()
    if not current.address.table:
        _lobby_for_the_gm(scenario)
        return
    try:
        table = TablePage(current_game(), for_players=current.address.screen == PLAYERS_SCREEN)
    except WarCouncilError as error:
        problem(f"The battle in this link did not open. {error}")
        _lobby_for_the_gm(scenario)
        return
    table.forget_earlier_steps()
    with st.container(key="table-notes"):
        table = follow_shared_table(table)
        _lost_moves(table)
        if not (table.for_players or current.address.invitation):
            offer_edits(table, at_the_table=True)
    if current.address.invitation:
        invitation(table)
        return
    with st.container(key="table"):
        with st.container(key="field", gap="xsmall"):
            with st.container(key="board", gap="xsmall"):
                _board(table)
            dock(table)
            with st.container(key="effects"):
                if table.view.step != "over" and (effects := running_effects(table.view)):
                    show(Card([Label("Running effects"), *effects]))
        side_column(table)
        with st.container(key="table-tabs"):
            table_tabs(table)


def _lobby_for_the_gm(scenario: BattleScenario) -> None:
    """The lobby has the true odds and every hero, so it waits while the screen is turned to the players."""
    current = session()
    if not current.address.is_turned_to_players:
        lobby(scenario)
        return
    show(Headline("No battle is under way", "This screen is turned to the players."))
    button("Turn back to the GM's view", partial(current.update, screen="", invitation=False), type="primary")


def _lost_moves(table: TablePage) -> None:
    if lost := table.game.moves_lost:
        cause = "This battle was saved under rules that have since changed. Every finished turn is as it was"
        show(
            Text(
                f"{cause}, but this one must be played again from here: {counted(lost, 'move')} no longer fitted.",
                "warning",
            )
        )


def _board(table: TablePage) -> None:
    view = table.view
    if view.step == "over" and not is_ruling(table):
        ending(table)
        return
    table.show(standing)
    if isinstance(view.question, AskOrders | AskWhoActs) and not is_ruling(table):
        unit_rows(table)
        return
    with st.container(key="strip"):  # small, to leave room for the question or the ruling
        show(hero_strip(view))
    if is_ruling(table):
        rulings_panel(table)
