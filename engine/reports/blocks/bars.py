"""Bars that are read against each other: odds in several ways, odds against a target, and shares of outcomes.

`bars.css` styles them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block, Piece, Text
from warcouncil.reports.blocks.pieces import Line, Span, bar_html, boxed
from warcouncil.reports.odds.cells import chance
from warcouncil.text import NOT_YET, Html, joined, percent


@dataclass(frozen=True)
class OddsRow(Piece):
    """One way of reckoning the odds, such as "With the heroes": the allies' chance, a bar, and the enemy's."""

    title: str
    chances: tuple[Estimate, Estimate] | None  # None while there is nothing to show yet
    icon: str = ""
    is_estimate: bool = False  # the figures are a guess, while the sampled ones are on their way

    def _figures(self) -> list[str]:
        if not self.chances:
            return [NOT_YET, NOT_YET]
        return [f"≈{percent(each.value)}" if self.is_estimate else chance(each).main for each in self.chances]

    def html(self) -> Html:
        allies, enemy = (each.value for each in self.chances) if self.chances else (0.0, 0.0)
        bar = bar_html([(allies, "allies"), (round(1 - allies - enemy, 4), "neither"), (enemy, "enemy")])
        left, right = self._figures()
        look = "odds row estimate" if self.is_estimate or not self.chances else "odds row"
        row = Html('<div class="{}">{}<b class="allies">{}</b>{}<b class="enemy">{}</b></div>')
        return row.format(look, Span(self.title, "quiet", self.icon).html(), left, bar, right)

    def in_words(self) -> list[Block]:
        return [Text(f"{self.title}: {' against '.join(self._figures())}")]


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
class AgainstTarget(Piece):
    """The allies' chance as a bar, with a mark at the `target`."""

    allies: Estimate
    target: float

    def html(self) -> Html:
        bar = bar_html([(self.allies.value, "allies"), (1 - self.allies.value, "enemy")])
        return Html(
            '<div class="aim"><b class="allies">{figure}</b>'
            '<div>{bar}<span class="mark" style="left:{target:.1%}"></span></div></div>'
        ).format(figure=chance(self.allies).main, bar=bar, target=self.target)

    def in_words(self) -> list[Block]:
        return [Text(f"{chance(self.allies).main}, against a target of {self.target:.0%}")]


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
