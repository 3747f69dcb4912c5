"""The moments of a battle that are worth telling, each weighed by how far it moved the odds or a hero's fate.

They are read from the record alone, so they can be found for a battle under way and for the players' copy of one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from warcouncil.reports.narration.tale import phrasings as words
from warcouncil.reports.narration.tale.phrasings import Telling
from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import FightKind
from warcouncil.rules.battle.bonuses import Source
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.effects import Effect
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.standard import standard_gambits
from warcouncil.text import capitalised

E = TypeVar("E", bound=ev.Event)

_HEAVY_WOUND, _NEARLY_DOWN = 0.25, 0.2  # shares of a hero's hit points
_WORTH_OF_A_LASTING_BONUS = 0.5  # in Victory Points, for +1 on every roll that is left
_WORTH_OF_REPUTATION = 0.1
_WORTH_OF_A_WIN = 3
_WORTH_OF_A_NAME = 0.6  # a named champion who is beaten is gone for good


@dataclass(frozen=True, eq=False)
class Moment:
    """One thing that may be told: when it happened, to whom, how much it matters, and the ways to say it."""

    turn: int  # what happens between two turns belongs to the later
    telling: Telling
    weight: float
    side: int = 0  # of the heroes or the army that it is about
    who: tuple[int, ...] = ()
    blanks: dict[str, str] = field(default_factory=dict)  # what goes into the telling's templates
    before_the_armies: bool = False
    between_turns: bool = False
    quotation: str = ""  # a scripted event's text, which stands for its sentence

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


def _worth(effect: Effect) -> float:
    """About how many Victory Points the effect is worth, whichever way."""
    lasting = sum(abs(army.roll) + abs(army.fortifications) for army in effect.armies)
    return abs(effect.track) + _WORTH_OF_A_LASTING_BONUS * lasting + (_WORTH_OF_A_WIN if effect.wins else 0)


def _is_standard(gambit: Gambit) -> bool:
    """Whether the gambit is a standard one with its name and scene unchanged, so that the tale's own words fit it."""
    return any((gambit.id, gambit.name, gambit.text) == (card.id, card.name, card.text) for card in standard_gambits())


