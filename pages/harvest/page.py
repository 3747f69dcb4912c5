"""Harvest: a series of clashes under A Harvest of Men, beside its odds."""

import streamlit as st

from warcouncil.analysis import answers
from warcouncil.analysis.harvest import dc_scales, die_worth, roller_labels
from warcouncil.figures import harvest as figures
from warcouncil.pages.harvest.builder import builder
from warcouncil.pages.kit.answers import worked_out
from warcouncil.pages.kit.controls import (
    another_button,
    batch_size_control,
    intervals_switch,
    number_control,
    row,
    seed_control,
)
from warcouncil.pages.kit.display import card, draw, note, show
from warcouncil.pages.kit.session import session
from warcouncil.pages.kit.state import State
from warcouncil.pages.kit.widgets import ask, pick, tabs
from warcouncil.reports.blocks.document import Folded, Heading, Text
from warcouncil.reports.harvest import odds as reports
from warcouncil.reports.harvest.dice import series_blocks
from warcouncil.rules.harvest.exact import ClashOdds, HarvestOdds, harvest_odds
from warcouncil.rules.harvest.rolled import roll_series
from warcouncil.rules.harvest.rules import SEVERITIES
from warcouncil.scenario.base import spoken
from warcouncil.scenario.harvest import HarvestScenario, Severity
from warcouncil.server.workers.pool import PAGE

STYLES = ("harvest/harvest.css",)
_MOST_UNASKED = 200_000  # series
_ALL_EXACT = Text("All exact.", "note")
_CLASH_SHOWN = State(-1, "battle")
_ROLLER = State(0, "battle")
_DICE_CLASH = State(0, "battle")
_SEVERITY = State[Severity]()
_OWN_BONUS = State(0)


def page(scenario: HarvestScenario) -> None:
    odds = harvest_odds(scenario)
    show(reports.headline(odds.series))
    controls, results = st.columns([2, 3], gap="large")
    with controls, card("harvest-builder"):
        builder(scenario)
    with results, st.container(key="in-view"):
        parts = {"Verdict": _verdict, "Toll": _toll, "Roll it": _roll, "Batch": _batch, "Dice": _dice, "The DC": _dc}
        label, tab = tabs("harvest tab", list(parts) if scenario.rollers else ["The DC"])
        with tab:
            parts[label](scenario, odds)


def _pick_clash(odds: HarvestOdds) -> int:
    """Offers the clashes. Gives the chosen one's place, or -1 for the whole series."""
    names = [*(clash.name for clash in odds.clashes), odds.series.name]
    return pick(_CLASH_SHOWN, "Showing", [-1, *range(len(odds.clashes))], names.__getitem__, filter_mode=None)


def _odds_at(odds: HarvestOdds, place: int) -> ClashOdds:
    return (*odds.clashes, odds.series)[place]


def _pick_roller(scenario: HarvestScenario) -> int:
    labels = roller_labels(scenario)
    return pick(_ROLLER, "Roller", range(len(labels)), labels.__getitem__, filter_mode=None)


def _verdict(scenario: HarvestScenario, odds: HarvestOdds) -> None:
    numbers = Folded("Every verdict's chance", [reports.clashes_table(odds)])
    show(Heading("How each clash ends"), *reports.verdict_bars(odds), numbers)
    draw(figures.successes(_odds_at(odds, _pick_clash(odds))))
    show(_ALL_EXACT, reports.OURS)


def _toll(scenario: HarvestScenario, odds: HarvestOdds) -> None:
    shown = _odds_at(odds, _pick_clash(odds))
    heading = "What their worst clash costs each of them" if shown.is_series else "What it costs each of them"
    show(Heading(heading), *reports.toll_bars(shown), Folded("Every toll's chance", reports.rollers_tables(shown)))
    roller = _pick_roller(scenario)
    draw(figures.verdict_against_toll(shown, roller))
    draw(figures.roller(shown, roller))
    show(_ALL_EXACT, reports.OURS)


def _roll(scenario: HarvestScenario, odds: HarvestOdds) -> None:
    address = session().address
    with row():
        seed_control()
        number_control("Series")
        another_button("Another series")
    series = roll_series(scenario, address.seed, address.number)
    verdict, *clashes = series_blocks(series)
    show(verdict)
    draw(figures.swing(series))
    show(*clashes)


def _batch(scenario: HarvestScenario, odds: HarvestOdds) -> None:
    with row():
        series = batch_size_control()
        seed_control()
        place = _pick_clash(odds)
    run = f"Roll {series:,} series" if series > _MOST_UNASKED else ""
    if batches := worked_out(answers.harvest_batch(scenario, session().address.seed, series), PAGE, ask=run):
        draw(figures.sampled(batches[place]))
        show(*reports.sampled_blocks(batches[place]))
        intervals_switch()


def _dice(scenario: HarvestScenario, odds: HarvestOdds) -> None:
    show(Heading("Is one more die worth rolling?"))
    names = [clash.name for clash in scenario.clashes]
    with row():
        roller = _pick_roller(scenario)
        clash = pick(_DICE_CLASH, "In", range(len(names)), names.__getitem__, filter_mode=None)
    worths = die_worth(scenario, clash, roller)
    each = odds.clashes[clash].pools[roller][0].chance
    show(Text(f"Each die added wins {each:.2f} of a success and costs {1 - each:.2f} of a failure, at any severity."))
    usual = scenario.clashes[clash].severity
    _SEVERITY.of(usual).setdefault(usual)
    severity = pick(_SEVERITY.of(usual), "At this severity", SEVERITIES, spoken, st.segmented_control)
    show(reports.worth_table([worth for worth in worths if worth.severity == severity]))
    note("All exact. A verdict needs a whole number of successes, so one more die can move its chance either way.")
    draw(figures.die_worth(worths))


def _dc(scenario: HarvestScenario, odds: HarvestOdds) -> None:
    show(Heading("Should the DC use the foes' full level, or half of it?"))
    note("The author wondered. Here a hero meets foes of their own level. Set the rule on the Rules tab.")
    bonus = ask(_OWN_BONUS, st.slider, "The hero's bonus", min_value=-5, max_value=15, help="Besides half their level.")
    rows = dc_scales(bonus)
    show(reports.dc_doubt(rows))
    draw(figures.dc_scales(rows))
