"""What the explorer shows of each rule set: a board that follows at once, over tabs that are worked out on a thread."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

import ipywidgets as widgets

from warcouncil.analysis import answers
from warcouncil.analysis.alone import estimates, odds_of
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.tuning import shifted
from warcouncil.dice import MAX_NUMBER
from warcouncil.figures import batch as batch_figures
from warcouncil.figures import battle as battle_figures
from warcouncil.figures import harvest as harvest_figures
from warcouncil.figures import risk as risk_figures
from warcouncil.figures.theme import Figure
from warcouncil.meter import BATCH, TooMuchWorkError, at_most
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.blocks.odds import OddsRow
from warcouncil.reports.blocks.pieces import Line, Span
from warcouncil.reports.harvest import odds as harvest_reports
from warcouncil.reports.harvest.dice import series_blocks
from warcouncil.reports.narration.at_a_glance import battle_headline
from warcouncil.reports.narration.tale.passages import tale_blocks
from warcouncil.reports.odds import battle as reports
from warcouncil.reports.odds.cells import chart_credit, sampled
from warcouncil.reports.odds.risk import levels_table, risk_headline
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.rules.harvest.rolled import roll_series
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.text import plain

S = TypeVar("S")
Wins = tuple[Estimate, Estimate]
_QUICK = BATCH / 8  # the most work that an edit spends on exact odds, past which the thread does it


class Content(NamedTuple):
    """What a tab shows: a chart between two sets of words."""

    above: Sequence[Block]
    figure: Figure | None
    below: Sequence[Block]


class Tab(NamedTuple, Generic[S]):
    title: str
    content: Callable[[S], Content]  # which may take a while
    control: Any = None  # a widget that chooses among its contents


class View(ABC, Generic[S]):
    """The figures for one rule set. `again` is called when one of its own controls needs them worked out again."""

    tabs: Sequence[Tab[S]]

    def __init__(self, seed: int, again: Callable[..., None], number_label: str) -> None:
        self.seed = seed
        self.number = widgets.BoundedIntText(1, min=1, max=MAX_NUMBER, description=number_label)
        self.number.observe(again, "value")

    @abstractmethod
    def board(self, scenario: S, *, at_once: bool) -> list[Block]:
        """The headline and the odds. `at_once`, it has only what is quick to work out."""


class BattleView(View[BattleScenario]):
    def __init__(self, seed: int, again: Callable[..., None]) -> None:
        super().__init__(seed, again, "Battle")
        self.hero = widgets.Dropdown(description="Hero")
        self.hero.observe(again, "value")
        self._last_sampled: tuple[Wins, Wins] | None = None  # for the armies alone, and with the heroes
        self.tabs = [
            Tab("Many battles", self._many),
            Tab("One battle", self._one, self.number),
            Tab("A hero's risk", self._risk, self.hero),
        ]

    def board(self, scenario: BattleScenario, *, at_once: bool) -> list[Block]:
        if at_once:
            self._list_heroes(scenario)
        try:
            with at_most(_QUICK if at_once else inf):
                alone = _wins_alone(scenario)
        except TooMuchWorkError:
            return [reports.estimated_headline(scenario, None), *_rows(scenario, None, None)]
        if not scenario.heroes:
            return [reports.exact_headline(scenario), *_rows(scenario, alone, None)]
        batch = answers.batch(scenario, self.seed)
        if summary := batch.known() if at_once else batch.answer():
            self._last_sampled = alone, (summary.allies, summary.enemy)
            return [reports.batch_headline(summary), *_rows(scenario, *self._last_sampled)]
        guess = self._guess(alone)
        return [
            reports.estimated_headline(scenario, guess[0] if guess else None),
            *_rows(scenario, alone, guess, is_estimate=True),
        ]

    def _list_heroes(self, scenario: BattleScenario) -> None:
        options = tuple((plain(hero.name), place) for place, hero in enumerate(scenario.heroes))
        if options != self.hero.options:
            self._last_sampled, self.hero.options = None, options
            self.hero.value = 0 if options else None

    def _guess(self, alone: Wins) -> Wins | None:
        """The odds with the heroes, if they add what they last did."""
        if not self._last_sampled:
            return None
        each = zip(alone, *self._last_sampled, strict=True)
        allies, enemy = (Estimate.exact(shifted(now.value, before.value, after.value)) for now, before, after in each)
        return allies, enemy

    def _many(self, scenario: BattleScenario) -> Content:
        if not scenario.heroes:
            return Content([], batch_figures.exact_swing(scenario), [])
        summary = answers.batch(scenario, self.seed).answer()
        below = [reports.heroes_table(summary), sampled(summary.battles), *chart_credit(scenario)]
        return Content([], batch_figures.swing(summary), below)

    def _one(self, scenario: BattleScenario) -> Content:
        record = answers.told_battle(scenario, self.seed, self.number.value).answer()
        return Content([battle_headline(record)], battle_figures.swing(record), tale_blocks(record))

    def _risk(self, scenario: BattleScenario) -> Content:
        if not scenario.heroes:
            return Content([Text("This battle has no heroes.")], None, [])
        risk = answers.hero_risk(scenario, self.hero.value or 0, self.seed).answer()
        above: list[Block] = [risk_headline(risk), levels_table(risk.whole_battle)]
        return Content(above, risk_figures.survival(risk), chart_credit(scenario))


def _wins_alone(scenario: BattleScenario) -> Wins:
    found = estimates(odds_of(scenario))
    return found.allies, found.enemy


def _rows(scenario: BattleScenario, alone: Wins | None, wins: Wins | None, *, is_estimate: bool = False) -> list[Block]:
    rows: list[Block] = [
        Line([Span(scenario.army(side).name, side, style="name") for side in SIDES]),
        OddsRow("Armies alone", alone),
    ]
    return [*rows, OddsRow("With the heroes", wins, is_estimate=is_estimate)] if scenario.heroes else rows


class HarvestView(View[HarvestScenario]):
    def __init__(self, seed: int, again: Callable[..., None]) -> None:
        super().__init__(seed, again, "Series")
        self.tabs = [Tab("The odds", self._odds), Tab("One series", self._one, self.number)]

    def board(self, scenario: HarvestScenario, *, at_once: bool) -> list[Block]:
        odds = harvest_odds(scenario)
        return [harvest_reports.headline(odds.series), *harvest_reports.verdict_bars(odds)]

    def _odds(self, scenario: HarvestScenario) -> Content:
        odds = harvest_odds(scenario)
        return Content([], harvest_figures.successes(odds.series), harvest_reports.odds_blocks(odds)[1:])

    def _one(self, scenario: HarvestScenario) -> Content:
        rolled = roll_series(scenario, self.seed, self.number.value)
        return Content([], harvest_figures.swing(rolled), series_blocks(rolled))
