"""The answer at the top of Armies: the odds for the armies alone, with the heroes, and as the players see them."""

from functools import partial

import streamlit as st

from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.tuning import shifted
from warcouncil.pages.kit.answers import show_first, steady_container
from warcouncil.pages.kit.awaited import LastSampledOdds
from warcouncil.pages.kit.session import session
from warcouncil.pages.odds.glance import odds_alone, usual_batch, win_chances, win_chances_alone
from warcouncil.reports.blocks.document import Block
from warcouncil.reports.blocks.odds import OddsRow
from warcouncil.reports.blocks.pieces import Line, Span
from warcouncil.reports.odds.battle import batch_headline, estimated_headline, exact_headline
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.plot.secrets import for_players, secrets_of

_HEROES, _PLAYERS = "With the heroes", "As players see it"


def odds_board(scenario: BattleScenario) -> None:
    """Draws the board, which stays in view above the rest of the page. Sampled rows show estimates until they come."""
    told = for_players(scenario) if secrets_of(scenario) else None
    heading, rows = steady_container("odds-heading"), st.container(key="odds-board", gap=None)
    show_first({heading: partial(_headline, scenario), rows: partial(_rows, scenario, told)})


def _headline(scenario: BattleScenario) -> list[Block]:
    if not scenario.heroes:
        return [exact_headline(scenario) if odds_alone(scenario) else estimated_headline(scenario, None)]
    if summary := usual_batch(scenario):
        return [batch_headline(summary)]
    guess = _row(_HEROES, scenario, win_chances_alone(scenario)).chances
    return [estimated_headline(scenario, guess[0] if guess else None)]


def _rows(scenario: BattleScenario, told: BattleScenario | None) -> list[Block]:
    sides = Line([Span(scenario.army(side).name, side, style="name") for side in SIDES])
    armies = win_chances_alone(scenario)
    rows: list[Block] = [sides, OddsRow("Armies alone", armies)]
    if scenario.heroes:
        rows.append(_row(_HEROES, scenario, armies))
    if told:
        rows.append(_row(_PLAYERS, told, armies, "visibility"))
    return rows


def _row(title: str, scenario: BattleScenario, armies: tuple[Estimate, Estimate] | None, icon: str = "") -> OddsRow:
    """The scenario's odds. Until they come, they are taken to differ from the `armies`' own as they last did."""
    current, found = session(), win_chances(scenario)
    last_sampled, whose = current.waiting.last_sampled, (current.openings, scenario.name)
    if found and armies:
        last_sampled[title] = LastSampledOdds(whose, armies, found)
    if found or not armies or title not in last_sampled or last_sampled[title].battle != whose:
        return OddsRow(title, found, icon)
    last = last_sampled[title]
    allies, enemy = (
        Estimate.exact(shifted(now.value, before.value, after.value))
        for now, before, after in zip(armies, last.alone, last.with_heroes, strict=True)
    )
    return OddsRow(title, (allies, enemy), icon, is_estimate=True)
