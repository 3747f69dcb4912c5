"""A correction knows whom it changed."""

import pytest

import warcouncil as wc
from tests.samples import hero
from tests.table.play import AUTO, after, always, events, question, state
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.war import next_battle
from warcouncil.scenario.data import to_data
from warcouncil.scenario.edits.change import with_value
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_data, game_to_data

OGRE = {"name": "Ogre", "attack_bonus": 1}
WALL = {"name": "Wall", "text": "It falls.", "enemy": {"roll": 3}}
THORVALD = {"name": "Thorvald", "attack_bonus": 6, "hit_points": 48}


def reopened(game):
    return game_from_data(game_to_data(game))


def corrected(game, **changes):
    return reopened(game.play(mv.Correct(scenario=wc.change(game.prepared, **changes))))


def roll_call(game):
    return [(each.name, each.status, each.hit_points, each.reputation) for each in game.record.heroes]


def under_way(**keys):
    game = Game.begin(always("0d 0r", hero("Torvald", hit_points=44), hero("Bo"), **keys), 1).play(AUTO)
    return after(game, mv.SetHitPoints(hero=0, to=10), mv.SetReputation(hero=0, to=5))


def test_a_hero_whose_name_and_figures_are_all_corrected_keeps_wounds_reputation_and_orders():
    game = corrected(under_way().play(mv.Engage(hero=0, engagement="reserves")), heroes={"Torvald": THORVALD})
    assert (
        roll_call(game)
        == roll_call(reopened(game.undo()).redo())
        == [
            ("Thorvald", "standing", 14, 5),
            ("Bo", "standing", 100, 0),
        ]
    )
    assert question(game).orders_of(0).order.engagement == "reserves"
    veterans = next_battle(game.play(mv.Truce()).record).heroes
    assert [(each.name, each.wounds, each.renown) for each in veterans] == [("Thorvald", 34, 5), ("Bo", 0, 0)]


def test_newcomers_who_are_just_like_those_removed_inherit_nothing():
    game = under_way(events=[WALL], enemy={"champions": [OGRE]}).play(mv.RemoveChampion(side="enemy", champion="Ogre"))
    twins = {"events": [WALL | {"name": "Gate"}], "enemy": {"champions": [OGRE | {"name": "Troll"}]}}
    game = corrected(game, heroes=[hero("Ulf", hit_points=44), hero("Bo")], **twins)
    assert roll_call(game)[::2] == [("Torvald", "left", 10, 5), ("Ulf", "standing", 44, 0)]
    assert (state(game).armies[1].champions, len(events(game, ev.EventHappened))) == (("Troll",), 2)


def test_a_champion_and_events_that_are_rewritten_whole_keep_what_happened_to_them():
    storm = {"name": "Storm", "when": {"chance": 0}}
    game = under_way(events=[WALL, storm], enemy={"champions": [OGRE]})
    game = corrected(
        game.play(mv.RemoveChampion(side="enemy", champion="Ogre")),
        events={0: {"name": "Gate", "text": "", "track": 1}, 1: {"name": "Gale", "when": {"chance": 100}}},
        enemy={"champions": {0: {"name": "Grok", "attack_bonus": 9}}},
    )
    assert (state(game).happened, state(game).missed, state(game).armies[1].defeated) == (
        ("Gate",),
        ("Gale",),
        ("Grok",),
    )


def test_removing_the_defeated_one_of_two_like_champions_leaves_the_other_on_the_field():
    game = under_way(enemy={"champions": [OGRE, OGRE]}).play(mv.RemoveChampion(side="enemy", champion="Ogre"))
    army = state(corrected(game, enemy={"champions": game.prepared.enemy.champions[1:]})).armies[1]
    assert (army.champions, army.defeated) == (("Ogre",), ())


def test_nobody_can_be_renamed_to_a_hero_who_has_left():
    game = corrected(under_way(), heroes=[hero("Bo")])
    with pytest.raises(wc.WarCouncilError, match='"Torvald" is the name of a hero who has left'):
        corrected(game, heroes={"Bo": {"name": "Torvald"}})


def test_an_event_that_waited_for_a_hero_to_fall_does_not_happen_because_they_left():
    game = under_way(events=[{"name": "Despair", "when": {"hero_down": "Torvald"}, "wins": "enemy"}])
    game = game.play(mv.Correct(scenario=with_value(game.prepared, ("heroes",), game.prepared.heroes[1:])))
    assert (state(game).skipped, reopened(game.play(AUTO)).record.is_over) == (("Despair",), False)


def test_the_next_battle_follows_a_hero_who_is_renamed_for_it():
    ended = under_way().play(mv.Truce())
    thorvald = next_battle(ended.record, wc.change(ended.prepared, heroes={0: THORVALD})).heroes[0]
    assert (thorvald.name, thorvald.wounds, thorvald.renown) == ("Thorvald", 34, 5)


@pytest.mark.parametrize(
    ("keys", "first"),
    [({"name": "Thorvald", "hit_points": 48}, ("Thorvald", "standing", 14, 5)), (THORVALD, ("Torvald", "left", 10, 5))],
)
def test_a_correction_saved_with_no_record_of_its_renames_opens_as_it_did(keys, first):
    game = under_way()
    data = game_to_data(game)
    data["moves"].append({"do": "correct", "scenario": to_data(wc.change(game.prepared, heroes={0: keys}))})
    old = game_from_data(data)
    assert [roll_call(each)[0] for each in (old, reopened(old), reopened(old.undo()).redo())] == [first] * 3
