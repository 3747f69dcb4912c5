"""What the bundled battles show off, between them."""

import pytest

import warcouncil as wc
from warcouncil.files.loading import bundled
from warcouncil.rules.battle.record import tell

BATTLES = {name: each for name, each in bundled().items() if each.system == "battle"}
AS_PUBLISHED = "brittle-horde"


def our_rules_in(battle):
    return {
        "chart": battle.chart == "heroic",
        "deeds": bool(battle.rules.deeds),
        "healing": any(hero.healing for hero in battle.heroes),
        "lives": any(champion.lives > 1 for champion in battle.enemy.champions),
    }


@pytest.mark.parametrize("name", BATTLES)
def test_each_uses_our_rules_but_for_the_one_that_says_it_is_as_published(name):
    assert set(our_rules_in(BATTLES[name]).values()) == {name != AS_PUBLISHED}
    assert BATTLES[name].notes.startswith("As published") == (name == AS_PUBLISHED)


def test_they_cover_levels_1_to_15():
    assert sorted(hero.level for battle in BATTLES.values() for hero in battle.heroes[:1]) == [1, 3, 5, 6, 7, 8, 11, 15]


def test_a_heros_choice_moves_the_even_battle():
    reserves, *_, heavy = wc.risk(BATTLES["even-field"], "Torvald", battles=4000).to_dict()["engagements"]
    assert heavy["army_wins"] > reserves["army_wins"] + 0.03


def test_the_siege_has_few_fights_and_its_villains_outlast_the_first_turn():
    told = [tell(BATTLES["the-siege"], 1, number) for number in range(1, 41)]
    assert sum(hero["mean_fights"] for hero in wc.simulate("the-siege", 4000).heroes) <= 5
    assert sum(bool(record.timeline[1].armies[1].defeated) for record in told) <= 2
