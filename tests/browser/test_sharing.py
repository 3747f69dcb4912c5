"""A GM, phones and a big screen at one table."""

import json
import os
import re
import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import warcouncil as wc
from tests.browser.harness import free_port, serving
from tests.browser.proxies import NGINX
from tests.browser.screens import TELEVISION, Screen, invite
from tests.browser.test_every_page import audit
from tests.browser.test_hosting import manuals_nginx
from tests.samples import hero
from tests.skipping import need, only_in_ci
from tests.table.play import always
from warcouncil.server.screens.routes import COOKIE
from warcouncil.server.store.keys import new_key
from warcouncil.server.store.tables import Visitor, shared_tables
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_token

SEED = 7_654_321_987
WREN = "Wren <b>&amp;"
# The allies win by two points a turn, so it lasts two turns.
FORD = always(
    "1d 1r FIGHT",
    hero("Ada", group="Wall"),
    hero(WREN, group="Wall", spell_slots=[2]),
    hero("Cy"),
    notes="HUSH, a note",
    rules={"spell_slots": True},
    allies={"name": "League", "modifiers": [{"label": "HUSH, a label", "value": 20}], "leader": 3, "terrain": 15},
    enemy={
        "name": "Duchy",
        "break_point": 4,
        "modifiers": [{"label": "HUSH", "value": 3, "from_turn": 9, "secret": True}],
    },
    events=[{"name": "HUSH, an event", "text": "HUSH", "secret": True, "when": {"turn": 9}}],
)


@pytest.fixture
def screen(browser):
    screens = []

    def screen(*args, **options):
        screens.append(Screen(browser, *args, **options))
        return screens[-1]

    yield screen
    for each in screens:
        each.close()


def begin(gm):
    return invite(gm.open("table", t=game_to_token(Game.begin(FORD, SEED))))


def game_of(gm):
    return game_from_token(gm.query["t"])


def caught_up(gm, words):
    """Waits until the GM's page has drawn what a player did."""
    gm.sees(words)
    gm.settle(-1)


def audit_screens(*screens):
    for each in screens:
        assert each.page.evaluate("document.documentElement.scrollWidth") <= each.page.viewport_size["width"]
        found = Axe().run(each.page).response["violations"]
        assert [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]] == []


