import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from tests.table.play import AUTO, after, always, holding, played, question, state, typed, until
from warcouncil.analysis.batch.summary import summarise
from warcouncil.meter import listening
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.table import forecast as forecasts
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.forecast import BATTLES, ORDER_BATTLES, forecast
from warcouncil.table.game import Game

NEAR = 0.016  # four and a half standard errors of 20,000 battles
EVEN = {"allies": {"break_point": 3}, "enemy": {"break_point": 3}}


@pytest.fixture
def many(monkeypatch):
    monkeypatch.setattr(forecasts, "BATTLES", 20_000)
    monkeypatch.setattr(forecasts, "ANSWER_BATTLES", 20_000)


def yes_and_no(game):
    return [forecast(game).stakes[move] for move in question(game).moves[:2]]


def test_calling_the_stragglers_spares_turns_and_hardly_moves_a_figure(monkeypatch):
    game, called, played_out = Game.begin(PARTY, 5), [], []
    with listening(called.append):
        quick = forecast(game)
    monkeypatch.setattr(forecasts, "STRAGGLERS", 0)
    with listening(played_out.append):
        whole = forecast(game)
    assert len(called) < len(played_out)
    assert (quick.allies.value, quick.enemy.value) == pytest.approx((whole.allies.value, whole.enemy.value), abs=0.005)
    for move, stakes in whole.stakes.items():
        assert quick.stakes[move].to_the_end.down.value == pytest.approx(stakes.to_the_end.down.value, abs=0.0051)


def test_a_forecast_from_turn_0_is_the_batch(monkeypatch):
    monkeypatch.setattr(forecasts, "STRAGGLERS", 0)
    found, batch = forecast(Game.begin(PARTY, 5)), summarise(PARTY, BATTLES, 5)
    assert (found.allies, list(found.down)) == (batch.allies, [hero.down for hero in batch.heroes])


def test_without_heroes_a_forecast_from_mid_battle_agrees_with_the_exact_odds(many):
    scenario = battle(allies={"break_point": 4}, enemy={"leader": 1})
    exact = exact_odds(wc.change(scenario, start={"track": 1, "last_winner": "allies"})).allies
    assert forecast(typed(played(scenario, 1, own_dice=True), 9, 5)).allies.value == pytest.approx(exact, abs=NEAR)


def test_a_forecast_between_the_two_army_rolls_keeps_the_die_already_typed(many):
    game = played(battle(rules={"turn_limit": 1}, enemy={"break_point": 1}), 1, own_dice=True)
    assert forecast(typed(game, 16)).allies.value == pytest.approx(0.75, abs=NEAR)


def test_a_forecast_counts_a_running_gambit_and_a_coming_event():
    big = {"id": "big", "name": "Big", "needs": {"once": True}, "stages": [{}], "reward": {"own_roll": 5}}
    game = holding("big", gambits=[big])
    assert forecast(game).allies.low > forecast(game.play(mv.EndGambit(hero=0, gambit="big"))).allies.high + 0.1
    dawn = Game.begin(always("0d 0r", events=[{"name": "Dawn", "when": {"turn": 3}, "wins": "allies"}]), 1)
    assert (forecast(dawn).allies.value, forecast(dawn.play(mv.SkipEvent(event="Dawn"))).allies.value < 0.6) == (
        1,
        True,
    )


def test_the_forecast_of_a_finished_battle_is_its_result():
    game = Game.begin(PARTY, 1).play(mv.Auto(to_the_end=True))
    found, record = forecast(game), game.record
    assert (found.allies.low, found.allies.high) == (record.winner == "allies",) * 2
    assert [down.value for down in found.down] == [hero.status == "down" for hero in record.heroes]


def test_the_chance_that_a_gambit_pays_is_that_of_the_battle_lasting(many):
    game = until(Game.begin(always("0d 0r GAMBIT", deck=["savior"], **EVEN), 1), q.AskGambit)
    track = state(game).track
    from_here = wc.change(game.scenario, start={"track": track, "last_winner": "allies" if track > 0 else "enemy"})
    assert forecast(game).pays.value == pytest.approx(exact_odds(from_here).still_open[1], abs=NEAR)
    assert (
        forecast(until(Game.begin(always("0d 0r GAMBIT", deck=["that_was_close"], **EVEN), 1), q.AskGambit)).pays
        is None
    )


