"""What the players know of a battle at the table. A secret is out once it has happened, applied, acted or been met."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from warcouncil.lazy import cached_property
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.bonuses import Items, Source
from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.setup import champion_ids
from warcouncil.rules.battle.snapshot import ArmyState, Snapshot, UnitState
from warcouncil.scenario.armies import Modifier
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.effects import NO_EFFECT, Effect
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.milestones import nameable
from warcouncil.scenario.plot.references import references, with_names
from warcouncil.scenario.plot.secrets import Secrets, for_players, secrets_of
from warcouncil.table import questions as q
from warcouncil.table.hero_ids import heroes_in, renumbered
from warcouncil.table.saves.checking import gambits_in

T = TypeVar("T")

# Players see these as they are. A kind of event that is neither here nor in `_event` is kept from them.
PUBLIC_EVENTS = (
    ev.TurnBegan, ev.TurnEnded, ev.Retired, ev.SlotSpent, ev.TrackMoved, ev.Broke, ev.EventHappened, ev.CommanderKilled,
    ev.Absent, ev.ChartRolled, ev.GambitOffered, ev.SaveRolled, ev.ShotTaken, ev.FeatTried, ev.WarriorsJoined,
    ev.GambleRolled, ev.ChartBonusGained, ev.Healed, ev.Hurt, ev.Fought, ev.FightRefused, ev.ReputationEarned,
    ev.RewardShared, ev.DeedsDone, ev.PrizeWon, ev.GambitEnded, ev.RelicLost, ev.HitPointsSet, ev.ReputationSet,
    ev.CommanderMoved, ev.WarriorsLost, ev.RelicRecovered, ev.HandedOff, ev.Regrouped, ev.HeroArrived, ev.HeroLeft,
    ev.Surrendered, ev.TruceCalled, ev.Tended, ev.DrivenOff,
)  # fmt: skip


@dataclass(frozen=True)
class PlayersKnowledge:
    """The GM's record and question, with every secret taken out. Its heroes are numbered without the hidden ones."""

    true_record: Record
    true_question: q.TableQuestion | None

    @cached_property
    def revealed(self) -> Secrets:
        """All that has come into the open so far, whether or not it was ever secret."""
        scenario, events = self.true_record.scenario, self.true_record.events
        acted = {
            hero for event in events if isinstance(event, ev.ChartRolled | ev.Retired) for hero in heroes_in(event)
        }
        offered = {event.gambit for event in events if isinstance(event, ev.GambitOffered)}
        met = {(1 - event.side, event.foe) for event in events if isinstance(event, ev.Fought | ev.FightRefused)}
        if isinstance(question := self.true_question, q.AskGambit):
            offered.add(question.gambit.id)
        elif isinstance(question, q.AskFight):
            met.add((1 - SIDES.index(scenario.heroes[question.who[0]].side), question.foe))
        happened = self.true_record.latest.happened
        return Secrets(
            events=frozenset(at for at, event in enumerate(scenario.events) if event.name in happened),
            heroes=frozenset(acted),
            gambits=frozenset(offered),
            modifiers=frozenset(
                (side, at)
                for place, side in enumerate(SIDES)
                for at, modifier in enumerate(scenario.army(side).modifiers)
                if self._has_applied(place, modifier)
            ),
            champions=frozenset((SIDES[side], at) for side, name in met for at in self._champions_met(side, name)),
        )

    @cached_property
    def hidden(self) -> Secrets:
        """The secrets that the players still do not know."""
        return secrets_of(self.true_record.scenario, self.revealed)

    @cached_property
    def heroes(self) -> tuple[int, ...]:
        """For each hero whom the players know, their place in the GM's scenario."""
        return tuple(at for at in range(len(self.true_record.scenario.heroes)) if at not in self.hidden.heroes)

    @cached_property
    def scenario(self) -> BattleScenario:
        return for_players(self.true_record.scenario, self.revealed, with_lines=True)

    @cached_property
    def record(self) -> Record:
        true = self.true_record
        events = tuple(filter(None, self._events))
        gambits = self.scenario.known_gambits | {
            id_: true.gambits[id_] for event in events for id_ in gambits_in(event)
        }
        timeline = tuple(map(self._snapshot, true.timeline))
        return Record(self.scenario, gambits, events, timeline, self._snapshot(true.latest), true.is_over)

    def events_known_of(self, first: int) -> int:
        """How many of the `first` so many events of the GM's record are in the players'."""
        return sum(event is not None for event in self._events[:first])

    @cached_property
    def _events(self) -> list[ev.Event | None]:
        return [self._event(event) for event in self.true_record.events]

    @cached_property
    def question(self) -> q.TableQuestion | None:
        """The question as the players see it. None if the battle is over, or waits for something of the GM's alone."""
        match question := self.true_question:
            case q.AskOrders(units):
                return q.AskOrders(tuple(known for unit in units if (known := self._orders(unit))))
            case q.AskDice() if question.hero is None:
                return replace(question, bonuses=())
            case q.AskWhoActs(waiting):
                return q.AskWhoActs(tuple(filter(None, map(self._known, waiting))))
            case q.AskGambit():
                return self.in_their_terms(replace(question, swaps=()))
        return self.in_their_terms(question) if question else None

    def in_their_terms(self, thing: T) -> T | None:
        """An event, question or move with its heroes numbered as the players know them, or None if one is hidden."""
        if self.hidden.heroes.intersection(heroes_in(thing)):
            return None
        return renumbered(thing, self.heroes.index)

    def knows(self, side: int, modifier: Modifier) -> bool:
        """Whether the players know of this modifier of this side's: it is not secret, or it has counted in a roll."""
        return not modifier.secret or self._has_applied(side, modifier)

    def _has_applied(self, side: int, modifier: Modifier) -> bool:
        """Whether the modifier has counted in a roll. It is known by value and turn, as its label may be corrected."""
        return any(map(modifier.applies, self._turns_added.get((side, modifier.value), ())))

    @cached_property
    def _turns_added(self) -> dict[tuple[int, int], set[int]]:
        """For a side and a value, the turns in which a modifier of the GM's added that to its roll."""
        turns: dict[tuple[int, int], set[int]] = {}
        for turn, events in enumerate(self.true_record.events_by_turn, 1):
            for roll in (event for event in events if isinstance(event, ev.ArmyRolled)):
                for item in roll.bonuses:
                    if item.source is Source.GM:
                        turns.setdefault((roll.side, item.value), set()).add(turn)
        return turns

    def _champions_met(self, side: int, name: str) -> list[int]:
        """The places of those who may have been the champion of this name in a FIGHT. A secret one comes last."""
        roster, army = self.true_record.scenario.roster(SIDES[side]), self.true_record.latest.armies[side]
        ids = champion_ids(roster)
        namesakes = [
            at for at, each in enumerate(roster) if each.name == name and ids[at] in army.champions + army.defeated
        ]
        beaten = army.defeated + army.driven_off
        return [at for at in namesakes if not roster[at].secret or ids[at] in beaten] or namesakes[:1]

    def _known(self, heroes: Iterable[int]) -> tuple[int, ...]:
        """The players' numbers for those of these heroes whom they know."""
        return tuple(self.heroes.index(hero) for hero in heroes if hero in self.heroes)

    def _event(self, event: ev.Event) -> ev.Event | None:
        """The event as the players may see it, or None if they may not."""
        match event:
            case ev.ArmyRolled():
                return replace(event, bonuses=unlabelled(event.bonuses))
            case ev.EffectApplied(source, name, effect):
                if (known := self._effect(effect)) == NO_EFFECT:
                    return None  # an effect that seems to do nothing would hint at a secret
                return ev.EffectApplied(source, "" if source is Source.GM else name, known)
            case ev.ModifierAdded(side, modifier) if self.knows(side, modifier):
                return ev.ModifierAdded(side, _bare(modifier))
            case ev.ChampionRemoved(side, champion) if champion in self._champion_ids[side].values():
                return event
            case ev.ChanceRolled(name, happens=happens) if name in self._open_events or (happens and self._has(name)):
                return event
        return self.in_their_terms(event) if isinstance(event, PUBLIC_EVENTS) else None

    def _has(self, event: str) -> bool:
        return any(known.name == event for known in self.scenario.events)

    @cached_property
    def _open_events(self) -> set[str]:
        """The names of the events that the players know, but for those that they learned of only as they happened."""
        return {event.name for event in self.true_record.scenario.events if not event.secret and self._has(event.name)}

    def _effect(self, effect: Effect) -> Effect:
        """The effect without the champions and names that the players do not know."""
        known = {champion.name for side in SIDES for champion in self.scenario.roster(side)}
        changes: dict[str, Any] = {}
        for side in SIDES:
            champions = [
                each.model_copy(update={"secret": False}) for each in effect.on(side).champions if each.name in known
            ]
            changes[side] = effect.on(side).model_copy(update={"champions": tuple(champions)})
        strangers = [
            reference
            for reference in references(effect)
            if all(each.name != reference.name for each in nameable(self.scenario, reference.names))
        ]
        return with_names(effect.model_copy(update=changes), dict.fromkeys(strangers))

    @cached_property
    def _champion_ids(self) -> list[dict[str, str]]:
        """For each side, what the players call each champion whom they know of, by the champion's true id."""
        found = []
        for side in SIDES:
            true_ids = champion_ids(self.true_record.scenario.roster(side))
            known_ids = [id_ for at, id_ in enumerate(true_ids) if (side, at) not in self.hidden.champions]
            found.append(dict(zip(known_ids, champion_ids(self.scenario.roster(side)), strict=False)))
        return found

    def _snapshot(self, state: Snapshot) -> Snapshot:
        offers = {event.name for event in self.scenario.events if event.offer}
        return Snapshot(
            turn=state.turn,
            track=state.track,
            last_winner=state.last_winner,
            winner=state.winner,
            truce=state.truce,
            armies=(self._army(0, state.armies[0]), self._army(1, state.armies[1])),
            heroes=tuple(hero for at, hero in enumerate(state.heroes) if at in self.heroes),
            units=tuple(self._unit(unit) for unit in state.units if self._known(unit.members)),
            happened=state.happened,
            missed=tuple(name for name in state.missed if name in self._open_events),
            missions_done=state.missions_done,
            offer=state.offer if state.offer in offers else None,
        )

    def _army(self, side: int, army: ArmyState) -> ArmyState:
        called = self._champion_ids[side]
        lasting = (each.model_copy(update={"name": ""}) if each.source is Source.GM else each for each in army.lasting)
        changes = {
            "champions": tuple(called[id_] for id_ in army.champions if id_ in called),
            "defeated": tuple(called[id_] for id_ in army.defeated if id_ in called),
            "driven_off": tuple(called[id_] for id_ in army.driven_off if id_ in called),
            "modifiers": tuple(_bare(modifier) for modifier in army.modifiers if self.knows(side, modifier)),
            "lasting": tuple(lasting),
        }
        return army.model_copy(update=changes)

    def _unit(self, unit: UnitState) -> UnitState:
        bearer = self.heroes.index(unit.bearer) if unit.bearer in self.heroes else None
        return unit.model_copy(update={"members": self._known(unit.members), "bearer": bearer})

    def _orders(self, unit: q.UnitOrders) -> q.UnitOrders | None:
        heroes = tuple(known for each in unit.heroes if (known := self.in_their_terms(each)))
        if not heroes:
            return None
        order, *legal = (move.model_copy(update={"hero": heroes[0].hero}) for move in (unit.order, *unit.legal))
        return replace(unit, heroes=heroes, legal=tuple(legal), order=order)


def unlabelled(items: Items) -> Items:
    """The bonuses without the GM's labels."""
    return tuple(item._replace(name="") if item.source is Source.GM else item for item in items)


def _bare(modifier: Modifier) -> Modifier:
    return modifier.model_copy(update={"label": "", "secret": False})
