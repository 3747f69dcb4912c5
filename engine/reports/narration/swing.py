"""The swing of one battle as plain values, and as a drawing for a report, which can hold no Plotly chart."""

from dataclasses import dataclass
from itertools import pairwise

from warcouncil.reports.blocks.document import Block, Bullets, Piece, inner_html
from warcouncil.reports.blocks.palette import SIDE_TONES
from warcouncil.reports.narration.tale import tides
from warcouncil.reports.narration.tale.moments import Moment, moments
from warcouncil.reports.words import names
from warcouncil.rules.battle.record import Record
from warcouncil.text import Html, joined

Point = tuple[float, float]

_MOST_MARKS = 4
_WORTH_MARKING = 0.02
_WIDTH, _HEIGHT, _MARGIN = 600, 210, 24  # of the drawing

_DRAWING = Html(
    '<div class="swing"><svg viewBox="0 0 {} {}" role="img" aria-label="The swing of the battle">{}</svg>{}</div>'
)
_SIDE = Html(
    '<polygon class="{tone}" points="{area}"/><polyline class="{tone} goal" points="{goal}"/>'
    '<text class="{tone}" x="{x}" y="{y}">Victory for {army}</text>'
)
_MARK = Html('<circle class="gold" cx="{x}" cy="{y}" r="9"/><text class="turn" x="{x}" y="{baseline}">{turn}</text>')


@dataclass(frozen=True)
class Swing(Piece):
    """Lists have an entry for the start and for each turn. Pairs give the allies' first."""

    armies: tuple[str, str]
    tracks: list[int]
    goals: tuple[list[int], list[int]]  # where the track must reach for each side to win
    marks: dict[int, str]  # the turning points by turn, the weightiest first
    between_turns: frozenset[int]  # the marks that came after their turn, and not in it

    @property
    def span(self) -> tuple[int, int]:
        """The lowest and the highest track to show."""
        return min(*self.goals[1], *self.tracks), max(*self.goals[0], *self.tracks)

    def lead(self, side: int) -> list[Point]:
        """The path of the track while this side is ahead, running along zero while it is not."""
        path: list[Point] = [(0, self.tracks[0])]
        for turn, (before, after) in enumerate(pairwise(self.tracks)):
            if before * after < 0:
                path.append((turn + before / (before - after), 0))
            path.append((turn + 1, after))
        return [(turn, max(track, 0) if side == 0 else min(track, 0)) for turn, track in path]

    def in_words(self) -> list[Block]:
        return [Bullets(list(map(self.dated_mark, sorted(self.marks))))] if self.marks else []

    def dated_mark(self, turn: int) -> str:
        return _dated(turn, turn in self.between_turns, self.marks[turn])

    def html(self) -> Html:
        last, (bottom, top) = max(len(self.tracks) - 1, 1), self.span

        def place(turn: float, track: float) -> Point:
            x = _MARGIN + turn / last * (_WIDTH - 2 * _MARGIN)
            y = _MARGIN + (top - track) / (top - bottom) * (_HEIGHT - 2 * _MARGIN)
            return round(x, 1), round(y, 1)

        def points(path: list[Point]) -> str:
            return " ".join("{},{}".format(*place(*point)) for point in path)

        shapes = []
        for side, tone in enumerate(SIDE_TONES):
            area = points([(0, 0), *self.lead(side), (len(self.tracks) - 1, 0)])
            x, y = place(0, top if side == 0 else bottom)
            goal, y = points(list(enumerate(self.goals[side]))), y - 6 if side == 0 else y + 15
            shapes.append(_SIDE.format(tone=tone, area=area, goal=goal, x=x, y=y, army=self.armies[side]))
        shapes.append(Html('<polyline points="{}"/>').format(points(list(enumerate(self.tracks)))))
        for turn in self.marks:
            x, y = place(turn, self.tracks[turn])
            shapes.append(_MARK.format(x=x, y=y, baseline=y + 4, turn=turn))
        return _DRAWING.format(_WIDTH, _HEIGHT, joined(shapes), inner_html(self.in_words()))


def _marked_moments(record: Record) -> list[tuple[int, Moment]]:
    """Each moment that has words for a chart, after the turn at whose end the chart shows it."""
    found = moments(record)
    found += tides.turning_points(record, found)
    return [(each.turn - 1 if each.between_turns else each.turn, each) for each in found if each.telling.mark]


def key_events(record: Record) -> list[str]:
    """A line for each turn that has moments of note, of which the swing marks only the weightiest."""
    marks: dict[tuple[int, bool], list[str]] = {}
    for turn, moment in _marked_moments(record):
        marks.setdefault((turn, moment.between_turns), []).append(moment.mark)
    return [_dated(*when, "; ".join(words)) for when, words in sorted(marks.items())]


def _dated(turn: int, is_after_it: bool, mark: str) -> str:
    when = "At the start" if not turn else f"After turn {turn}" if is_after_it else f"Turn {turn}"
    return f"{when}: {mark}"


def swing_of(record: Record) -> Swing:
    """The battle's track by turn, with its few weightiest moments marked."""
    states = tides.states_by_turn(record)
    marks: dict[int, Moment] = {}
    for turn, moment in sorted(_marked_moments(record), key=lambda marked: -marked[1].weight):
        if (moment.weight >= _WORTH_MARKING or moment.is_scripted) and turn < len(states) and len(marks) < _MOST_MARKS:
            marks.setdefault(turn, moment)
    return Swing(
        armies=(names.army(record.scenario, 0), names.army(record.scenario, 1)),
        tracks=[state.track for state in states],
        goals=([state.break_points[1] for state in states], [-state.break_points[0] for state in states]),
        marks={turn: moment.mark for turn, moment in marks.items()},
        between_turns=frozenset(turn for turn, moment in marks.items() if moment.between_turns),
    )
