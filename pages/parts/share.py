"""Getting scenarios in and out: links, files and the shelf."""

import streamlit as st

from warcouncil.pages.kit.display import download, note, show
from warcouncil.pages.kit.session import session
from warcouncil.reports.document import Heading, Text
from warcouncil.scenario.files import Scenario, to_toml
from warcouncil.scenario.links import LOCAL, MAX_ADDRESS, address, link

SYSTEMS = {"battle": "A War Over Battles", "harvest": "A Harvest of Men"}


def open_scenario(scenario: Scenario, page: str | None = None) -> None:
    """Opens it and goes to this page, or else to its own system's."""
    current = session()
    current.open(scenario)
    current.going_to = page if page is not None else "harvest" if scenario.system == "harvest" else None
    current.notices.append(f"Opened “{scenario.name}”.")


def _base() -> str:
    """The app's address as the browser sees it, which behind a proxy only the browser knows."""
    return (st.context.url or LOCAL).rstrip("/").removesuffix(f"/{session().page}")


def share() -> None:
    view, base = session().view, _base()
    own = address(base, session().page or "", view.query)
    with st.container(key="share", gap="xsmall"):
        show(Heading("The GM's link"), Text("All that you see here, secrets included.", "note"))
        st.code(own, language=None)
        show(Heading("The players' link"), Text("No notes, champions' names or modifiers' labels are in it.", "note"))
        st.code(link(view.scenario, base, players=True), language=None)
        if len(own) > MAX_ADDRESS:
            show(Text("This link is over 8 KB, which some servers refuse. Send the file instead.", "warning"))
        elif base.partition("://")[2].startswith(("localhost", "127.")):
            note("These links open only where War Council runs on the reader's own machine, until you host it.")
        download("Save the scenario as a file", lambda: to_toml(view.scenario), view.scenario.name, ".toml")
