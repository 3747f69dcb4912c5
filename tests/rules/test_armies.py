import pytest

from tests.rules.script import PLAIN, Scripted
from tests.samples import hero
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.turn import is_over


@pytest.mark.parametrize(
    ("rolls", "track"), [((11, 10), 1), ((19, 10), 1), ((20, 10), 2), ((10, 10), 0), ((10, 11), -1), ((1, 11), -2)]
)
def test_the_higher_total_gains_a_point_or_two_when_ten_higher(rolls, track):
    assert Scripted().turn(army=rolls).track == track


def test_the_sources_example_a_lead_of_two_then_a_roll_lost_15_to_17():
    played = Scripted(start={"track": 2}).turn(army=(13, 17))
    assert [roll.total for roll in played.all(ev.ArmyRolled)] == [15, 17]
    assert played.track == 1


def test_points_carry_across_zero():
    assert Scripted(start={"track": 1}).turn(army=(1, 20)).track == -1


def test_leading_is_worth_two_and_the_last_win_one():
    played = Scripted().turn(army=(11, 10)).turn(army=(5, 5))
    assert played.bonuses() == {"Leading": 2, "Won the last roll": 1}
    assert played.bonuses(1) == {}


def test_a_tie_clears_the_last_win():
    played = Scripted(start={"last_winner": "enemy"}).turn(army=(11, 10))
    assert (played.track, played.all(ev.ArmyRolled)[1].total) == (0, 11)
    assert played.turn().bonuses(1) == {}


def test_every_fixed_modifier_is_added():
    army = {"size": 1001, "leader": -2, "magic": 1, "troops": 2, "equipment": 3, "fortifications": 4, "terrain": 5}
    played = Scripted(allies=army | {"commander_killed": True}).turn(army=(10, 10))
    assert list(played.modifiers().values()) == [1, -2, 1, 2, 3, 5, 4, -5]
    assert [roll.total for roll in played.all(ev.ArmyRolled)] == [19, 10]


def test_a_gm_modifier_counts_from_its_first_turn_to_its_last():
    played = Scripted(enemy={"modifiers": [{"label": "Fog", "value": -2, "from_turn": 2, "to_turn": 3}]})
    assert [played.turn().modifiers(1).get("Fog", 0) for _ in range(4)] == [0, -2, -2, 0]


@pytest.mark.parametrize(
    ("rules", "size", "faces", "rolled"),
    [
        ({"curve": True}, 1000, (2, 3, 4), 9),
        ({"overwhelming_forces": True}, 2001, (7, 15), 15),
        ({"overwhelming_forces": True}, 2000, (7,), 7),
        ({"overwhelming_forces": True, "curve": True}, 2001, (6, 1, 5, 4), 15),
    ],
)
def test_the_optional_rules_change_an_armys_dice(rules, size, faces, rolled):
    played = Scripted(rules=rules, allies={"size": size}).turn(army=faces)
    assert played.dice("army")[0] == len(faces)
    assert played.all(ev.ArmyRolled)[0].total == rolled + (size > 1000)


def test_an_army_breaks_at_its_own_break_point_and_the_track_stops_there():
    played = Scripted(enemy={"break_point": 1}).turn(army=(20, 1))
    assert (played.record.winner, played.track) == ("allies", 1)
    assert Scripted(enemy={"break_point": 1}).turn(army=(1, 20)).record.winner == "undecided"


def test_a_battle_open_at_the_turn_limit_is_undecided():
    played = Scripted(rules={"turn_limit": 2}).turn()
    assert not is_over(played.battle)[0]
    assert (played.turn().record.is_over, played.record.winner) == (True, "undecided")


@pytest.mark.parametrize(("fights", "reputation"), [(True, 4), (False, 0)])
def test_heroes_fight_the_last_turn_unless_told_not_to(fights, reputation):
    played = Scripted(hero(), enemy={"break_point": 1}, rules={"heroes_fight_last_turn": fights})
    played.turn(army=(20, 1), **{"chart": PLAIN} if fights else {})
    assert (played.reputation, len(played.dice("chart"))) == ([reputation], fights)
