"""Colours and layout shared by every figure. Backgrounds are clear, so that light and dark pages both suit."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from warcouncil.reports.blocks.palette import COLOURS, HERO_COLOURS
from warcouncil.text import as_plotly

Figure = Any  # a plotly.graph_objects.Figure; Plotly ships no types, and is imported only to draw
Trace = dict[str, Any]

# Figures are drawn in the light colours, and `dark_page_css` repaints them. Lines also differ by dash and mark.
ALLIES, ENEMY, NEUTRAL = COLOURS["allies"].light, COLOURS["enemy"].light, COLOURS["quiet"].light
HALE, GOLD, DANGER = COLOURS["hale"].light, COLOURS["gold"].light, COLOURS["danger"].light
TEXT, PAPER, CARD = COLOURS["ink"].light, COLOURS["paper"].light, COLOURS["card"].light
SIDE_COLOURS = (ALLIES, ENEMY)
LEVELS = (HALE, HERO_COLOURS[5].light, GOLD, DANGER, HERO_COLOURS[1].light)
_DASHES = ("solid", "dash", "dot", "dashdot")
_MARKS = ("circle", "square", "diamond", "triangle-up", "cross")
GRID = "rgba(128,128,128,0.22)"
# Heat maps carry their own light ground, so that their dark figures read on any page.
SHADES = ((0, "#f7f4ec"), (1, "#e69f00"))
SIDES_SCALE = ((0, "#eda066"), (0.5, "#f7f4ec"), (1, "#74b3e0"))
INK = "#1b1b1b"

FONT = "Source Sans, system-ui, sans-serif"
PERCENT = {"tickformat": ".0%", "hoverformat": ".1%", "rangemode": "tozero"}
EXACT = {"exact": True}
CATEGORY = {"type": "category"}


def hero_colour(hero: int) -> str:
    """The colour of the hero at this place in the scenario, which is the CSS variable `--wc-hero-N`."""
    return HERO_COLOURS[hero % len(HERO_COLOURS)].light


def dark_page_css() -> str:
    """CSS that gives each light colour in a drawn figure its CSS variable, and so its dark twin on a dark page.

    The server cannot know the reader's scheme in time, and Plotly takes no variables.
    """
    rules = []
    for name, colour in COLOURS.items():
        red, green, blue = bytes.fromhex(colour.light[1:])
        for paint in ("fill", "stroke"):
            painted = f'.js-plotly-plot [style*="{paint}: rgb({red}, {green}, {blue})"]'
            rules.append(f"{painted} {{ {paint}: var(--wc-{name}) !important; }}\n")
    return "".join(rules)


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def label(text: str, width: int = 24) -> str:
    """Users' text as a tick or legend label, wrapped to fit a phone."""
    return "<br>".join(as_plotly(line) for part in text.split("\n") for line in textwrap.wrap(part, width))


def whole_numbers(span: int) -> dict[str, Any]:
    """The settings for an axis that has ticks at whole numbers only."""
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
    """A heat map's trace. With `text`, each cell is labelled and no colour bar is needed."""
    trace = {"type": "heatmap", "x": _listed(x), "y": _listed(y), "z": np.asarray(z).tolist(), "colorscale": SHADES}
    if text is not None:
        trace |= {"text": text, "texttemplate": "%{text}", "textfont": {"color": INK, "size": 12}, "showscale": False}
        trace |= {"xgap": 2, "ygap": 2, "hovertemplate": "%{y}, %{x}<br>%{text}<extra></extra>"}
    return trace | more


def annotation(text: str, x: float, y: float, colour: str, *, bold: bool = True, size: int = 13) -> dict[str, Any]:
    """An annotation at a point. `text` is Plotly's markup, so users' words go through `label` first."""
    font = {"color": colour, "size": size, "weight": 700 if bold else 400}
    return {"text": text, "x": x, "y": y, "showarrow": False, "font": font}


def rule_at(y: float, colour: str = NEUTRAL) -> dict[str, Any]:
    style = {"color": colour, "dash": "dot", "width": 1}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": style}


def figure(
    title: str, traces: Sequence[Trace], x: tuple[str, dict[str, Any]], y: tuple[str, dict[str, Any]], **layout: Any
) -> Figure:
    """A figure in the shared look. Each axis is its title and its settings.

    Give `meta=EXACT` if its shares are exact, so that its table of numbers may read 0% and 100%.
    """
    import plotly.graph_objects as go  # here, so that the quick commands start without it

    def axis(text: str, settings: dict[str, Any]) -> dict[str, Any]:
        base = {
            "title": {"text": label(text, 44), "standoff": 8, "font": {"size": 13}},
            "ticklabelstandoff": 4,
            "automargin": True,
            "fixedrange": True,
        }
        return base | {"gridcolor": GRID, "zerolinecolor": GRID} | settings

    base = {
        "template": {"layout": {}},
        "font": {"family": FONT, "size": 13, "color": NEUTRAL},
        "hoverlabel": {"namelength": -1, "bgcolor": CARD, "bordercolor": NEUTRAL, "font": {"color": TEXT}},
        "title": {"text": as_plotly(title), "x": 0, "y": 0.98, "yanchor": "top", "font": {"color": TEXT}},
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
