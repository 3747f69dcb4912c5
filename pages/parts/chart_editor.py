"""The GM's own Character Battle Chart: edited, pasted or loaded, beside what it does to the party."""

from functools import partial

import streamlit as st

from warcouncil.analysis.budget import GLANCE, affordable
from warcouncil.analysis.compare import compare
from warcouncil.analysis.house import oddities
from warcouncil.errors import WarCouncilError
from warcouncil.figures.chart import chart_map
from warcouncil.pages.kit.controls import row
from warcouncil.pages.kit.display import download, draw, note, show
from warcouncil.pages.kit.grid import Row, grid
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.widgets import ask, button, pick, upload
from warcouncil.pages.kit.work import worked_out
from warcouncil.reports.cells import sampled
from warcouncil.reports.document import Bullets, Folded, Heading, Text
from warcouncil.reports.what_if import differences_table
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import MAX_COLUMNS
from warcouncil.scenario.chart_csv import chart_from_csv, chart_grid, chart_to_csv
from warcouncil.scenario.house_edits import with_chart, with_chart_width
from warcouncil.scenario.sheets import write_sheet
from warcouncil.scenario.standard import standard_chart
from warcouncil.scenario.validation import FaultError
from warcouncil.text import quoted

_BATTLES, _MOST_ODDITIES = 20_000, 6


def _load(content: bytes | str) -> None:
    session().edit(with_chart, chart_from_csv(content))


def chart_editor(scenario: BattleScenario) -> None:
    chart = scenario.chart_in_play
    whose = "This scenario has a chart of its own, which travels in its file and link."
    ours = "This is the standard chart, which is War Council's own. If you have the original's, type or paste it in."
    show(Text(whose if scenario.chart else ours))
    _grid(scenario)
    with row():
        resize, unmended = partial(session().edit, with_chart_width), "chart" in session().faults
        button("Add a column", partial(resize, chart.width + 1), disabled=unmended or chart.width == MAX_COLUMNS)
        button("Remove the last column", partial(resize, chart.width - 1), disabled=unmended or chart.width == 1)
        download("Save as CSV", partial(chart_to_csv, chart), scenario.name, "-chart.csv")
        button(
            "Use the standard chart", partial(session().edit, with_chart, standard_chart()), disabled=not scenario.chart
        )
    with st.expander("Paste from a spreadsheet, or load a CSV file"):
        ask("pasted chart", st.text_area, "The cells, laid out as in the grid above", "", max_chars=100_000)
        button("Use these cells", lambda: _load(session().choices["pasted chart"]))
        upload("A chart as CSV", "chart file", _load, "Commas, semicolons or tabs between the cells.")
    picture, effect = st.columns(2, gap="large")
    with picture:
        shades = {"dice": "Damage", "reputation": "Reputation"}
        draw(
            chart_map(
                chart,
                pick("shade", "Shade by", ["dice", "reputation"], shades.__getitem__, widget=st.segmented_control),
            )
        )
    with effect:
        _effect(scenario)


def _grid(scenario: BattleScenario) -> None:
    chart = scenario.chart_in_play
    titles = ["Lowest roll", *(f"Column {column + 1}" for column in range(chart.width))]

    def apply(rows: list[Row]) -> None:
        cells = [[str(line.get(title) or "").strip() for title in titles] for line in rows]
        try:
            _load(write_sheet(cells))
        except FaultError as fault:
            line, column = map(int, fault.path)
            raise WarCouncilError(
                f"In the row for {quoted(cells[line][0])}, under {titles[column]}: {fault.cause}"
            ) from None

    rows = [dict(zip(titles, line, strict=True)) for line in chart_grid(chart, spoken)]
    grid("chart", "The chart's cells", rows, {title: st.column_config.TextColumn(title) for title in titles}, apply)
    note(
        "The first three rows say which column each engagement reads. Each row below starts at its lowest roll; "
        "“2d 1r FIGHT” is two damage dice, one Reputation and a FIGHT."
    )


def _effect(scenario: BattleScenario) -> None:
    if found := oddities(scenario):
        more = [Folded(f"{len(found) - _MOST_ODDITIES} more", [Bullets(found[_MOST_ODDITIES:])])]
        show(
            Heading("Oddities, in case they are slips"),
            Bullets(found[:_MOST_ODDITIES]),
            *more * (len(found) > _MOST_ODDITIES),
        )
    show(Heading("This party's risk, against the standard chart"))
    if not scenario.heroes or not scenario.chart:
        note("Change the chart to see the difference." if scenario.heroes else "Add heroes to see the difference.")
        return
    battles = affordable(scenario, _BATTLES, 2 * GLANCE, 2)
    if compared := worked_out(compare, with_chart(scenario, standard_chart()), scenario, battles, session().view.seed):
        table = differences_table(compared, "Standard", "This chart", ("allies", "down", "reputation"))
        show(table, sampled(battles, _BATTLES, " with each, on the same dice"))
