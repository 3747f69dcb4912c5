"""Getting scenarios in and out: links, files and the shelf."""

from urllib.parse import urljoin

import streamlit as st

from warcouncil.pages.kit.browser import copy_button
from warcouncil.pages.kit.display import download, note, show
from warcouncil.pages.kit.session import session
from warcouncil.reports.document import Heading, Text
from warcouncil.scenario.files import Scenario, to_toml
from warcouncil.scenario.links import LOCAL, address, length_warning, link

SYSTEMS = {"battle": "A War Over Battles", "harvest": "A Harvest of Men"}


def open_scenario(scenario: Scenario, page: str | None = None) -> None:
    """Opens it and goes to this page, or else to its own system's."""
    current = session()
    current.open(scenario)
    current.going_to = page if page is not None else "harvest" if scenario.system == "harvest" else None
    current.notices.append(f"Opened “{scenario.name}”.")


def app_address() -> str:
    """The address of the app's first page, ending in a slash. Behind a proxy only the browser knows its host."""
    url = (st.context.url or LOCAL).rstrip("/")
    base_path = st.get_option("server.baseUrlPath").strip("/")
    if base_path:  # Streamlit's `url` loses the end of a base path that looks like a page's name
        return urljoin(url, f"/{base_path}/")
    return url.removesuffix(f"/{session().page}") + "/"


def _link(label: str, text: str) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.code(text, language=None)
        copy_button(label, text)


def share() -> None:
    view, base = session().view, app_address()
    own = address(base, session().page or "", view.query)
    with st.container(key="share", gap="xsmall"):
        show(Heading("The GM's link"), Text("All that you see here, secrets included.", "note"))
        _link("Copy the GM's link", own)
        show(Heading("The players' link"), Text("No notes, champions' names or modifiers' labels are in it.", "note"))
        _link("Copy the players' link", link(view.scenario, base, players=True, seed=view.seed))
        if warning := length_warning(own):
            show(Text(warning, "warning"))
        elif base.partition("://")[2].startswith(("localhost", "127.")):
            note("These links open only where War Council runs on the reader's own machine, until you host it.")
        download("Save the scenario as a file", lambda: to_toml(view.scenario), view.scenario.name, ".toml")
