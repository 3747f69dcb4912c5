"""The tale's words for the armies: how a turn or a run of turns went, and how the battle ended.

Each function gives several ways to say the same true thing, as sentences that lack only a capital and a full stop.
"""

from collections.abc import Sequence
from itertools import pairwise

from warcouncil.reports.narration.tale.moments import Moment, of_kind
from warcouncil.reports.narration.tale.phrasings import Telling, spoken_duration
from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.heroes import SIDES

# In these, {up} is the army that gained and {down} the one that gave ground.
_STALLS = (
    "the lines ground together, and neither gave way",
    "charge met charge, and nothing came of it",
    "neither army could gain a yard",
)
_OPENING_GAINS = (
    "the armies met, and {up} had the better of the first clash",
    "the horns sounded, and the first ground went to {up}",
    "at the first shock of shields, {down} gave a little ground",
)
_OPENING_SURGES = (
    "the first charge of {up} hurled {down} back",
    "the battle had hardly begun when {up} sent {down} reeling",
    "{up} struck first, and struck hard",
)
_GAINS = ("{up} pushed {down} back", "{up} gained ground", "{down} gave ground", "the fighting went the way of {up}")
_FURTHER_GAINS = ("{up} pressed the advantage", "{up} kept coming", "{down} lost still more ground")
_SURGES = ("{up} smashed into the line", "{up} swept forward", "{up} sent {down} reeling", "{down} buckled")
_RECOVERIES = (
    "{up} clawed back some ground",
    "{up} dug in, and won back a little",
    "{up} rallied a little",
)
_BIG_RECOVERIES = ("{up} came roaring back", "{up} rallied, and won back much of what had been lost")
_LEVELLERS = (
    "{up} rallied, and the battle hung level",
    "{up} won back the lost ground",
    "{up} fought back, until there was nothing between the armies",
)
_REVERSALS = (
    "the tide turned, and {up} swept into the lead",
    "all at once {up} had the upper hand",
    "{up} threw {down} back, and took the lead",
)
_STEADY = (
    "yard by yard, {up} pushed {down} back",
    "for {time}, {up} slowly gained ground",
    "little by little, {down} gave way",
)
_SEESAWS = (
    "for {time} the battle swayed back and forth",
    "ground was won and lost and won again",
    "{time} went by in charge and countercharge",
    "the lines surged one way and then the other",
)
_BRINK = Telling(
    0.9,
    [
        "one more push would have broken {army}",
        "{army} stood on the edge of a rout",
        "{army} had no more ground to give",
        "in the ranks of {army}, heads began to turn toward the rear",
    ],
    "{army} near breaking",
)
_LOW_POINT = Telling(1.7, ["that was the darkest hour for {army}"], "{army} at the lowest ebb")
_WORTH_OF_AN_ESCAPE = 1.3  # when the army on the brink went on to win
_REVERSAL = Telling(1.1, [], "{army} took the lead")  # it needs no sentence, as `tide` tells it
_FINAL_PUSHES = (
    "{up} came on once more, and {down} broke and ran",
    "{up} made one last push, and {down} fled the field",
    "the line of {down} gave way, and the field belonged to {up}",
)
_FINAL_SURGES = (
    "{up} tore through the line, and {down} broke and ran",
    "one great charge by {up} swept {down} from the field",
    "the whole line of {down} came apart, and {up} had won",
    "{up} surged forward, and the battle became a rout",
)
_PARTS_LOST = ((3 / 4, "three quarters"), (1 / 2, "half"), (1 / 3, "a third"), (1 / 4, "a quarter"), (1 / 5, "a fifth"))
_ENDINGS = {
    "broke": ("{down} broke and ran", "{down} could bear no more, and fled the field"),
    "surrender": ("{down} surrendered, and the field belonged to {up}",),
    "effect": ("the day belonged to {up}", "{up} won the day"),
    "truce": ("a truce was called, and both armies drew off",),
    "turn_limit": ("both armies drew off, with nothing settled",),
}


def army_roll(record: Record, turn: int) -> ev.TrackMoved | None:
    """How the armies' roll moved the track that turn, or None if they have not rolled."""
    moves = of_kind(ev.TrackMoved, record.events_by_turn[turn - 1])
    return next((moved for moved in moves if moved.cause == "roll"), None)


def _filled(record: Record, templates: Sequence[str], gain: int, turns: int = 1) -> list[str]:
    """The templates with the armies' names in, for a `gain` by the allies, or by the enemy if it is negative."""
    up = 0 if gain > 0 else 1
    armies = {"up": names.army(record.scenario, up), "down": names.army(record.scenario, 1 - up)}
    return [template.format(**armies, time=spoken_duration(turns)) for template in templates]


