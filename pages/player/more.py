"""The players' screens that lie a tap beyond the four cards."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from warcouncil.analysis.player import plans
from warcouncil.pages.kit.controls import Target, field_control
from warcouncil.pages.kit.display import note, show
from warcouncil.pages.kit.widgets import button
from warcouncil.pages.odds import hero_risk
from warcouncil.pages.odds.kept_search import keep_search
from warcouncil.pages.player.steps import go_to
from warcouncil.pages.player.tap_card import tap_card
from warcouncil.pages.player.tried_plan import try_plan, with_tried_plan
from warcouncil.reports.blocks.document import Folded, Text
from warcouncil.reports.blocks.pieces import Card, Headline, Label
from warcouncil.reports.odds.cells import chart_credit
from warcouncil.reports.players import battle as reports
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.groups import UNIT_CHOICES
from warcouncil.scenario.hero_fields import keys_in
from warcouncil.scenario.heroes import Tactics

_GLOSSARY = Folded("What the words mean", [reports.WORDS])


def _send(scenario: BattleScenario, hero: int) -> None:
    plan = reports.plan_in_words(plans.current_plan(scenario, hero))
    show(Headline("Send your plan to the GM"), Card([Label(f"{scenario.heroes[hero].name}'s plan"), plan]))
    hero_risk.link_for_the_gm(scenario, hero)
    with st.expander("Change the details"):
        _details(scenario, hero)
    show(_GLOSSARY)


def _details(scenario: BattleScenario, hero: int) -> None:
    def planned() -> Tactics:  # as it is now, since two controls may report at once
        return plans.current_plan(with_tried_plan(scenario, hero), hero)

    def choose(key: str, value: object) -> None:
        try_plan(scenario, hero, planned().model_copy(update={key: value}))

    for key in (*UNIT_CHOICES, *keys_in("own tactics")):
        field = Tactics.model_fields[key]
        field_control(Target(f"plan {key}", field, getattr(planned(), key), partial(choose, key)))


def _best_plan(scenario: BattleScenario, hero: int) -> None:
    show(Headline("How much will you risk?", "Name your limit, and see the plan that earns you most within it."))
    most_risk = hero_risk.ask_most_risk("I will fall at most")
    frontier = hero_risk.searched_plans(scenario, hero, "Find my best plan")
    if not frontier:
        return

    def take() -> None:
        keep_search(frontier)
        try_plan(scenario, hero, frontier.best_or_safest(most_risk).tactics)
        go_to("send")

    show(*reports.best_plan(frontier, most_risk))
    button("Take this plan", take, type="primary", width="stretch")
    show(_GLOSSARY)


def _friends(scenario: BattleScenario, hero: int) -> None:
    show(Headline("Will you stand with a friend?", "Two share their luck, but draw more foes and split the glory."))
    found = hero_risk.with_each_ally(scenario, hero)
    if not found:
        return
    show(*reports.company(scenario, found))
    if len(found) > 1:
        show(*reports.why_pairs_win_less(scenario))
        note("Each pair follows your plan. If you both like it, ask the GM to make you a group.")
    else:
        note("No other hero fights on your side.")


def _gambits(scenario: BattleScenario, hero: int) -> None:
    about = (
        "The battle may offer you one, called a gambit. To say no costs nothing. The figures are for a whole battle."
    )
    show(Headline("Will you take heroic chances?", about))
    plan = plans.current_plan(scenario, hero)
    for answer, title in reports.GAMBIT_ANSWERS.items():
        answering = plan.model_copy(update={"gambits": answer})
        stakes = hero_risk.stakes_with(scenario, hero, answering)
        if not stakes:
            return
        card = reports.stakes_card(scenario, title, "", stakes, answer == plan.gambits)
        tap_card(card, title, partial(try_plan, scenario, hero, answering), f"gambits-{answer}")
    note("On the night, you answer each offer as it comes.")
    if worths := hero_risk.gambit_worths(scenario, hero):
        show(Folded("Each chance that you may be offered", reports.gambit_cards(scenario, worths)))
    else:
        show(Text("With your plan, none is offered often enough to judge. Go deeper to meet more of them."))
    show(_GLOSSARY)


def _figures(scenario: BattleScenario, hero: int) -> None:
    show(Headline(f"All the figures for {scenario.heroes[hero].name}"), _GLOSSARY)
    if found := hero_risk.full_risk(scenario, hero):
        hero_risk.show_whole_battle(found)
        hero_risk.show_first_turn(found, with_the_army=False)
        hero_risk.draw_survival(found)
        hero_risk.draw_landings(found)
        show(*chart_credit(scenario))


SCREENS: dict[str, Callable[[BattleScenario, int], None]] = {
    "send": _send,
    "best": _best_plan,
    "friend": _friends,
    "gambits": _gambits,
    "figures": _figures,
}
LINKS = {"best": "My best plan", "friend": "With a friend", "gambits": "Heroic chances", "figures": "All figures"}