def test_four_browsers_play_a_whole_battle_and_go_on_to_the_next(app, screen):
    gm = app
    join, watch = begin(gm)
    entry = gm.page.evaluate("Object.values(localStorage).find(text => text.includes('table key'))")
    key = json.loads(entry)["private"]["table key"]
    ada, wren, television = screen(join), screen(join, scheme="dark"), screen(watch, TELEVISION, "dark")
    ada.tap("Ada")
    expect(wren.button("Ada")).to_be_disabled()
    audit_screens(wren)
    wren.tap(WREN)
    expect(gm.key("card-invite")).to_contain_text(WREN)
    gm.settle(-1).press("Show the link")
    gm.sees("warcouncil --host 0.0.0.0")
    assert "HUSH" not in gm.text
    audit(gm)
    gm.press("Back to the battle")

    # Orders. Cy has no phone, so the GM gives his; and the GM's typing outlasts the players' orders.
    gm.tick("Reserves", gm.key("order-2"))
    ada.tap("Heavily Engaged")
    expect(wren.button("Heavily Engaged")).to_have_attribute("aria-pressed", "true")
    expect(gm.key("order-0").get_by_role("radio", name="Heavy")).to_be_checked()
    wren.tap("Level 2")
    caught_up(gm, "spends a level 2 slot")
    gm.press("Rule or fix")
    box = gm.key("card-rulings").locator("input[type=number]").first
    box.fill("77")
    wren.tap("Ready")
    ada.sees(f"{WREN} is ready")
    television.sees("Choosing…")
    caught_up(gm, "Ready")
    assert box.input_value() == "77"
    gm.press("Back to the battle")
    audit_screens(ada, wren, television)

    # The group's FIGHT, which either may answer, with their own dice.
    gm.press("Roll the armies")
    gm.press(f"Ada and {WREN}: act")
    television.sees("FIGHT")
    gm.press("Undo")
    gm.tick("We roll our own dice")
    gm.press(f"Ada and {WREN}: act")
    for face in (12, 9):
        ada.page.get_by_label("What the d20 shows").fill("21")
        ada.tap("Enter")
        ada.sees("A d20 cannot show 21")
        ada.page.get_by_label("What the d20 shows").fill(str(face))
        wren.page.get_by_text("Play another hero").tap()
        wren.tap("Cy" if face == 12 else "Stop playing Cy")
        wren.page.get_by_text("Play another hero").tap()
        expect(ada.page.locator("[data-send*='Cy']")).to_have_count(0 if face == 12 else 1)
        assert ada.tap("Enter") == 200  # what she had typed is still there
    expect(gm.page).to_have_url(re.compile(f"t={shared_tables().read(key).token}"))
    gm.settle(-1)
    gm.tick("We roll our own dice")
    wren.sees("FIGHT")
    audit_screens(wren)
    wren.tap("Roll the FIGHT")
    caught_up(gm, "Cy: act")
    assert [move.faces for move in game_of(gm).moves if isinstance(move, mv.Dice)] == [(12,), (9,)]

    # A phone that is out of touch says so, and comes back to its seat and the present turn.
    ada.context.set_offline(True)
    ada.sees("Out of touch")
    gm.press("Play this turn for me")
    ada.context.set_offline(False)
    ada.sees("Turn 2")
    wren.page.reload()
    wren.tap("Disengaged")
    expect(gm.key("order-0").get_by_role("radio", name="Disengaged")).to_be_checked()
    gm.settle(-1).reload().sees("Choosing…")
    gm.press("Play it out")
    for each in (ada, wren, television):
        each.sees("XP")
    assert game_of(gm).record.winner == "allies"
    audit_screens(ada, television)

    secrets = ["HUSH", str(SEED), key, gm.query["t"][:30]]
    for each in (ada, wren, television):
        received = "".join(each.received)
        assert "XP" in received
        assert [secret for secret in secrets if secret in received] == []
        assert [url for url in each.asked if not url.startswith(gm.base)] == []
    assert join.partition("=")[2] not in "".join(television.received)

    gm.button("Continue the war").click()
    gm.press("On to the next battle")
    gm.press("Begin the battle")
    ada.sees(f"Orders for Ada and {WREN}")

    gm.button("Seats and links").click()
    gm.press("Free Ada's seat")
    ada.sees("The GM freed your seat, so you are no longer playing Ada.")
    gm.button("Seats and links").click()
    gm.press("Replace the links")
    gm.press("Yes, replace them")
    television.sees("No table has this link")


def test_a_seat_outlasts_the_loss_of_either_the_cookie_or_the_storage(server, screen):
    tables, key = shared_tables(), new_key()
    code = tables.invite(new_key(), Game.begin(FORD, SEED)).join_code
    tables.sit(Visitor(code, key), "Cy")
    cy = screen("about:blank")  # a phone whose key is only in its cookie
    cy.context.add_cookies([{"name": COOKIE, "value": key, "domain": "127.0.0.1", "path": "/join", "httpOnly": True}])
    cy.page.goto(f"{server.url}/join/?r={code}")
    for lose in (cy.context.clear_cookies, lambda: cy.page.evaluate("localStorage.clear()")):
        cy.sees("Your orders")
        lose()
        cy.page.reload()
    assert cy.tap("Reserves") == 200
    assert [(each["path"], each["value"]) for each in cy.context.cookies()] == [("/join", key)]

    ada = screen("about:blank")  # and one that stores nothing
    ada.page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })")
    ada.page.goto(f"{server.url}/join?r={code}")
    ada.tap("Ada")
    ada.context.clear_cookies()
    ada.page.reload()
    assert ada.tap("Reserves") == 200