def _one_turn(turn: int, moved: ev.TrackMoved) -> Sequence[str]:
    if moved.points == 0:
        return _STALLS
    surge = abs(moved.points) > 1
    sign = 1 if moved.points > 0 else -1
    lead_before, lead_after = moved.before * sign, moved.after * sign  # of the army that gained
    if lead_after < 0:
        return _BIG_RECOVERIES if surge else _RECOVERIES
    if lead_after == 0:
        return _LEVELLERS
    if lead_before < 0:
        return _REVERSALS
    if turn == 1 and lead_before == 0:
        return _OPENING_SURGES if surge else _OPENING_GAINS
    if surge:
        return _SURGES
    return _FURTHER_GAINS if lead_before > 0 else _GAINS


def tide(record: Record, turns: range) -> list[str]:
    """Ways to say how these turns went for the armies; none if they did not roll in them."""
    moves = [moved for turn in turns if (moved := army_roll(record, turn))]
    if not moves:
        return []
    if len(moves) == 1:
        return _filled(record, _one_turn(turns[0], moves[0]), moves[0].points)
    gainers = {moved.points > 0 for moved in moves if moved.points}
    if not gainers:
        return list(_STALLS)
    end = moves[-1].after
    if len(gainers) == 1:
        ways = _filled(record, _STEADY, sum(moved.points for moved in moves), len(moves))
    else:
        ways = _filled(record, _SEESAWS, 0, len(moves))
    if end == 0:
        return [f"{way}, until the armies stood level" for way in ways]
    if len(gainers) == 1 and gainers == {end > 0} and moves[0].before * end >= 0:
        return ways  # who leads goes without saying
    return [f"{way}, leaving {names.army(record.scenario, 0 if end > 0 else 1)} ahead" for way in ways]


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
    if side is None:
        return []
    weight = _BRINK.weight + (_WORTH_OF_AN_ESCAPE if record.winner == SIDES[side] else 0)
    return [Moment(turn, _BRINK, weight, side, blanks={"army": names.army(record.scenario, side)})]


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


def ending(record: Record) -> list[str]:
    """Ways to say how the battle ended; none if it has not."""
    if record.ending is None:
        return []
    if roll := winning_roll(record):
        return _filled(record, _FINAL_SURGES if abs(roll.points) > 1 else _FINAL_PUSHES, roll.points)
    return _filled(record, _ENDINGS[record.ending], 1 if record.winner == "allies" else -1)


def losses(record: Record) -> list[str]:
    """Ways to say what the worse-hit army lost; none unless the battle is over and that was more than a fifth."""
    if not record.is_over:
        return []
    share, side = max((army.lost / army.size, side) for side, army in enumerate(record.losses))
    part = next((words for least, words in _PARTS_LOST if share > least), "")
    if not part:
        return []
    army = names.army(record.scenario, side)
    return [f"more than {part} of {army} would not march again", f"more than {part} of {army} never came home"]


def turning_points(record: Record) -> list[Moment]:
    """The armies' own moments: each side's last time on the brink, and its last charge into the lead."""
    last_brinks: dict[int, Moment] = {}
    last_reversals: dict[int, Moment] = {}
    for turn in range(1, record.turns + 1):
        last_brinks |= {moment.side: moment for moment in brinks(record, turn)}
        moved = army_roll(record, turn)
        if moved and moved.before * moved.after < 0:
            side = 0 if moved.after > 0 else 1
            blanks = {"army": names.army(record.scenario, side)}
            last_reversals[side] = Moment(turn, _REVERSAL, _REVERSAL.weight, side, blanks=blanks)
    return [*last_reversals.values(), *last_brinks.values(), *_low_point(record)]


def _low_point(record: Record) -> list[Moment]:
    """A moment for the winner's worst turn, if that left it halfway to breaking but short of the brink."""
    if record.winner == "undecided":
        return []
    side = SIDES.index(record.winner)
    behind, turn = max((-at.track if side == 0 else at.track, at.turn) for at in record.timeline)
    break_point = record.timeline[turn].break_points[side]
    if turn == 0 or not break_point / 2 <= behind < break_point - 1 or not _left_by_the_turn(record, turn):
        return []
    return [Moment(turn, _LOW_POINT, _LOW_POINT.weight, side, blanks={"army": names.army(record.scenario, side)})]
