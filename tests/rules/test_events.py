"""Scripted events. A turn's dice are followed by the events before the next, and dice not given show 1."""

import numpy as np
import pytest

from tests.rules.script import FIGHT, GAMBIT, LOSE, PLAIN, WIN, Scripted, accepted, pair
from tests.samples import hero
from warcouncil.reports.narration.log.chapters import chapters, outcome
from warcouncil.reports.narration.swing import key_events
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.conditions import due
from warcouncil.rules.battle.loading import load
from warcouncil.rules.battle.play import play_on
from warcouncil.rules.battle.scripted_events import check_events, fire_event

GAIN, LOSS = {"army": (9, 1)}, {"army": (1, 9)}  # one point each, from a level start
TROLL = {"name": "Troll", "attack_bonus": 0}
THE_LANE = np.array([0])


def event(name="It", **keys):
    when = {key: keys.pop(key) for key in list(keys) if key in _WHEN}
    return {"name": name, "when": when} | keys


_WHEN = "turn", "track_at_least", "track_at_most", "after", "unless", "commander_dead", "hero_down"


def offers(played):
    return [(each.who, each.gambit, each.accepted) for each in played.all(ev.GambitOffered)]


def test_an_event_happens_before_its_turn_and_only_once():
    played = Scripted(events=[event(turn=3, allies={"roll": 2})])
    assert (played.turn().happened, played.turn().happened, played.modifiers()) == ([], ["It"], {})
    assert played.turn().modifiers() == played.turn().modifiers() == {"It": 2}


@pytest.mark.parametrize(
    ("when", "tracks"),
    [
        ({"track_at_least": 1}, [1, 2]),
        ({"track_at_most": -1}, [-2, -1]),
        ({"track_at_least": 0, "track_at_most": 1}, [0, 1]),
    ],
)
def test_an_event_waits_for_the_track(when, tracks):
    assert [at for at in range(-2, 3) if Scripted(start={"track": at}, events=[event(**when)]).happened] == tracks


def test_all_of_an_events_conditions_must_hold_at_once():
    played = Scripted(events=[event(turn=3, track_at_least=1)]).turn(**GAIN).turn(army=(1, 9))
    assert (played.track, played.happened) == (0, [])
    assert played.turn(**GAIN).happened == ["It"]


def test_the_list_is_gone_down_once_counting_what_earlier_events_just_did():
    plot = [event("Above", after=["Cause"]), event("Cause", track=1), event("Below", track_at_least=1)]
    played = Scripted(events=[*plot, event("Prevented", unless=["Cause"])])
    assert played.happened == ["Cause", "Below"]
    assert played.turn().happened == ["Above", "Cause", "Below"]


def test_after_needs_all_of_its_names_and_unless_none():
    plot = [event("A"), event("B", turn=9), event("Both", after=["A", "B"]), event("Neither", unless=["B", "A"])]
    assert Scripted(events=plot).happened == ["A"]


@pytest.mark.parametrize(("side", "happened"), [("enemy", ["It"]), ("allies", [])])
def test_an_event_waits_for_that_sides_commander_to_die(side, happened):
    played = Scripted(hero(), deck=["serpent"], events=[event(commander_dead=side)]).turn().turn().turn()
    assert played.happened == []
    assert played.turn(chart=GAMBIT, **WIN).happened == happened


def test_an_event_waits_for_the_named_hero_to_go_down_and_retiring_is_not_that():
    party = hero("Ada", tactics={"retire_below": 50}), hero("Bo"), hero("Cy")
    played = Scripted(*party, events=[event("Ada falls", hero_down="Ada"), event("Bo falls", hero_down="Bo")])
    assert played.hurt(0, 10).hurt(2, 0).turn().happened == []
    assert played.hurt(1, 1).turn(chart=PLAIN).happened == ["Bo falls"]


@pytest.mark.parametrize(
    ("side", "hit_points", "happened"), [("allies", 100, ["It"]), ("allies", 1, []), ("enemy", 100, [])]
)
def test_a_mission_is_done_when_an_allied_unit_sees_it_through_standing(side, hit_points, happened):
    played = accepted("lure", hero(side=side), events=[event(after=["lure"])])
    assert played.happened == []
    assert played.hurt(0, hit_points).turn(chart=PLAIN).happened == happened


