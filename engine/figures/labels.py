"""Names written on a chart where their lines and points lie, placed so that they do not cover each other.

Places are chosen for a chart as narrow as a phone's. On a wider one the same places only move further apart.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np

from warcouncil.figures import theme
from warcouncil.figures.readout import words
from warcouncil.figures.theme import Trace
from warcouncil.reports.narration.swing import Point

Annotation = dict[str, Any]

MOST_NAMED_LINES = 6  # more of them get a legend
_LONGEST_NAME = 28
_PHONE_WIDTH = 290  # pixels, as are the next three
_LETTER_WIDTH, _LINE_HEIGHT = 7.0, 17
_RISES = tuple(sign * rise for rise in (8, *range(24, 150, 10)) for sign in (1, -1))  # how far off a label may stand
_NEAR_RISES = 8  # of those, for a label that must be put in, and so gains little by going far
_CLEARANCE, _DOT = 3, 4  # between a label and a line, and from a dot's centre
_ALIGNMENTS = {"center": 0.5, "left": 0.0, "right": 1.0}  # how much of a label lies to the left of its point


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.top - self.bottom)

    def overlap(self, other: "_Box") -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        up = min(self.top, other.top) - max(self.bottom, other.bottom)
        return max(across, 0) * max(up, 0)


def _size(text: str) -> Point:
    """About how wide and how tall a label is."""
    lines = text.split("<br>")
    return _LETTER_WIDTH * max(len(words(line)) for line in lines), _LINE_HEIGHT * len(lines)


class Labels:
    """The labels of one chart, whose axes span `x_range` and `y_range` and whose plot is `height` pixels tall."""

    def __init__(self, x_range: Point, y_range: Point, height: int) -> None:
        self.annotations: list[Annotation] = []
        self._x_range, self._y_range = x_range, y_range
        self._plot = _Box(0, 0, _PHONE_WIDTH, height)
        self._taken: list[_Box] = []
        self._drawn: list[Point] = []

    def _in_pixels(self, point: Point) -> Point:
        (left, right), (bottom, top) = self._x_range, self._y_range
        return (
            (point[0] - left) / (right - left) * self._plot.right,
            (point[1] - bottom) / (top - bottom) * self._plot.top,
        )

    def keep_off(self, line: Iterable[Point]) -> None:
        """Asks labels not to cover the line through these points."""
        for (x0, y0), (x1, y1) in pairwise(map(self._in_pixels, line)):
            steps = max(round(max(abs(x1 - x0), abs(y1 - y0)) / 3), 1)
            self._drawn += [(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps) for step in range(steps)]

    def keep_off_dot(self, point: Point) -> None:
        x, y = self._in_pixels(point)
        self._drawn += [(x - _DOT, y), (x + _DOT, y), (x, y - _DOT), (x, y + _DOT)]

    def add(
        self, text: str, points: Sequence[Point], colour: str, *, optional: bool = False, tied: bool = True
    ) -> bool:
        """Puts `text`, which is Plotly's markup, by whichever point has most room, the earlier if they tie.

        A label that stands further off is `tied` to its point by a thin line. An `optional` label is left out unless
        it can stand clear of every line and label. Returns whether it was put in.
        """
        width, height = _size(text)

        def box_at(point: Point, rise: int, alignment: str) -> _Box:
            x, y = self._in_pixels(point)
            left, bottom = x - width * _ALIGNMENTS[alignment], y + rise if rise > 0 else y + rise - height
            return _Box(left, bottom, left + width, bottom + height)

        def spoiled(box: _Box) -> float:
            """The area of the box that is off the chart or under another label."""
            return box.area - box.overlap(self._plot) + sum(map(box.overlap, self._taken))

        def lines_in(box: _Box) -> int:
            is_inside = (drawn >= np.subtract(box[:2], _CLEARANCE)) & (drawn <= np.add(box[2:], _CLEARANCE))
            return int(np.count_nonzero(is_inside.all(axis=1)))

        def is_clear(place: tuple[Point, int, str]) -> bool:
            box, tie = box_at(*place), self._tie(place[0], place[1])
            return spoiled(box) < 1 and not any(map(tie.overlap, self._taken)) and not lines_in(box)

        def crowding(place: tuple[Point, int, str]) -> float:
            box, tie = box_at(*place), self._tie(place[0], place[1])
            return round(spoiled(box)) + 8 * (lines_in(box) + lines_in(tie)) + abs(place[1])

        drawn = np.array(self._drawn).reshape(-1, 2)
        rises = _RISES if optional else _RISES[:_NEAR_RISES]
        places = list(product(points, rises if tied else rises[:2], _ALIGNMENTS))
        if optional and not (places := list(filter(is_clear, places))):
            return False
        point, rise, alignment = min(places, key=crowding)
        box = box_at(point, rise, alignment)
        self._taken.append(box)
        written = theme.annotation(text, *point, colour)
        written |= {"xanchor": alignment, "align": alignment, "yanchor": "bottom" if rise > 0 else "top"}
        if abs(rise) == _RISES[0]:
            written["yshift"] = rise
        else:
            written |= {"showarrow": True, "arrowcolor": colour, "arrowwidth": 1, "arrowhead": 6, "ax": 0, "ay": -rise}
            self._taken.append(self._tie(point, rise))
        self.annotations.append(written)
        return True

    def add_caption(self, text: str, point: Point, colour: str, *, above: bool) -> None:
        """Puts `text` in plain type just above or below the point, running to the right."""
        x, y = self._in_pixels(point)
        width, height = _size(text)
        self._taken.append(_Box(x, y, x + width, y + height) if above else _Box(x, y - height, x + width, y))
        place = {"xanchor": "left", "align": "left", "yanchor": "bottom" if above else "top"}
        self.annotations.append(theme.annotation(text, *point, colour, bold=False) | place)

    def _tie(self, point: Point, rise: int) -> _Box:
        """The room taken by the thin line from just off a point to its label."""
        x, y = self._in_pixels(point)
        start = y + _RISES[0] if rise > 0 else y - _RISES[0]
        return _Box(x - 4, min(start, y + rise), x + 4, max(start, y + rise))


def named_lines(traces: Sequence[Trace], height: int = 220) -> dict[str, Any]:
    """Layout that names each line where it lies or, if there are too many for that, in a legend."""
    lines = [list(zip(trace["x"], trace["y"], strict=True)) for trace in traces]
    if not lines or len(lines) > MOST_NAMED_LINES:
        return {"showlegend": True, "height": 340 + 12 * len(lines)}
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    labels = Labels((min(xs), max(*xs, min(xs) + 1)), (0, 1.05 * max(ys) or 1), height)
    for line in lines:
        labels.keep_off(line)
    for trace, line in zip(traces, lines, strict=True):
        # Lines often start together, and part later.
        points = line[:: -max(len(line) // 10, 1)]
        clear = [point for point in points if _stands_apart(point, lines, max(ys))]
        name = words(trace["name"])
        if len(name) > _LONGEST_NAME:  # the hover has it whole
            name = f"{name[: _LONGEST_NAME - 1]}…"
        labels.add(theme.label(name, 18), clear or points, trace["line"]["color"])
    backing = {"bgcolor": theme.faded(theme.PAPER, 0.8), "borderpad": 0}  # in case a name must lie over a line
    return {"showlegend": False, "annotations": [name | backing for name in labels.annotations]}


def _stands_apart(point: Point, lines: Sequence[Sequence[Point]], top: float) -> bool:
    """Whether only one line passes near the point, so that a label there cannot be taken for another's."""
    near = [other for line in lines for other in line if other[0] == point[0] and abs(other[1] - point[1]) < 0.04 * top]
    return len(near) == 1
