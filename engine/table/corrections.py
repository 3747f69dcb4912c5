"""Takes a corrected scenario into a battle under way. What has happened stands; the figures change from here on."""

from collections.abc import Sequence

from warcouncil.battle import events as ev
from warcouncil.battle.setup import champion_ids
from warcouncil.battle.snapshot import HeroState, UnitState
from warcouncil.errors import WarCouncilError
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.differences import differences
from warcouncil.scenario.heroes import MAX_HEROES, SIDES, Hero
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.groups import regroup


def correct(between: BetweenTurns, corrected: BattleScenario) -> None:
    """Heroes, champions and events are matched by name. One that is missing has left, and a new one has arrived."""
    old = between.scenario
    places = _hero_places(between, corrected.heroes)
    if len(old.heroes) + len(corrected.heroes) - len(places) > MAX_HEROES:
        raise WarCouncilError(f"A battle has room for {MAX_HEROES} heroes in all, counting those who have left it.")
    stayed = [corrected.heroes[places[at]] if at in places else hero for at, hero in enumerate(old.heroes)]
    arrived = [hero for at, hero in enumerate(corrected.heroes) if at not in places.values()]
    new = corrected.model_copy(update={"heroes": (*stayed, *arrived)})
    # Arrivals have events of their own, and the start is past.
    if changes := differences(old, new.model_copy(update={"heroes": tuple(stayed), "start": old.start})):
        between.events.append(ev.Corrected(tuple(changes)))

    between.scenario, between.gambits = new, {**between.gambits, **new.known_gambits}
    for side in range(len(SIDES)):
        _correct_army(between, side, old)
    _correct_missions(between, old)
    _correct_plot(between, old)
    for at, hero in enumerate(old.heroes):
        _correct_hero(between, at, hero, present=at in places)
    for at in range(len(old.heroes), len(new.heroes)):
        _admit(between, at)
    for at, hero in enumerate(new.heroes):
        if hero.group != (old.heroes[at].group if at < len(old.heroes) else ""):
            _follow_group(between, at)


def _matched(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For each old name's place, its place among the new names. A new name that takes a missing one's place is it."""
    places = {at: new.index(name) for at, name in enumerate(old) if name in new}
    renamed = [at for at in range(min(len(old), len(new))) if at not in places and new[at] not in old]
    return places | {at: at for at in renamed}


def _hero_places(between: BetweenTurns, new: Sequence[Hero]) -> dict[int, int]:
    """For each hero in the battle, their place in the new list.

    A hero with a new name is one who is missing, if the two share a side and most of their figures.
    """
    old, names = between.scenario.heroes, [hero.name for hero in new]
    places = {at: names.index(hero.name) for at, hero in enumerate(old) if hero.name in names}
    for at, hero in enumerate(old):
        unmatched = (place for place in range(len(new)) if place not in places.values())
        missing = at not in places and between.state.heroes[at].status != "left"
        if missing and (alike := [place for place in unmatched if _is_renamed(hero, new[place])]):
            places[at] = alike[0]
    return places


def _is_renamed(old: Hero, new: Hero) -> bool:
    alike = sum(getattr(old, key) == getattr(new, key) for key in ("attack_bonus", "armor_class", "hit_points"))
    return old.side == new.side and alike >= 2


def _correct_army(between: BetweenTurns, side: int, old: BattleScenario) -> None:
    """A figure that the battle has changed moves by as much as the scenario's did."""
    was, now, state = old.armies[side], between.scenario.armies[side], between.state.armies[side]
    old_ids, new_ids = (champion_ids(scenario.roster(SIDES[side])) for scenario in (old, between.scenario))
    renamed = {old_ids[at]: new_ids[place] for at, place in _matched(old_ids, new_ids).items()}
    recruits = [id_ for id_ in new_ids[: len(now.champions)] if id_ not in renamed.values()]
    between.change_army(
        side,
        size=max(state.size + now.size - was.size, 1),
        fortifications=max(state.fortifications + now.fortifications - was.fortifications, 0),
        break_point=max(state.break_point + now.break_point - was.break_point, 1),
        champions=(*(renamed[id_] for id_ in state.champions if id_ in renamed), *recruits),
        defeated=tuple(renamed[id_] for id_ in state.defeated if id_ in renamed),
        **{
            key: getattr(now, key)
            for key in ("commander_killed", "commander_engagement")
            if getattr(now, key) != getattr(was, key)
        },
    )


def _correct_missions(between: BetweenTurns, old: BattleScenario) -> None:
    for unit in between.state.units:
        for id_ in unit.gambits:
            was, now = old.known_gambits.get(id_), between.gambits[id_]
            if was and (
                now.kind != was.kind or now.mechanic != was.mechanic or unit.mission_turn > len(now.stages) > 0
            ):
                raise WarCouncilError(
                    f"{between.name(unit.members[0])} holds “{was.name}”. End it before changing its kind."
                )


def _correct_plot(between: BetweenTurns, old: BattleScenario) -> None:
    state, events = between.state, between.scenario.events
    old_names, new_names = [event.name for event in old.events], [event.name for event in events]
    renamed = {old_names[at]: new_names[place] for at, place in _matched(old_names, new_names).items()}
    offer = renamed.get(state.offer or "")
    between.change(
        happened=tuple(renamed[name] for name in state.happened if name in renamed),
        skipped=tuple(renamed[name] for name in state.skipped if name in renamed),
        offer=offer if any(event.offer and event.name == offer for event in events) else None,
    )


def _correct_hero(between: BetweenTurns, hero: int, was: Hero, present: bool) -> None:
    """A hero keeps the damage taken, but a correction neither fells nor raises them."""
    now, state = between.scenario.heroes[hero], between.state.heroes[hero]
    if now.side != was.side:
        unit = between.state.unit_of(hero)
        if len(unit.members) > 1 or unit.mission:
            raise WarCouncilError(f"{now.name} cannot change sides while in a group or on a mission.")
    if state.hit_points:
        moved = state.hit_points + now.starting_hit_points - was.starting_hit_points
        if (after := min(max(moved, 1), now.hit_points)) != state.hit_points:
            between.change_hero(hero, hit_points=after)
            between.events.append(ev.HitPointsSet(hero, state.hit_points, after, wound=False))
    if not present and state.status != "left":
        between.change_hero(hero, status="left")
        between.events.append(ev.HeroLeft(hero))
    elif present and state.status == "left":
        between.change_hero(hero, status="standing" if state.hit_points else "down")
        between.events.append(ev.HeroArrived(hero, 0))


def _admit(between: BetweenTurns, hero: int) -> None:
    hit_points, state = between.scenario.heroes[hero].starting_hit_points, between.state
    arrival = HeroState(hit_points=hit_points, status="standing" if hit_points else "down")
    between.change(heroes=(*state.heroes, arrival), units=(*state.units, UnitState(members=(hero,))))
    between.events.append(ev.HeroArrived(hero, hit_points))


def _follow_group(between: BetweenTurns, hero: int) -> None:
    """Puts a standing hero whose group has been corrected with the others of that name, or alone."""
    heroes, state = between.scenario.heroes, between.state
    own, unit = heroes[hero], state.unit_of(hero)
    companions = [
        at
        for at, other in enumerate(heroes)
        if own.group and at != hero and (other.side, other.group) == (own.side, own.group)
        if state.heroes[at].status == "standing"
    ]
    if state.heroes[hero].status != "standing" or any(companion in unit.members for companion in companions):
        return
    if companions or len(unit.members) > 1:
        regroup(between, hero, companions[0] if companions else None)
