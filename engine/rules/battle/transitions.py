"""The states that two armies with no heroes can be in, and the chances of passing from one to another.

A *state* is how things stand between two turns: the track, who won the last roll, and a *situation*, which is all that
events have done or missed so far. Without events there is one situation, and a few dozen states. Each state is a lane,
and goes through the same army roll and events as a battle does.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from warcouncil.dice import Chances
from warcouncil.lazy import cached_property
from warcouncil.rules.battle.army import (
    MOST_POINTS,
    ArmyDice,
    army_bonuses,
    break_check,
    move_track,
    overwhelms,
    points,
)
from warcouncil.rules.battle.bonuses import total
from warcouncil.rules.battle.lanes import ALLIES, ENEMY, Ints, anywhere, everywhere, where
from warcouncil.rules.battle.scripted_events import check_events_once, fire_event, lanes_ready, miss_event
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.turn import is_over

_SWINGS = np.arange(-MOST_POINTS, MOST_POINTS + 1, dtype=np.int16)
_SIGNS = np.array([-1, 0, 1], np.int8)
_LONGEST_TRACK = 1024  # more values than any track can take
_MOST_WAYS = 100_000  # in which one turn can go, past which the odds are sampled


class TooManyWaysError(Exception):
    """So many chances are rolled at once that the ways they can fall are not worth listing."""


class Branches(NamedTuple):
    """The ways that a check of the events can go, a lane for each."""

    states: Battle
    origin: Ints  # the lane that each came from
    chance: Chances  # of each, given its origin


def after_events(states: Battle) -> Branches:
    """Checks the events as `check_events` does, but where a chance would be rolled, follows both of its outcomes."""
    origin, chance = np.arange(states.width), np.ones(states.width)
    if all(cue.event.when.chance is None for cue in states.setup.cues) or everywhere(is_over(states)):
        check_events_once(states)
        return Branches(states, origin, chance)
    for cue in states.setup.cues:
        if not len(lanes := lanes_ready(states, cue)):
            continue
        if (per_cent := cue.event.when.chance) is not None:
            failing = np.arange(len(lanes)) + states.width
            if failing[-1] >= _MOST_WAYS:
                raise TooManyWaysError
            copies = np.append(np.arange(states.width), lanes)
            states, origin, chance = states.take(copies), origin[copies], chance[copies]
            chance[lanes] *= per_cent / 100
            chance[failing] *= (100 - per_cent) / 100
            miss_event(states, cue.place, failing)
        fire_event(states, cue.place, lanes)
    break_check(states)
    states.events_checked = True
    return Branches(states, origin, chance)


class StateNames:
    """Gives each state a whole number, the same wherever it turns up."""

    def __init__(self) -> None:
        self._situations: dict[bytes, int] = {}

    def situations(self, states: Battle) -> Ints:
        if not states.setup.cues:
            return np.zeros(states.width, np.int64)
        # The order of events matters where a figure stops at its least, so the figures are part of the situation.
        armies, sizes = states.armies, (states.size(ALLIES), states.size(ENEMY))
        missed = sum(row.astype(np.int64) << place for place, row in states.plot.missed.items())
        settled = states.plot.happened.astype(np.int64) + missed * 2 ** len(states.setup.cues)
        figures = settled, *armies.fortifications, *armies.break_point, *sizes
        rows = np.empty((states.width, len(figures)), np.int64)
        for column, figure in zip(rows.T, figures, strict=True):
            column[:] = figure
        as_bytes, known = rows.view(f"V{rows[0].nbytes}").ravel().tolist(), self._situations
        for row in sorted(set(as_bytes)):
            known.setdefault(row, len(known))
        return np.array([known[row] for row in as_bytes])

    def of(self, states: Battle) -> Ints:
        armies = states.armies
        place = self.situations(states) * _LONGEST_TRACK + armies.track
        names: Ints = (place * len(_SIGNS) + armies.last_winner) * len(_SIGNS) + armies.winner
        return names


def every_state_like(states: Battle, names: StateNames) -> Battle:
    """For each situation among these, a lane for every track short of the break points and every last winner."""
    _, examples = np.unique(names.situations(states), return_index=True)
    lanes: list[int] = []
    tracks: list[int] = []
    for lane, allies, enemy in zip(examples, *states.armies.break_point[:, examples].tolist(), strict=True):
        tracks += range(1 - allies, enemy)
        lanes += [lane] * (allies + enemy - 1)
    every = states.take(np.repeat(lanes, len(_SIGNS)))
    every.armies.track[:] = np.repeat(tracks, len(_SIGNS))
    every.armies.last_winner[:] = np.tile(_SIGNS, len(tracks))
    return every


class Transition:
    """Every way that a turn and the events after it can go from the source states, with the chance of each."""

    def __init__(self, sources: Battle, turn: int, names: StateNames) -> None:
        sources.turn, sources.events_checked = turn, False
        self._sources = names.of(sources)

        ways = sources.take(np.arange(sources.width).repeat(len(_SWINGS)))
        move_track(ways, np.tile(_SWINGS, sources.width))
        ways, origin, chance = after_events(ways)
        self._source, self._chance = origin // len(_SWINGS), _chances_of_swings(sources)[origin] * chance
        self.cost = ways.width // len(_SWINGS)  # in states: the sources, and more for the chances rolled
        reached, firsts, self._target = np.unique(names.of(ways), return_index=True, return_inverse=True)
        self.targets, self._reached = ways.take(firsts), reached

        # A turn later, each way starts from the target that is the same state as its source, if there is one.
        starts = self._sources[self._source]
        self._start = np.minimum(reached.searchsorted(starts), len(reached) - 1)
        is_reached = reached[self._start] == starts
        self._chance_later = self._chance * is_reached
        beyond = self.targets.armies.winner == 0
        beyond[self._start[is_reached]] = False
        self._beyond = where(beyond)

    def first(self, names: Ints, chances: Chances) -> Chances:
        """The chance of each target, given the chances of the states with these names."""
        by_name = dict(zip(names.tolist(), chances.tolist(), strict=True))
        of_sources = np.array([by_name.get(name, 0.0) for name in self._sources.tolist()])
        return self._landing(of_sources[self._source] * self._chance)

    def covers(self, chances: Chances) -> bool:
        """Whether, given these chances of the targets, every battle that goes on is in one of the source states."""
        return not len(self._beyond) or not anywhere(chances[self._beyond])

    def after(self, chances: Chances) -> Chances:
        """The chance of each target a turn later. Battles that are over drop out."""
        return self._landing(chances[self._start] * self._chance_later)

    def earlier(self, chances: Chances) -> Chances:
        """The allies' chance from each source, given their chance from each source state a turn later."""
        winner = self.targets.armies.winner
        later = np.where(winner == 0, chances[self._same_source], winner > 0)
        return np.bincount(self._source, self._chance * later[self._target], len(self._sources))  # type: ignore[return-value]

    @cached_property
    def _same_source(self) -> Ints:
        """For each target, the source that is the same state, or else the first."""
        places = {name: place for place, name in enumerate(self._sources.tolist())}
        return np.array([places.get(name, 0) for name in self._reached.tolist()])

    def _landing(self, of_ways: Chances) -> Chances:
        return np.bincount(self._target, of_ways)  # type: ignore[return-value]


