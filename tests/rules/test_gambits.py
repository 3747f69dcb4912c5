"""The draw, and the instant and lasting gambits. The cell is "2d 4r", and dice not given show 1."""

import pytest

from tests.rules.script import FIGHT, GAMBIT, LOSE, PLAIN, WIN, Scripted, accepted, pair
from tests.samples import hero
from warcouncil.rules.battle import events as ev


def offered(played):
    return [met.gambit for met in played.all(ev.GambitOffered)]


def test_the_draw_is_among_the_eligible_by_their_weights():
    deck = ["perfect_shot", "lure", "serpent", "sappers", "relic", "banner"]
    drawn = [Scripted(hero(), deck=deck, weights={"lure": 2}).turn(chart=GAMBIT, gambit=at) for at in range(3)]
    assert drawn[0].dice("gambit") == [3]
    assert list(map(offered, drawn)) == [["lure"], ["lure"], ["banner"]]


def test_with_none_eligible_the_cell_is_plain():
    played = Scripted(hero(), deck=["relic"]).turn(chart=GAMBIT)
    assert (offered(played), played.reputation, played.damage) == ([], [4], [2])


def test_refusing_costs_nothing_and_does_not_use_a_gambit_up():
    played = Scripted(hero(tactics={"gambits": "refuse"}), deck=["shade"]).turn(chart=GAMBIT)
    assert (played.reputation, played.held, offered(played.turn(chart=GAMBIT))) == ([4], [], ["shade"])


def test_once_is_for_each_side():
    played = Scripted(hero(), hero("Bo"), hero("Foe", side="enemy"), deck=["banner"]).turn(chart=[GAMBIT] * 3)
    assert [met.who for met in played.all(ev.GambitOffered)] == [(0,), (2,)]


def test_a_trait_counts_only_while_its_owner_stands():
    ada, bo = pair()
    assert offered(Scripted(ada | {"traits": ["divine"]}, bo, deck=["relic"]).hurt(0).turn(chart=GAMBIT)) == []


@pytest.mark.parametrize(("face", "bonus"), [(70, {"Champion defeated": 1}), (71, {})])
def test_perfect_shot_is_the_first_ranged_members_and_removes_no_champion(face, bonus):
    ada, bo = pair()
    archer, champions = bo | {"traits": ["ranged"], "shot_chance": 70}, [{"name": "Ogre", "attack_bonus": 1}]
    played = accepted("perfect_shot", ada, archer, dice={"shot": face}, enemy={"champions": champions})
    assert played.turn(chart=FIGHT).modifiers() == bonus
    assert played.all(ev.Fought)[0].foe == "Ogre"


def test_battle_fury_is_rolled_for_each_member_and_heals_no_further_than_full():
    played = Scripted(*pair(), deck=["battle_fury"]).turn(chart=PLAIN).hurt(0, 50)
    played.turn(chart=GAMBIT, healing=(6, 5, 3, 3))
    assert (played.hit_points, played.damage, played.turn().chart_modifier) == ([59, 98], [4, 4], 0)


def test_battle_fury_gives_the_unhurt_two_on_the_next_chart_roll():
    played = accepted("battle_fury")
    assert (played.dice("healing"), played.turn().chart_modifier, played.turn().chart_modifier) == ([], 2, 0)


def test_magical_gift_gives_two_on_the_next_chart_roll():
    played = accepted("magical_gift")
    assert (played.chart_modifier, played.turn().chart_modifier, played.turn().chart_modifier) == (0, 2, 0)


def test_that_was_close_spares_the_damage_and_leaves_a_favour_owed():
    played = accepted("that_was_close")
    assert (played.damage, played.reputation, played.record.heroes[0].rewards) == ([0], [4], ("a favour owed",))


def at_turn_four(*heroes, deck=("serpent",), **keys):
    return Scripted(*heroes or [hero()], deck=deck, **keys).turn().turn().turn()


def test_serpent_waits_for_turn_four_and_a_living_commander():
    assert offered(Scripted(hero(), deck=["serpent"]).turn().turn().turn(chart=GAMBIT)) == []
    assert offered(at_turn_four(enemy={"commander_killed": True}).turn(chart=GAMBIT)) == []


def test_serpent_won_kills_the_commander_moves_the_track_and_triples_the_cell():
    played = at_turn_four(hero(tactics={"fights": "refuse"})).turn(chart=GAMBIT, **WIN)
    assert (played.track, played.reputation, played.dice("fight_damage")) == (1, [12], [3])
    played.turn()
    assert (played.bonuses(0), played.bonuses(1)) == ({"Leading": 2}, {"Commander killed": -5})


