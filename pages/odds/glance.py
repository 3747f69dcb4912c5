"""The odds as a bar, and the quick look at the heroes that follows every edit."""

import streamlit as st

from warcouncil.analysis.alone import odds_of
from warcouncil.analysis.budget import GLANCE, affordable
from warcouncil.analysis.summary import Summary, summarise
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.work import worked_out
from warcouncil.reports.blocks.document import Block, Text, to_html
from warcouncil.reports.blocks.pieces import OddsBar
from warcouncil.reports.odds.battle import danger, exact_headline, heroes_table
from warcouncil.reports.odds.cells import chart_credit, method, sampled
from warcouncil.reports.words.armies import first_roll
from warcouncil.scenario.battle import BattleScenario

GLANCE_BATTLES = 20_000


def odds_bar(
    scenario: BattleScenario, allies: float, enemy: float, *, exact: bool, below: tuple[str, str] = ("", "")
) -> str:
    """HTML for each side's chance, with a line of plain text below each."""
    armies = scenario.allies.name, scenario.enemy.name
    return to_html([OddsBar(armies, (allies, enemy), exact, below, places=1 if exact else 0)])


def exact_odds_panel(scenario: BattleScenario) -> None:
    """The odds for the armies alone, over what each army rolls on the first turn."""
    odds = odds_of(scenario)
    rolls = first_roll(scenario, 0), first_roll(scenario, 1)
    bar = odds_bar(scenario, odds.allies, odds.enemy, exact=not odds.sampled, below=rolls)
    note = Text(f"{method(scenario).text} The bonuses are the first turn's.", "note")
    st.html(to_html([exact_headline(scenario)]) + bar + to_html([note]))


def glance(scenario: BattleScenario) -> Summary | None:
    """A batch that is quick enough to follow every edit, or None while a large scenario waits to be asked for."""
    return worked_out(summarise, scenario, affordable(scenario, GLANCE_BATTLES, GLANCE), session().view.seed)


def party_risk(summary: Summary) -> list[Block]:
    notes = sampled(summary.battles, GLANCE_BATTLES), *chart_credit(summary.scenario)
    return [*danger(summary), heroes_table(summary), *notes]
