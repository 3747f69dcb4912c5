"""What the table is shown of each result."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import hero
from tests.strategies import battles
from tests.table.play import AUTO, ROLL, after, always, answer, events, plain_move, question, typed, until
from warcouncil.reports.blocks.beat import Beat
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.narration.log.chapters import chapters
from warcouncil.reports.table.beats import beats
from warcouncil.reports.table.ending import army_cards, outcome_blocks
from warcouncil.reports.table.latest import just_happened, own_arithmetic
from warcouncil.reports.table.moves import move_words
from warcouncil.reports.table.questions import dice_wanted
from warcouncil.rules.battle import events as ev
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_token
from warcouncil.table.view import gm_view, players_view

OGRE = {"champions": [{"name": "Ogre", "attack_bonus": 7}]}


def latest(game, viewer=players_view):
    return [told.beat for told in beats(viewer(game)) if told.is_latest]


def titles(blocks):
    return [block.title for block in blocks if isinstance(block, Beat)]


def test_a_fight_that_ends_the_turn_is_still_up_with_both_rolls_its_damage_and_the_fall():
    game = Game.begin(always("0d 1r FIGHT", hero(hit_points=9, armor_class=10), enemy=OGRE), 1, own_dice=True)
    game = typed(typed(game.play(ROLL), 10, 10).play(mv.Act()), 5)
    game = game_from_token(game_to_token(typed(answer(game, yes=True), 9, 20, 12)))
    assert (len(game.turns), isinstance(question(game), q.AskOrders)) == (1, True)
    fight, fall = latest(game)
    assert (fight.title, [score.total for score in fight.scores]) == ("Ada lost a FIGHT against Ogre", [9, 27])
    assert (fight.lines[1], fall.title) == ("Ada lost 9 hit points, and went down.", "Ada went down against Ogre")


@pytest.mark.parametrize("seed", range(3))
def test_every_fight_of_a_siege_is_among_the_latest_beats_of_the_move_that_settled_it(seed):
    game, shown = Game.begin(wc.load("the-siege"), seed), []
    while question(game):
        fought = len(events(game, ev.Fought))
        game = game.play(plain_move(game))
        if len(events(game, ev.Fought)) > fought:
            shown += [tuple(score.total for score in beat.scores) for beat in latest(game) if "FIGHT" in beat.title]
    assert shown == [fight.totals for fight in events(game, ev.Fought)] != []


@given(battles(), st.integers(0, 99))
def test_the_beats_of_a_turn_have_all_its_arithmetic_and_distinct_keys(scenario, seed):
    game = Game.begin(scenario, seed)
    if question(game):
        game = game.play(AUTO)
        told = [each.beat for each in beats(gm_view(game))]
        sums = [line for chapter in chapters(game.record) for line in chapter.arithmetic]
        in_beats = [line for beat in told for line in beat.arithmetic]
        assert in_beats == sums[len(sums) - len(in_beats) :]
        assert (len(in_beats) >= 3, len({beat.key for beat in told})) == (True, len(told))


def test_a_phone_lists_its_own_heros_result_first_and_keeps_it_when_others_act():
    game = Game.begin(always("1d 1r", hero(), hero("Bo"), hero("Cy")), 1).play(ROLL)
    together = titles(just_happened(players_view(game.play(mv.Act())), own=[1]))
    assert [title.split()[0] for title in together] == ["Bo", "Ada", "Cy"]
    in_turn = players_view(after(game, mv.Act(hero=1), mv.Act(hero=2)))
    assert [title.split()[0] for title in titles(just_happened(in_turn, own=[1]))] == ["Cy", "Bo"]
    sums = to_text(own_arithmetic(in_turn, [1]))
    assert ("Bo, chart:" in sums, "Bo, damage:" in sums, "Cy" in sums) == (True, True, False)


def test_a_swap_changes_nothing_that_the_players_are_shown():
    game = until(Game.begin(always("0d 1r GAMBIT", deck=["lure", "shade"]), 1), q.AskGambit)
    swapped = game.play(question(game).moves[-1])
    assert latest(swapped) == latest(game) != latest(swapped, gm_view)


def test_the_ending_shows_the_event_that_ended_it_and_the_last_turn():
    dawn = {"name": "Dawn", "text": "A grey line.", "secret": True, "when": {"turn": 3}, "wins": "allies"}
    view = players_view(Game.begin(always("1d 1r", events=[dawn]), 1).play(mv.Auto(to_the_end=True)))
    assert outcome_blocks(view.record)[0].below.startswith("What ended it: Dawn.")
    shown = to_text(just_happened(view))
    assert [words for words in ("turn 2", "Ada rolled", "Dawn", "A grey line.") if words not in shown] == []


def test_an_ending_says_how_far_behind_an_army_broke_and_that_a_mission_came_too_late():
    armies = {"allies": {"terrain": 20}, "enemy": {"break_point": 1}}
    game = after(Game.begin(always("0d 1r GAMBIT", deck=["lure"], **armies), 1), ROLL, mv.Act())
    assert outcome_blocks(game.record)[0].below.startswith("The enemy fell 1 Victory Point behind, and broke.")
    assert "came too late to matter" in to_text(latest(game))


def test_each_die_of_a_group_says_whose_it_is():
    pair = always("0d 1r FIGHT", hero(group="Wall"), hero("Bo", group="Wall"))
    game, wanted = typed(Game.begin(pair, 1, own_dice=True).play(ROLL), 10, 10).play(mv.Act()), []
    while not game.turns:
        if isinstance(question(game), q.AskDice):
            wanted.append(to_text(dice_wanted(players_view(game), question(game))))
        game = game.play(plain_move(game))
    assert len(set(wanted)) == len(wanted) == 7
    assert wanted[1] == "Bo: the chart roll, where the group's best counts\n\nWaiting for Bo to roll d20."
    assert wanted[4] == "The foe's attack in the FIGHT with Ada and Bo\n\nWaiting for the GM to roll d20."


@pytest.mark.parametrize(
    ("move", "for_the_gm", "for_players"),
    [
        (mv.Engage(hero=0, engagement="reserves"), "the order for Ada: Reserves", None),
        (mv.Retire(hero=0), "the order for Ada: retire", None),
        (mv.Retire(hero=1), "the order for Spy: retire", "a move of the GM's"),
        (mv.SetTrack(to=2), "a ruling (The GM moved the Victory Points from 0 to +2)", "a move of the GM's"),
        (ROLL, "the army rolls", None),
        (AUTO, "the turn that the app played", None),
    ],
)
def test_a_move_is_named_without_its_secrets(move, for_the_gm, for_players):
    game = Game.begin(always("0d 1r", hero(), hero("Spy", secret=True)), 1)
    words = [move_words(move, game, game.play(move), for_players=yes) for yes in (False, True)]
    assert words == [for_the_gm, for_players or for_the_gm]


def test_the_charts_damage_is_not_put_down_to_a_gambit():
    game = until(Game.begin(always("1d 2r GAMBIT", deck=["lure"]), 1), q.AskGambit)
    gambit, cell = latest(answer(game, yes=False))
    assert (gambit.gist, cell.title, len(cell.gist)) == ([], "What the chart roll brought Ada", 2)


def test_the_arithmetic_explains_a_hit_that_armour_stopped():
    view = players_view(Game.begin(always("1d 0r", hero(armor_class=30)), 1).play(AUTO))
    assert "but a hit deals at least 1: −1 hit point" in to_text(own_arithmetic(view, [0]))


def test_the_ending_counts_the_troops_that_an_event_took():
    scenario = always("0d 0r", events=[{"name": "Mine", "allies": {"size": -80}}], rules={"turn_limit": 1})
    assert "Events had already taken 80. " in to_text([army_cards(Game.begin(scenario, 1).play(AUTO).record)])
