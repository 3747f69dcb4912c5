"""Colours and layout shared by every figure. Backgrounds are clear, so that light and dark pages both suit."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from warcouncil.text import as_plotly

Figure = Any  # a plotly.graph_objects.Figure; Plotly ships no types, and is imported only to draw
Trace = dict[str, Any]

# After Okabe and Ito's and Paul Tol's palettes for colour-blind readers. Lines also differ by dash and mark.
ALLIES, ENEMY, NEUTRAL = "#2b83c4", "#d55e00", "#8a8a8a"
SIDE_COLOURS = (ALLIES, ENEMY)
_HEROES = ("#009e73", "#cc79a7", "#e69f00", "#8064d8", "#56b4e9", "#999933", "#aa4499", "#44aa99")
LEVELS = ("#44aa99", "#999933", "#e69f00", "#cc3377", "#8064d8")
_DASHES = ("solid", "dash", "dot", "dashdot")
_MARKS = ("circle", "square", "diamond", "triangle-up", "cross")
GRID = "rgba(128,128,128,0.22)"
# Heat maps carry their own light ground, so that their dark figures read on any page.
SHADES = ((0, "#f7f4ec"), (1, "#e69f00"))
SIDES_SCALE = ((0, "#eda066"), (0.5, "#f7f4ec"), (1, "#74b3e0"))
INK = "#1b1b1b"

PERCENT = {"tickformat": ".0%", "hoverformat": ".1%", "rangemode": "tozero"}
CATEGORY = {"type": "category"}


def hero_colour(hero: int) -> str:
    return _HEROES[hero % len(_HEROES)]


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def label(text: str, width: int = 24) -> str:
    """Users' text as a tick or legend label, wrapped to fit a phone."""
    return "<br>".join(as_plotly(line) for part in text.split("\n") for line in textwrap.wrap(part, width))


def whole(span: int) -> dict[str, Any]:
    """An axis of whole numbers."""
    return {"dtick": 1} if span <= 12 else {}


def _listed(values: Iterable[Any]) -> list[Any]:
    return values.tolist() if isinstance(values, np.ndarray) else list(values)


def line(name: str, x: Iterable[Any], y: Iterable[Any], colour: str, style: int = 0, **more: Any) -> Trace:
    xs = _listed(x)
    return {
        "type": "scatter",
        "name": label(name, 40),
        "x": xs,
        "y": _listed(y),
        "mode": "lines+markers" if len(xs) <= 16 else "lines",
        "line": {"color": colour, "dash": _DASHES[style % len(_DASHES)], "width": 2.5},
        "marker": {"symbol": _MARKS[style % len(_MARKS)], "size": 7},
    } | more


def bars(name: str, x: Iterable[Any], y: Iterable[Any], colour: str | Sequence[str], **more: Any) -> Trace:
    return {
        "type": "bar",
        "name": label(name, 40),
        "x": _listed(x),
        "y": _listed(y),
        "marker": {"color": colour},
    } | more


def heat(x: Iterable[Any], y: Iterable[Any], z: Any, text: Any = None, **more: Any) -> Trace:
    """With `text`, each cell is labelled and no colour bar is needed."""
    trace = {"type": "heatmap", "x": _listed(x), "y": _listed(y), "z": np.asarray(z).tolist(), "colorscale": SHADES}
    if text is not None:
        trace |= {"text": text, "texttemplate": "%{text}", "textfont": {"color": INK, "size": 12}, "showscale": False}
        trace |= {"xgap": 2, "ygap": 2, "hovertemplate": "%{y}, %{x}<br>%{text}<extra></extra>"}
    return trace | more


def rule_at(y: float, colour: str = NEUTRAL) -> dict[str, Any]:
    style = {"color": colour, "dash": "dot", "width": 1}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": style}


def figure(
    title: str, traces: Sequence[Trace], x: tuple[str, dict[str, Any]], y: tuple[str, dict[str, Any]], **layout: Any
) -> Figure:
    """Each axis is its title and its settings."""
    import plotly.graph_objects as go  # here, so that the quick commands start without it

    def axis(text: str, settings: dict[str, Any]) -> dict[str, Any]:
        base = {"title": {"text": label(text, 44), "standoff": 8}, "automargin": True, "fixedrange": True}
        return base | {"gridcolor": GRID, "zerolinecolor": GRID} | settings

    base = {
        "template": {"layout": {"hoverlabel": {"namelength": -1}}},
        "title": {"text": as_plotly(title), "x": 0, "y": 0.98, "yanchor": "top"},
        "xaxis": axis(*x),
        "yaxis": axis(*y),
        "height": 340,
        "margin": {"l": 10, "r": 10, "t": 80, "b": 10},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        "showlegend": len(traces) > 1,
    }
    return go.Figure(list(traces), base | layout)
