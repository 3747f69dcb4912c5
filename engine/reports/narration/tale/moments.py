"""The moments of a battle that are worth telling, each with what it did to the odds or to a hero.

They are read from the record alone, so they can be found for a battle under way and for the players' copy of one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from warcouncil.reports.narration.tale import phrasings as words
from warcouncil.reports.narration.tale.phrasings import Telling
from warcouncil.reports.narration.tale.weighing import A_FALL, Scales, fate
from warcouncil.reports.words import lines, names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import FightKind
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.effects import ArmyEffect, Effect
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.standard import standard_gambits
from warcouncil.text import capitalised

E = TypeVar("E", bound=ev.Event)

_HEAVY_WOUND, _NEARLY_DOWN = 0.25, 0.2  # shares of a hero's hit points
_OUT_OF_THE_BATTLE = A_FALL / 2  # to a hero's fate: retiring, arriving or leaving


@dataclass(frozen=True, eq=False)
class Moment:
    """One thing that may be told: when it happened, to whom, how much it mattered, and the ways to say it."""

    turn: int  # what happens between two turns belongs to the later
    telling: Telling
    side: int = 0  # of the heroes or the army that it is about
    who: tuple[int, ...] = ()
    swing: float = 0  # how far it moved the allies' chance
    fate: float = 0  # how much it did to a hero, on the same scale
    blanks: dict[str, str] = field(default_factory=dict)  # what goes into the telling's templates
    before_the_armies: bool = False
    between_turns: bool = False
    # The rest are for the GM's own words.
    quotation: str = ""  # a scripted event's text, which is set apart
    entrance: str = ""  # of the champion who is met, or the scene of the mission that is taken up
    is_first_meeting: bool = False  # with that champion or mission
    line: str = ""  # in place of the telling

    @property
    def weight(self) -> float:
        return abs(self.swing) + self.fate

    @property
    def is_scripted(self) -> bool:
        return self.telling in (words.SCRIPTED, words.SCRIPTED_SCENE)

    @property
    def is_news(self) -> bool:
        """Whether the table should hear of it as it happens, however little it moved."""
        return self.telling in words.TAKEN_UP.values() or bool(self.is_first_meeting and self.entrance)

    @property
    def mark(self) -> str:
        return capitalised(self.telling.mark.format_map(self.blanks))

    @property
    def deed(self) -> str:
        return self.telling.deed.format_map(self.blanks)


def moments(record: Record) -> list[Moment]:
    """Every moment of the battle so far, in the order that they happened."""
    return [moment for turn in range(1, len(record.events_by_turn) + 1) for moment in moments_of_turn(record, turn)]


def moments_of_turn(record: Record, turn: int) -> list[Moment]:
    return list(_MomentFinder(record, turn).moments())


def of_kind(kind: type[E], events: Sequence[ev.Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _is_standard(gambit: Gambit) -> bool:
    """Whether the gambit is a standard one with its name and scene unchanged, so that the tale's own words fit it."""
    return any((gambit.id, gambit.name, gambit.text) == (card.id, card.name, card.text) for card in standard_gambits())


