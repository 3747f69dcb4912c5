"""What every page says about My battles, for as long as it is so."""

from functools import partial

import streamlit as st

from warcouncil.pages.kit.display import show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.library.entry import Entry
from warcouncil.pages.library.keeper import WHERE_SET_ASIDE
from warcouncil.pages.start.entry_words import state_of
from warcouncil.reports.blocks.document import Text

_STORAGE_TROUBLES = {
    "full": "This browser's storage is full, so your latest changes are not kept in My battles. "
    "On the Start page, export your battles, then delete some and erase them.",
    "refused": "This browser does not let War Council store anything, so My battles lasts only until you reload. "
    "Save your work with Share, or export it on the Start page.",
}
_WHY_A_COPY = {
    "tabs": "This tab has gone on in a copy, because another tab changed the same thing in “{name}”",
    "opening": "This is kept as a copy, because My battles has another version of “{name}”",
}


def library_banners() -> None:
    current = session()
    if trouble := current.library.storage.trouble:
        show(Text(_STORAGE_TROUBLES[trouble], "warning"))
    if not (entry := current.keeper.entry):
        return
    if current.keeper.is_behind:
        _undone_by_back(entry)
    elif entry.original and (original := current.library.get(entry.original.id)) and not original.deleted:
        _is_a_copy(entry, original, _WHY_A_COPY[entry.original.parted_by])
    elif entry.other_version and (other := current.library.get(entry.other_version)) and not other.deleted:
        _changed_on_two_devices(other)


def _open_facing_the_same_way(entry_id: str) -> None:
    """Opens the entry. A screen that is turned to the players stays so."""
    current = session()
    current.open_entry(entry_id, screen=current.address.screen, invitation=current.address.invitation)


def _undone_by_back(entry: Entry) -> None:
    current = session()
    with st.container(horizontal=True, vertical_alignment="center"):
        show(Text("Back has undone some of your edits.", "warning"))
        button("Restore my edits", partial(_open_facing_the_same_way, entry.id), type="primary", icon=":material/redo:")
        button("Leave them undone", lambda: current.keeper.stay_behind(current.address))


def _is_a_copy(copy: Entry, original: Entry, why: str) -> None:
    current = session()

    def switch() -> None:
        current.library.delete(copy.id)
        _open_facing_the_same_way(original.id)
        current.notices.append(f"The copy is kept {WHERE_SET_ASIDE}.")

    unseen = " The players do not see this copy." if original.is_shared and not copy.is_shared else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        show(Text(f"{why.format(name=original.name)} ({state_of(original)}).{unseen}", "warning"))
        button("Switch to the other one", switch, type="primary")
        button("Keep both", current.keeper.keep_both)


def _changed_on_two_devices(other: Entry) -> None:
    why = "Two of your devices changed this battle before either heard of the other."
    with st.container(horizontal=True, vertical_alignment="center"):
        show(Text(f"{why} The earlier change is kept in “{other.name}”.", "warning"))
        button("Open the other one", partial(_open_facing_the_same_way, other.id))
        button("Keep both", session().keeper.keep_both)
