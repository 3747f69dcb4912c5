"""The odds as a bar, and the quick look at the heroes that follows every edit."""

import streamlit as st

from warcouncil.analysis.budget import GLANCE, affordable, odds_of
from warcouncil.analysis.summary import Summary, summarise
from warcouncil.battle.army import army_dice
from warcouncil.battle.exact import first_turn_modifiers
from warcouncil.figures.theme import NEUTRAL, SIDE_COLOURS
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.work import worked_out
from warcouncil.reports.cells import chart_credit, sampled
from warcouncil.reports.document import Block, Text, to_html
from warcouncil.reports.odds import danger, exact_headline, heroes_table
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import as_html, percent, signed

GLANCE_BATTLES = 20_000


def odds_bar(
    scenario: BattleScenario, allies: float, enemy: float, *, exact: bool, below: tuple[str, str] = ("", "")
) -> str:
    """HTML for each side's chance, with a line of plain text below each."""
    parts = (allies, SIDE_COLOURS[0]), (max(1 - allies - enemy, 0), NEUTRAL), (enemy, SIDE_COLOURS[1])
    bar = "".join(f'<span style="width:{chance:.2%};background:{colour}"></span>' for chance, colour in parts)
    sides = "".join(
        f"<div><b>{as_html(percent(chance, exact=exact, places=int(exact)))}</b> <bdi>{as_html(army.name)}</bdi>"
        f"<small>{as_html(line)}</small></div>"
        for army, chance, line in zip(scenario.armies, (allies, enemy), below, strict=True)
    )
    return f'<div class="odds"><div class="bar" aria-hidden="true">{bar}</div><div class="sides">{sides}</div></div>'


def _bonus(scenario: BattleScenario, side: int) -> str:
    modifiers = first_turn_modifiers(scenario, side)
    items = ", ".join(f"{label} {signed(value)}" for label, value in modifiers)
    roll = f"{army_dice(scenario, side)} {signed(sum(value for _, value in modifiers))}"
    return f"{roll}: {items}" if modifiers else f"{army_dice(scenario, side)}, no bonus"


def exact_odds_panel(scenario: BattleScenario) -> None:
    odds = odds_of(scenario)
    bar = odds_bar(scenario, odds.allies, odds.enemy, exact=True, below=(_bonus(scenario, 0), _bonus(scenario, 1)))
    method = Text("Exact, for the armies alone. The bonuses are the first turn's.", "note")
    with st.container(key="sticky"):
        st.html(to_html([exact_headline(scenario)]) + bar + to_html([method]))


def glance(scenario: BattleScenario) -> Summary | None:
    return worked_out(summarise, scenario, affordable(scenario, GLANCE_BATTLES, GLANCE), session().view.seed)


def party_risk(summary: Summary) -> list[Block]:
    notes = sampled(summary.battles, GLANCE_BATTLES), *chart_credit(summary.scenario)
    return [*danger(summary), heroes_table(summary), *notes]
