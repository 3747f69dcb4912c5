"""Each army's losses, and what a battle hands on to the next."""

from dataclasses import replace

import pytest

import warcouncil as wc
from tests.rules.script import FIGHT, PLAIN, WIN, Scripted
from tests.samples import CHECKS, battle, hero
from warcouncil.analysis.batch.losses import mean_losses
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import tell
from warcouncil.rules.battle.war import left_behind, next_battle
from warcouncil.scenario.heroes import Hero

BRITTLE = {"break_point": 2}
HAG, OGRE = ({"name": name, "attack_bonus": 0} for name in ("Hag", "Ogre"))


def per_cents(record):
    return [army.per_cent for army in record.losses]


def ended_by_hand(played, event, **changes):
    """The record of a battle that the GM ends with this event, and these changes to how it stands."""
    record = played.record
    return replace(
        record, events=(*record.events, event), latest=record.latest.model_copy(update=changes), is_over=True
    )


def truce(played):
    return ended_by_hand(played, ev.TruceCalled(), truce=True)


def test_an_army_loses_for_each_turn_each_point_ever_lost_and_a_rout():
    played = Scripted(enemy=BRITTLE | {"size": 999}, allies={"size": 999})
    record = played.turn(army=(1, 2)).turn(army=(20, 1)).turn(army=(20, 1)).record  # the last stops at the break point
    assert [at.track for at in record.timeline] == [0, -1, 1, 2]
    assert per_cents(record) == [3 + 3 * 1, 3 + 3 * 3 + 15]
    assert [(army.lost, army.left, army.routed) for army in record.losses] == [(59, 940, False), (269, 730, True)]


def test_points_lost_to_an_event_count_but_a_head_start_and_being_set_back_to_the_break_point_do_not():
    record = Scripted(start={"track": 1}, allies=BRITTLE, events=[{"name": "Ruin", "track": -5}]).record
    assert (record.latest.track, [army.points_lost for army in record.losses]) == (-2, [5, 0])


def test_losses_are_of_the_size_at_the_end_and_stop_at_ninety_per_cent():
    played = Scripted(losses={"per_turn": 95}, events=[{"name": "Riders", "allies": {"size": 1000}}]).turn()
    assert [army.lost for army in truce(played).losses] == [1800, 900]


def test_an_events_victory_a_surrender_and_a_truce_are_no_rout():
    dawn = Scripted(events=[{"name": "Dawn", "when": {"turn": 2}, "wins": "allies"}]).turn().record
    surrender = ended_by_hand(Scripted().turn(), ev.Surrendered(1), winner="allies")
    assert per_cents(dawn) == per_cents(surrender) == per_cents(truce(Scripted().turn())) == [1, 1]


def test_a_batchs_mean_losses_are_those_of_its_told_battles():
    siege = wc.load(CHECKS / "plot_siege.toml")
    ambush = {"name": "Ambush", "when": {"turn": 3}, "track": -3}
    scenario = wc.change(siege, events=[*siege.events, ambush])
    told = [per_cents(tell(scenario, 1, number)) for number in range(1, 21)]
    means = [sum(side) / 20 / 100 for side in zip(*told, strict=True)]
    assert [mean.value for mean in mean_losses(scenario, 20, 1)] == pytest.approx(means)


def veterans():
    ada = hero("Ada", wounds=9, renown=10, spell_slots=[3, 2, 1], spent_slots=[1])
    bo, cy = hero("Bo", hit_points=2), hero("Cy", tactics={"retire_below": 100})
    return truce(Scripted(ada, bo, cy, rules={"spell_slots": True}).turn(chart=[PLAIN] * 3).turn())


@pytest.mark.parametrize(
    ("rest", "wounds", "spent"),
    [("none", [11, 2, 2], (3, 2, 1)), ("short", [6, 1, 1], (3, 2, 1)), ("long", [0, 0, 0], ())],
)
def test_heroes_return_with_their_renown_and_what_the_rest_leaves_of_wounds_and_spent_slots(rest, wounds, spent):
    heroes = next_battle(veterans(), rest=rest).heroes
    assert ([each.wounds for each in heroes], heroes[0].spent_slots) == (wounds, spent)
    assert [each.renown for each in heroes] == [14, 4, 2]


def test_another_scenario_keeps_its_own_heroes_figures_and_takes_the_rest_by_name():
    into = battle(heroes=[hero("Dee", wounds=1), hero("ada", hit_points=120, spell_slots=[4, 3])])
    dee, ada = next_battle(veterans(), into).heroes
    assert (dee, ada.hit_points, ada.wounds, ada.spent_slots) == (into.heroes[0], 120, 11, (3,))
    assert left_behind(veterans(), into).heroes == ["Bo", "Cy"]


