"""Heroes joining and leaving groups between turns."""

from warcouncil.errors import WarCouncilError
from warcouncil.rules.battle.events import Regrouped
from warcouncil.rules.battle.snapshot import UnitState
from warcouncil.table.between_turns import BetweenTurns


def regroup(between: BetweenTurns, hero: int, join: int | None) -> None:
    """Moves a hero into the unit of the hero `join`, or into one of their own if that is None.

    What a group has won stays with it. The last one standing brings it along.
    """
    between.end_needless_escorts()
    state, heroes = between.state, between.scenario.heroes
    for mover in (hero,) if join is None else (hero, join):
        unit = state.unit_of(mover)
        if state.heroes[mover].status != "standing" or unit.mission or unit.sent_back:
            raise WarCouncilError(
                f"{between.name(mover)} cannot regroup while down, retired, on a mission or ordered to Reserves."
            )
    old = state.unit_of(hero)
    if join is None and len(old.members) == 1:
        raise WarCouncilError(f"{between.name(hero)} is in no group to leave.")
    if join is not None and (join in old.members or heroes[join].side != heroes[hero].side):
        raise WarCouncilError("A hero can join only another unit of their own side.")

    others = tuple(member for member in old.members if member != hero)
    if state.standing(old) == (hero,):
        mover_alone = old.model_copy(update={"members": (hero,)})
        left_behind = [UnitState(members=others, engagement=old.engagement)] if others else []
    else:
        mover_alone = UnitState(members=(hero,), engagement=old.engagement)
        left_behind = [old.model_copy(update={"members": others})]

    host = None if join is None else state.unit_of(join)
    untouched = [unit for unit in state.units if unit not in (old, host)]
    units = [*untouched, *left_behind, _merged(host, mover_alone) if host else mover_alone]
    between.change(units=tuple(sorted(units, key=lambda unit: unit.members)))
    between.events.append(Regrouped(hero, host.members if host else ()))


def _merged(host: UnitState, guest: UnitState) -> UnitState:
    """One unit with the members and the lasting gains of both, at the host's engagement."""
    return UnitState(
        members=tuple(sorted(host.members + guest.members)),
        engagement=host.engagement,
        held=tuple(dict.fromkeys(host.held + guest.held)),
        next_chart=host.next_chart + guest.next_chart,
        warriors=host.warriors + guest.warriors,
    )
