"""The damage scale, healing and lives, with scripted dice."""

import numpy as np
import pytest

import warcouncil as wc
from tests.rules.script import FIGHT, GAMBIT, LOSE, PLAIN, WIN, Scripted, accepted, pair
from tests.samples import hero
from tests.table.play import AUTO, always, events, state, story
from warcouncil.reports.narration.tale.passages import deeds, read_aloud
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import Care
from warcouncil.rules.battle.war import next_battle
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_file, game_to_file
from warcouncil.table.view import players_view

BACK = {"engagement": "disengaged"}
WYRM = {"name": "The Wyrm", "attack_bonus": 0, "lives": 3, "xp": 900, "prize": "its hoard"}


@pytest.mark.parametrize(
    ("scale", "armor_class", "faces", "lost"),
    [
        (50, 10, [3, 4], 4),  # a half goes up
        (49, 10, [3, 4], 3),
        (200, 13, [3, 4], 8),  # armour comes off first
        (1000, 17, [3, 4], 1),  # a hit that armour stops deals 1 at any scale
        (1000, 30, [3, 4], 1),
        (5, 10, [1, 1], 1),
        (1000, 10, [6, 3], 90),
    ],
)
def test_damage_is_scaled_after_armour_and_before_the_least_of_one(scale, armor_class, faces, lost):
    played = Scripted(hero(armor_class=armor_class), rules={"damage_scale": scale}).turn(chart=PLAIN, damage=faces)
    assert played.damage == [lost]


def test_the_total_is_scaled_once_when_armour_comes_off_each_die_and_no_dice_deal_nothing():
    played = Scripted(hero(armor_class=12), rules={"damage_scale": 150, "armor_applies": "each_die"})
    assert played.turn(chart=PLAIN, damage=[3, 5]).damage == [6]
    assert "× 150%: −6 hit points" in story(played.record)
    assert played.turn().damage == [6]


def test_a_fights_damage_and_each_members_healing_are_scaled():
    fought = Scripted(hero(), rules={"damage_scale": 300}).turn(chart=FIGHT, fight_damage=[2, 3], **WIN)
    assert fought.damage == [6 + 15]
    dice = {"chart": [GAMBIT] * 2, "healing": [1, 2, 6, 5]}
    healed = Scripted(*pair(wounds=50), deck=["battle_fury"], rules={"damage_scale": 150}).turn(**dice)
    assert [each.gained for each in healed.all(ev.Healed)] == [5, 17]
    assert "healing of 3, × 150%: +5 hit points" in story(healed.record)


def test_damage_that_the_gm_gives_is_not_scaled():
    arrows = {"name": "Arrows", "allies": {"hit_points": -8}}
    assert Scripted(hero(), events=[arrows], rules={"damage_scale": 300}).hit_points == [92]


@pytest.mark.parametrize(("most", "has", "after"), [(100, 50, 50), (100, 49, 99), (19, 10, 10), (19, 9, 19), (1, 1, 1)])
def test_only_a_hero_below_half_is_tended_and_gains_half_rounded_up(most, has, after):
    played = Scripted(hero(hit_points=most, wounds=most - has, healing=200)).turn()
    assert (played.hit_points, played.state.heroes[0].spent_healing) == ([after], after - has)


@pytest.mark.parametrize(
    ("engagement", "after"), [("reserves", 60), ("disengaged", 60), ("engaged", 10), ("heavily_engaged", 10)]
)
def test_a_healer_reaches_other_units_only_from_behind_the_line(engagement, after):
    healer = hero(healing=80, tactics={"engagement": engagement})
    assert Scripted(healer, hero("Bo", wounds=90)).turn().hit_points == [100, after]


def test_a_healer_reaches_their_own_group_anywhere_and_goes_by_its_engagement():
    group = hero(group="Pair", wounds=60), hero("Bo", group="Pair", healing=80, tactics=BACK)
    assert Scripted(*group, hero("Cy", wounds=90)).turn().hit_points == [90, 100, 10]


def test_the_patient_has_the_fewest_hit_points_and_is_the_first_listed_on_a_tie():
    others = hero("Big", hit_points=400, wounds=380), hero("Bo", hit_points=30, wounds=16), hero("Cy", wounds=86)
    played = Scripted(hero(healing=500, tactics=BACK), *others, hero("Sound", hit_points=4))
    assert played.turn().hit_points == [100, 20, 29, 14, 4]


def test_nobody_tends_the_fallen_the_retired_or_the_other_side():
    others = hero("Bo", wounds=100), hero("Cy", wounds=90, tactics={"retire_below": 50})
    played = Scripted(hero(healing=80, tactics=BACK), *others, hero("Foe", side="enemy", wounds=90)).turn()
    assert (played.hit_points, played.all(ev.Tended)) == ([100, 0, 10, 10], [])


def test_a_healer_who_fell_this_turn_tends_nobody():
    played = Scripted(hero(hit_points=2, healing=80, tactics=BACK), hero("Bo", wounds=90)).turn(chart=[PLAIN, 1])
    assert played.hit_points == [0, 10]


def test_the_second_healer_sees_what_the_first_has_done():
    def tended(first_pool):
        healers = hero(healing=first_pool, tactics=BACK), hero("Bo", healing=80, tactics=BACK)
        return [(each.hero, each.gained) for each in Scripted(*healers, hero("Cy", wounds=90)).turn().all(ev.Tended)]

    assert (tended(80), tended(39)) == ([(0, 50)], [(0, 39), (1, 50)])


