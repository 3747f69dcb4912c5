"""What the kit does for every page: typing counts first, a double click acts once, sliders let a finger by."""

import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.slow_link import SlowLink
from tests.samples import PARTY, battle
from warcouncil.files.toml import from_toml

AWAIT_REST = """() => {
  const main = document.querySelector(".stMain");
  main.addEventListener("scrollend", () => (window.restedAt = main.scrollTop));
  return main.scrollTop;
}"""


def swipe(app, start, across, down):
    """Flicks a finger from the middle of `start`. It states each touch's time, so its speed is the same under load."""
    start.scroll_into_view_if_needed()
    box, screen = start.bounding_box(), app.page.context.new_cdp_session(app.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    began = time.time()
    for step, kind in enumerate(["touchStart", *["touchMove"] * 10, "touchEnd"]):
        points = [] if kind == "touchEnd" else [{"x": x + across * step / 10, "y": y + down * step / 10}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": began + step / 100})


def not_pressed(app):
    return app.page.get_by_role("status").filter(has_text="was not pressed")


def test_typed_text_counts_before_a_download_a_copy_or_a_link_by_touch_on_plain_http(finger):
    finger.page.add_init_script("addEventListener('load', () => delete Navigator.prototype.clipboard)")
    finger.open("", PARTY).box("Notes").fill("The ford is mined")
    with finger.page.expect_download() as download:
        finger.button("Save the scenario as a file").tap()
    assert from_toml(Path(download.value.path()).read_bytes()).notes == "The ford is mined"

    finger.box("Notes").fill("Twice over")
    assert finger.page.evaluate("navigator.clipboard") is None
    assert wc.load(finger.share().copied("Copy the GM's link")).notes == "Twice over"
    with finger.rerun():
        finger.page.keyboard.press("Escape")

    finger.box("Name").fill("x" * 81)
    finger.key("next-step").get_by_role("link").tap()
    expect(finger.page.get_by_role("alert")).to_contain_text("81 characters are too many")
    expect(finger.page.get_by_role("alert")).to_be_in_viewport()
    expect(not_pressed(finger)).to_have_text(
        "“Next: build the armies” was not pressed, because what you typed was not accepted."
    )

    finger.box("Name").fill("The ford")
    finger.go("Armies")
    assert finger.scenario.name == "The ford"


def test_a_grid_cell_counts_before_a_button_or_a_tab(app):
    app.open("house-rules", PARTY).box("Column 1, row 4").fill("7d 0r")
    app.press("Add a column")
    assert (app.scenario.chart.rows[0].cells[0].dice, app.scenario.chart.width) == (7, 7)
    app.box("Column 1, row 4").fill("8d 0r")
    assert b"8d 0r" in app.download("Save as CSV")
    app.box("Column 1, row 4").fill("9d 0r")
    app.tab("Gambits")
    assert app.scenario.chart.rows[0].cells[0].dice == 9


def test_a_double_click_acts_once_and_tabs_keep_their_place(app):
    champions = [{"name": name, "attack_bonus": 1} for name in "ABC"]
    app.open("armies", battle(enemy={"champions": champions}))
    app.page.get_by_role("tab", selected=True).focus()
    for _ in range(2):
        with app.rerun():
            app.page.keyboard.press("ArrowRight")
    expect(app.page.get_by_role("tab", name="Champions")).to_be_focused()

    with app.rerun():
        app.button("Remove").dblclick(delay=60)
    with app.rerun():
        app.button("Add a champion", app.key("allies")).dblclick(delay=60)
    for _ in range(2):
        app.press("Add a champion", app.key("allies"))
    assert [champion.name for champion in app.scenario.enemy.champions] == ["B", "C"]
    assert len(app.scenario.allies.champions) == 3
    expect(app.reload().page.get_by_role("tab", selected=True)).to_have_text("Champions")


def test_a_finger_scrolls_past_a_slider_or_slides_it_and_a_wide_one_can_be_typed(finger):
    finger.open("armies", battle())
    track = finger.page.get_by_role("group", name="Terrain").first
    track.scroll_into_view_if_needed()
    finger.page.wait_for_timeout(100)
    top = finger.page.evaluate(AWAIT_REST)
    swipe(finger, track, across=12, down=-150)
    assert finger.page.wait_for_function("window.restedAt").json_value() > top
    finger.type("Size, typed", 1234)
    assert finger.scenario == battle(allies={"size": 1234})
    expect(finger.slider("Size")).to_have_attribute("aria-valuetext", "1,234")
    finger.slide("Size", 1)
    expect(finger.box("Size, typed")).to_have_value("1500")

    with finger.rerun():
        swipe(finger, track, across=120, down=4)
    assert finger.scenario.allies.terrain == 20
    swipe(finger, track, across=-120, down=4)
    track.tap()  # while a page that had been flicked would still be moving
    expect(finger.slider("Terrain")).to_have_value("10")
    finger.sees("Terrain +10")
    assert finger.settle(0).scenario.allies.terrain == 10


def test_a_press_is_shielded_until_a_slow_server_has_answered_it(visitor, server, warm):
    with closing(SlowLink(server.port)) as link:
        app = visitor(link.url, browser=warm).open("armies", battle(), **{"armies-tab": "Champions"})
        link.round_trip = 1.5
        app.page.evaluate("""() => addEventListener("click", () => window.stillShielded = new Promise(
            done => setTimeout(() => done(document.querySelectorAll(".shield").length), 700)), true)""")
        app.press("Add a champion")
        assert app.page.evaluate("window.stillShielded") == 1


def test_held_presses_act_in_order_and_one_that_cannot_says_why(visitor, server, warm):
    with closing(SlowLink(server.port)) as link:
        ogre = battle(enemy={"champions": [{"name": "Ogre", "attack_bonus": 1}]})
        app = visitor(link.url, browser=warm).open("armies", ogre, **{"armies-tab": "Champions"})
        app.box("Name").fill("Troll")
        with app.rerun(), link.stalled():
            app.button("Add a champion", app.key("allies")).click()
            app.button("Add a champion", app.key("enemy")).click()
            app.page.get_by_role("tab", name="Names").click()
            app.button("Remove").click()
        scenario = app.scenario
        assert (len(scenario.allies.champions), len(scenario.enemy.champions)) == (1, 2)
        assert scenario.enemy.champions[0].name == "Troll"
        expect(not_pressed(app)).to_have_text("“Remove” was not pressed, because the page changed first.")

        app.box("Commander").fill("Vane")
        with link.stalled():
            app.link("Heroes").click()
            app.page.evaluate("() => { const now = Date.now; let calls = 0; Date.now = () => now() + 31000 * calls++ }")
            expect(not_pressed(app)).to_contain_text("“Heroes” was not pressed, because the server has not answered")
        app.sees("under Vane")


def test_a_help_mark_shows_its_help_and_leaves_its_switch_alone(finger):
    finger.open("armies", PARTY)
    switch = finger.page.locator(".stCheckbox").filter(has_text="Commander killed").first
    mark = switch.get_by_test_id("stTooltipIcon")
    mark.scroll_into_view_if_needed()
    finger.page.wait_for_timeout(300)  # a scroll would close the help
    mark.tap()
    expect(finger.page.get_by_test_id("stTooltipContent")).to_be_visible()
    for press in (mark.tap, mark.click, lambda: mark.get_by_role("button").press("Space")):
        press()
        finger.slide("Terrain", 1)
        assert not finger.scenario.allies.commander_killed
    finger.tick("Commander killed")
    assert finger.scenario.allies.commander_killed


def test_the_pencil_opens_a_box_that_is_ready_to_type_in(finger):
    finger.open("armies", PARTY).key("name-panel").get_by_role("button").first.tap()
    expect(finger.box("The battle's name")).to_be_focused()
    finger.page.keyboard.type("Karn")
    with finger.rerun():
        finger.page.keyboard.press("Enter")
    assert finger.scenario.name == "Karn"
