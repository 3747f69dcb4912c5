"""What Start says of the server's copy of My battles, and the ways to open, move and erase that copy."""

import re
from functools import partial

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import address
from warcouncil.pages.frame.reach import players_address
from warcouncil.pages.kit.browser import link_to_copy
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import card, download, note, qr_code, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import button
from warcouncil.reports.blocks.document import Heading, Text
from warcouncil.server.copies.store import copies
from warcouncil.server.store.database import database_url
from warcouncil.server.store.keys import is_key, new_key
from warcouncil.server.store.refusals import UnavailableError
from warcouncil.text import counted

KEY_PARAMETER = "my-battles"  # of the link that opens a copy

_OFFERED = State("")  # the key in a link that has been opened here, until the GM answers
_PANEL = State("")  # "link", "replace" or "erase" while that is open
_MAY_BE_ERASED = "A browser may erase them, as Safari does after a week without a visit."
_EXPORT = "Export them for a spare copy."
_DEAD_LINK = (
    "This link opens no battles. It may have been replaced, erased or cut short. Get it again on the other device."
)
_LIMITED_REACH = {
    "this computer": "It opens only in other browsers on this computer. For a phone on your network, start War Council "
    "with “warcouncil --host 0.0.0.0”.",
    "this network": "It opens only on your own network, while War Council is running.",
}


def offer_copy(text: str) -> None:
    """Has Start ask whether to open the copy whose key this text starts with."""
    _OFFERED.set(re.sub(r"\s", "", text[:200])[:48].lower() or "none")
    session().going_to = ""


def ask_about_offered_copy() -> None:
    """Asks first, because whoever made the link would be given this browser's battles too."""
    key, library = _OFFERED.get(), session().library
    if not library.storage.loaded or key in ("", library.storage.copy.key):
        return

    def take_it_up() -> None:
        try:
            opens = is_key(key) and copies().opens(key)
        except UnavailableError:
            raise WarCouncilError("This server cannot open copies of My battles just now. Try again later.") from None
        if not opens:
            raise WarCouncilError(_DEAD_LINK)
        library.storage.move_copy(key)
        _OFFERED.clear()

    own = len(library.entries())
    joining = f"The {counted(own, 'battle')} in this browser, and any" if own else "Any battle"
    with card("offered-copy", gap="xsmall"):
        show(
            Heading("Open your battles on this device?"),
            Text(f"{joining} that you make here will join those from the other device, secrets included."),
            Text("Go on only if the link is your own, as anyone who has it can read and change them all.", "note"),
        )
        with row():
            button("Open my battles here", take_it_up, type="primary")
            button("Not now", _OFFERED.clear, "not the offered copy")


def where_they_are_kept() -> None:
    """Says how safe My battles is, and offers the export and the copy's link."""
    library = session().library
    copy, has_any = library.storage.copy, bool(library.storage.texts)
    if copy.move_trouble:
        show(Text(f"That was not done. {copy.move_trouble}", "warning"))
    if not has_any and not (copy.key or copy.is_ended or copy.trouble):
        return
    show(_how_they_are_kept())
    with row():
        if has_any:
            download("Export them all", library.export, "my-battles", ".json")
        if copy.is_ended:
            button("Keep a copy on this server", lambda: library.storage.move_copy(new_key()))
        elif copies().is_on and (copy.key or not (copy.trouble or library.storage.trouble)):
            button("Open on another device", _toggle_link, icon=":material/devices:")
    if copy.key and _PANEL.get() and not library.storage.is_moving_copy:
        with card("copy-link", gap="xsmall"):
            {"link": _link, "replace": _ask_to_replace, "erase": _ask_to_erase}[_PANEL.get()]()


def _toggle_link() -> None:
    session().library.storage.wants_key = True
    _PANEL.set("" if _PANEL.get() else "link")


def _how_they_are_kept() -> Text:
    storage = session().library.storage
    copy = storage.copy
    if storage.trouble:  # a banner says which, and the copy has only what the browser has stored
        return Text(f"What this browser cannot store is kept nowhere else. {_EXPORT}", "warning")
    if copy.trouble and not storage.texts:
        return Text(f"The battles in the server's copy have not come yet. {copy.trouble}", "warning")
    if not copies().is_on:
        return Text(f"They are kept in this browser only. {_MAY_BE_ERASED} {_EXPORT}", "warning")
    if copy.is_ended:
        why = "the server's copy was erased, or its link was replaced"
        return Text(f"They are kept in this browser only, as {why}. {_MAY_BE_ERASED} {_EXPORT}", "warning")
    if copy.trouble:
        return Text(f"The server's copy of them is not in step with this browser. {copy.trouble} {_EXPORT}", "warning")
    if _disk_is_wiped():
        return Text(f"This host loses its copy of them whenever it restarts. {_MAY_BE_ERASED} {_EXPORT}", "warning")
    if copy.lacks_cookie:
        how = "To get them back from this server's copy, bookmark the link under “Open on another device”."
        return Text(f"{_MAY_BE_ERASED} {how}", "warning")
    return Text(
        "They are kept in this browser, and in a copy on this server that brings them back if it forgets.", "note"
    )


def _disk_is_wiped() -> bool:
    """Whether the copy is in a file on Streamlit Community Cloud, the one host that is known by its frame."""
    where = players_address()
    return where.screens != where.app and str(database_url()).startswith("sqlite")


def _link() -> None:
    where = players_address()
    link = address(where.app, "", {KEY_PARAMETER: session().library.storage.copy.key})
    show(Text("This link opens all your battles, with their secrets, and can change them. Keep it from the players."))
    if where.reach in _LIMITED_REACH:
        note(_LIMITED_REACH[where.reach])
    qr_code(link, "A QR code of the link to My battles")
    link_to_copy("Copy the link", link)
    with row():
        button("Replace the link", partial(_PANEL.set, "replace"), type="tertiary")
        button("Erase the server's copy", partial(_PANEL.set, "erase"), type="tertiary")


def _ask_to_replace() -> None:
    others = "Your other devices keep the battles that they have, and need the new link to stay in step."
    _confirm(f"The old link will open nothing. {others}", "Replace it", new_key())


def _ask_to_erase() -> None:
    _confirm(
        "Each of your devices keeps its own battles, but no copy is kept, and the link opens nothing.", "Erase it", ""
    )


def _confirm(outcome: str, label: str, key: str) -> None:
    def move() -> None:
        session().library.storage.move_copy(key)
        _OFFERED.clear()
        _PANEL.set("link" if key else "")

    show(Text(outcome))
    with row():
        button(label, move, type="primary")
        button("Leave it", partial(_PANEL.set, "link"))
