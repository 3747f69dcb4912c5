"""The GM's hand, and the players' regrouping: changes made between turns, each with its line for the log."""

from dataclasses import replace

import numpy as np

from warcouncil.battle.damage import lose_hit_points
from warcouncil.battle.deck import FREE, Card
from warcouncil.battle.events import Ruled
from warcouncil.battle.lanes import ALL, ALLIES, ENEMY, one
from warcouncil.battle.setup import Unit, unit_of
from warcouncil.battle.state import Battle
from warcouncil.errors import WarCouncilError, within
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.mechanics import MECHANICS
from warcouncil.table import moves as mv
from warcouncil.table.orders import break_point, cards_held
from warcouncil.text import listed, quoted, signed

MAX_ADDED = 30
MAX_REPUTATION = 1_000_000


def rule(battle: Battle, ruling: mv.Ruling) -> None:
    """Applies the ruling to a battle one lane wide, or raises if it is not possible now."""
    for hero in (getattr(ruling, key, None) for key in ("hero", "join")):
        if hero is not None:
            within("hero", hero, 0, len(battle.setup.heroes) - 1)
    text = _apply(battle, ruling)
    if battle.log is not None:
        battle.log.append(Ruled(text))


def _apply(battle: Battle, ruling: mv.Ruling) -> str:
    match ruling:
        case mv.SetHitPoints():
            return _set_hit_points(battle, ruling)
        case mv.SetReputation(hero=hero):
            before = one(battle.heroes.reputation[hero])
            battle.heroes.reputation[hero] = within("Reputation", ruling.to, 0, MAX_REPUTATION)
            return f"The GM changed {_name(battle, hero)}'s Reputation from {before} to {ruling.to}."
        case mv.SetTrack():
            before = one(battle.armies.track)
            battle.armies.track[:] = within("Victory Points", ruling.to, *track_range(battle))
            return f"The GM moved the Victory Points from {signed(before)} to {signed(ruling.to)}."
        case mv.AddModifier():
            return _add_modifier(battle, ruling)
        case mv.KillCommander(side=side):
            if (killed := battle.armies.commander_killed[SIDES.index(side)])[0]:
                raise WarCouncilError("That commander is already dead.")
            killed[:] = True
            return f"The GM ruled that {_army(battle, side)} lost their commander."
        case mv.StrikeChampion(side=side, champion=champion):
            if champion not in champions_left(battle, SIDES.index(side)):
                raise WarCouncilError("That champion is not in the battle.")
            battle.armies.champions[SIDES.index(side)] ^= 1 << champion
            return f"The GM struck off {battle.setup.scenario.armies[SIDES.index(side)].champions[champion].name}."
        case mv.EndGambit(hero=hero):
            unit, card = _holding(battle, hero, ruling.gambit)
            release(battle, unit, card)
            return f"The GM ended “{card.gambit.name}” for {_names(battle, unit)}."
        case mv.RecoverRelic(hero=hero):
            return _recover_relic(battle, hero)
        case mv.HandOff():
            return _hand_off(battle, ruling)
        case mv.Regroup():
            return _regroup(battle, ruling)
    raise AssertionError(ruling)


def release(battle: Battle, unit: Unit, card: Card) -> None:
    if card.kind == "mission":
        battle.heroes.stage[unit.first] = FREE
    else:
        battle.heroes.held[unit.first] &= ~card.bit


def track_range(battle: Battle) -> tuple[int, int]:
    """The track's values that are short of both break points."""
    return 1 - one(break_point(battle, ALLIES)), one(break_point(battle, ENEMY)) - 1


def champions_left(battle: Battle, side: int) -> list[int]:
    undefeated = one(battle.armies.champions[side])
    return [place for place in range(undefeated.bit_length()) if undefeated >> place & 1]


def may_regroup(battle: Battle, hero: int) -> bool:
    """Standing, with no mission, and not ordered to Reserves."""
    stage = one(battle.heroes.stage[unit_of(battle.units, hero).first])
    return bool(battle.heroes.standing[hero][0]) and stage == FREE


def _name(battle: Battle, hero: int) -> str:
    return battle.setup.heroes[hero].name


def _names(battle: Battle, unit: Unit) -> str:
    return listed(_name(battle, hero) for hero in unit.members)


def _army(battle: Battle, side: str) -> str:
    return battle.setup.scenario.armies[side == "enemy"].name


