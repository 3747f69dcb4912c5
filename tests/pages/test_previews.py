"""Many battles and What if."""

import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero


def test_a_batch_is_downloaded_and_a_found_battle_opens_told(app):
    app.open("batch", PARTY, battles=1000)
    app.sees("Damage taken, at least")
    app.tab("CSV")
    assert app.download("A row for each hero in each battle").count(b"\n") == 4001
    app.tab("Find a battle")
    app.press("One where they go down")
    app.sees("Turn 1")
    assert (app.query["battle"], "Down" in app.text) == (str(wc.simulate(PARTY, 1000).find(down="Brand")), True)


def test_a_link_starts_no_heavy_work(app):
    app.open("batch", battle(heroes=[hero()], rules={"turn_limit": 1}), battles=1_000_000)
    assert "will win" not in app.text
    assert "<progress" in app.press("Run 1,000,000 battles").html
    app.sees("Sampled from 1,000,000 battles")


def test_a_gm_pins_balances_with_the_heroes_and_compares(app):
    app.open("what-if", wc.load("last-stand")).tab("Compare")
    app.press("Pin this scenario")
    app.tab("Balance it")
    app.type("Target, typed", 40)
    app.sees("makes it about 40%")
    app.press("Apply")
    app.sees("It is on target")
    assert wc.simulate(app.scenario, 20_000, seed=9).allies == pytest.approx(0.4, abs=0.025)

    app.reload().tab("Compare")
    app.sees("The chance for the garrison falls from")

    app.tab("Danger")
    app.type("An Engaged hero falls, typed", 5)
    app.sees("Fitted, an Engaged hero falls 5% of the time")
    app.press("Apply the fit")
    app.sees("It is fitted already")
    app.reload().tab("Compare")
    app.sees("Damage scale")


def test_levers_and_the_map_can_leave_the_heroes_out(app):
    app.open("what-if", wc.change(PARTY, enemy={"name": "Orcs"}, heroes=PARTY.heroes[:1]))
    app.tick("Count the heroes")
    app.tab("Levers")
    app.sees("The steps that move the odds most")
    app.sees("Exact, for the armies alone")
    app.tab("Map")
    app.choose("Across", "Orcs: Magic")
    app.sees("boxed: now")


def test_compare_tells_a_renamed_hero_from_a_replaced_one(app):
    band = battle(heroes=[hero("Ada", hit_points=20), hero("Corvo", hit_points=20)])
    app.open("what-if", band).tab("Compare")
    app.press("Pin this scenario")
    app.go("Heroes")
    app.type("New hero's name", "Brunna")
    app.press("Add hero")
    app.press("Edit Corvo")
    app.press("Remove this hero")
    app.tab("In a grid")
    app.paste(0, 0, "Adah\t5\t15\t30")
    app.reload().go("What if")
    app.tab("Compare")
    for words in ("Ada: Name", "Hero “Corvo”", "Adah: goes down", "% → absent", "Brunna: goes down, absent →"):
        app.sees(words)
