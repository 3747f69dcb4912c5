"""Results and typed dice, on the GM's page, the phones and the big screen."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.screens import TELEVISION, Screen
from tests.browser.slow_link import SlowLink
from tests.samples import hero
from tests.table.play import ROLL, always, events, typed
from warcouncil.rules.battle import events as ev
from warcouncil.server.store.keys import in_groups, new_key
from warcouncil.server.store.tables import shared_tables
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_token

TRIO = always("0d 1r FIGHT", *(hero(name, group="Wall") for name in ("Ada", "Bo", "Cy")))
AT_THE_CHART = typed(Game.begin(TRIO, 1, own_dice=True).play(ROLL), 10, 10).play(mv.Act())


class Shared:
    """A table in the test server's database, with no GM's page."""

    def __init__(self, game):
        self.key = new_key()
        self.table = shared_tables().invite(self.key, game)

    def act(self, move):
        shared_tables().act(self.key, move, shared_tables().read(self.key).revision)


@pytest.fixture
def slow(server):
    with closing(SlowLink(server.port)) as link:
        yield link


def chart_dice(game):
    return [face for rolled in events(game, ev.ChartRolled) for face, *_ in rolled.rolls]


def test_the_gm_can_type_dice_before_their_boxes_are_drawn(visitor, warm, slow):
    gm = visitor(slow.url, browser=warm).open("table", t=game_to_token(AT_THE_CHART))
    expect(gm.box("What the d20 shows")).to_be_focused()
    with slow.stalled():
        gm.page.keyboard.type("7\n12\n1")
    gm.sees("Cy: the chart roll")
    gm.page.keyboard.type("5\n")
    gm.sees("FIGHT: Ada, Bo and Cy")
    assert chart_dice(game_from_token(gm.settle(-1).query["t"])) == [7, 12, 15]


def test_the_cursor_waits_for_a_box_whose_script_comes_late(app):
    held = []
    app.page.route("**/TextInput.*.js", lambda route: held.append(route))
    app.page.goto(f"{app.base}/table?t={game_to_token(AT_THE_CHART)}")
    expect(app.key("dice")).to_be_attached()
    app.page.wait_for_timeout(1500)
    held[0].continue_()
    expect(app.box("What the d20 shows")).to_be_focused()


def test_a_phone_joins_by_its_code_and_can_type_dice_before_their_boxes_are_drawn(browser, slow):
    shared = Shared(AT_THE_CHART)
    with closing(Screen(browser, f"{slow.url}/join")) as phone:
        for code, answer in (("wrong", "No table has this link"), (in_groups(shared.table.join_code), "Who are you?")):
            phone.page.get_by_label("The code on the GM's invitation").fill(code)
            phone.button("Open").tap()
            phone.sees(answer)
        phone.tap("Ada")
        phone.page.get_by_label("What the d20 shows").focus()
        with slow.stalled():
            phone.page.keyboard.type("7\n12\n1")
        phone.sees("Cy: the chart roll")
        phone.page.keyboard.type("5\n")
        phone.sees("FIGHT: Ada, Bo and Cy")
    assert chart_dice(shared_tables().read(shared.key).game) == [7, 12, 15]


def test_the_big_screen_plays_results_in_order_and_keeps_twenty_heroes_readable(browser, server):
    heroes = [hero(f"Hero number {place}") for place in range(20)]
    shared = Shared(Game.begin(always("1d 1r", *heroes), 1).play(ROLL))
    with closing(Screen(browser, f"{server.url}/screen?r={shared.table.screen_code}", TELEVISION)) as television:
        page, playing = television.page, television.page.locator(".playing")
        expect(playing.locator(".scores b")).to_have_count(2)
        page.clock.install()
        page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
        shared.act(mv.Act())
        while "Hero number 0 rolled" not in playing.inner_text():
            page.clock.run_for(30)
        page.clock.run_for(900)
        expect(playing).to_contain_text("Hero number 1 rolled")
        page.clock.run_for(60_000)
        expect(playing).to_contain_text("Hero number 19 rolled")
        expect(page.locator(".hero").last).to_be_in_viewport(ratio=1)
        sizes = page.locator(".hero .name, .playing .title").evaluate_all(
            "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
        )
        assert (len(sizes), min(sizes) >= TELEVISION["height"] / 36) == (21, True)


def test_a_phone_sized_table_page_keeps_the_result_beside_the_question(finger):
    finger.open("table", t=game_to_token(Game.begin(TRIO, 1)))
    finger.press("Roll the armies")
    finger.press("Ada, Bo and Cy: act")
    finger.press("Roll the FIGHT")
    expect(finger.key("dock").get_by_text("a FIGHT against a nameless champion")).to_be_in_viewport()
