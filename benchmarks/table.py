"""A step at the table, from the press of its button to the end of the page, and the length of a battle's link."""

from contextlib import closing
from itertools import count
from random import Random
from statistics import median

import warcouncil as wc
from benchmarks.engine import one_batch
from benchmarks.measuring import Row, seconds
from benchmarks.tab import Tab
from tests.browser.harness import serving
from tests.samples import PARTY
from tests.table.play import question
from warcouncil.files.links.addresses import LOCAL, address
from warcouncil.files.links.mangled import query_of
from warcouncil.pages.kit.view import View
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
    return View(game.scenario, table=game_to_token(game)).query


def _steps_of_a_turn(server, game):
    """The seconds that each step of the coming turn takes in a new tab, with its forecasts."""
    with closing(Tab(server, "table", **_query(game))) as tab:
        times, turns = [], len(game.turns)
        while len(game.turns) == turns:
            usual_answer, *_ = answers(gm_view(game)).values()
            times.append(tab.press(usual_answer))
            game = game_from_token(query_of(f"?{tab.query}")["t"])
        assert not tab.errors
        return times


def _slowest_step(server, what, scenario, most):
    game = _after(scenario, 10).after(9)  # so that turn 10 is not the last, whose end needs no forecast
    _steps_of_a_turn(server, game), one_batch()
    rounds = [(_steps_of_a_turn(server, game), seconds(one_batch)) for _ in range(ROUNDS)]
    ratios = [[time / batch for time in times] for times, batch in rounds]
    by_step = list(map(median, zip(*ratios, strict=True)))
    batch = median(batch for _, batch in rounds)
    aside = f"{max(by_step) * batch * 1e3:.0f} ms; the median step {median(by_step):.2f}"
    return Row(f"The slowest step of turn 10, against a batch: {what}", max(by_step), "×", most, aside)


def _link(what, game, most):
    return Row(f"The link after {what}", len(address(LOCAL, "table", _query(game))) / 1000, "KB", most)


def measure():
    four, six = wc.change(PARTY, heroes=_tough(PARTY.heroes)), _long_battle()
    with serving() as server:
        yield _slowest_step(server, "four heroes", four, 0.4)
        yield _slowest_step(server, "six heroes", six, 0.7)
    yield _link("10 turns of four heroes", _after(four, 10), 4)
    yield _link("the same, with every die typed", _after(four, 10, own_dice=True), None)
    yield _link("10 turns of the-crossing, with its plot", _after(wc.load("the-crossing"), 10), None)
    yield _link("20 turns of six heroes", _after(six, 20), None)
