"""A healer's choice, lives and the damage scale at the table."""

import pytest

import warcouncil as wc
from tests.samples import hero
from tests.table.play import AUTO, ROLL, after, always, answer, question, state, typed, until
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.table import questions as words
from warcouncil.reports.table.latest import just_happened, own_arithmetic
from warcouncil.reports.table.orders import order_notes
from warcouncil.reports.table.standing import running_effects
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_token, game_to_token
from warcouncil.table.view import gm_view, players_view

WARD = always("0d 0r", hero("Imke", healing=60), hero(wounds=80), hero("Bo", wounds=10), hero("Cy"))
STAYS_BACK = mv.Engage(hero=0, engagement="disengaged")


def asked(scenario=WARD, order=STAYS_BACK):
    return after(Game.begin(scenario, 1), order, ROLL, mv.Act())


def test_the_app_proposes_the_rules_patient_and_offers_the_others_and_nobody():
    view = players_view(asked())
    assert list(words.answers(view).values()) == ["Tend Ada: +50", "Tend Bo: +10", "Tend nobody"]
    assert "60 hit points of healing left" in to_text(words.question_blocks(view))
    assert view.with_forecast().forecast.battles
    assert state(answer(asked(), yes=True)) == state(asked().play(AUTO))


@pytest.mark.parametrize(
    ("choice", "hit_points", "left"),
    [
        ({"patient": 1}, (70, 90), 10),
        ({"patient": 2, "amount": 4}, (20, 94), 56),
        ({"patient": 2, "amount": 60}, (20, 100), 50),
        ({}, (20, 90), 60),
    ],
)
def test_any_patient_in_reach_any_amount_or_none(choice, hit_points, left):
    game = game_from_token(game_to_token(asked().play(mv.Tend(hero=0, **choice))))
    assert state(game).hit_points[1:3] == hit_points
    assert f"Imke: {left} of 60 healing left" in to_text(running_effects(gm_view(game)))
    assert question(game.undo()) == question(asked())


@pytest.mark.parametrize(
    ("choice", "refusal"),
    [
        ({"patient": 3}, "hurt, standing and within reach"),
        ({"patient": 1, "amount": 61}, "only 60"),
        ({"hero": 1}, "waiting for"),
    ],
)
def test_what_a_healer_cannot_do_is_refused(choice, refusal):
    with pytest.raises(wc.WarCouncilError, match=refusal):
        asked().play(mv.Tend(**{"hero": 0} | choice))


def test_a_healer_in_the_line_reaches_nobody_else_and_is_not_asked():
    in_the_line = mv.Engage(hero=0, engagement="engaged")
    assert len(asked(order=in_the_line).turns) == 1
    for order, note in ((in_the_line, "60 healing, for Imke only"), (STAYS_BACK, "60 healing, for anyone")):
        game = Game.begin(WARD, 1).play(order)
        assert note in to_text([order_notes(gm_view(game), question(game).units[0])])


def test_tending_is_a_beat_of_the_patients_too():
    view = players_view(answer(asked(), yes=True))
    assert "Imke" in just_happened(view, own=[1])[1].title
    assert "tended by Imke" in to_text(own_arithmetic(view, [1]))


def test_python_names_the_patient():
    table = wc.Table(WARD)
    for move in ({"do": "engage", "hero": "Imke", "engagement": "reserves"}, "roll_armies", "act"):
        table.play(move)
    assert table.legal_moves[0] == {"do": "tend", "hero": "Imke", "patient": "Ada", "amount": 50}
    table.play("tend", hero="Imke", patient="Bo", amount=3)
    table.play("truce")
    assert table.next_battle().heroes[0].spent_healing == 3


def test_a_fight_says_the_foes_lives_and_the_scale_and_its_arithmetic_has_each_die():
    wyrm = {"champions": [{"name": "Wyrm", "attack_bonus": 2, "lives": 3}]}
    scenario = always("0d 0r FIGHT", hero(attack_bonus=4), enemy=wyrm, rules={"damage_scale": 200})
    game = until(Game.begin(scenario, 1, own_dice=True), q.AskFight)
    card = to_text(words.question_blocks(players_view(game)))
    assert ("3 lives left" in card, "200%" in card) == (True, True)
    game = typed(answer(game, yes=True), 15, 3)
    assert "200%" in to_text(words.question_blocks(players_view(game)))
    view = players_view(typed(game, 7))
    assert "19 against 5 for Wyrm (15 on d20 +4, against 3 on d20 +2)" in to_text(own_arithmetic(view, [0]))
    assert "Wyrm has 2 lives left" in to_text(running_effects(view))
