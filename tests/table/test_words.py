"""What the table's pages say, from a view."""

import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from tests.table.play import AUTO, ROLL, after, always, answer, holding, played, question, typed, until
from warcouncil.figures.table import odds_by_turn
from warcouncil.files.links.addresses import LOCAL, address, to_token
from warcouncil.files.links.tokens import pack
from warcouncil.pages.kit.address import Address
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.table import orders as table_orders
from warcouncil.reports.table import questions as table_questions
from warcouncil.reports.table import standing as table
from warcouncil.reports.table import telling as table_telling
from warcouncil.reports.table.ending import next_name, what_carries_over
from warcouncil.reports.table.latest import just_happened
from warcouncil.reports.table.rulings import edits_in_short, ruling_label
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_to_token
from warcouncil.table.view import gm_view, has_secrets, players_view


def first_unit(game):
    return gm_view(game), question(game).units[0]


def test_a_timed_mission_counts_down_and_says_why_the_order_is_fixed():
    stages = [{"engagement": "engaged", "chart": -1}, {"engagement": "absent"}]
    game = holding("ride", gambits=[{"id": "ride", "name": "The ride", "stages": stages, "needs": {"once": True}}])
    assert to_text(table.running_effects(gm_view(game))) == "- Ada: “The ride”, 2 turns left (−1 on the chart roll)"
    assert table_orders.order_reason(*first_unit(game)) == "“The ride” sets the engagement this turn."
    game = game.play(AUTO)
    assert to_text([table_orders.order_notes(*first_unit(game))]) == "The ride: last turn"
    assert table_orders.order_reason(*first_unit(game)) == "Away this turn on “The ride”."


@pytest.mark.parametrize(
    ("track", "warning"),
    [
        (-7, ""),
        (-8, "could break on one bad roll."),
        (-10, "will break at the next check, unless the track moves first."),
    ],
)
def test_storing_the_relic_warns_near_the_break_point(track, warning):
    game = holding("relic", hero(traits=["divine"])).play(mv.SetTrack(to=track))
    assert table_orders.order_warning(*first_unit(game)) == []
    stored = game.play(mv.Engage(hero=0, engagement="reserves", gives_up=True))
    assert to_text(table_orders.order_warning(*first_unit(stored))).partition("the allies ")[2] == warning


def test_a_fight_shows_the_stakes_of_both_answers():
    game = until(Game.begin(always("0d 0r FIGHT"), 1).play(mv.SetReputation(hero=0, to=7)), q.AskFight)
    assert [row[0].small for row in table_questions.answers_stakes(gm_view(game))[0].rows] == ["… damage"] * 2
    view = gm_view(game).with_forecast()
    assert list(table_questions.answers(view).values()) == ["Roll the FIGHT", "Refuse"]
    fight, refuse = table_questions.answers_stakes(view)[0].rows
    assert (refuse[0].small, refuse[2].main, fight[0].small != "0.0 damage") == ("0.0 damage", "−7.0", True)
    refused = answer(game, yes=False)
    assert "−1 on its next roll, for a FIGHT refused" in to_text(table.running_effects(gm_view(refused)))


def test_the_first_armys_die_is_shown_before_the_second_is_asked_for():
    game = typed(Game.begin(battle(allies={"leader": 2}), 1, own_dice=True).play(ROLL), 14)
    for view in (gm_view(game), players_view(game)):
        assert "The allies rolled a total of 16" in to_text(just_happened(view))
        assert "Allies: Rolled 14 +2 = 16" in to_text(table.standing(view))


def test_every_step_of_a_plotted_battle_has_its_words_for_both_viewers():
    game, forecasts = Game.begin(wc.change(wc.load("the-siege"), rules={"turn_limit": 2}), 2), {}
    while question(game):
        for view in (gm_view(game, with_stakes=False), players_view(game, with_stakes=False)):
            assert next(iter(table_questions.answers(view))) == question(game).moves[0]
            assert table_telling.lines_to_read(view)[1]
        forecasts[len(game.turns)] = gm_view(game, with_stakes=False).forecast_question
        assert all(ruling_label(gm_view(game), ruling) for ruling in gm_view(game).rulings)
        game = game.play(question(game).moves[0])
    forecasts = {turns: asked.work_out() for turns, asked in forecasts.items()}
    assert odds_by_turn(game.scenario, forecasts).data[0].y == tuple(each.allies.value for each in forecasts.values())


