"""What the GM keeps from the players, and the copy of a scenario that has no trace of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar, cast

from warcouncil.scenario.armies import Champion
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import from_data
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.heroes import SIDES, Hero, Side
from warcouncil.scenario.plot.events import ScriptedEvent
from warcouncil.scenario.plot.milestones import Named, gambits_named, named
from warcouncil.scenario.plot.references import Reference, references
from warcouncil.scenario.plot.shown import shown_to_players

S = TypeVar("S", bound=BattleScenario | HarvestScenario)


@dataclass(frozen=True)
class Secrets:
    """Some of a scenario's things. A number is a place in its list, and for a champion in the side's `roster`."""

    events: frozenset[int] = frozenset()
    heroes: frozenset[int] = frozenset()
    gambits: frozenset[str] = frozenset()  # by id
    modifiers: frozenset[tuple[Side, int]] = frozenset()
    champions: frozenset[tuple[Side, int]] = frozenset()

    def __len__(self) -> int:
        return sum(map(len, (self.events, self.heroes, self.gambits, self.modifiers, self.champions)))

    def has(self, thing: Named) -> bool:
        match thing.kind:
            case "event":
                return thing.place in self.events
            case "hero":
                return thing.place in self.heroes
            case "mission" | "gambit":
                return thing.name in self.gambits
            case "champion":
                return (thing.side, thing.place) in self.champions


NO_SECRETS = Secrets()


@lru_cache(maxsize=32)  # a redraw asks several times
def secrets_of(scenario: BattleScenario, revealed: Secrets = NO_SECRETS) -> Secrets:
    """Everything that the players do not know, given what has been `revealed` at the table.

    That is whatever is marked secret, each event that names a secret, the champions that secret events add, and a
    gambit of the GM's own that is neither in the deck nor named by an event that they know.
    """
    secrets = _marked(scenario, revealed)
    while (wider := _spread(scenario, secrets, revealed)) != secrets:
        secrets = wider
    return replace(secrets, gambits=secrets.gambits | (_out_of_sight(scenario, secrets) - revealed.gambits))


def secrets_kept(scenario: BattleScenario) -> Secrets:
    """The secrets that the GM means to keep. An unmarked gambit that nothing uses is left out of links, but is none."""
    secrets = secrets_of(scenario)
    unused = _out_of_sight(scenario, NO_SECRETS) - _marked(scenario, NO_SECRETS).gambits
    return replace(secrets, gambits=secrets.gambits - unused)


def _marked(scenario: BattleScenario, revealed: Secrets) -> Secrets:
    def places(things: Iterable[Any]) -> frozenset[int]:
        return frozenset(place for place, thing in enumerate(things) if thing.secret)

    modifiers = frozenset((side, place) for side in SIDES for place in places(scenario.army(side).modifiers))
    champions = frozenset((side, place) for side in SIDES for place in places(scenario.roster(side)))
    return Secrets(
        events=places(scenario.events) - revealed.events,
        heroes=places(scenario.heroes) - revealed.heroes,
        gambits=frozenset(gambit.id for gambit in scenario.gambits if gambit.secret) - revealed.gambits,
        modifiers=modifiers - revealed.modifiers,
        champions=champions - revealed.champions,
    )


def _spread(scenario: BattleScenario, secrets: Secrets, revealed: Secrets) -> Secrets:
    """`secrets`, with the events that name one of them and the champions whom one of them adds."""
    events, champions = set(secrets.events), set(secrets.champions)
    for place, event in enumerate(scenario.events):
        added = {(side, at) for side in SIDES for at in scenario.roster_places(side, place)}
        if added & secrets.champions or _secret_references(scenario, event, secrets):
            events.add(place)
        if place in secrets.events:
            champions |= added
    return replace(
        secrets, events=frozenset(events) - revealed.events, champions=frozenset(champions) - revealed.champions
    )


def _secret_references(scenario: BattleScenario, event: ScriptedEvent, secrets: Secrets) -> list[Reference]:
    """The names in this event that are among the `secrets`."""
    return [reference for reference in references(event) if secrets.has(named(scenario, reference))]


def _out_of_sight(scenario: BattleScenario, secrets: Secrets) -> set[str]:
    """The ids of the GM's gambits that are neither in the deck nor named by an event that the players know."""
    unseen = {gambit.id for gambit in scenario.gambits} - {gambit.id for gambit in scenario.gambits_in_play}
    for place, event in enumerate(scenario.events):
        if place not in secrets.events:
            unseen -= gambits_named(scenario, event)
    return unseen


