"""Sampled figures arrive without moving anything or disturbing what is being typed."""

from contextlib import closing, contextmanager

import psutil
import pytest
from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.harness import App
from tests.samples import battle
from tests.table.play import until
from warcouncil.files.links.addresses import to_token
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_to_token

CROSSING = wc.load("the-crossing")
# Each has a seed that no other test uses, so its figures are not yet known.
PAGES = {
    "armies": (f"s={to_token(CROSSING)}&seed=7001", "Size, typed"),
    "heroes": (f"s={to_token(CROSSING)}&seed=7002", "New hero's name"),
    "table": (f"t={game_to_token(until(Game.begin(CROSSING, 7003, own_dice=True), q.AskDice))}", "What the d20 shows"),
}
PLACES = """() => [...document.querySelectorAll(".stMain :is(input, button, a)")]
  .filter(control => control.checkVisibility())
  .map(control => {
    const { x, y } = control.getBoundingClientRect();
    return [control.ariaLabel ?? control.textContent, Math.round(x), Math.round(y)];
  })"""


@contextmanager
def workers_paused(server):
    workers = psutil.Process(server.pid).children()
    for worker in workers:
        worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            worker.resume()


@pytest.fixture(scope="module")
def with_workers(server, warm):
    """The server, which starts its workers for its first visitor."""
    with closing(App(warm, server.url)) as first:
        first.open("armies", battle())
    return server


@pytest.mark.parametrize("path", PAGES)
def test_figures_arrive_while_a_box_is_being_typed_in(app, with_workers, path):
    query, label = PAGES[path]
    with workers_paused(with_workers):
        app.page.goto(f"{app.base}/{path}?{query}")
        app.page.wait_for_function("window.runs > 1 && document.querySelector('html[data-stored] .awaiting')")
        expect(app.page.get_by_test_id("stSkeleton")).to_have_count(0)
        app.page.evaluate("document.fonts.ready")
        box = app.box(label)
        box.fill("1")
        box.press_sequentially("3")
        box.press("ArrowLeft")
        places, without_figures = app.page.evaluate(PLACES), app.text
    app.settle(0)
    assert app.text.count("%") > without_figures.count("%")
    assert app.page.evaluate(PLACES) == places
    app.page.keyboard.press("2")
    expect(box).to_have_value("123")


# Streamlit sends its requests from a timer, and with each goes all that has happened since the timer was set.
DELAY_THE_SECOND_REQUEST = """() => {
  const start = setTimeout, sent = window.asked;
  window.delayed = [];
  window.setTimeout = (act, ms, ...more) =>
    window.asked > sent && ms === 0 && String(act).includes("sendUpdateWidgetsMessage")
      ? delayed.push(act) : start(act, ms, ...more);
  window.release = () => { window.setTimeout = start; for (const act of delayed) act(); };
}"""


@pytest.mark.parametrize("control", ["button", "box"])
def test_what_is_done_in_the_instant_that_the_page_asks_for_its_figures_is_drawn(app, with_workers, control):
    app.open("battle", CROSSING, seed=7004 + len(control))
    with workers_paused(with_workers):
        app.page.evaluate(DELAY_THE_SECOND_REQUEST)
        app.button("Another battle").click()
        app.page.wait_for_function("delayed.length")
        if control == "button":
            app.button("Another battle").evaluate("button => button.click()")
        else:
            app.box("Battle").fill("3")
            app.box("Battle").press("Enter")
        app.page.evaluate("release()")
        app.page.wait_for_function("location.search.includes('battle=3')", timeout=10_000)
    app.settle(0)


def test_the_board_of_odds_never_goes_blank_during_an_edit(app):
    app.open("armies", CROSSING, seed=7004)
    app.page.evaluate("""() => {
      window.fewestRows = 3;
      const count = () => (window.fewestRows = Math.min(window.fewestRows, document.querySelectorAll(".odds").length));
      new MutationObserver(count).observe(document.body, { subtree: true, childList: true });
    }""")
    app.slide("Terrain", 8)
    assert app.page.evaluate("window.fewestRows") == 3