def _set_hit_points(battle: Battle, ruling: mv.SetHitPoints) -> str:
    heroes, hero = battle.heroes, ruling.hero
    before = one(heroes.hit_points[hero])
    if before and not heroes.standing[hero][0]:
        raise WarCouncilError(f"{_name(battle, hero)} has retired, and is out of the battle.")
    within("Hit points", ruling.to, 0, battle.setup.heroes[hero].hit_points)
    lose_hit_points(battle, hero, ALL, np.array([max(before - ruling.to, 0)], np.int16))
    heroes.hit_points[hero], heroes.standing[hero] = ruling.to, ruling.to > 0
    return f"The GM changed {_name(battle, hero)}'s hit points from {before} to {ruling.to}."


def _add_modifier(battle: Battle, ruling: mv.AddModifier) -> str:
    side, modifier = SIDES.index(ruling.side), ruling.modifier
    if len(battle.by_the_gm.modifiers[side]) >= MAX_ADDED:
        raise WarCouncilError(f"An army can be given at most {MAX_ADDED} modifiers at the table.")
    modifiers = tuple(
        (*added, modifier) if at == side else added for at, added in enumerate(battle.by_the_gm.modifiers)
    )
    battle.by_the_gm = replace(battle.by_the_gm, modifiers=modifiers)
    until = f" until turn {modifier.to_turn}" if modifier.to_turn else ""
    reason = f": {modifier.label}" * bool(modifier.label)
    return f"The GM gave {_army(battle, ruling.side)} {signed(modifier.value)}{until}{reason}."


def _holding(battle: Battle, hero: int, gambit: str) -> tuple[Unit, Card]:
    unit = unit_of(battle.units, hero)
    for card in cards_held(battle, unit):
        if card.gambit.id == gambit:
            return unit, card
    raise WarCouncilError(f"{_name(battle, hero)} does not hold the gambit {quoted(gambit)}.")


def _recover_relic(battle: Battle, hero: int) -> str:
    if not battle.heroes.lost_relic[hero][0]:
        raise WarCouncilError(f"{_name(battle, hero)} has not lost a relic.")
    battle.heroes.lost_relic[hero] = False
    battle.armies.break_point[unit_of(battle.units, hero).foe] -= MECHANICS["relic"].break_point
    return f"The GM ruled the relic recovered. Its captors lose its bonus, and {_name(battle, hero)} may earn again."


def _hand_off(battle: Battle, ruling: mv.HandOff) -> str:
    giver, card = _holding(battle, ruling.hero, ruling.gambit)
    taker = unit_of(battle.units, within("hero", ruling.to, 0, len(battle.setup.heroes) - 1))
    if not card.gambit.can_hand_off:
        raise WarCouncilError(f"“{card.gambit.name}” cannot be handed off.")
    if taker.side != giver.side or battle.holds(taker, card)[0] or not battle.anyone_stands(taker)[0]:
        raise WarCouncilError("It must go to a standing unit of the same side that does not hold it.")
    release(battle, giver, card)
    battle.heroes.held[taker.first] |= card.bit
    return f"{_names(battle, giver)} handed “{card.gambit.name}” to {_names(battle, taker)}."


def _regroup(battle: Battle, ruling: mv.Regroup) -> str:
    """Lasting gambits stay with the group that is left; the last hero standing brings them along."""
    hero, join, heroes = ruling.hero, ruling.join, battle.heroes
    for mover in (hero, hero if join is None else join):
        if not may_regroup(battle, mover):
            raise WarCouncilError(
                f"{_name(battle, mover)} cannot regroup while down, retired, on a mission or ordered to Reserves."
            )
    old = unit_of(battle.units, hero)
    host = Unit(old.side, ()) if join is None else unit_of(battle.units, join)
    if host.side != old.side or host == old or (join is None and len(old.members) == 1):
        raise WarCouncilError("A hero can join only another unit of their own side, and leave only a group.")
    rest = Unit(old.side, tuple(member for member in old.members if member != hero))
    new = Unit(old.side, tuple(sorted((*host.members, hero))))
    leaves_them = any(stands[0] for stands in battle.standing(rest))

    for rows, combine in ((heroes.held, np.bitwise_or), (heroes.next_chart, np.add)):
        own, hosts = rows[old.first].copy(), rows[host.first].copy() if host.members else 0
        rows[[*old.members, *host.members]] = 0
        if leaves_them:
            rows[rest.first] = own
        rows[new.first] = hosts if leaves_them else combine(own, hosts)
    heroes.engagement[list(old.members)] = heroes.engagement[old.first]
    if host.members:
        heroes.engagement[new.first] = heroes.engagement[host.first]

    kept = [unit for unit in (*battle.units, rest, new) if unit.members and unit not in (old, host)]
    battle.units = tuple(sorted(kept, key=lambda unit: unit.first))
    if host.members:
        return f"{_name(battle, hero)} joined {_names(battle, host)}."
    return f"{_name(battle, hero)} left the group to fight alone."
