"""What a unit's row shows is what is played, whoever plays the turn."""

import pytest

from tests.samples import hero
from tests.table.play import AUTO, ROLL, after, always, events, holding, question, state, until
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.table.orders import order_notes
from warcouncil.rules.battle import events as ev
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_data, game_from_token, game_to_data, game_to_token
from warcouncil.table.view import gm_view

BOLD = always("0d 0r", hero(tactics={"engagement": "heavily_engaged", "fall_back_below": 50}), rules={"turn_limit": 4})
HURT = mv.SetHitPoints(hero=0, to=10)


def engage(engagement):
    return mv.Engage(hero=0, engagement=engagement)


def shown(game):
    return question(game).units[0].order


def engagements(game):
    return [rolled.engagement for rolled in events(game, ev.ChartRolled)]


@pytest.mark.parametrize("first_turn", [(AUTO,), (ROLL, mv.Act())])
def test_an_order_from_an_earlier_turn_is_played_by_the_app_too(first_turn):
    game = game_from_token(game_to_token(after(Game.begin(BOLD, 1), engage("reserves"), *first_turn)))
    assert shown(game) == engage("reserves")
    assert engagements(game.play(AUTO)) == ["reserves"] * 2
    assert engagements(game.play(mv.Auto(to_the_end=True))) == ["reserves"] * 4


@pytest.mark.parametrize("closing", [(AUTO,), (ROLL, mv.Act())])
def test_a_unit_that_was_never_ordered_shows_and_plays_its_tactics(closing):
    game = after(Game.begin(BOLD, 1), *closing, HURT)
    assert shown(game) == engage("reserves")
    assert engagements(after(game, *closing)) == ["heavily_engaged", "reserves"]


def test_played_out_a_hurt_unit_keeps_the_order_shown_and_then_falls_back():
    game = after(Game.begin(BOLD, 1), engage("engaged"), AUTO, HURT, mv.Auto(to_the_end=True))
    assert engagements(game) == ["engaged", "engaged", "reserves", "reserves"]


def test_tactics_that_would_store_the_relic_show_it():
    game = holding("relic", hero(traits=["divine"], tactics={"fall_back_below": 50})).play(HURT)
    assert shown(game) == mv.Engage(hero=0, engagement="reserves", gives_up=True)


def test_a_turn_saved_without_orders_leaves_its_free_choices_standing():
    data = game_to_data(after(Game.begin(BOLD, 1), ROLL, mv.Act(), HURT))
    del data["turns"][0]["orders"]
    assert shown(game_from_data(data)) == engage("heavily_engaged")


def test_a_row_says_what_only_the_app_would_do():
    caster = hero(spell_slots=[2], tactics={"retire_below": 50})
    game = Game.begin(always("0d 0r", caster, rules={"spell_slots": True}), 1).play(HURT)

    def notes(game):
        return to_text([order_notes(gm_view(game), question(game).units[0])]).split("\n\n")[2:]

    assert notes(game) == ["Ada retires if the app plays this turn", "No slot chosen"]
    chosen = after(game, mv.Retire(hero=0, yes=False), mv.Cast(hero=0))
    assert notes(chosen) == ["No slot this turn"]
    ada = state(chosen.play(AUTO)).heroes[0]
    assert (ada.status, ada.spent_slots) == ("standing", ())


def decided(gambit, **keys):
    """A battle that the first army roll has ended, in which Ada will draw this gambit."""
    armies = {"allies": {"terrain": 20}, "enemy": {"break_point": 1}}
    game = Game.begin(
        always("1d 1r GAMBIT", hero(traits=["divine", "ranged"]), deck=[gambit], **armies, **keys), 1
    ).play(ROLL)
    assert state(game).winner
    return game


@pytest.mark.parametrize("gambit", ["lure", "relic", "capture_flag", "banner"])
def test_once_the_battle_is_decided_nobody_is_asked_about_a_later_turn(gambit):
    before = decided(gambit)
    game = before.play(mv.Act())
    assert (question(game), [offer.accepted for offer in events(game, ev.GambitOffered)]) == (None, [False])
    assert (game.undo().moves, game.undo().redo()) == (before.moves, game)


def test_a_gambit_that_pays_at_once_is_still_offered():
    assert until(decided("two_graves"), q.AskGambit).record.winner == "allies"


@pytest.mark.parametrize(("given", "stands"), [("disengaged", "disengaged"), (None, "reserves")])
def test_a_hero_higher_in_the_list_who_joins_a_unit_takes_its_order(given, stands):
    pair = always("0d 0r", hero(), hero("Bo", tactics={"engagement": "reserves"}))
    orders = [engage("heavily_engaged"), *([mv.Engage(hero=1, engagement=given)] if given else [])]
    game = after(Game.begin(pair, 1), *orders, AUTO, mv.Regroup(hero=0, join=1))
    assert shown(game) == shown(game.play(AUTO)) == engage(stands)


def test_a_mission_that_would_only_cost_more_dice_this_turn_comes_too_late():
    errand = {"id": "errand", "name": "Errand", "now": {"dice_times": 2}, "stages": [{}]}
    assert question(decided("errand", gambits=[errand]).play(mv.Act())) is None