def _chances_of_swings(states: Battle) -> Chances:
    """For each state in turn, the chance of each of `_SWINGS` in the army roll."""
    rules, nothing = states.setup.rules, np.zeros(states.width, np.int16)
    allies, enemy = (total(army_bonuses(states, side), nothing) for side in (ALLIES, ENEMY))
    extra_dice = [(np.zeros(states.width, bool) | overwhelms(states, side)).tolist() for side in (ALLIES, ENEMY)]
    dice = {extra: ArmyDice.of(rules, extra) for extra in (False, True)}
    rolls = zip(*extra_dice, (allies - enemy).tolist(), strict=True)
    return np.concatenate([_swing_chances(dice[ours], dice[theirs], edge) for ours, theirs, edge in rolls])


@cache
def dice_ways(dice: ArmyDice) -> Ints:
    """In how many ways the dice give each total, from 0."""
    faces = np.indices((dice.sides,) * dice.dice).reshape(dice.dice, -1) + 1
    return np.bincount(dice.kept(list(faces)))


@lru_cache(maxsize=1024)
def _swing_chances(allies: ArmyDice, enemy: ArmyDice, edge: int) -> Chances:
    """The chance of each of `_SWINGS` when the allies' modifiers are `edge` better."""
    ways = np.convolve(dice_ways(allies), dice_ways(enemy)[::-1])
    margins = np.arange(len(ways)) - (len(dice_ways(enemy)) - 1) + edge
    return np.bincount(points(margins) - _SWINGS[0], ways, len(_SWINGS)) / ways.sum()  # type: ignore[no-any-return]
