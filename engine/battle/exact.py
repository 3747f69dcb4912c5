"""The odds for the armies alone. Every state is a lane, and goes through the same army roll and events as a battle.

A *state* is how things stand between two turns: the track, who won the last roll, and a *situation*, which is all that
scripted events have done so far. Without events there is one situation, and a few dozen states.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from warcouncil.battle.army import (
    MOST_POINTS,
    ArmyDice,
    army_bonuses,
    army_dice,
    move_track,
    overwhelms,
    points,
    track_limits,
)
from warcouncil.battle.bonuses import Items, itemised, total
from warcouncil.battle.lanes import ALLIES, ENEMY, Ints, where
from warcouncil.battle.play import play_on
from warcouncil.battle.plot import check_events_once
from warcouncil.battle.setup import Setup
from warcouncil.battle.starting import new_battle
from warcouncil.battle.state import Battle
from warcouncil.battle.tactics import ByTactics
from warcouncil.dice import without_false_certainty
from warcouncil.scenario.battle import BattleScenario

MAX_STATES = 20_000  # that are worked out in all; a plot that needs more is sampled
SAMPLED_BATTLES = 20_000

Chances = NDArray[np.float64]
_SWINGS = np.arange(-MOST_POINTS, MOST_POINTS + 1, dtype=np.int16)
_SIGNS = np.array([-1, 0, 1], np.int8)
_LONGEST_TRACK = 1024


@dataclass(frozen=True, eq=False)
class ExactOdds:
    """Tables by turn have a row for each turn from 0, taken after the events that follow that turn."""

    allies: float
    enemy: float
    undecided: float
    events: tuple[float, ...]  # the chance that each happens
    tracks: Ints  # every value that the track could take
    track_by_turn: Chances  # a column for each of `tracks`; a finished battle stays where it ended
    open_by_turn: Chances  # the same, but only the battles that nobody has won
    won_by_turn: Chances  # a column for each side: the chance that it has won by then
    sampled: int  # 0 if the figures are exact; otherwise, from how many battles they come
    states: int  # how many were worked out, as a measure of the cost; MAX_STATES if sampled

    @property
    def still_open(self) -> Chances:
        """The chance that the battle is still open after each turn, from 0."""
        return self.open_by_turn.sum(axis=1)  # type: ignore[no-any-return]

    @property
    def length(self) -> Chances:
        """The chance that the battle lasts exactly each number of turns, from 0."""
        return -np.diff(self.still_open[:-1], prepend=1, append=0).clip(max=0)

    @property
    def mean_turns(self) -> float:
        return float(self.still_open[:-1].sum())


def exact_odds(scenario: BattleScenario) -> ExactOdds:
    """The odds with no heroes. They are exact, unless the plot has more than MAX_STATES states."""
    return _solved(scenario) or _sampled(scenario)


def first_roll(scenario: BattleScenario, side: int) -> tuple[ArmyDice, Items]:
    """What this side rolls on turn 1, and what it adds, after any events that come before it."""
    battle = _armies_alone(scenario, 1)
    battle.turn = 1
    return army_dice(battle, side), itemised(army_bonuses(battle, side))


def _armies_alone(scenario: BattleScenario, width: int) -> Battle:
    """So many battles with no heroes, about to begin their first turn."""
    setup = Setup(scenario.model_copy(update={"heroes": ()}))
    battle = new_battle(setup, ByTactics(()), 1, np.arange(1, width + 1))
    check_events_once(battle)
    return battle


class _Tally:
    """Adds up the chances of the states that battles pass through."""

    def __init__(self, scenario: BattleScenario) -> None:
        lowest, highest = track_limits(scenario)
        self.tracks = np.arange(lowest, highest + 1, dtype=np.int16)
        self.last_turn = scenario.rules.turn_limit
        # By winner (the enemy, nobody, the allies), track and turn. A battle is counted on the turn that it is won.
        self.standing = np.zeros((3, len(self.tracks), self.last_turn + 1))
        self.events = np.zeros((len(scenario.events), 2))  # it never happens; it happens

    def add(self, states: Battle, first_turn: int, chances: Chances) -> None:
        """`chances` has a column for each of the states, and a row for each turn from `first_turn`."""
        winner, turns = states.armies.winner, slice(first_turn, first_turn + len(chances))
        np.add.at(self.standing[:, :, turns], (winner + 1, states.armies.track - self.tracks[0]), chances.T)
        if len(self.events):
            ends_here = np.where(winner != 0, chances.sum(axis=0), chances[-1] if turns.stop > self.last_turn else 0)
            for place, counts in enumerate(self.events):
                counts += np.bincount((states.plot.happened >> place) & 1, ends_here, 2)

    def odds(self, states: int, sampled: int = 0) -> ExactOdds:
        lost, still_open, won = self.standing.transpose(0, 2, 1) / (sampled or 1)
        lost, won = lost.cumsum(axis=0), won.cumsum(axis=0)
        outcomes = without_false_certainty(np.stack([won.sum(axis=1), lost.sum(axis=1), still_open.sum(axis=1)], 1))
        allies, enemy, undecided = outcomes[-1].tolist()
        events = tuple(without_false_certainty(self.events / (sampled or 1))[:, 1].tolist())
        by_turn = without_false_certainty(lost + still_open + won)
        return ExactOdds(
            allies, enemy, undecided, events, self.tracks, by_turn, still_open, outcomes[:, :2], sampled, states
        )


def _sampled(scenario: BattleScenario) -> ExactOdds:
    tally, battle = _Tally(scenario), _armies_alone(scenario, SAMPLED_BATTLES)

    def count(battle: Battle) -> None:
        tally.add(battle, battle.turn, np.ones((1, battle.width)))

    count(battle)
    play_on(battle, after_turn=count)
    return tally.odds(MAX_STATES, SAMPLED_BATTLES)


def _solved(scenario: BattleScenario) -> ExactOdds | None:
    """The exact odds, or None if they need too many states."""
    tally, names, changes = _Tally(scenario), _StateNames(), _turns_that_differ(scenario)
    states, chances, turn, worked_out = _armies_alone(scenario, 1), np.ones(1), 1, 0
    tally.add(states, 0, chances[None])
    while turn <= tally.last_turn and len(live := where((states.armies.winner == 0) & (chances > 0))):
        now = states.take(live)
        sources = _every_state_like(now, names)
        worked_out += sources.width
        if worked_out > MAX_STATES:
            return None
        step = _Step(sources, turn, names)
        history = [step.first(names.of(now), chances[live])]
        # The same step serves until the rules change, or an event leads to a situation that it does not cover.
        while (following := turn + len(history)) not in changes and step.covers(history[-1]):
            history.append(step.after(history[-1]))
        tally.add(step.targets, turn, np.array(history))
        states, chances, turn = step.targets, history[-1], following
    return tally.odds(worked_out)


def _turns_that_differ(scenario: BattleScenario) -> set[int]:
    """The turns whose roll, or the events after it, may not go as the turn before's. The last is past the limit."""
    limit = scenario.rules.turn_limit
    modifiers = [modifier for army in scenario.armies for modifier in army.modifiers]
    turns = {each.from_turn for each in modifiers} | {each.to_turn + 1 for each in modifiers if each.to_turn}
    if scenario.events:
        turns |= {event.when.turn - 1 for event in scenario.events} | {limit}  # no event follows the last turn
    return turns | {limit + 1}


