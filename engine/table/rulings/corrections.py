"""Takes a corrected scenario into a battle under way. What has happened stands; the figures change from here on."""

from collections import Counter
from collections.abc import Mapping

from warcouncil.errors import WarCouncilError
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.army import break_check
from warcouncil.rules.battle.setup import champion_ids
from warcouncil.rules.battle.snapshot import HeroState, UnitState
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.differences import differences
from warcouncil.scenario.fields import value_at
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import MAX_HEROES, SIDES, Hero
from warcouncil.scenario.identity import Pairs
from warcouncil.scenario.plot.references import references
from warcouncil.table.between_turns import BetweenTurns
from warcouncil.table.moves import Correct
from warcouncil.table.rulings.groups import regroup
from warcouncil.table.rulings.renames import entries_kept
from warcouncil.table.rulings.scripted_events import skip
from warcouncil.text import quoted


def correct(between: BetweenTurns, move: Correct) -> None:
    """Puts the move's scenario in place of the battle's. A hero whom it lacks has left, and a new one has arrived."""
    old, corrected, kept = between.scenario, move.scenario, entries_kept(between, move)
    places = kept["heroes"]
    if len(old.heroes) + len(corrected.heroes) - len(places) > MAX_HEROES:
        raise WarCouncilError(f"A battle has room for {MAX_HEROES} heroes in all, counting those who have left it.")
    stayed = [corrected.heroes[places[at]] if at in places else hero for at, hero in enumerate(old.heroes)]
    arrived = [hero for at, hero in enumerate(corrected.heroes) if at not in places.values()]
    new = corrected.model_copy(update={"heroes": (*stayed, *arrived)})
    for name, count in Counter(hero.name for hero in new.heroes).items():
        if count > 1:
            raise WarCouncilError(f"{quoted(name)} is the name of a hero who has left this battle. Choose another.")
    # Arrivals have events of their own, and the start is past.
    compared = new.model_copy(update={"heroes": tuple(stayed), "start": old.start})
    if changes := differences(old, compared, kept | {"heroes": {at: at for at in range(len(stayed))}}):
        between.events.append(ev.Corrected(tuple(changes)))

    _check_held_gambits(between, new.known_gambits)
    between.scenario, between.gambits = new, {**between.gambits, **new.known_gambits}
    for side in range(len(SIDES)):
        _correct_army(between, side, old, kept[f"{SIDES[side]} champions"])
    _correct_plot(between, old, kept["events"])
    if move.renamed is not None:  # in older saves such events stopped waiting
        _skip_what_waited_for_the_departed(between, old, kept)
    for at, hero in enumerate(old.heroes):
        _correct_hero(between, at, hero, present=at in places)
    for at in range(len(old.heroes), len(new.heroes)):
        _admit(between, at)
    for at, hero in enumerate(new.heroes):
        if hero.group != (old.heroes[at].group if at < len(old.heroes) else ""):
            _follow_group(between, at)
    if any(now.break_point < was.break_point for was, now in zip(old.armies, new.armies, strict=True)):
        with between.in_the_engine() as battle:
            break_check(battle)


def _correct_army(between: BetweenTurns, side: int, old: BattleScenario, champions: Pairs) -> None:
    """Brings an army's state into line with the corrected scenario: each figure moves as far as the scenario's did."""
    was, now, state = old.armies[side], between.scenario.armies[side], between.state.armies[side]
    old_roster, roster = (champion_ids(each.roster(SIDES[side])) for each in (old, between.scenario))
    renamed = {old_roster[at]: roster[to] for at, to in champions.items()}
    seen = {renamed.get(id_) for id_ in state.champions + state.defeated}
    recruits = [id_ for id_ in roster[: len(now.champions)] if id_ not in seen]
    between.change_army(
        side,
        size=max(state.size + now.size - was.size, 1),
        fortifications=max(state.fortifications + now.fortifications - was.fortifications, 0),
        break_point=max(state.break_point + now.break_point - was.break_point, 1),
        champions=(*(renamed[id_] for id_ in state.champions if id_ in renamed), *recruits),
        defeated=tuple(renamed[id_] for id_ in state.defeated if id_ in renamed),
        driven_off=tuple(renamed[id_] for id_ in state.driven_off if id_ in renamed),
        **{
            key: getattr(now, key)
            for key in ("commander_killed", "commander_engagement")
            if getattr(now, key) != getattr(was, key)
        },
    )


def _check_held_gambits(between: BetweenTurns, corrected: Mapping[str, Gambit]) -> None:
    """Raises if a unit could not go on with a gambit as it has been corrected."""
    for unit in between.state.units:
        for id_ in unit.gambits:
            was = between.gambits[id_]
            now = corrected.get(id_, was)
            too_short = id_ == unit.mission and unit.mission_turn > len(now.stages)
            if too_short or (now.kind, now.mechanic) != (was.kind, was.mechanic):
                raise WarCouncilError(
                    f"{between.name(unit.members[0])} holds “{was.name}”. End it before changing it so."
                )


def _correct_plot(between: BetweenTurns, old: BattleScenario, kept: Pairs) -> None:
    """Follows renamed events in the lists of those that happened, were skipped or missed, and drops removed ones."""
    state, events = between.state, between.scenario.events
    renamed = {old.events[at].name: events[to].name for at, to in kept.items()}
    offer = renamed.get(state.offer or "")
    between.change(
        happened=tuple(renamed[name] for name in state.happened if name in renamed),
        skipped=tuple(renamed[name] for name in state.skipped if name in renamed),
        missed=tuple(renamed[name] for name in state.missed if name in renamed),
        offer=offer if any(event.offer and event.name == offer for event in events) else None,
    )


def _skip_what_waited_for_the_departed(between: BetweenTurns, old: BattleScenario, kept: Mapping[str, Pairs]) -> None:
    """Skips each event that waited on a hero who has left. With that condition gone, it would happen at once."""
    departed = {hero.name for at, hero in enumerate(old.heroes) if at not in kept["heroes"]}
    for at, to in sorted(kept["events"].items()):
        event, state = between.scenario.events[to], between.state
        lost = [each for each in references(old.events[at].when) if not value_at(event.when, each.path)]
        is_settled = event.name in (*state.happened, *state.skipped, *state.missed)
        if not is_settled and any(each.names.of_a_hero and each.name in departed for each in lost):
            skip(between, event.name)


def _correct_hero(between: BetweenTurns, hero: int, was: Hero, present: bool) -> None:
    """Brings a hero's state into line with their new figures. They keep their damage, and neither fall nor rise."""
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
    if not present and state.status in ("standing", "down"):  # one who has retired is gone already
        between.change_hero(hero, status="left")
        between.events.append(ev.HeroLeft(hero))
    elif present and state.status == "left":
        between.change_hero(hero, status="standing" if state.hit_points else "down")
        between.events.append(ev.HeroArrived(hero, 0))


def _admit(between: BetweenTurns, hero: int) -> None:
    """Brings a new hero into the battle, as a unit of their own."""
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
