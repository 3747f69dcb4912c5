"""Turns the heroes' moments and the armies' fortunes into sentences that follow on, and repeat nothing."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from warcouncil.reports.narration.tale import tides
from warcouncil.reports.narration.tale.moments import Moment, of_kind
from warcouncil.reports.narration.tale.phrasings import DEEDS_TIPPED_IT, spoken_duration
from warcouncil.reports.words import lines
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.text import capitalised

_EVEN_SO = ("for all that, ", "even so, ", "but ", "yet ", "still, ")


class Voice:
    """Chooses among ways to say a thing, so that no sentence is said twice and few are alike."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._said: set[str] = set()
        self._times_used: Counter[str] = Counter()

    def choose(self, turn: int, ways: Sequence[str]) -> list[str]:
        """The ways in the order to try them, the least used first."""
        # The latest dice pick the first, so that battles differ, and one battle always reads the same.
        latest = [event for events in self.record.events_by_turn[max(turn - 2, 0) : turn] for event in events]
        rolled = [(roll.rolled, roll.total) for roll in of_kind(ev.ArmyRolled, latest)]
        first = Random(repr((turn, rolled, ways[:1]))).randrange(max(len(ways), 1))
        return sorted([*ways[first:], *ways[:first]], key=self._times_used.__getitem__)

    def words(self, turn: int, ways: Sequence[str], blanks: Mapping[str, str]) -> str:
        """One of the templates, filled in, or "" if all have been said."""
        for lead_in in ("", f"{spoken_duration(turn)} in, "):
            for way in self.choose(turn, ways):
                if (words := lead_in + way.format_map(blanks)) not in self._said:
                    self._said.add(words)
                    self._times_used[way] += 1
                    return words
        return ""

    def say(self, turn: int, ways: Sequence[str], blanks: Mapping[str, str], link: str = "") -> list[str]:
        """One of the templates as a sentence, after a `link` such as "then "; or none if all have been said."""
        words = self.words(turn, ways, blanks)
        return [as_sentence(link + words)] if words else []

    def quote(self, line: str) -> list[str]:
        """The GM's own line, unless it is empty or has been said."""
        if not line or line in self._said:
            return []
        self._said.add(line)
        return [as_sentence(line)]


def as_sentence(words: str) -> str:
    return capitalised(words if re.search(r"[.!?…][\"”’']?$", words) else f"{words}.")


def _ends_in(record: Record, turns: range) -> bool:
    """Whether the armies' roll in the last of these turns broke one of them."""
    return turns[-1] == record.turns and tides.winning_roll(record) is not None


def _gave_ground(record: Record, turn: int, side: int) -> bool:
    moved = tides.army_roll(record, turn)
    return moved is not None and (moved.points < 0 if side == 0 else moved.points > 0)


def _changed_much(record: Record, turns: range) -> bool:
    """Whether the armies' roll opened the battle, was won by a wide margin, or took or lost the lead."""
    moved = tides.army_roll(record, turns[-1])
    if not moved or len(turns) > 1 or turns[0] == 1:
        return True
    return abs(moved.points) > 1 or (moved.points != 0 and moved.before * moved.after <= 0)


def _of_the_armies(voice: Voice, turns: range) -> list[str]:
    """A sentence on how the armies fared in these turns, and on what that did to the lead."""
    if not (words := voice.words(turns[-1], *tides.tide(voice.record, turns))):
        return []
    if (claim := tides.lead_claim(voice.record, turns)) and (more := voice.words(turns[-1], *claim[1:])):
        joiner = claim[0]
        if "," in words:  # that sentence is long enough
            return [as_sentence(words), as_sentence(more if joiner == "and" else f"{joiner} {more}")]
        words += f", {joiner} {more}"
    return [as_sentence(words)]


def _of_a_moment(voice: Voice, moment: Moment, link: str = "") -> list[str]:
    """The GM's lines for the moment, with our own words for whatever they leave unsaid."""
    sentences = voice.quote(moment.entrance)
    if moment.line:
        return sentences + voice.quote(moment.line)
    return sentences + voice.say(moment.turn, moment.telling.sentences, moment.blanks, "" if sentences else link)


def sentences_of(voice: Voice, turns: range, told: Sequence[Moment], *, every_roll: bool = True) -> list[str]:
    """The sentences for a run of turns: how the armies fared, and the moments that are `told` in it.

    Without `every_roll`, a roll that changed little is passed over if there is something else to tell.
    """
    record, turn = voice.record, turns[-1]
    sentences = [sentence for moment in told if moment.before_the_armies for sentence in _of_a_moment(voice, moment)]
    later, link = [moment for moment in told if not moment.before_the_armies], ""
    if _ends_in(record, turns):  # that roll is kept for the end, though the heroes act after it
        later = [moment for moment in later if moment.telling is not DEEDS_TIPPED_IT]
    elif every_roll or not later or _changed_much(record, turns):
        sentences += _of_the_armies(voice, turns)
        if later and later[0].telling.is_triumph and _gave_ground(record, turn, later[0].side):
            link = voice.choose(turn, _EVEN_SO)[0]
    for moment in later:
        sentences += _of_a_moment(voice, moment, link if moment is later[0] else "")
    # The GM may still rule on things after the roll that ended the battle.
    if record.is_over and turn == (record.turns if tides.winning_roll(record) else len(record.events_by_turn)):
        ending = voice.quote(lines.of_the_end(record))
        sentences += ending or voice.say(
            turn, *tides.ending(record), "then " if later and record.ending == "broke" else ""
        )
    return sentences
