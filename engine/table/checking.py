"""Refuses a saved battle that no battle could have come to. A save may come from anyone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields

from warcouncil.battle import events as ev
from warcouncil.battle.setup import champion_ids
from warcouncil.battle.snapshot import Snapshot, UnitState
from warcouncil.errors import WarCouncilError
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES
from warcouncil.table.game import Game
from warcouncil.table.hero_ids import heroes_in
from warcouncil.text import quoted

_GAMBIT_FIELDS = ("gambit", "drawn")
_MOST_CARDS = 64  # a set of gambits is one machine word


def check_game(game: Game) -> None:
    """Raises, naming the turn and the cause, if any snapshot or event is impossible."""
    gambits = game.last_turns_end().gambits
    scenarios = [game.scenario, *(turn.scenario for turn in game.turns)]
    for number, (scenario, snapshot) in enumerate(zip(scenarios, game.timeline, strict=True)):
        faults = [*_snapshot_faults(snapshot, number, scenario, {**gambits, **scenario.known_gambits})]
        if number:
            faults += _event_faults(game.turns[number - 1].events, number, len(scenario.heroes), gambits)
            if len(scenario.heroes) < len(scenarios[number - 1].heroes):
                faults.append("a hero has vanished from the scenario")
        if faults:
            place = f"after turn {number}" if number else "at its start"
            raise WarCouncilError(f"This saved battle is impossible {place}: {faults[0]}.")


def _snapshot_faults(
    snapshot: Snapshot, turn: int, scenario: BattleScenario, gambits: Mapping[str, Gambit]
) -> Iterator[str]:
    if snapshot.turn != turn:
        yield f"it says that it is turn {snapshot.turn}"
    listed = sorted(hero for unit in snapshot.units for hero in unit.members)
    if len(snapshot.heroes) != len(scenario.heroes) or listed != list(range(len(scenario.heroes))):
        yield "its heroes are not the scenario's, each in one unit"
        return
    allies, enemy = snapshot.break_points
    if not snapshot.winner and not -allies < snapshot.track < enemy:
        yield f"the track is at {snapshot.track}, but no army has broken"
    for side, army in zip(SIDES, snapshot.armies, strict=True):
        if unknown := Counter(army.champions + army.defeated) - Counter(champion_ids(scenario.roster(side))):
            yield f"the champion {quoted(next(iter(unknown)))} is not in the scenario, or is there twice"
        if sum(abs(bonus.value) for bonus in army.lasting) > 10_000:
            yield "an army's bonuses are too large"
    offers = {event.name for event in scenario.events if event.offer}
    if {*snapshot.happened, *snapshot.skipped} - {event.name for event in scenario.events}:
        yield "it names an event that is not in the scenario"
    if snapshot.offer and snapshot.offer not in offers:
        yield f"{quoted(snapshot.offer)} has no gambit to offer"
    for hero, state in zip(scenario.heroes, snapshot.heroes, strict=True):
        if state.hit_points > hero.hit_points:
            yield f"{quoted(hero.name)} has {state.hit_points} hit points, of at most {hero.hit_points}"
        if state.status != "left" and (state.status == "down") != (state.hit_points == 0):
            yield f"{quoted(hero.name)} is {state.status} on {state.hit_points} hit points"
        if Counter(state.spent_slots) - Counter(hero.unspent_slots):
            yield f"{quoted(hero.name)} has spent spell slots that they never had"
    for unit in snapshot.units:
        name = quoted(scenario.heroes[unit.members[0]].name)
        yield from (f"the unit of {name} {fault}" for fault in _unit_faults(unit, scenario, gambits))
    if len({*scenario.known_gambits, *(id_ for unit in snapshot.units for id_ in unit.gambits)}) > _MOST_CARDS:
        yield "it has too many gambits"


def _unit_faults(unit: UnitState, scenario: BattleScenario, gambits: Mapping[str, Gambit]) -> Iterator[str]:
    if len({scenario.heroes[hero].side for hero in unit.members}) > 1:
        yield "has heroes of both sides"
    if unit.bearer is not None and unit.bearer not in unit.members:
        yield "has a relic whose bearer is not in it"
    for id_ in unit.gambits:
        if id_ not in gambits or gambits[id_].kind != ("mission" if id_ == unit.mission else "lasting"):
            yield f"holds {quoted(id_)}, which is no such gambit"
            return
    if unit.mission_turn > (len(gambits[unit.mission].stages) if unit.mission else 0):
        yield "is past the last turn of its mission"
    if unit.mission and unit.sent_back:
        yield "is both on a mission and sent back to Reserves"


def _event_faults(events: tuple[ev.Event, ...], turn: int, heroes: int, gambits: Mapping[str, Gambit]) -> Iterator[str]:
    markers = [event for event in events if isinstance(event, ev.TurnBegan | ev.TurnEnded)]
    if markers != [ev.TurnBegan(turn), ev.TurnEnded()] or events[-1] != ev.TurnEnded():
        yield "its story does not have the turn's beginning and end"
    for event in events:
        if any(hero >= heroes for hero in heroes_in(event)):
            yield "its story names a hero who is not in the battle"
        if any(id_ not in gambits for id_ in gambits_in(event)):
            yield "its story names a gambit that it does not hold"


def gambits_in(event: ev.Event) -> Iterator[str]:
    """The id of every gambit that the event names."""
    return (getattr(event, field.name) for field in fields(event) if field.name in _GAMBIT_FIELDS)
