"""Redraws the manual's pictures."""

import warcouncil as wc
from tests.browser.harness import PHONE, ROOT, App, chromium, serving

IMAGES = ROOT / "docs" / "images"


def main():
    with serving() as server, chromium() as browser:
        desk = App(browser, server.url, {"width": 1200, "height": 720})
        desk.open("armies", wc.load("last-stand")).screenshot(IMAGES / "armies.png")
        desk.open("battle", wc.load("last-stand"), battle=4).screenshot(IMAGES / "battle.png")
        phone = App(browser, server.url, PHONE, "dark")
        phone.open("risk", hero="Wren").screenshot(IMAGES / "risk-phone.png")
        phone.go("Table")
        for label in ("Begin the battle", "Roll the armies", "Everyone, in order"):
            phone.press(label)
        phone.page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 130)")
        phone.screenshot(IMAGES / "table-phone.png")


if __name__ == "__main__":
    main()
