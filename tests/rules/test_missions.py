"""The missions. Each is accepted on turn 1 from a "2d 4r" cell, and dice not given show 1."""

import pytest

from tests.rules.script import FIGHT, GAMBIT, PLAIN, Scripted, accepted, pair
from tests.samples import hero
from warcouncil.rules.battle import events as ev

HEAVY, CAUTIOUS = "heavily_engaged", {"fall_back_below": 50}


def stages(played, turns):
    """Each following turn's engagement, chart modifier and Reputation, on quiet cells."""
    seen = []
    for _ in range(turns):
        before = played.reputation[0]
        seen.append((played.turn().engagement, played.chart_modifier, played.reputation[0] - before))
    return seen


def test_shade_doubles_the_dice_not_the_total_and_then_weakens_the_enemy_for_good():
    played = accepted("shade", dice={"damage": (1, 2, 3, 4)})
    assert (played.dice("damage"), played.damage, played.reputation) == ([4], [10], [8])
    assert (played.turn().engagement, played.modifiers(1)) == (HEAVY, {})
    assert played.turn().modifiers(1) == played.turn().modifiers(1) == {"Heroes' missions": -1}
    assert played.engagement == "engaged"


def test_wizard_triples_the_dice_of_each_member_who_fails_to_save():
    played = accepted("wizard", *pair(save_chance=40), dice={"save": (40, 41)})
    assert (played.dice("damage"), played.reputation) == ([2, 6], [4, 4])
    assert (played.turn().engagement, played.record.heroes[1].rewards) == (HEAVY, ("a magic item",))
    assert played.turn().modifiers(1) == {"Heroes' missions": -1}


def test_a_reward_needs_a_member_standing_at_the_end():
    played = accepted("wizard").hurt(0, 2).turn(chart=PLAIN)
    assert (played.turn().modifiers(1), played.record.heroes[0].rewards) == ({}, ())


@pytest.mark.parametrize(("face", "extra"), [(9, 0), (10, 2), (15, 4), (20, 6)])
def test_hold_position_pays_by_the_attack_roll_and_locks_the_engagement(face, extra):
    bold = hero(attack_bonus=5, tactics={"engagement": HEAVY} | CAUTIOUS)
    played = accepted("hold_position", bold, dice={"feat": face})
    assert played.reputation == [4 + extra]
    assert stages(played.hurt(0, 10), 2) == [(HEAVY, 0, 0), ("reserves", 0, 0)]


def test_break_through_trades_three_on_the_chart_for_three_reputation():
    assert stages(accepted("break_through"), 2) == [("engaged", -3, 3), ("engaged", 0, 0)]


def test_lure_holds_even_a_hurt_unit_in_the_thick_for_a_turn():
    played = accepted("lure", hero(tactics=CAUTIOUS)).hurt(0, 10)
    assert stages(played, 2) == [(HEAVY, 0, 2), ("reserves", 0, 0)]


def test_savior_lasts_two_turns_and_saves_an_ally():
    played = accepted("savior")
    assert stages(played, 3) == [(HEAVY, 0, 2), (HEAVY, 0, 2), ("engaged", 0, 0)]
    assert played.record.heroes[0].rewards == ("an ally saved",)


def test_unlikely_help_lasts_two_turns_and_wins_a_retainer():
    played = accepted("unlikely_help")
    assert (stages(played, 1), played.record.heroes[0].rewards) == ([(HEAVY, 0, 0)], ())
    assert (stages(played, 1), played.record.heroes[0].rewards) == ([(HEAVY, 0, 0)], ("a retainer",))


def test_no_other_mission_is_offered_until_the_end_of_the_last_turn():
    played = accepted("lure")
    assert not played.turn(chart=GAMBIT).all(ev.GambitOffered)
    assert played.turn(chart=GAMBIT).all(ev.GambitOffered)


def test_engineers_raise_a_fortification_after_two_locked_turns():
    played = accepted("engineers", hero(tactics=CAUTIOUS)).hurt(0, 10)
    assert (stages(played, 2), played.modifiers()) == ([("engaged", -1, 0)] * 2, {})
    assert played.turn().modifiers() == {"Fortifications": 1}


def test_sappers_take_a_fortification_but_never_below_none():
    played = Scripted(hero(), hero("Bo"), deck=["sappers"], enemy={"fortifications": 1}).turn(chart=[GAMBIT] * 2)
    assert (stages(played, 2), played.modifiers(1)) == ([("engaged", -1, 0)] * 2, {"Fortifications": 1})
    assert (played.turn(chart=GAMBIT).modifiers(1), played.all(ev.GambitOffered)) == ({}, [])


def test_misbehave_sits_a_turn_out_then_rolls_one_d8_for_each_rogue():
    rogues = pair(traits=["rogue"], spell_slots=[3, 2])
    played = accepted("misbehave", *rogues, hero("Cy", group="Pair"), rules={"spell_slots": True})
    assert (played.turn().dice("chart"), played.all(ev.SlotSpent)) == ([], [])
    assert (played.turn(gamble=(2, 7), setback=3).engagement, played.dice("gamble")) == (HEAVY, [2])
    assert (played.turn().modifiers(), played.turn().modifiers()) == ({"A gamble": 4}, {})


