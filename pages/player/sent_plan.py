"""A player's plan, as the GM opens it: which battle it is for, what it would change, and a button to add it."""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import streamlit as st

from warcouncil.analysis.player.plans import adopt, current_plan
from warcouncil.analysis.player.risk import HeroStakes
from warcouncil.errors import WarCouncilError
from warcouncil.files.links.addresses import address, scenario_in
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.files.loading import bundled
from warcouncil.files.toml import from_toml
from warcouncil.pages.frame.reach import home_address
from warcouncil.pages.kit.address import Address
from warcouncil.pages.kit.display import note, problem, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, pick, upload, watch
from warcouncil.pages.odds.glance import awaited_batch, usual_batch
from warcouncil.pages.start.own_battles import IS_THE_GM, Candidate, own_battles
from warcouncil.reports.blocks.document import Bullets, DataTable, Heading, Text
from warcouncil.reports.blocks.pieces import Card, Cards, Headline, Label
from warcouncil.reports.odds.risk import plan_words
from warcouncil.reports.players.battle import group_fellows, stakes_card
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.edits.differences import differences
from warcouncil.scenario.edits.groups import as_played, with_choices
from warcouncil.scenario.plot.secrets import for_players
from warcouncil.text import as_markdown, listed

STYLES = ("player/player.css",)
_BATTLE = State("")  # of each plan: the battle that it is to go into
_FOR_THE_GROUP = State(True, "battle")  # of each plan
_BUNDLED = "as it comes with War Council"


def page(_: Scenario) -> None:
    token = session().address.plan
    if not token:
        show(Headline("No plan is waiting", "Paste a player's line or link on the Start page."))
        button("Go to Start", _leave)
        return
    try:
        plan = SentPlan.from_token(token)
    except WarCouncilError as error:
        problem(f"This plan did not open. {error}")
        button("Go to Start", _leave)
        return

    with st.container(width=720):
        show(Label("War Council", "swords"))
        show(Headline(f"{plan.hero} has a plan", f"For {plan.battle}"), Card([Bullets(plan_words(plan.tactics))]))
        if not session().library.storage.loaded:
            note("Looking in My battles…")
            return
        candidates = _candidates(plan)
        own = [each.scenario for each in candidates if each.origin != _BUNDLED]
        if not any(map(plan.is_for, own)):
            if not (own or _says_they_are_the_gm()):
                return
            # The bundled battle is likely the one, so asking for another would read as a failure.
            is_bundled = len(own) < len(candidates)
            with st.expander("I changed this battle, in another browser") if is_bundled else nullcontext():
                _ask_for_the_battle(plan)
        if candidates:
            _review(plan, _chosen(candidates))
        button("Not now", _leave, type="tertiary")


def _says_they_are_the_gm() -> bool:
    """Asks, as a player may well open this link, and the GM's pages tell the secrets of the bundled battles."""
    if not IS_THE_GM.get():
        show(Text("This link is for your GM. If you are a player, send it to them, and you are done.", "lead"))
        button("I am the GM", partial(IS_THE_GM.set, True))
    return IS_THE_GM.get()


def _leave() -> None:
    session().update(plan="")
    session().going_to = ""


def _candidates(plan: SentPlan) -> list[Candidate]:
    """The GM's battles that have this hero, the likeliest first."""
    found = own_battles(lambda hero: hero.casefold() == plan.hero.casefold())
    # A GM who sent a bundled battle just as it came has no entry for it.
    for example in bundled().values():
        if isinstance(example, BattleScenario) and plan.is_for(example) and not plan.is_for_another_version(example):
            found.append(Candidate(example, _BUNDLED))
    return [found[place] for place in plan.likeliest_first([candidate.scenario for candidate in found])]


def _chosen(candidates: list[Candidate]) -> Candidate:
    # It is remembered by id and not by place, as another tab's edit reorders My battles.
    by_id = {candidate.entry_id or candidate.origin: candidate for candidate in candidates}

    def words(key: str) -> str:
        return f"{by_id[key].scenario.name} ({by_id[key].origin})"

    return by_id[pick(_BATTLE.of(session().address.plan), "Your battle", list(by_id), words, filter_mode=None)]


