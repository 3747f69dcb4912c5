import pytest

from tests.rules.script import FIGHT, GAMBIT, LOSE, PLAIN, WIN, Scripted, pair, trio
from tests.samples import hero
from warcouncil.rules.battle import events as ev


def cell(played):
    return str(played.all(ev.ChartRolled)[0].cell)


@pytest.mark.parametrize(
    ("face", "bonus", "expected"),
    [(1, -5, "3d 0r"), (4, 0, "3d 0r"), (5, 0, "3d 1r"), (15, 2, "2d 2r GAMBIT"), (20, 40, "1d 4r GAMBIT")],
)
def test_the_row_is_the_last_whose_lowest_roll_is_reached(face, bonus, expected):
    assert cell(Scripted(hero(attack_bonus=bonus), chart=None).turn(chart=face)) == expected


@pytest.mark.parametrize(
    ("side", "tide_from", "expected"),
    [("allies", "after_roll", "1d 0r"), ("enemy", "after_roll", "3d 2r"), ("allies", "before_roll", "2d 1r GAMBIT")],
)
def test_the_column_follows_the_tide_of_the_heros_own_side(side, tide_from, expected):
    played = Scripted(hero(side=side), chart=None, rules={"tide_from": tide_from})
    assert cell(played.turn(army=(11, 10), chart=9)) == expected


@pytest.mark.parametrize(
    ("shift", "best", "row"), [("lower", 17, "13–16"), ("higher", 17, "21–24"), ("lower", 2, "≤4")]
)
def test_a_group_takes_its_best_roll_and_moves_a_row_for_each_other_member(shift, best, row):
    played = Scripted(*pair(), chart=None, rules={"group_shift": shift}).turn(chart=(1, best))
    assert played.all(ev.ChartRolled)[0].row == row


@pytest.mark.parametrize(("shift", "row"), [("lower", "5–8"), ("higher", "21–24")])
def test_a_trios_row_moves_two(shift, row):
    played = Scripted(*trio(), chart=None, rules={"group_shift": shift}).turn(chart=(1, 13, 2))
    assert played.all(ev.ChartRolled)[0].row == row


def test_only_standing_members_roll_shift_the_row_and_share():
    played = Scripted(*pair(), chart=None).hurt(0).turn(chart=17)
    assert (played.all(ev.ChartRolled)[0].row, played.reputation) == ("17–20", [0, 2])


def test_the_same_group_name_on_two_sides_makes_two_units():
    assert len(Scripted(hero(group="A"), hero("Bo", group="A", side="enemy")).battle.units) == 2


@pytest.mark.parametrize(
    ("rules", "armor_class", "faces", "lost"),
    [
        ({}, 13, (5, 4), 6),
        ({}, 8, (5, 4), 9),
        ({}, 30, (5, 4), 1),
        ({"armor": "descending"}, 5, (5, 4), 5),
        ({"armor": "descending"}, 12, (5, 4), 9),
        ({"armor_applies": "each_die"}, 13, (6, 1), 3),
        ({"armor_applies": "each_die"}, 16, (6, 1), 1),
    ],
)
def test_armour_takes_off_damage_but_any_dice_deal_at_least_one(rules, armor_class, faces, lost):
    assert Scripted(hero(armor_class=armor_class), rules=rules).turn(chart=PLAIN, damage=faces).damage == [lost]


def test_no_dice_deal_no_damage():
    assert Scripted(hero()).turn().damage == [0]


def test_a_hero_goes_down_at_zero_keeps_the_turns_reputation_and_rolls_no_more():
    played = Scripted(hero(hit_points=5)).turn(chart=PLAIN, damage=(6, 6))
    assert (played.record.heroes[0].status, played.damage, played.reputation) == ("down", [5], [4])
    assert played.turn().dice("chart") == []


