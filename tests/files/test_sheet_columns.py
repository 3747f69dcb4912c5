"""Headings and cells that could be taken more than one way."""

import pytest

import warcouncil as wc
from tests.samples import battle, hero, read_party
from warcouncil.files.sheets.chart import read_chart
from warcouncil.files.sheets.party.columns import ColumnsError
from warcouncil.files.sheets.party.rows import Choices

NINE_SLOTS = (3, 3, 2, 2, 2, 1, 1, 1, 1)


def only(content, **choices):
    reading = read_party(content, (), Choices(**choices))
    [found] = reading.heroes
    return found, " ".join(reading.notes)


@pytest.mark.parametrize(
    ("headings", "cells", "wounds", "note"),
    [
        ("HP (temp),HP (max)", "0,30", 0, 'Temporary hit points, under "HP (temp)"'),
        ("HP,Temp HP", "30,8", 0, "Temporary hit points"),
        ("THP,Hit Points", "8,30", 0, "Temporary hit points"),
        ("HP (max/current)", "30/21", 9, ""),
        ("Max/Current HP", "30/21", 9, ""),
        ("HP (current/max)", "21/30", 9, ""),
        ("HP,Max", "21,30", 9, ""),
        ("Current,HP", "21,30", 9, ""),
        ("max_health,current_health", "30,21", 9, ""),
        ("Hit Points (remaining),Hit Points (total)", "21,30", 9, ""),
    ],
)
def test_each_kind_of_hit_points_is_told_from_the_others(headings, cells, wounds, note):
    ada, notes = only(f"Name,Attack,AC,{headings}\nAda,3,15,{cells}")
    assert (ada.hit_points, ada.wounds) == (30, wounds)
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    ("content", "figures", "note"),
    [
        ("Name,To Hit,AC,HP\nAda,+6,15,9", {"attack_bonus": 6}, "want a base attack bonus"),
        ("Name,Class,Level,To Hit,AC,HP\nAda,Wizard,4,+6,15,9", {"attack_bonus": 2}, '"To Hit" was not used'),
        ("Name,Att,THAC0,AC,HP\nAda,2,14,4,9", {"attack_bonus": 5}, '"Att" was not used'),
        ("Name,Attack,AC,HP\nAda,3,14/16 (shield),9", {"armor_class": 14}, "Only the first number"),
        ("Name,Attack,AC (touch),AC,HP\nAda,3,11,15,9", {"armor_class": 15}, '"AC (touch)" was not used'),
        ("Name,Attack,AC (raging),AC,HP\nAda,3,11,15,9", {"armor_class": 15}, '"AC (raging)" was not used'),
        ("Name,Character,Attack,AC,HP\nJo,Ada,3,15,9", {"name": "Ada"}, 'taken from "Character"'),
        ("Player,Name,Character,Attack,AC,HP\nJo,Ada,grim,3,15,9", {"name": "Ada"}, '"Character" were not used'),
        ("Name,Attack,AC,HP\nOld\xa0Ada,3,15,9", {"name": "Old Ada"}, ""),
        ("Name,Attack,AC,HP,1st,2nd,3rd,4th\nAda,3,15,9,4,3,2,-", {"spell_slots": NINE_SLOTS}, ""),
        ("Name,Attack,AC,HP,Slots 1,L2\nAda,3,15,9,1/2,1", {"spell_slots": (2, 1, 1), "spent_slots": (1,)}, ""),
        (
            'Name,Attack,AC,HP,Slots\nAda,3,15,9,"3/4, 1/3, 2/2"',
            {"spell_slots": NINE_SLOTS, "spent_slots": (2, 2, 1)},
            "two left of four",
        ),
        ("Name,Class,Level,AC,HP\nAda,Ranger (2024),6,15,9", {"attack_bonus": 6, "level": 6}, ""),
        ("Name,Class,AC,HP\nAda,Ranger (5e) 6,15,9", {"attack_bonus": 6, "level": 6}, ""),
        ("Name,Class,Level,AC,HP\nAda,Artificer,8,15,9", {"attack_bonus": 6}, ""),
        ("Name,Class,Level,THAC0,AC,HP\nAda,Cleric,2,19,4,9", {"healing": 12, "traits": ("divine",)}, "Healing comes"),
    ],
)
def test_a_sheet_gives_the_figure_that_its_owner_meant(content, figures, note):
    found, notes = only(content)
    assert {key: getattr(found, key) for key in figures} == figures
    assert note in notes


