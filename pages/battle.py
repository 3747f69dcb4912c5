"""Battle: one battle from a seed, charted and told."""

import streamlit as st

from warcouncil.battle.record import tell
from warcouncil.figures import battle as figures
from warcouncil.pages.kit.controls import another_button, number_control, row, seed_control
from warcouncil.pages.kit.display import draw, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.work import worked_out
from warcouncil.reports.cells import chart_credit
from warcouncil.reports.document import Bullets, Folded, Heading, Text
from warcouncil.reports.papers import fortunes_table, story_blocks
from warcouncil.reports.story import key_events, outcome
from warcouncil.scenario.battle import BattleScenario


def page(scenario: BattleScenario) -> None:
    view = session().view
    with row():
        seed_control()
        number_control("Battle")
        another_button("Another battle")
    if not (record := worked_out(tell, scenario, view.seed, view.number, reports=False)):
        return
    show(Text(outcome(record), "lead"))
    charts, story = st.columns(2, gap="large")
    with charts:
        draw(figures.swing(record))
        if marks := [f"Turn {turn}: {'; '.join(events)}" for turn, events in key_events(record).items()]:
            show(Folded("The key events", [Bullets(marks)]))
        if scenario.heroes:
            draw(figures.heroes(record, "hit_points"))
            draw(figures.heroes(record, "reputation"))
            show(Heading("How the heroes fared"), fortunes_table(record), *chart_credit(scenario))
    with story:
        show(*story_blocks(record, arithmetic=True))
