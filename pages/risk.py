"""Risk: what each engagement risks and earns for one hero, and the best plan for their nerve."""

import streamlit as st

from warcouncil.analysis import plans
from warcouncil.analysis.budget import PAGE, affordable
from warcouncil.analysis.risk import RISK_BATTLES, Risk, company, leader_of, risk
from warcouncil.analysis.worth import gambit_worth
from warcouncil.errors import WarCouncilError
from warcouncil.figures import risk as figures
from warcouncil.figures.chart import landings_map
from warcouncil.pages.kit.display import draw, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, button, pick, tabs, watch
from warcouncil.pages.kit.work import worked_out
from warcouncil.reports import risk as reports
from warcouncil.reports.cells import chart_credit, sampled
from warcouncil.reports.document import Bullets, Folded, Heading, Text
from warcouncil.reports.papers import chart_table
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, TIDES

_ONE_TIME_IN = (1000, 200, 100, 50, 20, 10, 5, 4, 3, 2, 1)


def page(scenario: BattleScenario) -> None:
    if not scenario.heroes:
        show(Text("This scenario has no heroes, so there is nobody to weigh the risks for.", "lead"))
        link_to("heroes", "Add heroes")
        return
    if (name := _hero(scenario)) is None:
        return
    parts = {"Levels": _levels, "Best plan": _plan, "Chart": _chart, "Allies": _allies, "Gambits": _gambits}
    label, tab = tabs("risk tab", list(parts))
    with tab:
        parts[label](scenario, name)
    show(*chart_credit(scenario))


def _hero(scenario: BattleScenario) -> str | None:
    current, names, place = session(), [hero.name for hero in scenario.heroes], None
    with st.container():
        try:
            place = scenario.hero_index(current.view.hero or names[0])
        except WarCouncilError as error:
            show(Text(str(error), "warning"))
    settings = {"index": place, "placeholder": "Pick your hero", "filter_mode": None, "width": 360}
    settings["help"] = "The other heroes keep their own tactics."
    watch("risk hero", lambda name: current.update(hero=name or ""), st.selectbox, "Your hero", names, **settings)
    return None if place is None else names[place]


def _risk(scenario: BattleScenario, name: str) -> Risk | None:
    return worked_out(risk, scenario, name, affordable(scenario, RISK_BATTLES, PAGE, 6), session().view.seed)


def _levels(scenario: BattleScenario, name: str) -> None:
    if not (found := _risk(scenario, name)):
        return
    show(reports.risk_headline(found))
    left, right = st.columns(2, gap="large")
    with left:
        show(Heading("The whole battle"), reports.levels_table(found.whole_battle))
        show(sampled(found.battles, RISK_BATTLES, " at each level, with this hero's other tactics kept"))
    with right:
        show(Heading("One turn, from full hit points"))
        tide = pick("tide", "While the army is", TIDES, spoken, "even", st.segmented_control)
        show(reports.one_turn_table(found, tide), sampled(found.turn_battles, each=" each", unit="turn"))
        show(reports.ONE_TURN)
    draw(figures.survival(found))


def _plan(scenario: BattleScenario, name: str) -> None:
    def words(times: int) -> str:
        return f"1 time in {times:,}" if times > 1 else "Any risk"

    hero, hint = scenario.hero_index(name), "The most risk that you will take over the whole battle."
    with st.container(width=520):
        nerve = ask(
            "nerve", st.select_slider, "Go down at most", 10, options=_ONE_TIME_IN, format_func=words, help=hint
        )
    frontier = worked_out(plans.search, scenario, name, session().view.seed, ask="Find the best plan")
    if not frontier:
        show(Heading("Your tactics now"), Bullets(reports.plan_words(plans.current_plan(scenario, hero))))
        return

    def adopt() -> None:
        plan = frontier.best_or_safest(1 / nerve)
        session().update(scenario=plans.adopt(scenario, hero, plan.tactics))
        session().notices.append("Plan adopted.")

    left, right = st.columns(2, gap="large")
    with left:
        show(*reports.plan_blocks(frontier, 1 / nerve))
        if leader_of(scenario, hero) != hero or scenario.heroes[hero].group:
            note("A group shares its engagement and its choices, so adopting a plan changes them for all its members.")
        button("Adopt this plan", adopt, type="primary")
    with right:
        draw(figures.frontier(frontier, 1 / nerve))


def _chart(scenario: BattleScenario, name: str) -> None:
    if found := _risk(scenario, name):
        level = pick("level shown", "Engagement", ENGAGEMENTS, spoken, "engaged", widget=st.segmented_control)
        draw(landings_map(scenario.chart_in_play, found.landings[level], name))
        note(f"“2d 1r” is 2d{scenario.rules.damage_die} damage and 1 Reputation. Below it is its share of the rolls.")
        show(Folded("Which column is whose", [chart_table(scenario.chart_in_play)]))


def _allies(scenario: BattleScenario, name: str) -> None:
    battles = affordable(scenario, RISK_BATTLES, PAGE, len(scenario.heroes))
    if found := worked_out(company, scenario, name, battles, session().view.seed):
        lead = "A pair takes the better chart roll but a worse row, and splits its Reputation."
        show(Text(lead if len(found) > 1 else f"{name} has no ally to group with.", "lead"))
        show(reports.company_table(found), sampled(battles, RISK_BATTLES, " each"))


def _gambits(scenario: BattleScenario, name: str) -> None:
    battles = affordable(scenario, RISK_BATTLES, PAGE, 6)
    if (worths := worked_out(gambit_worth, scenario, name, battles, session().view.seed)) is not None:
        show(Text(f"What accepting each gambit is worth to {name}, and to the army.", "lead"))
        show(*reports.worth_blocks(worths), sampled(battles, RISK_BATTLES))
