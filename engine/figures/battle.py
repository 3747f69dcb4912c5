"""One battle, turn by turn."""

from collections.abc import Mapping
from statistics import fmean
from typing import Literal

from warcouncil.analysis.forecast import Forecast
from warcouncil.battle.record import Record
from warcouncil.figures import theme
from warcouncil.figures.theme import Figure, figure, label, line, whole
from warcouncil.reports import names
from warcouncil.reports.story import key_events
from warcouncil.scenario.battle import BattleScenario

_MOST_LINES = 8
TRACK_TITLE = "Victory Points (allies' lead)"


def swing(record: Record) -> Figure:
    timeline, scenario, marks = record.timeline, record.scenario, key_events(record)
    turns, tracks = [at.turn for at in timeline], [at.track for at in timeline]
    traces = [line("Victory Points", turns, tracks, theme.NEUTRAL, showlegend=False)]
    for side, sign in enumerate((-1, 1)):
        limits = [sign * at.break_points[side] for at in timeline]
        style = {"color": theme.SIDE_COLOURS[side], "dash": "dash", "shape": "hv"}
        traces.append(line(f"Break point of {names.army(scenario, side)}", turns, limits, "", mode="lines", line=style))
    marked = [turn for turn in marks if turn < len(tracks)]
    stars = {"symbol": "star", "size": 15, "color": "#e69f00"}
    notes = ["<br>".join(label(mark, 40) for mark in marks[turn]) for turn in marked]
    traces.append(
        line("Key event", marked, [tracks[turn] for turn in marked], theme.NEUTRAL)
        | {"mode": "markers", "marker": stars, "hovertext": notes, "hoverinfo": "text"}
    )
    return figure(
        "The swing of the battle",
        traces,
        ("Turn", whole(len(turns))),
        (TRACK_TITLE, whole(max(timeline[0].break_points))),
    )


def heroes(record: Record, measure: Literal["hit_points", "reputation"]) -> Figure:
    timeline, title = record.timeline, "Hit points" if measure == "hit_points" else "Reputation"
    traces = [
        line(
            hero.name,
            (at.turn for at in timeline),
            (getattr(at, measure)[place] for at in timeline),
            theme.hero_colour(place),
            place,
        )
        for place, hero in enumerate(record.heroes)
    ]
    return figure(
        f"{title} by turn", traces, ("Turn", whole(len(timeline))), (title, {"rangemode": "tozero"}), showlegend=True
    )


def odds_swing(scenario: BattleScenario, forecasts: Mapping[float, Forecast]) -> Figure:
    """The forecasts by the number of turns played."""
    turns = list(forecasts)
    traces = [line("Allies win", turns, (f.allies.value for f in forecasts.values()), theme.ALLIES)]
    traces[0]["line"]["width"] = 4
    traces += [
        line(hero.name, turns, (f.down[at].value for f in forecasts.values()), theme.hero_colour(at), at + 1)
        for at, hero in enumerate(scenario.heroes)
    ]
    if len(scenario.heroes) > _MOST_LINES:
        average = (fmean(down.value for down in forecast.down) for forecast in forecasts.values())
        traces[1:] = [line("The average hero", turns, average, theme.NEUTRAL, 1)]
    axis = theme.PERCENT | {"range": [-0.03, 1.03]}
    return figure(
        "How the odds have swung",
        traces,
        ("Turns played", whole(int(max(turns))) | {"range": [-0.1, max(*turns, 1) + 0.1]}),
        ("Chance to win, or to go down", axis),
        showlegend=True,
        height=380,
    )
