"""The players' view has no trace of a secret, in its data or its odds, until the secret is out."""

import pytest

import warcouncil as wc
from tests.samples import all_in, hero
from tests.table.play import AUTO, ROLL, after, always, answer, story, until
from warcouncil.rules.battle import events as ev
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.knowledge import PUBLIC_EVENTS
from warcouncil.table.view import gm_view, players_view

OPEN = always("1d 1r", hero(), hero("Bo"), allies={"break_point": 4}, enemy={"break_point": 4})
SECRETS = {
    "notes": {"notes": "HUSH"},
    "modifier": {"enemy": {"modifiers": [{"label": "HUSH", "value": 9, "from_turn": 2, "secret": True}]}},
    "champion": {"enemy": {"champions": [{"name": "HUSH", "attack_bonus": 30, "secret": True}]}},
    "hero": {"heroes": [*OPEN.heroes, hero("HUSH", side="enemy", secret=True)]},
    "gambit": {"gambits": [{"id": "hush", "name": "HUSH", "secret": True, "stages": [{}], "reward": {"own_roll": 5}}]},
    "event": {"events": [{"name": "HUSH", "text": "HUSH", "secret": True, "when": {"turn": 2}, "wins": "enemy"}]},
}


def everything(view):
    return all_in((view.with_forecast(), view.legal_moves, view.rulings)) + story(view.record)


@pytest.mark.parametrize("cell", ["1d 1r FIGHT", "1d 1r GAMBIT"])
@pytest.mark.parametrize("kind", SECRETS)
def test_a_secret_changes_nothing_that_the_players_see(kind, cell):
    plain = wc.change(OPEN, chart=always(cell).chart)
    with_secret = Game.begin(wc.change(plain, **SECRETS[kind]), 1)
    assert "HUSH" in everything(gm_view(with_secret))
    assert everything(players_view(with_secret)) == everything(players_view(Game.begin(plain, 1)))


def test_heroes_are_numbered_as_if_a_hidden_one_were_not_there():
    game = Game.begin(wc.change(OPEN, heroes=[hero("HUSH", secret=True), *OPEN.heroes]), 1)
    game = after(game, mv.Engage(hero=2, engagement="reserves"), ROLL, mv.Act(hero=2))
    view = players_view(game)
    assert ("HUSH" in everything(view), view.question) == (False, q.AskWhoActs(((0,),)))
    assert [(roll.who, roll.engagement) for roll in view.record.events if isinstance(roll, ev.ChartRolled)] == [
        ((1,), "reserves")
    ]
    assert [each.name for each in players_view(game.play(mv.Act(hero=0))).record.heroes] == ["HUSH", "Ada", "Bo"]


def test_a_secret_is_out_once_it_happens_is_met_or_is_offered():
    fired = Game.begin(wc.change(OPEN, **SECRETS["event"]), 1).play(AUTO)
    met = until(Game.begin(always("0d 0r FIGHT", **SECRETS["champion"]), 1), q.AskFight)
    offered = until(Game.begin(always("0d 0r GAMBIT", deck=["hush"], **SECRETS["gambit"]), 1), q.AskGambit)
    assert "HUSH" in story(players_view(fired).record)
    assert (players_view(met).question.foe, players_view(offered).question.gambit.name) == ("HUSH", "HUSH")


def test_a_secret_modifier_shows_once_it_has_applied_but_never_its_label():
    game = Game.begin(wc.change(OPEN, **SECRETS["modifier"]), 1).play(AUTO)
    before, since = players_view(game), players_view(game.play(ROLL))
    assert [[item.value for item in view.army_rolls[1].bonuses if item.source == "gm"] for view in (before, since)] == [
        [],
        [9],
    ]
    assert (
        before.forecast_question.work_out().allies.value > gm_view(game).forecast_question.work_out().allies.value + 0.1
    )
    assert "HUSH" not in everything(since)