def for_players(scenario: S, revealed: Secrets = NO_SECRETS, *, with_lines: bool = False) -> S:
    """The scenario as far as the players know it: without its secrets, the GM's notes or the modifiers' labels.

    A champion keeps a name only if an event that the players know names them, or if they have been `revealed`.
    """
    known: BattleScenario | HarvestScenario = scenario
    if isinstance(scenario, BattleScenario):
        known = _without(scenario, secrets_of(scenario, revealed), revealed)
    return cast(S, from_data(shown_to_players(known, with_lines=with_lines)))


def _without(scenario: BattleScenario, secrets: Secrets, revealed: Secrets) -> BattleScenario:
    events = tuple(_known_events(scenario, secrets))
    awaited = {reference.name for event in events for reference in event.awaited}
    changes: dict[str, Any] = {"events": events, "heroes": _known_heroes(scenario, secrets)}
    for side in SIDES:
        army = scenario.army(side)
        modifiers = [each for at, each in enumerate(army.modifiers) if (side, at) not in secrets.modifiers]
        champions = _known_champions(scenario, side, secrets, revealed, awaited)
        changes[side] = army.model_copy(update={"modifiers": tuple(modifiers), "champions": tuple(champions)})
    return scenario.model_copy(update=changes | _known_gambits(scenario, secrets))


def _known_events(scenario: BattleScenario, secrets: Secrets) -> Iterator[ScriptedEvent]:
    """The events that the players know, without any name that is still secret."""
    for place, event in enumerate(scenario.events):
        if place in secrets.events:
            continue
        changes: dict[str, Any] = {}
        for side in SIDES:
            roster = scenario.roster(side)
            champions = [
                roster[at] for at in scenario.roster_places(side, place) if (side, at) not in secrets.champions
            ]
            changes[side] = event.on(side).model_copy(update={"champions": tuple(champions)})
        left_out = dict.fromkeys(_secret_references(scenario, event, secrets))
        yield event.with_names(left_out).model_copy(update=changes)


def _known_heroes(scenario: BattleScenario, secrets: Secrets) -> tuple[Hero, ...]:
    """The heroes whom the players know. A group of one is undone, as it would hint at a hidden companion."""
    heroes = [hero for place, hero in enumerate(scenario.heroes) if place not in secrets.heroes]
    members = Counter((hero.side, hero.group) for hero in heroes)
    return tuple(
        hero if members[hero.side, hero.group] > 1 else hero.model_copy(update={"group": ""}) for hero in heroes
    )


def _known_champions(
    scenario: BattleScenario, side: Side, secrets: Secrets, revealed: Secrets, awaited: set[str]
) -> Iterator[Champion]:
    aliases = (alias for number in count(1) if (alias := f"Champion {number}") not in awaited)
    for place, champion in enumerate(scenario.army(side).champions):
        if (side, place) in secrets.champions:
            continue
        if champion.name in awaited or (side, place) in revealed.champions:
            yield champion
        else:
            yield champion.model_copy(update={"name": next(aliases), "prize": "", "entrance": "", "fall": ""})


def _known_gambits(scenario: BattleScenario, secrets: Secrets) -> dict[str, Any]:
    """The scenario's `gambits`, `deck` and `weights`, without the secret gambits."""
    every = tuple(id_ for id_ in scenario.known_gambits if id_ not in secrets.gambits)
    deck = every if scenario.deck is None else tuple(id_ for id_ in scenario.deck if id_ in every)
    return {
        "gambits": tuple(gambit for gambit in scenario.gambits if gambit.id in every),
        "deck": None if deck == every else deck,  # a list of every gambit would show that one had been left off it
        "weights": {id_: weight for id_, weight in scenario.weights.items() if id_ in every},
    }
