"""The GM's rulings. Each changes how things stand between turns, and adds an event to the battle's record."""

from collections.abc import Iterator

import numpy as np

from warcouncil.errors import WarCouncilError, within
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.army import break_check
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.effects import apply_effect
from warcouncil.rules.battle.snapshot import MAX_ADDED, MAX_REPUTATION, Snapshot, UnitState
from warcouncil.scenario.effects import NO_EFFECT, Effect
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.mechanics import MECHANICS
from warcouncil.table import moves as mv
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.hero_ids import heroes_in
from warcouncil.table.rulings.corrections import correct
from warcouncil.table.rulings.groups import regroup
from warcouncil.table.rulings.scripted_events import fire, skip
from warcouncil.text import quoted


def rule(between: BetweenTurns, ruling: mv.Ruling) -> None:
    """Applies the ruling, or raises if it is not possible now."""
    if any(hero >= len(between.state.heroes) for hero in heroes_in(ruling)):
        raise WarCouncilError("That hero is not in this battle.")
    match ruling:
        case mv.Correct():
            correct(between, ruling)
        case mv.SetHitPoints():
            _set_hit_points(between, ruling)
        case mv.SetReputation(hero=hero):
            before = between.state.heroes[hero].reputation
            between.change_hero(hero, reputation=within("Reputation", ruling.to, 0, MAX_REPUTATION // 100))
            between.events.append(ev.ReputationSet(hero, before, ruling.to))
        case mv.SetTrack():
            _set_track(between, ruling.to)
        case mv.AddModifier():
            _add_modifier(between, ruling)
        case mv.ApplyEffect():
            _apply_effect(between, ruling)
        case mv.FireEvent():
            fire(between, ruling.event)
        case mv.SkipEvent():
            skip(between, ruling.event)
        case mv.SetChanceRoll():
            pass  # `ChanceDice` has already given it to the event's roll
        case mv.RemoveChampion():
            _remove_champion(between, SIDES.index(ruling.side), ruling.champion)
        case mv.MoveCommander():
            between.change_army(SIDES.index(ruling.side), commander_engagement=ruling.engagement)
            between.events.append(ev.CommanderMoved(SIDES.index(ruling.side), ruling.engagement))
        case mv.EndGambit():
            _end_gambit(between, _holder(between, ruling.hero, ruling.gambit), ruling.gambit)
        case mv.LoseWarriors():
            _lose_warriors(between, ruling)
        case mv.RecoverRelic():
            _recover_relic(between, ruling.hero)
        case mv.HandOff():
            _hand_off(between, ruling)
        case mv.Regroup():
            regroup(between, ruling.hero, ruling.join)
        case mv.Surrender() | mv.Truce():
            _call_off(between, ruling)
        case _:
            raise TypeError(f"No rule applies {type(ruling).__name__}.")


def ready_rulings(between: BetweenTurns) -> Iterator[mv.Ruling]:
    """Every ruling that needs no figure or text and is possible now."""
    for ruling in _candidates(between.state):
        try:
            rule(BetweenTurns(between.scenario, between.state, between.gambits), ruling)
        except WarCouncilError:
            continue
        yield ruling


def _candidates(state: Snapshot) -> Iterator[mv.Ruling]:
    """Every ruling that needs no figure or text, whether or not it is possible now."""
    for side, army in zip(SIDES, state.armies, strict=True):
        yield from (mv.RemoveChampion(side=side, champion=champion) for champion in army.champions)
        yield mv.Surrender(side=side)
    yield mv.Truce()
    hosts = [standing[0] for unit in state.units if (standing := state.standing(unit))]
    for unit in state.units:
        yield mv.LoseWarriors(hero=unit.members[0])
        for gambit in unit.gambits:
            yield mv.EndGambit(hero=unit.members[0], gambit=gambit)
            yield from (mv.HandOff(hero=unit.members[0], gambit=gambit, taker=host) for host in hosts)
        for hero in unit.members:
            yield mv.RecoverRelic(hero=hero)
            yield from (mv.Regroup(hero=hero, join=host) for host in (None, *hosts))


def track_range(state: Snapshot) -> tuple[int, int]:
    """The lowest and highest values of the track that are short of both break points."""
    allies, enemy = state.break_points
    return 1 - allies, enemy - 1


def _set_hit_points(between: BetweenTurns, ruling: mv.SetHitPoints) -> None:
    hero, state = ruling.hero, between.state.heroes[ruling.hero]
    if state.status in ("retired", "left"):
        raise WarCouncilError(f"{between.name(hero)} has {state.status}, and is out of the battle.")
    after = within("Hit points", ruling.to, 0, between.scenario.heroes[hero].hit_points)
    damage = state.damage + max(state.hit_points - after, 0) if ruling.wound else state.damage
    between.change_hero(hero, hit_points=after, damage=damage, status="standing" if after else "down")
    between.events.append(ev.HitPointsSet(hero, state.hit_points, after, ruling.wound))


def _set_track(between: BetweenTurns, to: int) -> None:
    """Sets the track. If the battle was over, that takes back its ending, so that it can go on."""
    before, after = between.state.track, within("Victory Points", to, *track_range(between.state))
    between.change(track=after, winner=None, truce=False)
    between.events.append(ev.TrackMoved(before, after, after - before, "ruling"))


def _add_modifier(between: BetweenTurns, ruling: mv.AddModifier) -> None:
    side = SIDES.index(ruling.side)
    added = between.state.armies[side].modifiers
    if len(added) >= MAX_ADDED:
        raise WarCouncilError(f"An army can be given at most {MAX_ADDED} modifiers at the table.")
    between.change_army(side, modifiers=(*added, ruling.modifier))
    between.events.append(ev.ModifierAdded(side, ruling.modifier))


def _apply_effect(between: BetweenTurns, ruling: mv.ApplyEffect) -> None:
    effect = ruling.effect
    if effect == NO_EFFECT:
        raise WarCouncilError("That ruling changes nothing.")
    for army, change in zip(between.state.armies, effect.armies, strict=True):
        if change.commander_killed and army.commander_killed:
            raise WarCouncilError("That commander is already dead.")
        if change.champions:
            raise WarCouncilError("To add a champion, correct the army's list of champions.")
    with between.in_the_engine() as battle:
        apply_effect(battle, effect, np.arange(1), Source.GM, ruling.label)
        if _may_break_an_army(effect):
            break_check(battle)


def _may_break_an_army(effect: Effect) -> bool:
    return bool(effect.track or any(change.break_point for change in effect.armies))


def _remove_champion(between: BetweenTurns, side: int, champion: str) -> None:
    army = between.state.armies[side]
    if champion not in army.champions:
        raise WarCouncilError(f"No champion called {quoted(champion)} is in the battle.")
    remaining = tuple(other for other in army.champions if other != champion)
    between.change_army(side, champions=remaining, defeated=(*army.defeated, champion))
    between.events.append(ev.ChampionRemoved(side, champion))


def _holder(between: BetweenTurns, hero: int, gambit: str) -> UnitState:
    """The hero's unit. Raises unless it holds this gambit."""
    unit = between.state.unit_of(hero)
    if gambit not in unit.gambits:
        raise WarCouncilError(f"{between.name(hero)} does not hold the gambit {quoted(gambit)}.")
    return unit


def _end_gambit(between: BetweenTurns, unit: UnitState, gambit: str) -> None:
    mechanic = between.gambits[gambit].special
    if gambit == unit.mission:
        between.change_unit(unit, mission=None, mission_turn=0, bearer=None)
    else:
        warriors = 0 if mechanic is MECHANICS["warriors"] else unit.warriors
        between.change_unit(unit, held=tuple(id_ for id_ in unit.held if id_ != gambit), warriors=warriors)
    side = SIDES.index(between.scenario.heroes[unit.members[0]].side)
    between.change_army(side, relic_bonus=between.state.armies[side].relic_bonus - mechanic.break_point)
    between.events.append(ev.GambitEnded(unit.members, gambit, ev.Ending.RULED))


def _lose_warriors(between: BetweenTurns, ruling: mv.LoseWarriors) -> None:
    """Takes warriors from a unit. When the last goes, so does the gambit that brought them."""
    unit = between.state.unit_of(ruling.hero)
    if not unit.warriors:
        raise WarCouncilError(f"No warriors follow {between.name(ruling.hero)}.")
    left = unit.warriors - within("Warriors lost", ruling.lost, 1, unit.warriors)
    held = tuple(id_ for id_ in unit.held if left or between.gambits[id_].special is not MECHANICS["warriors"])
    between.change_unit(unit, warriors=left, held=held)
    between.events.append(ev.WarriorsLost(between.state.standing(unit) or unit.members, ruling.lost, left))


def _recover_relic(between: BetweenTurns, hero: int) -> None:
    if not between.state.heroes[hero].lost_relic:
        raise WarCouncilError(f"{between.name(hero)} has not lost a relic.")
    captors = 1 - SIDES.index(between.scenario.heroes[hero].side)
    between.change_hero(hero, lost_relic=False)
    break_point = between.state.armies[captors].break_point - MECHANICS["relic"].break_point
    between.change_army(captors, break_point=max(break_point, 1))
    between.events.append(ev.RelicRecovered(hero))


def _hand_off(between: BetweenTurns, ruling: mv.HandOff) -> None:
    giver, taker = _holder(between, ruling.hero, ruling.gambit), between.state.unit_of(ruling.taker)
    heroes, gambit = between.scenario.heroes, between.gambits[ruling.gambit]
    if not gambit.can_hand_off:
        raise WarCouncilError(f"“{gambit.name}” cannot be handed off.")
    same_side = heroes[ruling.taker].side == heroes[ruling.hero].side
    if not same_side or gambit.id in taker.held or not between.state.standing(taker):
        raise WarCouncilError("It must go to a standing unit of the same side that does not hold it.")
    between.change_unit(giver, held=tuple(id_ for id_ in giver.held if id_ != gambit.id))
    between.change_unit(taker, held=(*taker.held, gambit.id))
    between.events.append(ev.HandedOff(giver.members, gambit.id, taker.members))


def _call_off(between: BetweenTurns, ruling: mv.Surrender | mv.Truce) -> None:
    """Ends the battle by a surrender or a truce."""
    if between.is_over:
        raise WarCouncilError("The battle is over.")
    if isinstance(ruling, mv.Truce):
        between.change(truce=True)
        between.events.append(ev.TruceCalled())
    else:
        side = SIDES.index(ruling.side)
        between.change(winner=SIDES[1 - side])
        between.events.append(ev.Surrendered(side))
