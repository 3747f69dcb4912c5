"""Cuts the latest turn at the table into beats: the armies' rolls, each unit's cell, a gambit, a FIGHT, a fall.

Every event is told in some beat, in the log's own sentence unless it has a title of its own here.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from warcouncil.reports.blocks.beat import Beat, Score
from warcouncil.reports.blocks.palette import SIDE_TONES
from warcouncil.reports.blocks.pieces import Span
from warcouncil.reports.narration.log.arithmetic import arithmetic
from warcouncil.reports.narration.log.sentences import is_by_hand, sentence
from warcouncil.reports.words import lines, names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.asking import FightKind
from warcouncil.rules.battle.record import Record
from warcouncil.table.hero_ids import heroes_in
from warcouncil.table.too_late import pays_only_later
from warcouncil.table.view import View
from warcouncil.text import capitalised, signed

_OPENERS = (
    ev.Retired, ev.SlotSpent, ev.Absent, ev.ChartRolled, ev.GambitOffered, ev.Fought, ev.FightRefused,
    ev.CommanderKilled, ev.RelicLost, ev.Broke, ev.ChanceRolled, ev.EventHappened, ev.Tended,
)  # fmt: skip
_MARKERS = ev.TurnBegan | ev.TurnEnded


class Told(NamedTuple):
    """A beat, with whom it is about and when it came."""

    beat: Beat
    who: frozenset[int]
    is_latest: bool  # it came with the last move that had a result


@dataclass
class _Run:
    """The events of one beat."""

    start: int  # the place of its first event in the record
    end: int  # of its last
    events: list[ev.Event]
    follows_a_gambit: bool = False
    too_late: list[ev.GambitOffered] = field(default_factory=list)

    @property
    def who(self) -> frozenset[int]:
        return frozenset(hero for event in self.events for hero in heroes_in(event))


def beats(view: View) -> list[Told]:
    """The beats of the latest turn in which anything has happened, and of all that has come since, in order."""
    record = view.record
    runs = _runs(record, _start_of_the_latest_turn(record))
    last_move = max((at for at in view.moved_at if runs and at <= runs[-1].end), default=0)
    told = []
    for run in runs:
        told.append(Told(_beat(record, run), run.who, run.end >= last_move))
        told += [Told(_fall(record, run, hero), frozenset([hero]), run.end >= last_move) for hero in _fallen(run)]
    return told


def turn_told(view: View) -> int:
    """The number of the turn that `beats` tells, or 0 before the first."""
    first = view.record.events[_start_of_the_latest_turn(view.record) :][:1]
    return next((event.turn for event in first if isinstance(event, ev.TurnBegan)), 0)


def _start_of_the_latest_turn(record: Record) -> int:
    return max((at for at, event in enumerate(record.events[:-1]) if isinstance(event, ev.TurnBegan)), default=0)


def _runs(record: Record, start: int) -> list[_Run]:
    runs: list[_Run] = []
    is_last_turn = False
    for at, event in enumerate(record.events[start:], start):
        if isinstance(event, _MARKERS):
            is_last_turn = isinstance(event, ev.TurnBegan) and event.turn >= record.scenario.rules.turn_limit
        elif is_last_turn and isinstance(event, ev.GambitOffered) and pays_only_later(record.gambits[event.gambit]):
            runs[-1].too_late.append(event)
        elif not runs or isinstance(record.events[at - 1], _MARKERS) or _opens_a_beat(record, event, runs[-1]):
            runs.append(_Run(at, at, [event], bool(runs) and isinstance(runs[-1].events[0], ev.GambitOffered)))
        else:
            runs[-1].events.append(event)
            runs[-1].end = at
        is_last_turn = is_last_turn or isinstance(event, ev.Broke)
    return runs


def _opens_a_beat(record: Record, event: ev.Event, run: _Run) -> bool:
    match event:
        case ev.ArmyRolled():
            return not isinstance(run.events[-1], ev.ArmyRolled)
        case ev.GambitEnded(ending=ending):
            return ending is not ev.Ending.DROPPED
        case ev.Hurt() | ev.ReputationEarned() if isinstance(run.events[0], ev.GambitOffered):
            return True  # these come from the chart roll, and would seem to be the gambit's doing
    return isinstance(event, _OPENERS) or is_by_hand(record, event) or not run.who.issuperset(names.heroes_of(event))


def _beat(record: Record, run: _Run) -> Beat:
    scenario, (first, *rest) = record.scenario, run.events
    if isinstance(first, ev.ArmyRolled):
        beat, rest = _armies(record, run.events), run.events[3:]
    elif isinstance(first, ev.Hurt | ev.ReputationEarned) and run.follows_a_gambit:
        title = f"What the chart roll brought {names.heroes(scenario, sorted(run.who))}"
        beat, rest = Beat(title, "grid_on", is_major=False), run.events
    else:
        beat = _opened_by(record, first)
    late = [f"“{record.gambits[offer.gambit].name}” came too late to matter." for offer in run.too_late]
    return replace(
        beat,
        key=f"{run.start}-{crc32(beat.title.encode(errors='replace')):x}",
        aloud=beat.aloud or _gms_line(record, first, rest),
        gist=_gist(run.events) if len(run.who) == 1 else (),
        lines=[*beat.lines, *late, *(sentence(record, event) for event in rest)],
        arithmetic=[line for event in run.events for line in arithmetic(scenario, event)],
    )


def _armies(record: Record, events: list[ev.Event]) -> Beat:
    """The beat of both army rolls and the track's move, or of the first roll while the second is awaited."""
    if len(events) < 3:
        return Beat(_as_title(sentence(record, events[0])), "casino")
    rolls = [event for event in events if isinstance(event, ev.ArmyRolled)]
    scores = [Score(record.scenario.armies[roll.side].name, roll.total, SIDE_TONES[roll.side]) for roll in rolls]
    return Beat(_as_title(sentence(record, events[2])), "casino", scores=scores)


