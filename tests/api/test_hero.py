"""Heroes from a class and a level."""

import pytest

import warcouncil as wc
from tests.samples import read_party
from warcouncil.files.sheets.party.sheet import party_to_csv
from warcouncil.scenario.presets import CLASSES


def test_a_hero_remembers_class_and_level_and_goes_into_a_battle():
    ilse = wc.hero("elf wizard", 7, name="Ilse", hit_points=30, tactics={"engagement": "Disengaged"})
    assert (ilse.name, ilse.character_class, ilse.level, ilse.attack_bonus, ilse.hit_points) == (
        "Ilse",
        "Wizard",
        7,
        3,
        30,
    )
    assert (ilse.tactics.engagement, ilse.tactics.fall_back_below) == ("disengaged", 40)
    battle = wc.change("even-field", heroes=[ilse, wc.hero("Cleric", 5)])
    assert wc.load(wc.link(battle)).heroes == (ilse, wc.hero("Cleric", 5))


def test_only_healers_have_a_pool():
    pools = {name: healing for name in CLASSES if (healing := wc.hero(name, 5).healing)}
    assert pools == {"Artificer": 10, "Bard": 15, "Cleric": 30, "Druid": 20, "Paladin": 15}


def test_armour_may_descend():
    assert wc.hero("Fighter", 1, descending=True).armor_class == 2


@pytest.mark.parametrize(
    ("given", "keys", "message"),
    [
        (("Wizzard", 3), {}, 'no figures for the class "Wizzard". Did you mean "Wizard"'),
        (("Wizard", 21), {}, "level: 21"),
        (("Wizard", "3"), {}, "level: .* is not a whole number"),
        (("Wizard", 3), {"hitpoints": 4}, "hit_points"),
        (("Wizard", 3), {"healing": -1}, "healing: -1"),
    ],
)
def test_a_slip_is_named(given, keys, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        wc.hero(*given, **keys)


def test_a_sheet_keeps_class_and_level_and_gives_a_healer_a_pool():
    sheet = "Name,Class,Level,AC,HP\nOdo,Cleric,5th,16,30\nPip,Rogue 3 / Bard 2,,13,25\n"
    heroes = read_party(sheet).heroes
    assert [(each.character_class, each.level, each.healing) for each in heroes] == [
        ("Cleric", 5, 30),
        ("Rogue 3 / Bard 2", 5, 6),
    ]
    assert read_party(party_to_csv(heroes)).heroes == heroes


def test_a_class_or_level_that_sets_no_figure_cannot_spoil_a_sheet():
    [hero] = read_party("Name,Class,Level,Attack,AC,HP\nOdo,Gunslinger,high,4,16,30\n").heroes
    assert (hero.character_class, hero.level, hero.attack_bonus) == ("Gunslinger", None, 4)
