"""Saves that are a great deal of work to open."""

from dataclasses import replace

from tests.samples import battle, hero
from warcouncil.scenario.data import to_data
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.position import play_from
from warcouncil.table.replay import Replay
from warcouncil.table.saves.format_2 import game_to_data

_STUBBORN = {"break_point": 10}
_TOUGH = [hero(str(n), armor_class=60, hit_points=2000, traits=["divine", "rogue", "ranged"]) for n in range(20)]
_EVENTS = [{"name": str(n), "when": {"turn": 100}} for n in range(20)]
CROWDED = battle(heroes=_TOUGH, allies=_STUBBORN, enemy=_STUBBORN)
PLOTTED = battle(heroes=_TOUGH, allies=_STUBBORN, enemy=_STUBBORN, events=_EVENTS)
LEVEL = {"do": "track", "to": 0}
MISFIT = {"do": "heal", "hero": 0, "yes": True}


def format_2(scenario, **keys):
    return game_to_data(Game.begin(scenario, 1)) | keys


def corrections(count, **keys):
    return [{"do": "correct", "scenario": to_data(PLOTTED) | {"name": str(n)} | keys} for n in range(count)]


COSTLY = {
    "rulings in every turn of format 1": lambda: {
        "scenario": to_data(PLOTTED),
        "seed": 1,
        "moves": [*[LEVEL] * 99, {"do": "auto"}] * 100,
    },
    "corrections, and a move that does not fit": lambda: format_2(PLOTTED, moves=[*corrections(100), MISFIT]),
    "rulings, and a move that does not fit": lambda: format_2(CROWDED, moves=[*[LEVEL] * 9999, MISFIT]),
    "corrections that were undone": lambda: format_2(
        PLOTTED, undone=corrections(300, notes="x" * 4000, briefing="x" * 2000)
    ),
}


def longest_format_1():
    """Twenty heroes who all stand for 100 turns, with every die typed."""
    game, old = Game.begin(CROWDED, 1, own_dice=True), [{"do": "rolls", "table": True}]

    class Typing(Replay):
        def more(self, battle, question):
            if isinstance(question, q.AskDice):
                old.append([1 + (7 * len(old) + nth) % question.sides for nth in range(question.dice)])
                return question.rolled(*old[-1])
            if isinstance(question, q.AskOrders):
                engagements = [unit.order.engagement for unit in question.units]
                old.extend([LEVEL, {"do": "declare", "engagements": engagements}])
                return mv.RollArmies()
            old.append({"do": "act"} if isinstance(question, q.AskWhoActs) else {"do": "answer", "yes": True})
            return mv.Act() if isinstance(question, q.AskWhoActs) else question.moves[0]

    for _ in range(100):
        game = replace(game, moves=(mv.SetTrack(to=0),))
        game = game.with_turn(play_from(*game.open_turn(), 1, 1, Typing))
    return {"scenario": to_data(CROWDED), "seed": 1, "moves": old}
