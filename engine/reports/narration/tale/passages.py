"""A battle told to be read aloud: what mattered most, in order, with the quiet turns run together.

`moments.py` finds and weighs what the heroes did, `tides.py` says how the armies fared, and `voice.py` makes
sentences of both.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.pieces import Label, Prose
from warcouncil.reports.narration.tale import tides
from warcouncil.reports.narration.tale.moments import Moment, moments, moments_of_turn, of_kind
from warcouncil.reports.narration.tale.phrasings import USUAL_DEEDS
from warcouncil.reports.narration.tale.voice import Voice, sentences_of
from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.text import capitalised, listed

USUAL_WORDS, MOST_WORDS = 200, 400
_USUAL_TURNS, _WORDS_A_FURTHER_TURN = 6, 15
_WORDS_AN_EVENT = 15
_MOST_MOMENTS = 60  # no more could fit
_MOMENTS_A_TURN = 3  # besides great ones
_MOST_MOMENTS_READ_ALOUD = 8
_NOTABLE, _MEMORABLE, _GREAT = 0.9, 1.2, 1.5  # weights; a great moment is told if there are words for it
_WEIGHT_NEEDED_A_TURN = 0.1  # the longer the battle, the more a moment must weigh to be told
_MOST_QUOTED_WORDS = 45  # of a scripted event's text; the table reads it whole
_MOST_NAMES = 4
_OPENINGS = ("it will be remembered as the day {}", "this was the day {}", "those who were there still tell how {}")


class Passage(NamedTuple):
    label: str  # such as "Turns 2–3"; the opening has none
    text: str
    is_quoted: bool = False  # it is a scripted event's own text, under the event's name


def _shortened(text: str) -> str:
    """The text's opening sentences, as many as keep within `_MOST_QUOTED_WORDS`."""
    words = text.split()
    if len(words) <= _MOST_QUOTED_WORDS:
        return " ".join(words)
    opening = " ".join(words[:_MOST_QUOTED_WORDS])
    whole_sentences = re.match(r".*[.!?](?= |$)", opening)
    return whole_sentences[0] if whole_sentences else f"{opening}…"


def _runs(record: Record, told: Sequence[Moment]) -> list[range]:
    """The turns in order, with the quiet ones run together. What happens before the armies roll starts a new run."""
    last = len(record.events_by_turn)
    alone = {1, record.turns, last} | {moment.turn for moment in told if not moment.before_the_armies}
    starts = alone | {turn + 1 for turn in alone} | {moment.turn for moment in told}
    runs: list[range] = []
    for turn in range(1, last + 1):
        if turn in starts:
            runs.append(range(turn, turn + 1))
        else:
            runs[-1] = range(runs[-1].start, turn + 1)
    return runs


def _label(record: Record, turns: range) -> str:
    return f"Turns {turns[0]}–{turns[-1]}" if len(turns) > 1 else names.turn_title(record, turns[0])


def _opening(voice: Voice, ranked: Sequence[Moment]) -> list[str]:
    """A sentence on the one or two greatest things that heroes did or suffered."""
    memorable = [each for each in ranked if each.who and each.telling.mark and each.weight >= _MEMORABLE]
    if not voice.record.is_over or not memorable:
        return []
    first = memorable[0]
    contrasts = [each for each in memorable if each.telling.is_triumph != first.telling.is_triumph]
    second = [each for each in contrasts if each.who != first.who and each.weight >= _GREAT][:1]
    greatest = sorted([first, *second], key=lambda moment: moment.turn)
    what = ", and ".join(moment.telling.mark.format_map(moment.blanks) for moment in greatest)
    return voice.say(1, [opening.format(what) for opening in _OPENINGS])


