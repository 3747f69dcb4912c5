"""Orders, dice and answers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import PARTY, hero
from tests.strategies import battles
from tests.table.play import (
    AUTO,
    ROLL,
    after,
    always,
    answer,
    events,
    held,
    holding,
    played,
    question,
    state,
    story,
    typed,
    until,
)
from warcouncil.reports.words.bonuses import bonus_words
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import tell
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_token
from warcouncil.table.typed_dice import read_dice
from warcouncil.table.view import gm_view

HEAVY = mv.Engage(hero=0, engagement="heavily_engaged")
OGRE = {"name": "Ogre", "attack_bonus": 40}
CASTER = always("0d 0r", hero(spell_slots=[3, 1]), rules={"spell_slots": True})


def legal(game):
    return [(order.engagement, order.gives_up) for order in question(game).units[0].legal]


def same_battle(game, told):
    return (game.record.events, game.record.heroes, game.record.winner) == (told.events, told.heroes, told.winner)


@given(battles(), st.integers(0, 99))
def test_playing_by_tactics_and_seeded_dice_gives_the_battle_told(scenario, seed):
    assert same_battle(Game.begin(scenario, seed, 3).play(mv.Auto(to_the_end=True)), tell(scenario, seed, 3))


@pytest.mark.parametrize("seed", range(4))
def test_making_the_same_choices_step_by_step_gives_the_battle_told(seed):
    scenario = wc.change(PARTY, deck=["lure", "shade", "banner", "two_graves", "misbehave", "relic"])
    game, told = played(scenario, 999, seed).record, tell(scenario, seed)
    assert (game.timeline[:-1], game.heroes, game.winner) == (told.timeline[:-1], told.heroes, told.winner)


def test_one_turn_can_be_handed_over_midway():
    view = gm_view(until(Game.begin(PARTY, 2), q.AskWhoActs).play(AUTO))
    assert (view.turn, view.step) == (2, "orders")


def test_an_order_outlasts_a_reload_and_an_undo_into_its_turn():
    ordered = after(Game.begin(CASTER, 1), HEAVY, mv.Cast(hero=0, level=1))
    rolled = until(game_from_token(game_to_token(ordered)).play(ROLL), q.AskOrders)
    assert [(roll.engagement, roll.rolls[0][2]) for roll in events(rolled, ev.ChartRolled)] == [("heavily_engaged", 1)]
    assert question(game_from_token(game_to_token(rolled)).undo().undo()) == question(ordered)


def test_orders_come_in_any_order_and_the_last_stands():
    game, orders = Game.begin(PARTY, 1), [HEAVY, mv.Retire(hero=2), mv.Engage(hero=1, engagement="reserves")]
    assert question(after(game, *orders)) == question(after(game, *reversed(orders)))
    changed = after(game, *orders, mv.Retire(hero=2, yes=False), mv.Engage(hero=0, engagement="disengaged"), ROLL)
    assert [unit.engagement for unit in state(changed).units] == ["disengaged", "reserves", "engaged", "engaged"]
    assert {hero.status for hero in state(changed).heroes} == {"standing"}


def test_an_order_to_retire_does_nothing_until_the_armies_roll():
    game = Game.begin(PARTY, 1).play(mv.Retire(hero=0))
    assert (state(game).heroes[0].status, state(game.play(ROLL)).heroes[0].status) == ("standing", "retired")


def test_handing_a_turn_to_the_app_keeps_the_orders_given():
    assert events(after(Game.begin(always("0d 0r"), 1), HEAVY, AUTO), ev.ChartRolled)[0].engagement == "heavily_engaged"


def test_a_unit_returns_to_its_last_free_choice_after_a_mission():
    game = Game.begin(always("0d 1r GAMBIT", deck=["shade"]), 1).play(mv.Engage(hero=0, engagement="disengaged"))
    orders = []
    for _ in range(2):
        game = until(game.play(ROLL), q.AskOrders)
        orders.append(question(game).units[0].order.engagement)
    assert orders == ["heavily_engaged", "disengaged"]


def test_any_member_gives_a_groups_order_and_answers():
    game = Game.begin(always("0d 1r GAMBIT", hero(group="A"), hero("Bo", group="A"), deck=["banner"]), 1)
    game = after(game, mv.Engage(hero=1, engagement="reserves"), ROLL, mv.Act(hero=1))
    game = game.play(mv.TakeGambit(hero=1, gambit="banner", yes=True))
    assert (state(game).units[0].engagement, held(game)) == ("reserves", [["banner"]])


def test_redo_outlasts_a_reload_and_ends_with_any_other_move():
    game = played(PARTY, 4)
    undone = game_from_token(game_to_token(game.undo().undo()))
    assert undone.redo().redo() == game
    assert undone.play(AUTO).undone == ()


def test_playing_it_out_is_one_step_to_undo():
    game = played(PARTY, 1)
    ended = game.play(mv.Auto(to_the_end=True))
    assert (ended.record.turns > 1, ended.undo().record, ended.undo().redo()) == (True, game.record, ended)


def test_own_dice_chosen_at_the_start_cannot_be_undone():
    game = Game.begin(PARTY, 1, own_dice=True)
    assert (game.can_undo, game.play(ROLL).undo().own_dice) == (False, True)


def test_typed_dice_are_used_and_the_first_armys_is_shown_before_the_second_is_asked_for():
    game = played(PARTY, 1, own_dice=True)
    assert bonus_words(question(game).bonuses) == ["+1 Leader"]
    allies, enemy = gm_view(typed(game, 15)).army_rolls
    assert (allies.rolled.rolled, allies.rolled.total, enemy.rolled) == (15, 16, None)
    assert state(typed(game, 15, 6)).track == 2


@pytest.mark.parametrize(
    ("dice", "sides", "text", "faces"),
    [
        (2, 8, "1 2", (1, 2)),
        (2, 8, "1,4", (1, 4)),
        (2, 8, " 3 + 8 ", (3, 8)),
        (2, 8, "12", (12,)),
        (1, 100, "00", (100,)),
    ],
)
def test_typed_dice_are_faces_or_a_total(dice, sides, text, faces):
    assert read_dice(q.AskDice(4, 0, None, dice, sides, (), summed=True), text).faces == faces


@pytest.mark.parametrize(
    ("dice", "sides", "summed", "text", "message"),
    [
        (1, 20, False, "21", "A d20 cannot show 21"),
        (1, 20, False, "0", "A d20 cannot show 0"),
        (1, 20, False, "7.5", "is not a roll"),
        (1, 20, False, "7,5", "takes 1 number"),
        (1, 20, False, "twelve", "is not a roll"),
        (1, 20, False, " ", "Type what was rolled"),
        (2, 20, False, "23", "takes 2 numbers, not 1"),
        (3, 6, True, "19", "3d6 cannot total 19"),
        (3, 6, True, "1 2 7", "A d6 cannot show 7"),
    ],
)
def test_an_impossible_die_is_refused_with_the_reason(dice, sides, summed, text, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        read_dice(q.AskDice(4, 0, None, dice, sides, (), summed), text)


def test_a_refused_move_leaves_the_battle_unchanged():
    game, untouched = played(PARTY, 1, own_dice=True), played(PARTY, 1, own_dice=True)
    enemys_die = question(game).rolled(5).model_copy(update={"side": "enemy"})
    for move, reason in [
        (question(game).rolled(21), "cannot show 21"),
        (enemys_die, "waiting for dice"),
        (mv.SetTrack(to=1), "only between turns"),
        (HEAVY, "waiting for dice"),
    ]:
        with pytest.raises(wc.WarCouncilError, match=reason):
            game.play(move)
    assert game_to_token(game) == game_to_token(untouched)
    assert typed(game, 15, 6).play(AUTO).record == typed(untouched, 15, 6).play(AUTO).record


def test_an_answer_meant_for_another_unit_or_gambit_is_refused():
    game = until(Game.begin(always("0d 1r GAMBIT", hero(), hero("Bo"), deck=["lure", "banner"]), 1), q.AskGambit)
    yes, other = question(game).moves[0], question(game).swaps[0].id
    for wrong in ({"hero": 1}, {"gambit": other}):
        with pytest.raises(wc.WarCouncilError, match="does not answer"):
            game.play(yes.model_copy(update=wrong))


def test_units_resolve_in_any_order():
    game = after(Game.begin(wc.change(always("1d 1r"), heroes=PARTY.heroes), 1), ROLL, mv.Act(hero=2), mv.Act())
    assert [roll.who for roll in events(game, ev.ChartRolled)] == [(2,), (0,), (1,), (3,)]


def test_a_mission_dictates_the_engagement():
    game = holding("savior")
    assert legal(game) == [("heavily_engaged", False)]
    with pytest.raises(wc.WarCouncilError, match="must be Heavily Engaged"):
        game.play(mv.Engage(hero=0, engagement="reserves"))


def test_the_flag_may_stay_or_step_back():
    game = holding("capture_flag")
    assert legal(game) == [("disengaged", False), ("engaged", False)]
    assert held(until(game.play(ROLL), q.AskOrders)) == [["capture_flag"]]


def test_a_unit_may_leave_the_commander_for_any_engagement():
    game = after(holding("come_with_me"), mv.Engage(hero=0, engagement="heavily_engaged", gives_up=True), ROLL)
    assert (held(game), state(game).units[0].engagement) == ([[]], "heavily_engaged")


def test_retiring_the_bearer_stores_the_relic_and_frees_the_rest():
    game = holding("relic", hero(traits=["divine"], group="A"), hero("Bo", group="A"))
    retiring = question(game.play(mv.Retire(hero=0))).units[0]
    assert (question(game).units[0].morale_lost, retiring.morale_lost, retiring.free) == (0, 1, True)


def test_the_gm_may_swap_a_gambit_for_an_eligible_one_only():
    game = until(Game.begin(always("0d 1r GAMBIT"), 1), q.AskGambit)
    swapped = game.play(mv.SwapGambit(hero=0, gambit="banner"))
    assert held(answer(swapped, yes=True)) == [["banner"]]
    assert "let “The Banner Has Fallen” pass" in story(answer(swapped, yes=False).record)
    with pytest.raises(wc.WarCouncilError, match="not eligible"):
        game.play(mv.SwapGambit(hero=0, gambit="relic"))


def test_the_gm_chooses_the_magical_gift_and_no_other():
    gift = mv.ChooseGift(hero=0, now={"reputation": 5, "prize": "wings"})
    game = answer(until(Game.begin(always("0d 1r GAMBIT", deck=["magical_gift"]), 1), q.AskGambit).play(gift), yes=True)
    assert (game.record.heroes[0].reputation, game.record.heroes[0].rewards) == (6, ("wings",))
    assert state(game).units[0].next_chart == 0
    with pytest.raises(wc.WarCouncilError, match="not for the GM to choose"):
        until(Game.begin(always("0d 1r GAMBIT", deck=["lure"]), 1), q.AskGambit).play(gift)


def test_battle_fury_asks_whether_to_heal_or_press_on():
    game = until(Game.begin(always("0d 0r GAMBIT", hero(wounds=50), deck=["battle_fury"]), 1), q.AskHealing)
    healed, pressed = state(answer(game, yes=True)), state(answer(game, yes=False))
    assert (healed.hit_points[0] > 50, healed.units[0].next_chart) == (True, 0)
    assert (pressed.hit_points[0], pressed.units[0].next_chart) == (50, 2)


def test_a_fight_played_out_at_the_table_takes_its_result_and_damage():
    game = until(Game.begin(always("0d 1r FIGHT", enemy={"champions": [OGRE]}), 1), q.AskFight)
    assert question(game) == q.AskFight((0,), "Ogre", "chart", attack_bonus=40, damage_dice=2)
    won = game.play(mv.FightResult(hero=0, won=True, damage=[17]))
    assert (won.record.heroes[0].damage, question(until(won, q.AskFight)).foe) == (17, "")
    assert "+1 Champion defeated" in bonus_words(gm_view(won).army_rolls[0].bonuses)


def test_a_fight_refused_at_the_table_costs_all_that_it_should():
    game = Game.begin(always("0d 1r FIGHT", enemy={"champions": [OGRE]}), 1).play(mv.SetReputation(hero=0, to=9))
    refused = answer(until(game, q.AskFight), yes=False)
    assert (events(refused, ev.Fought), refused.record.heroes[0][2:5]) == ([], (100, 0, 0))
    assert (legal(refused), state(refused).armies[1].champions) == ([("reserves", False)], ("Ogre",))
    assert "−1 FIGHT refused" in bonus_words(gm_view(refused).army_rolls[0].bonuses)


def test_a_chosen_slot_is_spent_once():
    game = until(after(Game.begin(CASTER, 1), mv.Cast(hero=0, level=1), ROLL), q.AskOrders)
    assert (events(game, ev.SlotSpent), question(game).units[0].heroes[0].slots) == ([ev.SlotSpent(0, 1)], (3,))
    with pytest.raises(wc.WarCouncilError, match="cannot spend a level 1"):
        game.play(mv.Cast(hero=0, level=1))