def test_labels_swaps_corrections_and_unmet_champions_names_are_the_gms_alone():
    scenario = always(
        "0d 0r GAMBIT", deck=["lure", "banner"], enemy={"champions": [{"name": "HUSH", "attack_bonus": 1}]}
    )
    game = after(
        Game.begin(scenario, 1),
        mv.AddModifier(side="allies", modifier={"label": "HUSH", "value": 2}),
        mv.ApplyEffect(effect={"enemy": {"roll": 1}}, label="HUSH"),
        mv.Correct(scenario=wc.change(scenario, notes="HUSH")),
        mv.RemoveChampion(side="enemy", champion="HUSH"),
    )
    game = until(game, q.AskGambit)
    drawn = game.position.question
    game = game.play(mv.SwapGambit(hero=0, gambit=drawn.swaps[0].id))
    assert players_view(game).question.swaps == ()
    told = players_view(answer(game, yes=True))
    assert ("HUSH" in everything(told), drawn.gambit.name in story(told.record)) == (False, False)
    assert "swapped" in story(gm_view(game).record)


def test_every_kind_of_event_has_been_judged_public_or_not():
    edited = {ev.ArmyRolled, ev.EffectApplied, ev.ModifierAdded, ev.ChampionRemoved, ev.ChanceRolled}
    withheld = {ev.GambitSwapped, ev.Corrected, ev.EventSkipped}
    assert set(ev.EVENTS.values()) == {*PUBLIC_EVENTS, *edited, *withheld}


def test_meeting_a_champion_does_not_give_away_a_secret_namesake():
    ogre = {"name": "Ogre", "attack_bonus": 1}
    ambush = {"name": "HUSH", "when": {"turn": 6}, "enemy": {"champions": [ogre | {"secret": True}]}}
    game = until(Game.begin(always("0d 0r FIGHT", enemy={"champions": [ogre]}, events=[ambush]), 1), q.AskFight)
    assert "HUSH" not in everything(players_view(game))


def test_a_hidden_companions_tactics_and_orders_do_not_show():
    plain = wc.change(OPEN, rules={"retire_morale_dip": 3}, heroes=[hero(hit_points=9)])
    spy = hero("HUSH", secret=True, group="A", tactics={"engagement": "reserves", "retire_below": 100})
    game = Game.begin(wc.change(plain, heroes=[spy, hero(hit_points=9, group="A")]), 1)
    seen, expected = players_view(game), players_view(Game.begin(plain, 1))
    assert seen.question == expected.question
    assert seen.forecast_question.work_out().down[0].value == pytest.approx(
        expected.forecast_question.work_out().down[0].value, abs=0.06
    )
    assert players_view(game.play(mv.Retire(hero=0))).army_rolls == expected.army_rolls


def test_a_secret_that_is_out_stays_out_when_its_label_is_corrected():
    game = after(Game.begin(wc.change(OPEN, allies={"break_point": 10}, **SECRETS["modifier"]), 1), AUTO, AUTO)
    relabelled = game.play(mv.Correct(scenario=wc.change(game.prepared, enemy={"modifiers": {0: {"label": "Ambush"}}})))
    assert players_view(relabelled).army_rolls == players_view(game).army_rolls


def test_with_nothing_to_hide_the_players_see_how_things_stand():
    game = after(Game.begin(wc.change(OPEN, enemy={"size": 7, "fortifications": 2}), 1), AUTO, AUTO)
    assert players_view(game).record.latest == gm_view(game).record.latest


def test_a_secret_modifier_is_not_given_away_by_an_equal_one_of_the_other_side():
    game = Game.begin(wc.change(OPEN, allies={"modifiers": [{"label": "Hill", "value": 9}]}), 1).play(AUTO)
    secret = {"modifiers": [{"label": "HUSH", "value": 9, "secret": True}]}
    game = game.play(mv.Correct(scenario=wc.change(game.scenario, enemy=secret)))
    assert "HUSH" not in everything(players_view(game))


def test_only_the_gm_is_offered_rulings_and_only_between_turns():
    game = Game.begin(wc.change(OPEN, enemy={"champions": [{"name": "Ogre", "attack_bonus": 1}]}), 1)
    assert mv.RemoveChampion(side="enemy", champion="Ogre") in gm_view(game).rulings
    assert players_view(game).rulings == gm_view(game.play(ROLL)).rulings == []


def test_a_view_has_the_turn_in_progress_and_its_moves_or_the_last_turn_and_none():
    game = Game.begin(wc.change(OPEN, rules={"turn_limit": 2}), 1)
    views = [gm_view(each) for each in (game, game.play(ROLL), game.play(AUTO), after(game, AUTO, AUTO))]
    assert [(view.turn, AUTO in view.legal_moves) for view in views] == [(1, True), (1, True), (2, True), (2, False)]
