"""What a battle costs each army. It is told afterwards, and changes nothing in the battle."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from warcouncil.rules.battle.events import Event, TrackMoved
from warcouncil.rules.battle.lanes import SIGN, Bools, Ints
from warcouncil.scenario.battle import Losses

MOST_LOST = 90  # per cent


class ArmyLosses(NamedTuple):
    name: str
    size: int  # at the end of the battle, before its losses
    points_lost: int  # every point that the track moved against it
    routed: bool
    per_cent: int
    lost: int
    left: int


def per_cent_lost(rates: Losses, turns: int | Ints, points_lost: int | Ints, routed: bool | Bools) -> Ints:
    """The share of its size that an army loses, for one battle or for many."""
    in_the_rout = np.where(routed, rates.rout, 0)
    per_cent: Ints = np.minimum(rates.per_turn * turns + rates.per_point * points_lost + in_the_rout, MOST_LOST)
    return per_cent


def army_losses(rates: Losses, name: str, size: int, turns: int, points_lost: int, routed: bool) -> ArmyLosses:
    per_cent = int(per_cent_lost(rates, turns, points_lost, routed))
    lost = size * per_cent // 100
    return ArmyLosses(name, size, points_lost, routed, per_cent, lost, size - lost)


def points_against(side: int, events: Iterable[Event]) -> int:
    """How far the track moved against this side in all. Being set back to a break point is no move."""
    moves = [event for event in events if isinstance(event, TrackMoved) and event.cause != "break_point"]
    return sum(max((move.before - move.after) * SIGN[side], 0) for move in moves)
