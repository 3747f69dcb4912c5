"""The explorer in one notebook cell."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from warcouncil.errors import WarCouncilError
from warcouncil.explorer.background import Background, Showing
from warcouncil.explorer.controls import Section, as_label, control, sections
from warcouncil.explorer.panes import Chart, Words
from warcouncil.explorer.views import BattleView, HarvestView, View
from warcouncil.files.links.addresses import link
from warcouncil.reports.blocks.document import STYLE, Heading, Text
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.edits.change import with_value
from warcouncil.scenario.fields import Path, value_at
from warcouncil.text import Html

_STYLE = STYLE + (files("warcouncil.explorer") / "explorer.css").read_text("utf-8")
_LINK = Html('<a href="{0}" target="_blank" rel="noopener">Open this in the app</a> <code>{0}</code>')


class Explorer(widgets.VBox):  # type: ignore[misc]
    """A scenario's controls beside its figures. `scenario` is what is on screen, and setting it moves the controls."""

    def __init__(self, scenario: Scenario, seed: int, base: str, load: Callable[[Any], Scenario]) -> None:
        """`load` turns whatever `scenario` is later set to into a scenario, or raises."""
        self._scenario, self._seed, self._base, self._load = scenario, seed, base, load
        self._background = Background(self._say)
        self._sections: tuple[Section, ...] = ()
        self._is_showing = False  # while it is, the controls' own changes are no edits
        self.controls: dict[str, Any] = {}  # by the dotted key of the scenario's file, such as "allies.leader"
        self._paths: dict[Path, Any] = {}
        self._message, self._link = Words(), widgets.HTML().add_class("wc-link")
        self._board, self._above, self._chart, self._below = Words(), Words(), Chart(), Words()
        button = widgets.Button(description="Link to the app", icon="link", layout={"flex": "none"})
        button.on_click(self._show_link)
        self._left, self._right = widgets.Box().add_class("wc-controls"), widgets.VBox().add_class("wc-figures")
        both = widgets.Box([self._left, self._right]).add_class("wc-explorer")
        super().__init__([widgets.HTML(f"<style>{_STYLE}</style>"), widgets.HBox([button, self._link]), both])
        self._open_view()
        self._show()

    @property
    def scenario(self) -> Scenario:
        return self._scenario

    @scenario.setter
    def scenario(self, given: Any) -> None:
        scenario = self._load(given)
        with self._background.lock:
            is_same_system, self._scenario = scenario.system == self._scenario.system, scenario
            if not is_same_system:
                self._open_view()
            self._show()

    @property
    def link(self) -> str:
        """The link that opens what is on screen in the app."""
        return link(self._scenario, self._base, seed=self._seed)

    def wait(self) -> None:
        """Returns once every figure on screen is that of the present scenario."""
        self._background.wait()

    def __repr__(self) -> str:
        return f"<Explorer of {self._scenario.name!r}>"

    def _open_view(self) -> None:
        kind = BattleView if isinstance(self._scenario, BattleScenario) else HarvestView
        self._view: View[Any] = kind(self._seed, self._work_out)
        pages = [widgets.VBox([tab.control] if tab.control else []) for tab in self._view.tabs]
        self._tabs = widgets.Tab(pages, titles=[tab.title for tab in self._view.tabs])
        self._tabs.observe(self._work_out, "selected_index")
        # The tabs share one chart, as each would bring its own copy of Plotly's script.
        panes = (pane.widget for pane in (self._above, self._chart, self._below))
        self._right.children = [self._message.widget, self._board.widget, self._tabs, *panes]

    def _edit(self, path: Path, value: Any) -> None:
        with self._background.lock:
            if self._is_showing:
                return
            try:
                self._scenario = with_value(self._scenario, path, value)
            except WarCouncilError as error:
                self._move_controls()
                self._say(error)
            else:
                self._show()

    def _say(self, error: WarCouncilError) -> None:
        self._message.show([Text(str(error), "warning")])

    def _show(self) -> None:
        self._move_controls()
        self._board.show(self._view.board(self._scenario, at_once=True))
        self._message.show([])
        self._link.value = ""
        self._work_out()

    def _work_out(self, change: object = None) -> None:
        with self._background.lock:
            for pane in (self._above, self._chart, self._below):
                pane.fade()
            self._background.start(self._slow_parts(self._view, self._scenario, self._tabs.selected_index or 0))

    def _slow_parts(self, view: View[Any], scenario: Scenario, tab: int) -> Iterator[Showing]:
        yield partial(self._board.show, view.board(scenario, at_once=False))
        content = view.tabs[tab].content(scenario)
        yield partial(self._above.show, content.above)
        yield partial(self._below.show, content.below)
        yield partial(self._chart.show, content.figure)

    def _move_controls(self) -> None:
        self._is_showing = True
        try:
            if (wanted := sections(self._scenario)) != self._sections:
                self._make_controls(wanted)
            for path, widget in self._paths.items():
                widget.value = value_at(self._scenario, path)
        finally:
            self._is_showing = False

    def _make_controls(self, wanted: tuple[Section, ...]) -> None:
        for widget in self._paths.values():
            widget.close()
        self._sections = wanted
        self._paths = {
            path: control(self._scenario, path, label, self._edit) for each in wanted for path, label in each.controls
        }
        self.controls = {".".join(map(str, path)): widget for path, widget in self._paths.items()}
        self._left.children = list(map(self._box, wanted))

    def _box(self, section: Section) -> Any:
        controls = [self._paths[path] for path, _ in section.controls]
        if section.folded:
            return widgets.Accordion([widgets.VBox(controls)], titles=[as_label(section.title)]).add_class("wc-wide")
        title = Words()
        title.show([Heading(section.title, 4)])
        return widgets.VBox([title.widget, *controls])

    def _show_link(self, button: object) -> None:
        self._link.value = str(_LINK.format(self.link))
