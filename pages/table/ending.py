"""The end of a battle at the table, and the way on to the next."""

from functools import partial

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.figures.battle import swing
from warcouncil.files.links.addresses import from_token
from warcouncil.pages.kit.display import draw, note, problem, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, pick, widget_key
from warcouncil.pages.library.entry import HeroOutcome, Outcome
from warcouncil.pages.library.wars import later_battles
from warcouncil.pages.start.entry_words import titles
from warcouncil.pages.start.my_battles import carry_on
from warcouncil.pages.table.game import TablePage
from warcouncil.pages.table.sharing.link import keeping_seats
from warcouncil.reports.table.ending import army_cards, hero_ends, next_name, outcome_blocks, what_carries_over
from warcouncil.rules.battle.record import Record
from warcouncil.rules.battle.war import RESTS, Rest
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import battle_only
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.heroes import SIDES
from warcouncil.scenario.validation import validated
from warcouncil.table.war import next_at_the_table
from warcouncil.text import as_markdown

_AGAIN, _NEW = "this battle again", "a new battle"  # no entry of My battles has such an id
_RESTS: dict[Rest, str] = {"none": "No rest", "short": "A short rest", "long": "A long rest"}
_NEXT = State(_AGAIN, "battle")  # or the id of an entry
_ITS_NAME = State[str](lasts="step")  # of each battle that could be next
_OUR_PARTY = State(False, "battle")
_REST = State[Rest]("none")


def ending(table: TablePage) -> None:
    record = table.view.record
    session().keeper.ended(session().address.table, _outcome(table.game.record))
    show(*outcome_blocks(record), *hero_ends(record))
    draw(swing(record), heading=False)
    show(army_cards(record))


def _outcome(record: Record) -> Outcome:
    allies, enemy = record.losses
    heroes = tuple(
        HeroOutcome(name=hero.name, reputation=hero.reputation, xp=hero.xp)
        for hero, given in zip(record.heroes, record.scenario.heroes, strict=True)
        if given.side == "allies"
    )
    return Outcome(
        winner=record.winner, turns=record.turns, allies_lost=allies.lost, enemy_lost=enemy.lost, heroes=heroes
    )


def continue_the_war(table: TablePage) -> None:
    current, record = session(), table.view.record
    on_screen = current.keeper.entry
    others = {entry.id: entry for entry in current.library.entries() if entry.system == "battle" and entry != on_screen}
    fields = {_AGAIN: "This battle again", _NEW: "A new battle"} | titles(list(others.values()))

    panel = st.popover("Continue the war", type="primary", width="stretch", key=widget_key("war panel"))
    with panel, st.container(key="war", gap="xsmall"):
        _already_continued()
        with st.container(key="war-choices", horizontal=True, gap="xsmall"):
            field = pick(_NEXT, "Next", list(fields), fields.__getitem__, filter_mode=None)
            usual_name = next_name(record.scenario.name) if field in (_AGAIN, _NEW) else others[field].name
            name = _ITS_NAME.of(field)
            name.setdefault(usual_name)
            ask(name, st.text_input, "Its name")
        if field not in (_AGAIN, _NEW):
            ask(_OUR_PARTY, st.checkbox, "Take this party, in place of that battle's own")
        pick(_REST, "First", RESTS, _RESTS.__getitem__, widget=st.segmented_control, label_visibility="collapsed")
        try:
            show(*what_carries_over(record, _next_scenario(record), _REST.get()))
        except WarCouncilError as error:
            problem(f"That battle did not open. {error}")
        button("On to the next battle", partial(_open_next_battle, record, name), type="primary")


def _already_continued() -> None:
    """If the war has gone on from this battle before, says so and offers the way back to it."""
    current = session()
    if later := later_battles(current.library, current.keeper.entry):
        latest = later[-1]
        button(f"Go on with {as_markdown(latest.name)}", partial(carry_on, latest), "go on with the war", wrap=True)
        instead = "" if latest.outcome else " Another would take its place in the war, and it would stay in My battles."
        note(f"The war has already gone on to that battle.{instead}")


def _next_scenario(record: Record) -> BattleScenario | None:
    """The scenario that has been chosen for the next battle, or None for the same one again."""
    current, last = session(), record.scenario
    field = _NEXT.get()
    if field == _AGAIN:
        return None
    if field == _NEW:
        armies = {side: {"name": last.army(side).name, "commander": last.army(side).commander} for side in SIDES}
        return validated(BattleScenario, {"rules": last.rules, "chart": last.chart, **armies})
    scenario = battle_only(from_token(current.library.need(field).address["s"]), "A war")
    if _OUR_PARTY.get():  # a battle with no party of its own is given this one
        return with_value(scenario, ("heroes",), [hero for hero in scenario.heroes if hero.side == "enemy"])
    return scenario


def _open_next_battle(record: Record, name: State[str]) -> None:
    current = session()
    following = next_at_the_table(record, _next_scenario(record), _REST.get())
    following = with_value(following, ("name",), name.get())
    if _NEXT.get() == _NEW:
        current.going_to = "armies"
    with keeping_seats():
        current.open_next(following)
    current.notices.append(f"The war goes on with “{following.name}”. The last battle stays in My battles.")
