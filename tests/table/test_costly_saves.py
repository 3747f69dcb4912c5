from contextlib import contextmanager
from dataclasses import replace

import pytest

import warcouncil as wc
from tests.table.costly import COSTLY, CROWDED, LEVEL, MISFIT, format_2, longest_format_1
from tests.table.play import AUTO, FORMAT_1
from warcouncil.files.links.tokens import pack
from warcouncil.meter import BATCH, TooMuchWorkError, at_most, listening
from warcouncil.table import game as game_module
from warcouncil.table import moves as mv
from warcouncil.table.game import Game
from warcouncil.table.saves.format_2 import game_from_data, game_from_token, game_to_token, load_game, read_move


@contextmanager
def counted():
    pieces = []
    with listening(pieces.append):
        yield pieces


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_save_is_refused_within_its_limit_and_then_at_once(name):
    data = COSTLY[name]()
    token = pack(data, data.get("format", 1))
    with counted() as work, pytest.raises(wc.WarCouncilError, match=r"too much work to open|at most 2 MB") as first:
        game_from_token(token)
    with counted() as more_work, pytest.raises(wc.WarCouncilError) as second:
        game_from_token(token)
    assert (sum(work) < 9 * BATCH, more_work, str(second.value)) == (True, [], str(first.value))


def test_the_longest_format_1_save_opens_with_room_to_spare():
    data = longest_format_1()
    with counted() as work:
        game = game_from_data(data)
    assert (len(game.turns), game.moves_lost, sum(work) < 6 * BATCH) == (100, 0, True)
    assert {hero.status for hero in game.record.latest.heroes} == {"standing"}


def test_a_callers_own_limit_is_neither_taken_for_a_misfit_nor_held_against_the_save():
    for token in (FORMAT_1[0]["link"], game_to_token(Game.begin(CROWDED, 1).play(mv.SetTrack(to=1)))):
        with pytest.raises(TooMuchWorkError, match="mine"), at_most(1, "mine"):
            load_game(token)
        assert load_game(token).moves_lost == 0


def test_undo_into_a_costly_turn_is_refused():
    game = game_from_data(format_2(CROWDED)).play(AUTO)
    moves = (*[read_move(LEVEL)] * 9990, read_move(MISFIT), AUTO)
    game = replace(game, turns=(replace(game.turns[0], moves=moves),))
    with counted() as work, pytest.raises(wc.WarCouncilError, match="cannot be undone"):
        game.undo()
    assert sum(work) < 9 * BATCH


def test_a_turn_fills_up_before_it_could_be_too_much_to_open(monkeypatch):
    assert game_module._MOST_FOR_A_TURN < game_module.MOST_TO_OPEN
    monkeypatch.setattr(game_module, "_MOST_FOR_A_TURN", BATCH / 20)
    game = Game.begin(CROWDED, 1)
    full = replace(game, moves=(mv.SetTrack(to=0),) * 1000)
    with pytest.raises(wc.WarCouncilError, match="as many moves and rulings as one can hold"):
        _ = full.position
    assert game.play(mv.SetTrack(to=1)).record.latest.track == 1


def test_redo_is_bounded(monkeypatch):
    monkeypatch.setattr(game_module, "_MOST_FOR_A_MOVE", BATCH / 10)
    game = game_from_data(format_2(CROWDED, undone=[{"do": "auto", "to_the_end": True}]))
    with pytest.raises(wc.WarCouncilError, match="too much work to play"):
        game.redo()