def test_a_champion_whom_an_event_adds_can_be_met_and_is_done_when_defeated():
    plot = [event("Comes", turn=2, enemy={"champions": [TROLL]}), event("Cheers", after=["Troll"])]
    played = Scripted(hero(), events=plot)
    assert played.turn(chart=FIGHT, **WIN).all(ev.Fought)[0].foe == ""
    assert (played.turn(chart=FIGHT, **LOSE).all(ev.Fought)[0].foe, played.happened) == ("Troll", ["Comes"])
    assert played.turn(chart=FIGHT, **WIN).happened == ["Comes", "Cheers"]


def test_a_champion_of_the_allies_is_done_when_an_enemy_hero_defeats_them():
    played = Scripted(hero(side="enemy"), allies={"champions": [TROLL]}, events=[event(after=["Troll"])])
    assert played.turn(chart=FIGHT, **WIN).happened == ["It"]


def test_an_armys_figures_stop_at_their_least():
    ruin = {"fortifications": -5, "size": -5000, "break_point": -9, "commander_killed": True}
    played = Scripted(allies={"fortifications": 2, "break_point": 3}, events=[event(allies=ruin)])
    army = played.state.armies[0]
    assert (army.fortifications, army.size, army.break_point) == (0, 1, 1)
    assert played.turn().modifiers() == {"Commander killed": -5}


def test_the_larger_army_and_overwhelming_forces_follow_the_new_sizes():
    played = Scripted(rules={"overwhelming_forces": True}, events=[event(turn=2, enemy={"size": 1001})])
    assert played.turn().dice("army") == [1, 1]
    assert (played.turn().dice("army"), played.modifiers(1)) == ([1, 2], {"Larger army": 1})


def test_an_event_moves_the_track_without_winning_a_roll():
    assert Scripted(events=[event(track=2)]).turn().bonuses() == {"Leading": 2}


def test_the_track_may_pass_a_break_point_until_the_check_after_the_list():
    played = Scripted(allies={"break_point": 3}, events=[event("Down", track=-5), event("Up", track=3)])
    assert (played.track, played.record.is_over) == (-2, False)


def test_a_battle_that_breaks_after_the_list_has_not_played_the_coming_turn():
    record = Scripted(allies={"break_point": 3}, events=[event(track=-5)]).record
    assert (record.winner, record.turns, record.latest.track, record.ending) == ("enemy", 0, -3, "broke")
    assert outcome(record) == "The enemy broke the allies before the first turn."


def test_lowering_a_break_point_can_break_an_army():
    played = Scripted(start={"track": 2}, enemy={"break_point": 3}, events=[event(enemy={"break_point": -1})])
    assert played.record.winner == "allies"


def test_an_event_that_wins_leaves_the_track_where_it_stands_and_skips_the_rest():
    record = Scripted(events=[event("Dawn", turn=2, wins="allies"), event("Later", turn=2)]).turn(**LOSS).record
    assert (record.winner, record.turns, record.latest.track, record.ending) == ("allies", 1, -1, "effect")
    assert (record.latest.happened, key_events(record)) == (("Dawn",), ["After turn 1: Dawn"])


def test_no_event_follows_a_break_or_the_last_turn():
    plot = [event(turn=2, wins="allies")]
    assert Scripted(allies={"break_point": 1}, events=plot).turn(**LOSS).happened == []
    assert Scripted(rules={"turn_limit": 1}, events=plot).turn().happened == []


def test_the_story_reads_an_event_aloud_and_says_what_it_did():
    plot = [event("The wall falls", text="Down it comes!", enemy={"roll": 1})]
    (chapter,) = chapters(Scripted(events=plot).turn().record)
    assert chapter.paragraphs[0] == "The wall falls. Down it comes! That meant +1 on every later roll for the enemy."


def test_an_offer_goes_to_each_allied_unit_until_one_accepts_whatever_the_cell_or_the_deck():
    party = hero("Foe", side="enemy"), hero("Ada", tactics={"gambits": "refuse"}), hero("Bo"), hero("Cy")
    played = Scripted(*party, events=[event(offer="lure")]).turn()
    assert offers(played) == [((1,), "lure", False), ((2,), "lure", True)]


