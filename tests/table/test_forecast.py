import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from tests.table.play import always, holding, played, until
from warcouncil.analysis.forecast import chance_to_pay, forecast, forecast_from, outlooks
from warcouncil.analysis.summary import summarise
from warcouncil.battle.exact import exact_odds
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.orders import Order
from warcouncil.table.sitting import Sitting

BATTLES, NEAR = 20_000, 0.016  # four and a half standard errors


def test_a_forecast_from_turn_0_is_the_batch():
    sitting, batch = Sitting(PARTY, 5), summarise(PARTY, 3000, 5)
    for found in (forecast(sitting, 3000), forecast_from(sitting.position.openings[0], 3000)):
        assert (found.allies, list(found.down)) == (batch.allies, [hero.down for hero in batch.heroes])


def test_without_heroes_a_forecast_from_mid_battle_agrees_with_the_exact_odds():
    scenario = battle(allies={"break_point": 4}, enemy={"leader": 1})
    sitting = played(scenario, 2, table_rolls=True).then(mv.Dice(faces=[9])).then(mv.Dice(faces=[5]))
    exact = exact_odds(wc.change(scenario, start={"track": 1, "last_winner": "allies"})).allies
    assert forecast(sitting, BATTLES).allies.value == pytest.approx(exact, abs=NEAR)


def test_a_forecast_between_the_two_army_rolls_keeps_the_die_already_typed():
    sitting = played(battle(rules={"turn_limit": 1}, enemy={"break_point": 1}), 2, table_rolls=True)
    assert forecast(sitting.then(mv.Dice(faces=[16])), BATTLES).allies.value == pytest.approx(0.75, abs=NEAR)


def test_a_forecast_counts_a_running_gambit():
    big = {"id": "big", "name": "Big", "needs": {"once": True}, "stages": [{}], "reward": {"own_roll": 5}}
    sitting = holding("big", gambits=[big])
    ended = sitting.then(mv.EndGambit(hero=0, gambit="big"))
    assert forecast(sitting, 2000).allies.low > forecast(ended, 2000).allies.high + 0.1


def test_the_forecast_of_a_finished_battle_is_its_result():
    sitting = Sitting(PARTY, 1).then(mv.Auto(to_the_end=True))
    found, record = forecast(sitting, 100), sitting.position.record
    assert (found.allies.low, found.allies.high) == (record.winner == "allies",) * 2
    assert [down.value for down in found.down] == [hero.status == "down" for hero in record.heroes]


def test_the_chance_that_a_gambit_pays_is_that_of_the_battle_lasting():
    scenario = always(
        "0d 0r GAMBIT", deck=["savior", "that_was_close"], allies={"break_point": 3}, enemy={"break_point": 3}
    )
    sitting = until(Sitting(scenario, 1), q.Offering).then(mv.Swap(gambit="savior"))
    track = int(sitting.position.battle.armies.track[0])
    from_here = wc.change(scenario, start={"track": track, "last_winner": "allies" if track > 0 else "enemy"})
    lasts = chance_to_pay(sitting, sitting.position.question, BATTLES)
    assert lasts.value == pytest.approx(exact_odds(from_here).still_open[1], abs=NEAR)
    instant = sitting.then(mv.Swap(gambit="that_was_close"))
    assert chance_to_pay(instant, instant.position.question, BATTLES) is None


@pytest.mark.parametrize(("gambit", "pays"), [("lure", 1), ("capture_flag", 0)])
def test_the_chance_to_pay_knows_the_turn_limit_and_the_flags_way_home(gambit, pays):
    rules = {"turn_limit": 2, "heroes_fight_last_turn": False}
    sitting = until(Sitting(always("0d 0r GAMBIT", deck=[gambit], rules=rules), 1), q.Offering)
    assert chance_to_pay(sitting, sitting.position.question, 100).value == pays


def test_each_order_has_its_own_outlook_and_from_the_start_it_is_the_risk_pages():
    sitting = Sitting(PARTY, 1)
    found, unit = outlooks(sitting, 2000), sitting.position.battle.units[2]
    for level in wc.risk(PARTY, "Pip", 2000).engagements:
        outlook = found[unit, Order(level["engagement"])].to_the_end
        assert (outlook.down.value, outlook.reputation.value) == pytest.approx(
            (level["down"], level["mean_reputation"])
        )


def test_an_outlook_counts_from_here():
    sitting = Sitting(always("0d 3r", hero()), 1).then(mv.Auto()).then(mv.Auto())
    assert {outlook.this_turn.reputation.value for outlook in outlooks(sitting, 100).values()} == {3}
