"""My battles outlives the browser's storage, and reaches other devices."""

import json
import os
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.community_cloud import FramedApp, community_cloud
from tests.browser.harness import PHONE, serving
from tests.browser.test_my_battles import entry, listed
from tests.samples import battle
from warcouncil.server.store.keys import new_key

_WIPE = "() => { localStorage.clear(); Storage.prototype.setItem = () => {} }"  # or this page would refill it
_ALL_COPIED = """() => {
  const { agreed = {} } = JSON.parse(localStorage["warcouncil.copy"] ?? "{}");
  const ids = Object.keys(localStorage).filter(key => key.startsWith("warcouncil.battle."));
  return ids.length > 0 && ids.every(key => agreed[key.split(".")[2]]);
}"""


def copied(app):
    """Waits until the server has some version of each of the tab's battles."""
    app.page.wait_for_function(_ALL_COPIED)
    return app


def look_again(app):
    """What coming back to the tab does."""
    app.page.evaluate("dispatchEvent(new Event('visibilitychange'))")


def sends(app):
    """Waits until the server has answered an offer of some change."""
    return app.page.expect_response(
        lambda answer: "/exchange" in answer.url and answer.request.post_data_json["changes"]
    )


def link_from(app):
    app.press("Open on another device")
    return app.key("card-copy-link").locator("code").inner_text()


def test_battles_come_back_after_a_wipe_and_two_devices_keep_in_step(visitor, server):
    desktop = copied(visitor(server.url).open("armies", battle(name="Ford")))
    desktop.page.evaluate(_WIPE)
    expect(listed(desktop.open())).to_have_text(["Ford"])
    link = link_from(desktop)

    phone = copied(visitor(server.url, PHONE).open("armies", battle(name="Bridge"))).visit(link)
    phone.sees("The 1 battle in this browser")
    assert "my-battles" not in phone.query
    with sends(phone):
        phone.press("Open my battles here")
    expect(listed(phone)).to_have_text(["Bridge", "Ford"])
    look_again(desktop)
    expect(listed(desktop)).to_have_text(["Bridge", "Ford"])

    for app in (phone, desktop):
        app.press("Open", entry(app, "Ford"))
    with sends(phone):
        phone.slide("Magic", 1)
    look_again(desktop)
    desktop.sees("Magic +1")

    desktop.page.route("**/my-battles/*", lambda route: route.abort())
    with sends(phone):
        phone.slide("Magic", 1)
    desktop.slide("Troops", 1)
    desktop.page.unroute("**/my-battles/*")
    look_again(desktop)
    desktop.sees("Two of your devices changed this battle")
    assert desktop.scenario == battle(name="Ford", allies={"magic": 1, "troops": 1})
    desktop.press("Open the other one")
    assert desktop.scenario == battle(name="Ford (other version)", allies={"magic": 2})

    desktop.go("Start")
    desktop.press("Replace the link")
    with sends(desktop):
        desktop.press("Replace it")
    expect(desktop.key("card-copy-link").locator("code")).not_to_have_text(link)
    phone.visit(link).sees("its link was replaced")
    phone.press("Open my battles here")
    phone.sees("This link opens no battles")

    desktop.press("Erase the server's copy")
    desktop.press("Erase it")
    desktop.sees("They are kept in this browser only")
    expect(listed(desktop)).to_have_count(3)
    desktop.page.evaluate(_WIPE)
    desktop.open().sees("the server's copy was erased")
    expect(listed(desktop)).to_have_count(0)


def test_on_a_host_that_drops_cookies_and_wipes_its_disk_nothing_is_lost(browser, tmp_path):
    with community_cloud(tmp_path) as cloud, browser.new_context(ignore_https_errors=True) as context:
        gm = FramedApp(context, cloud.url)
        copied(gm.open("armies", battle(name="Ford")))
        gm.window.goto("about:blank")
        cloud.restart()
        with sends(gm):
            gm.open().sees("This host loses its copy of them whenever it restarts")
        link = link_from(gm)
        assert link.startswith(f"{cloud.url}/?my-battles=")

        gm.page.evaluate(_WIPE)
        expect(listed(gm.open())).to_have_text(["Ford"])
        gm.forget_battles()
        gm.visit(link).press("Open my battles here")
        expect(listed(gm)).to_have_text(["Ford"])


def test_with_no_database_the_browser_keeps_them_alone_and_start_says_so(visitor, tmp_path):
    (tmp_path / "file").touch()
    broken = {"WARCOUNCIL_DATABASE": f"sqlite:///{tmp_path}/file/tables.sqlite3"}
    with serving("--base-path", "council", env=os.environ | broken) as server:
        gm = visitor(f"{server.url}/council").open("armies", battle(name="Ford"))
        gm.open().sees("database cannot be used just now")
        assert json.loads(gm.download("Export them all"))["battles"][0]["name"] == "Ford"


@pytest.mark.parametrize(
    ("offer", "kind", "status"),
    [
        ({}, "text/plain", 415),
        ({"key": "short"}, "application/json", 422),
        ({"changes": {"../x": "1"}}, "application/json", 422),
        ({"changes": {"a": "\0"}}, "application/json", 422),
        ({"changes": {"a": "\ud800"}}, "application/json", 422),
        ({"changes": {"a": "x" * 1_000_000}}, "application/json", 422),
    ],
)
def test_a_bad_offer_is_refused_and_sets_no_cookie(server, offer, kind, status):
    body = json.dumps({"key": new_key(), "device": "a"} | offer).encode()
    with pytest.raises(HTTPError) as refused:
        urlopen(Request(f"{server.url}/my-battles/exchange", body, {"Content-Type": kind}), timeout=60)
    with refused.value as answer:
        assert (answer.code, answer.headers["Set-Cookie"]) == (status, None)


def test_making_the_copy_does_not_redraw_the_page_under_a_press(visitor, server):
    gm = visitor(server.url).open()
    held = []
    gm.page.route("**/my-battles/*", lambda route: held.append(route))
    with gm.page.expect_request("**/my-battles/*"):
        gm.upload("ford.toml", b'name = "Ford"')
    asked = gm.page.evaluate("window.asked")
    gm.page.unroute_all()  # which lets the held request go on
    assert copied(gm).page.evaluate("new Promise(done => requestAnimationFrame(() => done(window.asked)))") == asked
    assert "my-battles=" in link_from(gm)
