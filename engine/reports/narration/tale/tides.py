"""How a turn or a run of turns went for the armies, and how the battle ended.

Each function gives ways to say one true thing. A claim about who leads is read from the swing's own points, and is
made only if the armies' rolls alone led from one to the other.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from warcouncil.reports.narration.tale.grounds import PARTS, Part
from warcouncil.reports.narration.tale.moments import Moment, of_kind
from warcouncil.reports.narration.tale.phrasings import ARMIES_ROLLED, Telling, spoken_duration
from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.scenario.heroes import SIDES

_STALLS = (
    "neither side could gain a yard",
    "both armies spent themselves, and nothing came of it",
    "the fighting was bitter, and settled nothing",
    "each side waited for the other to tire",
)
_SEESAWS = (
    "for {time} the battle swayed back and forth",
    "whatever one side won, the other soon took back",
    "{time} went by in blow and counterblow",
    "fortune changed sides more than once",
    "each army had its turn at winning",
    "the fighting ebbed and flowed",
    "neither side had it all its own way",
    "there followed {time} of give and take",
)
# What may be added about the lead. {up} is the army that the claim is about.
LEVEL = (
    "the battle hung level",
    "that left nothing between the armies",
    "they were even again",
    "it was anyone's battle once more",
    "the scales stood balanced",
    "honours were even",
)
TOOK_THE_LEAD = (
    "the tide had turned",
    "the advantage changed hands",
    "with that the lead passed to {up}",
    "suddenly {up} had the upper hand",
)
STILL_BEHIND = (
    "that only narrowed the gap",
    "there was still much to win back",
    "it was not yet enough",
    "{down} kept the upper hand",
    "it did not undo the harm already done",
    "{down} stayed ahead",
)
AHEAD = (
    "{up} came out ahead",
    "{up} had the best of it",
    "it left {up} in front",
    "the edge lay with {up}",
    "{down} ended the worse off",
    "the balance tipped toward {up}",
)
BRINK = Telling(
    [
        "one more push would have broken {army}",
        "{army} stood on the edge of ruin",
        "{army} had nothing left to give",
        "in the ranks of {army}, heads began to turn",
        "it looked like the end for {army}",
        "hope ran very low in {army}",
    ],
    "{army} near breaking",
)
_REVERSAL = Telling([], "{army} took the lead")  # it needs no sentence, as `tide` tells it
_ENDINGS = {
    "surrender": ("{down} surrendered to {up}",),
    "effect": (
        "the day belonged to {up}",
        "{up} had won",
        "it was over for {down}",
        "{up} had done enough",
        "{down} had lost",
    ),
    "truce": ("a truce was called, and both armies drew off",),
    "turn_limit": (
        "both armies drew off, with nothing settled",
        "time ran out with both sides still standing",
        "the fighting died away, undecided",
        "neither side could finish it",
        "they parted, to try again another day",
    ),
}


def states_by_turn(record: Record) -> list[Snapshot]:
    """How things stood at the start and after each turn. A battle that ended between turns closes as it ended."""
    return [*record.timeline[:-1], record.latest] if record.is_over else list(record.timeline)


def army_roll(record: Record, turn: int) -> ev.TrackMoved | None:
    """How the armies' roll moved the track that turn, or None if they have not rolled."""
    moves = of_kind(ev.TrackMoved, record.events_by_turn[turn - 1])
    return next((moved for moved in moves if moved.cause == "roll"), None)


def part_of(record: Record, side: int) -> Part:
    return PARTS[record.scenario.setting][side]


def blanks_for(record: Record, up: int, turns: int = 1) -> dict[str, str]:
    """What goes into a template about a gain by this side over so many turns."""
    armies = {"up": names.army(record.scenario, up), "down": names.army(record.scenario, 1 - up)}
    return armies | {"time": spoken_duration(turns)}


def tide(record: Record, turns: range) -> tuple[Sequence[str], dict[str, str]]:
    """Ways to say how the armies' rolls went in these turns, and their blanks. There are none if they did not roll."""
    moves = [moved for turn in turns if (moved := army_roll(record, turn))]
    gainers = {0 if moved.points > 0 else 1 for moved in moves if moved.points}
    if len(gainers) != 1:
        return (_SEESAWS if gainers else _STALLS if moves else ()), blanks_for(record, 0, len(moves))
    [up] = gainers
    part, wins = part_of(record, up), [moved for moved in moves if moved.points]
    ways = part.wears_down if len(wins) > 1 else part.surges if abs(wins[0].points) > 1 else part.gains
    return ways, blanks_for(record, up, len(moves))


