"""The side column: what just happened, what to read aloud, what only the GM sees, and how the table is run."""

import streamlit as st

from warcouncil.pages.kit.address import PLAYERS_SCREEN
from warcouncil.pages.kit.answers import show_later
from warcouncil.pages.kit.browser import ToCopy, copy_button
from warcouncil.pages.kit.display import card, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, watch
from warcouncil.pages.table.game import TablePage, with_forecast
from warcouncil.pages.table.rulings.panel import open_rulings
from warcouncil.pages.table.sharing.invite import invite_card
from warcouncil.reports.blocks.document import Folded, Text
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.narration.tale.passages import tale_blocks
from warcouncil.reports.table import telling
from warcouncil.reports.table.latest import just_happened
from warcouncil.table import moves as mv
from warcouncil.text import NOT_YET, percent

OWN_DICE, OWN_DICE_HELP = "We roll our own dice", "You type in each roll. Off, the app rolls."


def side_column(table: TablePage) -> None:
    is_over = table.view.step == "over"
    with st.container(key="side", gap="xsmall"):
        if happened := just_happened(table.view):
            with card("just-now", gap=None):
                show(*happened)
        _read_aloud(table)
        if not (is_over or table.for_players):
            _for_the_gm(table)
        with st.container(key="invite"):
            invite_card(table)
        _running_options(table)


def _read_aloud(table: TablePage) -> None:
    """Draws the text to read aloud, which is always the players' version."""
    players = table.as_players_see_it
    with card("read-aloud", gap=None):
        with st.container(key="aloud"):
            show(*tale_blocks(players.record) if players.step == "over" else telling.read_aloud_blocks(players))
        show_later(lambda: [ToCopy("for-chat", telling.chat_text(with_forecast(players)))])
        copy_button("Copy for chat", ToCopy("for-chat"))


def _for_the_gm(table: TablePage) -> None:
    view, plans = table.view, telling.coming_blocks(table.view)
    if view.scenario.notes:
        plans.append(Folded("Your notes", [Text(view.scenario.notes)]))
    odds_differ = table.has_secrets and not view.record.latest.winner
    if not (plans or odds_differ):
        return
    with card("gm-only", gap=None):
        title = Label("Only you see this", "visibility_off")
        show_later(lambda: [title, _both_odds(table)] if odds_differ else [title])
        show(*plans)  # apart, so that a fold stays open when the odds arrive
        if telling.events_to_come(view):
            button("Fire, skip or add an event", lambda: open_rulings("Fire an event"), type="tertiary")


def _both_odds(table: TablePage) -> Text:
    forecasts = (with_forecast(view).forecast for view in (table.view, table.as_players_see_it))
    true, known = (percent(each.allies.value) if each else NOT_YET for each in forecasts)
    return Text(f"{table.view.scenario.allies.name}: truly {true} to win. The players see {known}.")


def _running_options(table: TablePage) -> None:
    current = session()

    def turn_to_players(yes: bool) -> None:
        current.update(screen=PLAYERS_SCREEN if yes else "")
        current.redraw()

    with card("running", gap="xsmall"):
        hint = "Hides your notes, labels and secrets, and shows the odds as far as the players know them."
        watch("players' view", turn_to_players, st.toggle, "The players' view", table.for_players, help=hint)
        if table.view.step == "over":
            return
        own_dice = table.view.own_dice
        watch(
            "who rolls", lambda yes: table.act(mv.OwnDice(yes=yes)), st.toggle, OWN_DICE, own_dice, help=OWN_DICE_HELP
        )
        with st.container(horizontal=True, gap="xsmall"):
            table.button("Play this turn for me", mv.Auto(), help="On the orders shown. Tactics decide the rest.")
            table.button(
                "Play it out",
                mv.Auto(to_the_end=True),
                help="The same, to the battle's end. The badly hurt fall back if their tactics say so.",
            )
