"""A battle told to be read aloud: the outcome and what decided it, and then the few things that mattered most.

`moments.py` finds what the heroes did and `weighing.py` how much it mattered, `tides.py` says how the armies fared,
and `voice.py` makes sentences of them, with the GM's own lines wherever there are any.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.pieces import Label, Prose
from warcouncil.reports.narration.tale import tides
from warcouncil.reports.narration.tale.moments import Moment, moments, moments_of_turn, of_kind
from warcouncil.reports.narration.tale.opening import decider, opening
from warcouncil.reports.narration.tale.phrasings import DEEDS_TIPPED_IT, TOOK_UP, USUAL_DEEDS
from warcouncil.reports.narration.tale.voice import Voice, sentences_of
from warcouncil.reports.narration.tale.weighing import A_FALL
from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.text import capitalised

MOST_WORDS = 400
_USUAL_MOMENTS, _TURNS_A_FURTHER_MOMENT = 3, 6  # besides falls, and whatever the GM wrote a line for
_MOST_MOMENTS = 60  # no more could fit
_MOMENTS_READ_ALOUD = 3  # of one turn, with the same exceptions
_WORTH_TELLING = 0.02
_MOST_QUOTED_WORDS = 45  # of a scripted event's text; the table reads it whole


class Passage(NamedTuple):
    label: str  # such as "Turns 2–3"; the opening has none
    text: str
    is_quoted: bool = False  # it is a scripted event's own text, under the event's name


def _shortened(text: str) -> str:
    """The text's opening sentences, as many as keep within `_MOST_QUOTED_WORDS`."""
    words = text.split()
    if len(words) <= _MOST_QUOTED_WORDS:
        return " ".join(words)
    start = " ".join(words[:_MOST_QUOTED_WORDS])
    whole_sentences = re.match(r".*[.!?](?= |$)", start)
    return whole_sentences[0] if whole_sentences else f"{start}…"


def _runs(record: Record, told: Sequence[Moment], decided_by: Moment | None) -> list[range]:
    """The turns in order, with the quiet ones run together. What happens before the armies roll starts a new run."""
    last = len(record.events_by_turn)
    alone = {record.turns, last} | {moment.turn for moment in told if not moment.before_the_armies}
    if decided_by and not decided_by.before_the_armies:
        alone.add(decided_by.turn)
    starts = {1} | alone | {turn + 1 for turn in alone} | {moment.turn for moment in told}
    runs: list[range] = []
    for turn in range(1, last + 1):
        if turn in starts:
            runs.append(range(turn, turn + 1))
        else:
            runs[-1] = range(runs[-1].start, turn + 1)
    return runs


def _label(record: Record, turns: range) -> str:
    return f"Turns {turns[0]}–{turns[-1]}" if len(turns) > 1 else names.turn_title(record, turns[0])


def _passages(record: Record, told: Sequence[Moment], decided_by: Moment | None) -> list[Passage]:
    """The tale with only these moments, which are in the order that they happened."""
    voice = Voice(record)
    passages = [Passage("", " ".join(opening(voice, decided_by)))]
    for turns in _runs(record, told, decided_by):
        here = [moment for moment in told if moment.turn in turns]
        for moment in here:
            text = _shortened(moment.quotation)
            if text and all(text != passage.text for passage in passages):
                passages.append(Passage(moment.blanks["name"], text, is_quoted=True))
        # What the Deeds did follows from the roll, as does the opening's claim that it decided the battle.
        is_decided_here = decided_by is not None and decided_by.turn in turns
        needs_the_roll = is_decided_here or any(each.telling is DEEDS_TIPPED_IT for each in here)
        sentences = sentences_of(voice, turns, [each for each in here if not each.quotation], every_roll=needs_the_roll)
        passages.append(Passage(_label(record, turns), " ".join(sentences)))
    return [passage for passage in passages if passage.text]


