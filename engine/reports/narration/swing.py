"""The swing of one battle as plain values, and as a drawing for a report, which can hold no Plotly chart."""

from dataclasses import dataclass
from itertools import pairwise

from warcouncil.reports.blocks.document import Block, Bullets, Piece, inner_html
from warcouncil.reports.blocks.palette import SIDE_TONES
from warcouncil.reports.narration.tale import tides
from warcouncil.reports.narration.tale.moments import moments
from warcouncil.reports.words import names
from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.snapshot import Snapshot
from warcouncil.text import as_html

Point = tuple[float, float]

_MOST_MARKS = 4
_WORTH_MARKING = 0.8
_WIDTH, _HEIGHT, _MARGIN = 600, 210, 24  # of the drawing


@dataclass(frozen=True)
class Swing(Piece):
    """Lists have an entry for the start and for each turn. Pairs give the allies' first."""

    armies: tuple[str, str]
    tracks: list[int]
    goals: tuple[list[int], list[int]]  # where the track must reach for each side to win
    marks: dict[int, str]  # the turning points by turn, the weightiest first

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
        lines = [f"{f'Turn {turn}' if turn else 'At the start'}: {mark}" for turn, mark in sorted(self.marks.items())]
        return [Bullets(lines)] if lines else []

    def html(self) -> str:
        last, (bottom, top) = max(len(self.tracks) - 1, 1), self.span

        def place(turn: float, track: float) -> Point:
            x = _MARGIN + turn / last * (_WIDTH - 2 * _MARGIN)
            y = _MARGIN + (top - track) / (top - bottom) * (_HEIGHT - 2 * _MARGIN)
            return round(x, 1), round(y, 1)

        def points(path: list[Point]) -> str:
            return " ".join("{},{}".format(*place(*point)) for point in path)

        shapes = []
        for side, tone in enumerate(SIDE_TONES):
            area = [(0, 0), *self.lead(side), (len(self.tracks) - 1, 0)]
            x, y = place(0, top if side == 0 else bottom)
            shapes += [
                f'<polygon class="{tone}" points="{points(area)}"/>',
                f'<polyline class="{tone} goal" points="{points(list(enumerate(self.goals[side])))}"/>',
                f'<text class="{tone}" x="{x}" y="{y - 6 if side == 0 else y + 15}">'
                f"Victory for {as_html(self.armies[side])}</text>",
            ]
        shapes.append(f'<polyline points="{points(list(enumerate(self.tracks)))}"/>')
        for turn in self.marks:
            x, y = place(turn, self.tracks[turn])
            shapes.append(f'<circle class="gold" cx="{x}" cy="{y}" r="9"/>')
            shapes.append(f'<text class="turn" x="{x}" y="{y + 4}">{turn}</text>')
        drawing = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="The swing of the battle">'
        return f'<div class="swing">{drawing}{"".join(shapes)}</svg>{inner_html(self.in_words())}</div>'


def states_by_turn(record: Record) -> list[Snapshot]:
    """How things stood at the start and after each turn. A battle that ended between turns closes as it ended."""
    return [*record.timeline[:-1], record.latest] if record.is_over else list(record.timeline)


def swing_of(record: Record) -> Swing:
    states = states_by_turn(record)
    marks: dict[int, str] = {}
    for moment in sorted([*moments(record), *tides.turning_points(record)], key=lambda moment: -moment.weight):
        turn = moment.turn - 1 if moment.between_turns else moment.turn
        if moment.telling.mark and moment.weight >= _WORTH_MARKING and turn < len(states) and len(marks) < _MOST_MARKS:
            marks.setdefault(turn, moment.mark)
    return Swing(
        armies=(names.army(record.scenario, 0), names.army(record.scenario, 1)),
        tracks=[state.track for state in states],
        goals=([state.break_points[1] for state in states], [-state.break_points[0] for state in states]),
        marks=marks,
    )
