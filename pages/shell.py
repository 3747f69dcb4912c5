"""What surrounds every page: the list of pages, the scripts, the messages, and the check that it suits the scenario."""

import gc
from functools import partial
from importlib.resources import files

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from warcouncil.pages.frame.header import Page, around_the_page, header, next_step
from warcouncil.pages.frame.reach import learn_frame_path
from warcouncil.pages.harvest import page as harvest
from warcouncil.pages.kit.answers import awaiting_answers
from warcouncil.pages.kit.browser import guard_gestures, keep_drafts, sync_storage, warn_when_out_of_touch
from warcouncil.pages.kit.display import link_to, load_styles, note, problem, show
from warcouncil.pages.kit.session import load_session, session
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.library.starters import example_for
from warcouncil.pages.player import page as player
from warcouncil.pages.player import sent_plan
from warcouncil.pages.prepare.armies import page as armies
from warcouncil.pages.prepare.heroes import page as heroes
from warcouncil.pages.prepare.plot import page as plot
from warcouncil.pages.prepare.rules import page as house_rules
from warcouncil.pages.preview import many, one_battle, what_if
from warcouncil.pages.preview.risk import page as risk
from warcouncil.pages.start import page as start
from warcouncil.pages.start.banners import library_banners
from warcouncil.pages.start.opening import SYSTEMS, open_scenario
from warcouncil.pages.start.server_copy import KEY_PARAMETER, offer_copy
from warcouncil.pages.table import page as table
from warcouncil.pages.table.rulings.edits_offer import offer_edits_while_preparing
from warcouncil.reports.blocks.document import Text
from warcouncil.server.workers.pool import pool
from warcouncil.text import as_markdown, plain

# In the order of the navigation, which is also the order in which each leads to the next.
PAGES = (
    Page("", "Start", None, start.page, start.STYLES),
    Page("armies", "Armies", "battle", armies.page, armies.STYLES, "Prepare", "build the armies"),
    Page("heroes", "Heroes", "battle", heroes.page, heroes.STYLES, "Prepare", "bring in the party"),
    Page("plot", "Plot", "battle", plot.page, plot.STYLES, "Prepare", "give the battle a plot"),
    Page("house-rules", "Rules", "battle", house_rules.page, house_rules.STYLES, "Prepare", "check the house rules"),
    Page("battle", "One battle", "battle", one_battle.page, one_battle.STYLES, "Preview", "watch one battle"),
    Page("batch", "Many", "battle", many.page, many.STYLES, "Preview", "see how it usually goes"),
    Page("risk", "Risk", "battle", risk.page, risk.STYLES, "Preview", "see what each hero risks"),
    Page("what-if", "What if", "battle", what_if.page, what_if.STYLES, "Preview", "tune the odds"),
    Page("table", "Table", "battle", table.page, table.STYLES, "Play", "run it at the table"),
    Page("harvest", "Harvest", "harvest", harvest.page, harvest.STYLES, step="build the clashes"),
    Page("plan", "A player's plan", None, sent_plan.page, sent_plan.STYLES, listed=False, bare=True),
)
_PLAYERS_ARRIVE_AT = ("risk", "harvest")  # a link that is cut short has lost the ending that marks it as theirs
_QUICKLY_READ = 60  # characters
_ICON = (files("warcouncil.pages") / "icon.svg").read_text("utf-8")


# What has been imported lives for good. Looking through it again for garbage would stall every visitor's page.
gc.freeze()


