"""The tabs under the battle: its story, its odds, and the files that go to and from it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from warcouncil.figures.table import odds_by_turn
from warcouncil.pages.kit.answers import steady_container, worked_out
from warcouncil.pages.kit.controls import intervals_switch, row
from warcouncil.pages.kit.display import download, draw, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, tabs, upload
from warcouncil.pages.table.game import TablePage, with_forecast
from warcouncil.reports.blocks.document import Heading, to_markdown, to_page
from warcouncil.reports.narration.losses import losses_rule
from warcouncil.reports.odds.cells import chart_credit
from warcouncil.reports.printed.papers import gm_sheet, report
from warcouncil.reports.table.standing import prospects
from warcouncil.reports.table.telling import turn_by_turn
from warcouncil.scenario.battle import BattleScenario
from warcouncil.server.store.games import token_of
from warcouncil.server.workers.pool import PAGE
from warcouncil.table.saves.format_2 import game_from_file, game_to_file
from warcouncil.table.view import View, past_forecasts


def table_tabs(table: TablePage) -> None:
    parts: dict[str, Callable[[TablePage], None]] = {"Story": _story, "Odds": _odds, "Save and print": _save}
    label, tab = tabs("table tab", list(parts))
    with tab:
        parts[label](table)


def _story(table: TablePage) -> None:
    record = table.view.record
    show(*turn_by_turn(table.view))
    if record.is_over:
        note(losses_rule(record.scenario.losses))


def _odds(table: TablePage) -> None:
    view = table.view
    played = view.record.turns
    chart, figures = st.columns([3, 2], gap="large")
    with chart, steady_container("swing"):
        if not played and view.step == "orders":
            note("Once the armies have rolled, a chart here shows how the odds swing.")
        elif past := worked_out(past_forecasts(table.game, for_players=view.for_players), PAGE):
            now = played if view.step in ("orders", "over") else played + 0.5
            latest = with_forecast(view).forecast
            draw(odds_by_turn(view.scenario, {**past, now: latest} if latest else past))
    with figures:
        if view.step != "over":
            table.show(prospects)
            intervals_switch()
        show(*chart_credit(view.scenario))


def gm_sheet_button(scenario: BattleScenario) -> None:
    hint = "A page to print: the modifiers, the chart, the champions and the gambits."
    download("The GM sheet", lambda: to_page(scenario.name, gm_sheet(scenario)), scenario.name, "-gm-sheet.html", hint)


def saved_battle_upload() -> None:
    def load(content: bytes) -> None:
        game = game_from_file(content)
        session().open(game.prepared, table=token_of(game))

    upload("A saved battle", "battle file", load, "A JSON file saved from this page, of up to 4 MB.")


def _reports(view: View) -> None:
    name, record = view.scenario.name, view.record
    whose, ending = ("The players' report", "-report") if view.for_players else ("The GM's report", "-gm-report")
    download(f"{whose}, to print", lambda: to_page(name, report(record)), name, f"{ending}.html")
    download(f"{whose}, as Markdown", lambda: to_markdown([Heading(name, 1), *report(record)]), name, f"{ending}.md")


def _save(table: TablePage) -> None:
    current, scenario = session(), table.view.scenario
    with row():
        _reports(table.as_players_see_it)
    if table.for_players:
        return
    with row():
        _reports(table.view)
    if current.address.pointer:
        note("This battle is too long for an address, and is kept in My battles. Take the file to another device.")
    else:
        note("The address and My battles both hold this battle: reload it, or open it on another device, and play on.")
    with row():
        download("Save the battle as a file", partial(game_to_file, table.game), scenario.name, "-battle.json")
        gm_sheet_button(scenario)
        button("Leave this battle", partial(current.update, table=""), help="It stays in My battles.")
    with st.container(width=420):
        saved_battle_upload()