@pytest.mark.parametrize(
    ("gambit", "pays"),
    [("lure", 1), ("banner", 1), ("savior", 0), ("perfect_shot", 1), ("shade", 0), ("capture_flag", 0)],
)
def test_the_chance_to_pay_knows_the_turn_limit_and_the_flags_way_home(gambit, pays):
    rules = {"turn_limit": 2, "heroes_fight_last_turn": False}
    game = until(
        Game.begin(always("0d 0r GAMBIT", hero(traits=["ranged"]), deck=[gambit], rules=rules), 1), q.AskGambit
    )
    assert forecast(game).pays.value == pays


def test_each_order_has_its_own_stakes_and_from_the_start_they_are_the_risk_pages(monkeypatch):
    monkeypatch.setattr(forecasts, "STRAGGLERS", 0)
    stakes = forecast(Game.begin(PARTY, 1)).stakes
    for level in wc.risk(PARTY, "Pip", ORDER_BATTLES).engagements:
        ahead = stakes[mv.Engage(hero=2, engagement=level["engagement"])].to_the_end
        assert (ahead.down.value, ahead.reputation.value) == pytest.approx((level["down"], level["mean_reputation"]))


def test_stakes_count_from_here():
    game = after(Game.begin(always("0d 3r", hero(), rules={"turn_limit": 5}), 1), AUTO, AUTO)
    found = {
        (each.this_turn.reputation.value, each.to_the_end.reputation.value) for each in forecast(game).stakes.values()
    }
    assert found == {(3, 9)}


def test_the_chance_to_go_down_follows_the_orders_given():
    game = Game.begin(PARTY, 1)
    safe, bold = (
        forecast(game.play(mv.Engage(hero=2, engagement=level))).down[2] for level in ("reserves", "heavily_engaged")
    )
    assert safe.high + 0.1 < bold.low
    assert forecast(game.play(mv.Retire(hero=2))).down[2].value == 0


def test_a_casters_stakes_follow_the_slot_chosen():
    game = Game.begin(battle(heroes=[hero(spell_slots=[9])], rules={"spell_slots": True}), 1)
    engaged = mv.Engage(hero=0, engagement="engaged")
    without, casting = (
        forecast(each).stakes[engaged].this_turn for each in (game, game.play(mv.Cast(hero=0, level=9)))
    )
    assert casting.reputation.low > without.reputation.high


def test_a_gambit_has_stakes_for_yes_and_for_no():
    scenario = always("2d 3r GAMBIT", hero(hit_points=13), deck=["shade"], rules={"turn_limit": 1})
    game = until(Game.begin(scenario, 1), q.AskGambit)
    yes, no = (stakes.this_turn for stakes in yes_and_no(game))
    assert (str(question(game).cell), yes.reputation.value, no.reputation.value) == ("2d 3r GAMBIT", 6, 3)
    assert (yes.down.value, no.down.value) == (pytest.approx(0.664, abs=0.04), 0)  # 4d6 reaches 13, and 2d6 cannot


def test_a_fight_has_stakes_for_yes_and_for_no():
    game = Game.begin(always("0d 1r FIGHT", hero(attack_bonus=40), **EVEN), 1).play(mv.SetReputation(hero=0, to=9))
    yes, no = yes_and_no(until(game, q.AskFight))
    assert (yes.this_turn.reputation.value, no.this_turn.reputation.value, no.this_turn.damage.value) == (1, -9, 0)
    assert yes.army_wins.value > no.army_wins.value + 0.02


def test_each_side_has_its_own_chance():
    found = forecast(Game.begin(battle(allies={"leader": 3, "magic": 3}), 1))
    assert found.allies.value > 0.75
    assert found.enemy.value == pytest.approx(1 - found.allies.value, abs=0.01)


@pytest.mark.parametrize(("dice", "chances"), [((20, 1), (1, 0)), ((1, 20), (0, 1))])
def test_the_winner_is_certain_while_the_heroes_play_out_the_last_turn(dice, chances):
    scenario = always("1d 1r", allies={"break_point": 1}, enemy={"break_point": 1})
    game = typed(played(scenario, 1, own_dice=True), *dice)
    found = forecast(game)
    assert question(game)
    assert (found.allies.low, found.enemy.low) == (found.allies.high, found.enemy.high) == chances


def test_a_hero_who_has_retired_is_not_counted_as_down():
    game = after(Game.begin(always("0d 0r", hero(), hero(name="Pip")), 1), mv.Retire(hero=1), AUTO)
    assert (state(game).heroes[1].status, forecast(game).down[1].high) == ("retired", 0)
