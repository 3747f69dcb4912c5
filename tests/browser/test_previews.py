"""Many battles and One battle, as a GM goes from one to the other."""

from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.harness import PHONE
from warcouncil.reports.blocks.palette import COLOURS


def rgb(colour):
    return "rgb({}, {}, {})".format(*bytes.fromhex(colour[1:]))


def test_from_many_battles_to_the_tale_of_one_on_a_dark_phone(visitor, server, warm):
    siege = wc.load("the-siege")
    app = visitor(server.url, PHONE, "dark", warm).open("batch", siege, battles=1000)
    app.sees("How often each event happens")
    expect(app.page.locator(".js-fill").first).to_have_css("fill", rgb(COLOURS["enemy"].dark))

    app.tab("Figures")
    interval = app.page.locator("td .interval").first
    expect(interval).to_be_hidden()
    app.tick("Show intervals")
    expect(interval).to_be_visible()
    assert app.fits()

    app.button("The greatest comeback").click()
    app.sees("Another battle")
    number = wc.simulate(siege, 1000).find("comeback")
    app.sees(wc.battle(siege, 1, number).tale.split("\n")[0])
    app.press("Another battle")
    app.sees(wc.battle(siege, 1, number + 1).tale.split("\n")[-1])
    expect(app.page.locator(".hero.card")).to_have_count(len(siege.heroes))
    app.tab("The arithmetic")
    app.reload().sees("d20")
    assert app.fits()
