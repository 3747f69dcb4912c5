"""Risk: what each engagement risks and earns for one hero, the best plan for their nerve, and what players see."""

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.analysis.player import plans
from warcouncil.errors import WarCouncilError
from warcouncil.figures import risk as figures
from warcouncil.pages.kit.controls import intervals_switch
from warcouncil.pages.kit.display import draw, link_to, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import button, tabs, watch
from warcouncil.pages.odds import hero_risk
from warcouncil.pages.odds.kept_search import keep_search
from warcouncil.pages.preview.risk.players_preview import players_preview
from warcouncil.reports.blocks.document import Bullets, Heading, Text
from warcouncil.reports.blocks.pieces import Cards, Headline
from warcouncil.reports.odds import risk as reports
from warcouncil.reports.odds.cells import chart_credit, sampled
from warcouncil.reports.players import battle as players
from warcouncil.scenario.battle import BattleScenario

STYLES = ("player/player.css",)


def page(scenario: BattleScenario) -> None:
    if not scenario.heroes:
        show(Text("This scenario has no heroes, so there is nobody to weigh the risks for.", "lead"))
        link_to("heroes", "Add heroes")
        return
    hero = _hero(scenario)
    if hero is None:
        return
    if not scenario.heroes[hero].starting_hit_points:
        show(reports.takes_no_part(scenario.heroes[hero].name))
        link_to("heroes", "Change their wounds")
        return
    parts = {
        "Levels": _levels,
        "Best plan": _plan,
        "Chart": _chart,
        "Allies": _allies,
        "Gambits": _gambits,
        "Players' view": players_preview,
    }
    label, tab = tabs("risk tab", list(parts))
    with tab:
        parts[label](scenario, hero)
    show(*chart_credit(scenario))


def _hero(scenario: BattleScenario) -> int | None:
    """Draws the page's question and the choice of hero. It is None if the address names one who is not here."""
    current, names, place = session(), [hero.name for hero in scenario.heroes], None
    question, picker = st.columns([3, 1], vertical_alignment="bottom")
    with question:
        try:
            place = scenario.hero_index(current.address.hero or names[0])
            show(Headline(f"What does {names[place]} risk, and win?"))
        except WarCouncilError as error:
            show(Text(str(error), "warning"))
    with picker:
        watch(
            "risk hero",
            lambda name: current.update(hero=name or ""),
            st.selectbox,
            "Hero",
            names,
            index=place,
            placeholder="Pick a hero",
            filter_mode=None,
            help="The other heroes keep their own tactics.",
        )
    return place


def _levels(scenario: BattleScenario, hero: int) -> None:
    found = hero_risk.full_risk(scenario, hero)
    if not found:
        return
    chosen = players.chosen_level(plans.current_plan(scenario, hero))
    cards = [
        players.level_card(scenario, level, stakes, level == chosen) for level, stakes in found.whole_battle.items()
    ]
    with st.container(key="levels"):
        show(reports.risk_headline(found), Cards(cards))
    hero_risk.draw_survival(found)
    with st.expander("All the figures"):
        left, right = st.columns(2, gap="large")
        with left:
            hero_risk.show_whole_battle(found)
        with right:
            hero_risk.show_first_turn(found)


def _plan(scenario: BattleScenario, hero: int) -> None:
    with st.container(width=520):
        most_risk = hero_risk.ask_most_risk("Go down at most")
    frontier = hero_risk.searched_plans(scenario, hero, "Find the best plan")
    if not frontier:
        show(Heading("Tactics now"), Bullets(reports.plan_words(plans.current_plan(scenario, hero))))
        with st.popover("Send this plan to the GM", icon=":material/send:"):
            hero_risk.link_for_the_gm(scenario, hero)
        return

    best = frontier.best_or_safest(most_risk).tactics

    def adopt() -> None:
        keep_search(frontier)
        session().edit(plans.adopt, hero, best)
        session().notices.append("Plan adopted.")

    left, right = st.columns(2, gap="large")
    with left:
        show(*reports.plan_blocks(frontier, most_risk))
        if players.group_fellows(scenario, hero):
            note("A group shares its engagement and its choices, so adopting a plan changes them for all its members.")
        is_adopted = best == frontier.current.tactics
        label = "This is their plan now" if is_adopted else "Adopt this plan"
        button(label, adopt, "adopt", type="primary", disabled=is_adopted)
        intervals_switch()
    with right:
        draw(figures.frontier(frontier, most_risk))


def _chart(scenario: BattleScenario, hero: int) -> None:
    if found := hero_risk.full_risk(scenario, hero):
        hero_risk.draw_landings(found)


def _allies(scenario: BattleScenario, hero: int) -> None:
    found = hero_risk.with_each_ally(scenario, hero)
    if not found:
        return
    lead = "A pair takes the better chart roll but a worse row, and splits its Reputation."
    if len(found) == 1:
        lead = f"{scenario.heroes[hero].name} has no ally to group with."
    with st.container(key="levels"):
        show(Text(lead, "lead"), Cards(players.company(scenario, found)))
        if len(found) > 1:
            show(*players.why_pairs_win_less(scenario))
    with st.expander("All the figures"):
        show(reports.company_table(found), sampled(answers.BATTLES, " each"))
        intervals_switch()


def _gambits(scenario: BattleScenario, hero: int) -> None:
    worths = hero_risk.gambit_worths(scenario, hero)
    if worths is not None:
        show(Text(f"What accepting each gambit is worth to {scenario.heroes[hero].name}, and to the army.", "lead"))
        show(*reports.worth_blocks(worths), sampled(answers.BATTLES))
        intervals_switch()
