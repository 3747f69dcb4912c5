"""How the heroes come home from many battles: hale, badly hurt, retired or down."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from warcouncil.analysis.stats import quantile, share
from warcouncil.analysis.summary import Summary
from warcouncil.reports.cells import chance
from warcouncil.reports.document import Block, Figure, Piece, Table
from warcouncil.reports.odds import hero_label
from warcouncil.reports.pieces import Line, Span, bar_html
from warcouncil.text import as_html

# Each way to end a battle, and the CSS classes of its colour and pattern.
_ENDS = {"Hale": "hale", "Badly hurt": "gold striped", "Retired": "quiet dotted", "Down": "danger"}


class Homecoming(NamedTuple):
    name: str
    shares: tuple[float, ...]  # of each of `_ENDS`, as are the figures
    figures: tuple[Figure, ...]
    reputation: str  # the range of the middle half of battles


@dataclass(frozen=True)
class Homecomings(Piece):
    """A bar for each hero, split by how their battles end."""

    heroes: Sequence[Homecoming]

    def html(self) -> str:
        key = "".join(f'<span><i class="{kind}"></i>{end}</span>' for end, kind in _ENDS.items())
        key += f"<span>{Span('Usual Reputation', 'quiet', 'star').html()}</span>"
        rows = f'<div class="rows" tabindex="0">{"".join(map(_row, self.heroes))}</div>'
        return f'<div class="homecomings">{rows}<div class="key quiet" aria-hidden="true">{key}</div></div>'

    def in_words(self) -> list[Block]:
        rows: list[list[str | Figure]] = [
            [hero.name, *(figure.main for figure in hero.figures), hero.reputation] for hero in self.heroes
        ]
        return [Table(["Hero", *_ENDS, "Usual Reputation"], rows)]


def _row(hero: Homecoming) -> str:
    falls = Span(f"falls {hero.figures[-1].main}", "danger", style="bold")
    line = Line([Span(hero.name, style="name"), falls, Span(hero.reputation, "gold", "star", "bold")])
    said = as_html(", ".join(f"{end} {figure.main}" for end, figure in zip(_ENDS, hero.figures, strict=True)))
    bar = bar_html(zip(hero.shares, _ENDS.values(), strict=True))
    return f'{line.html()}<div role="img" aria-label="{said}" title="{said}">{bar}</div>'


def homecomings(summary: Summary) -> Homecomings:
    heroes = []
    for hero in range(len(summary.scenario.heroes)):
        ends = [share(count, summary.battles) for count in summary.ends(hero)]
        low, high = (quantile(summary.reputation[hero], fraction) for fraction in (0.25, 0.75))
        reputation = str(low) if low == high else f"{low}–{high}"
        shares = tuple(end.value for end in ends)
        heroes.append(Homecoming(hero_label(summary.scenario, hero), shares, tuple(map(chance, ends)), reputation))
    return Homecomings(heroes)