class _StateNames:
    """Gives each state a whole number, the same wherever it turns up."""

    def __init__(self) -> None:
        self._situations: dict[tuple[int, ...], int] = {}

    def situations(self, states: Battle) -> Ints:
        if not states.setup.cues:
            return np.zeros(states.width, np.int64)
        # The order of events matters where a figure stops at its least, so the figures are part of the situation.
        armies, sizes = states.armies, [np.broadcast_to(states.size(side), states.width) for side in (ALLIES, ENEMY)]
        rows = np.array([states.plot.happened, *armies.fortifications, *armies.break_point, *sizes], np.int64)
        as_bytes = np.ascontiguousarray(rows.T).view(f"V{rows[:, 0].nbytes}").ravel()  # far quicker than axis=1
        _, firsts, which = np.unique(as_bytes, return_index=True, return_inverse=True)
        known = self._situations
        numbers = [known.setdefault(tuple(row), len(known)) for row in rows.T[firsts].tolist()]
        return np.array(numbers).take(which)

    def of(self, states: Battle) -> Ints:
        armies = states.armies
        place = self.situations(states) * _LONGEST_TRACK + armies.track
        names: Ints = (place * len(_SIGNS) + armies.last_winner) * len(_SIGNS) + armies.winner
        return names


def _every_state_like(states: Battle, names: _StateNames) -> Battle:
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


class _Step:
    """Every way that a turn and the events after it can go from the source states, with the chance of each."""

    def __init__(self, sources: Battle, turn: int, names: _StateNames) -> None:
        sources.turn, sources.events_checked = turn, False
        self._sources = names.of(sources)
        self._chance = _chances_of_swings(sources)

        ways = sources.take(np.arange(sources.width).repeat(len(_SWINGS)))
        move_track(ways, np.tile(_SWINGS, sources.width))
        check_events_once(ways)
        reached, firsts, self._target = np.unique(names.of(ways), return_index=True, return_inverse=True)
        self.targets = ways.take(firsts)

        # A turn later, each way starts from the target that is the same state as its source. Some sources are none.
        starts = self._sources.repeat(len(_SWINGS))
        self._start = reached.searchsorted(starts).clip(max=len(reached) - 1)
        self._chance_later = np.where(reached[self._start] == starts, self._chance, 0)
        self._beyond = where(~np.isin(reached, self._sources) & (self.targets.armies.winner == 0))

    def first(self, names: Ints, chances: Chances) -> Chances:
        """The chance of each target, given the chances of the states with these names."""
        by_name = dict(zip(names.tolist(), chances.tolist(), strict=True))
        of_sources = np.array([by_name.get(name, 0.0) for name in self._sources.tolist()])
        return self._landing(of_sources.repeat(len(_SWINGS)) * self._chance)

    def covers(self, chances: Chances) -> bool:
        """Whether, given these chances of the targets, every battle that goes on is in one of the source states."""
        return not len(self._beyond) or not chances[self._beyond].any()

    def after(self, chances: Chances) -> Chances:
        """The chance of each target a turn later. Battles that are over drop out."""
        return self._landing(chances[self._start] * self._chance_later)

    def _landing(self, of_ways: Chances) -> Chances:
        return np.bincount(self._target, of_ways)  # type: ignore[return-value]


def _chances_of_swings(states: Battle) -> Chances:
    """For each state in turn, the chance of each of `_SWINGS` in the army roll."""
    rules, nothing = states.setup.rules, np.zeros(states.width, np.int16)
    allies, enemy = (total(army_bonuses(states, side), nothing) for side in (ALLIES, ENEMY))
    extra_dice = [np.broadcast_to(overwhelms(states, side), states.width).tolist() for side in (ALLIES, ENEMY)]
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
