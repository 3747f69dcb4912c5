"""The work and the controls that the GM's Risk page and the players' screens share, so both show the same figures."""

from typing import Literal

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.analysis.player import plans
from warcouncil.analysis.player.risk import HeroStakes, Risk
from warcouncil.analysis.player.worth import GambitWorth
from warcouncil.figures import risk as figures
from warcouncil.figures.chart import landings_map
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.pages.frame.reach import players_address
from warcouncil.pages.kit.answers import worked_out
from warcouncil.pages.kit.browser import copy_button
from warcouncil.pages.kit.choice import choice
from warcouncil.pages.kit.controls import intervals_switch
from warcouncil.pages.kit.display import draw, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, pick
from warcouncil.pages.odds.kept_search import kept_search
from warcouncil.reports.blocks.document import Folded, Heading, Text
from warcouncil.reports.odds import risk as reports
from warcouncil.reports.odds.cells import sampled
from warcouncil.reports.printed.papers import chart_table
from warcouncil.reports.words.damage import damage_roll
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, TIDES, Engagement, Tide
from warcouncil.scenario.heroes import Tactics
from warcouncil.server.workers.pool import PAGE
from warcouncil.text import as_chat

_FEW_BATCHES = PAGE / 3
_ONE_TIME_IN = (1000, 200, 100, 50, 20, 10, 5, 4, 3, 2, 1)
_COLUMNS_ON_A_PHONE = 7  # the most of the chart whose labels fit side by side
_RISK_LIMIT = choice("risk limit", Literal[_ONE_TIME_IN], 10)  # a plan may go down one time in so many
_TIDE = State[Tide]("even")
_LEVEL = State[Engagement]("engaged")


def stakes_by_level(scenario: BattleScenario, hero: int) -> dict[Engagement, HeroStakes] | None:
    return worked_out(answers.four_levels(scenario, hero, session().address.seed), _FEW_BATCHES)


def stakes_with(scenario: BattleScenario, hero: int, plan: Tactics) -> HeroStakes | None:
    """What this plan comes to for the hero, on the same dice as `stakes_by_level`."""
    summary = worked_out(answers.batch(plans.adopt(scenario, hero, plan), session().address.seed))
    return HeroStakes.of(summary, hero) if summary else None


def full_risk(scenario: BattleScenario, hero: int) -> Risk | None:
    return worked_out(answers.hero_risk(scenario, hero, session().address.seed), PAGE)


def with_each_ally(scenario: BattleScenario, hero: int) -> dict[str | None, HeroStakes] | None:
    return worked_out(answers.company(scenario, hero, session().address.seed), PAGE)


def gambit_worths(scenario: BattleScenario, hero: int) -> list[GambitWorth] | None:
    return worked_out(answers.gambit_worths(scenario, hero, session().address.seed), PAGE)


def searched_plans(scenario: BattleScenario, hero: int, label: str) -> plans.Frontier | None:
    """The hero's best plans at each risk, or None until a button with this label has had them worked out."""
    question = answers.best_plans(scenario, hero, session().address.seed)
    return kept_search(scenario, hero) or worked_out(question, ask=label)


def ask_most_risk(label: str) -> float:
    """Asks for the greatest chance of going down that a plan may have."""

    def words(times: int) -> str:
        return f"1 time in {times:,}" if times > 1 else "Any risk"

    hint = "The most risk that you will take over the whole battle."
    return 1 / ask(_RISK_LIMIT, st.select_slider, label, options=_ONE_TIME_IN, format_func=words, help=hint)


def show_whole_battle(found: Risk) -> None:
    show(Heading("The whole battle"), reports.levels_table(found.whole_battle))
    show(sampled(found.battles, " at each level, with this hero's other tactics kept"))
    intervals_switch()


def show_first_turn(found: Risk, *, with_the_army: bool = True) -> None:
    """Shows one turn's stakes at each engagement, for a tide that the reader picks.

    The army's chance can be left out: it starts from a given lead, so is easily mistaken for the battle's odds.
    """
    show(Heading("The first turn"))
    tide = pick(_TIDE, "While the army is", TIDES, spoken, st.segmented_control)
    if with_the_army:
        show(reports.one_turn_table(found, tide), reports.ONE_TURN)
    else:
        show(reports.levels_table(found.one_turn[tide], wins=None))
    show(sampled(found.turn_battles, each=" each", unit="turn"))


def draw_survival(found: Risk) -> None:
    draw(figures.survival(found))


def draw_landings(found: Risk) -> None:
    """Where on the chart the hero's rolls land, at an engagement that the reader picks."""
    chart, rules = found.scenario.chart_in_play, found.scenario.rules
    level = pick(_LEVEL, "Engagement", ENGAGEMENTS, spoken, st.segmented_control)
    if chart.width <= _COLUMNS_ON_A_PHONE:
        draw(landings_map(chart, found.landings[level], found.name))
    else:
        middle = (chart.width + 1) // 2
        for half in (range(middle), range(middle, chart.width)):
            draw(landings_map(chart, found.landings[level], found.name, half))
    note(f"“2d 1r” is {damage_roll(2, rules)} damage and 1 Reputation. Below it is its share of the rolls.")
    show(Folded("Which column is whose", [chart_table(chart)]))


def link_for_the_gm(scenario: BattleScenario, hero: int) -> None:
    """The link that carries this hero's plan, and a button that copies it with a line to say what it is."""
    plan = SentPlan.of(scenario, hero, plans.current_plan(scenario, hero))
    link = plan.link(players_address().app)
    about = as_chat(f"{plan.hero}'s plan for {plan.battle}")
    copy_button("Copy the message", f"{about}: {link}", primary=True, stretch=True)
    note("Paste it wherever you chat with the GM. They open the link, and the plan goes into their battle.")
    with st.container(key="plan-link"):
        show(Folded("Copy the link by hand", [Text(link)]))
