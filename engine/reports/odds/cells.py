"""Estimates as table cells, and the notes that say where a figure comes from."""

from math import ceil

from warcouncil.analysis.alone import odds_of
from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block, DataCell, Text
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import counted, one_in, percent, signed

STARTS_DOWN = "Starts down"  # in place of the chance to fall, for a hero with no hit points


def _is_exact(estimate: Estimate) -> bool:
    return estimate.low == estimate.high


def _supported_percent(estimate: Estimate) -> str:
    """A sampled chance with no more digits than its interval supports."""
    margin = (estimate.high - estimate.low) / 2
    if estimate.value < 0.001 <= estimate.high:
        return f"<{_rounded_up(estimate.high):g}%"
    if estimate.value > 0.999 >= estimate.low:
        return f">{100 - _rounded_up(1 - estimate.low):g}%"
    if margin > 0.025 and 0.05 <= estimate.value <= 0.95:
        return f"about {round(estimate.value * 20) * 5}%"
    return percent(estimate.value, places=1 if margin <= 0.001 else 0)


def _rounded_up(chance: float) -> float:
    """A chance in per cent, rounded up to a whole number or, below 1%, to a tenth."""
    return ceil(chance * 100) if chance > 0.01 else ceil(chance * 1000) / 10


def chance(estimate: Estimate) -> DataCell:
    """A chance as a percentage, over its interval if it is sampled."""
    if _is_exact(estimate):
        return DataCell(percent(estimate.value, exact=True, places=1), "")
    if estimate.high < 0.001 or estimate.low > 0.999:
        interval = ""
    elif estimate.low < 0.001:
        interval = f"up to {percent(estimate.high, places=1)}"
    elif estimate.high > 0.999:
        interval = f"{estimate.low:.1%} or more"
    else:
        interval = f"{estimate.low * 100:.1f}–{estimate.high:.1%}"
    return DataCell(_supported_percent(estimate), interval, is_interval=True)


def how_often(estimate: Estimate, unit: str = "") -> str:
    """A chance as people say it, "1 in 6" or "3 battles in 5", claiming no more than its sample shows."""
    if _is_exact(estimate):
        return one_in(estimate.value, unit, exact=True)
    if estimate.value == 0 and estimate.high >= 0.001:
        return f"under {one_in(estimate.high, unit)}"
    if estimate.value == 1 and estimate.low <= 0.999:
        return f"over {one_in(estimate.low, unit)}"
    return one_in(estimate.value, unit)


def _margin(estimate: Estimate, places: int) -> str:
    """Half the interval's width, such as "±0.3". It is rounded up, so that a narrow interval never reads as none."""
    return f"±{ceil(round((estimate.high - estimate.value) * 10**places, 6)) / 10**places:,.{places}f}"


def amount(estimate: Estimate, places: int = 1) -> DataCell:
    """An average as a cell, over its margin of error."""
    return DataCell(f"{estimate.value:,.{places}f}", _margin(estimate, min(places + 1, 2)), is_interval=True)


def gain(estimate: Estimate, *, points: bool = False) -> DataCell:
    """A signed difference as a cell. With `points`, it is between two chances, and is given in percentage points."""
    scaled, places = (estimate.times(100), 1) if points else (estimate, 2)
    main = signed(scaled.value, places)
    if points:
        main += "\N{NO-BREAK SPACE}pts"
    return DataCell(main, "" if _is_exact(estimate) else _margin(scaled, 2), is_interval=True)


def sampled(battles: int, each: str = "", unit: str = "battle") -> Text:
    """The note under sampled figures."""
    text = f"Sampled from {counted(battles, unit, 'series' if unit == 'series' else '')}{each}."
    return Text(text, "note", about_intervals="The small figures are 95% intervals.")


def method(scenario: BattleScenario, battles: int = 0) -> Text:
    """The note on how figures were made: from so many `battles` with the heroes or, if none, for the armies alone."""
    if battles:
        return sampled(battles, " each, with the heroes")
    if played := odds_of(scenario).sampled:
        return sampled(played, each=" of the armies alone, because this plot is too tangled to work out exactly")
    return Text("Exact, for the armies alone.", "note")


def chart_credit(scenario: BattleScenario) -> list[Block]:
    """The note that hero figures rest on one of our own charts, if they do."""
    if scenario.chart_name == "own" or not scenario.heroes:
        return []
    chart = f"the {scenario.chart_name} chart"
    return [Text(f"Hero figures rest on {chart}, which is War Council's own, not the original's.", "note")]
