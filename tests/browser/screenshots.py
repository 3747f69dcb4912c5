"""Redraws the manual's pictures."""

import warcouncil as wc
from tests.browser.harness import PHONE, ROOT, App, chromium, serving
from tests.table.play import AUTO, until
from warcouncil.table.game import Game
from warcouncil.table.questions import AskGambit
from warcouncil.table.saving import game_to_token

IMAGES = ROOT / "docs" / "images"


def main():
    with serving() as server, chromium() as browser:
        desk = App(browser, server.url, {"width": 1200, "height": 720})
        desk.open("armies", wc.load("last-stand")).screenshot(IMAGES / "armies.png")
        desk.open("battle", wc.load("last-stand"), battle=4).screenshot(IMAGES / "battle.png")
        phone = App(browser, server.url, PHONE, "dark")
        phone.open("risk", hero="Wren").screenshot(IMAGES / "risk-phone.png")
        offer = until(Game.begin(wc.load("the-crossing"), seed=1).play(AUTO), AskGambit)
        phone.open("table", t=game_to_token(offer)).screenshot(IMAGES / "table-phone.png")


if __name__ == "__main__":
    main()
