"""How each special mechanic is played. `scenario/mechanics.py` declares them, and the two must agree."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from warcouncil.rules.battle.asking import FightKind, Purpose, Roll
from warcouncil.rules.battle.bonuses import Bonus, Source, total
from warcouncil.rules.battle.deck import Deck, GambitCard
from warcouncil.rules.battle.effects import apply_effect
from warcouncil.rules.battle.events import CommanderKilled, Ending, RelicLost, WarriorsJoined
from warcouncil.rules.battle.fights import meet_champion, meet_guard
from warcouncil.rules.battle.lanes import RESERVES, SIGN, Bools, Ints, one, where
from warcouncil.rules.battle.missions import end_gambit
from warcouncil.rules.battle.rolls import hits, who
from warcouncil.rules.battle.setup import Unit
from warcouncil.rules.battle.state import Action, Battle
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.mechanics import MECHANICS, Mechanic

# A hook is given the lanes in which the unit holds the card, or has just accepted it.
Hook = Callable[[Battle, Unit, GambitCard, Ints], None]
ActionHook = Callable[[Action, GambitCard, Ints], None]
HookPoint = Literal["before_orders", "after_orders", "at_fight_step", "after_champions", "at_turn_end"]


@dataclass(frozen=True)
class Hooks:
    """The points in a turn at which a mechanic can act, in order."""

    before_orders: Hook | None = None
    after_orders: Hook | None = None
    on_accept: ActionHook | None = None
    at_fight_step: ActionHook | None = None  # an instant mechanic's runs only in the turn when it is accepted
    after_champions: ActionHook | None = None  # likewise, and only if a champion has been fought in some lane
    at_turn_end: Hook | None = None


_NO_HOOKS = Hooks()
_COMMANDER_FALLS = [  # by the commander's side
    Effect.model_validate({side: {"commander_killed": True}, "track": -sign})
    for side, sign in zip(SIDES, SIGN, strict=True)
]


def hooks_of(card: GambitCard) -> Hooks:
    return HOOKS[card.gambit.mechanic] if card.gambit.mechanic else _NO_HOOKS


@lru_cache(maxsize=128)
def _hooked(deck: Deck, point: HookPoint) -> list[tuple[GambitCard, Any]]:
    """Each card of the deck that acts at this point in a turn, with its hook."""
    return [(card, hook) for card in deck.special if (hook := getattr(hooks_of(card), point))]


def run_hooks(battle: Battle, unit: Unit, point: HookPoint) -> None:
    """Runs every special gambit's hook for this point, in the lanes where the unit holds it."""
    for card, hook in _hooked(battle.setup.deck, point):
        if len(lanes := where(battle.holds(unit, card))):
            hook(battle, unit, card, lanes)


def run_action_hooks(action: Action, point: HookPoint) -> None:
    """The same within a unit's action, where an instant gambit counts too in the lanes that have just accepted it."""
    battle, unit = action.battle, action.unit
    for card, hook in _hooked(battle.setup.deck, point):
        in_play = action.gambit == card.index if card.mechanic.kind == "instant" else battle.holds(unit, card)
        if len(lanes := where(in_play)):
            hook(action, card, lanes)


def _first_suited(action: Action, card: GambitCard, lanes: Ints) -> list[tuple[int, Bools]]:
    """Each member who has the trait that the card needs, and where they are the first such one standing."""
    firsts, found = [], np.zeros(len(lanes), bool)
    for hero in action.battle.suited(action.unit, card):
        stands = action.battle.heroes.standing[hero][lanes]
        firsts.append((hero, stands & ~found))
        found = found | stands
    return firsts


def _shoot(action: Action, card: GambitCard, lanes: Ints) -> None:
    battle = action.battle
    for hero, shoots in _first_suited(action, card, lanes):
        battle.earned.champion_defeated[action.unit.side][lanes] |= hits(battle, hero, lanes, shoots)


def _gather_warriors(action: Action, card: GambitCard, lanes: Ints) -> None:
    battle, unit, bonuses = action.battle, action.unit, [Bonus(Source.WARRIORS, 2)]
    (face,) = battle.answers.roll(battle, Roll(Purpose.WARRIORS, unit.first, 3, 1, bonuses), lanes)
    warriors = total(bonuses, face)
    battle.heroes.warriors[unit.first][lanes] += warriors
    if battle.log is not None:
        battle.log.append(WarriorsJoined(who(unit, action.rolled), one(face), one(warriors)))


def _cancel_the_cells_fight(action: Action, card: GambitCard, lanes: Ints) -> None:
    """Drops the cell's FIGHT wherever the guard is to be met. An event can offer this gambit in such a cell."""
    guard_to_meet = ~action.battle.armies.commander_killed[action.unit.foe][lanes]
    action.fight_due[lanes[guard_to_meet]] = False


