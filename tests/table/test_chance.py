"""An event's chance at the table."""

import pytest

import warcouncil as wc
from tests.table.play import AUTO, ROLL, after, always, events, question, state, story, typed
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.table.questions import question_blocks
from warcouncil.reports.table.telling import events_to_come
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import tell
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_file, game_to_file
from warcouncil.table.view import gm_view, players_view

STORM = {"name": "Storm", "when": {"turn": 2, "chance": 30}, "enemy": {"roll": 3}}


def begun(*plot, seed=1, own_dice=False):
    return Game.begin(always("0d 0r", events=list(plot)), seed, own_dice=own_dice)


def reopened(game):
    return game_from_file(game_to_file(game))


def rolls(game):
    return [each.rolled for each in events(game, ev.ChanceRolled)]


def test_the_apps_roll_is_that_of_the_told_battle_and_outlasts_saving_and_undoing():
    faces = set()
    for seed in range(1, 5):
        game = begun(STORM, seed=seed).play(AUTO)
        [face] = [each.rolled for each in tell(game.scenario, seed).events if isinstance(each, ev.ChanceRolled)]
        later = reopened(after(reopened(game), AUTO, AUTO))
        assert rolls(game) == rolls(game.undo().redo()) == rolls(later) == rolls(later.undo().undo()) == [face]
        assert (state(later).missed, events_to_come(gm_view(later))) == (("Storm",) if face > 30 else (), [])
        faces.add(face)
    assert len(faces) > 1


@pytest.mark.parametrize(("face", "happened"), [(30, ("Storm",)), (31, ())])
def test_a_table_with_its_own_dice_is_asked_before_the_orders(face, happened):
    asked = reopened(begun(STORM, own_dice=True).play(AUTO))
    assert "“Storm”, which happens on 30 or less" in to_text(question_blocks(players_view(asked)))
    game = reopened(typed(asked, face))
    assert (type(question(game)), state(game).happened, game.undo().position.question) == (
        q.AskOrders,
        happened,
        question(asked),
    )
    later = reopened(after(game, AUTO, AUTO))
    assert (rolls(later), state(later).happened) == ([face], happened)
    assert f"“Storm”, chance: {face} on d100, needing 30 or less" in story(players_view(later).record)


def test_nothing_else_is_played_until_it_is_rolled_or_skipped():
    asked = begun(STORM, own_dice=True).play(AUTO)
    for move in (ROLL, mv.Retire(hero=0), mv.SetTrack(to=1), mv.Dice(purpose=1, side="allies", faces=[3])):
        with pytest.raises(wc.WarCouncilError, match="First roll for the chance of “Storm”"):
            asked.play(move)
    with pytest.raises(wc.WarCouncilError, match="cannot show 101"):
        typed(asked, 101)
    with pytest.raises(wc.WarCouncilError, match="not waiting"):
        typed(asked, 90).play(question(asked).rolled(1))
    assert rolls(after(asked, mv.SkipEvent(event="Storm"), AUTO)) == []


@pytest.mark.parametrize("move", [AUTO, mv.Auto(to_the_end=True), mv.OwnDice(yes=False)])
@pytest.mark.parametrize("chance", [0, 100])
def test_the_app_can_be_left_to_roll_it_even_if_that_ends_the_battle(move, chance):
    dawn = {"name": "Dawn", "when": {"turn": 2, "chance": chance}, "wins": "allies"}
    game = reopened(after(begun(dawn, own_dice=True), AUTO, move))
    to_the_end = reopened(begun(dawn, own_dice=True).play(mv.Auto(to_the_end=True)))
    assert (len(rolls(game)), game.record.ending == "effect") == (1, chance == 100)
    assert (rolls(to_the_end), to_the_end.record.is_over) == (rolls(game), True)


def test_taking_up_its_own_dice_does_not_ask_the_table_for_a_roll_already_made():
    ambush = {"name": "Ambush", "when": {"track_at_least": 8, "chance": 50}}
    game = after(begun(STORM, ambush), AUTO, mv.OwnDice(yes=True))
    assert isinstance(question(game), q.AskOrders)
    asked = game.play(mv.SetTrack(to=8))
    assert (question(asked).event, rolls(typed(asked, 7))) == ("Ambush", [*rolls(game), 7])


def test_the_forecast_weighs_a_chance_until_it_is_rolled():
    first = {"name": "Omen", "when": {"chance": 100}}
    wins = {"name": "Dawn", "when": {"chance": 30}, "wins": "allies"}
    asked = typed(begun(first, wins, {"name": "Dusk", "when": {"turn": 2}, "wins": "enemy"}, own_dice=True), 5)
    assert state(asked).happened == ("Omen",)
    for view in (gm_view, players_view):
        assert view(asked).with_forecast().forecast.allies.value == pytest.approx(0.3, abs=0.04)
        assert [view(typed(asked, face)).with_forecast().forecast.allies.value for face in (30, 31)] == [1, 0]


@pytest.mark.parametrize("own_dice", [False, True])
def test_the_players_see_the_same_after_a_secret_roll_fails_as_if_there_were_no_such_event(own_dice):
    secret = after(begun(STORM | {"secret": True}, own_dice=own_dice), AUTO, mv.SetChanceRoll(event="Storm", to=99))
    plain = begun(own_dice=own_dice).play(AUTO)
    assert "The roll for “Storm” failed" in story(gm_view(secret).record)
    for ours, theirs in ((secret, plain), (reopened(secret.play(AUTO)), plain.play(AUTO))):
        assert players_view(ours) == players_view(theirs)
        assert players_view(ours).with_forecast().forecast == players_view(theirs).with_forecast().forecast
    fired = players_view(secret.play(mv.FireEvent(event="Storm")))
    assert (fired.record.latest.happened, fired.record.latest.missed, "d100" in story(fired.record)) == (
        ("Storm",),
        (),
        False,
    )


def test_the_gms_own_die_replaces_only_a_roll_made_since_the_last_turn():
    game = begun(STORM | {"secret": True}).play(AUTO)
    assert state(game.play(mv.SetChanceRoll(event="Storm", to=1))).happened == ("Storm",)
    with pytest.raises(wc.WarCouncilError, match="No chance has been rolled"):
        after(game, AUTO, mv.SetChanceRoll(event="Storm", to=1))
