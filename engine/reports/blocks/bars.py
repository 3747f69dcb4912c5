"""Bars that are split among outcomes, and what stands in for figures that are on their way. `bars.css` styles them."""

from collections.abc import Sequence
from dataclasses import dataclass

from warcouncil.reports.blocks.document import Block, Piece, Text
from warcouncil.reports.blocks.pieces import Line, Span, bar_html, boxed
from warcouncil.text import Html, joined


@dataclass(frozen=True)
class Working(Piece):
    """Stands in for figures that are being worked out. `progress` is from 0, for not yet known, to 1."""

    progress: float = 0

    def html(self) -> Html:
        value = Html(' value="{:.2f}"').format(self.progress) if self.progress else ""
        return Html('<label class="working quiet">Working it out… <progress{}></progress></label>').format(value)

    def in_words(self) -> list[Block]:
        return [Text("Working it out…")]


@dataclass(frozen=True)
class Provisional(Piece):
    """Blocks that are drawn faintly, as they stand in for figures that are on their way."""

    blocks: Sequence[Block]

    def html(self) -> Html:
        return boxed("estimate", self.blocks)

    def in_words(self) -> Sequence[Block]:
        return self.blocks


@dataclass(frozen=True)
class Shares(Piece):
    """A line of words over a bar that is split among outcomes. Each of the `parts` is a chance and its CSS class."""

    words: Sequence[Span]
    parts: Sequence[tuple[float, str]]

    def html(self) -> Html:
        drawn = [(share, look) for share, look in self.parts if share >= 0.002]
        return Html('<div class="shares">{}{}</div>').format(Line(self.words).html(), bar_html(drawn))

    def in_words(self) -> list[Block]:
        return Line(self.words).in_words()


@dataclass(frozen=True)
class Legend(Piece):
    """What the parts of some `Shares` stand for. Each entry is a name and its CSS class."""

    entries: Sequence[tuple[str, str]]

    def html(self) -> Html:
        entries = (Html("<div>{}{}</div>").format(bar_html([(1, look)]), name) for name, look in self.entries)
        return Html('<div class="shares-key">{}</div>').format(joined(entries))

    def in_words(self) -> list[Block]:
        return []
