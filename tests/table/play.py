"""Plain answers to any question at the table."""

from tests.samples import battle, hero
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.orders import usual_order
from warcouncil.table.sitting import Sitting


def declared(sitting, **keys):
    now = sitting.position.after_retiring(keys.get("retire", ()))
    return mv.Declare(**{"engagements": [usual_order(now, unit, ()).engagement for unit in now.units]} | keys)


def plain_move(sitting):
    match question := sitting.position.question:
        case q.Declaring():
            return declared(sitting)
        case q.Rolling():
            return mv.Dice(faces=[1 + (7 * len(sitting.moves) + nth) % question.sides for nth in range(question.dice)])
        case q.Ordering():
            return mv.Act()
    return mv.Answer(yes=True)


def played(scenario, steps, seed=1, table_rolls=False):
    sitting = Sitting(scenario, seed, moves=(mv.WhoRolls(table=True),) * table_rolls)
    while sitting.position.question and len(sitting.moves) < steps:
        sitting = sitting.then(plain_move(sitting))
    return sitting


def until(sitting, kind):
    """Plays on to the next question of this kind."""
    while not isinstance(sitting.position.question, kind):
        sitting = sitting.then(plain_move(sitting))
    return sitting


def always(cell, *heroes, **keys):
    """A scenario whose chart has the one cell, between armies too stubborn to break soon."""
    chart = {
        "columns": dict.fromkeys(("winning", "even", "losing"), (1, 1, 1, 1)),
        "rows": [{"lowest": 1, "cells": [cell]}],
    }
    armies = {side: {"break_point": 10} | keys.pop(side, {}) for side in ("allies", "enemy")}
    return battle(chart=chart, heroes=list(heroes or [hero()]), **armies, **keys)


def holding(gambit, *heroes, **keys):
    """A sitting at the start of turn 2, whose first unit accepted this gambit on turn 1."""
    sitting = until(Sitting(always("0d 1r GAMBIT", *heroes, deck=[gambit], **keys), 1), q.Offering)
    return until(sitting.then(mv.Answer(yes=True)), q.Declaring)
