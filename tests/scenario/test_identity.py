"""An entry is the same one through any edit to it, and a newcomer is never taken for one that is gone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import battle, hero
from tests.scenario.plotted import SIEGE, champion
from warcouncil.files.links.addresses import pack
from warcouncil.pages.kit.address import Address
from warcouncil.scenario.data import from_data, to_data
from warcouncil.scenario.edits.change import with_value, with_values
from warcouncil.scenario.edits.differences import differences
from warcouncil.scenario.edits.party import with_party_renamed
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.identity import counterparts, matched

BAND = battle(heroes=[hero("Ada"), hero("Corvo")], chart="heroic")
RENAMED = wc.change(BAND, heroes={"Corvo": {"name": "Crow", "attack_bonus": 9, "armor_class": 18, "hit_points": 20}})
REPLACED = wc.change(BAND, heroes=[hero("Ada"), hero("Brunna")])


def heroes_kept(before, after):
    return counterparts(before, after)["heroes"]


@pytest.mark.parametrize(
    ("old", "new", "pairs"),
    [
        (["Ada", "Bo"], ["Cy", "Ada"], {0: 1}),
        (["ada"], ["ADA"], {0: 0}),
        (["ada"], ["ADA", "Ada"], {}),
        (["ada", "Ada"], ["Ada"], {1: 0}),
        (["ada", "ADA"], ["Ada"], {}),
        (["Ogre", "Ogre"], ["Hag", "Ogre", "Ogre", "Ogre"], {0: 1, 1: 2}),
    ],
)
def test_unrelated_lists_are_matched_by_name_and_case_matters_only_to_tell_two_apart(old, new, pairs):
    assert matched(old, new) == pairs


@given(st.lists(st.tuples(st.sampled_from(["rename", "remove", "add", "reverse"]), st.integers(0, 5)), max_size=8))
def test_a_hero_is_followed_through_any_edits_and_through_the_address(edits):
    """`renown` says who is really who. No name is used twice, as one that comes back is taken to be the same hero."""
    versions = [battle(heroes=[hero(name, renown=at) for at, name in enumerate("ABC")])]
    for step, (edit, at) in enumerate(edits, 3):
        heroes = list(versions[-1].heroes)
        at %= len(heroes)
        changed = {
            "rename": {at: {"name": f"Name {step}", "hit_points": step}},
            "remove": heroes[:at] + heroes[at + 1 :] or heroes,
            "add": [hero(f"Name {step}", renown=step), *heroes],
            "reverse": heroes[::-1],
        }
        versions.append(wc.change(versions[-1], heroes=changed[edit]))
    for pinned in versions:
        view = Address.of(Address(versions[-1], pinned=pinned).query, BAND)
        places = {each.renown: to for to, each in enumerate(view.scenario.heroes)}
        truth = {at: places[each.renown] for at, each in enumerate(pinned.heroes) if each.renown in places}
        assert heroes_kept(pinned, versions[-1]) == heroes_kept(view.pinned, view.scenario) == truth


def test_a_newcomer_with_someones_former_name_is_not_them():
    bob = wc.change(battle(heroes=[hero("Cleric")]), heroes={0: {"name": "Bob"}})
    assert heroes_kept(bob, wc.change(bob, heroes=[hero("Cleric")])) == {}
    assert heroes_kept(bob, wc.change(bob, heroes=[hero("Cleric"), *bob.heroes])) == {0: 1}


def test_two_edits_of_one_scenario_know_each_others_heroes_but_two_files_go_by_name():
    other = wc.change(BAND, heroes={"Corvo": {"name": "Raven"}})
    assert heroes_kept(RENAMED, other) == heroes_kept(RENAMED, BAND) == {0: 0, 1: 1}
    assert (from_data(to_data(RENAMED)) == RENAMED, heroes_kept(BAND, from_data(to_data(RENAMED)))) == (True, {0: 0})


def test_a_damaged_history_in_an_address_leaves_the_names_to_go_by():
    query = Address(RENAMED, pinned=BAND).query
    [earlier, present] = RENAMED.history.lists["heroes"]
    for token in ("1.abc", pack([1]), pack({"heroes": {earlier: [7, 7], present: [0, 1]}})):
        assert heroes_kept(BAND, Address.of(query | {"edits": token}, BAND).scenario) == {0: 0}
    assert "edits" not in Address(RENAMED).query


def test_events_follow_two_heroes_who_swap_names_and_forget_one_who_is_replaced():
    swapped = with_values(SIEGE, [(("heroes", 0, "name"), "Nib"), (("heroes", 1, "name"), "Odo")])
    assert (swapped.events[3].when.hero_down, swapped.events[0].offer_to) == ("Nib", "Odo")
    stand_in = SIEGE.heroes[0].model_copy(update={"name": "Ash"})
    assert with_value(SIEGE, ("heroes",), [stand_in, SIEGE.heroes[1]]).events[3].when.hero_down is None


def test_of_two_champions_who_are_just_alike_the_one_removed_is_known():
    ogres = battle(enemy={"champions": [champion("Ogre"), champion("Ogre")]})
    second_only = with_value(ogres, ("enemy", "champions"), ogres.enemy.champions[1:])
    assert counterparts(ogres, second_only)["enemy champions"] == {1: 0}


@pytest.mark.parametrize(
    ("names", "sources", "pairs"),
    [(["Crow"], [1], {1: 0}), (["Ada", "Brunna"], [0, None], {0: 0}), (["Corvo", "Ada"], [0, 1], {0: 1, 1: 0})],
)
def test_the_grid_knows_which_row_is_whose(names, sources, pairs):
    assert heroes_kept(BAND, with_party_renamed(BAND, [Hero(**hero(name)) for name in names], sources)) == pairs


def test_a_replacement_is_listed_and_measured_as_two_heroes_and_a_renaming_as_one():
    assert [each.title for each in differences(BAND, REPLACED)] == ["Hero “Corvo”", "Hero “Brunna”"]
    assert differences(BAND, RENAMED)[0] == ("Corvo: Name", "Corvo", "Crow")

    def damage(after):
        rows = wc.compare(BAND, after, 200).differences
        return {row["hero"]: (row["before"] > 0, row["after"] > 0) for row in rows if row["measure"] == "damage"}

    assert damage(REPLACED) == {"Ada": (True, True), "Corvo": (True, False), "Brunna": (False, True)}
    assert damage(RENAMED) == {"Ada": (True, True), "Crow": (True, True)}
    usurped = wc.change(wc.change(BAND, heroes=BAND.heroes[:1]), heroes={0: {"name": "Corvo"}})
    assert damage(usurped) == {"Corvo": (True, True), "Corvo (earlier)": (True, False)}