def test_one_patient_a_turn_until_the_pool_less_what_was_spent_runs_out():
    played = Scripted(hero(healing=80, spent_healing=10, tactics=BACK), hero("Bo", wounds=90), hero("Cy", wounds=80))
    assert played.turn().hit_points == [100, 60, 20]
    assert played.reloaded().turn().all(ev.Tended) == [ev.Tended(0, 2, 20, 40, 0)]
    assert (played.turn().all(ev.Tended), played.damage) == ([], [0, 0, 0])
    assert "Ada tended Bo, who regained 50 hit points." in story(played.record)
    assert ("Ada" in read_aloud(played.record, 1), deeds(played.record)[0]) == (True, "Tended Bo")
    assert Scripted(hero(wounds=90, healing=5, spent_healing=9)).turn().hit_points == [10]


def test_an_absent_unit_neither_tends_nor_is_tended():
    party = hero(traits=["rogue"], healing=80), hero("Bo", healing=80, tactics=BACK)
    played = accepted("misbehave", *party).hurt(0, to=10)
    assert played.turn().all(ev.Tended) == []
    assert [each.hero for each in played.turn().all(ev.Tended)] == [0]


@pytest.mark.parametrize(("fight_on", "after"), [(True, 60), (False, 10)])
def test_there_is_no_tending_in_a_last_turn_that_heroes_do_not_play(fight_on, after):
    played = Scripted(hero(wounds=90, healing=80), enemy={"break_point": 1}, rules={"heroes_fight_last_turn": fight_on})
    assert played.turn(army=[20, 1]).hit_points == [after]


@pytest.mark.parametrize(
    ("patient", "amount", "after"),
    [(1, 7, [70, 87, 0]), (1, 60, [70, 100, 0]), (0, 500, [95, 80, 0]), (2, 9, [70, 80, 0]), (-1, 9, [70, 80, 0])],
)
def test_another_answer_is_followed_as_far_as_the_pool_and_the_wound_go(patient, amount, after):
    played = Scripted(hero(wounds=30, healing=25, tactics=BACK), hero("Bo", wounds=20), hero("Cy", wounds=100))
    played.script.tends = lambda battle, tending: Care(np.array([patient]), np.array([amount]))
    assert played.turn().hit_points == after
    assert played.state.heroes[0].spent_healing == sum(after) - 150


@pytest.mark.parametrize(("rest", "spent"), [("none", 60), ("short", 60), ("long", 0)])
def test_only_a_long_rest_refills_the_pool(rest, spent):
    played = Scripted(hero(wounds=90, healing=80, spent_healing=10), rules={"turn_limit": 1}).turn()
    assert next_battle(played.record, rest=rest).heroes[0].spent_healing == spent


def test_a_champion_is_driven_off_until_their_last_life():
    falls = {"name": "It falls", "when": {"after": ["The Wyrm"]}}
    played = Scripted(hero(), enemy={"champions": [WYRM]}, events=[falls])
    for lives in (2, 1):
        assert played.turn(chart=FIGHT, **WIN).all(ev.DrivenOff) == [ev.DrivenOff((0,), "The Wyrm", lives)]
        assert (played.dice("fight_damage"), played.all(ev.PrizeWon), played.happened) == ([2], [], [])
        played.reloaded().turn()
        assert (played.modifiers(0), played.modifiers(1)) == ({}, {})
    assert played.turn(chart=FIGHT, **LOSE).state.armies[1].driven_off == ("The Wyrm",) * 2
    assert "That only drove off the Wyrm, with 1 life left." in story(played.record)
    assert deeds(played.record) == ["Drove off the Wyrm"]
    played.turn(chart=FIGHT, **WIN)
    assert (played.all(ev.DrivenOff), played.happened, played.record.heroes[0].rewards) == (
        [],
        ["It falls"],
        ("its hoard",),
    )
    assert list(played.turn().modifiers(0).values()) == [1]


def test_another_unit_may_meet_them_in_the_same_turn_and_takes_the_spoils():
    played = Scripted(hero(), hero("Bo"), enemy={"champions": [WYRM | {"lives": 2}]})
    played.turn(chart=[FIGHT, FIGHT], attack=[20, 20])
    assert (played.all(ev.PrizeWon), played.state.armies[1].champions) == ([ev.PrizeWon((1,), "its hoard", 900)], ())


def test_revenge_goes_on_until_the_last_life():
    played = accepted("two_graves", dice=WIN, enemy={"champions": [WYRM | {"lives": 2}]})
    assert played.held == ["two_graves"]
    assert played.turn(chart=FIGHT, **WIN).held == []


def test_a_survivor_has_all_their_lives_in_the_next_battle():
    played = Scripted(hero(), enemy={"champions": [WYRM]}, rules={"turn_limit": 1}).turn(chart=FIGHT, **WIN)
    assert next_battle(played.record).enemy.champions == played.scenario.enemy.champions


def test_at_the_table_lives_and_healing_are_saved_shown_and_follow_a_correction():
    party = hero("Vex", secret=True, wounds=100), hero(attack_bonus=40, wounds=90, healing=80)
    scenario = always("0d 0r FIGHT", *party, enemy={"champions": [WYRM | {"damage_dice": 0, "secret": True}]})
    game = game_from_file(game_to_file(Game.begin(scenario, 1).play(AUTO)))
    seen = players_view(game).record
    assert [each for each in seen.events if isinstance(each, ev.Tended)] == [ev.Tended(0, 0, 50, 60, 30)]
    assert (seen.latest.armies[1].driven_off, len(events(game, ev.DrivenOff))) == (("The Wyrm",), 1)
    weaker = wc.change(
        game.prepared, enemy={"champions": {0: {"name": "The Drake", "lives": 1}}}, heroes={"Ada": {"healing": 0}}
    )
    after = state(game_from_file(game_to_file(game.play(mv.Correct(scenario=weaker)).play(AUTO))))
    assert (after.armies[1].defeated, after.heroes[1].spent_healing) == (("The Drake",), 50)
