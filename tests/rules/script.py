"""A battle one lane wide whose dice are given by the test."""

from collections import deque

import numpy as np

from tests.samples import battle, hero
from warcouncil.reports.words.bonuses import bonus_label
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import Purpose
from warcouncil.rules.battle.lanes import one
from warcouncil.rules.battle.loading import load, snapshot_of
from warcouncil.rules.battle.record import Record, start_told
from warcouncil.rules.battle.scripted_events import check_events_once
from warcouncil.rules.battle.tactics import ByTactics
from warcouncil.rules.battle.turn import is_over, play_turn

# Chart "faces" that pick a cell. Each cell fills three wide rows, so no modifier or group shift leaves it.
# A face that is not given lands on the first, where nothing happens.
PLAIN, GAMBIT, FIGHT = 50, 80, 110
_CELLS = "0d 0r", "2d 4r", "2d 4r GAMBIT", "2d 4r FIGHT"
CHART = {
    "columns": dict.fromkeys(("winning", "even", "losing"), (1, 1, 1, 1)),
    "rows": [{"lowest": 30 * kind + step, "cells": [cell]} for kind, cell in enumerate(_CELLS) for step in (0, 5, 10)],
}
WIN, LOSE = {"attack": [20], "foe_attack": [1]}, {"attack": [1], "foe_attack": [20]}


class _Script(ByTactics):
    def roll(self, battle, roll, lanes):
        if dice := one(roll.dice):
            self.asked.append((roll.purpose, roll.who, dice))
            self.sides[roll.purpose.name.lower()] = roll.sides
        queue = self.dice.get(roll.purpose, ())
        return [np.array([queue.popleft() if queue else 1], np.int8) for _ in range(dice)] or [np.zeros(1, np.int8)]

    def draw(self, battle, purpose, unit, lanes, tickets):
        self.asked.append((purpose, unit.first, one(tickets)))
        queue = self.dice.get(purpose)
        return np.array([queue.popleft() if queue else 0], np.int16)


class Scripted:
    """Dice that are not given show 1. Unless told otherwise, the armies are too stubborn to break."""

    def __init__(self, *heroes, deck=(), chart=CHART, allies=None, enemy=None, **keys):
        armies = {"allies": {"break_point": 10} | (allies or {}), "enemy": {"break_point": 10} | (enemy or {})}
        self.scenario = battle(heroes=list(heroes), deck=list(deck), chart=chart, **armies, **keys)
        self.battle = start_told(self.scenario, 1, 1)
        check_events_once(self.battle)
        self.events = list(self.battle.log)
        self.timeline = [snapshot_of(self.battle)]
        self.script = self.battle.answers = _Script(self.scenario.heroes)
        self.script.sides = {}  # of the last die rolled for each purpose

    def turn(self, **dice):
        """Plays a turn and the events after it, with these faces for each purpose in the order asked. All are used."""
        self.script.dice = {Purpose[name.upper()]: deque(np.atleast_1d(faces)) for name, faces in dice.items()}
        self.script.asked, first = [], len(self.battle.log)
        play_turn(self.battle)
        check_events_once(self.battle)
        assert not any(self.script.dice.values()), f"unused dice: {self.script.dice}"
        self.timeline.append(snapshot_of(self.battle))
        self.events = self.battle.log[first:]
        return self

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def dice(self, purpose):
        """How many dice, or tickets, each roll of this purpose had in the last turn."""
        return [count for asked, _, count in self.script.asked if asked is Purpose[purpose.upper()]]

    def bonuses(self, side=0):
        """All of the last army roll's, by what they are called."""
        return {bonus_label(item): item.value for item in self.all(ev.ArmyRolled)[side].bonuses}

    def modifiers(self, side=0):
        """The last army roll's, but for those that come of the track itself."""
        items = self.bonuses(side)
        return {label: value for label, value in items.items() if label not in ("Leading", "Won the last roll")}

    def hurt(self, hero=0, to=0):
        self.battle.heroes.hit_points[hero], self.battle.heroes.standing[hero] = to, to > 0
        return self

    def reloaded(self, **changes):
        """Goes on from the battle's snapshot with these changes, as the table does after a ruling."""
        log = self.battle.log
        self.battle = load(self.state.model_copy(update=changes), self.battle.setup, self.script, 1, [1])
        self.battle.log = log
        return self

    @property
    def record(self):
        gambits, over = self.scenario.known_gambits, bool(is_over(self.battle)[0])
        return Record(self.scenario, gambits, tuple(self.battle.log), tuple(self.timeline), self.state, over)

    def _each(self, name):
        return getattr(self.battle.heroes, name)[:, 0].tolist()

    hit_points = property(lambda self: self._each("hit_points"))
    damage = property(lambda self: self._each("damage"))
    reputation = property(lambda self: self._each("reputation"))
    track = property(lambda self: one(self.battle.armies.track))
    state = property(lambda self: snapshot_of(self.battle))
    break_points = property(lambda self: list(self.state.break_points))
    engagement = property(lambda self: self.all(ev.ChartRolled)[0].engagement)
    chart_modifier = property(lambda self: sum(item.value for item in self.all(ev.ChartRolled)[0].bonuses))
    happened = property(lambda self: list(self.state.happened))
    held = property(lambda self: list(self.state.units[0].gambits))


def accepted(gambit, *heroes, dice=None, **keys):
    """A battle whose first unit has just accepted this gambit on turn 1, from a "2d 4r" cell."""
    played = Scripted(*heroes or [hero()], deck=[gambit], **keys).turn(chart=GAMBIT, **dice or {})
    assert played.all(ev.GambitOffered)[0].accepted
    return played


def pair(**keys):
    return hero("Ada", group="Pair", **keys), hero("Bo", group="Pair", **keys)


def trio(**keys):
    return [hero(name, group="Trio", **keys) for name in ("Ada", "Bo", "Cy")]
