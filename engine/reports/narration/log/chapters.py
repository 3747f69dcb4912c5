"""The log of a battle: a chapter for each turn, which leaves out no event."""

from typing import NamedTuple

from warcouncil.reports.blocks.document import Block, Bullets, Folded, Heading, Text
from warcouncil.reports.narration.log.arithmetic import arithmetic
from warcouncil.reports.narration.log.sentences import is_by_hand, sentence
from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.text import capitalised, counted


class Chapter(NamedTuple):
    """One turn, with whatever happened between it and the turn before."""

    turn: int
    title: str
    paragraphs: list[str]
    arithmetic: list[str]

    def blocks(self, *, arithmetic: bool) -> list[Block]:
        """Its paragraphs, without its title. With `arithmetic`, its sums follow in a fold."""
        sums = [Folded("The arithmetic", [Bullets(self.arithmetic)])] if arithmetic and self.arithmetic else []
        return [*map(Text, self.paragraphs), *sums]


def chapters(record: Record) -> list[Chapter]:
    """A chapter for each turn in which anything has happened."""
    told = []
    for turn, events in enumerate(record.events_by_turn, 1):
        if paragraphs := _paragraphs(record, events):
            sums = [line for event in events for line in arithmetic(record.scenario, event)]
            told.append(Chapter(turn, names.turn_title(record, turn), paragraphs, sums))
    return told


def log_blocks(told: list[Chapter], *, arithmetic: bool) -> list[Block]:
    """These chapters, each under its title."""
    return [block for each in told for block in (Heading(each.title), *each.blocks(arithmetic=arithmetic))]


def outcome(record: Record) -> str:
    """How the battle ended, or that it has not, in one sentence."""
    scenario, length = record.scenario, f"{names.duration(record.turns)} ({counted(record.turns, 'turn')})"
    after, within = (f"after {length}", f"in {length}") if record.turns else ("before the first turn",) * 2
    lead = names.lead(scenario, record.latest.track)
    if record.ending is None:
        return f"The battle is still being fought, after {counted(record.turns, 'turn')}."
    if record.ending == "truce":
        return capitalised(f"{after} the battle ended in a truce, with {lead}.")
    if record.ending == "turn_limit":
        return f"After {length} the battle was undecided, with {lead}."
    side = 0 if record.winner == "allies" else 1
    winner, loser = names.army(scenario, side), names.army(scenario, 1 - side)
    if record.ending == "surrender":
        return capitalised(f"{loser} surrendered to {winner} {after}.")
    return capitalised(f"{winner} {'broke' if record.ending == 'broke' else 'beat'} {loser} {within}.")


def _paragraphs(record: Record, events: tuple[ev.Event, ...]) -> list[str]:
    """A paragraph for the armies, and one for each unit, scripted event and ruling."""
    paragraphs: list[str] = []
    for before, event in zip((None, *events), events, strict=False):
        if isinstance(event, ev.TurnBegan | ev.TurnEnded):
            continue  # the chapter stands for these
        if before is None or is_by_hand(record, event) or _opens_paragraph(event, before):
            paragraphs.append(sentence(record, event))
        else:
            paragraphs[-1] += f" {sentence(record, event)}"
    return paragraphs


def _opens_paragraph(event: ev.Event, before: ev.Event) -> bool:
    if isinstance(before, ev.TurnBegan | ev.TurnEnded):
        return True
    match event:
        case ev.ArmyRolled():
            return not isinstance(before, ev.ArmyRolled)
        case ev.Tended():
            return not isinstance(before, ev.Tended)
        case ev.GambitEnded(members):
            return set(members).isdisjoint(names.heroes_of(before))
    return isinstance(event, ev.ChartRolled | ev.Absent | ev.EventHappened | ev.ChanceRolled | ev.DeedsDone)
