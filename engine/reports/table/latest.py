"""What just happened at the table, as a list for a phone or the GM's page, and each hero's own arithmetic."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from warcouncil.reports.blocks.beat import Beat
from warcouncil.reports.blocks.document import Block, Bullets, Folded, Heading
from warcouncil.reports.blocks.pieces import Label
from warcouncil.reports.narration.log.arithmetic import arithmetic
from warcouncil.reports.table.beats import Told, beats, turn_told
from warcouncil.reports.words import names
from warcouncil.table.hero_ids import heroes_in
from warcouncil.table.view import View
from warcouncil.text import counted

_MOST_IN_FULL = 3  # besides the viewer's own
_MOST_LINES = 5  # past this, only major beats are in view


def just_happened(view: View, own: Collection[int] = ()) -> list[Block]:
    """The results of the last move, those of the `own` heroes first, and then the rest of that turn.

    Once the battle is over, the whole of its last turn counts as the last move's.
    """
    told, turn = beats(view), turn_told(view)
    if not told:
        return []
    is_over = view.step == "over"
    latest = [each for each in told if each.is_latest or is_over]
    earlier = [each for each in told if each not in latest]
    when = f"turn {turn}" if turn else "before the battle"
    blocks: list[Block] = [Label(f"The last turn · {when}" if is_over and turn else f"Just now · {when}")]
    blocks += [each.beat for each in latest if not each.who.isdisjoint(own)]
    blocks += _others([each for each in latest if each.who.isdisjoint(own)])
    if mine := [_brief(each) for each in earlier if not each.who.isdisjoint(own)]:
        blocks += [Label("Earlier, for you"), *mine]
    if others := [_brief(each) for each in earlier if each.who.isdisjoint(own)]:
        blocks.append(Folded(f"Earlier in {when}" if turn else "Earlier", others))
    return blocks


def _others(told: Sequence[Told]) -> list[Block]:
    """These beats in order. The first and the last major ones are in full, and the rest are a line each, or folded."""
    major = [each for each in told if each.beat.is_major]
    in_full = told if len(told) == 1 else [*major[:1], *major[1 - _MOST_IN_FULL :]]
    shown = told if len(told) <= _MOST_LINES else [*major[:1], *major[1 - _MOST_LINES :]]
    blocks: list[Block] = [each.beat if each in in_full else _brief(each) for each in told if each in shown]
    folded = [_brief(each) for each in told if each not in shown]
    return [*blocks, Folded(counted(len(folded), "other result"), folded)] if folded else blocks


def _brief(told: Told) -> Beat:
    return replace(told.beat, brief=True)


def in_one_line(view: View) -> list[Block]:
    """The result of the last move that matters most, as a line that unfolds."""
    latest = [each for each in beats(view) if each.is_latest]
    major = [each for each in latest if each.beat.is_major]
    return [_brief(each) for each in major[:1] or latest[-1:]]


def own_arithmetic(view: View, own: Collection[int]) -> list[Block]:
    """The sums of all that has happened to these heroes, turn by turn, the latest turn first."""
    record, blocks = view.record, list[Block]()
    for turn, events in enumerate(record.events_by_turn, 1):
        theirs = [event for event in events if not set(own).isdisjoint(heroes_in(event))]
        if lines := [line for event in theirs for line in arithmetic(record.scenario, event)]:
            blocks = [Heading(names.turn_title(record, turn)), Bullets(lines), *blocks]
    return blocks
