from contextlib import closing

import warcouncil as wc
from tests.browser.harness import serving
from tests.browser.slow_link import SlowLink
from tests.samples import PARTY, battle
from warcouncil.text import percent


def test_the_whole_trip_and_then_the_link_as_a_new_servers_first_request(app, visitor):
    app.open("", PARTY).go("Armies")
    app.sees("60.6%")
    app.slide("Magic", 1, app.key("allies"))
    stronger = wc.change(PARTY, allies={"magic": 1})
    app.sees(percent(wc.odds(stronger).allies, places=1))
    app.sees("d20 +2: Leader +1, Magic +1")

    app.go("Battle")
    app.type("Seed", 7)
    app.press("Another battle")
    story = app.text
    assert app.lead == repr(wc.battle(stronger, 7, 2)).partition("\n")[0]
    app.go("Batch")
    app.sees(percent(wc.simulate(stronger, seed=7).allies))
    app.go("Battle")
    app.button("Share").click()
    link = app.page.get_by_test_id("stCode").last.inner_text()

    with serving() as new:
        friend = visitor(new.url).visit(link.replace(app.base, new.url))
        assert (friend.scenario, friend.text) == (stronger, story)


def test_the_address_survives_back_reload_and_a_restart(visitor):
    with serving() as first:
        app = visitor(first.url).open("armies", PARTY)
        app.slide("Terrain", 2, app.key("enemy"))
        app.tab("Options")
        app.tab("Armies")
        app.back()
        assert (app.scenario.enemy.terrain, app.slider("Terrain", app.key("enemy")).input_value()) == (1, "1")
        app.reload().sees("Terrain +1")
        runs = app.page.evaluate("window.runs")
    with serving(port=first.port):
        app.settle(runs)
        app.slide("Troops", 1, app.key("allies"))
        assert app.scenario == wc.change(PARTY, enemy={"terrain": 1}, allies={"troops": 1})


def test_ten_quick_key_presses_over_a_slow_link_lose_no_edit(visitor, server):
    with closing(SlowLink(server.port)) as link:
        app = visitor(link.url).open("armies", battle())
        link.round_trip = 0.4
        app.slider("Terrain").focus()
        for pause in (30, 250, 60, 300, 30, 220, 400, 30, 260, 230):
            app.page.keyboard.press("ArrowRight")
            app.page.wait_for_timeout(pause)
        app.link("What if").click()  # with the old address in it
        app.sees("How often should the allies win?")
        assert app.scenario.allies.terrain == 10
