"""The offer to bring in the party of another of My battles."""

from functools import partial

import streamlit as st

from warcouncil.files.links.addresses import from_token
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.library.entry import Entry
from warcouncil.reports.blocks.document import Text
from warcouncil.reports.blocks.pieces import Span
from warcouncil.scenario.data import battle_only
from warcouncil.scenario.edits.party import with_party_of
from warcouncil.text import listed

_MOST_OFFERED = 8


def other_parties() -> None:
    """Lists the latest battles that have heroes, if there are any besides the one on screen."""
    current = session()
    own_id = current.keeper.entry.id if current.keeper.entry else ""
    entries = [each for each in current.library.entries() if each.system == "battle" and each.party]
    others = [entry for entry in entries if entry.id != own_id]
    with st.container():  # one slot, so that nothing moves when My battles has been read
        if not others:
            return
        with st.expander("Bring the party from another of My battles"):
            note("They come rested, and take the place of the heroes here.")
            for entry in others[:_MOST_OFFERED]:
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    show(Span(entry.name, style="name"), Text(listed(entry.party), "note"))
                    button("Bring them", partial(_bring, entry), f"bring party {entry.id}")


def _bring(entry: Entry) -> None:
    current = session()
    current.edit(with_party_of, battle_only(from_token(entry.address["s"]), "A party"))
    current.redraw()
    current.notices.append(f"The party of “{entry.name}” is here. Back undoes it.")