def test_misbehave_rolls_one_d8_when_no_rogue_still_stands():
    ada, bo = pair()
    played = accepted("misbehave", ada | {"traits": ["rogue"]}, bo).turn().hurt(0).turn(gamble=1, setback=3)
    assert (played.dice("gamble"), played.turn().modifiers()) == ([1], {"A gamble": -2})


def test_come_with_me_follows_the_commander_until_the_unit_falls_back():
    played = accepted("come_with_me", hero(tactics=CAUTIOUS), allies={"commander_engagement": HEAVY})
    assert stages(played, 2) == [(HEAVY, 0, 1)] * 2
    assert (stages(played.hurt(0, 10), 1), played.held) == ([("reserves", 0, 0)], [])


def test_come_with_me_ends_with_the_commander():
    played = accepted("come_with_me", allies={"commander_engagement": HEAVY})
    played.battle.armies.commander_killed[0] = True
    assert (stages(played, 1), played.held) == ([("engaged", 0, 0)], [])


def test_the_flag_is_carried_back_a_step_a_turn_and_counts_the_turn_after_it_is_secured():
    played = accepted("capture_flag")
    assert stages(played, 2) == [("disengaged", -4, 3), ("reserves", 0, 0)]
    assert (played.held, played.modifiers()) == ([], {})
    assert (played.turn().modifiers(), played.turn().modifiers()) == ({"Champion defeated": 1}, {})


def test_a_fallen_unit_secures_no_flag():
    played = accepted("capture_flag", hero(tactics={"engagement": "disengaged"})).hurt(0)
    assert [played.turn().modifiers() for _ in range(3)] == [{}] * 3


def priest(**keys):
    return hero(traits=["divine"], **keys)


def test_the_relic_raises_the_break_point_at_once():
    played = accepted("relic", priest())
    assert (played.break_points, stages(played, 1)) == ([11, 10], [("engaged", -3, 1)])


def test_a_reserves_tactic_does_not_store_the_relic():
    played = accepted("relic", priest(tactics={"engagement": "reserves"}))
    assert (played.turn().engagement, played.held) == ("engaged", ["relic"])


def test_storing_the_relic_makes_no_break_check_so_a_won_roll_still_saves_the_army():
    def stored(army):
        played = accepted("relic", priest(tactics=CAUTIOUS), allies={"break_point": 1}).turn(army=(1, 2))
        assert (played.track, played.record.winner) == (-1, "undecided")
        return played.hurt(0, 10).turn(army=army)

    assert (stored((10, 1)).record.winner, stored((10, 1)).break_points) == ("undecided", [1, 10])
    assert stored((4, 1)).record.winner == "enemy"


def test_a_retiring_bearer_stores_the_relic():
    ada, bo = pair()
    played = accepted("relic", ada, bo | {"traits": ["divine"], "tactics": {"retire_below": 50}}).hurt(1, 10).turn()
    assert (played.held, played.break_points, played.chart_modifier) == ([], [10, 10], 0)


def test_a_refused_fight_stores_the_relic():
    played = accepted("relic", priest(tactics={"fights": "refuse"})).turn(chart=FIGHT)
    assert (played.held, played.break_points) == ([], [10, 10])


def test_the_relic_is_captured_when_its_bearer_goes_down():
    ada, bo = pair(traits=["divine"])
    played = accepted("relic", ada, bo).hurt(0, 2).turn(chart=PLAIN)
    assert (played.held, played.break_points, played.reputation) == ([], [10, 11], [0, 4])
    assert played.hurt(0, 50).turn(chart=PLAIN).reputation == [0, 6]


def test_an_enemy_heros_reward_falls_on_the_allies():
    played = accepted("shade", hero(side="enemy")).turn().turn()
    assert (played.modifiers(0), played.modifiers(1)) == ({"Heroes' missions": -1}, {})


@pytest.mark.parametrize(("recovered", "reputation"), [(False, 0), (True, 4)])
def test_a_bearer_who_lost_the_relic_earns_again_only_once_it_is_recovered(recovered, reputation):
    played = accepted("relic", priest()).hurt(0, 2).turn(chart=PLAIN).hurt(0, 50)
    (bearer,) = played.state.heroes
    assert bearer.lost_relic
    played.reloaded(heroes=(bearer.model_copy(update={"lost_relic": not recovered}),))
    assert played.turn(chart=PLAIN).reputation == [reputation]


@pytest.mark.parametrize(("fight_on", "rewards"), [(True, ("a magic item",)), (False, ())])
def test_a_mission_pays_nothing_when_the_heroes_sit_out_the_last_turn(fight_on, rewards):
    played = accepted("wizard", rules={"heroes_fight_last_turn": fight_on}, enemy={"break_point": 1}).turn(army=(9, 1))
    assert (played.record.winner, played.record.heroes[0].rewards) == ("allies", rewards)
    assert (bool(played.state.armies[1].lasting), bool(played.state.missions_done)) == (fight_on, fight_on)


def test_a_unit_is_on_a_timed_mission_from_accepting_it_until_its_last_turn_ends():
    played = accepted("savior")
    unit, card = played.battle.units[0], played.battle.setup.deck.by_id["savior"]
    on_it = [played.battle.holds(unit, card)[0], *(played.turn().battle.holds(unit, card)[0] for _ in range(2))]
    assert on_it == [True, True, False]