def _opened_by(record: Record, event: ev.Event) -> Beat:
    """The beat that this event begins, before what came of it."""
    who, title = names.subject(record.scenario, event), _as_title(sentence(record, event))
    match event:
        case ev.ChartRolled(total=total, engagement=engagement, cell=cell):
            title, result = f"{who} rolled {total}, {names.position(engagement)}", f"The chart gave {cell.in_words}."
            return Beat(title, "grid_on", is_major=False, lines=[result])
        case ev.GambitOffered(_, gambit, accepted):
            name = record.gambits[gambit].name
            return Beat(f"{who} took up “{name}”" if accepted else f"{who} let “{name}” pass", "flag", "gold")
        case ev.Fought(_, side, foe, kind, won, totals):
            foes = capitalised(names.foe(foe, kind))
            scores = list(map(Score, (who, foes), totals or (), (SIDE_TONES[side], SIDE_TONES[1 - side])))
            price = (
                []
                if won or kind is FightKind.GUARD or record.latest.winner
                else [f"That gave {names.army(record.scenario, 1 - side)} +1 on the next roll."]
            )
            return Beat(title, "swords", "hale" if won else "danger", scores=scores, lines=price)
        case ev.FightRefused() | ev.CommanderKilled():
            return Beat(title, "swords")
        case ev.EventHappened(name, text):
            return Beat(name or "An event", "campaign", "gold", aloud=text)
        case ev.Broke():
            return Beat(title, "trophy")
        case ev.Tended():
            return Beat(title, "favorite", "hale")
        case ev.SlotSpent():
            return Beat(title, "wand_stars", is_major=False)
    if is_by_hand(record, event):
        return Beat(title, "gavel")
    return Beat(title, "flag", is_major=not isinstance(event, ev.Absent | ev.ChanceRolled))


def _gms_line(record: Record, event: ev.Event, following: list[ev.Event]) -> str:
    """What the GM wrote for the beat that this event begins, or ""."""
    match event:
        case ev.Fought():
            return lines.fall(record, event, following)
        case ev.GambitEnded():
            return lines.of_a_mission(record, event)
    return ""


def _as_title(words: str) -> str:
    return words.removesuffix(".")


def _gist(events: list[ev.Event]) -> list[Span]:
    """What these events did to their one hero's hit points and Reputation."""
    hit_points = reputation = 0
    for event in events:
        match event:
            case ev.Hurt(lost=lost):
                hit_points -= lost
            case ev.Healed(gained=gained):
                hit_points += gained
            case ev.ReputationEarned(each=each) | ev.RewardShared(each=each):
                reputation += each
    gist = [Span(f"{signed(hit_points)} hp", "danger" if hit_points < 0 else "hale")] if hit_points else []
    return [*gist, Span(f"{signed(reputation)} Rep", "gold")] if reputation else gist


def _fallen(run: _Run) -> Iterator[int]:
    for event in run.events:
        match event:
            case ev.Hurt(hero, left=0) | ev.HitPointsSet(hero, after=0):
                yield hero


def _fall(record: Record, run: _Run, hero: int) -> Beat:
    first = run.events[0]
    cause = f" against {names.foe(first.foe, first.kind)}" if isinstance(first, ev.Fought) else ""
    title = f"{record.scenario.heroes[hero].name} went down{cause}"
    meaning = "At 0 hit points, they are out of the battle."
    return Beat(title, "skull", "danger", lines=[meaning], key=f"{run.start}-fall-{hero}")
