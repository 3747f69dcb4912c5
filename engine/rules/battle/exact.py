"""The odds for the armies alone, worked out turn by turn over the states in `transitions.py`."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from warcouncil.dice import Chances, without_false_certainty
from warcouncil.meter import spend
from warcouncil.rules.battle.army import ArmyDice, army_bonuses, army_dice, track_limits
from warcouncil.rules.battle.bonuses import Items, itemised
from warcouncil.rules.battle.conditions import turns_open
from warcouncil.rules.battle.lanes import Ints, where
from warcouncil.rules.battle.play import play_on
from warcouncil.rules.battle.scripted_events import check_events
from warcouncil.rules.battle.setup import Setup
from warcouncil.rules.battle.starting import new_battle
from warcouncil.rules.battle.state import Battle
from warcouncil.rules.battle.tactics import ByTactics
from warcouncil.rules.battle.transitions import StateNames, TooManyWaysError, Transition, after_events, every_state_like
from warcouncil.scenario.battle import BattleScenario

MAX_STATES = 20_000  # that are worked out in all; a plot that needs more is sampled
SAMPLED_BATTLES = 20_000
_WORK_OF_STARTING, _WORK_OF_A_STEP, _WORK_OF_A_STATE = 7000, 10_000, 100  # in hero-turns


@dataclass(frozen=True, eq=False)
class ExactOdds:
    """The odds with no heroes. Its tables have a row for each turn from 0, taken after that turn's events."""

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
    try:
        return _solved(scenario) or _sampled(scenario)
    except TooManyWaysError:
        return _sampled(scenario)


@lru_cache(maxsize=8)
def first_rolls(scenario: BattleScenario) -> tuple[tuple[ArmyDice, Items], ...]:
    """What each side rolls on turn 1, and what it adds, after any events that are certain to come before it."""
    battle = battles_without_heroes(scenario, 1)
    check_events(battle, only=[cue.place for cue in battle.setup.cues if cue.event.when.chance in (None, 100)])
    battle.turn = 1
    return tuple((army_dice(battle, side), itemised(army_bonuses(battle, side))) for side in range(2))


def battles_without_heroes(scenario: BattleScenario, width: int) -> Battle:
    """So many battles with no heroes, before the events that precede their first turn."""
    setup = Setup(scenario.model_copy(update={"heroes": ()}))
    return new_battle(setup, ByTactics(()), 1, np.arange(1, width + 1))


class _StateChances:
    """Adds up the chances of the states that battles pass through."""

    def __init__(self, scenario: BattleScenario) -> None:
        lowest, highest = track_limits(scenario)
        self.tracks = np.arange(lowest, highest + 1, dtype=np.int16)
        self.last_turn = scenario.rules.turn_limit
        # By winner (the enemy, nobody, the allies), track and turn. A battle is counted on the turn that it is won.
        self.standing = np.zeros((3, len(self.tracks), self.last_turn + 1))
        self.events = np.zeros((len(scenario.events), 2))  # it never happens; it happens

    def add(self, states: Battle, first_turn: int, chances: Chances) -> None:
        """Counts the states, given `chances` with a column for each and a row for each turn from `first_turn`."""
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
    tally, battle = _StateChances(scenario), battles_without_heroes(scenario, SAMPLED_BATTLES)

    def count(battle: Battle) -> None:
        tally.add(battle, battle.turn, np.ones((1, battle.width)))

    check_events(battle)
    count(battle)
    play_on(battle, after_turn=count)
    return tally.odds(MAX_STATES, SAMPLED_BATTLES)


def _solved(scenario: BattleScenario) -> ExactOdds | None:
    """The exact odds, or None if they need too many states."""
    spend(_WORK_OF_STARTING)
    states, _, chances = after_events(battles_without_heroes(scenario, 1))
    turn, worked_out = 1, 0
    tally, names, changes = _StateChances(scenario), StateNames(), _turns_that_differ(states.setup)
    tally.add(states, 0, chances[None])
    while turn <= tally.last_turn and len(live := where((states.armies.winner == 0) & (chances > 0))):
        now = states.take(live)
        sources = every_state_like(now, names)
        if worked_out + sources.width > MAX_STATES:
            return None
        step = Transition(sources, turn, names)
        worked_out += step.cost
        spend(_WORK_OF_A_STEP + _WORK_OF_A_STATE * step.cost)
        history = [step.first(names.of(now), chances[live])]
        # The same step serves until the rules change, or an event leads to a situation that it does not cover.
        while (following := turn + len(history)) not in changes and step.covers(history[-1]):
            history.append(step.after(history[-1]))
        tally.add(step.targets, turn, np.array(history))
        states, chances, turn = step.targets, history[-1], following
    return tally.odds(worked_out)


def _turns_that_differ(setup: Setup) -> set[int]:
    """The turns whose roll, or the events after it, may not go as the turn before's. The last is past the limit."""
    limit = setup.rules.turn_limit
    modifiers = [modifier for army in setup.scenario.armies for modifier in army.modifiers]
    turns = {each.from_turn for each in modifiers} | {each.to_turn + 1 for each in modifiers if each.to_turn}
    for cue in setup.cues:
        turns |= {edge - 1 for coming in turns_open(cue) for edge in (coming.start, coming.stop)}
        turns.add(limit)  # no event follows the last turn
    return turns | {limit + 1}
