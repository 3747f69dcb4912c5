"""The bundled charts and the standard deck. Files of format 1 rely on them, so their figures and order never change."""

import tomllib
from functools import cache
from importlib.resources import files

from warcouncil.scenario.chart import Chart
from warcouncil.scenario.chart_csv import chart_from_csv
from warcouncil.scenario.gambit import Gambit

DATA = files("warcouncil.scenarios")


@cache
def standard_chart() -> Chart:
    return chart_from_csv((DATA / "standard" / "chart.csv").read_bytes())


@cache
def heroic_chart() -> Chart:
    return chart_from_csv((DATA / "standard" / "heroic-chart.csv").read_bytes())


@cache
def standard_gambits() -> tuple[Gambit, ...]:
    deck = tomllib.loads((DATA / "standard" / "gambits.toml").read_text("utf-8"))
    return tuple(map(Gambit.model_validate, deck["gambits"]))
