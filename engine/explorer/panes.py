"""The two things that the explorer shows, blocks and charts, each changed in place."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from anywidget import AnyWidget
from plotly.offline import get_plotlyjs
from traitlets import Unicode

from warcouncil.figures.theme import Figure
from warcouncil.reports.blocks.document import Block, to_html

_OUT_OF_DATE = "wc-out-of-date"  # explorer.css fades it


class Pane:
    """A place for something that takes time to work out. It is faded while it shows an earlier scenario's."""

    widget: Any

    def fade(self) -> None:
        self.widget.add_class(_OUT_OF_DATE)


class Words(Pane):
    def __init__(self) -> None:
        self.widget = widgets.HTML()

    def show(self, blocks: Sequence[Block]) -> None:
        self.widget.value = str(to_html(blocks, intervals=False))
        self.widget.remove_class(_OUT_OF_DATE)


class PlotlyWidget(AnyWidget):
    """A figure, as JSON. Plotly's own widget sends only changes, and loses those made before the page has drawn it."""

    _esm = f"{get_plotlyjs()};\n{(files('warcouncil.explorer') / 'chart.js').read_text('utf-8')}"
    figure = Unicode().tag(sync=True)


class Chart(Pane):
    def __init__(self) -> None:
        self._plot = PlotlyWidget()
        self.widget = widgets.VBox([self._plot])

    def show(self, figure: Figure | None) -> None:
        self._plot.figure = "" if figure is None else figure.to_json()
        self.widget.remove_class(_OUT_OF_DATE)
