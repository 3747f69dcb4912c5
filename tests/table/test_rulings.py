"""The GM's hand: rulings, corrections and the plot."""

import pytest

import warcouncil as wc
from tests.samples import PARTY, hero
from tests.table.play import AUTO, ROLL, after, always, events, held, holding, question, state, story, typed, until
from warcouncil.reports.words.bonuses import bonus_words
from warcouncil.rules.battle import events as ev
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_file, game_to_file
from warcouncil.table.view import gm_view

PRIEST = hero(traits=["divine"])
OGRE, HAG = {"name": "Ogre", "attack_bonus": 1}, {"name": "Hag", "attack_bonus": 2}
TRIO = hero(), hero("Bo", armor_class=12, hit_points=50), hero("Cy", attack_bonus=3, hit_points=70)


def bonuses(game, side):
    return bonus_words(gm_view(game).army_rolls[side].bonuses)


def corrected(game, **changes):
    """With the correction made, and saved and opened again."""
    return game_from_file(game_to_file(game.play(mv.Correct(scenario=wc.change(game.prepared, **changes)))))


def test_each_ruling_changes_the_battle_and_goes_in_the_story():
    game = after(
        holding("sarge", enemy={"champions": [OGRE]}),
        mv.SetHitPoints(hero=0, to=60, wound=True),
        mv.SetReputation(hero=0, to=30),
        mv.SetTrack(to=-4),
        mv.AddModifier(side="allies", modifier={"label": "Eagles", "value": 3}),
        mv.ApplyEffect(effect={"enemy": {"commander_killed": True}}),
        mv.RemoveChampion(side="enemy", champion="Ogre"),
        mv.EndGambit(hero=0, gambit="sarge"),
    )
    assert (game.record.heroes[0][2:5], held(game), state(game).armies[1].champions) == ((60, 40, 30), [[]], ())
    assert story(game.record).count("The GM") == 7
    assert ("+3 Eagles" in bonuses(game, 0), {"−5 Commander killed", "+2 Leading"} <= {*bonuses(game, 1)}) == (
        True,
        True,
    )


def test_a_correction_of_hit_points_is_no_wound():
    game = after(
        Game.begin(PARTY, 1), mv.SetHitPoints(hero=0, to=4), mv.SetHitPoints(hero=0, to=PARTY.heroes[0].hit_points)
    )
    assert game.record.heroes[0].damage == 0


def test_rulings_can_follow_the_last_turn_and_moving_the_track_takes_the_ending_back():
    ended = Game.begin(PARTY, 1).play(mv.Auto(to_the_end=True))
    ruled = game_from_file(game_to_file(ended.play(mv.SetReputation(hero=0, to=50))))
    assert (ruled.record.heroes[0].xp, ruled.record.winner, ruled.record.is_over) == (1250, ended.record.winner, True)
    assert gm_view(ruled.play(mv.SetTrack(to=1))).step == "orders"
    with pytest.raises(wc.WarCouncilError, match="over"):
        ended.play(ROLL)


@pytest.mark.parametrize(
    ("ruling", "winner", "ending"),
    [(mv.Surrender(side="enemy"), "allies", "surrender"), (mv.Truce(), "undecided", "truce")],
)
def test_a_battle_ends_by_surrender_or_truce(ruling, winner, ending):
    game = after(Game.begin(always("0d 0r"), 1), AUTO, ruling)
    assert (game.record.winner, game.record.ending, question(game), game.record.turns) == (winner, ending, None, 1)
    assert ending in story(game.record)


def test_the_gm_sets_where_the_commanders_escort_fights():
    game = holding("come_with_me").play(mv.MoveCommander(side="allies", engagement="heavily_engaged"))
    assert [roll.engagement for roll in events(after(game, AUTO, AUTO), ev.ChartRolled)][1:] == ["heavily_engaged"] * 2


def test_sarges_warriors_are_lost_one_by_one_and_the_gambit_with_the_last():
    game = holding("sarge")
    for _ in range(events(game, ev.WarriorsJoined)[0].warriors - 1):
        game = game.play(mv.LoseWarriors(hero=0))
    assert (state(game).units[0].warriors, held(game)) == (1, [["sarge"]])
    assert held(game.play(mv.LoseWarriors(hero=0))) == [[]]


