"""The bundled charts and the standard deck. Files of format 1 rely on them, so their figures and order never change."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from warcouncil.scenario.chart import Chart
from warcouncil.scenario.gambit import Gambit

DATA = files("warcouncil.scenarios")


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / "standard" / name).read_text("utf-8"))


@cache
def standard_chart() -> Chart:
    return Chart.model_validate(_read("chart.toml"))


@cache
def heroic_chart() -> Chart:
    return Chart.model_validate(_read("heroic-chart.toml"))


@cache
def standard_gambits() -> tuple[Gambit, ...]:
    return tuple(map(Gambit.model_validate, _read("gambits.toml")["gambits"]))
