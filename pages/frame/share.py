"""Share: the links and files that take a battle to other people."""

from functools import partial

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.files.links import addresses
from warcouncil.files.links.addresses import MAX_ADDRESS, length_warning, link
from warcouncil.pages.frame.reach import pick_network, players_address
from warcouncil.pages.kit.answers import note_button_press, was_pressed_for, worked_out
from warcouncil.pages.kit.browser import copy_button, link_to_copy
from warcouncil.pages.kit.display import download, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.reports.printed.chat_message import chat_message
from warcouncil.reports.printed.handout import Figures, handout_page, harvest_figures
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario, to_toml
from warcouncil.scenario.plot.warnings import leaks
from warcouncil.server.store.network import Reach
from warcouncil.server.workers.pool import NO_LIMIT
from warcouncil.table.saves.format_2 import game_from_token, game_to_file

_LIMITED_REACH = {
    "this computer": "These links open only on this computer. For phones on your network, start War Council with "
    "“warcouncil --host 0.0.0.0”.",
    "this network": "These links open only on your own network, while War Council is running.",
}


def _link(label: str, text: str, *, primary: bool = False) -> None:
    """A link beside its copy button, and a warning if it is too long to send."""
    if len(text) <= MAX_ADDRESS:
        link_to_copy(label, text, primary=primary)
    if warning := length_warning(text):
        show(Text(warning, "warning"))


def scenario_download(label: str = "Save the scenario as a file") -> None:
    scenario = session().address.scenario
    download(label, lambda: to_toml(scenario), scenario.name, ".toml")


def _battle_file(token: str) -> bytes:
    return game_to_file(game_from_token(token))


def leak_warnings(scenario: Scenario) -> list[Text]:
    """A warning wherever the GM's own words in the players' link name a secret."""
    return [Text(leak.text, "warning") for leak in leaks(scenario)] if isinstance(scenario, BattleScenario) else []


def _handout(*, leads: bool, promise: str) -> None:
    """The players' handout as a file and as a message. A battle's takes seconds, so it waits for a press."""
    address = session().address
    scenario, kind = address.scenario, "primary" if leads else "secondary"
    about = f"The briefing, their odds and each hero's cards{promise}. It opens anywhere, with no need of this app."
    show(Heading("The players' handout"), Text(about, "note"))
    found: Figures | None
    if isinstance(scenario, BattleScenario):
        question = answers.handout_figures(scenario, address.seed)
        if not was_pressed_for(question) and question.known() is None:
            make = partial(note_button_press, question)
            button("Make the handout", make, type=kind, icon=":material/description:")
            return
        found = worked_out(question, NO_LIMIT)
    else:
        found = harvest_figures(scenario)
    if not found:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Save the handout", partial(handout_page, found), scenario.name, "-handout.html", type=kind)
        copy_button("Copy it as a chat message", chat_message(found))
    if isinstance(scenario, BattleScenario):
        note("Send either one. Each player sends back a short line, which you paste on Start.")


def _players_link(text: str, reach: Reach, promise: str) -> None:
    show(Heading("The players' link"), Text(f"The briefing and their odds{promise}.", "note"))
    if reach in _LIMITED_REACH:
        note(_LIMITED_REACH[reach])
    pick_network("share")
    _link("Copy the players' link", text, primary=reach == "anywhere")


def share() -> None:
    """Leads with the players' link if that will reach them wherever they are, and otherwise with the handout."""
    current, players = session(), players_address()
    address, base = current.address, players.app
    with st.container(key="share", gap="xsmall"):
        players_look_on = current.page == "table" and address.is_turned_to_players
        warnings = [] if players_look_on else leak_warnings(address.scenario)
        promise = "" if players_look_on or warnings else ", with no notes or secrets in it"
        show(*warnings)
        theirs = link(address.scenario, base, players=True, seed=address.seed)
        if players.reach == "anywhere" and len(theirs) <= MAX_ADDRESS:
            _players_link(theirs, players.reach, promise)
            _handout(leads=False, promise=promise)
        else:
            _handout(leads=True, promise=promise)
            _players_link(theirs, players.reach, promise)
        if players_look_on:
            return
        show(Heading("The GM's link"), Text("All that you see here, secrets included.", "note"))
        _link("Copy the GM's link", addresses.address(base, current.page or "", address.whole_query))
        if address.pointer:
            note("The address above the page points into My battles, so it opens only in this browser.")
        show(Heading("A file"), Text("It holds your secrets too, and opens on the Start page.", "note"))
        scenario_download("Save the scenario")
        if address.table:
            download(
                "Save the battle so far", partial(_battle_file, address.table), address.scenario.name, "-battle.json"
            )