def lead_claim(record: Record, turns: range) -> tuple[str, Sequence[str], dict[str, str]] | None:
    """What is worth adding about the lead after these turns: a joining word, ways to say it, and their blanks."""
    moves, states = [moved for turn in turns if (moved := army_roll(record, turn))], states_by_turn(record)
    if not moves or turns[-1] >= len(states):
        return None
    before, after = states[turns[0] - 1].track, states[turns[-1]].track
    gainers = {0 if moved.points > 0 else 1 for moved in moves if moved.points}
    if not gainers or (before, after) != (moves[0].before, moves[-1].after):
        return None
    leader = 0 if after > 0 else 1
    if after == 0:
        return ("and", LEVEL, {}) if before else None
    if before * after < 0:
        return "and", TOOK_THE_LEAD, blanks_for(record, leader)
    if len(gainers) > 1:
        return "and", AHEAD, blanks_for(record, leader)
    return None if leader in gainers else ("but", STILL_BEHIND, blanks_for(record, 1 - leader))


def side_on_the_brink(record: Record, turn: int) -> int | None:
    """The side that this finished turn has newly left one point from breaking, if the battle went on."""
    if turn > record.turns or (record.is_over and turn == record.turns):
        return None
    before, after = record.timeline[turn - 1], record.timeline[turn]
    side = 0 if after.track < 0 else 1
    break_point = max(before.break_points[side], after.break_points[side])
    if _left_by_the_turn(record, turn) and after.track not in (0, before.track) and abs(after.track) == break_point - 1:
        return side
    return None


def _left_by_the_turn(record: Record, turn: int) -> bool:
    """Whether the track after this turn is where the turn itself left it, and not where a later event put it."""
    moves = of_kind(ev.TrackMoved, record.events_by_turn[turn - 1])
    return bool(moves) and moves[-1].after == record.timeline[turn].track


def brinks(record: Record, turn: int) -> list[Moment]:
    """A moment if this turn left an army one point from breaking; otherwise an empty list."""
    side = side_on_the_brink(record, turn)
    return [] if side is None else [Moment(turn, BRINK, side, blanks={"army": names.army(record.scenario, side)})]


def turning_points(record: Record, found: Sequence[Moment]) -> list[Moment]:
    """The armies' own moments: the winner's last escape from the brink, and each side's last move into the lead.

    Each takes its weight from that turn's army roll, which is among the moments already `found`.
    """
    escapes: list[Moment] = []
    reversals: dict[int, Moment] = {}
    tracks = [state.track for state in states_by_turn(record)]
    for roll in (each for each in found if each.telling is ARMIES_ROLLED and each.turn < len(tracks)):
        for brink in brinks(record, roll.turn):
            if record.is_over and record.winner == SIDES[brink.side]:
                escapes = [replace(brink, swing=roll.swing)]
        if tracks[roll.turn - 1] * tracks[roll.turn] < 0:
            side = 0 if tracks[roll.turn] > 0 else 1
            blanks = {"army": names.army(record.scenario, side)}
            reversals[side] = Moment(roll.turn, _REVERSAL, side, swing=roll.swing, blanks=blanks)
    return [*reversals.values(), *escapes]


def winning_roll(record: Record) -> ev.TrackMoved | None:
    """The army roll that broke the loser, if the battle is over and that is what did it."""
    if record.ending != "broke":
        return None
    rolls = [
        event
        for event, following in pairwise(record.events)
        if isinstance(event, ev.TrackMoved) and event.cause == "roll" and isinstance(following, ev.Broke)
    ]
    return rolls[-1] if rolls and rolls[-1] == army_roll(record, record.turns) else None


def ending(record: Record) -> tuple[Sequence[str], dict[str, str]]:
    """Ways to say how the battle ended, and their blanks. There are none if it has not."""
    winner = 1 if record.winner == "enemy" else 0
    if record.ending is None:
        return (), {}
    ways = part_of(record, winner).breaks_them if record.ending == "broke" else _ENDINGS[record.ending]
    return ways, blanks_for(record, winner, record.turns)
