"""What courage earns: Deeds, champions' XP and prizes, and the rewards of the GM's own missions."""

import numpy as np
import pytest

import warcouncil as wc
from tests.rules.script import CHART, FIGHT, GAMBIT, LOSE, PLAIN, WIN, Scripted, accepted, pair, trio
from tests.samples import PARTY, hero
from warcouncil.analysis.batch.summary import summarise
from warcouncil.reports.narration.log.chapters import chapters
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import tell

HAG = {"name": "The Hag", "attack_bonus": 0, "xp": 451, "prize": "her staff"}


def party(size):
    return [hero(f"Hero {n}") for n in range(size)]


@pytest.mark.parametrize(
    ("deeds", "heroes", "bonus"), [(0, 3, 0), (5, 1, 0), (4, 1, 1), (5, 3, 2), (4, 3, 3), (1, 3, 3)]
)
def test_each_full_measure_of_a_sides_pots_is_one_on_its_next_roll_up_to_three(deeds, heroes, bonus):
    played = Scripted(*party(heroes), rules={"deeds": deeds}).turn(chart=[PLAIN] * heroes)
    assert played.modifiers() == {}
    assert (played.turn().modifiers().get("Deeds", 0), played.modifiers(1)) == (bonus, {})
    assert played.turn().modifiers() == {}


def test_deeds_count_a_pot_before_it_is_split_and_a_fallen_units_too():
    played = Scripted(*trio(hit_points=1), hero("Foe", side="enemy"), rules={"deeds": 2}).turn(chart=[PLAIN] * 4)
    assert (played.reputation, played.hit_points[:3]) == ([1, 1, 1, 4], [0, 0, 0])
    assert played.turn().modifiers(0) == played.modifiers(1) == {"Deeds": 2}


def test_deeds_count_gambits_bonuses_but_not_those_of_a_unit_that_is_gone():
    played = Scripted(hero(), hero("Bo"), deck=["banner"], rules={"deeds": 1}).turn(chart=GAMBIT).turn()
    assert played.hurt(0, 0).turn().modifiers() == {"Deeds": 1}
    assert played.turn().modifiers() == {}


def test_a_refused_fight_is_no_deed():
    played = Scripted(hero(tactics={"fights": "refuse"}), rules={"deeds": 1}).turn(chart=FIGHT)
    assert played.turn().modifiers() == {"FIGHT refused": -1}


def test_deeds_are_told_unless_no_roll_is_left_for_them():
    (chapter,) = chapters(Scripted(hero(), rules={"deeds": 2}).turn(chart=PLAIN).record)
    assert chapter.paragraphs[-1] == "The heroes' Deeds gave the allies +2 on the next roll."
    assert chapter.arithmetic[-1] == "Allies, Deeds: 4 earned, +1 for each full 2, up to +3: +2 on the next roll"
    won = Scripted(hero(), rules={"deeds": 2}, enemy={"break_point": 1}).turn(army=(9, 1), chart=PLAIN)
    assert won.all(ev.DeedsDone) == []


@pytest.mark.parametrize(("counts", "slot"), [("chart_roll", 0), ("whole_turn", 3)])
def test_a_slot_counts_on_fights_the_guard_and_feats_only_if_it_counts_all_turn(counts, slot):
    rules, caster = {"spell_slots": True, "slot_counts": counts}, hero(spell_slots=[3, 3, 3, 3])
    assert Scripted(caster, rules=rules).turn(chart=FIGHT, attack=5).all(ev.Fought)[0].totals[0] == 5 + slot
    assert accepted("hold_position", caster, rules=rules, dice={"feat": 5}).all(ev.FeatTried)[0].total == 5 + slot
    played = Scripted(caster, deck=["serpent"], rules=rules).turn().turn().turn()
    assert played.turn(chart=GAMBIT, attack=5).all(ev.Fought)[0].totals[0] == 5 + slot
    assert played.turn(chart=FIGHT, attack=5).all(ev.Fought)[0].totals[0] == 5


def test_slots_already_spent_are_gone():
    played = Scripted(hero(spell_slots=[3, 3, 1], spent_slots=[3]), rules={"spell_slots": True})
    assert [[slot.level for slot in played.turn().all(ev.SlotSpent)] for _ in range(3)] == [[3], [1], []]


def test_a_champions_xp_is_split_among_those_who_fought_even_one_who_then_fell():
    played = Scripted(*trio(), enemy={"champions": [HAG]}, rules={"xp_per_reputation": 0})
    played.hurt(1, 3).hurt(2, 2).turn(chart=FIGHT, **WIN)  # the cell deals 2, and the Hag 2 more
    assert played.hit_points == [96, 0, 0]
    assert [(each.xp, each.rewards) for each in played.record.heroes] == [(225, ("her staff",))] * 2 + [(0, ())]
    assert played.battle.heroes.champion_xp[:, 0].tolist() == [225, 225, 0]


def test_only_defeating_that_champion_pays_and_the_xp_is_never_lost():
    played = Scripted(hero(tactics={"fights": "when_healthy"}), enemy={"champions": [HAG]})
    assert played.turn(chart=FIGHT, **LOSE).record.heroes[0].xp == 4 * 25
    assert played.turn(chart=FIGHT, **WIN).turn(chart=FIGHT, **WIN).record.heroes[0].xp == 12 * 25 + 451
    assert played.hurt(0, 10).turn(chart=FIGHT).record.heroes[0].xp == 451


def test_a_batchs_xp_counts_champions_as_a_told_battle_does():
    scenario = wc.change(PARTY, enemy={"champions": [HAG | {"xp": 1_000_000}]})
    rows = wc.simulate(scenario, 40).frame("heroes")
    assert rows.xp.tolist()[:40] == [each.xp for n in range(1, 11) for each in tell(scenario, 1, n).heroes]
    assert rows.xp.max() > 100_000
    first, mean = rows.xp[rows.hero == PARTY.heroes[0].name], summarise(scenario, 40, 1).hero(0).mean_xp
    assert (mean.value, mean.high - mean.value) == pytest.approx((first.mean(), 1.959964 * first.sem()))


def on_a_mission(reward, *heroes, **keys):
    own = {"id": "own", "name": "Own", "stages": [{}], "reward": reward}
    return accepted("own", *heroes, gambits=[own], **keys)


def test_a_reward_of_reputation_is_split_among_those_standing_and_is_no_deed():
    played = on_a_mission({"reputation": 7}, *trio(), rules={"deeds": 5}).hurt(0, 0).turn()
    assert (played.reputation, played.turn().modifiers()) == ([1, 4, 4], {})


@pytest.mark.parametrize(("side", "track"), [("allies", 2), ("enemy", -2)])
def test_a_reward_moves_the_track_toward_the_units_side_before_the_break_check(side, track):
    brittle = {"break_point": 2}
    played = on_a_mission({"track": 3}, hero(side=side), allies=brittle, enemy=brittle).turn()
    assert (played.track, played.record.winner, played.record.turns) == (track, side, 2)


def test_a_batch_pays_a_reward_that_is_only_reputation():
    own = {"id": "own", "name": "Own", "needs": {"once": True}, "stages": [{}], "reward": {"reputation": 6}}
    quiet = CHART | {"rows": [{"lowest": 1, "cells": ["0d 0r GAMBIT"]}]}
    scenario = wc.change(Scripted(*pair(), gambits=[own], deck=["own"], chart=quiet).scenario, rules={"turn_limit": 2})
    assert np.unique(wc.simulate(scenario, 20).frame("heroes").reputation).tolist() == [3]
