"""Table: the battle run for real, step by step."""

import secrets
from functools import partial

import streamlit as st

from warcouncil.errors import WarCouncilError
from warcouncil.pages.kit.controls import number_control, row, seed_control
from warcouncil.pages.kit.display import download, note, problem, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, button, tabs, upload, watch
from warcouncil.pages.parts.odds import exact_odds_panel
from warcouncil.pages.parts.sitting import move_button, of_step, seated, sit, step_button, undone_moves
from warcouncil.pages.parts.table_questions import put_question
from warcouncil.pages.parts.table_rulings import rulings
from warcouncil.pages.parts.table_status import status, swing_chart
from warcouncil.reports.document import Heading, Text, to_markdown, to_page
from warcouncil.reports.papers import chapter_blocks, fortunes_table, gm_sheet, report, story_blocks
from warcouncil.reports.story import chapters, outcome
from warcouncil.scenario.battle import BattleScenario
from warcouncil.table import moves as mv
from warcouncil.table.questions import Declaring
from warcouncil.table.saving import sitting_from_file, sitting_to_file
from warcouncil.table.sitting import Sitting

_OWN_DICE = "We roll our own dice", "You type in each roll. Off, the app rolls."
# Brings each new question into view, and puts the cursor where the next die is typed. The number makes it run again.
_ATTEND = """<script>setTimeout(() => {
  const step = document.querySelector(".st-key-step");
  if (step?.getBoundingClientRect().top < 0) step.scrollIntoView();
  step?.querySelector(".stForm input")?.focus();
}, 150) // %d</script>"""


def page(scenario: BattleScenario) -> None:
    if not session().view.table:
        _lobby(scenario)
        return
    try:
        sitting = seated()
    except WarCouncilError as error:
        problem(f"The battle in this link did not open. {error}")
        _lobby(scenario)
        return
    if not sitting:
        return
    with st.container(key="changed"):
        if sitting.scenario != scenario:
            _changed_since(sitting)
    state, step = st.columns([2, 3], gap="large")
    with state, st.container(key="in-view"):
        status(sitting)
    with step:
        with st.container(key="step"):
            _step(sitting)
        _controls(sitting)
        st.html(_ATTEND % len(sitting.moves), unsafe_allow_javascript=True)
    parts = {"Odds": swing_chart, "Story": _story, "Save and print": _save}
    label, tab = tabs("table tab", list(parts))
    with tab:
        parts[label](sitting)


def _lobby(scenario: BattleScenario) -> None:
    current = session()

    def begin() -> None:
        view, table_rolls = current.view, current.choices["own dice"]
        sit(Sitting(scenario, view.seed, view.number, (mv.WhoRolls(table=True),) * table_rolls))

    left, right = st.columns([3, 2], gap="large")
    with left:
        exact_odds_panel(scenario)
        show(Heading("Run this battle at the table"))
        ask("own dice", st.toggle, _OWN_DICE[0], False, help=_OWN_DICE[1])
        with row():
            seed_control()
            number_control("Battle")
            button("Fresh dice", lambda: current.update(seed=secrets.randbelow(1_000_000)), icon=":material/casino:")
        note("The app's dice are those of this battle on the Battle page. Take fresh ones if anyone has seen it.")
        button("Begin the battle", begin, type="primary")
    with right:
        show(Heading("Before the battle"))
        _sheet(scenario)
        show(Heading("Carry on a saved battle"))
        _load()


def _sheet(scenario: BattleScenario) -> None:
    hint = "A page to print: the modifiers, the chart, the champions and the gambits."
    download("The GM sheet", lambda: to_page(scenario.name, gm_sheet(scenario)), scenario.name, "-gm-sheet.html", hint)


def _load() -> None:
    def load(content: bytes) -> None:
        sit(sitting := sitting_from_file(content))
        session().open(sitting.scenario)

    upload("A saved battle", "battle file", load, "A JSON file saved from this page.")


def _changed_since(sitting: Sitting) -> None:
    show(
        Text(
            f"The scenario has changed. This battle goes on with “{sitting.scenario.name}” as it began.",
            "warning",
        )
    )
    with row():
        button("Put the scenario back as it was", partial(session().open, sitting.scenario))
        button("Begin again with the changes", partial(session().update, table=""), help="Back returns to this battle.")


def _step(sitting: Sitting) -> None:
    position = sitting.position
    if not position.question:
        show(Text(outcome(position.record), "lead"), *[fortunes_table(position.record)] * bool(sitting.scenario.heroes))
        with row():
            _reports(sitting)
    with st.container(key="latest"):
        show(
            *(block for chapter in chapters(position.record)[-1:] for block in chapter_blocks(chapter, arithmetic=True))
        )
    if isinstance(position.question, Declaring):
        show(Heading(f"Turn {position.battle.turn}: orders"))
    put_question(sitting)


def _controls(sitting: Sitting) -> None:
    position, undone = sitting.position, undone_moves()
    with row():
        step_button(
            "Undo",
            lambda: sit(sitting.undone(), (sitting.moves[-1], *undone)),
            icon=":material/undo:",
            disabled=not sitting.moves,
        )
        step_button(
            "Redo", lambda: sit(sitting.then(undone[0]), undone[1:]), icon=":material/redo:", disabled=not undone
        )
        if position.question:
            move_button(
                "Play this turn for me", sitting, mv.Auto(), help="With the app's dice and the heroes' tactics."
            )
            move_button("Play it out", sitting, mv.Auto(to_the_end=True), help="The same, to the battle's end.")
    if not position.question:
        return

    def change_hands(table: bool) -> None:
        sit(sitting.then(mv.WhoRolls(table=table)))

    watch(of_step("who rolls"), change_hands, st.toggle, _OWN_DICE[0], position.table_rolls, help=_OWN_DICE[1])
    if isinstance(position.question, Declaring):
        with st.expander("Between turns: groups, the banner and the GM's hand"):
            rulings(sitting)


def _story(sitting: Sitting) -> None:
    show(*story_blocks(sitting.position.record, arithmetic=True) or [Text("Nothing has happened yet.")])


def _reports(sitting: Sitting) -> None:
    name, record = sitting.scenario.name, sitting.position.record
    download("The report, to print", lambda: to_page(name, report(record)), name, "-report.html")
    download("The report, as Markdown", lambda: to_markdown([Heading(name, 1), *report(record)]), name, "-report.md")


def _save(sitting: Sitting) -> None:
    note("The address already holds this battle: reload it, or open it on another device, and play on.")
    with row():
        download("Save the battle as a file", partial(sitting_to_file, sitting), sitting.scenario.name, "-battle.json")
        _sheet(sitting.scenario)
        if sitting.position.question:
            _reports(sitting)
    with st.container(width=420):
        _load()
    button("Leave this battle", partial(session().update, table=""), help="Back returns to it.")