def test_a_recovered_relic_lets_its_bearer_earn_again_and_is_no_help_to_its_captors():
    lost = after(holding("relic", PRIEST), mv.SetHitPoints(hero=0, to=0), AUTO, mv.SetHitPoints(hero=0, to=9))
    assert (lost.play(AUTO).record.heroes[0].reputation, state(lost).break_points) == (0, (10, 11))
    recovered = after(lost, mv.RecoverRelic(hero=0), AUTO)
    assert (recovered.record.heroes[0].reputation, state(recovered).break_points) == (1, (10, 10))


def test_the_banner_is_handed_off_and_heroes_regroup():
    game = holding("banner", *TRIO).play(mv.HandOff(hero=0, gambit="banner", taker=2))
    assert held(game) == [[], [], ["banner"]]
    joined = game.play(mv.Regroup(hero=2, join=0))
    assert ([unit.members for unit in state(joined).units], held(joined)) == ([(0, 2), (1,)], [["banner"], []])
    assert held(joined.play(mv.Regroup(hero=0))) == [[], [], ["banner"]]


def test_the_banner_goes_to_no_enemy_and_no_fallen_hero():
    game = holding("banner", hero(), hero("Bo", wounds=100), hero("Foe", side="enemy"))
    game = game.play(mv.EndGambit(hero=2, gambit="banner"))
    for taker in (1, 2):
        with pytest.raises(wc.WarCouncilError, match="standing unit of the same side"):
            game.play(mv.HandOff(hero=0, gambit="banner", taker=taker))
    assert not [ruling for ruling in gm_view(game).rulings if isinstance(ruling, mv.HandOff | mv.Regroup)]


def test_a_hero_on_a_mission_cannot_regroup():
    with pytest.raises(wc.WarCouncilError, match="on a mission"):
        holding("savior", hero(), hero("Bo")).play(mv.Regroup(hero=0, join=1))


def test_the_last_of_a_group_standing_takes_its_gambits_along():
    game = holding("banner", hero(group="A"), hero("Bo", group="A"), hero("Cy"))
    assert held(after(game, mv.SetHitPoints(hero=0, to=0), mv.Regroup(hero=1, join=2))) == [[], ["banner"]]


def test_a_corrected_hero_fights_differently_from_here_on_and_the_past_stands():
    game = Game.begin(always("5d 1r"), 1).play(AUTO)
    hurt = game.record.heroes[0].damage
    fixed = corrected(game, heroes={0: {"armor_class": 60, "attack_bonus": 7, "hit_points": 120}})
    fixed = corrected(fixed, heroes={0: {"name": "Adah"}}).play(AUTO)
    assert fixed.record.events[: len(game.record.events)] == game.record.events
    assert fixed.record.heroes[0][:4] == ("Adah", "standing", 120 - hurt - 1, hurt + 1)
    assert [roll.rolls[0][1] for roll in events(fixed, ev.ChartRolled)] == [0, 7]


def test_a_late_player_joins_and_one_who_leaves_keeps_their_reputation():
    game = Game.begin(always("0d 2r", *TRIO[:2]), 1).play(AUTO)
    game = corrected(game, heroes=TRIO[1:]).play(AUTO)
    assert [(each.name, each.status, each.reputation) for each in game.record.heroes] == [
        ("Ada", "left", 2),
        ("Bo", "standing", 4),
        ("Cy", "standing", 2),
    ]
    assert corrected(game, heroes=TRIO).play(AUTO).record.heroes[0][:5] == ("Ada", "standing", 100, 0, 4)
    assert "Cy joined the battle" in story(game.record)


def test_a_corrected_group_is_formed_or_left():
    grouped = corrected(Game.begin(always("0d 2r", *TRIO), 1), heroes={0: {"group": "A"}, 2: {"group": "A"}})
    assert [unit.members for unit in state(grouped).units] == [(0, 2), (1,)]
    assert len(state(corrected(grouped, heroes={2: {"group": ""}})).units) == 3