class _MomentFinder:
    """Finds the moments among one turn's events."""

    def __init__(self, record: Record, turn: int) -> None:
        self.record, self.scenario, self.turn = record, record.scenario, turn
        self.events = record.events_by_turn[turn - 1]
        self.has_begun = self.armies_have_rolled = False

    def moments(self) -> Iterator[Moment]:
        for place, event in enumerate(self.events):
            if isinstance(event, ev.TurnBegan):
                self.has_begun = True
            elif isinstance(event, ev.TrackMoved) and event.cause == "roll":
                self.armies_have_rolled = True
                yield from self._deeds()
            elif isinstance(event, ev.ChartRolled):
                yield from self._action(event, self._until_the_next_unit(place))
            else:
                yield from self._by_itself(event)

    def _until_the_next_unit(self, place: int) -> Sequence[ev.Event]:
        following = self.events[place + 1 :]
        end = next((at for at, event in enumerate(following) if isinstance(event, ev.ChartRolled)), len(following))
        return following[:end]

    def _moment(
        self, telling: Telling, who: Sequence[int] = (), more_weight: float = 0, side: int = 0, **blanks: str
    ) -> Moment:
        """A moment about these heroes or, with none, about this side."""
        scenario = self.scenario
        if who:
            side = SIDES.index(scenario.heroes[who[0]].side)
        usual = {
            "who": names.heroes(scenario, who),
            "army": names.army(scenario, side),
            "other": names.army(scenario, 1 - side),
            "own_commander": names.mid_sentence(names.commander(scenario, side)),
            "commander": names.mid_sentence(names.commander(scenario, 1 - side)),
            "general": names.mid_sentence(scenario.armies[1 - side].commander) or "the commander",
        }
        weight = telling.weight + more_weight
        early, between_turns = not self.armies_have_rolled, not self.has_begun
        return Moment(self.turn, telling, weight, side, tuple(who), usual | blanks, early, between_turns)

    def _deeds(self) -> Iterator[Moment]:
        """A moment for an army whose bonus for Deeds helped it to win this turn's roll."""
        rolls = of_kind(ev.ArmyRolled, self.events)
        for roll, against in zip(rolls, reversed(rolls), strict=True):
            deeds = sum(item.value for item in roll.bonuses if item.source is Source.DEEDS)
            margin = roll.total - against.total
            if deeds and 0 < margin <= deeds:
                yield self._moment(words.DEEDS_TIPPED_IT, side=roll.side)
            elif deeds and margin > 0:
                yield self._moment(words.DEEDS_HEARTENED, more_weight=0.1 * deeds, side=roll.side)

    def _action(self, rolled: ev.ChartRolled, events: Sequence[ev.Event]) -> Iterator[Moment]:
        """The moments of one unit's action: its gambit, its FIGHT or else its fortunes in the ranks, and who fell."""
        fights = of_kind(ev.Fought, events)
        for offered in of_kind(ev.GambitOffered, events):
            if offered.accepted:
                yield from self._gambit_taken(offered, events)
        wounds = of_kind(ev.Hurt, events)
        fallen = [hurt.hero for hurt in wounds if hurt.left == 0]
        for fight in fights:
            moment = self._fight(fight, events, fallen)
            yield moment
            if moment.telling in (words.WON_AND_FELL, words.LOST_AND_FELL, words.DROVE_OFF_AND_FELL):
                fallen = [hero for hero in fallen if hero not in fight.who]
        for refusal in of_kind(ev.FightRefused, events):
            yield self._moment(words.REFUSED, refusal.who, foe=names.mid_sentence(names.foe(refusal.foe)))
        if fallen:
            yield self._moment(words.FELL[rolled.engagement], fallen)
        elif not fights:
            yield from self._fortunes(rolled, events)

    def _gambit_taken(self, offered: ev.GambitOffered, events: Sequence[ev.Event]) -> Iterator[Moment]:
        gambit = self.record.gambits[offered.gambit]
        for shot in of_kind(ev.ShotTaken, events):
            yield self._moment(words.SHOT_HIT if shot.hit else words.SHOT_MISSED, [shot.hero])
        if not _is_standard(gambit):
            yield self._moment(words.TOOK_UP, offered.who, gambit=gambit.name)
        elif gambit.id in words.TAKEN_UP:
            yield self._moment(words.TAKEN_UP[gambit.id], offered.who)

    def _share_lost(self, hero: int, events: Sequence[ev.Event]) -> float:
        lost = sum(hurt.lost for hurt in of_kind(ev.Hurt, events) if hurt.hero == hero)
        return lost / self.scenario.heroes[hero].hit_points

    def _fight(self, fight: ev.Fought, events: Sequence[ev.Event], fallen: Sequence[int]) -> Moment:
        if fight.kind is FightKind.GUARD:
            return self._moment(words.KILLED_THE_COMMANDER if fight.won else words.STOPPED_BY_THE_GUARD, fight.who)
        after = events[events.index(fight) + 1 :]
        all_fell = all(hero in fallen for hero in fight.who)
        hurt = max(self._share_lost(hero, after) for hero in fight.who)
        champions = self.scenario.roster(SIDES[1 - fight.side])
        prize = next((champion.prize for champion in champions if champion.name == fight.foe), "")
        driven_off = bool(of_kind(ev.DrivenOff, after))
        if not fight.won:
            telling = words.LOST_AND_FELL if all_fell else words.LOST
        elif driven_off:
            telling = words.DROVE_OFF_AND_FELL if all_fell else words.DROVE_OFF
        elif all_fell:
            telling = words.WON_AND_FELL
        elif prize and any(won.prize == prize for won in of_kind(ev.PrizeWon, after)):
            telling = words.WON_A_PRIZE
        elif fight.kind is FightKind.REVENGE:
            telling = words.AVENGED
        else:
            telling = words.WON_AT_A_PRICE if hurt >= _HEAVY_WOUND else words.WON
        nameless = "an enemy champion" if fight.side == 0 else f"a champion of {names.army(self.scenario, 0)}"
        foe = names.mid_sentence(fight.foe) or nameless
        gone_for_good = fight.foe and fight.won and not driven_off
        return self._moment(telling, fight.who, _WORTH_OF_A_NAME if gone_for_good else 0, foe=foe, prize=prize)

    def _fortunes(self, rolled: ev.ChartRolled, events: Sequence[ev.Event]) -> Iterator[Moment]:
        """A moment for a turn in the ranks, if that brought a heavy wound or some glory."""
        glory = sum(earned.each for earned in of_kind(ev.ReputationEarned, events))
        wounds = {hurt.hero: hurt for hurt in of_kind(ev.Hurt, events)}
        worst = max(rolled.who, key=lambda hero: self._share_lost(hero, events))
        lost, most = self._share_lost(worst, events), self.scenario.heroes[worst].hit_points
        if worst in wounds and wounds[worst].left <= _NEARLY_DOWN * most < wounds[worst].left + lost * most:
            yield self._moment(words.BARELY_STANDING, [worst], lost)
        elif lost >= _HEAVY_WOUND and glory >= 2:
            yield self._moment(words.SHONE_AND_BLED, [worst], lost + _WORTH_OF_REPUTATION * glory)
        elif lost >= _HEAVY_WOUND:
            yield self._moment(words.WOUNDED, [worst], lost)
        elif glory >= 2 and not of_kind(ev.GambitOffered, events):
            yield self._moment(words.SHONE[rolled.engagement], rolled.who, _WORTH_OF_REPUTATION * min(glory, 6))

    def _by_itself(self, event: ev.Event) -> Iterator[Moment]:
        """The moment of an event that is no part of a unit's action."""
        match event:
            case ev.Retired(hero):
                yield self._moment(words.RETIRED, [hero])
            case ev.GambitEnded():
                yield from self._gambit_ended(event)
            case ev.GambleRolled(who, plan, setback):
                telling = words.SCHEME_WORKED if plan > setback else words.SCHEME_FAILED
                yield self._moment(telling, who, 0.1 * abs(plan - setback))
            case ev.Tended(hero, patient) if patient == hero:
                yield self._moment(words.TENDED_THEMSELF, [hero])
            case ev.Tended(hero, patient, gained):
                tended = self.scenario.heroes[patient]
                yield self._moment(words.TENDED, [hero], gained / tended.hit_points, patient=tended.name)
            case ev.RelicLost(hero):
                yield self._moment(words.RELIC_LOST, [hero])
            case ev.RelicRecovered(hero):
                yield self._moment(words.RELIC_RECOVERED, [hero])
            case ev.HitPointsSet(hero, after=0, wound=True):
                yield self._moment(words.FELL_SOMEHOW, [hero])
            case ev.Hurt(hero, left=0) if not self.has_begun:
                yield self._moment(words.FELL_SOMEHOW, [hero])
            case ev.HitPointsSet(hero, before=0) if event.after > 0 and self._ever_fell(hero):
                yield self._moment(words.ROSE, [hero])
            case ev.HeroArrived(hero):
                yield self._moment(words.ARRIVED, [hero])
            case ev.HeroLeft(hero):
                yield self._moment(words.LEFT, [hero])
            case ev.TrackMoved(before, after, cause="ruling") if before != after:
                yield self._moment(words.GAINED_BY_FATE, (), abs(after - before), side=0 if after > before else 1)
            case ev.EffectApplied(Source.GM, _, effect):
                for side in (0, 1):
                    if effect.armies[side].commander_killed:
                        yield self._moment(words.COMMANDER_DIED, side=1 - side)
                if effect.track:
                    yield self._moment(words.GAINED_BY_FATE, (), abs(effect.track), side=0 if effect.track > 0 else 1)
            case ev.EventHappened(name, text):
                effects = [each.effect for each in of_kind(ev.EffectApplied, self.events) if each.name == name]
                moment = self._moment(
                    words.SCRIPTED if effects else words.SCRIPTED_SCENE,
                    more_weight=sum(map(_worth, effects)),
                    name=name,
                )
                yield replace(moment, quotation=text)

    def _ever_fell(self, hero: int) -> bool:
        """Whether a wound, and not just a mistyped figure, ever took the hero to 0."""
        struck = [hurt.hero for hurt in of_kind(ev.Hurt, self.record.events) if hurt.left == 0]
        ruled = [each.hero for each in of_kind(ev.HitPointsSet, self.record.events) if each.wound and each.after == 0]
        return hero in struck + ruled

    def _gambit_ended(self, ended: ev.GambitEnded) -> Iterator[Moment]:
        gambit = self.record.gambits[ended.gambit]
        worth = _worth(gambit.reward.effect_for("allies"))
        if _is_standard(gambit):
            if ended.ending is ev.Ending.DONE and gambit.id in words.SEEN_THROUGH:
                yield self._moment(words.SEEN_THROUGH[gambit.id], ended.who, worth)
        elif ended.ending is ev.Ending.DONE:
            yield self._moment(words.SAW_THROUGH, ended.who, worth, gambit=gambit.name)
        elif ended.ending in (ev.Ending.FAILED, ev.Ending.DROPPED):
            yield self._moment(words.LEFT_UNDONE, ended.who, worth, gambit=gambit.name)
