"""One battle: fought from a seed, charted and told."""

from functools import partial

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.figures import battle as figures
from warcouncil.pages.kit.answers import show_later, steady_container, worked_out
from warcouncil.pages.kit.controls import another_button, number_control, row, seed_control
from warcouncil.pages.kit.display import draw, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import tabs
from warcouncil.pages.odds.charted_heroes import charted_heroes
from warcouncil.pages.odds.glance import usual_batch
from warcouncil.reports.blocks.document import Block, Bullets, Folded, Heading
from warcouncil.reports.blocks.pieces import Cards, Label
from warcouncil.reports.narration.at_a_glance import battle_headline, comeback_rarity, hero_cards, winners_deficit
from warcouncil.reports.narration.log.chapters import chapters, log_blocks
from warcouncil.reports.narration.losses import losses_blocks
from warcouncil.reports.narration.swing import key_events
from warcouncil.reports.narration.tale.passages import tale_blocks
from warcouncil.reports.odds.cells import chart_credit
from warcouncil.reports.printed.papers import fortunes_table
from warcouncil.rules.battle.record import Record
from warcouncil.scenario.battle import BattleScenario

STYLES = ("preview/battles.css",)


def page(scenario: BattleScenario) -> None:
    address = session().address
    with st.container(horizontal=True, vertical_alignment="center", key="battle-heading"):
        heading = st.container()
        another_button("Another battle")
    # The controls stand under the answer, but are drawn first so that they are there while it waits.
    told = steady_container("told")
    with row():
        seed_control()
        number_control("Battle")
    with told:
        if not (record := worked_out(answers.told_battle(scenario, address.seed, address.number))):
            return
        answer, costs = st.container(key="battle-answer"), st.container()
    with heading:
        show_later(partial(_headline, record))
    with answer:
        with st.container(gap="xsmall"):
            draw(figures.swing(record), heading=False)
            if scenario.heroes:
                show(Cards(hero_cards(record)))
        with st.container():
            _words(record)
        if scenario.heroes:
            with st.container():
                _hero_charts(record)
    with costs:
        if scenario.heroes:
            show(Heading("What the heroes take home"), fortunes_table(record), *chart_credit(scenario))
        show(Heading("What it cost the armies"), *losses_blocks(record))


def _headline(record: Record) -> list[Block]:
    """Who won, and how unusual their comeback was if it was from two or more behind."""
    summary = usual_batch(record.scenario) if winners_deficit(record) >= 2 else None
    return [battle_headline(record, *(comeback_rarity(record, summary) if summary else ()))]


def _words(record: Record) -> None:
    parts = {"The tale": tale_blocks, "Turn by turn": _log, "The arithmetic": _arithmetic}
    label, tab = tabs("battle tab", list(parts))
    with tab, st.container(key="battle-words"):
        show(*parts[label](record))


def _log(record: Record) -> list[Block]:
    marks, log = key_events(record), log_blocks(chapters(record), arithmetic=False)
    return [Folded("The key events", [Bullets(marks)]), *log] if marks else log


def _arithmetic(record: Record) -> list[Block]:
    return [block for chapter in chapters(record) for block in (Label(chapter.title), Bullets(chapter.arithmetic))]


def _hero_charts(record: Record) -> None:
    who = charted_heroes([hero.name for hero in record.heroes])
    draw(figures.heroes(record, "hit_points", who))
    draw(figures.heroes(record, "reputation", who))
