"""The tale's first words: the outcome, and what decided it."""

from collections.abc import Sequence
from math import ceil

from warcouncil.reports.narration.tale import phrasings as words
from warcouncil.reports.narration.tale import tides
from warcouncil.reports.narration.tale.moments import Moment
from warcouncil.reports.narration.tale.voice import Voice
from warcouncil.reports.words.names import TURN_MINUTES, mid_sentence
from warcouncil.rules.battle.lanes import SIGN
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.heroes import SIDES

_BY_A_DEED = (
    "it turned when {clause}",
    "{when}, {clause}, and that decided it",
    "nothing counted for more than the moment when {clause}",
    "it might have gone otherwise, but {clause}",
    "{clause}, and that made the difference",
    "ask anyone why, and they will say that {clause}",
)
_BY_AN_EVENT = (
    "one thing decided it: {name}",
    "it all turned on this: {name}",
    "the reason is soon told: {name}",
    "it came down to one thing: {name}",
    "nothing mattered so much as this: {name}",
)
_BY_THE_RANKS = (
    "no one deed decided it, only hard fighting {when}",
    "the rank and file settled it {when}",
    "it was won {when}, by soldiers whose names nobody kept",
    "the blow that counted fell {when}",
    "those who were there say that it was decided {when}",
    "the real damage was done {when}",
    "it hinged on a few hard minutes {when}",
    "one clash {when} did more than all the rest",
)
_UNDECIDED = (
    "nobody won",
    "{up} and {down} fought for {time}, and settled nothing",
    "it ended with no victor",
    "neither army could claim the day",
    "after {time}, both sides still stood",
)
_AT_FIRST = ("in the first rush", "as soon as the armies met", "at the outset", "right at the start")
_AT_LAST = ("at the very end", "in the last half hour", "in the final push", "as the fighting came to a head")
_HOURS = ("first", "second", "third", "fourth", "fifth", "sixth")
# The armies roll every turn, so some roll nearly always swings it most. Less will do for a deed or an event.
_SHARE_OF_THE_BEST_ROLL, _LEAST_TO_DECIDE = 0.4, 0.06


def decider(record: Record, found: Sequence[Moment]) -> Moment | None:
    """The moment that did most for the winner and was not undone, if there is one. It may be an army roll."""
    if not record.is_over or record.winner == "undecided":
        return None
    sign = SIGN[SIDES.index(record.winner)]
    leads = [sign * state.track for state in tides.states_by_turn(record)]

    def gain(moment: Moment | None) -> float:
        return 0 if moment is None else sign * moment.swing

    kept = [each for each in found if not _was_undone(each, leads)]
    roll = max((each for each in kept if each.telling is words.ARMIES_ROLLED), key=gain, default=None)
    other = max((each for each in kept if each.telling.clauses or each.is_scripted), key=gain, default=None)
    if gain(other) >= max(_SHARE_OF_THE_BEST_ROLL * gain(roll), _LEAST_TO_DECIDE):
        return other
    if record.ending == "effect" and gain(roll) < _LEAST_TO_DECIDE:  # it was only ever a matter of time
        return next((each for each in reversed(found) if each.telling is words.SCRIPTED), None)
    return roll if gain(roll) > 0 else None


def _was_undone(moment: Moment, leads: Sequence[int]) -> bool:
    """Whether the winner, whose `leads` these are from the start, later lost what the moment had won.

    A roll wins only ground, which must be held. Anything else may tell later, unless things first get worse.
    """
    before, later = leads[moment.turn - 1], leads[moment.turn + 1 :]
    if moment.telling is words.ARMIES_ROLLED:
        return any(lead <= max(before, 0) for lead in later)
    return any(lead < before and lead <= 0 for lead in later)


def opening(voice: Voice, decided_by: Moment | None) -> list[str]:
    """A sentence on the outcome, and one on what decided it. There are none until the battle is over."""
    record = voice.record
    if not record.is_over:
        return []
    winner = 0 if record.winner == "undecided" else SIDES.index(record.winner)
    ways = _UNDECIDED if record.winner == "undecided" else tides.part_of(record, winner).won
    outcome = voice.say(
        1, [way for way in ways if record.turns or "{time}" not in way], tides.blanks_for(record, winner, record.turns)
    )
    if not decided_by or record.ending == "surrender":
        return outcome
    blanks = decided_by.blanks | {"when": voice.choose(decided_by.turn, _when(record, decided_by.turn))[0]}
    if decided_by.telling is words.ARMIES_ROLLED:
        return outcome + voice.say(decided_by.turn, _BY_THE_RANKS, blanks)
    if decided_by.is_scripted:
        return outcome + voice.say(1, _BY_AN_EVENT, {"name": mid_sentence(blanks["name"])})
    clause = voice.words(decided_by.turn, decided_by.telling.clauses, blanks)
    return outcome + voice.say(decided_by.turn, _BY_A_DEED, blanks | {"clause": clause})


def _when(record: Record, turn: int) -> Sequence[str]:
    """Ways to say when this turn came."""
    if turn == 1:
        return _AT_FIRST
    if turn >= record.turns:
        return _AT_LAST
    if (hour := ceil(turn * TURN_MINUTES / 60)) > len(_HOURS):
        return ["late in the day"]
    return [
        f"in the {_HOURS[hour - 1]} hour",
        f"about {words.spoken_duration(turn)} in",
        f"{words.spoken_duration(record.turns - turn)} before the end",
    ]
