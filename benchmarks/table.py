from contextlib import closing
from itertools import count
from statistics import median

import warcouncil as wc
from benchmarks.measuring import Row
from benchmarks.tab import Tab
from tests.browser.harness import serving
from tests.samples import PARTY
from tests.table.play import plain_move, played
from warcouncil.pages.kit.view import View
from warcouncil.scenario.links import LOCAL, address, query_of
from warcouncil.table.saving import sitting_to_token, unplayed_from_token

_PLAIN = (
    "Roll the armies",
    "Everyone, in order",
    "Accept",
    "Roll the FIGHT",
    "Seek the FIGHT",
    "Heal 2d6 each",
    "Heal 2d8 each",
)


def _long_battle():
    """Six heroes who outlast twenty turns."""
    example = wc.load("even-field")
    heroes = [hero.model_dump() | {"hit_points": 400} for hero in (*example.heroes, *wc.load("two-crowns").heroes[:2])]
    stubborn = {"break_point": 8}
    return wc.change(example, heroes=heroes, allies=stubborn, enemy=stubborn)


def _outlasts_the_turn(sitting):
    turn = sitting.position.battle.turn
    while sitting.position.question and sitting.position.battle.turn == turn:
        sitting = sitting.then(plain_move(sitting))
    return bool(sitting.position.question)


def _at_turn(scenario, turn, table_rolls=False):
    for seed in count(1):
        sitting = played(scenario, 0, seed, table_rolls)
        while sitting.position.question and sitting.position.battle.turn < turn:
            sitting = sitting.then(plain_move(sitting))
        if sitting.position.question and _outlasts_the_turn(sitting):
            return sitting
    raise AssertionError


def _query(sitting):
    return View(sitting.scenario, sitting.seed, table=sitting_to_token(sitting)).query


def _steps_of_turn_10(server, sitting):
    """Each from the press of its button to the end of the page, with its forecasts and chart."""
    with closing(Tab(server, "table", **_query(sitting))) as tab:
        times, labels = [], (*_PLAIN, *(hero.name for hero in sitting.scenario.heroes))
        while unplayed_from_token(query_of(f"?{tab.query}")["t"]).position.battle.turn == 10:
            times.append(tab.press(next(label for label in labels if label in tab.widgets)))
        assert not tab.errors
        return times


def measure():
    six = _long_battle()
    party = wc.change(PARTY, heroes={at: {"hit_points": 400} for at in range(4)})
    with serving() as server:
        for what, scenario, most in (("four heroes", party, 300), ("six, in a very long battle", six, None)):
            sitting = _at_turn(scenario, 10)
            times = list(map(median, zip(*(_steps_of_turn_10(server, sitting) for _ in range(5)), strict=True)))
            aside = f"the median step {median(times) * 1e3:.0f} ms"
            yield Row(f"The slowest step of turn 10: {what}", max(times) * 1e3, "ms", most, aside)
    for who, table_rolls in (("the app rolling", False), ("every die typed", True)):
        link = address(LOCAL, "table", _query(_at_turn(six, 21, table_rolls)))
        yield Row(f"The link after 20 turns of six heroes, {who}", len(link) / 1000, "KB", 4)
