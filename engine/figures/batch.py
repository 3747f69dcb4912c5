"""Many battles. Only binned counts are drawn, never a mark for each battle."""

from collections.abc import Sequence
from math import ceil
from typing import Any, Literal

import numpy as np

from warcouncil.analysis.alone import estimates, odds_of
from warcouncil.analysis.batch.standing import Standing, exact_standing, last_turn_shown, sampled_standing
from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.stats import quantile
from warcouncil.figures import theme
from warcouncil.figures.labels import named_lines
from warcouncil.figures.theme import PERCENT, Figure, bars, figure, label, line, whole_numbers
from warcouncil.reports.odds import battle as odds
from warcouncil.reports.odds.battle import outcome_names
from warcouncil.reports.odds.cells import chance
from warcouncil.reports.words import names
from warcouncil.rules.battle.lanes import Ints
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import capitalised

_MOST_BINS = 60


def swing(summary: Summary) -> Figure:
    """The share of battles that each side has won or leads, turn by turn, as stacked bands."""
    allies, _, enemy = odds.outcomes(summary)
    return _stacked_swing(summary.scenario, sampled_standing(summary), [chance(allies).main, chance(enemy).main])


def exact_swing(scenario: BattleScenario) -> Figure:
    """The same picture as `swing`, worked out for the armies alone."""
    standing = exact_standing(scenario)
    exact = odds_of(scenario)
    alone = estimates(exact)
    wins = [chance(alone.allies).main, chance(alone.enemy).main]
    return _stacked_swing(scenario, standing, wins, meta=None if exact.sampled else theme.EXACT)


def _stacked_swing(scenario: BattleScenario, standing: Standing, wins: Sequence[str], **layout: Any) -> Figure:
    """Bands from the enemy's victories at the bottom to the allies' at the top. `wins` are their final chances."""
    turns = range(standing.last_turn + 1)

    def band(name: str, shares: list[float], colour: str, opacity: float) -> theme.Trace:
        fill = {"stackgroup": "all", "fillcolor": theme.faded(colour, opacity), "hovertemplate": "%{y:.0%}"}
        return line(name, turns, shares[: len(turns)], colour, mode="lines", line={"width": 0, "color": colour}) | fill

    def bands(side: int) -> list[theme.Trace]:
        army, colour = names.army(scenario, side), theme.SIDE_COLOURS[side]
        return [
            band(f"{capitalised(army)} ahead by 1", standing.just_ahead[side], colour, 0.3),
            band(f"{capitalised(army)} ahead by 2 or more", standing.far_ahead[side], colour, 0.55),
            band(f"Won by {army}", standing.won[side], colour, 1),
        ]

    traces = [*reversed(bands(1)), band("Level", standing.level, theme.NEUTRAL, 0.22), *bands(0)]
    labels = [_victory_label(scenario, standing, side, wins[side]) for side in (0, 1)]
    # A label that its band cannot hold stands outside the plot, which needs room for it.
    room = [0.075 * (each["text"].count("<br>") + 1) if each["y"] in (0, 1) else 0 for each in labels]
    ticks = {"tickvals": [0, 0.5, 1], "ticktext": ["0%", "50%", "100%"]}
    shares = ticks | {"range": [-room[1], 1 + room[0]], "showgrid": False, "zeroline": False}
    return figure(
        "Where the battle stands, turn by turn",
        traces,
        ("Turn", whole_numbers(len(turns)) | {"range": [0, standing.last_turn], "showgrid": False, "zeroline": False}),
        ("Share of battles", PERCENT | shares),
        annotations=[*labels, *_lead_labels(standing)],
        showlegend=False,
        hovermode="x unified",
        legend={"traceorder": "reversed"},
        height=420,
        **layout,
    )


