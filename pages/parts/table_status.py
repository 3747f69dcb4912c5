"""How a battle at the table stands: the track, the live odds and the running effects."""

from functools import partial

import streamlit as st

from warcouncil.analysis.forecast import Forecast, forecast, forecast_from
from warcouncil.battle.lanes import one
from warcouncil.battle.state import Battle
from warcouncil.figures.battle import odds_swing
from warcouncil.pages.kit.display import draw, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.work import progress_bar, remembered
from warcouncil.pages.parts.odds import odds_bar
from warcouncil.pages.parts.sitting import FORECAST_BATTLES, forecast_battles
from warcouncil.reports import names
from warcouncil.reports import table as reports
from warcouncil.reports.cells import chance, chart_credit, sampled
from warcouncil.reports.document import Text, to_html
from warcouncil.reports.pieces import Track
from warcouncil.table.questions import Declaring
from warcouncil.table.rulings import track_range
from warcouncil.table.sitting import Sitting

_MOST_POINTS_DRAWN = 16


def _at_opening(sitting: Sitting, turns_played: int) -> Forecast:
    opening = sitting.position.openings[turns_played]
    key = (
        forecast_from,
        sitting.scenario,
        sitting.seed,
        sitting.number,
        sitting.moves[: opening.moves_made],
        turns_played,
    )
    return remembered(key, partial(forecast_from, opening, forecast_battles(sitting)))


def live_odds(sitting: Sitting) -> Forecast:
    if isinstance(sitting.position.question, Declaring):
        return _at_opening(sitting, len(sitting.position.openings) - 1)
    return remembered((forecast, session().view.table), partial(forecast, sitting, forecast_battles(sitting)))


def _track(battle: Battle) -> str:
    (low, high), now = track_range(battle), one(battle.armies.track)
    scenario = battle.setup.scenario
    track = Track((scenario.allies.name, scenario.enemy.name), now, (1 - low, high + 1))
    return to_html([track, Text(f"Victory Points: {names.lead(scenario, now)}.", "note")])


def status(sitting: Sitting) -> None:
    position, odds = sitting.position, live_odds(sitting)
    battle = position.battle

    def margin(side: int) -> str:
        if battle.armies.winner[0]:
            return "Has won" if (battle.armies.winner[0] < 0) == side else "Has broken"
        interval = chance(odds.enemy if side else odds.allies).small
        return "to win" + f" ({interval})" * bool(interval) if position.question else "Undecided"

    settled = bool(battle.armies.winner[0]) or not position.question
    bar = odds_bar(sitting.scenario, odds.allies.value, odds.enemy.value, exact=settled, below=(margin(0), margin(1)))
    st.html(bar + _track(battle))
    if sitting.scenario.heroes and position.question:
        show(reports.heroes_now(position, odds))
    if position.question:
        show(*reports.running_effects(battle))


def swing_chart(sitting: Sitting) -> None:
    position = sitting.position
    # A long battle shows every second or fourth turn, so the forecasts already made are used again.
    stride = 1 << ((len(position.openings) - 1) // _MOST_POINTS_DRAWN).bit_length()
    turns, forecasts = range(0, len(position.openings), stride), dict[float, Forecast]()
    with progress_bar(long=False) as progress:
        for played in turns:
            forecasts[played] = _at_opening(sitting, played)
            progress(played / turns.stop)
    under_way = 0 if not position.question else 1 if isinstance(position.question, Declaring) else 0.5
    forecasts[position.battle.turn - under_way] = live_odds(sitting)
    draw(odds_swing(sitting.scenario, forecasts))
    each = ", played on from each state by the heroes' tactics"
    show(sampled(forecast_battles(sitting), FORECAST_BATTLES, each), *chart_credit(sitting.scenario))
