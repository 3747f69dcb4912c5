"""The GM's navigation: one line above every page, and the step that follows it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.files.loading import bundled
from warcouncil.pages.frame.share import share
from warcouncil.pages.kit.controls import set_value
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import watch
from warcouncil.reports.blocks.pieces import icon_html
from warcouncil.text import Html


class Page(NamedTuple):
    path: str
    title: str
    system: str | None  # None suits both
    draw: Callable[[Any], None]
    styles: tuple[str, ...]  # the style sheets that it needs, as paths under pages/
    group: str = ""  # Prepare, Preview or Play
    step: str = ""  # what the link to it says at the foot of the page before
    listed: bool = True  # whether the navigation links to it
    bare: bool = False  # whether it is drawn with none of the GM's navigation


def _link(page: Page, label: str = "", **options: Any) -> None:
    current = session()
    st.page_link(current.pages[page.path], label=label or page.title, query_params=current.address.query, **options)


def header(here: Page, pages: Sequence[Page]) -> AbstractContextManager[None]:
    """Makes room here for a line with the scenario's name, links to the `pages`, and Share.

    The line is drawn `around_the_page` by the result. Enter it within `awaiting_answers`, as Share asks a question.
    """
    line = st.container(key="masthead", horizontal=True, wrap=False, vertical_alignment="center", gap="small")
    return around_the_page(partial(_masthead, line, here, pages))


@contextmanager
def around_the_page(draw: Callable[[], object]) -> Iterator[None]:
    """Calls `draw` before the page on its first run. Later runs call it after, as its last output is still shown."""
    if session().just_arrived:
        draw()
        yield
        return
    try:
        yield
    except Exception:
        draw()
        raise
    draw()


def _links(here: Page, pages: Sequence[Page]) -> None:
    with st.container(key="pages", horizontal=True, vertical_alignment="center", gap=None):
        for group, members in groupby(pages, lambda page: page.group):
            if group:
                st.html(Html('<p class="group">{}</p>').format(group), width="content")
            for page in members:
                with st.container(key="here", width="content") if page == here else nullcontext():
                    _link(page)


def _masthead(line: DeltaGenerator, here: Page, pages: Sequence[Page]) -> None:
    """Draws the line. On a narrow screen its links fold into a menu."""
    scenario = session().address.scenario
    # Above My battles, an example's name would look as if it had taken the place of one's own work.
    only_an_example = not here.path and scenario in bundled().values()
    name = "War Council" if only_an_example else scenario.name
    with line:
        title = Html('<h1 title="{name}">{icon}<bdi>{name}</bdi></h1>').format(name=name, icon=icon_html("swords"))
        st.html(Html('<div class="wc">{}<h2 class="unseen">{}</h2></div>').format(title, here.title))
        if not only_an_example:
            _rename(scenario.name)
        st.html(
            Html('<details class="wc menu"><summary>{}{}</summary></details>').format(icon_html("menu"), here.title)
        )
        _links(here, pages)
        options = {"icon": ":material/ios_share:", "type": "tertiary", "on_change": "rerun", "key": "share-panel"}
        panel = watch("share panel", lambda is_open: None, st.popover, "Share", **options)
        if panel.open:  # making the links would slow every redraw
            with panel:
                share()


def _rename(name: str) -> None:
    def rename(typed: str) -> None:
        set_value(("name",), typed)
        session().redraw()  # the page may show the name in a box too

    options = {"icon": ":material/edit:", "type": "tertiary", "on_change": "rerun", "key": "name-panel"}
    panel = watch("name panel", lambda is_open: None, st.popover, "Change the name", **options)
    if panel.open:
        with panel:
            watch("header name", rename, st.text_input, "The battle's name", value=name)


def next_step(here: Page, pages: Sequence[Page]) -> None:
    if here in pages[:-1]:
        following = pages[pages.index(here) + 1]
        with st.container(key="next-step", horizontal=True, horizontal_alignment="right"):
            _link(following, f"Next: {following.step}", icon=":material/arrow_forward:", icon_position="right")