def test_an_armys_corrected_figures_keep_what_the_battle_did_to_them():
    game = Game.begin(always("0d 0r", enemy={"champions": [OGRE], "fortifications": 2}), 1)
    game = after(
        game, mv.ApplyEffect(effect={"enemy": {"fortifications": -1}}), mv.RemoveChampion(side="enemy", champion="Ogre")
    )
    game = corrected(game, enemy={"fortifications": 4, "leader": 2, "size": 2000, "champions": [OGRE, HAG]})
    game = corrected(game, enemy={"champions": {"Ogre": {"name": "Grok"}}})
    assert bonuses(game, 1) == ["+1 Larger army", "+2 Leader", "+3 Fortifications"]
    assert (state(game).armies[1].champions, state(game).armies[1].defeated) == (("Hag",), ("Grok",))


def test_a_correction_in_mid_turn_counts_for_that_turn_unless_it_would_unmake_a_move():
    game = until(Game.begin(always("2d 0r"), 1, own_dice=True), q.AskWhoActs).play(mv.Act())
    assert typed(corrected(typed(game, 10), heroes={0: {"armor_class": 15}}), 9).record.heroes[0].damage == 4
    with pytest.raises(wc.WarCouncilError, match="Finish the turn first"):
        corrected(typed(game, 10), heroes=[])


def test_a_gambit_taken_from_the_scenario_stays_with_the_unit_that_holds_it():
    own = {"id": "own", "name": "Own", "each_turn": {"reputation": 5}}
    game = corrected(holding("own", gambits=[own]), gambits=[], deck=[]).play(AUTO)
    assert game_from_file(game_to_file(game)).play(AUTO).record.heroes[0].reputation == 13


WALL = {"name": "Wall", "text": "It falls.", "when": {"turn": 2}, "enemy": {"roll": 3}}


def test_an_event_fires_between_turns_and_can_be_skipped_before_or_just_after():
    game = Game.begin(always("0d 0r", events=[WALL]), 1)
    fired = game.play(AUTO)
    assert (events(fired, ev.EventHappened), "+3 Wall" in bonuses(fired, 1)) == (
        [ev.EventHappened("Wall", "It falls.")],
        True,
    )
    for skipped in (fired.play(mv.SkipEvent(event="Wall")), game.play(mv.SkipEvent(event="Wall"))):
        assert events(after(skipped, AUTO, AUTO), ev.EventHappened) == []
    with pytest.raises(wc.WarCouncilError, match="already happened"):
        after(fired, AUTO, mv.SkipEvent(event="Wall"))


def test_the_gm_fires_an_event_early_and_it_happens_once():
    game = after(Game.begin(always("0d 0r", events=[WALL]), 1), mv.FireEvent(event="Wall"))
    assert "+3 Wall" in bonuses(game, 1)
    assert len(events(after(game, AUTO, AUTO), ev.EventHappened)) == 1


def test_an_event_that_a_ruling_makes_due_or_that_is_added_fires_at_once():
    rout = {"name": "Rout", "when": {"after": ["Ogre"]}, "wins": "allies"}
    game = Game.begin(always("0d 0r", events=[rout], enemy={"champions": [OGRE]}), 1).play(AUTO)
    assert game.play(mv.RemoveChampion(side="enemy", champion="Ogre")).record.winner == "allies"
    assert state(corrected(game, events=[rout, WALL])).happened == ("Wall",)


def test_an_event_that_a_ruling_sets_off_comes_before_the_next_ruling():
    troll = {"name": "Troll", "when": {"track_at_most": -2}, "track": -1, "enemy": {"champions": [OGRE]}}
    game = Game.begin(always("0d 0r", events=[troll]), 1).play(mv.SetTrack(to=-2))
    assert state(game).track == -3
    game = after(game, mv.RemoveChampion(side="enemy", champion="Ogre"), mv.SetTrack(to=0))
    assert (state(game).track, state(game).happened) == (0, ("Troll",))


