"""Estimates as table cells, and the notes that say where a figure comes from."""

from math import ceil

from warcouncil.analysis.stats import Estimate
from warcouncil.reports.document import Block, Figure, Text
from warcouncil.scenario.battle import BattleScenario
from warcouncil.text import counted, percent, signed

EXACT = Text("Exact, for the armies alone.", "note")


def chance(estimate: Estimate) -> Figure:
    if estimate.low == estimate.high:
        return Figure(percent(estimate.value, exact=True, places=1), "")
    low, high = percent(estimate.low, places=1), percent(estimate.high, places=1)
    if estimate.low < 0.001:
        return Figure(percent(estimate.value), f"up to {estimate.high:.1%}" * (estimate.high >= 0.001))
    if estimate.high > 0.999:
        return Figure(percent(estimate.value), f"{estimate.low:.1%} or more" * (estimate.low <= 0.999))
    return Figure(percent(estimate.value, places=1), f"{low[:-1]}–{high}")


def _margin(estimate: Estimate, places: int) -> str:
    """Rounded up, so that a narrow interval never reads as none."""
    return f"±{ceil(round((estimate.high - estimate.value) * 10**places, 6)) / 10**places:,.{places}f}"


def amount(estimate: Estimate, places: int = 1) -> Figure:
    return Figure(f"{estimate.value:,.{places}f}", _margin(estimate, min(places + 1, 2)))


def gain(estimate: Estimate, *, points: bool = False) -> Figure:
    """A difference. One between two chances is in percentage points."""
    scaled, places = (estimate.times(100), 1) if points else (estimate, 2)
    main = signed(scaled.value, places) + "\N{NO-BREAK SPACE}pts" * points
    return Figure(main, _margin(scaled, 2) if estimate.low != estimate.high else "")


def sampled(battles: int, wanted: int = 0, each: str = "", unit: str = "battle") -> Text:
    fewer = " This scenario is large, so it gets fewer than usual and wider intervals." * (battles < wanted)
    count = counted(battles, unit, "series" if unit == "series" else "")
    return Text(f"Sampled from {count}{each}; the small figures are 95% intervals.{fewer}", "note")


def method(battles: int, wanted: int = 0) -> Text:
    """For figures that are exact unless the heroes are counted."""
    return sampled(battles, wanted, " each, with the heroes") if battles else EXACT


def chart_credit(scenario: BattleScenario) -> list[Block]:
    if scenario.chart or not scenario.heroes:
        return []
    return [Text("Hero figures rest on the standard chart, which is War Council's own, not the original's.", "note")]
