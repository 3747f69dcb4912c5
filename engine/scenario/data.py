"""A scenario of either rule set, to and from plain data. Defaults are left out of the data, and of its TOML."""

from typing import Any

import tomli_w

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.base import FORMAT, MAX_BYTES, fixed_word
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.validation import validated
from warcouncil.text import quoted

Scenario = BattleScenario | HarvestScenario


def check_format(version: Any) -> None:
    if type(version) is int and version > FORMAT:
        raise WarCouncilError(
            f"format: {quoted(version)} is newer than this War Council, which reads format {FORMAT}. "
            "Upgrade War Council to open it."
        )
    if type(version) is not int or version != FORMAT:
        raise WarCouncilError(f"format: {quoted(version)} is not allowed; use {FORMAT}.")


def from_data(data: Any) -> Scenario:
    if not isinstance(data, dict):
        raise WarCouncilError(f"A scenario is a table of keys and values, but this is {quoted(data)}.")
    keys = dict(data)
    check_format(keys.pop("format", FORMAT))
    scenario: Scenario
    match fixed_word(keys.get("system", "battle")):
        case "battle" if "clashes" in keys:
            raise WarCouncilError('clashes: these belong to A Harvest of Men. Add system = "harvest" at the top.')
        case "battle":
            scenario = validated(BattleScenario, keys)
        case "harvest":
            scenario = validated(HarvestScenario, keys)
        case other:
            raise WarCouncilError(f'system: {quoted(other)} is not allowed; use "battle" or "harvest".')
    # What loads must load again once saved. Only a very wordy scenario is worth measuring.
    if len(scenario.model_dump_json()) > MAX_BYTES // 16 and len(to_toml(scenario).encode()) > MAX_BYTES:
        raise WarCouncilError(f"This scenario would save as over {MAX_BYTES // 1024} KB. Shorten its text.")
    return scenario


def to_data(scenario: Scenario) -> dict[str, Any]:
    keys = scenario.model_dump(mode="json", exclude_defaults=True)
    return {"format": FORMAT, "system": scenario.system} | keys


def to_toml(scenario: Scenario) -> str:
    return tomli_w.dumps(to_data(scenario))


def battle_only(scenario: Scenario, what: str) -> BattleScenario:
    if not isinstance(scenario, BattleScenario):
        raise WarCouncilError(
            f"{what} applies only to A War Over Battles, and {quoted(scenario.name)} is a scenario for "
            "A Harvest of Men. For that, use odds, simulate or battle."
        )
    return scenario