def test_a_replacement_is_not_taken_for_a_renaming():
    game = Game.begin(always("0d 0r", events=[WALL], enemy={"champions": [OGRE]}), 1).play(AUTO)
    game = game.play(mv.RemoveChampion(side="enemy", champion="Ogre"))
    traitor = {"name": "Traitor", "when": {"turn": 3}, "allies": {"roll": -1}}
    replaced = state(corrected(game, events=[traitor], enemy={"champions": [HAG]}))
    assert (replaced.happened, replaced.armies[1].champions) == ((), ("Hag",))
    assert len(events(corrected(game, events={"Wall": {"name": "Breach"}}).play(AUTO), ev.EventHappened)) == 1


def test_a_correction_is_followed_by_the_checks_between_turns():
    behind = Game.begin(always("0d 0r"), 1).play(mv.SetTrack(to=-3))
    assert corrected(behind, allies={"break_point": 2}).record.winner == "enemy"
    dawn = {"name": "Dawn", "when": {"turn": 2}, "wins": "allies"}
    out_of_turns = Game.begin(always("0d 0r", rules={"turn_limit": 1}, events=[dawn]), 1).play(AUTO)
    assert (out_of_turns.record.winner, corrected(out_of_turns, rules={"turn_limit": 5}).record.winner) == (
        "undecided",
        "allies",
    )


def test_taking_something_out_and_putting_it_back_resets_nothing():
    game = after(holding("shade", *TRIO), mv.Retire(hero=1), AUTO)
    game = corrected(game, deck=[], heroes=[TRIO[0], TRIO[2]]).play(AUTO)
    game = corrected(game, deck=["shade"], heroes=TRIO).play(AUTO)
    assert (len(events(game, ev.GambitOffered)), state(game).heroes[1].status) == (1, "retired")


def test_a_mission_cannot_be_made_shorter_than_a_unit_has_got_into_it():
    long = {"id": "own", "name": "Own", "stages": [{}, {}, {}]}
    game = corrected(holding("own", gambits=[long]), gambits=[], deck=[]).play(AUTO)
    with pytest.raises(wc.WarCouncilError, match="holds “Own”"):
        corrected(game, gambits=[long | {"stages": [{}]}])
    later = corrected(after(game, AUTO, AUTO), gambits=[long | {"stages": [{}]}]).play(AUTO)
    assert game_from_file(game_to_file(later)) == later


def test_the_track_can_be_set_to_one_short_of_either_break_point_and_no_further():
    game = Game.begin(always("0d 0r", allies={"break_point": 3}, enemy={"break_point": 5}), 1)
    assert [state(game.play(mv.SetTrack(to=to))).track for to in (-2, 4)] == [-2, 4]
    for to in (-3, 5):
        with pytest.raises(wc.WarCouncilError):
            game.play(mv.SetTrack(to=to))


def test_a_hero_whose_name_and_one_figure_are_corrected_is_the_same_hero():
    game = corrected(Game.begin(always("0d 2r"), 1).play(AUTO), heroes={0: {"name": "Adah", "armor_class": 3}})
    assert [(each.name, each.reputation) for each in game.record.heroes] == [("Adah", 2)]


def test_a_hero_in_a_pair_or_on_a_mission_cannot_change_sides():
    pair = Game.begin(always("0d 0r", hero(group="Wall"), hero("Bo", group="Wall")), 1)
    for game in (pair, holding("savior")):
        with pytest.raises(wc.WarCouncilError, match="cannot change sides"):
            corrected(game, heroes={0: {"side": "enemy", "group": ""}})


def test_a_late_player_can_be_the_twentieth_hero():
    party = [hero(f"Hero {number}") for number in range(20)]
    assert len(corrected(Game.begin(always("0d 0r", *party[:19]), 1), heroes=party).record.heroes) == 20


def test_a_hero_corrected_into_a_group_does_not_join_one_who_is_down():
    game = Game.begin(always("0d 0r", hero(group="Wall"), hero("Bo")), 1).play(mv.SetHitPoints(hero=0, to=0))
    assert state(corrected(game, heroes={1: {"group": "Wall"}})).unit_of(1).members == (1,)