def _ask_for_the_battle(plan: SentPlan) -> None:
    current = session()

    def open_link(text: str) -> None:
        if not text.strip():
            return
        query = query_of(text)
        if not scenario_in(query) or query.get("view") == "player":
            raise WarCouncilError("That is not the GM's link. Under Share, copy the one that holds your secrets.")
        current.open_address(replace(Address.of(query, current.address.scenario), plan=current.address.plan))

    missing = f"My battles in this browser has no “{plan.battle}” with {plan.hero} and the same two armies."
    show(Text(f"{missing} Open this link where you prepared it, or bring the battle here.", "warning"))
    if home := home_address():
        note("If War Council is running on this computer, your battles are at its own address.")
        there = address(home, "plan", {"plan": current.address.plan})
        st.link_button("Open it at this computer's address", there, type="primary")
    watch("GM's link", open_link, st.text_input, "The GM's link to it", placeholder="Paste it here")
    upload("Or its file", "GM's file", lambda content: current.open(from_toml(content), table=""), "TOML.")


def _review(plan: SentPlan, candidate: Candidate) -> None:
    before = candidate.scenario
    hero = before.hero_index(plan.hero)
    if candidate.origin == _BUNDLED:
        note("This is the bundled battle. It is yours only if you sent it unchanged, with no secrets of your own.")
    elif plan.is_for_another_version(before):
        show(Text(f"{plan.hero} planned for another version of this battle, which may have had other odds.", "warning"))
    for_the_group = _for_the_group(plan, before, hero)
    after = _merged(before, plan, for_the_group)
    changes = differences(as_played(before), as_played(after))
    if not changes:
        show(Text(f"{plan.hero} already has this plan." if for_the_group else "That would change nothing.", "lead"))
    else:
        show(Heading("What changes"), DataTable(["", "Now", "With the plan"], changes, words=True))
        _stakes(before, after, hero)
        if for_players(before) != before:
            note("These figures count your secrets, so the player's may differ.")
        note("Nothing else changes: your notes and secrets stay as they are.")

    def add() -> None:
        current = session()
        if candidate.entry_id:
            current.open_entry(candidate.entry_id, hero=plan.hero)
        else:
            current.open(before, hero=plan.hero, plan="", table="")
        # Another tab may have edited the battle since this page was drawn, so the plan goes into it as it is now.
        current.edit(_merged, plan, for_the_group)
        current.going_to = "risk"
        current.notices.append(f"{plan.hero}'s plan is in “{before.name}”.")

    whose, kind = ("the bundled", "secondary") if candidate.origin == _BUNDLED else ("my", "primary")
    button(f"Add it to {whose} battle" if changes else f"Open {whose} battle", add, "add plan", type=kind)


def _for_the_group(plan: SentPlan, scenario: BattleScenario, hero: int) -> bool:
    """Whether the plan's choices are taken. It asks if they would change those of a group that the hero is in."""
    fellows, group = group_fellows(scenario, hero), scenario.heroes[hero].group
    if not fellows or _merged(scenario, plan, for_the_group=False) == _merged(scenario, plan, for_the_group=True):
        return True
    note(f"{plan.hero} shares an engagement, and answers to FIGHTs and gambits, with {listed(fellows)}.")
    taken = ask(_FOR_THE_GROUP.of(plan.token), st.checkbox, as_markdown(f"Give it to all of {group}"))
    if not taken:
        note(f"{group} keeps its tactics. The plan sets only when {plan.hero} falls back or retires.")
    return taken


def _merged(scenario: BattleScenario, plan: SentPlan, for_the_group: bool) -> BattleScenario:
    hero = scenario.hero_index(plan.hero)
    tactics = plan.tactics if for_the_group else with_choices(plan.tactics, current_plan(scenario, hero))
    return adopt(scenario, hero, tactics)


def _stakes(before: BattleScenario, after: BattleScenario, hero: int) -> None:
    now_summary, planned = awaited_batch(before), usual_batch(after)
    if now_summary and planned:
        cards = [
            stakes_card(before, "Now", "", HeroStakes.of(now_summary, hero)),
            stakes_card(after, "With the plan", "", HeroStakes.of(planned, hero), chosen=True),
        ]
        with st.container(key="levels"):
            show(Cards(cards))