def main() -> None:
    pool()  # the workers start while the first page is drawn
    pages = {
        page.path: st.Page(partial(_run, page), title=page.title, url_path=page.path or "start", default=not page.path)
        for page in PAGES
    }
    chosen = st.navigation(list(pages.values()), position="hidden")
    here = next(page for page in PAGES if page.path == chosen.url_path)
    example = example_for(here.system or "battle")
    current = load_session(example)
    current.pages = pages
    if current.page is None and KEY_PARAMETER in st.query_params:  # `catch_up` takes it out of the address
        offer_copy(st.query_params[KEY_PARAMETER])
    current.catch_up(here.path, example)
    if (target := current.going_to) not in (None, here.path):
        st.switch_page(pages[str(target)], query_params=current.address.query)
    current.going_to = None

    load_styles(player.STYLES if _is_for_a_player(here) else here.styles)
    written = current.library.storage.written
    scripts = st.container(key="scripts")
    if not current.address.player:
        with scripts:  # before the page, so that an edit is stored however long the page takes
            sync_storage(listing=here.path in ("", "plan"))
    with around_the_page(partial(_other_scripts, scripts)):
        chosen.run()
    current.forget_old_buttons()
    if current.library.storage.written != written:  # the page itself kept something, such as a battle's outcome
        current.woken_by_script = True
        st.rerun()


def _other_scripts(place: DeltaGenerator) -> None:
    with place:
        _redraw_on_reconnecting()
        guard_gestures()
        keep_drafts()
        warn_when_out_of_touch()
        learn_frame_path()


@st.fragment(run_every=86_400)
def _redraw_on_reconnecting() -> None:
    """After a restart or a long sleep the server has forgotten this tab's widgets, and its first edit would be lost.

    The browser asks for a fresh page on reconnecting only if the page has a timer, which is all that this is.
    """


def _is_for_a_player(page: Page) -> bool:
    return session().address.player or (bool(session().bad_link) and page.path in _PLAYERS_ARRIVE_AT)


def _run(page: Page) -> None:
    current = session()
    if current.awaits_library:
        st.set_page_config("War Council", _ICON, layout="wide")
        note("Opening it from My battles…")
        return
    if current.bad_link and page.path in _PLAYERS_ARRIVE_AT:
        st.set_page_config("War Council", _ICON, layout="wide")
        player.link_did_not_open(current.bad_link)
        return
    scenario = current.address.scenario
    st.set_page_config(f"{page.title} · {plain(scenario.name)} · War Council", _ICON, layout="wide")
    if page.bare or current.address.player:
        _messages(for_the_gm=False)
        with awaiting_answers():
            _body(page)
        return
    listed = [each for each in PAGES if each.listed and each.system in (None, scenario.system)]
    top_line = header(page, listed)
    _messages(for_the_gm=True)
    with awaiting_answers(), top_line:
        _body(page)
    if page.group == "Prepare":
        with st.container(key="edits-offer"):
            offer_edits_while_preparing()
    next_step(page, listed)


def _body(page: Page) -> None:
    address = session().address
    with st.container(key=f"page-{page.path or 'start'}"):
        if address.player:
            player.page(address.scenario)
        elif page.system in (None, address.scenario.system):
            page.draw(address.scenario)
        else:
            _does_not_apply(page, str(page.system))


def _messages(*, for_the_gm: bool) -> None:
    current = session()
    # Always one container, so that a message coming or going does not move the widgets below it.
    with st.container(key="messages"):
        if current.bad_link:
            problem(f"This link did not open, so you are seeing “{current.address.scenario.name}”. {current.bad_link}")
        if for_the_gm:
            library_banners()
        for notice in current.notices_to_draw():
            st.toast(as_markdown(notice), duration="long" if len(notice) > _QUICKLY_READ else "short")


def _does_not_apply(page: Page, system: str) -> None:
    current = session()
    scenario = current.address.scenario
    other = SYSTEMS[scenario.system]
    show(Text(f"The {page.title} page is for {SYSTEMS[system]}, and “{scenario.name}” is for {other}.", "lead"))
    link_to("harvest" if scenario.system == "harvest" else "armies", "Go on with this scenario")
    if kept := next((entry for entry in current.library.entries() if entry.system == system), None):
        button(f"Go back to {as_markdown(kept.name)}", partial(current.open_entry, kept.id), "go back", type="primary")
    button(f"Open an example for {SYSTEMS[system]}", partial(open_scenario, example_for(system), page.path))
    note("Whatever you have changed stays in My battles, on the Start page.")
