"""Refuses a saved battle that no battle could have come to. A save may come from anyone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields

from warcouncil.errors import WarCouncilError
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.setup import champion_ids
from warcouncil.rules.battle.snapshot import Snapshot, UnitState
from warcouncil.scenario.armies import MAX_LIVES
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES
from warcouncil.table.game import Game, Turn
from warcouncil.table.hero_ids import heroes_in
from warcouncil.text import quoted

_GAMBIT_FIELDS = ("gambit", "drawn")
_MOST_CARDS = 64  # a set of gambits is one machine word


def check_game(game: Game) -> None:
    """Raises, naming the turn and the cause, if any snapshot or event is impossible."""
    gambits = {**game.saved_gambits, **game.scenario.known_gambits}
    _refuse(_snapshot_faults(game.start, 0, game.scenario, gambits), "at its start")
    for number, (before, turn) in enumerate(zip(game.timeline, game.turns, strict=False), 1):
        gambits |= turn.scenario.known_gambits
        _refuse(_snapshot_faults(turn.snapshot, number, turn.scenario, gambits), f"after turn {number}")
        _refuse(_story_faults(before, turn, gambits), f"in turn {number}")


def _refuse(faults: Iterator[str], place: str) -> None:
    if fault := next(faults, None):
        raise WarCouncilError(f"This saved battle is impossible {place}: {fault}.")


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
        for id_, lives in Counter(army.driven_off).items():
            if id_ not in army.champions + army.defeated or lives >= MAX_LIVES:
                yield f"the champion {quoted(id_)} cannot have been driven off so often"
        held = [id_ for unit in snapshot.units if scenario.heroes[unit.members[0]].side == side for id_ in unit.gambits]
        if army.relic_bonus != sum(gambits[id_].special.break_point for id_ in held if id_ in gambits):
            yield "an army's break point counts a relic that its heroes do not carry"
        if sum(abs(bonus.value) for bonus in army.lasting) > 10_000:
            yield "an army's bonuses are too large"
    offers = {event.name for event in scenario.events if event.offer}
    if {*snapshot.happened, *snapshot.skipped, *snapshot.missed} - {event.name for event in scenario.events}:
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
    if len({*scenario.known_gambits, *snapshot.gambits}) > _MOST_CARDS:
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


def _story_faults(before: Snapshot, turn: Turn, gambits: Mapping[str, Gambit]) -> Iterator[str]:
    events, heroes = turn.events, len(turn.snapshot.heroes)
    markers = [event for event in events if isinstance(event, ev.TurnBegan | ev.TurnEnded)]
    if markers != [ev.TurnBegan(turn.snapshot.turn), ev.TurnEnded()] or events[-1] != ev.TurnEnded():
        yield "its story does not have the turn's beginning and end"
    if [event.side for event in events if isinstance(event, ev.ArmyRolled)] != [0, 1]:
        yield "the armies do not each roll once"
    if heroes < len(before.heroes):
        yield "a hero has vanished"
    if any(hero >= heroes for hero in turn.kept_orders):
        yield "it has orders for a hero who is not in the battle"
    moves = [event for event in events if isinstance(event, ev.TrackMoved)]
    if [before.track, *(move.after for move in moves)] != [*(move.before for move in moves), turn.snapshot.track]:
        yield "the track is not where its story leaves it"
    if (before.winner or before.truce) and not any(move.cause == "ruling" for move in moves):
        yield "the battle had already ended"
    for event in events:
        if any(hero >= heroes for hero in heroes_in(event)):
            yield "its story names a hero who is not in the battle"
        if any(id_ not in gambits for id_ in gambits_in(event)):
            yield "its story names a gambit that it does not hold"


def gambits_in(event: ev.Event) -> Iterator[str]:
    """The id of every gambit that the event names."""
    return (getattr(event, field.name) for field in fields(event) if field.name in _GAMBIT_FIELDS)
