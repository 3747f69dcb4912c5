"""Redraws the manual's pictures."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import warcouncil as wc
from tests.browser.harness import PHONE, ROOT, App, chromium, serving
from tests.browser.jupyter import notebook_in_jupyterlab, run_cell
from tests.table.play import AUTO, until
from warcouncil.table.game import Game
from warcouncil.table.questions import AskGambit
from warcouncil.table.saves.format_2 import game_to_token

IMAGES = ROOT / "docs" / "images"


def explorer(browser):
    with TemporaryDirectory() as folder:
        notebook = Path(shutil.copy(ROOT / "notebooks" / "gm-prepares-a-battle.ipynb", folder))
        with notebook_in_jupyterlab(browser, notebook, {"width": 1400, "height": 1300}) as page:
            run_cell(page, 0).get_by_text("Won by the garrison").first.wait_for()
            page.wait_for_timeout(700)
            page.locator(".jp-CodeCell").first.screenshot(path=IMAGES / "explorer.png")


def main():
    crossing = wc.load("the-crossing")
    with serving() as server, chromium() as browser:
        explorer(browser)
        desk = App(browser, server.url, {"width": 1280, "height": 800})
        desk.open("armies", crossing).screenshot(IMAGES / "armies.png")
        desk.open("battle", crossing, battle=4).screenshot(IMAGES / "battle.png")
        game = Game.begin(crossing, seed=1).play(AUTO).play(AUTO)
        desk.open("table", t=game_to_token(game)).screenshot(IMAGES / "table.png")
        phone = App(browser, server.url, PHONE, "dark")
        phone.visit(wc.link(crossing, server.url, players=True))
        with phone.rerun():
            phone.key("tap-hero-0").click()
        phone.screenshot(IMAGES / "risk-phone.png")
        offer = until(game, AskGambit)
        phone.open("table", t=game_to_token(offer)).screenshot(IMAGES / "table-phone.png")


if __name__ == "__main__":
    main()
