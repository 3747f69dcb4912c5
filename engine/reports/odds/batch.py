"""The report on many battles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.stats import Estimate, quantile, share
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Heading, Piece
from warcouncil.reports.blocks.pieces import Card, Cards, Dots, Line, Span, bar_html
from warcouncil.reports.odds import battle as odds
from warcouncil.reports.odds import cells
from warcouncil.reports.odds.cells import STARTS_DOWN, chance, chart_credit, how_often, sampled
from warcouncil.reports.odds.champions import champion_blocks
from warcouncil.reports.words.names import hero_label
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import Html, joined


def event_blocks(summary: Summary) -> list[Block]:
    """How often each scripted event happens, or nothing if there are none."""
    cards = []
    for name, happens in summary.events:
        words = how_often(happens, "battle")
        if happens.low != happens.high and happens.value in (0, 1):  # the sample cannot say if it is certain
            words = f"{'all' if happens.value else 'none of'} {summary.battles:,}"
        cards.append(Card([Line([Span(name, style="name")]), Dots(happens.value, words, "gold")]))
    return [Heading("How often each event happens"), Cards(cards, wide=True)] if cards else []


def mean_losses_table(scenario: BattleScenario, shares: Sequence[Estimate]) -> DataTable:
    """A row for each army, the allies first, with the share of its size that it loses."""
    armies = zip(scenario.armies, shares, strict=True)
    return DataTable(["Army", "Share lost"], [[army.name, cells.chance(share)] for army, share in armies])


def batch_blocks(summary: Summary) -> list[Block]:
    blocks: list[Block] = [odds.batch_headline(summary), *odds.danger(summary), odds.outcomes_table(summary)]
    if summary.scenario.heroes:
        blocks += [Heading("How the heroes come home"), homecomings(summary), odds.heroes_table(summary)]
    blocks += [*champion_blocks(summary), *event_blocks(summary)]
    return [*blocks, sampled(summary.battles), *chart_credit(summary.scenario)]


# Each way to end a battle, and the CSS classes of its colour and pattern.
_ENDS = {"Hale": "hale", "Badly hurt": "gold striped", "Retired": "quiet dotted", "Down": "danger"}


class Homecoming(NamedTuple):
    name: str
    shares: tuple[float, ...]  # of each of `_ENDS`, as are the figures
    figures: tuple[DataCell, ...]
    reputation: str  # the range of the middle half of battles
    starts_down: bool


@dataclass(frozen=True)
class Homecomings(Piece):
    """A bar for each hero, split by how their battles end."""

    heroes: Sequence[Homecoming]

    def html(self) -> Html:
        key = [Html('<span><i class="{}"></i>{}</span>').format(look, end) for end, look in _ENDS.items()]
        key.append(Html("<span>{}</span>").format(Span("Usual Reputation", "quiet", "star").html()))
        return Html(
            '<div class="homecomings"><div class="rows" tabindex="0">{rows}</div>'
            '<div class="key quiet" aria-hidden="true">{key}</div></div>'
        ).format(rows=joined(map(_row, self.heroes)), key=joined(key))

    def in_words(self) -> list[Block]:
        rows: list[list[str | DataCell]] = [
            [hero.name, *(figure.main for figure in hero.figures[:-1]), _down(hero), hero.reputation]
            for hero in self.heroes
        ]
        return [DataTable(["Hero", *_ENDS, "Usual Reputation"], rows)]


def _down(hero: Homecoming, verb: str = "") -> str:
    return STARTS_DOWN if hero.starts_down else verb + hero.figures[-1].main


def _row(hero: Homecoming) -> Html:
    falls = Span(_down(hero, "falls "), "danger", style="bold")
    line = Line([Span(hero.name, style="name"), falls, Span(hero.reputation, "gold", "star", "bold")])
    said = ", ".join(f"{end} {figure.main}" for end, figure in zip(_ENDS, hero.figures, strict=True))
    bar = bar_html(zip(hero.shares, _ENDS.values(), strict=True))
    return line.html() + Html('<div role="img" aria-label="{0}" title="{0}">{1}</div>').format(said, bar)


def homecomings(summary: Summary) -> Homecomings:
    """A bar for each hero, split by how often they end hale, badly hurt, retired and down."""
    heroes = []
    for hero, given in enumerate(summary.scenario.heroes):
        ends = [share(count, summary.battles) for count in summary.ends(hero)]
        low, high = (quantile(summary.reputation[hero], fraction) for fraction in (0.25, 0.75))
        reputation = str(low) if low == high else f"{low}–{high}"
        shares = tuple(end.value for end in ends)
        heroes.append(
            Homecoming(hero_label(given), shares, tuple(map(chance, ends)), reputation, not given.starting_hit_points)
        )
    return Homecomings(heroes)