def _victory_label(scenario: BattleScenario, standing: Standing, side: int, wins: str) -> dict[str, Any]:
    """The side's name and chance: in its band if that is deep enough where the words begin, or else beyond it."""
    words, last = f"Won by {names.army(scenario, side)}", standing.last_turn
    text = label(f"{words}\n{wins}", 24)
    depth = standing.won[side][int(0.35 * last)]
    if depth >= 0.07 * (text.count("<br>") + 1) + 0.02:
        middle = 1 - depth / 2 if side == 0 else depth / 2
        return theme.annotation(text, 0.65 * last, middle, theme.CARD, size=16)
    outside = theme.annotation(label(f"{words}: {wins}", 38), last, 1 - side, theme.SIDE_COLOURS[side], size=15)
    return outside | {"xanchor": "right", "align": "right", "yanchor": "bottom" if side == 0 else "top"}


def _lead_labels(standing: Standing) -> list[dict[str, Any]]:
    """A word in each pale band, from the allies' point of view, at the turn when it is deepest."""
    labels = []
    for side, word in enumerate(("ahead", "behind")):
        ahead = [just + far for just, far in zip(standing.just_ahead[side], standing.far_ahead[side], strict=True)]
        turn = max(range(1, standing.last_turn + 1), key=ahead.__getitem__)
        if ahead[turn] >= 0.12:
            from_edge = standing.won[side][turn] + ahead[turn] / 2
            anchor = "right" if turn == standing.last_turn else "left" if turn < standing.last_turn / 14 else "center"
            written = theme.annotation(word, turn, 1 - from_edge if side == 0 else from_edge, theme.TEXT)
            labels.append(written | {"xanchor": anchor})
    return labels


def length(summary: Summary) -> Figure:
    last = last_turn_shown(summary.lengths.sum(axis=0))
    colours = theme.ALLIES, theme.NEUTRAL, theme.ENEMY
    traces = [
        bars(name, range(1, last + 1), counts[1 : last + 1] / summary.battles, colour)
        for name, counts, colour in zip(outcome_names(summary.scenario), summary.lengths, colours, strict=True)
        if counts.any()
    ]
    axes = ("Turns of 30 minutes", whole_numbers(last)), ("Share of battles", PERCENT)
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


def spread(
    summary: Summary, measure: Literal["damage", "reputation"], *, at_least: bool = False, heroes: Sequence[int] = ()
) -> Figure:
    """How often each hero, or each of these `heroes`, ends with each amount or with `at_least` that much."""
    counts: Ints = getattr(summary, measure)
    heroes = heroes or range(len(counts))
    top = max(quantile(counts[hero], 0.995) for hero in heroes) + 1
    step = ceil(top / _MOST_BINS)
    edges = np.arange(0, top, step)
    traces = []
    for place in heroes:
        hero, row = summary.scenario.heroes[place], counts[place]
        reaching = np.append(row[::-1].cumsum()[::-1], np.zeros(step + 1)) / summary.battles
        shares = reaching[edges] if at_least else reaching[edges] - reaching[edges + step]
        traces.append(line(hero.name, edges, shares, theme.hero_colour(place), place, mode="lines"))
    name = "Damage taken" if measure == "damage" else "Reputation earned"
    along = name
    if at_least:
        along += ", at least"
    elif step > 1:
        along += f" (in steps of {step})"
    return figure(name, traces, (along, {}), ("Share of battles", PERCENT), **named_lines(traces))


def gambits(summary: Summary) -> Figure:
    deck = sorted(summary.deck, key=lambda gambit: gambit.offered.value)
    names = [gambit.name for gambit in deck]
    labels = [label(g.name if names.count(g.name) == 1 else f"{g.name} ({g.id})", 28) for g in deck]
    traces = [
        bars("Offered", (g.offered.value for g in deck), labels, theme.faded(theme.NEUTRAL, 0.45), orientation="h"),
        bars("Accepted", (g.accepted.value for g in deck), labels, theme.GOLD, orientation="h", width=0.4),
    ]
    axes = ("Share of battles", PERCENT), ("Gambit", theme.CATEGORY | {"dtick": 1})
    return figure("How often each gambit comes up", traces, *axes, barmode="overlay", height=130 + 29 * len(deck))