@pytest.mark.parametrize("turns", [0, 2])
def test_the_copy_for_chat_fits_one_message_and_keeps_every_hero(turns):
    heroes = [hero(f"{n:02}" + "🐉" * 78) for n in range(20)]
    armies = {side: {"name": side[0] * 80} for side in ("allies", "enemy")}
    scenario = always("1d 1r", *heroes, name="N" * 80, briefing="🐉" * 4000, rules={"turn_limit": 2}, **armies)
    view = players_view(after(Game.begin(scenario, 1), *[AUTO] * turns), with_stakes=False)
    text = table_telling.chat_text(view.with_forecast())
    assert len(text.encode("utf-16-le")) // 2 < 2000
    assert [line[:2] for line in text.splitlines()[-20:]] == [f"{n:02}" for n in range(20)]


def test_an_event_that_is_prevented_or_skipped_is_no_longer_coming():
    events = [
        {"name": "Late", "when": {"turn": 9}, "secret": True},
        {"name": "Ambush", "when": {"turn": 5, "unless": ["Hag"]}},
    ]
    game = Game.begin(battle(events=events, enemy={"champions": [{"name": "Hag", "attack_bonus": 1}]}), 1)

    def coming(view):
        return [event.name for event in table_telling.events_to_come(view)]

    assert (coming(gm_view(game)), coming(players_view(game)), has_secrets(game)) == (
        ["Ambush", "Late"],
        ["Ambush"],
        True,
    )
    assert coming(gm_view(game.play(mv.RemoveChampion(side="enemy", champion="Hag")))) == ["Late"]
    assert coming(gm_view(game.play(mv.SkipEvent(event="Late")))) == ["Ambush"]
    assert not has_secrets(game.play(mv.FireEvent(event="Late")))


def test_the_next_battle_is_told_with_the_walls_as_they_ended():
    events = [{"name": "Breach", "when": {"turn": 2}, "allies": {"fortifications": -2}}]
    scenario = always("0d 0r", events=events, allies={"fortifications": 2}, rules={"turn_limit": 3})
    record = Game.begin(scenario, 1).play(mv.Auto(to_the_end=True)).record
    told = to_text(what_carries_over(record, None, "none"))
    assert f"Allies: {record.losses[0].left:,} strong and 0 fortifications" in told
    assert [next_name(name) for name in ("Ford", "Ford, part 9")] == ["Ford, part 2", "Ford, part 10"]


def test_a_late_hero_is_told_what_their_first_turn_did():
    game = Game.begin(always("0d 3r"), 1).play(AUTO)
    game = after(game, mv.Correct(scenario=wc.change(game.scenario, heroes=[hero(), hero("Bo")])), AUTO)
    assert table.hero_card(gm_view(game), 1).note == "Last turn: +3 Rep"


def test_an_edit_is_told_in_short():
    before = battle(heroes=[hero(armor_class=12)])
    edited = wc.change(before, heroes=[hero(armor_class=15), hero("Bo")])
    assert edits_in_short(before, edited) == "Ada: Armour class, from 12 to 15; Hero “Bo” added."


def test_an_address_leaves_out_only_the_scenario_that_its_battle_holds():
    edited = wc.change(PARTY, allies={"magic": 3})
    begun = played(PARTY, 3)
    corrected = after(Game.begin(PARTY, 1), mv.Correct(scenario=edited), AUTO)
    for game, scenario, repeats in ((begun, PARTY, False), (begun, edited, True), (corrected, edited, False)):
        view = Address(scenario, table=game_to_token(game))
        assert ("s" in view.query, view.kept_query["s"]) == (repeats, to_token(scenario))
        assert Address.of(view.query, battle()) == Address.of(view.kept_query, battle()) == view
        assert wc.load(address(LOCAL, "table", view.query)) == scenario


@pytest.mark.parametrize("data", [[], {}, {"scenario": {}, "turns": [1]}, {"scenario": {}, "moves": 3}])
def test_a_damaged_battle_is_refused_and_costs_the_address_no_scenario(data):
    with pytest.raises(wc.WarCouncilError, match="damaged"):
        Address.of({"t": pack(data, 2)}, PARTY)
    assert "s" in Address(PARTY, table=pack(data, 2)).query
