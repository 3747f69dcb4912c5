"""The next battle of a war: what the one just ended hands on to it."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.rules.battle.lanes import ALLIES, ENEMY
from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.setup import champion_ids
from warcouncil.scenario.armies import MAX_CHAMPIONS, MAX_FORTIFICATIONS, MAX_SIZE, Army, Champion
from warcouncil.scenario.battle import BattleScenario, Start
from warcouncil.scenario.heroes import MAX_HEROES, MAX_RENOWN, SIDES, Hero
from warcouncil.scenario.identity import History, Pairs, counterparts, matched, place_of
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.scenario.slots import still_held
from warcouncil.text import quoted

Rest = Literal["none", "short", "long"]
RESTS: tuple[Rest, ...] = get_args(Rest)


def next_battle(record: Record, into: BattleScenario | None = None, rest: Rest = "none") -> BattleScenario:
    """The scenario `into`, or the same again, with this battle's wounds, spent slots and healing, renown and losses.

    Heroes, armies and champions are matched by name. A scenario with no allied heroes is given this battle's.
    """
    if not record.is_over:
        raise WarCouncilError("This battle is still being fought. End it first, and then continue the war.")
    if rest not in RESTS:
        raise WarCouncilError(f"There is no {quoted(rest)} rest. {nearest(rest, RESTS)}")
    if into is None or into == record.scenario:
        into = _same_field(record)
    else:
        into = _without_the_defeated(record, _with_a_party(record, into))
    heroes = list(into.heroes)
    for place, before in _heroes_before(record, into).items():
        heroes[place] = _veteran(record, before, heroes[place], rest)
    changes: dict[str, Any] = {"heroes": heroes}
    for side, before in _sides_before(record, into).items():
        changes[SIDES[side]] = _survivors(record, before, into.armies[side])
    return BattleScenario.model_validate(into.model_dump() | _dumped(changes))


class LeftBehind(NamedTuple):
    """The names, from the battle just ended, that the next scenario lacks. Nothing of theirs is carried over."""

    heroes: list[str]
    armies: list[str]


def left_behind(record: Record, into: BattleScenario) -> LeftBehind:
    into = _with_a_party(record, into)
    heroes, armies = _heroes_before(record, into).values(), _sides_before(record, into).values()
    return LeftBehind(
        [hero.name for place, hero in enumerate(record.scenario.heroes) if place not in heroes],
        [army.name for side, army in enumerate(record.scenario.armies) if side not in armies],
    )


def _dumped(changes: dict[str, Any]) -> dict[str, Any]:
    """Models as plain data, so that they are checked again."""
    return {
        key: [each.model_dump() for each in value] if isinstance(value, list) else value.model_dump()
        for key, value in changes.items()
    }


def _heroes_before(record: Record, into: BattleScenario) -> Pairs:
    """For each hero of the next battle who was in the one just ended, their place in that."""
    # A saved battle has no history, and must hand on the same as one that is still in memory.
    return counterparts(into, record.scenario.with_history(History()))["heroes"]


def _champions(record: Record, side: int, ids: Sequence[str]) -> list[Champion]:
    roster = record.scenario.roster(SIDES[side])
    return [champion for id_, champion in zip(champion_ids(roster), roster, strict=True) if id_ in ids]


def _same_field(record: Record) -> BattleScenario:
    """The scenario with no events and no head start, and with its fortifications and champions as they ended."""
    changes: dict[str, Any] = {"events": (), "start": Start()}
    for side, ended in enumerate(record.latest.armies):
        as_ended = {
            "fortifications": min(ended.fortifications, MAX_FORTIFICATIONS),
            "champions": tuple(_champions(record, side, ended.champions)[:MAX_CHAMPIONS]),
        }
        changes[SIDES[side]] = record.scenario.armies[side].model_copy(update=as_ended)
    return record.scenario.model_copy(update=changes)


def _with_a_party(record: Record, into: BattleScenario) -> BattleScenario:
    if any(hero.side == "allies" for hero in into.heroes):
        return into
    there = _heroes_before(record, into).values()
    party = [hero for at, hero in enumerate(record.scenario.heroes) if hero.side == "allies" and at not in there]
    return into.model_copy(update={"heroes": (*party[: MAX_HEROES - len(into.heroes)], *into.heroes)})


def _veteran(record: Record, place: int, hero: Hero, rest: Rest) -> Hero:
    """The hero, who had this place in the battle just ended, with what they have left after this rest."""
    began, ended = record.scenario.heroes[place], record.latest.heroes[place]
    wounds, spent = max(began.hit_points - ended.hit_points, 0), (*began.spent_slots, *ended.spent_slots)
    spent_healing = min(began.spent_healing + ended.spent_healing, hero.healing)
    if rest == "short":
        wounds -= wounds // 2
    elif rest == "long":
        wounds, spent, spent_healing = 0, (), 0
    carried = {
        "wounds": wounds,
        "spent_slots": tuple(still_held(spent, hero.spell_slots)),
        "spent_healing": spent_healing,
        "renown": min(began.renown + ended.reputation, MAX_RENOWN),
    }
    return hero.model_copy(update=carried)


def _sides_before(record: Record, into: BattleScenario) -> Pairs:
    """For each army of the next battle that was in the one just ended, the side that it fought on there."""
    return matched([army.name for army in into.armies], [army.name for army in record.scenario.armies])


def _survivors(record: Record, side: int, army: Army) -> Army:
    """The army with the size that this side has left, and a successor if it still names a commander who died."""
    changes: dict[str, Any] = {"size": min(record.losses[side].left, MAX_SIZE)}
    same_commander = army.commander in ("", record.scenario.armies[side].commander)
    if record.latest.armies[side].commander_killed and same_commander:
        changes |= {"commander": "", "leader": 0, "commander_killed": False}
    return army.model_copy(update=changes)


def _without_the_defeated(record: Record, into: BattleScenario) -> BattleScenario:
    """Takes one champion from the armies or the events for each of that name who was defeated."""
    unmatched = [
        champion
        for side in (ALLIES, ENEMY)
        for champion in _champions(record, side, record.latest.armies[side].defeated)
    ]
    gone: set[str] = set()

    def without(army: Any) -> Any:
        left = []
        for champion in army.champions:
            if (place := place_of(champion.name, unmatched)) is None:
                left.append(champion)
            else:
                del unmatched[place]
                gone.add(champion.name)
        return army.model_copy(update={"champions": tuple(left)})

    # The enemy goes first, as it is mostly their champions who fall.
    armies = {side: without(into.army(side)) for side in reversed(SIDES)}
    events = [event.model_copy(update={side: without(event.on(side)) for side in SIDES}) for event in into.events]
    return into.model_copy(update=armies | {"events": _events_given(gone, events)})


def _events_given(done: set[str], events: list[ScriptedEvent]) -> tuple[ScriptedEvent, ...]:
    """The events as they are if the things named in `done` are done from the start: some stop waiting, and some go."""
    never: set[str] = set()
    while ruled_out := [each for each in events if done & set(each.when.unless) or never & set(each.when.after)]:
        for event in ruled_out:
            events.remove(event)
            never |= {event.name, *(champion.name for army in event.armies for champion in army.champions)}
    settled = done | never
    return tuple(
        event.with_names({awaited: None for awaited in event.awaited if awaited.name in settled}) for event in events
    )
