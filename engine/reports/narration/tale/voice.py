"""Turns the heroes' moments and the armies' fortunes into sentences that follow on, and repeat nothing."""

import re
from collections import Counter
from collections.abc import Sequence

from warcouncil.reports.narration.tale import tides
from warcouncil.reports.narration.tale.moments import Moment, of_kind
from warcouncil.reports.narration.tale.phrasings import spoken_duration
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.heroes import SIDES
from warcouncil.text import capitalised

_EVEN_SO = ("for all that, ", "even so, ", "but ")
_ELSEWHERE = ("elsewhere, ", "", "meanwhile, ", "", "across the field, ", "")
_LONG_ENOUGH_FOR_AT_LAST = 6  # turns


class Voice:
    """Chooses among ways to say a thing, so that no sentence is said twice and few are alike."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.said: set[str] = set()
        self.templates_used: Counter[str] = Counter()

    def say(self, turn: int, ways: Sequence[str], blanks: dict[str, str] | None = None, link: str = "") -> list[str]:
        """One of the ways as a sentence, or none if all have been said.

        With `blanks`, the ways are templates. A `link` such as "then " goes in front.
        """
        if not ways:
            return []
        # The turn's dice pick the first to try, so that battles differ, and one battle always reads the same.
        rolls = of_kind(ev.ArmyRolled, self.record.events_by_turn[turn - 1])
        first = (turn + sum(roll.rolled for roll in rolls)) % len(ways)
        for lead_in in ("", f"{spoken_duration(turn)} in, "):
            for way in sorted([*ways[first:], *ways[:first]], key=self.templates_used.__getitem__):
                words = lead_in + (way.format_map(blanks) if blanks else way)
                if words not in self.said:
                    self.said.add(words)
                    self.templates_used[way] += 1
                    return [_as_sentence(words if lead_in else link + words)]
        return []


def _as_sentence(words: str) -> str:
    return capitalised(words if re.search(r"[.!?…][\"”’']?$", words) else f"{words}.")


def _link(record: Record, moment: Moment, before: Moment | None, turns: range) -> str:
    """The words that tie a moment to the one `before` it or, if there is none, to how the armies fared."""
    if before is None:
        moved = tides.army_roll(record, moment.turn)
        gave_ground = moved and moved.points and (moved.points < 0) == (moment.side == 0)
        if gave_ground and moment.telling.is_triumph and not _ends_in(record, turns):
            return _EVEN_SO[moment.turn % len(_EVEN_SO)]
        return ""
    other_heroes = moment.who and before.who and set(moment.who).isdisjoint(before.who)
    same_foe = "foe" in moment.blanks and moment.blanks["foe"] == before.blanks.get("foe")
    return _ELSEWHERE[moment.turn % len(_ELSEWHERE)] if other_heroes and not same_foe else ""


def _ends_in(record: Record, turns: range) -> bool:
    """Whether the armies' roll in the last of these turns broke one of them."""
    return turns[-1] == record.turns and tides.winning_roll(record) is not None


def sentences_of(voice: Voice, turns: range, told: Sequence[Moment]) -> list[str]:
    """The sentences for a run of turns: how the armies fared, and the moments that are `told` in it."""
    record, turn = voice.record, turns[-1]

    def tell(moment: Moment, link: str = "", before: Moment | None = None) -> list[str]:
        ways = moment.telling.sentences
        if before and before.who == moment.who and before.telling.deed and moment.telling.deed:
            ways = [re.sub(r"^\{who\} ", "{who} also ", way) for way in ways]
        return voice.say(turn, ways, moment.blanks, link)

    sentences = [sentence for moment in told if moment.before_the_armies for sentence in tell(moment)]
    if not _ends_in(record, turns):  # that roll is kept for the end, though the heroes act after it
        sentences += voice.say(turn, tides.tide(record, turns))
    later = [moment for moment in told if not moment.before_the_armies]
    links_used = set()
    for before, moment in zip([None, *later], later, strict=False):
        link = _link(record, moment, before, turns)
        sentences += tell(moment, "" if link in links_used else link, before)
        links_used.add(link)
    # The GM may still rule on things after the roll that ended the battle.
    if record.is_over and turn == (record.turns if tides.winning_roll(record) else len(record.events_by_turn)):
        link = "at last " if sentences and record.turns > _LONG_ENOUGH_FOR_AT_LAST else "then "
        if record.ending == "effect":
            link = "so "
        elif later and later[-1].telling.is_triumph and record.winner == SIDES[1 - later[-1].side]:
            link = "it was not enough: "
        sentences += voice.say(turn, tides.ending(record), link=link if turn > 1 or sentences else "")
    return sentences
