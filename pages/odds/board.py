"""The answer at the top of Armies: the odds for the armies alone, with the heroes, and as the players see them."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from warcouncil.analysis.alone import estimates, odds_of
from warcouncil.pages.kit.display import show
from warcouncil.pages.odds.glance import glance
from warcouncil.reports.blocks.bars import OddsRow
from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.pieces import Line, Span
from warcouncil.reports.odds.battle import batch_headline, exact_headline
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.secrets import for_players, secrets_of

_PLAYERS = "As players see it"


@contextmanager
def odds_board(scenario: BattleScenario) -> Iterator[None]:
    """Draws the board, which stays in view above whatever the `with` block draws.

    The armies' odds are drawn at once. What needs a batch is filled in after the block, so that it delays no slider;
    until then the browser keeps showing the last figures.
    """
    heading = st.container(key="odds-heading")
    with st.container(key="odds-board", gap=None):
        sides = Line([Span(scenario.army(side).name, side, style="name") for side in SIDES])
        show(sides, _alone_row("Armies alone", scenario))
        sampled = st.container(gap=None)
    yield
    with sampled:
        summary = glance(scenario) if scenario.heroes else None
        rows: list[Block] = []
        if summary:
            rows.append(OddsRow("With the heroes", summary.allies, summary.enemy))
        if secrets_of(scenario) and (summary or not scenario.heroes):
            rows += _players_row(for_players(scenario))
        show(*rows)
    with heading:
        show(batch_headline(summary) if summary else exact_headline(scenario))


def _alone_row(title: str, scenario: BattleScenario, icon: str = "") -> OddsRow:
    alone = estimates(odds_of(scenario))
    return OddsRow(title, alone.allies, alone.enemy, icon)


def _players_row(known: BattleScenario) -> list[OddsRow]:
    """The odds in the scenario that the players are given, with whichever heroes they know of."""
    if not known.heroes:
        return [_alone_row(_PLAYERS, known, "visibility")]
    if summary := glance(known):
        return [OddsRow(_PLAYERS, summary.allies, summary.enemy, "visibility")]
    return []