def test_someone_has_decided_what_a_war_does_with_each_field_of_a_hero():
    carried_over = {"wounds", "spent_slots", "renown", "spent_healing"}
    as_the_next_battle_has_them = {
        *("name", "attack_bonus", "armor_class", "hit_points", "side", "group", "traits", "spell_slots"),
        *("save_chance", "shot_chance", "secret", "tactics", "character_class", "level", "healing"),
    }
    message = "List a new field here. If a battle changes it, carry it over in `_veteran`, in rules/battle/war.py."
    assert Hero.model_fields.keys() == carried_over | as_the_next_battle_has_them, message
    before = Hero(**hero("Ada", spell_slots=[3], healing=9, spent_healing=4))
    [after] = next_battle(veterans(), battle(heroes=[before])).heroes
    assert {key for key, value in after if value != getattr(before, key)} == carried_over


def test_a_scenario_with_no_party_is_given_this_one():
    heroes = next_battle(veterans(), battle(heroes=[hero("Foe", side="enemy")])).heroes
    assert [(each.name, each.wounds) for each in heroes] == [("Ada", 11), ("Bo", 2), ("Cy", 2), ("Foe", 0)]


def test_a_hero_who_left_the_table_returns_as_they_left():
    played = Scripted(hero()).turn(chart=PLAIN)
    gone = played.state.heroes[0].model_copy(update={"status": "left"})
    (ada,) = next_battle(ended_by_hand(played, ev.TruceCalled(), truce=True, heroes=(gone,))).heroes
    assert (ada.wounds, ada.renown) == (2, 4)


def stormed():
    """The Hag is defeated, the Ogre has come, a wall is down and the enemy's commander is dead."""
    enemy = {"name": "Horde", "commander": "Grak", "leader": 2, "fortifications": 3, "champions": [HAG]}
    storm = {"fortifications": -1, "commander_killed": True, "champions": [OGRE]}
    plot = [{"name": "Storm", "when": {"turn": 2}, "enemy": storm}]
    played = Scripted(hero(), enemy=enemy, allies={"leader": 1}, start={"track": 1}, events=plot)
    return truce(played.turn(army=(1, 5), chart=FIGHT, **WIN))


def test_the_same_field_again_has_no_plot_or_head_start_and_stands_as_it_ended():
    again = next_battle(stormed())
    assert (again.events, again.start.track, again.allies.leader) == ((), 0, 1)
    assert (again.allies.size, again.enemy.size, again.enemy.fortifications) == (960, 990, 2)
    assert [champion.name for champion in again.enemy.champions] == ["Ogre"]
    assert (again.enemy.commander, again.enemy.leader, again.enemy.commander_killed) == ("", 0, False)
    assert next_battle(stormed(), stormed().scenario) == again


def test_an_army_is_known_by_its_name_on_either_side():
    into = battle(allies={"name": "Horde", "leader": 3, "fortifications": 9}, enemy={"name": "Elves", "size": 77})
    after = next_battle(stormed(), into)
    assert (after.allies.size, after.allies.leader, after.allies.fortifications, after.enemy.size) == (990, 0, 9, 77)
    assert left_behind(stormed(), into).armies == ["Allies"]


def test_a_successor_whom_the_gm_has_already_named_stays():
    after = next_battle(stormed(), battle(enemy={"name": "Horde", "commander": "Zog", "leader": 1}))
    assert (after.enemy.commander, after.enemy.leader) == ("Zog", 1)


def test_a_defeated_champion_is_gone_from_the_next_plot_and_counts_as_done():
    plot = [
        {"name": "She comes", "enemy": {"champions": [HAG, OGRE]}},
        {"name": "Her curse", "when": {"unless": ["Hag"]}},
        {"name": "It spreads", "when": {"after": ["Her curse"]}},
        {"name": "Relief", "when": {"after": ["Hag", "Ogre"], "unless": ["Her curse"]}},
    ]
    comes, relief = next_battle(stormed(), battle(events=plot)).events
    assert [champion.name for champion in comes.enemy.champions] == ["Ogre"]
    assert (relief.name, relief.when.after, relief.when.unless) == ("Relief", ("Ogre",), ())


def test_one_champion_is_lost_for_each_of_that_name_defeated():
    assert len(next_battle(stormed(), battle(enemy={"champions": [HAG, HAG]})).enemy.champions) == 1


def test_a_battle_still_being_fought_or_an_unknown_rest_is_refused():
    with pytest.raises(wc.WarCouncilError, match="still being fought"):
        next_battle(Scripted().turn().record)
    with pytest.raises(wc.WarCouncilError, match="short"):
        next_battle(veterans(), rest="shrot")
