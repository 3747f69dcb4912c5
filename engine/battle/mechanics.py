"""The few gambit mechanics that the data cannot say. Each is one record of hooks, in `MECHANICS`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from warcouncil.battle.answers import Meeting, Purpose, Roll
from warcouncil.battle.events import CommanderKilled, Ending, Tested
from warcouncil.battle.fights import meet_champion, meet_guard
from warcouncil.battle.lanes import ENGAGED, HEAVILY_ENGAGED, RESERVES, SIGN, Bools, Ints, one, scaled, where
from warcouncil.battle.missions import end_gambit
from warcouncil.battle.rolls import succeeds
from warcouncil.battle.state import Action, Battle, Unit
from warcouncil.scenario.gambit import MechanicName

if TYPE_CHECKING:
    from warcouncil.battle.deck import Card

# A hook is given the lanes in which the unit holds the card, or has just accepted it.
Hook = Callable[[Battle, Unit, "Card", Ints], None]
ActionHook = Callable[[Action, "Card", Ints], None]


@dataclass(frozen=True)
class Mechanic:
    # The hooks, in the order that a turn calls them.
    before_orders: Hook | None = None
    after_orders: Hook | None = None
    on_accept: ActionHook | None = None
    at_fight_step: ActionHook | None = None
    at_turn_end: Hook | None = None
    # The lowest and highest engagement allowed, given last turn's and the commander's.
    engagements: Callable[[int, int], tuple[int, int]] | None = None
    give_up_to: tuple[int, ...] = ()  # where a unit may go by giving the mission up at step 1
    heads_for_reserves: bool = False  # what tactics do with it
    lasts: bool = False  # at_fight_step runs every turn that the card is held, not only when it is accepted
    break_point: int = 0  # added to the holder's army's


def run_hooks(battle: Battle, unit: Unit, hook_of: Callable[[Mechanic], Hook | None]) -> None:
    for card in battle.setup.deck.special:
        if (hook := hook_of(card.mechanic)) and len(lanes := where(battle.holds(unit, card))):
            hook(battle, unit, card, lanes)


def _first_with_trait(action: Action, card: Card, lanes: Ints) -> list[tuple[int, Bools]]:
    """Each member who has the trait that the card needs, and where they are the first such one standing."""
    firsts, found = [], np.zeros(len(lanes), bool)
    for hero in action.battle.with_trait(action.unit, card.gambit.needs.trait):
        stands = action.battle.heroes.standing[hero][lanes]
        firsts.append((hero, stands & ~found))
        found = found | stands
    return firsts


def _shoot(action: Action, card: Card, lanes: Ints) -> None:
    battle = action.battle
    for hero, shoots in _first_with_trait(action, card, lanes):
        hits = succeeds(battle, hero, lanes, shoots, Purpose.SHOT, battle.setup.heroes[hero].shot_chance)
        battle.earned.champion_defeated[action.unit.side][lanes] |= hits


def _muster_warriors(action: Action, card: Card, lanes: Ints) -> None:
    battle, first = action.battle, action.unit.first
    (face,) = battle.answers.roll(battle, Roll(Purpose.WARRIORS, first, 3, 1, [("Warriors", 2)]), lanes)
    if battle.log is not None:
        battle.log.append(Tested(first, Purpose.WARRIORS, one(face), 2, one(face) + 2))


def _fight_the_guard(action: Action, card: Card, lanes: Ints) -> None:
    battle, unit = action.battle, action.unit
    lanes = lanes[battle.anyone_stands(unit, lanes) & ~action.met_fight[lanes]]
    lanes = lanes[~battle.armies.commander_killed[unit.foe][lanes]]
    if not len(lanes) or not len(won := lanes[meet_guard(action, lanes)]):
        return
    battle.armies.commander_killed[unit.foe][won] = True
    battle.armies.track[won] += scaled(battle.armies.winner[won] == 0, SIGN[unit.side])
    action.reputation[won] *= 3
    if battle.log is not None:
        battle.log.append(CommanderKilled(unit.foe))


def _seek_revenge(action: Action, card: Card, lanes: Ints) -> None:
    battle, unit = action.battle, action.unit
    free = (battle.anyone_stands(unit) & ~action.met_fight)[lanes]
    if len(seeking := lanes.compress(free & battle.setup.chart.fight_in_line.take(action.cell[lanes]))):
        meet_champion(action, seeking, Meeting.SOUGHT)
    end_gambit(battle, unit, card, lanes.compress(action.beat_champion[lanes]), Ending.DONE)


def _end_with_commander(battle: Battle, unit: Unit, card: Card, lanes: Ints) -> None:
    end_gambit(battle, unit, card, lanes[battle.armies.commander_killed[unit.side][lanes]], Ending.MOOT)


def _secure_flag(battle: Battle, unit: Unit, card: Card, lanes: Ints) -> None:
    home = lanes[(battle.heroes.engagement[unit.first][lanes] == RESERVES) & battle.anyone_stands(unit, lanes)]
    battle.earned.champion_defeated[unit.side][home] = True
    end_gambit(battle, unit, card, home, Ending.DONE)


def _name_bearer(action: Action, card: Card, lanes: Ints) -> None:
    for hero, bears in _first_with_trait(action, card, lanes):
        action.battle.heroes.bearer[action.unit.first][lanes[bears]] = hero


def _store_if_bearer_retired(battle: Battle, unit: Unit, card: Card, lanes: Ints) -> None:
    heroes = battle.heroes
    bearer = heroes.bearer[unit.first][lanes]
    retired = ~heroes.standing[bearer, lanes] & (heroes.hit_points[bearer, lanes] > 0)
    end_gambit(battle, unit, card, lanes[retired], Ending.MOOT)


def _capture_if_bearer_down(battle: Battle, unit: Unit, card: Card, lanes: Ints) -> None:
    heroes = battle.heroes
    lanes = lanes[heroes.hit_points[heroes.bearer[unit.first][lanes], lanes] == 0]
    bearer = heroes.bearer[unit.first][lanes]
    heroes.reputation[bearer, lanes] = 0
    heroes.lost_relic[bearer, lanes] = True
    battle.armies.break_point[unit.foe][lanes] += card.mechanic.break_point
    end_gambit(battle, unit, card, lanes, Ending.CAPTURED)


# Where two share a hook, the earlier runs first: meeting the guard rules out seeking revenge.
MECHANICS: dict[MechanicName, Mechanic] = {
    "shot": Mechanic(on_accept=_shoot),
    "warriors": Mechanic(on_accept=_muster_warriors),
    "guard": Mechanic(at_fight_step=_fight_the_guard),
    "vendetta": Mechanic(at_fight_step=_seek_revenge, lasts=True),
    "escort": Mechanic(
        before_orders=_end_with_commander,
        engagements=lambda last, commander: (commander, commander),
        give_up_to=tuple(range(4)),
    ),
    "flag": Mechanic(
        after_orders=_secure_flag,
        engagements=lambda last, commander: (max(last - 1, RESERVES), last),
        heads_for_reserves=True,
    ),
    "relic": Mechanic(
        before_orders=_store_if_bearer_retired,
        on_accept=_name_bearer,
        at_turn_end=_capture_if_bearer_down,
        engagements=lambda last, commander: (ENGAGED, HEAVILY_ENGAGED),
        give_up_to=(RESERVES,),
        break_point=1,
    ),
}
