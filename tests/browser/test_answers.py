import warcouncil as wc
from tests.samples import PARTY
from warcouncil.text import percent


def test_a_gm_pins_balances_and_compares(app):
    app.open("what-if", PARTY).sees("The steps that move the odds most")
    app.tab("Map")
    app.choose("Across", "Enemy: Magic")
    app.sees("boxed: now")
    app.tab("Compare")
    app.press("Pin this scenario")
    app.sees("every difference is exactly zero")
    app.tab("Balance it")
    app.sees("Won by the allies: 50.0%")
    app.press("Apply")
    assert percent(wc.odds(app.scenario).allies) == "50%"
    app.tab("Danger")
    app.press(f"Use a d{wc.damage_die(app.scenario, 0.2).damage_die}")
    app.reload().tab("Compare")
    app.sees("The chance for the allies falls from")
    app.sees("Damage die")
