"""One battle, turn by turn."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal

from warcouncil.figures import theme
from warcouncil.figures.labels import Labels, named_lines
from warcouncil.figures.theme import Figure, Trace, figure, label, line, whole_numbers
from warcouncil.reports.narration.swing import Swing, swing_of
from warcouncil.reports.narration.tale.tides import states_by_turn
from warcouncil.rules.battle.record import Record

_SWING_HEIGHT, _SWING_PLOT_HEIGHT = 400, 290  # pixels
_LABEL_WIDTHS = (24, 16, 11)  # in letters, to try in turn


def _lead_fill(battle: Swing, side: int) -> Trace:
    """The area between the track and zero where this side is ahead."""
    turns, leads = zip(*battle.lead(side), strict=True)
    fill = {"fill": "tozeroy", "fillcolor": theme.faded(theme.SIDE_COLOURS[side], 0.55), "hoverinfo": "skip"}
    return line("", turns, leads, "", mode="lines", line={"width": 0}) | fill


def swing(record: Record) -> Figure:
    """The track by turn, filled in the leader's colour, with the turning points named."""
    battle = swing_of(record)
    tracks, marks, (bottom, top) = battle.tracks, battle.marks, battle.span
    turns, path = range(len(tracks)), list(enumerate(tracks))
    last = max(turns[-1], 1)
    margin = 0.16 * (top - bottom)
    x_range, y_range = (-0.03 * last, 1.03 * last), (bottom - margin, top + margin)

    labels = Labels(x_range, y_range, _SWING_PLOT_HEIGHT)
    labels.keep_off(path)
    labels.keep_off([(0, 0), (last, 0)])
    traces = [_lead_fill(battle, 0), _lead_fill(battle, 1)]
    for side, goal in enumerate(battle.goals):
        name, colour = f"Victory for {battle.armies[side]}", theme.SIDE_COLOURS[side]
        steps = goal if len(goal) > 1 else goal * 2  # before the first turn ends, the line still spans the chart
        style = {"color": colour, "dash": "dash", "shape": "hv", "width": 1.2}
        traces.append(line(name, range(len(steps)), steps, "", mode="lines", line=style))
        corners = [[(turn, height), (turn + 1, height)] for turn, height in enumerate(steps[:-1])]
        labels.keep_off([*chain.from_iterable(corners), (len(steps) - 1, steps[-1])])
        labels.add_caption(label(name, 42), (0, top if side == 0 else bottom), colour, above=side == 0)
    traces.append(line("The allies' lead", turns, tracks, theme.TEXT, mode="lines"))

    for turn in marks:
        labels.keep_off_dot(path[turn])
    for turn, mark in marks.items():
        if not any(labels.add(label(mark, width), [path[turn]], theme.TEXT, optional=True) for width in _LABEL_WIDTHS):
            # With no room by its dot, it goes wherever there is some, and says its turn.
            spots = [(turn, track) for track in sorted(range(bottom, top + 1), key=lambda at: abs(at - tracks[turn]))]
            labels.add(label(battle.dated_mark(turn), _LABEL_WIDTHS[0]), spots, theme.TEXT, optional=True, tied=False)
    dots = {"size": 12, "color": theme.GOLD, "line": {"color": theme.PAPER, "width": 2}}
    notes = [label(mark, 40) for mark in marks.values()]
    traces.append(
        line("Turning point", marks, [tracks[turn] for turn in marks], theme.GOLD)
        | {"mode": "markers", "marker": dots, "hovertext": notes, "hoverinfo": "text"}
    )
    ticks = list(range(bottom, top + 1, 1 if top - bottom <= 10 else 2))
    lead = {"range": y_range, "tickvals": ticks, "ticktext": [str(abs(tick)) for tick in ticks], "showgrid": False}
    return figure(
        "The swing of the battle",
        traces,
        ("Turn", whole_numbers(len(turns)) | {"range": x_range, "showgrid": False, "zeroline": False}),
        ("Lead in Victory Points", lead | {"zerolinecolor": theme.NEUTRAL}),
        annotations=labels.annotations,
        showlegend=False,
        height=_SWING_HEIGHT,
    )


def heroes(record: Record, measure: Literal["hit_points", "reputation"], who: Sequence[int] = ()) -> Figure:
    """Each hero's hit points or Reputation by turn, or only those of `who`. A late arrival's line starts late."""
    states, title = states_by_turn(record), "Hit points" if measure == "hit_points" else "Reputation"
    traces = []
    for hero in who or range(len(record.heroes)):
        values = {turn: getattr(at.heroes[hero], measure) for turn, at in enumerate(states) if hero < len(at.heroes)}
        if values:
            traces.append(line(record.heroes[hero].name, values, values.values(), theme.hero_colour(hero), hero))
    axes = ("Turn", whole_numbers(len(states))), (title, {"rangemode": "tozero"})
    return figure(f"{title} by turn", traces, *axes, **named_lines(traces))