def test_each_member_rolls_damage_and_the_pot_is_split_with_the_remainder_dropped():
    played = Scripted(*trio(), rules={"xp_per_reputation": 30}).turn(chart=PLAIN, damage=(1, 1, 2, 2, 3, 3))
    assert (played.damage, played.reputation, played.record.heroes[0].xp) == ([2, 4, 6], [1, 1, 1], 30)


def test_retiring_costs_half_the_reputation_rounded_down_and_dips_that_turns_roll():
    played = Scripted(*pair(tactics={"retire_below": 50}), rules={"retire_morale_dip": 2})
    played.battle.heroes.reputation[:] = 7
    played.hurt(0, 49).hurt(1, 49).turn()
    assert (played.reputation, played.modifiers()) == ([4, 4], {"Heroes retiring": -4})
    assert (played.turn().modifiers(), played.dice("chart"), played.reputation) == ({}, [], [4, 4])


def test_below_means_strictly_below():
    played = Scripted(hero(tactics={"retire_below": 50, "fall_back_below": 60}))
    assert played.hurt(0, 60).turn().engagement == "engaged"
    assert played.hurt(0, 50).turn().engagement == "reserves"


@pytest.mark.parametrize(("track", "engagement"), [(1, "heavily_engaged"), (0, "engaged"), (-1, "disengaged")])
def test_tactics_read_the_track_before_the_roll(track, engagement):
    tactics = {"when_winning": "heavily_engaged", "when_losing": "disengaged"}
    assert Scripted(hero(tactics=tactics), start={"track": track}).turn(army=(1, 20)).engagement == engagement


def test_a_group_follows_its_first_member_even_when_down_but_thresholds_are_each_heros():
    ada, bo = pair()
    played = Scripted(ada | {"tactics": {"engagement": "disengaged"}}, bo | {"tactics": {"fall_back_below": 50}})
    assert played.hurt(0).turn().engagement == "disengaged"
    assert played.hurt(1, 10).turn().engagement == "reserves"


def test_the_highest_slot_is_spent_each_engaged_turn_on_that_roll_only():
    played = Scripted(hero(spell_slots=[1, 3]), rules={"spell_slots": True})
    assert [played.turn().all(ev.ChartRolled)[0].total for _ in range(3)] == [4, 2, 1]


@pytest.mark.parametrize(("rule", "engagement"), [(False, "engaged"), (True, "disengaged")])
def test_no_slot_is_spent_without_the_rule_or_away_from_the_line(rule, engagement):
    played = Scripted(hero(spell_slots=[3], tactics={"engagement": engagement}), rules={"spell_slots": rule})
    assert played.turn().all(ev.ChartRolled)[0].total == 1


HAG = {"name": "Hag", "attack_bonus": 5, "damage_dice": 3, "kind": "arcane"}
OGRE = {"name": "Ogre", "attack_bonus": 1}


def test_a_won_fight_removes_the_champion_and_is_worth_one_on_the_next_roll_only():
    played = Scripted(hero(), enemy={"champions": [HAG]}).turn(chart=FIGHT, **WIN)
    assert (played.dice("fight_damage"), played.modifiers()) == ([3], {})
    assert played.turn(chart=FIGHT, **LOSE).modifiers() == {"Champion defeated": 1}
    assert (played.all(ev.Fought)[0].foe, played.dice("fight_damage")) == ("", [4])
    assert (played.turn().modifiers(0), played.modifiers(1)) == ({}, {"Champion defeated": 1})


def test_champions_defeated_count_once_however_many():
    played = Scripted(hero(), hero("Bo")).turn(chart=(FIGHT, FIGHT), attack=(20, 20))
    assert played.turn().modifiers() == {"Champion defeated": 1}


@pytest.mark.parametrize(("face", "won"), [(8, True), (9, False)])
def test_the_unit_wins_ties_and_the_foe_adds_two_against_a_pair(face, won):
    played = Scripted(*pair()).turn(chart=FIGHT, attack=(3, 12), foe_attack=face)
    assert (played.all(ev.Fought)[0].totals, played.all(ev.Fought)[0].won) == ((12, face + 4), won)