def _fight_the_guard(action: Action, card: GambitCard, lanes: Ints) -> None:
    battle, unit = action.battle, action.unit
    able = battle.anyone_stands(unit, lanes) & ~action.met_fight[lanes]
    lanes = lanes[able & ~battle.armies.commander_killed[unit.foe][lanes]]
    fighters = who(unit, battle.standing(unit))
    if not len(lanes) or not len(won := lanes[meet_guard(action, lanes)]):
        return
    if battle.log is not None:
        battle.log.append(CommanderKilled(unit.foe, fighters))
    apply_effect(battle, _COMMANDER_FALLS[unit.foe], won, Source.GAMBIT, card.gambit.name)
    action.reputation[won] *= 3


def _seek_revenge(action: Action, card: GambitCard, lanes: Ints) -> None:
    battle, unit = action.battle, action.unit
    able = (battle.anyone_stands(unit) & ~action.met_fight)[lanes]
    if len(seeking := lanes.compress(able & battle.setup.chart.fight_in_line.take(action.cell[lanes]))):
        meet_champion(action, seeking, FightKind.REVENGE)


def _end_if_avenged(action: Action, card: GambitCard, lanes: Ints) -> None:
    end_gambit(action.battle, action.unit, card, lanes.compress(action.beat_champion[lanes]), Ending.DONE)


def _end_with_commander(battle: Battle, unit: Unit, card: GambitCard, lanes: Ints) -> None:
    end_gambit(battle, unit, card, lanes[battle.armies.commander_killed[unit.side][lanes]], Ending.MOOT)


def _secure_flag(battle: Battle, unit: Unit, card: GambitCard, lanes: Ints) -> None:
    home = lanes[(battle.heroes.engagement[unit.first][lanes] == RESERVES) & battle.anyone_stands(unit, lanes)]
    battle.earned.champion_defeated[unit.side][home] = True
    end_gambit(battle, unit, card, home, Ending.DONE)


def _name_bearer(action: Action, card: GambitCard, lanes: Ints) -> None:
    for hero, bears in _first_suited(action, card, lanes):
        action.battle.heroes.bearer[action.unit.first][lanes[bears]] = hero


def _store_if_bearer_retired(battle: Battle, unit: Unit, card: GambitCard, lanes: Ints) -> None:
    heroes = battle.heroes
    bearer = heroes.bearer[unit.first][lanes]
    retired = ~heroes.standing[bearer, lanes] & (heroes.hit_points[bearer, lanes] > 0)
    end_gambit(battle, unit, card, lanes[retired], Ending.MOOT)


def _capture_if_bearer_down(battle: Battle, unit: Unit, card: GambitCard, lanes: Ints) -> None:
    heroes = battle.heroes
    lanes = lanes[heroes.hit_points[heroes.bearer[unit.first][lanes], lanes] == 0]
    if not len(lanes):
        return
    bearer = heroes.bearer[unit.first][lanes]
    end_gambit(battle, unit, card, lanes, Ending.CAPTURED)
    if battle.log is not None:
        battle.log.append(RelicLost(one(bearer), one(heroes.reputation[bearer, lanes])))
    heroes.reputation[bearer, lanes] = 0
    heroes.lost_relic[bearer, lanes] = True
    battle.armies.break_point[unit.foe][lanes] += card.mechanic.break_point


HOOKS = {
    "shot": Hooks(on_accept=_shoot),
    "warriors": Hooks(on_accept=_gather_warriors),
    "guard": Hooks(on_accept=_cancel_the_cells_fight, at_fight_step=_fight_the_guard),
    "vendetta": Hooks(at_fight_step=_seek_revenge, after_champions=_end_if_avenged),
    "escort": Hooks(before_orders=_end_with_commander),
    "flag": Hooks(after_orders=_secure_flag),
    "relic": Hooks(before_orders=_store_if_bearer_retired, on_accept=_name_bearer, at_turn_end=_capture_if_bearer_down),
}


def check_hooks(mechanics: Mapping[str, Mechanic], hooks: Mapping[str, Hooks]) -> None:
    """Raises if a mechanic would silently do nothing."""
    if unmatched := mechanics.keys() ^ hooks.keys():
        raise TypeError(f"Each mechanic needs an entry in both MECHANICS and HOOKS: {', '.join(sorted(unmatched))}.")
    for name, each in hooks.items():
        if mechanics[name].kind == "instant" and (each.before_orders or each.after_orders or each.at_turn_end):
            raise TypeError(f"The {name} mechanic has a hook that runs only while it is held, so it cannot be instant.")


check_hooks(MECHANICS, HOOKS)
