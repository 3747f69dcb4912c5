import warcouncil as wc
from tests.samples import PARTY, battle
from warcouncil.text import percent


def test_a_player_on_a_phone_compares_the_levels_and_adopts_a_plan(phone):
    phone.visit(wc.link(PARTY, phone.base, players=True)).choose("Your hero", "Pip")
    assert phone.lead == repr(wc.risk(PARTY, "Pip")).partition("\n")[0]
    phone.tick("Losing")
    for tab, shown in (("Chart", "Where Pip lands"), ("Allies", "With Maren"), ("Gambits", "I Aim To Misbehave")):
        phone.tab(tab)
        phone.sees(shown)
        assert phone.fits()
    phone.tab("Best plan")
    phone.press("Find the best plan")
    phone.sees("Within a risk of 10%, Pip earns")
    phone.slide("Go down at most", -1)
    phone.sees("Within a risk of 5%")
    phone.press("Adopt this plan")
    assert (phone.query["hero"], wc.simulate(phone.scenario, 20_000).heroes[2]["down_low"] < 0.05) == ("Pip", True)


def test_risk_helps_when_there_is_no_such_hero(phone):
    phone.open("risk", PARTY, hero="Pipp").sees('No hero here is called "Pipp". Did you mean "Pip"?')
    phone.open("risk", battle()).sees("This scenario has no heroes")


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