@pytest.mark.parametrize(("fallen", "added"), [(0, 4), (1, 2), (2, 0)])
def test_the_foe_adds_two_for_each_of_a_trio_who_stands_after_the_first(fallen, added):
    played = Scripted(*trio(), enemy={"champion_bonus": 0})
    for place in range(fallen):
        played.hurt(place, 2)  # the cell's damage fells them before the FIGHT
    assert played.turn(chart=FIGHT, foe_attack=10).all(ev.Fought)[0].totals[1] == 10 + added


def test_a_winner_who_goes_down_has_still_defeated_a_champion():
    played = Scripted(hero(hit_points=3)).turn(chart=FIGHT, **WIN)
    assert (played.hit_points, played.turn().modifiers()) == ([0], {"Champion defeated": 1})


def test_there_is_no_fight_if_the_cells_damage_fells_everyone():
    assert not Scripted(hero(hit_points=2)).turn(chart=FIGHT).all(ev.Fought)


@pytest.mark.parametrize(("fallen", "tickets", "foe"), [(None, 1, "Hag"), (0, 2, "Ogre")])
def test_only_standing_members_traits_choose_the_foe(fallen, tickets, foe):
    ada, bo = pair()
    played = Scripted(ada | {"traits": ["arcane"]}, bo, enemy={"champions": [OGRE, HAG]})
    if fallen is not None:
        played.hurt(fallen)
    assert (played.turn(chart=FIGHT).dice("champion"), played.all(ev.Fought)[0].foe) == ([tickets], foe)


def test_a_refusal_wipes_reputation_costs_the_army_one_and_benches_the_unit():
    played = Scripted(hero(tactics={"fights": "refuse"})).turn(chart=PLAIN).turn(chart=FIGHT)
    assert played.reputation == [0]
    assert (played.turn().engagement, played.modifiers()) == ("reserves", {"FIGHT refused": -1})
    assert (played.turn().engagement, played.modifiers()) == ("engaged", {})


def test_after_a_refusal_nobody_gets_the_pot_but_the_fallen_keep_what_they_had():
    played = Scripted(*pair(tactics={"fights": "refuse"})).turn(chart=PLAIN).hurt(1, 2).turn(chart=FIGHT)
    assert (played.hit_points[1], played.reputation) == (0, [0, 2])


def test_a_refusal_drops_the_mission():
    played = Scripted(hero(tactics={"fights": "refuse"}), deck=["shade"]).turn(chart=GAMBIT).turn(chart=FIGHT)
    assert (played.held, played.turn().modifiers(1)) == ([], {})


@pytest.mark.parametrize(("hit_points", "fights"), [(52, True), (51, False)])
def test_when_healthy_is_judged_after_the_cells_damage(hit_points, fights):
    played = Scripted(hero(tactics={"fights": "when_healthy"})).hurt(0, hit_points).turn(chart=FIGHT)
    assert (bool(played.all(ev.Fought)), bool(played.all(ev.FightRefused))) == (fights, not fights)


def test_wounds_lower_the_start_but_are_no_part_of_the_damage():
    played = Scripted(hero("Ada", hit_points=30, wounds=11), hero("Bo", hit_points=30, wounds=45)).turn()
    assert (played.hit_points, played.damage) == ([19, 0], [0, 0])
    assert [fate.status for fate in played.record.heroes] == ["standing", "down"]


def test_the_champion_who_is_gone_is_the_one_who_lost():
    champions = [{"name": name, "attack_bonus": 0} for name in ("Ogre", "Hag", "Troll")]
    enemy = Scripted(hero(), enemy={"champions": champions}).turn(chart=FIGHT, champion=1, **WIN).state.armies[1]
    assert (enemy.champions, enemy.defeated) == (("Ogre", "Troll"), ("Hag",))
