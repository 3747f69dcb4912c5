"""What the Python API returns. Every result prints, shows itself in a notebook, and gives a frame and figures."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from warcouncil.analysis import stats
from warcouncil.api.arguments import checked, without_numpy
from warcouncil.errors import WarCouncilError, nearest
from warcouncil.figures.theme import Figure
from warcouncil.reports.blocks.document import STYLE, Block, to_html, to_text
from warcouncil.text import quoted

if TYPE_CHECKING:
    from pandas import DataFrame

Makers = dict[str, Callable[[], Any]]  # frames and figures are made only when asked for


class Result:
    """An answer. Its headline figures are attributes, named as in `to_dict()` and the command's `--json`."""

    def __init__(
        self,
        blocks: Sequence[Block],
        values: Mapping[str, Any],
        frames: Mapping[str, Callable[[], Any]],
        figures: Mapping[str, Callable[[], Figure]],
        **objects: Any,
    ) -> None:
        self._blocks = blocks
        self._values: dict[str, Any] = without_numpy(values)
        self._frames = frames
        self._figures = figures
        vars(self).update(self.to_dict(), **objects)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    @property
    def frames(self) -> list[str]:
        """The names that `frame` takes."""
        return list(self._frames)

    @property
    def figures(self) -> list[str]:
        """The names that `figure` takes."""
        return list(self._figures)

    def frame(self, name: str | None = None) -> DataFrame:
        """A pandas frame, by default the first. A sampled column `x` comes with `x_low` and `x_high`."""
        rows = _pick("frame", self._frames, name)()
        return cast("DataFrame", rows) if hasattr(rows, "columns") else stats.frame(rows)

    def figure(self, name: str | None = None) -> Figure:
        """A Plotly figure, by default the first."""
        return _pick("figure", self._figures, name)()

    def to_dict(self) -> dict[str, Any]:
        """The headline figures as plain data. Chances are fractions from 0 to 1."""
        copy: dict[str, Any] = without_numpy(self._values)
        return copy

    def __repr__(self) -> str:
        return to_text(self._blocks)

    def _repr_html_(self) -> str:
        return f"<style>{STYLE}</style>{to_html(self._blocks)}"


def blocks_of(result: Result) -> Sequence[Block]:
    """The words and tables that the result shows, for the command to print."""
    return result._blocks


@checked
def _pick(kind: str, known: Mapping[str, Callable[[], Any]], name: str | None) -> Callable[[], Any]:
    """The maker of the frame or figure with this name, or of the first if there is no name."""
    if not known:
        raise WarCouncilError(f"This result has no {kind}s.")
    if name is not None and name not in known:
        raise WarCouncilError(f"This result has no {kind} called {quoted(name)}. {nearest(name, known)}")
    return known[name or next(iter(known))]
