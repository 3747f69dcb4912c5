"""The Character Battle Chart: one of ours or the GM's own, typed, pasted or loaded, and what it does to the party."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.analysis.what_if.house import oddities
from warcouncil.errors import WarCouncilError
from warcouncil.files.sheets.chart import ChartReading, chart_from_grid, chart_grid, chart_to_csv, read_chart
from warcouncil.pages.kit.answers import worked_out
from warcouncil.pages.kit.controls import intervals_switch, row
from warcouncil.pages.kit.display import card, download, note, show
from warcouncil.pages.kit.grid import CellError, Grid, GridColumn, GridRow
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, button, pick, upload
from warcouncil.pages.library.keeper import WHERE_SET_ASIDE
from warcouncil.reports.blocks.document import Bullets, Folded, Heading, Text
from warcouncil.reports.blocks.pieces import Label, Line, Span
from warcouncil.reports.odds.cells import sampled
from warcouncil.reports.odds.house_rules import chart_gain
from warcouncil.reports.odds.what_if import differences_table
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import MAX_COLUMNS, TIDES, Chart
from warcouncil.scenario.edits.house_rules import with_chart, with_chart_width
from warcouncil.scenario.fields import value_at
from warcouncil.scenario.standard import heroic_chart, standard_chart
from warcouncil.scenario.validation import FaultError

_MOST_ODDITIES = 6
_OURS = {
    "standard": (standard_chart, "FIGHTs and gambits can find a hero anywhere, even in Reserves."),
    "heroic": (heroic_chart, "The same wounds and Reputation, but FIGHTs and gambits come to those who go deep."),
}
_SHADES = {"dice": "Damage", "reputation": "Reputation"}
_SHADE = State("dice")
_PASTED = State("")
_LAST_READ = State[ChartReading | None](None, "battle")  # for its notes


def _chart() -> Chart:
    chart: Chart = value_at(session().address.scenario, ("chart_in_play",))
    return chart


class ChartGrid(Grid):
    name, title, fixed_rows = "chart", "The chart's cells", len(TIDES)

    def __init__(self, shade: str = "dice") -> None:
        self.shade = shade

    def columns(self, width: int) -> list[GridColumn]:
        return [GridColumn("Lowest roll", 7), *(GridColumn(f"Column {number}", 12) for number in range(1, width))]

    def rows(self) -> list[list[str]]:
        return chart_grid(_chart(), spoken)

    def styles(self) -> dict[tuple[int, int], tuple[str, float]]:
        cells = {
            (place, column): cell
            for place, line in enumerate(_chart().rows, len(TIDES))
            for column, cell in enumerate(line.cells, 1)
        }
        deepest = max(getattr(cell, self.shade) for cell in cells.values()) or 1
        return {
            at: (f"{self.shade} {cell.event.lower()}", getattr(cell, self.shade) / deepest)
            for at, cell in cells.items()
        }

    def pasted(self, rows: list[GridRow], row: int, column: int, text: str) -> list[GridRow]:
        """A whole chart takes the place of the one in play. Any other cells cover only those that they land on."""
        with suppress(WarCouncilError):
            _use(_read(text))
            return [GridRow(cells) for cells in self.rows()]
        return super().pasted(rows, row, column, text)

    def save(self, rows: Sequence[GridRow]) -> None:
        try:
            chart = chart_from_grid([row.cells for row in rows])
        except FaultError as fault:
            raise CellError(int(fault.path[0]), int(fault.path[1]), fault.cause) from None
        session().edit(with_chart, chart)


def _read(content: bytes | str) -> Chart:
    """The chart in a file or in pasted cells. Its notes are shown for as long as it is the one in play."""
    reading = read_chart(content)
    _LAST_READ.set(reading)
    return reading.chart


def _load(content: bytes | str) -> None:
    _use(_read(content))
    ChartGrid().discard()


def _use(chart: Chart) -> None:
    """Puts the chart in play. One of the GM's own that it replaces is set aside, from where it can be had back."""
    current, replaced = session(), _chart()
    was_own = value_at(current.address.scenario, ("chart_name",)) == "own"
    aside = current.address.chart_set_aside
    if was_own and replaced != chart and aside not in (None, chart, replaced):
        current.keeper.keep_version("with an earlier chart")
        current.notices.append(f"Your chart has been set aside. The one before it is kept {WHERE_SET_ASIDE}.")
    current.edit(with_chart, chart)
    if was_own and replaced != chart:
        current.update(chart_set_aside=replaced)
    elif aside == chart:
        current.update(chart_set_aside=None)


