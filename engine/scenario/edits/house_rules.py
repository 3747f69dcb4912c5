"""Edits to a scenario's chart and deck that must keep several keys in agreement."""

from itertools import count
from typing import Any

from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import TIDES, Chart
from warcouncil.scenario.edits.change import change, with_value
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.standard import heroic_chart, standard_chart

USUAL_DEEDS = 5


def as_published(scenario: BattleScenario, published: bool, deeds: int = USUAL_DEEDS) -> BattleScenario:
    """The scenario with Deeds off if `published`, or else at `deeds`. No other rule of ours sways army rolls."""
    return change(scenario, rules={"deeds": 0 if published else deeds})


def with_chart(scenario: BattleScenario, chart: Chart) -> BattleScenario:
    """The scenario with this chart. One of our own two is stored by its name, which keeps links short."""
    if chart == standard_chart():
        return change(scenario, chart=None)
    return change(scenario, chart="heroic" if chart == heroic_chart() else chart)


def with_chart_width(scenario: BattleScenario, width: int) -> BattleScenario:
    """The scenario with so many columns. New ones copy the last, and whatever read a removed one reads the last."""
    chart = scenario.chart_in_play
    rows = [
        {"lowest": row.lowest, "cells": [row.cells[min(column, chart.width - 1)] for column in range(width)]}
        for row in chart.rows
    ]
    columns = {tide: [min(column, width) for column in chart.columns.of(tide)] for tide in TIDES}
    return with_chart(scenario, Chart.model_validate({"columns": columns, "rows": rows}))


def with_in_play(scenario: BattleScenario, id_: str, in_play: bool) -> BattleScenario:
    ids = {gambit.id for gambit in scenario.gambits_in_play}
    ids = ids | {id_} if in_play else ids - {id_}
    deck = [known for known in scenario.known_gambits if known in ids]
    return change(scenario, deck=None if len(deck) == len(scenario.known_gambits) else deck)


def with_weight(scenario: BattleScenario, id_: str, weight: int) -> BattleScenario:
    weights = {known: each for known, each in (scenario.weights | {id_: weight}).items() if each != 1}
    return change(scenario.model_copy(update={"weights": {}}), weights=weights)  # or the old ones would merge in


def unused_gambit_id(scenario: BattleScenario) -> str:
    return next(id_ for number in count(1) if (id_ := f"own_{number}") not in scenario.known_gambits)


def with_own_gambit(scenario: BattleScenario, like: Gambit | None = None) -> BattleScenario:
    """Adds a copy of a gambit, or a plain new one, last among the scenario's own and in play."""
    id_ = unused_gambit_id(scenario)
    new: dict[str, Any] = {"name": "New gambit"}
    if like:
        new = like.model_dump() | {"name": f"{like.name[:73]} (copy)"}
    return with_in_play(change(scenario, gambits=[*scenario.gambits, new | {"id": id_}]), id_, True)


def without_own_gambit(scenario: BattleScenario, id_: str) -> BattleScenario:
    scenario = with_weight(with_in_play(scenario, id_, False), id_, 1)
    kept = with_value(scenario, ("gambits",), [gambit for gambit in scenario.gambits if gambit.id != id_])
    return with_in_play(kept, id_, False)  # with it gone, the deck may be whole again