def test_serpent_lost_doubles_the_guards_dice_and_gives_the_enemy_no_bonus():
    played = at_turn_four().turn(chart=GAMBIT, **LOSE)
    assert (played.track, played.reputation, played.dice("fight_damage")) == (0, [4], [6])
    assert played.turn().modifiers(1) == {}


def test_the_guard_adds_two_against_a_pair():
    played = at_turn_four(*pair(), enemy={"guard_bonus": 7}).turn(chart=GAMBIT, foe_attack=10)
    assert played.all(ev.Fought)[0].totals == (1, 19)


def test_serpents_point_can_break_an_army_at_the_end_of_the_turn():
    assert at_turn_four(enemy={"break_point": 1}).turn(chart=GAMBIT, **WIN).record.winner == "allies"


def test_serpent_cannot_move_the_track_once_an_army_has_broken():
    played = at_turn_four(allies={"break_point": 1}).turn(army=(1, 5), chart=GAMBIT, **WIN)
    assert (played.record.winner, played.track) == ("enemy", -1)


def test_banner_costs_one_on_the_chart_and_earns_one_from_the_next_turn():
    played = accepted("banner")
    assert (played.chart_modifier, played.reputation) == (0, [4])
    assert (played.turn().chart_modifier, played.turn().reputation) == (-1, [6])


def test_sarge_brings_warriors_and_a_point_a_turn_and_is_not_offered_twice():
    played = accepted("sarge", dice={"warriors": 3})
    assert (played.state.units[0].warriors, played.reputation) == (5, [4])
    assert (offered(played.turn(chart=GAMBIT)), played.reputation) == ([], [9])


def test_gambits_bonuses_add_up():
    played = Scripted(hero(), deck=["banner", "break_through"]).turn(chart=GAMBIT).turn(chart=GAMBIT).turn()
    assert (played.chart_modifier, played.reputation) == (-4, [4 + 5 + 4])


def test_two_graves_offers_a_fight_at_once_and_ends_with_a_win():
    played = accepted("two_graves", dice=LOSE)
    assert (len(played.all(ev.Fought)), played.reputation, played.held) == (1, [4], ["two_graves"])
    assert played.turn(**WIN).held == []
    assert not played.turn().all(ev.Fought)


def test_two_graves_gives_no_second_fight_in_a_turn():
    assert len(accepted("two_graves", dice=LOSE).turn(chart=FIGHT, **LOSE).all(ev.Fought)) == 1


def test_passing_on_two_graves_is_no_refusal():
    played = accepted("two_graves", hero(tactics={"fights": "refuse"}))
    assert (played.all(ev.Fought), played.reputation, played.turn().modifiers()) == ([], [4], {})


@pytest.mark.parametrize(("face", "fights"), [(1, False), (11, True)])
def test_two_graves_needs_a_fight_in_the_cells_row_or_column(face, fights):
    columns = dict.fromkeys(("winning", "even", "losing"), (1, 1, 1, 1))
    rows = [{"lowest": 1, "cells": ["0d 0r GAMBIT", "0d 0r"]}, {"lowest": 11, "cells": ["0d 0r", "0d 0r FIGHT"]}]
    played = Scripted(hero(), deck=["two_graves"], chart={"columns": columns, "rows": rows}).turn(chart=1)
    assert bool(played.turn(chart=face).all(ev.Fought)) == fights


def test_beating_the_guard_does_not_end_two_graves():
    played = at_turn_four(deck=["two_graves", "serpent"]).turn(chart=GAMBIT, **LOSE).turn(chart=GAMBIT, **WIN)
    assert (len(played.all(ev.Fought)), bool(played.all(ev.CommanderKilled)), played.held) == (1, True, ["two_graves"])


def test_a_gambit_is_held_and_used_up_wherever_it_lies_in_the_deck():
    played = Scripted(hero(), deck=["lure", "sarge", "banner"]).turn(chart=GAMBIT, gambit=2)
    assert (played.held, played.state.armies[0].used) == (["banner"], ("banner",))
    assert played.turn(chart=GAMBIT).dice("gambit") == [2]


def test_a_unit_that_the_cells_damage_fells_does_not_meet_the_guard():
    played = Scripted(hero(hit_points=2), deck=["serpent"]).turn().turn().turn().turn(chart=GAMBIT)
    assert (played.all(ev.GambitOffered)[0].accepted, played.dice("foe_attack")) == (True, [])


@pytest.mark.parametrize(("ticket", "fights"), [(0, 0), (1, 1), (2, 0)])
def test_only_the_gambit_that_was_accepted_brings_the_guard(ticket, fights):
    played = Scripted(hero(), deck=["lure", "serpent", "banner"]).turn().turn().turn()
    assert len(played.turn(chart=GAMBIT, gambit=ticket).all(ev.Fought)) == fights
