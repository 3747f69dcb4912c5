"""A move at the table, from the press until the server has sent it all, and the length of a battle's link."""

from contextlib import closing
from itertools import count
from random import Random
from statistics import median, quantiles

import warcouncil as wc
from benchmarks.engine import one_batch
from benchmarks.measuring import Row, in_batches, seconds
from benchmarks.tab import Tab
from tests.browser.harness import serving
from tests.samples import PARTY
from tests.table.play import question
from warcouncil.files.links.addresses import LOCAL, address
from warcouncil.files.links.mangled import query_of
from warcouncil.pages.kit.address import Address
from warcouncil.reports.table.questions import answers
from warcouncil.table.game import Game
from warcouncil.table.questions import AskDice
from warcouncil.table.saves.format_2 import game_from_token, game_to_token
from warcouncil.table.view import gm_view

ROUNDS = 5


def _tough(heroes):
    return [hero.model_dump() | {"hit_points": 400} for hero in heroes]


def _long_battle():
    """Six heroes who outlast twenty turns."""
    example, stubborn = wc.load("even-field"), {"break_point": 8}
    heroes = _tough([*example.heroes, *wc.load("two-crowns").heroes[:2]])
    return wc.change(example, heroes=heroes, allies=stubborn, enemy=stubborn)


def _after(scenario, turns, own_dice=False):
    """The first seed's game that is still being fought after so many turns."""
    for seed in count(1):
        game, hand = Game.begin(scenario, seed, own_dice=own_dice), Random(seed)
        while (asked := question(game)) and len(game.turns) < turns:
            if isinstance(asked, AskDice):
                game = game.play(asked.rolled(*(hand.randint(1, asked.sides) for _ in range(asked.dice))))
            else:
                game = game.play(asked.moves[0])
        if question(game):
            return game
    raise AssertionError


def _query(game):
    return Address(game.scenario, table=game_to_token(game)).query


def _moves_of_a_battle(server, game):
    """For each move of the battle but its last, the seconds until it is drawn and until its stakes are."""
    with closing(Tab(server, "table", **_query(game))) as tab:
        tab.figures()
        times = []
        while True:
            usual_answer, *_ = answers(gm_view(game)).values()
            drawn = tab.press(usual_answer)
            stakes = drawn + seconds(tab.figures)
            game = game_from_token(query_of(f"?{tab.query}")["t"])
            if not question(game):
                assert not tab.errors
                return times
            times.append((drawn, stakes))


def _move_rows(server):
    crossing = wc.load("the-crossing")
    _moves_of_a_battle(server, Game.begin(crossing, 0)), one_batch()
    rounds = [
        (_moves_of_a_battle(server, Game.begin(crossing, seed)), seconds(one_batch)) for seed in range(1, ROUNDS + 1)
    ]
    batch = median(batch for _, batch in rounds)
    drawn, stakes = zip(*(move for moves, _ in rounds for move in moves), strict=True)
    for what, times, most in (("it is drawn", drawn, 0.15), ("its stakes are", stakes, 0.5)):
        aside = f"; nine in ten of {len(times)} within {quantiles(times, n=10)[-1] / batch:.2f}"
        yield in_batches(f"A move, until {what}, in batches", median(times), batch, most, aside)


def _link(what, game, most):
    return Row(f"The link after {what}", len(address(LOCAL, "table", _query(game))) / 1000, "KB", most)


def measure():
    four, six = wc.change(PARTY, heroes=_tough(PARTY.heroes)), _long_battle()
    with serving() as server:
        yield from _move_rows(server)
    yield _link("10 turns of four heroes", _after(four, 10), 4)
    yield _link("the same, with every die typed", _after(four, 10, own_dice=True), None)
    yield _link("10 turns of the-crossing, with its plot", _after(wc.load("the-crossing"), 10), None)
    yield _link("20 turns of six heroes", _after(six, 20), None)
