"""What surrounds every page: the list of pages, the header, and the check that a page suits the scenario."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Any, NamedTuple

import streamlit as st

from warcouncil.pages import (
    armies,
    batch,
    battle,
    harvest,
    heroes,
    house_rules,
    player,
    plot,
    risk,
    start,
    table,
    what_if,
)
from warcouncil.pages.kit.browser import guard_gestures
from warcouncil.pages.kit.display import link_to, load_styles, problem, show
from warcouncil.pages.kit.session import resume, session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.parts.share import SYSTEMS, open_scenario, share
from warcouncil.reports.document import Text
from warcouncil.scenario.loading import load
from warcouncil.text import as_html, as_markdown, plain


class Page(NamedTuple):
    path: str
    title: str
    system: str | None  # None suits both
    draw: Callable[[Any], None]
    bare: bool = False  # for the players: it is not in the GM's navigation, and is drawn without it


PAGES = (
    Page("", "Start", None, start.page),
    Page("armies", "Armies", "battle", armies.page),
    Page("heroes", "Heroes", "battle", heroes.page),
    Page("plot", "Plot", "battle", plot.page),
    Page("battle", "Battle", "battle", battle.page),
    Page("batch", "Batch", "battle", batch.page),
    Page("risk", "Risk", "battle", risk.page),
    Page("what-if", "What if", "battle", what_if.page),
    Page("table", "Table", "battle", table.page),
    Page("harvest", "Harvest", "harvest", harvest.page),
    Page("house-rules", "House rules", "battle", house_rules.page),
)
EXAMPLES = {"battle": "even-field", "harvest": "border-war"}
_ASSETS = files("warcouncil.pages")
_ICON = (_ASSETS / "icon.svg").read_text("utf-8")


def main() -> None:
    pages = {
        page.path: st.Page(partial(_run, page), title=page.title, url_path=page.path or "start", default=not page.path)
        for page in PAGES
    }
    chosen = st.navigation(list(pages.values()), position="hidden")
    here = next(page for page in PAGES if page.path == chosen.url_path)
    example = load(EXAMPLES[here.system or "battle"])
    current = resume(example)
    current.pages = pages
    current.catch_up(here.path, example)
    if (target := current.going_to) not in (None, here.path):
        st.switch_page(pages[str(target)], query_params=current.view.query)
    current.going_to = None
    load_styles()
    with st.container(key="scripts"):
        guard_gestures()
    chosen.run()


@st.fragment(run_every="1d")
def _redraw_on_reconnecting() -> None:
    """After a restart or a long sleep the server has forgotten this tab's widgets, and its first edit would be lost.

    The browser asks for a fresh page on reconnecting only if the page has a timer, which is all that this is.
    """


def _run(page: Page) -> None:
    current = session()
    scenario = current.view.scenario
    st.set_page_config(f"{page.title} · {plain(scenario.name)} · War Council", _ICON, layout="wide")
    if not (page.bare or current.view.player):
        _header(page)
    # Always one container, so that a message coming or going does not move the widgets below it.
    with st.container(key="messages"):
        if current.bad_link:
            problem(f"This link did not open, so you are seeing “{scenario.name}”. {current.bad_link}")
        while current.notices:
            st.toast(as_markdown(current.notices.pop(0)), duration="long")
        _redraw_on_reconnecting()
    with st.container(key=f"page-{page.path or 'start'}"):
        if current.view.player:
            player.page(scenario)
        elif page.system in (None, scenario.system):
            page.draw(scenario)
        else:
            _does_not_apply(page, str(page.system))


def _header(page: Page) -> None:
    current = session()
    with st.container(key="masthead", horizontal=True, wrap=False, vertical_alignment="center"):
        st.html(f'<p class="brand">War Council</p><h1><bdi>{as_html(current.view.scenario.name)}</bdi></h1>')
        if page.path:  # the Start page has it in the open
            with st.popover("Share", icon=":material/link:"):
                share()
    with st.container(key="pages", horizontal=True, gap="xxsmall"):
        for linked in PAGES:
            if not linked.bare:
                st.page_link(current.pages[linked.path], query_params=current.view.query)
        st.html(f'<h2 class="unseen">{page.title}</h2>', width=1)


def _does_not_apply(page: Page, system: str) -> None:
    current = session()
    scenario = current.view.scenario
    other = SYSTEMS[scenario.system]
    show(Text(f"The {page.title} page is for {SYSTEMS[system]}, and “{scenario.name}” is for {other}.", "lead"))
    link_to("harvest" if scenario.system == "harvest" else "armies", "Go on with this scenario")
    if kept := next((kept for kept in current.shelf if kept.system == system), None):
        button(f"Go back to {as_markdown(kept.name)}", partial(current.open, kept), "unshelve", type="primary")
    example = load(EXAMPLES[system])
    button(f"Open an example for {SYSTEMS[system]}", partial(open_scenario, example, page.path))
    show(Text("Whatever you have changed is set aside, and the Start page can bring it back.", "note"))
