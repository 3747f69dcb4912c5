"""Many battles. Only binned counts are drawn, never a mark for each battle."""

from typing import Literal

import numpy as np

from warcouncil.analysis.stats import quantile
from warcouncil.analysis.summary import Summary
from warcouncil.battle.exact import Chances
from warcouncil.battle.lanes import Ints
from warcouncil.figures import theme
from warcouncil.figures.battle import TRACK_TITLE
from warcouncil.figures.theme import PERCENT, Figure, bars, figure, heat, label, line, whole
from warcouncil.reports.odds import outcome_names
from warcouncil.text import signed

_MOST_BINS = 60


def last_turn_shown(lengths: Ints) -> int:
    """The few longest battles would squeeze all the rest to one side."""
    return max(quantile(lengths, 0.99), 1)


def track_map(tracks: Ints, by_turn: Chances, lengths: Ints) -> Figure:
    shown = by_turn[: last_turn_shown(lengths) + 1]
    seen = shown.max(axis=0) >= 0.005  # a relic now and then stretches the track, which would add blank rows
    trace = heat(
        range(len(shown)),
        (signed(track) for track in tracks[seen].tolist()),
        shown[:, seen].T,
        colorscale=((0, theme.faded("#e69f00", 0.02)), (1, "#e69f00")),
        zmin=0,
        zmax=float(shown[1:].max()),
        colorbar={"tickformat": ".0%", "thickness": 10, "title": {"text": "Share of battles", "side": "right"}},
        hovertemplate="After turn %{x}, at %{y}: %{z:.1%}<extra></extra>",
    )
    axes = ("Turn", whole(len(shown)) | {"showgrid": False}), (TRACK_TITLE, theme.CATEGORY | {"showgrid": False})
    return figure("Where the track stands after each turn", [trace], *axes)


def swing(summary: Summary) -> Figure:
    return track_map(summary.track_values, summary.tracks / summary.battles, summary.lengths.sum(axis=0))


def length(summary: Summary) -> Figure:
    last = last_turn_shown(summary.lengths.sum(axis=0))
    colours = theme.ALLIES, theme.NEUTRAL, theme.ENEMY
    traces = [
        bars(name, range(1, last + 1), counts[1 : last + 1] / summary.battles, colour)
        for name, counts, colour in zip(outcome_names(summary.scenario), summary.lengths, colours, strict=True)
        if counts.any()
    ]
    axes = ("Turns of 30 minutes", whole(last)), ("Share of battles", PERCENT)
    return figure("How long it lasts", traces, *axes, barmode="stack", showlegend=True)


def comebacks(summary: Summary) -> Figure:
    deepest = int(np.flatnonzero(summary.comebacks.sum(axis=0)).max(initial=0))
    traces = [
        bars(name, range(deepest + 1), counts[: deepest + 1] / summary.battles, colour)
        for name, counts, colour in zip(
            outcome_names(summary.scenario)[::2], summary.comebacks, theme.SIDE_COLOURS, strict=True
        )
    ]
    return figure(
        "Comebacks", traces, ("The furthest the winner was behind", {"dtick": 1}), ("Share of battles", PERCENT)
    )


def spread(summary: Summary, measure: Literal["damage", "reputation"], *, at_least: bool = False) -> Figure:
    counts: Ints = getattr(summary, measure)
    top = max(quantile(row, 0.995) for row in counts) + 1
    step = -(-top // _MOST_BINS)
    edges = np.arange(0, top, step)
    traces = []
    for place, (hero, row) in enumerate(zip(summary.scenario.heroes, counts, strict=True)):
        reaching = np.append(row[::-1].cumsum()[::-1], np.zeros(step + 1)) / summary.battles
        shares = reaching[edges] if at_least else reaching[edges] - reaching[edges + step]
        traces.append(line(hero.name, edges, shares, theme.hero_colour(place), place, mode="lines"))
    name = "Damage taken" if measure == "damage" else "Reputation earned"
    along = f"{name}, at least" if at_least else name + f" (in steps of {step})" * (step > 1)
    return figure(name, traces, (along, {}), ("Share of battles", PERCENT), showlegend=True)


def gambits(summary: Summary) -> Figure:
    deck = sorted(summary.deck, key=lambda gambit: gambit.offered.value)
    names = [gambit.name for gambit in deck]
    labels = [label(g.name if names.count(g.name) == 1 else f"{g.name} ({g.id})", 28) for g in deck]
    traces = [
        bars("Offered", (g.offered.value for g in deck), labels, theme.faded(theme.NEUTRAL, 0.45), orientation="h"),
        bars("Accepted", (g.accepted.value for g in deck), labels, "#e69f00", orientation="h", width=0.4),
    ]
    axes = ("Share of battles", PERCENT), ("Gambit", theme.CATEGORY | {"dtick": 1})
    return figure("How often each gambit comes up", traces, *axes, barmode="overlay", height=130 + 29 * len(deck))
