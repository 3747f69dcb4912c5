"""Share: the links and files that take a battle to other people."""

from functools import partial

import streamlit as st

from warcouncil.files.links import addresses
from warcouncil.files.links.addresses import MAX_ADDRESS, length_warning, link
from warcouncil.pages.frame.reach import pick_network, players_address
from warcouncil.pages.kit.browser import copy_button
from warcouncil.pages.kit.display import download, note, show
from warcouncil.pages.kit.session import session
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario, to_toml
from warcouncil.scenario.plot.warnings import leaks
from warcouncil.table.saves.format_2 import game_from_token, game_to_file


def _link(label: str, text: str, *, primary: bool = False) -> None:
    """A link beside its copy button, and a warning if it is too long to send."""
    if len(text) <= MAX_ADDRESS:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.code(text, language=None)
            copy_button(label, text, primary=primary)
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


def share() -> None:
    current, players = session(), players_address()
    address, base = current.address, players.app
    with st.container(key="share", gap="xsmall"):
        if players.reach == "this computer":
            note(
                "These links open only on this computer. For phones on your network, start War Council with "
                "“warcouncil --host 0.0.0.0”."
            )
        elif players.reach == "this network":
            note("These links open only on your own network, while War Council is running.")
        pick_network("share")
        players_look_on = current.page == "table" and address.is_turned_to_players
        warnings = [] if players_look_on else leak_warnings(address.scenario)
        promise = "" if players_look_on or warnings else ", with no notes or secrets in it"
        show(Heading("The players' link"), Text(f"The briefing and their odds{promise}.", "note"), *warnings)
        _link("Copy the players' link", link(address.scenario, base, players=True, seed=address.seed), primary=True)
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