@pytest.mark.parametrize(("armor", "armor_class"), [("ascending", 16), ("descending", 3)])
def test_armour_that_is_given_both_ways_follows_the_battle(armor, armor_class):
    reading = read_party("Name,THAC0,AC,HP\nAda,18 [+1],3 [16],9", (), Choices(armor=armor))
    assert (reading.heroes[0].attack_bonus, reading.heroes[0].armor_class, reading.armor) == (1, armor_class, armor)


def test_heroes_who_stay_keep_their_armour_when_the_battle_switches():
    scenario = battle(heroes=[hero("Bo", armor_class=17)])
    switched = read_party("Name,THAC0,AC,HP\nAda,18,3,9").put_into(scenario, scenario.heroes)
    assert (switched.rules.armor, [each.armor_class for each in switched.heroes]) == ("descending", [3, 2])


def test_a_markdown_table_loses_its_marks():
    names = ["**Ada**", "[[Bo]]", "[Cy](#cy)", r"[[People/Di\|Di]]", "_Ed_", "snake_in_grass"]
    table = "| **Name** | Attack | AC | HP |\n|:--|:-:|-|-:|\n" + "".join(f"| {n} | 3 | 15 | 9 |\n" for n in names)
    assert [each.name for each in read_party(table).heroes] == ["Ada", "Bo", "Cy", "Di", "Ed", "snake_in_grass"]


def test_twins_are_numbered():
    reading = read_party("Name,Attack,AC,HP\n" + "Pike,1,14,9\n" * 2 + "Pike 2,1,14,9")
    assert [each.name for each in reading.heroes] == ["Pike", "Pike 3", "Pike 2"]
    assert 'this one is "Pike 3"' in reading.notes[0]


@pytest.mark.parametrize(
    "below",
    ["\nMonsters\nName,Attack,AC,HP\n", "\nName,Level,Attack,AC,HP\n", "Hirelings\nName,Attack,AC,HP\n", "\nFoes\n"],
)
def test_a_second_table_is_left_out(below):
    found, notes = only(f"Name,Attack,AC,HP\nAda,3,15,9\n{below}Troll,6,15,84")
    assert (found.name, notes.startswith("The second table")) == ("Ada", True)


def test_columns_that_could_be_either_are_refused_by_name_until_one_is_chosen():
    content = "Name,Attack,AC,HP (rolled),HP (average)\nAda,3,15,9,11"
    with pytest.raises(ColumnsError, match=r'"HP \(average\)" repeats the heading "HP \(rolled\)"'):
        read_party(content)
    assert only(content, columns={4: "hit_points"})[0].hit_points == 11


@pytest.mark.parametrize("headings", ["Held;Angriff;RK;TP\n", ""])
def test_the_gm_may_say_what_every_column_is(headings):
    content = f"Die Gruppe\n{headings}Ada;3;15;9"
    with pytest.raises(ColumnsError, match='"Name" is required'):
        read_party(content)
    ada, _ = only(content, columns=dict(enumerate(["name", "attack_bonus", "armor_class", "hit_points"])))
    assert (ada.name, ada.attack_bonus, ada.armor_class, ada.hit_points) == ("Ada", 3, 15, 9)


def test_the_gm_may_mend_a_cell():
    assert only("Name,Attack,AC,HP\nAda,3,15,lots", cells={(1, 3): "12"})[0].hit_points == 12


def test_a_dash_in_a_chart_is_an_empty_cell():
    every = "Reserves + Disengaged + Engaged + Heavily Engaged"
    dashed = f"Winning,{every},-\nEven,{every},—\nLosing,-,{every}\n1,0d 0r,1d 1r,-\n"
    assert read_chart(dashed) == read_chart(dashed.replace("-", "").replace("—", ""))


def test_json_is_called_json():
    with pytest.raises(wc.WarCouncilError, match="This is JSON, not a sheet"):
        read_chart('{"rows": []}')
