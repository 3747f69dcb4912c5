"""Scripted events at the table, where the GM may also fire one early or skip it."""

from collections.abc import Collection, Iterable
from typing import cast

import numpy as np

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.rules.battle.army import break_check
from warcouncil.rules.battle.conditions import due
from warcouncil.rules.battle.events import EventSkipped
from warcouncil.rules.battle.scripted_events import check_events, fire_event
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.questions import AskDice
from warcouncil.table.replay import OutOfMoves
from warcouncil.table.rulings.chance import ChanceDice
from warcouncil.text import quoted


def check_plot(between: BetweenTurns, to_skip: Iterable[str], dice: ChanceDice) -> set[str]:
    """Makes the check that follows each turn, passing over the events `to_skip`. Gives the names of those now due."""
    if not between.scenario.events:
        return set()
    skipped = between.state.skipped
    between.change(skipped=tuple(event.name for event in between.scenario.events if event.name in {*skipped, *to_skip}))
    _check(between, range(len(between.scenario.events)), dice)
    between.change(skipped=skipped)  # the rulings themselves come later, in their turn
    return _due(between)


def follow_ruling(between: BetweenTurns, due_before: set[str], to_skip: Iterable[str], dice: ChanceDice) -> set[str]:
    """Fires the events that a ruling has made due, such as one that waited for a champion. Gives those now due."""
    due_now = _due(between)
    if newly_due := due_now - due_before - set(to_skip):
        _check(between, [_place(between, name) for name in newly_due], dice)
        return _due(between)
    return due_now


def _check(between: BetweenTurns, places: Collection[int], dice: ChanceDice) -> None:
    """Checks the events at these places, as far as the first whose chance waits for the table's own die."""
    with between.in_the_engine(dice.seed, dice.number) as battle:
        battle.answers = dice
        try:
            check_events(battle, only=places)
        except OutOfMoves as waiting:
            between.awaits = cast(AskDice, waiting.question)
            reached = _place(between, str(between.awaits.event))
            between.unchecked = tuple(place for place in places if place >= reached)


def fire(between: BetweenTurns, name: str) -> None:
    """Makes the event of this name happen now, whatever it was waiting for."""
    place = _place(between, name)
    if name in between.state.happened:
        raise WarCouncilError(f"“{name}” has already happened.")
    if between.is_over:
        raise WarCouncilError("The battle is over.")
    between.change(
        skipped=tuple(other for other in between.state.skipped if other != name),
        missed=tuple(other for other in between.state.missed if other != name),
    )
    with between.in_the_engine() as battle:
        fire_event(battle, place, np.arange(1))
        break_check(battle)


def skip(between: BetweenTurns, name: str) -> None:
    """Rules that the event of this name will never happen."""
    _place(between, name)
    if name in between.state.happened:
        raise WarCouncilError(f"“{name}” has already happened. Undo can take it back.")
    if name in between.state.skipped:
        raise WarCouncilError(f"“{name}” is already skipped.")
    between.change(skipped=(*between.state.skipped, name))
    between.events.append(EventSkipped(name))


def _due(between: BetweenTurns) -> set[str]:
    """The names of the events whose conditions hold now."""
    if between.is_over or not between.scenario.events:
        return set()
    battle = between.battle()
    return {event.name for place, event in enumerate(between.scenario.events) if due(battle, place)[0]}


def _place(between: BetweenTurns, name: str) -> int:
    names = [event.name for event in between.scenario.events]
    if name not in names:
        raise WarCouncilError(
            f"No event here is called {quoted(name)}. {nearest(name, names) if names else ''}".strip()
        )
    return names.index(name)