def _worth_telling(found: Sequence[Moment], most: int) -> list[Moment]:
    """Every fall and all that the GM wrote for, and so many of the rest, each kind weightiest first."""
    ranked = sorted((each for each in found if each.telling.sentences), key=lambda moment: -moment.weight)
    essential = [
        each
        for each in ranked
        if each.fate >= A_FALL or each.is_scripted or each.line or (each.entrance and each.telling is TOOK_UP)
    ]
    others: list[Moment] = []
    for moment in ranked:
        repeats = any(other.telling is moment.telling and other.who == moment.who for other in others)
        if len(others) < most and moment.weight >= _WORTH_TELLING and moment not in essential and not repeats:
            others.append(moment)
    return [*essential, *others][:_MOST_MOMENTS]


def tale(record: Record) -> list[Passage]:
    """The battle so far, with as many of the moments worth telling as fit in MOST_WORDS."""
    found = moments(record)
    decided_by = decider(record, found)
    found += tides.turning_points(record, found)
    chosen = _worth_telling(found, _USUAL_MOMENTS + record.turns // _TURNS_A_FURTHER_MOMENT)
    if decided_by and decided_by.telling.sentences:
        chosen.insert(0, decided_by)

    def with_the_first(count: int) -> list[Passage]:
        return _passages(record, [moment for moment in found if moment in chosen[:count]], decided_by)

    def words_with(count: int) -> int:
        return sum(len(passage.text.split()) for passage in with_the_first(count))

    if words_with(len(chosen)) <= MOST_WORDS:
        return with_the_first(len(chosen))
    return with_the_first(bisect_right(range(1, len(chosen) + 1), MOST_WORDS, key=words_with))


def tale_blocks(record: Record) -> list[Block]:
    blocks: list[Block] = []
    for label, text, is_quoted in tale(record):
        blocks += [Label(label), Prose(text, aloud=is_quoted)] if label else [Prose(text, aloud=True)]
    return blocks


def read_aloud(record: Record, turn: int) -> str:
    """A few sentences on one turn, counted from 1, as far as it has gone; "" if there is nothing to say yet.

    They begin with whatever happened since the turn before, with each scripted event's text whole, on a line of
    its own.
    """
    if not 1 <= turn <= len(record.events_by_turn):
        return ""
    found = moments_of_turn(record, turn)
    chosen = _worth_telling(found, _MOMENTS_READ_ALOUD)
    told = [
        each if each.is_first_meeting else replace(each, entrance="")
        for each in found
        if each in chosen or each.is_news
    ]
    told = [each for each in told if not each.quotation] + tides.brinks(record, turn)
    sentences = sentences_of(Voice(record), range(turn, turn + 1), told)
    return "\n".join(line for line in [*(moment.quotation for moment in found), " ".join(sentences)] if line)


def deeds(record: Record) -> list[str]:
    """For each hero, the best thing they did and how they left the battle, in a few words."""
    found = sorted(moments(record), key=lambda moment: (not moment.telling.is_triumph, -abs(moment.swing)))
    return [_deed(record, hero, found) for hero in range(len(record.heroes))]


def _deed(record: Record, hero: int, ranked: Sequence[Moment]) -> str:
    best = next((moment.deed for moment in ranked if hero in moment.who and moment.deed), "")
    status = record.heroes[hero].status
    if status == "standing":
        places = Counter(rolled.engagement for rolled in of_kind(ev.ChartRolled, record.events) if hero in rolled.who)
        return best or (USUAL_DEEDS[places.most_common(1)[0][0]] if places else "")
    # A hero's turn is the one after the last that they ended standing.
    stood = [at.turn for at in record.timeline if hero < len(at.heroes) and at.heroes[hero].status == "standing"]
    if not stood:
        return best or "Took no part"
    end = f"{'fell' if status == 'down' else status} on turn {min(stood[-1] + 1, max(record.latest.turn, 1))}"
    return f"{best}; {end}" if best else capitalised(end)
