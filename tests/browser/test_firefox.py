"""The main journeys, in Firefox."""

import warcouncil as wc
from tests.browser.firefox import FIREFOX, Window, firefox
from tests.browser.harness import PHONE
from tests.browser.screens import TELEVISION
from tests.skipping import need, only_in_ci

RIGHT_ARROW = "\ue014"  # as WebDriver names the key
FITS = "() => document.documentElement.scrollWidth <= innerWidth"


@only_in_ci
def test_a_battle_is_prepared_planned_for_and_played(server, tmp_path):
    need(FIREFOX, "Firefox")
    (sheet := tmp_path / "party.csv").write_text("Name,Attack,AC,HP\nZoë,5,16,80\nPip,3,14,60\n")
    with firefox() as browser:
        gm = Window(browser, wc.link(wc.load("even-field"), server.url).replace("/?", "/armies?")).settle()
        gm.type('input[aria-label="Leader"]', RIGHT_ARROW)
        assert wc.load(gm.evaluate("() => location.href")).allies.leader == wc.load("even-field").allies.leader + 1
        gm.press("Heroes")
        gm.press("Your own sheet")
        gm.upload(sheet)
        gm.press("Use this party")
        gm.press("Many")
        gm.until("() => document.querySelector('.js-plotly-plot svg, .wc .bar')")
        gm.press("Share")
        link = next(text for text in gm.texts("[data-testid=stCode] code") if "view=player" in text)
        gm.click("Copy the players' link")
        gm.sees("Copied")

        player = Window(browser, link, PHONE).settle()
        for words in ("Zoë", "Reserves", "Send this plan to the GM"):
            player.press(words)
        gm.visit(player.texts(".st-key-plan-link p")[0]).settle()
        gm.press("Add it to my battle")  # which My battles has kept
        assert wc.load(gm.evaluate("() => location.href")).heroes[0].tactics.engagement == "reserves"

        for words in ("Table", "Begin the battle", "Invite the table"):
            gm.press(words)
        join, watch = (text for text in gm.texts("[data-testid=stCode] code") if "?r=" in text)
        gm.press("Back to the battle")
        phone, television = Window(browser, join, PHONE), Window(browser, watch, TELEVISION)
        phone.click("Pip")
        phone.sees("Your orders")
        phone.visit(join)
        phone.click("Disengaged")
        phone.until("() => document.querySelector('[aria-pressed=true]').innerText.startsWith('Disengaged')")
        phone.click("Ready")
        gm.until("() => document.querySelector('.st-key-card-invite').innerText.includes('Ready')")
        gm.settle(-1).press("Play this turn for me")
        for screen in (phone, television):
            screen.sees("Turn 2")
            assert screen.evaluate(FITS)
        assert browser.errors == []