class _MomentFinder:
    """Finds the moments among one turn's events."""

    def __init__(self, record: Record, turn: int) -> None:
        self.record, self.scenario, self.turn = record, record.scenario, turn
        self.events, self.scales = record.events_by_turn[turn - 1], Scales(record, turn)
        self.has_begun = self.armies_have_rolled = False

    def moments(self) -> Iterator[Moment]:
        for place, event in enumerate(self.events):
            if isinstance(event, ev.TurnBegan):
                self.has_begun = True
            elif isinstance(event, ev.TrackMoved) and event.cause == "roll":
                self.armies_have_rolled = True
                yield from self._armies(event)
            elif isinstance(event, ev.ChartRolled):
                yield from self._action(event, self._until_the_next_unit(place))
            else:
                yield from self._by_itself(event, self.events[place + 1 :])
            self.scales.follow(event)

    def _until_the_next_unit(self, place: int) -> Sequence[ev.Event]:
        following = self.events[place + 1 :]
        end = next((at for at, event in enumerate(following) if isinstance(event, ev.ChartRolled)), len(following))
        return following[:end]

    def _side(self, who: Sequence[int]) -> int:
        return SIDES.index(self.scenario.heroes[who[0]].side)

    def _moment(
        self, telling: Telling, who: Sequence[int] = (), swing: float = 0, fate: float = 0, side: int = 0, **blanks: str
    ) -> Moment:
        """A moment about these heroes or, with none, about this side."""
        scenario, side = self.scenario, self._side(who) if who else side
        usual = {
            "who": names.heroes(scenario, who),
            "army": names.army(scenario, side),
            "other": names.army(scenario, 1 - side),
            "own_commander": names.mid_sentence(names.commander(scenario, side)),
            "commander": names.mid_sentence(names.commander(scenario, 1 - side)),
            "general": names.mid_sentence(scenario.armies[1 - side].commander) or "the commander",
        }
        early, between_turns = not self.armies_have_rolled, not self.has_begun
        return Moment(self.turn, telling, side, tuple(who), swing, fate, usual | blanks, early, between_turns)

    def _armies(self, moved: ev.TrackMoved) -> Iterator[Moment]:
        """The moment of the armies' roll, and one for an army whose bonus for Deeds won it more points."""
        yield self._moment(words.ARMIES_ROLLED, swing=self.scales.of_the_roll(moved))
        side = 0 if moved.points > 0 else 1
        if moved.points and (swing := self.scales.of_deeds(side)):
            yield self._moment(words.DEEDS_TIPPED_IT, swing=swing, side=side)

    def _action(self, rolled: ev.ChartRolled, events: Sequence[ev.Event]) -> Iterator[Moment]:
        """The moments of one unit's action: its gambit, its FIGHT or else its wounds in the ranks, and who fell."""
        fights = of_kind(ev.Fought, events)
        for offered in of_kind(ev.GambitOffered, events):
            if offered.accepted:
                yield from self._gambit_taken(offered, events)
        fallen = [hurt.hero for hurt in of_kind(ev.Hurt, events) if hurt.left == 0]
        for fight in fights:
            moment = self._fight(fight, events[events.index(fight) + 1 :], fallen)
            yield moment
            if moment.fate >= A_FALL:
                fallen = [hero for hero in fallen if hero not in fight.who]
        for refusal in of_kind(ev.FightRefused, events):
            swing, foe = self.scales.of_the_next_roll(refusal.side, -1), self._foe(refusal)
            yield self._meeting(self._moment(words.REFUSED, refusal.who, swing, foe=foe), refusal)
        if fallen:
            yield self._moment(words.FELL[rolled.engagement], fallen, fate=A_FALL)
        elif not fights:
            yield from self._wounds(events)

    def _gambit_taken(self, offered: ev.GambitOffered, events: Sequence[ev.Event]) -> Iterator[Moment]:
        gambit = self.record.gambits[offered.gambit]
        for shot in of_kind(ev.ShotTaken, events):
            if shot.hit:
                yield self._moment(
                    words.SHOT_HIT, [shot.hero], self.scales.of_the_next_roll(self._side([shot.hero]), 1)
                )
        if not _is_standard(gambit) and gambit.kind == "mission":
            yield replace(self._moment(words.TOOK_UP, offered.who), entrance=gambit.text, is_first_meeting=True)
        elif _is_standard(gambit) and gambit.id in words.TAKEN_UP:
            morale = {SIDES[self._side(offered.who)]: ArmyEffect(break_point=gambit.special.break_point)}
            yield self._moment(
                words.TAKEN_UP[gambit.id], offered.who, self.scales.of_an_effect(Effect.model_validate(morale))
            )

    def _fate(self, hero: int, events: Sequence[ev.Event]) -> float:
        """How much the wounds among these events mattered to the hero."""
        wounds = [hurt for hurt in of_kind(ev.Hurt, events) if hurt.hero == hero]
        if not wounds:
            return 0
        return fate(self.scenario.heroes[hero].hit_points, wounds[0].left + wounds[0].lost, wounds[-1].left)

    def _foe(self, met: ev.Fought | ev.FightRefused) -> str:
        nameless = "an enemy champion" if met.side == 0 else f"a champion of {names.army(self.scenario, 0)}"
        return names.champion(met.foe) or nameless

    def _meeting(self, moment: Moment, met: ev.Fought | ev.FightRefused) -> Moment:
        is_first = lines.first_meeting(self.record, met.foe) is met
        return replace(moment, entrance=lines.entrance(self.record, met.who, met.foe), is_first_meeting=is_first)

    def _fight(self, fight: ev.Fought, after: Sequence[ev.Event], fallen: Sequence[int]) -> Moment:
        standing = [hero for hero in fight.who if hero not in fallen]
        hurt = max((self._fate(hero, after) for hero in standing), default=0)
        if fight.kind is FightKind.GUARD:
            effects = [each.effect for each in of_kind(ev.EffectApplied, after)[:1] if fight.won]
            telling = words.KILLED_THE_COMMANDER if fight.won else words.STOPPED_BY_THE_GUARD
            return self._moment(telling, fight.who, sum(map(self.scales.of_an_effect, effects)), hurt)
        line = lines.fall(self.record, fight, after)
        falls_here = not standing and not line  # the GM's line does not tell a hero's fall, so that is told after it
        if not fight.won:
            telling = words.LOST_AND_FELL if falls_here else words.LOST
            swing = self.scales.of_the_next_roll(1 - fight.side, 1)
        elif of_kind(ev.DrivenOff, after):
            telling, swing = words.DROVE_OFF_AND_FELL if falls_here else words.DROVE_OFF, 0
        else:
            telling = (
                words.WON_AND_FELL if falls_here else words.AVENGED if fight.kind is FightKind.REVENGE else words.WON
            )
            swing = self.scales.of_the_next_roll(fight.side, 1) + self.scales.of_a_milestone(fight.foe)
        moment = self._moment(telling, fight.who, swing, A_FALL if falls_here else hurt, foe=self._foe(fight))
        return self._meeting(replace(moment, line=line), fight)

    def _wounds(self, events: Sequence[ev.Event]) -> Iterator[Moment]:
        """A moment for a turn in the ranks, if that brought a heavy wound."""
        if not (wounds := of_kind(ev.Hurt, events)):
            return
        worst = max(wounds, key=lambda hurt: self._fate(hurt.hero, events))
        most, hurt = self.scenario.heroes[worst.hero].hit_points, self._fate(worst.hero, events)
        if worst.left <= _NEARLY_DOWN * most < worst.left + worst.lost:
            yield self._moment(words.BARELY_STANDING, [worst.hero], fate=hurt)
        elif worst.lost >= _HEAVY_WOUND * most:
            yield self._moment(words.WOUNDED, [worst.hero], fate=hurt)

    def _by_itself(self, event: ev.Event, following: Sequence[ev.Event]) -> Iterator[Moment]:
        """The moment of an event that is no part of a unit's action."""
        scales = self.scales
        match event:
            case ev.Retired(hero):
                yield self._moment(words.RETIRED, [hero], fate=_OUT_OF_THE_BATTLE)
            case ev.GambitEnded():
                yield from self._gambit_ended(event)
            case ev.GambleRolled(who, plan, setback):
                telling = words.SCHEME_WORKED if plan > setback else words.SCHEME_FAILED
                yield self._moment(telling, who, scales.of_the_next_roll(self._side(who), plan - setback))
            case ev.Tended(hero, patient, gained, hit_points) if patient != hero:
                tended = self.scenario.heroes[patient]
                relief = fate(tended.hit_points, hit_points - gained, hit_points)
                yield self._moment(words.TENDED, [hero], fate=relief, patient=tended.name)
            case ev.RelicLost(hero):
                side, morale = self._side([hero]), ArmyEffect(break_point=1)
                passed = Effect.model_validate({SIDES[1 - side]: morale, SIDES[side]: ArmyEffect(break_point=-1)})
                yield self._moment(words.RELIC_LOST, [hero], scales.of_an_effect(passed))
            case ev.RelicRecovered(hero):
                yield self._moment(words.RELIC_RECOVERED, [hero], fate=_OUT_OF_THE_BATTLE)
            case ev.HitPointsSet(hero, after=0, wound=True):
                yield self._moment(words.FELL_SOMEHOW, [hero], fate=A_FALL)
            case ev.Hurt(hero, left=0) if not self.has_begun:
                yield self._moment(words.FELL_SOMEHOW, [hero], fate=A_FALL)
            case ev.HitPointsSet(hero, before=0) if event.after > 0 and self._ever_fell(hero):
                yield self._moment(words.ROSE, [hero], fate=A_FALL)
            case ev.HeroArrived(hero):
                yield self._moment(words.ARRIVED, [hero], fate=_OUT_OF_THE_BATTLE)
            case ev.HeroLeft(hero):
                yield self._moment(words.LEFT, [hero], fate=_OUT_OF_THE_BATTLE)
            case ev.TrackMoved(before, after, cause="ruling") if before != after:
                yield self._moment(words.GAINED_BY_FATE, (), scales.of_a_move(after), side=0 if after > before else 1)
            case ev.EffectApplied(Source.GM, _, effect):
                swing = scales.of_an_effect(effect)
                for side in (side for side in (0, 1) if effect.armies[side].commander_killed):
                    yield self._moment(words.COMMANDER_DIED, (), swing, side=1 - side)
                if effect.track:
                    yield self._moment(words.GAINED_BY_FATE, (), swing, side=0 if effect.track > 0 else 1)
            case ev.EventHappened(name, text):
                effects = [each.effect for each in of_kind(ev.EffectApplied, following[:1]) if each.name == name]
                swing = sum(map(scales.of_an_effect, effects))
                moment = self._moment(words.SCRIPTED if effects else words.SCRIPTED_SCENE, (), swing, name=name)
                yield replace(moment, quotation=text)

    def _ever_fell(self, hero: int) -> bool:
        """Whether a wound, and not just a mistyped figure, ever took the hero to 0."""
        struck = [hurt.hero for hurt in of_kind(ev.Hurt, self.record.events) if hurt.left == 0]
        ruled = [each.hero for each in of_kind(ev.HitPointsSet, self.record.events) if each.wound and each.after == 0]
        return hero in struck + ruled

    def _gambit_ended(self, ended: ev.GambitEnded) -> Iterator[Moment]:
        gambit, side, swing = self.record.gambits[ended.gambit], self._side(ended.who), 0.0
        line, is_done = lines.of_a_mission(self.record, ended), ended.ending is ev.Ending.DONE
        if is_done:
            swing = self.scales.of_an_effect(gambit.reward.effect_for(SIDES[side]))
            swing += self.scales.of_the_next_roll(side, gambit.special.helps_next_army_roll)
            swing += 0 if side else self.scales.of_a_milestone(gambit.id)
        is_the_gms = not _is_standard(gambit)
        if is_done and not is_the_gms and gambit.id in words.SEEN_THROUGH:
            telling = words.SEEN_THROUGH[gambit.id]
        elif line or (is_the_gms and ended.ending in (ev.Ending.DONE, ev.Ending.FAILED, ev.Ending.DROPPED)):
            telling = words.SAW_THROUGH if is_done else words.LEFT_UNDONE
        else:
            return
        yield replace(self._moment(telling, ended.who, swing, gambit=gambit.name), line=line)