def chart_editor(scenario: BattleScenario) -> None:
    chart = scenario.chart_in_play
    _chooser(scenario)
    with st.container(key="chart-heading", horizontal=True, vertical_alignment="center"):
        note(
            "Each turn a hero rolls d20 + attack bonus for the row. The top three rows give the column, by how their "
            "army is doing and how deep they fight. “2d 1r FIGHT” is two damage dice, one Reputation and a duel."
        )
        shade = pick(_SHADE, "Shade by", list(_SHADES), _SHADES.__getitem__, widget=st.segmented_control)
    grid = ChartGrid(shade)
    grid.draw()
    with st.container():
        if (reading := _LAST_READ.get()) and reading.notes and reading.chart == chart:
            show(Label("How it was read"), Bullets(reading.notes))
    with row():
        resize = partial(session().edit, with_chart_width)
        button("Add a column", partial(resize, chart.width + 1), disabled=grid.has_fault or chart.width == MAX_COLUMNS)
        button("Remove the last column", partial(resize, chart.width - 1), disabled=grid.has_fault or chart.width == 1)
        download("Save as CSV", partial(chart_to_csv, chart), scenario.name, "-chart.csv")
    with st.expander("Bring your own chart"):
        upload("A workbook or a CSV file", "chart file", _load, "Laid out as in the grid above.")
        ask(_PASTED, st.text_area, "Or paste its cells, laid out as in the grid above")
        button("Use these cells", lambda: _load(_PASTED.get()))
    _oddities(scenario)
    _effect(scenario)


def _chooser(scenario: BattleScenario) -> None:
    """A card for each chart that can be played."""
    aside = session().address.chart_set_aside
    own = scenario.chart_in_play if scenario.chart_name == "own" else aside
    charts: dict[str, tuple[Chart | None, str]] = {name: (chart(), about) for name, (chart, about) in _OURS.items()}
    charts["own"] = own, "Type or paste over the grid, as with the original's chart. It travels in the file and link."
    for column, (name, (chart, about)) in zip(st.columns(len(charts)), charts.items(), strict=True):
        title, chosen = "Your own chart" if name == "own" else f"The {name} chart", name == scenario.chart_name
        key = f"chart-{name}-chosen" if chosen else f"chart-{name}"
        with column, card(key, height="stretch", gap="xxsmall"):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                in_play = [Span("In play", "allies", "check", "bold")] if chosen else []
                show(Line([Span(title, style="name"), *in_play]))
                if chart and not chosen:
                    button("Use", partial(_use, chart), f"use {name} chart")
            note(about)
            if name == "own" and aside and aside != own:
                button("Swap it for the one set aside", partial(_use, aside), type="tertiary")


def _oddities(scenario: BattleScenario) -> None:
    found = oddities(scenario)
    with st.container():
        if found:
            show(Heading("Oddities, in case they are slips"), Bullets(found[:_MOST_ODDITIES]))
        if more := found[_MOST_ODDITIES:]:
            show(Folded(f"{len(more)} more", [Bullets(more)]))


def _effect(scenario: BattleScenario) -> None:
    """The chart in play against the standard one, or the standard one against the heroic."""
    is_standard = scenario.chart_name == "standard"
    other = with_chart(scenario, heroic_chart()) if is_standard else scenario
    name = "Your own" if other.chart_name == "own" else "Heroic"
    show(Heading(f"What {'your own' if other.chart_name == 'own' else 'the heroic'} chart does to this party"))
    if not scenario.heroes:
        note("Add heroes to see the difference.")
        return
    question = answers.comparison(
        with_chart(scenario, standard_chart()), other, session().address.seed, answers.BATTLES
    )
    if compared := worked_out(question):
        show(Text(chart_gain(compared)))
        with st.expander("Hero by hero"):
            table = differences_table(compared, "Standard", name, ("allies", "down", "reputation"))
            show(table, sampled(compared.battles, " with each, on the same dice"))
            intervals_switch()
