import json
import random

from playwright.sync_api import expect

import warcouncil as wc
from tests.samples import PARTY, battle
from warcouncil.files.links.addresses import MAX_ADDRESS


def entry(app, name):
    return app.page.locator('[class*="st-key-entry-"]').filter(has=app.page.get_by_text(name, exact=True))


def listed(app):
    return app.key("my-battles").locator('[class*="st-key-entry-"] .name bdi')


def test_work_outlasts_its_tab_and_a_second_tab_and_can_be_managed(phone, visitor, warm):
    phone.open("", battle(name="Ford")).go("Armies")
    other = visitor(phone.base, browser=warm).visit(phone.page.url)
    phone.slide("Magic", 2)
    other.sees("Magic +2")
    other.slide("Troops", 1)
    phone.sees("Troops +1")
    expect(phone.page).to_have_url(other.page.url)
    other.open("", battle(name="Bridge", allies={"troops": 1}))
    other.page.evaluate("localStorage.setItem('warcouncil.battle.bad', '{')")
    other.page.close()

    phone.open()
    expect(listed(phone)).to_have_text(["Bridge", "Ford"])
    phone.sees("1 entry cannot be read")
    phone.press("More", entry(phone, "Bridge"))
    phone.box("New name").fill("Keep")
    phone.press("Rename")
    phone.press("More", entry(phone, "Ford"))
    phone.press("Delete")
    expect(listed(phone)).to_have_text(["Keep"])
    phone.press("Undo")
    export = phone.download("Export them all")
    phone.press("Open", entry(phone, "Ford"))
    phone.sees("Magic +2")
    assert phone.scenario == battle(name="Ford", allies={"magic": 2, "troops": 1})

    phone.forget_battles()
    phone.open().upload("my-battles.json", export)
    expect(listed(phone)).to_have_text(["Keep", "Ford"])
    phone.press("Carry on")
    phone.sees("Troops +1")
    assert phone.scenario == battle(name="Keep", allies={"troops": 1})


def test_a_long_address_points_into_my_battles_and_full_storage_says_so(app):
    rng = random.Random(1)
    notes, briefing = ("".join(chr(rng.randrange(0x400, 0x4FF)) for _ in range(3900)) for _ in range(2))
    long = wc.change(PARTY, notes=notes, briefing=briefing)
    app.open("armies", long).slide("Magic", 1)
    pointer = app.page.url
    assert (list(app.query), len(pointer) < 100) == (["mine"], True)
    app.reload().share().sees("Magic +1")
    expect(app.key("share")).to_contain_text("Send the file instead")
    assert b"magic = 1" in app.download("Save the scenario")
    app.page.keyboard.press("Escape")

    app.page.evaluate(
        "() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }"
    )
    app.slide("Magic", 1)
    app.sees("storage is full")
    assert (app.scenario, len(app.page.url) > MAX_ADDRESS) == (wc.change(long, allies={"magic": 2}), True)
    (stored,) = app.page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('warcouncil.battle.'))")
    assert json.loads(app.page.evaluate("key => localStorage[key]", stored))["name"] == PARTY.name

    app.forget_battles()
    app.visit(pointer).sees("is kept in the browser that made it")


def test_back_leaves_the_page_of_an_opened_battle_and_then_the_battle(app):
    app.open("", PARTY).press("Open", app.key("card-bundled-border-war"))
    for _ in range(2):
        app.back()
    assert app.scenario == PARTY


def test_each_box_keeps_its_own_draft_and_one_that_is_too_long_is_kept_too(app):
    app.open("", PARTY).box("Notes").fill("The hag is Pip's aunt")
    app.open("plot", PARTY).tab("Briefing")
    app.type("What the players are told", "x" * 4001)
    app.type("Your notes, which they never see", "Mined")
    app.reload()
    expect(app.box("What the players are told")).to_have_value("x" * 4001)
    app.sees("the limit is 4,000")
    app.open("", PARTY)
    expect(app.box("Notes")).to_have_value("The hag is Pip's aunt")


def test_a_draft_outlasts_a_reload_a_tap_only_ends_typing_and_back_offers_the_edit_again(finger):
    finger.open("armies", battle()).box("Size, typed").fill("1234")
    finger.reload()
    expect(finger.slider("Size")).to_have_attribute("aria-valuetext", "1,234")

    finger.box("Size, typed").fill("2345")
    with finger.rerun():
        finger.page.get_by_role("group", name="Terrain").first.tap()
    assert finger.scenario == battle(allies={"size": 2345})

    finger.back()
    finger.press("Restore my edits")
    with finger.rerun():
        finger.page.get_by_role("button", name="Change the name").tap()
    finger.box("The battle's name").fill("Ford")
    finger.page.touchscreen.tap(5, 600)
    expect(finger.page.get_by_role("heading", level=1)).to_have_text("Ford")
    assert finger.scenario == battle(name="Ford", allies={"size": 2345})
