"""The effect that heals or wounds an army's standing heroes."""

import warcouncil as wc
from tests.rules.script import Scripted
from tests.samples import hero
from tests.table.play import AUTO, always, events, state, story
from warcouncil.reports.narration.tale.passages import read_aloud
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_file, game_to_file
from warcouncil.table.view import gm_view, players_view

PARTY = hero(armor_class=20), hero("Bo", wounds=95), hero("Cy", wounds=100), hero("Foe", side="enemy", wounds=50)


def arrows(change, turn=2, **keys):
    return {"name": "Arrows", "when": {"turn": turn}, "allies": {"hit_points": change}} | keys


def test_a_wound_passes_armour_counts_as_damage_and_can_fell():
    despair = {"name": "Despair", "when": {"hero_down": "Bo"}}
    played = Scripted(*PARTY, events=[arrows(-8), despair]).turn()
    assert (played.hit_points, played.damage) == ([92, 0, 0, 50], [8, 5, 0, 0])
    assert (played.state.heroes[1].status, played.happened) == ("down", ["Arrows", "Despair"])
    assert "Bo went down" in read_aloud(played.record, 2)
    assert "Bo, damage: 8 with no dice: −5 hit points, leaving 0" in story(played.record)


def test_healing_stops_at_the_maximum_and_passes_over_the_fallen_and_the_retired():
    quitter = hero("Di", wounds=60, tactics={"retire_below": 50})
    assert Scripted(*PARTY, quitter, events=[arrows(8)]).turn().hit_points == [100, 13, 0, 50, 40]


def test_a_batch_wounds_only_in_the_battles_where_it_happens_and_the_armies_alone_are_untouched():
    scenario = always("0d 0r", events=[arrows(-100, when={"track_at_least": 3})], rules={"turn_limit": 4})
    batch = wc.simulate(scenario, 500, 1)
    assert 0 < batch.heroes[0]["down"] == batch.events[0]["chance"] < 1
    assert exact_odds(scenario).allies == exact_odds(wc.change(scenario, events=[])).allies


def test_at_the_table_it_is_forecast_saved_and_undone_and_a_secret_hero_stays_unseen():
    game = Game.begin(always("0d 0r", hero(), hero("Vex", secret=True), events=[arrows(-100, secret=True)]), 1)
    assert (
        gm_view(game).with_forecast().forecast.down[0].value,
        players_view(game).with_forecast().forecast.down[0].value,
    ) == (1, 0)
    fired = game_from_file(game_to_file(game.play(mv.FireEvent(event="Arrows"))))
    assert (state(fired).hit_points, state(fired.undo()).hit_points) == ((0, 0), (100, 100))
    assert "Vex" not in story(players_view(fired).record)
    assert len(events(game_from_file(game_to_file(fired.play(AUTO))), ev.Hurt)) == 2
