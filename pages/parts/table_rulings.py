"""Changes made by hand between turns. Each form draws its controls, and returns what makes its move."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from warcouncil.battle.lanes import one
from warcouncil.battle.setup import unit_of
from warcouncil.battle.state import Battle
from warcouncil.errors import within
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import note
from warcouncil.pages.kit.widgets import ask, pick
from warcouncil.pages.parts.sitting import chosen, move_button, of_step
from warcouncil.reports.table import unit_name
from warcouncil.scenario.armies import MAX_MODIFIER, Modifier
from warcouncil.scenario.heroes import SIDES
from warcouncil.table import moves as mv
from warcouncil.table.orders import cards_held
from warcouncil.table.rulings import MAX_REPUTATION, champions_left, may_regroup, track_range
from warcouncil.table.sitting import Sitting

T = TypeVar("T")
Maker = Callable[[], mv.Move]
Form = Callable[[Battle], Maker | None]  # None when there is nothing to do it to


def _one_of(name: str, label: str, options: Mapping[T, str]) -> T:
    return pick(of_step(name), label, list(options), options.__getitem__, filter_mode=None)


def _among(label: str, moves: Mapping[Any, str]) -> Maker | None:
    """A form that is just a choice among ready-made moves."""
    if not moves:
        return None
    _one_of(label, label, moves)
    return partial(chosen, label)


def _amount(name: str, label: str, now: int, low: int, high: int) -> Callable[[], int]:
    ask(of_step(name), st.number_input, label, now, help=f"From {low:,} to {high:,}.")
    return lambda: within(label, chosen(name), low, high)  # the box's own limits would drop the number unsaid


def _names(battle: Battle) -> dict[int, str]:
    return {at: hero.name for at, hero in enumerate(battle.setup.heroes)}


def _hit_points(battle: Battle) -> Maker | None:
    if not _names(battle):
        return None
    hero = _one_of("hero", "Hero", _names(battle))
    now, most = one(battle.heroes.hit_points[hero]), battle.setup.heroes[hero].hit_points
    to = _amount(f"hit points {hero}", "Hit points", now, 0, most)
    return lambda: mv.SetHitPoints(hero=hero, to=to())


def _reputation(battle: Battle) -> Maker | None:
    if not _names(battle):
        return None
    hero = _one_of("hero", "Hero", _names(battle))
    to = _amount(f"reputation {hero}", "Reputation", one(battle.heroes.reputation[hero]), 0, MAX_REPUTATION)
    return lambda: mv.SetReputation(hero=hero, to=to())


def _track(battle: Battle) -> Maker:
    to = _amount("track", "Victory Points (the allies' lead)", one(battle.armies.track), *track_range(battle))
    return lambda: mv.SetTrack(to=to())


def _modifier(battle: Battle) -> Maker:
    _one_of("side", "Army", {side: army.name for side, army in zip(SIDES, battle.setup.scenario.armies, strict=True)})
    ask(of_step("label"), st.text_input, "Label", "", max_chars=80, placeholder="What it stands for")
    value = _amount("value", "Value", 1, -MAX_MODIFIER, MAX_MODIFIER)
    spans = {turns: f"{turns} turn{'s' * (turns > 1)}" for turns in range(1, min(6, 102 - battle.turn))}
    _one_of("turns", "For", {0: "The rest of the battle"} | spans)

    def move() -> mv.Move:
        last = battle.turn + chosen("turns") - 1 if chosen("turns") else None
        modifier = Modifier(label=chosen("label"), value=value(), from_turn=battle.turn, to_turn=last)
        return mv.AddModifier(side=chosen("side"), modifier=modifier)

    return move


def _commander(battle: Battle) -> Maker | None:
    armies = reversed(list(zip(SIDES, battle.setup.scenario.armies, battle.armies.commander_killed, strict=True)))
    return _among(
        "Whose commander", {mv.KillCommander(side=side): army.name for side, army, dead in armies if not dead[0]}
    )


def _champion(battle: Battle) -> Maker | None:
    moves = {
        mv.StrikeChampion(side=SIDES[side], champion=place): f"{army.champions[place].name} ({army.name})"
        for side, army in enumerate(battle.setup.scenario.armies)
        for place in champions_left(battle, side)
    }
    return _among("Champion", moves)


def _end_gambit(battle: Battle) -> Maker | None:
    moves = {
        mv.EndGambit(hero=unit.first, gambit=card.gambit.id): f"{unit_name(battle, unit)}: {card.gambit.name}"
        for unit in battle.units
        for card in cards_held(battle, unit)
    }
    return _among("Gambit", moves)


def _relic(battle: Battle) -> Maker | None:
    lost = {hero: name for hero, name in _names(battle).items() if battle.heroes.lost_relic[hero][0]}
    return _among("Its bearer", {mv.RecoverRelic(hero=hero): name for hero, name in lost.items()})


def _regroup(battle: Battle) -> Maker | None:
    moves = {}
    for hero, name in _names(battle).items():
        own = unit_of(battle.units, hero)
        if may_regroup(battle, hero) and len(own.members) > 1:
            moves[mv.Regroup(hero=hero)] = f"{name} fights alone"
        for unit in battle.units if may_regroup(battle, hero) else ():
            host = next((member for member in unit.members if may_regroup(battle, member)), None)
            if host is not None and unit.side == own.side and unit != own:
                moves[mv.Regroup(hero=hero, join=host)] = f"{name} joins {unit_name(battle, unit)}"
    return _among("Who goes where", moves)


def _hand_off(battle: Battle) -> Maker | None:
    moves = {
        mv.HandOff(
            hero=giver.first, gambit=card.gambit.id, to=taker.first
        ): f"{card.gambit.name}: to {unit_name(battle, taker)}"
        for giver in battle.units
        for card in cards_held(battle, giver)
        for taker in battle.units
        if card.gambit.can_hand_off and taker.side == giver.side
        if battle.anyone_stands(taker)[0] and not battle.holds(taker, card)[0]
    }
    return _among("To whom", moves)


_FORMS: dict[str, Form] = {
    "Join or leave a group": _regroup,
    "Hand off the banner": _hand_off,
    "Change hit points": _hit_points,
    "Change Reputation": _reputation,
    "Move the Victory Points": _track,
    "Add a modifier": _modifier,
    "Kill a commander": _commander,
    "Strike off a champion": _champion,
    "End a gambit": _end_gambit,
    "Rule the relic recovered": _relic,
}


def rulings(sitting: Sitting) -> None:
    what = pick("ruling", "What to change", list(_FORMS), filter_mode=None, help="Each change goes in the story.")
    with row():
        move = _FORMS[what](sitting.position.battle)
    if move:
        move_button("Make it so", sitting, move)
    else:
        note("That is not possible just now.")