def _aftermath(voice: Voice) -> list[str]:
    """Closing sentences on which heroes fell, and who won most glory."""
    record = voice.record
    party = record.heroes
    if not record.is_over or len(party) < 2 or not record.events_by_turn:
        return []
    fallen = [hero.name for hero in party if hero.status == "down"]
    if not fallen:
        toll = ["no hero had fallen", "every hero lived to tell it"]
    elif len(fallen) == len(party):
        toll = ["not one of the heroes was left standing"]
    else:
        who = listed(fallen) if len(fallen) <= _MOST_NAMES else "many of the heroes"
        toll = [f"{who} had to be carried from the field", f"when it was over, {who} lay among the fallen"]
    first, second = sorted(party, key=lambda hero: -hero.reputation)[:2]
    glory = []
    if first.reputation > second.reputation:
        glory = [f"the greatest share of the glory went to {first.name}", f"the name on every tongue was {first.name}"]
    return voice.say(1, toll) + voice.say(len(record.events_by_turn), glory)


def _passages(record: Record, in_order: Sequence[Moment], chosen: Sequence[Moment]) -> list[Passage]:
    """The tale with only the `chosen` moments, which come weightiest first."""
    voice, told = Voice(record), [moment for moment in in_order if moment in chosen]
    passages = [Passage("", " ".join(_opening(voice, chosen)))]
    for turns in _runs(record, told):
        here = [moment for moment in told if moment.turn in turns]
        for moment in here:
            text = _shortened(moment.quotation)
            if text and all(text != passage.text for passage in passages):
                passages.append(Passage(moment.blanks["name"], text, is_quoted=True))
        sentences = sentences_of(voice, turns, [moment for moment in here if not moment.quotation])
        passages.append(Passage(_label(record, turns), " ".join(sentences)))
    afterwards = [*voice.say(1, tides.losses(record)), *_aftermath(voice)]
    passages.append(Passage("Afterwards", " ".join(afterwards)))
    return [passage for passage in passages if passage.text]


def _ranked(found: Sequence[Moment]) -> list[Moment]:
    """The moments from the weightiest down, without lesser ones that would crowd a turn or repeat another's words."""
    ranked: list[Moment] = []
    for moment in sorted(found, key=lambda moment: -moment.weight):
        if len(ranked) == _MOST_MOMENTS:
            break
        same_turn = [other for other in ranked if other.turn == moment.turn and other.who]
        crowds = bool(moment.who) and len(same_turn) >= _MOMENTS_A_TURN
        says_more = moment.weight < _NOTABLE and any(other.who == moment.who for other in same_turn)
        alike = [other for other in ranked if other.telling is moment.telling]
        if moment.who:
            repeats = len(alike) >= len(moment.telling.sentences)
        else:
            repeats = any(other.side == moment.side for other in alike)
        if moment.weight >= _GREAT or not (crowds or says_more or repeats):
            ranked.append(moment)
    return ranked


def word_limit(record: Record) -> int:
    """The most words that the tale may have. It grows with the battle's length and with its plot."""
    further_turns, events = max(record.turns - _USUAL_TURNS, 0), len(of_kind(ev.EventHappened, record.events))
    return min(USUAL_WORDS + _WORDS_A_FURTHER_TURN * further_turns + _WORDS_AN_EVENT * events, MOST_WORDS)


def tale(record: Record) -> list[Passage]:
    """The battle so far, with as many of its weightiest moments as fit in `word_limit`."""
    found = [*moments(record), *tides.turning_points(record)]
    least_weight = min(_WEIGHT_NEEDED_A_TURN * record.turns, _NOTABLE)
    ranked = _ranked([moment for moment in found if moment.weight >= least_weight])

    def words_with(count: int) -> int:
        return sum(len(passage.text.split()) for passage in _passages(record, found, ranked[:count]))

    fitting = bisect_right(range(1, len(ranked) + 1), word_limit(record), key=words_with)
    return _passages(record, found, ranked[:fitting])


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
    found = [*moments_of_turn(record, turn), *tides.brinks(record, turn)]
    chosen = _ranked([moment for moment in found if not moment.quotation])[:_MOST_MOMENTS_READ_ALOUD]
    sentences = sentences_of(Voice(record), range(turn, turn + 1), [moment for moment in found if moment in chosen])
    lines = [*(moment.quotation for moment in found), " ".join(sentences)]
    return "\n".join(line for line in lines if line)


def deeds(record: Record) -> list[str]:
    """For each hero, the best thing they did and how they left the battle, in a few words."""
    found = sorted(moments(record), key=lambda moment: -moment.weight)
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
