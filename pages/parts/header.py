"""The GM's navigation: one line above every page, and the step that follows it."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import streamlit as st

from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import watch
from warcouncil.pages.parts.share import share
from warcouncil.reports.pieces import icon_html
from warcouncil.text import as_html


class Page(NamedTuple):
    path: str
    title: str
    system: str | None  # None suits both
    draw: Callable[[Any], None]
    group: str = ""  # Prepare, Preview or Play
    step: str = ""  # what the link to it says at the foot of the page before
    listed: bool = True  # whether the navigation links to it
    bare: bool = False  # whether it is drawn with none of the GM's navigation
    own_address: bool = False  # whether its address holds no scenario, and is left for the page itself to read


def _link(page: Page, label: str = "", **options: Any) -> None:
    current = session()
    st.page_link(current.pages[page.path], label=label or page.title, query_params=current.view.query, **options)


def header(here: Page, pages: Sequence[Page]) -> None:
    """The scenario's name, links to the `pages`, and Share. On a narrow screen the links fold into a menu."""
    name = as_html(session().view.scenario.name)
    with st.container(key="masthead", horizontal=True, wrap=False, vertical_alignment="center", gap="small"):
        st.html(f'<div class="wc"><h1 title="{name}">{icon_html("swords")}<bdi>{name}</bdi></h1></div>')
        # It names the page, so it is drawn anew, and so closed, on each.
        st.html(f'<details class="wc menu"><summary>{icon_html("menu")}{here.title}</summary></details>')
        with st.container(key="pages", horizontal=True, vertical_alignment="center", gap=None):
            for group, members in groupby(pages, lambda page: page.group):
                with st.container(key=f"group-{group}", horizontal=True, vertical_alignment="center", gap=None):
                    if group:
                        st.html(f'<p class="group">{group}</p>', width="content")
                    for page in members:
                        with st.container(key="here" if page == here else None, width="content"):
                            _link(page)
        options = {"icon": ":material/ios_share:", "type": "tertiary", "on_change": "rerun", "key": "share-panel"}
        panel = watch("share panel", lambda is_open: None, st.popover, "Share", **options)
        if panel.open:  # making the links would slow every redraw
            with panel:
                share()
    st.html(f'<h2 class="unseen">{here.title}</h2>')


def next_step(here: Page, pages: Sequence[Page]) -> None:
    if here in pages[:-1]:
        following = pages[pages.index(here) + 1]
        with st.container(key="next-step", horizontal=True, horizontal_alignment="right"):
            _link(following, f"Next: {following.step}", icon=":material/arrow_forward:", icon_position="right")
