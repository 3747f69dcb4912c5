import pytest
from playwright.sync_api import expect

import warcouncil as wc
from tests.samples import HARVEST, PARTY
from warcouncil.text import percent


def test_a_gm_pins_balances_with_the_heroes_and_compares(app):
    app.open("what-if", wc.load("last-stand")).tab("Compare")
    app.press("Pin this scenario")
    app.tab("Balance it")
    app.type("Target, typed", 40)
    app.sees("makes it about 40%")
    app.press("Apply")
    app.sees("It is on target")
    assert wc.simulate(app.scenario, 20_000, seed=9).allies == pytest.approx(0.4, abs=0.025)

    app.tab("Danger")
    app.type("A hero should go down, typed", 5)
    app.press("Use a d10")
    app.reload().tab("Compare")
    app.sees("The chance for the garrison falls from")
    app.sees("Damage die")


def test_levers_and_the_map_can_leave_the_heroes_out(app):
    app.open("what-if", wc.change(PARTY, enemy={"name": "Orcs"}, heroes=PARTY.heroes[:1]))
    app.tick("Count the heroes")
    app.tab("Levers")
    app.sees("The steps that move the odds most")
    app.sees("Exact, for the armies alone")
    app.tab("Map")
    app.choose("Across", "Orcs: Magic")
    app.sees("boxed: now")


def test_one_tap_makes_a_secret_and_shows_the_players_odds_beside_the_true_ones(phone):
    given = [{"label": f"A rather long reason for it, number {n}", "value": 1, "to_turn": 1} for n in range(6)]
    phone.open("armies", wc.change(PARTY, heroes=[], enemy={"modifiers": given})).tab("Modifiers")
    bonus = phone.key("enemy").get_by_text("number 5 +1")
    assert bonus.evaluate("text => text.scrollHeight <= text.clientHeight")
    phone.tick("Secret", phone.key("enemy"))
    known = wc.change(PARTY, enemy={"modifiers": given[1:]})
    true_row, players_row = (phone.page.locator(".odds.row").nth(at) for at in (0, 1))
    expect(true_row).to_contain_text(percent(wc.odds(phone.scenario).allies, places=1))
    expect(players_row).to_contain_text("As players see it" + percent(wc.odds(known).allies, places=1))

    phone.tab("Names")
    phone.type("Commander", "Vane", phone.key("enemy"))
    phone.sees("under Vane")
    phone.tab("Champions")
    phone.press("Add a champion", phone.key("enemy"))
    phone.type("XP", 450)
    phone.type("Prize", "a bone staff")
    [champion] = phone.scenario.enemy.champions
    assert (champion.xp, champion.prize, phone.fits()) == (450, "a bone staff", True)


def test_any_number_faced_can_be_typed(app):
    app.open("harvest", HARVEST).type("Number faced, typed", 123_456)
    assert app.scenario.clashes[0].foes[0].count == 123_456
