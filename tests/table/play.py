"""Plain answers to any question at the table."""

import json
from pathlib import Path

from tests.samples import battle, hero
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.printed.papers import report
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game

FROZEN = Path(__file__).parents[1] / "frozen"
FORMAT_1, FORMAT_2 = (
    [json.loads(line) for line in (FROZEN / folder / "tables.jsonl").read_text("utf-8").splitlines()]
    for folder in ("format-1", "table-2")
)
ROLL, AUTO = mv.RollArmies(), mv.Auto()


def question(game):
    return game.position.question


def answer(game, yes):
    """Yes or no to the gambit, the healing or the FIGHT that is being asked about."""
    return game.play(question(game).moves[0 if yes else 1])


def plain_move(game):
    if isinstance(asked := question(game), q.AskDice):
        return asked.rolled(*(1 + (7 * len(game.moves) + nth) % asked.sides for nth in range(asked.dice)))
    return asked.moves[0]


def after(game, *moves):
    for move in moves:
        game = game.play(move)
    return game


def typed(game, *faces):
    """Types one die, or one total, at each question in turn."""
    for face in faces:
        game = game.play(question(game).rolled(face))
    return game


def played(scenario, steps, seed=1, own_dice=False):
    game = Game.begin(scenario, seed, own_dice=own_dice)
    for _ in range(steps):
        game = game.play(plain_move(game)) if question(game) else game
    return game


def until(game, kind):
    """Plays on to the next question of this kind."""
    while not isinstance(question(game), kind):
        game = game.play(plain_move(game))
    return game


def always(cell, *heroes, **keys):
    """A scenario whose chart has the one cell, between armies too stubborn to break soon."""
    chart = {
        "columns": dict.fromkeys(("winning", "even", "losing"), (1, 1, 1, 1)),
        "rows": [{"lowest": 1, "cells": [cell]}],
    }
    armies = {side: {"break_point": 10} | keys.pop(side, {}) for side in ("allies", "enemy")}
    return battle(chart=chart, heroes=list(heroes or [hero()]), **armies, **keys)


def holding(gambit, *heroes, **keys):
    """A game at the start of turn 2, whose first unit accepted this gambit on turn 1."""
    game = until(Game.begin(always("0d 1r GAMBIT", *heroes, deck=[gambit], **keys), 1), q.AskGambit)
    return until(answer(game, yes=True), q.AskOrders)


def state(game):
    return game.record.latest


def held(game):
    return [list(unit.gambits) for unit in state(game).units]


def events(game, kind):
    return [event for event in game.record.events if isinstance(event, kind)]


def story(record):
    return to_text(report(record, arithmetic=True))
