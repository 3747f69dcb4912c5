"""Each side's chance to win, as figures and a bar. Every page words them here, so all show the same digits."""

from dataclasses import dataclass
from typing import Self

from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block, Piece, Text
from warcouncil.reports.blocks.pieces import Span, bar_html
from warcouncil.reports.odds.cells import chance
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import NOT_YET, Html, percent

WinChances = tuple[Estimate, Estimate]  # the allies' and the enemy's


def _figures(chances: WinChances | None) -> list[str]:
    return [chance(each).main for each in chances] if chances else [NOT_YET, NOT_YET]


def _bar(allies: float, enemy: float) -> Html:
    return bar_html([(allies, "allies"), (round(1 - allies - enemy, 4), "neither"), (enemy, "enemy")])


def _bar_of(chances: WinChances | None) -> Html:
    return _bar(chances[0].value, chances[1].value) if chances else _bar(0, 0)


@dataclass(frozen=True)
class OddsBar(Piece):
    """Two names and their chances over a bar, with words `below` each. Leave out the `bar` above a `Track`."""

    names: tuple[str, str]
    chances: WinChances | None  # None while they are being worked out
    below: tuple[str, str] = ("", "")
    bar: bool = True

    @classmethod
    def of(
        cls,
        scenario: BattleScenario,
        chances: WinChances | None,
        below: tuple[str, str] = ("", ""),
        *,
        bar: bool = True,
    ) -> Self:
        """The bar for this scenario's two armies."""
        return cls((scenario.allies.name, scenario.enemy.name), chances, below, bar)

    def html(self) -> Html:
        allies, enemy = zip(self.names, _figures(self.chances), strict=True)
        html = Html('<div class="allies"><bdi>{0}</bdi> <b>{1}</b></div>').format(*allies)
        html += Html('<div class="enemy"><b>{1}</b> <bdi>{0}</bdi></div>').format(*enemy)
        html = Html('<div class="sides">{}</div>').format(html)
        if self.bar:
            html += _bar_of(self.chances)
        if any(self.below):
            html += Html('<div class="below"><div>{}</div><div>{}</div></div>').format(*self.below)
        return Html('<div class="odds">{}</div>').format(html)

    def in_words(self) -> list[Block]:
        sides = zip(self.names, _figures(self.chances), self.below, strict=True)
        return [Text(f"{name}: {figure} ({below})" if below else f"{name}: {figure}") for name, figure, below in sides]


@dataclass(frozen=True)
class OddsRow(Piece):
    """The odds on one line, under a title such as "With the heroes", so that several rows can be compared."""

    title: str
    chances: WinChances | None  # None while there is nothing to show yet
    icon: str = ""
    is_estimate: bool = False  # the figures are a guess, while the sampled ones are on their way

    def _shown(self) -> list[str]:
        if self.chances and self.is_estimate:
            return [f"≈{percent(each.value)}" for each in self.chances]
        return _figures(self.chances)

    def html(self) -> Html:
        allies, enemy = self._shown()
        look = "odds row estimate" if self.is_estimate or not self.chances else "odds row"
        row = Html('<div class="{}">{}<b class="allies">{}</b>{}<b class="enemy">{}</b></div>')
        return row.format(look, Span(self.title, "quiet", self.icon).html(), allies, _bar_of(self.chances), enemy)

    def in_words(self) -> list[Block]:
        return [Text(f"{self.title}: {' against '.join(self._shown())}")]


@dataclass(frozen=True)
class AgainstTarget(Piece):
    """The allies' chance as a bar, with a mark at the `target`."""

    allies: Estimate
    target: float

    def html(self) -> Html:
        bar = _bar(self.allies.value, 1 - self.allies.value)
        return Html(
            '<div class="aim"><b class="allies">{figure}</b>'
            '<div>{bar}<span class="mark" style="left:{target:.1%}"></span></div></div>'
        ).format(figure=chance(self.allies).main, bar=bar, target=self.target)

    def in_words(self) -> list[Block]:
        return [Text(f"{chance(self.allies).main}, against a target of {self.target:.0%}")]
