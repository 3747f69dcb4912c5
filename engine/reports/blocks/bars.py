"""Bars that are read against each other: odds in several ways, odds against a target, and shares of outcomes.

`bars.css` styles them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block, Piece, Text
from warcouncil.reports.blocks.pieces import Line, Span, bar_html
from warcouncil.reports.odds.cells import chance
from warcouncil.text import as_html


@dataclass(frozen=True)
class OddsRow(Piece):
    """One way of reckoning the odds, such as "With the heroes": the allies' chance, a bar, and the enemy's."""

    title: str
    allies: Estimate
    enemy: Estimate
    icon: str = ""

    def html(self) -> str:
        undecided = round(1 - self.allies.value - self.enemy.value, 4)
        bar = bar_html([(self.allies.value, "allies"), (undecided, "neither"), (self.enemy.value, "enemy")])
        return (
            f'<div class="odds row">{Span(self.title, "quiet", self.icon).html()}'
            f'<b class="allies">{as_html(chance(self.allies).main)}</b>{bar}'
            f'<b class="enemy">{as_html(chance(self.enemy).main)}</b></div>'
        )

    def in_words(self) -> list[Block]:
        return [Text(f"{self.title}: {chance(self.allies).main} against {chance(self.enemy).main}")]


@dataclass(frozen=True)
class AgainstTarget(Piece):
    """The allies' chance as a bar, with a mark at the `target`."""

    allies: Estimate
    target: float

    def html(self) -> str:
        bar = bar_html([(self.allies.value, "allies"), (1 - self.allies.value, "enemy")])
        mark = f'<span class="mark" style="left:{self.target:.1%}"></span>'
        return f'<div class="aim"><b class="allies">{as_html(chance(self.allies).main)}</b><div>{bar}{mark}</div></div>'

    def in_words(self) -> list[Block]:
        return [Text(f"{chance(self.allies).main}, against a target of {self.target:.0%}")]


@dataclass(frozen=True)
class Shares(Piece):
    """A line of words over a bar that is split among outcomes. Each of the `parts` is a chance and its CSS class."""

    words: Sequence[Span]
    parts: Sequence[tuple[float, str]]

    def html(self) -> str:
        drawn = [(share, look) for share, look in self.parts if share >= 0.002]
        return f'<div class="shares">{Line(self.words).html()}{bar_html(drawn)}</div>'

    def in_words(self) -> list[Block]:
        return Line(self.words).in_words()


@dataclass(frozen=True)
class Key(Piece):
    """What the parts of some `Shares` stand for. Each entry is a name and its CSS class."""

    entries: Sequence[tuple[str, str]]

    def html(self) -> str:
        entries = "".join(f"<div>{bar_html([(1, look)])}{as_html(name)}</div>" for name, look in self.entries)
        return f'<div class="shares-key">{entries}</div>'

    def in_words(self) -> list[Block]:
        return []
