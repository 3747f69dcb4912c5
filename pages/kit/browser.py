"""The small scripts of our own that run in the page. Users' text reaches them only as data."""

from dataclasses import dataclass
from pathlib import PurePath

import streamlit as st
from markupsafe import escape
from streamlit.components.v2.types import ComponentRenderer

from warcouncil.pages.kit.markup import script
from warcouncil.pages.kit.session import session
from warcouncil.pages.library.storage import StorageReport
from warcouncil.reports.blocks.document import Block, Piece
from warcouncil.text import Html


def component(path: str) -> ComponentRenderer:
    """Registers the script at this path under `pages/`, and returns the function that puts it on a page."""
    return st.components.v2.component(f"warcouncil_{PurePath(path).stem}", js=script(path), isolate_styles=False)


_COPY = component("kit/copy.js")
_DRAFTS = component("kit/drafts.js")
_GESTURES = component("kit/gestures.js")
_IN_TOUCH = component("kit/in_touch.js")
_STORAGE = component("library/storage.js")


@dataclass(frozen=True)
class ToCopy(Piece):
    """Unseen text for a copy button, which unlike the button itself can be filled in later."""

    id: str
    text: str = ""

    def html(self) -> Html:
        # Only its markup is escaped, as the marks that `as_chat` puts around right-to-left words must be copied too.
        return Html('<pre id="{}" hidden>{}</pre>').format(self.id, escape(self.text))

    def in_words(self) -> list[Block]:
        return []


def copy_button(
    label: str, text: str | ToCopy, *, name: str = "", primary: bool = False, stretch: bool = False
) -> None:
    """A button that copies `text`, on plain http too. Two on a page with one label each need a `name`."""
    source = {"text": text} if isinstance(text, str) else {"id": text.id}
    _COPY(
        key=f"copy-{name or label}".replace("_", "-"),  # Streamlit reserves double underscores in these keys
        data={"label": label, "primary": primary} | source,
        width="stretch" if stretch else "content",
    )


def link_to_copy(label: str, link: str, *, primary: bool = False) -> None:
    """A link on one line, beside a `copy_button`."""
    with st.container(key=f"link-to-copy-{label}", horizontal=True, wrap=False, vertical_alignment="center"):
        st.code(link, language=None)
        copy_button(label, link, primary=primary)


def guard_gestures() -> None:
    """Runs gestures.js, and answers the numbered pings by which it learns that an edit has arrived."""
    current = session()

    def answer() -> None:
        current.last_ping = st.session_state["gestures"].get("ping") or current.last_ping
        current.woken_by_script = True

    data = {"answered": current.last_ping, "showing": f"{current.page} {current.openings}"}
    _GESTURES(key="gestures", data=data, on_ping_change=answer)


def warn_when_out_of_touch() -> None:
    """Runs in_touch.js, which shows a banner while the server cannot be reached."""
    _IN_TOUCH(key="in-touch")


def keep_drafts() -> None:
    """Runs drafts.js, so that text still being typed outlasts a reload."""
    _DRAFTS(key="drafts")


def sync_storage(*, listing: bool) -> None:
    """Runs storage.js. Another tab's changes to the open entry show at once, and to any while the page is `listing`."""
    current = session()

    def hear() -> None:
        if report := st.session_state["storage"].get("report"):
            current.reports.append(StorageReport.model_validate(report))
        current.woken_by_script = True

    data = current.library.storage.orders() | {"listing": listing, "bookmark": current.keeper.bookmark}
    _STORAGE(key="storage", data=data, on_report_change=hear)