def test_an_offer_stands_for_one_turn():
    played = Scripted(hero(tactics={"gambits": "refuse"}), events=[event(offer="lure")])
    assert (len(offers(played.turn())), offers(played.turn())) == (1, [])


def test_an_offered_gambit_that_is_not_in_the_deck_is_never_drawn():
    assert offers(Scripted(hero(), events=[event(turn=9, offer="lure")]).turn(chart=GAMBIT)) == []


def test_an_offer_to_a_hero_goes_only_to_their_unit():
    played = Scripted(hero("Cy"), *pair(), events=[event(offer="lure", offer_to="Bo")]).turn()
    assert offers(played) == [((1, 2), "lure", True)]


def test_only_an_eligible_unit_that_made_its_chart_roll_gets_an_offer():
    party = hero("Ada"), hero("Bo", traits=["rogue"], wounds=100), hero("Cy", traits=["rogue"])
    assert offers(Scripted(*party, events=[event(offer="misbehave")]).turn()) == [((2,), "misbehave", True)]
    assert offers(accepted("savior", events=[event(turn=2, offer="lure")]).turn()) == []


def test_a_secret_gambit_is_offered_like_any_other():
    own = {"id": "own", "name": "Own", "secret": True, "needs": {"once": True}}
    assert offers(Scripted(hero(), gambits=[own], events=[event(offer="own")]).turn()) == [((0,), "own", True)]


@pytest.mark.parametrize(("tactic", "seen"), [("accept", ["lure"]), ("refuse", ["lure", "banner"])])
def test_a_unit_draws_its_cells_gambit_only_if_it_refused_the_offer(tactic, seen):
    played = Scripted(hero(tactics={"gambits": tactic}), deck=["banner"], events=[event(offer="lure")])
    assert [gambit for _, gambit, _ in offers(played.turn(chart=GAMBIT))] == seen


@pytest.mark.parametrize(("gambit", "kinds"), [("lure", ["chart"]), ("serpent", ["guard"])])
def test_a_fight_in_the_cell_still_happens_unless_the_unit_meets_the_guard(gambit, kinds):
    played = Scripted(hero(), events=[event(turn=4, offer=gambit)]).turn().turn().turn().turn(chart=FIGHT)
    assert [fought.kind for fought in played.all(ev.Fought)] == kinds


def test_a_later_offer_replaces_an_earlier_one():
    played = Scripted(hero("Ada"), hero("Bo"), events=[event("A", offer="lure"), event("B", offer="savior")])
    assert offers(played.turn()) == [((0,), "savior", True)]


def test_the_gm_can_fire_an_event_that_is_not_due_and_it_does_not_happen_again():
    played = Scripted(events=[event(turn=2, track=1)])
    assert not due(played.battle, 0)[0]
    fire_event(played.battle, 0, THE_LANE)
    assert (played.track, played.turn(army=(1, 3)).track) == (1, 1)


def test_a_check_can_be_limited_to_some_events():
    played = Scripted(events=[event("A", track_at_least=1), event("B", track_at_least=1)])
    played.battle.armies.track[:] = 1
    check_events(played.battle, only=[1])
    assert played.happened == ["B"]


def resumed(played, **changes):
    """The outcome of playing no further turn from the battle's snapshot, with these changes to it."""
    snapshot = played.state.model_copy(update=changes)
    return play_on(load(snapshot, played.battle.setup, played.script, 1, [1]), last_turn=snapshot.turn)


def test_a_skipped_event_never_happens_and_is_not_done():
    played = Scripted(events=[event("A", turn=2), event("B", after=["A"]), event("C", turn=2, unless=["A"])])
    ends = resumed(played, turn=1, events_checked=False, skipped=("A",))
    assert ends.events[:, 0].tolist() == [False, False, True]


def test_a_loaded_battle_does_not_go_down_the_list_twice_between_two_turns():
    played = Scripted(events=[event("Above", after=["Below"]), event("Below")])
    assert resumed(played).events[:, 0].tolist() == [False, True]