def test_a_wordy_ending_is_whole_and_readable_on_a_television(server, screen):
    game = Game.begin(wc.load("the-crossing"), 3).play(mv.Auto(to_the_end=True))
    television = screen(f"{server.url}/screen?r={shared_tables().invite(new_key(), game).screen_code}", TELEVISION)
    television.sees("The end")
    television.page.wait_for_function(  # the page's policy lets only a function be asked again
        """() => document.fonts.status === "loaded" && [...document.querySelectorAll("#parts > div")].every(
          part => part.scrollHeight <= part.clientHeight + 1 && parseFloat(getComputedStyle(part).fontSize) >= 12)"""
    )


def test_the_gm_plays_on_when_the_database_is_lost_and_invites_again(visitor, warm, screen, tmp_path):
    folder = tmp_path / "data"
    with serving(env=os.environ | {"WARCOUNCIL_DATABASE": f"sqlite:///{folder}/tables.sqlite3"}) as server:
        gm = visitor(server.url, browser=warm)
        cy = screen(begin(gm)[0])
        cy.tap("Cy")
        gm.page.goto("about:blank")  # orders wait for a GM who is away
        cy.tap("Reserves")
        gm.page.go_back()
        expect(gm.key("order-2").get_by_role("radio", name="Reserves")).to_be_checked()

        away = folder.rename(tmp_path / "away")
        folder.write_text("in the way")
        cy.sees("Out of touch")
        caught_up(gm, "If you move now, you play on alone")
        gm.press("Play this turn for me")
        gm.sees("You are playing on alone")
        folder.unlink()
        away.rename(folder)
        cy.sees("Live")
        gm.reload().sees("Turn 2")  # the table's older battle does not replace the GM's
        invite(gm, "Invite again")
        cy.sees("Turn 2")

        backup = (folder / "tables.sqlite3").read_bytes()
        gm.press("Roll the armies")
        (folder / "tables.sqlite3").write_bytes(backup)
        gm.reload().sees("older than your battle")
        gm.sees("Everyone, in order")
        invite(gm, "Invite again")

        shutil.rmtree(folder)
        caught_up(gm, "The shared table is gone")
        screen(invite(gm, "Invite again")[0]).sees("Who are you?")
        assert game_of(gm).turns[0].moves[0] == mv.Engage(hero=2, engagement="reserves")
        gm.press("Play it out")
        shutil.rmtree(folder)
        caught_up(gm, "The shared table is gone")
        gm.button("Continue the war").click()
        gm.press("On to the next battle")
        gm.press("Begin the battle")
        gm.sees("You are playing on alone")
        assert "Traceback" not in server.output()


@only_in_ci
def test_two_replicas_on_postgresql_serve_one_table_while_each_is_stopped_in_turn(
    visitor, screen, new_postgres_database, tmp_path
):
    need(NGINX, "nginx")
    public, ports = free_port(), [free_port(), free_port()]
    env = os.environ | {"WARCOUNCIL_DATABASE": new_postgres_database(), "STREAMLIT_SERVER_COOKIE_SECRET": "shared"}
    with ExitStack() as stack:

        def replica(port):
            return stack.enter_context(serving("--base-path", "council", port=port, env=env))

        replicas = [replica(port) for port in ports]
        stack.enter_context(manuals_nginx(tmp_path, public, ports))
        gm = visitor(f"http://127.0.0.1:{public}/council")
        join, _ = begin(gm)
        assert join.startswith(f"{gm.base}/join?r=")
        cy = screen(join)
        cy.tap("Cy")
        for stopped, order in zip(replicas, ("Reserves", "Disengaged"), strict=True):
            stopped.kill()
            stopped.wait()
            assert cy.tap(order) == 200
            expect(gm.key("order-2").get_by_role("radio", name=order)).to_be_checked()
            gm.settle(-1).press("Play this turn for me")
            cy.sees("Turn 2" if order == "Reserves" else "XP")
            if order == "Reserves":
                replica(stopped.port)
        assert [turn.moves[0].engagement for turn in game_of(gm).turns] == ["reserves", "disengaged"]
        gm.close()
