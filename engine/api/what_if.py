"""A GM's questions: which lever matters, what would balance it, and what a change does."""

from functools import partial

from warcouncil.analysis import balance as balancing
from warcouncil.analysis import compare as comparing
from warcouncil.analysis import sensitivity as stepping
from warcouncil.analysis.budget import GLANCE, affordable
from warcouncil.analysis.stats import Estimate, flat
from warcouncil.api.progress import showing_progress
from warcouncil.api.result import Result
from warcouncil.figures import what_if as figures
from warcouncil.figures.readout import as_table
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.odds.cells import method
from warcouncil.reports.odds.what_if import (
    comparison_blocks,
    effects_table,
    flat_bonus_lead,
    heroes_left_out,
    suggestions_blocks,
)
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario, battle_only
from warcouncil.text import percent

_BESIDE_EXACT = 20_000  # battles for a figure with the heroes that stands beside an exact one


def _with_heroes(scenario: BattleScenario, seed: int) -> Estimate:
    """The allies' chance with the heroes counted, which is exact if there are none."""
    battles = affordable(scenario, _BESIDE_EXACT, GLANCE) if scenario.heroes else 0
    return stepping.allies_chance(scenario, battles, seed)


def compare(before: Scenario, after: Scenario, battles: int = 100_000, seed: int = 1) -> Result:
    """The inputs that differ, and each difference in outcome with its paired interval."""
    pair = battle_only(before, "A comparison"), battle_only(after, "A comparison")
    with showing_progress("Comparing") as progress:
        compared = comparing.compare(*pair, battles, seed, progress)
    rows = [flat(row) | {"within_noise": row.difference.within_noise} for row in compared.differences]
    drawn = {"differences": partial(figures.comparison, compared)}
    return Result(comparison_blocks(compared), {"differences": rows}, {"differences": lambda: rows}, drawn)


def sensitivity(scenario: Scenario, battles: int = 0, seed: int = 1) -> Result:
    """Every lever one step each way, ranked by its effect. Give `battles` to count the heroes."""
    fought = battle_only(scenario, "Sensitivity")
    with showing_progress("Pulling each lever") as progress:
        effects = stepping.sensitivity(fought, battles, seed, progress)
    rows = [
        flat({"lever": step.label, "change": step.change, "allies": allies, "effect": effect})
        for step, allies, effect in effects
    ]
    blocks: list[Block] = [effects_table(fought, effects), method(fought, battles)]
    if fought.heroes and not battles:
        blocks.append(heroes_left_out(fought, _with_heroes(fought, seed)))
    drawn = {"levers": partial(figures.levers, fought, effects)}
    return Result(blocks, {"effects": rows}, {"effects": lambda: rows}, drawn)


def odds_map(scenario: Scenario, across: str, down: str, battles: int = 0, seed: int = 1) -> Result:
    """The allies' chance over two levers, named like "allies.leader", "rules.curve" or "bonus".

    It is exact, for the armies alone. Give `battles` to count the heroes, on a smaller map.
    """
    fought = battle_only(scenario, "A map of the odds")
    with showing_progress("Mapping") as progress:
        found = stepping.odds_map(fought, across, down, battles, seed, progress)
    rows = [
        {across: column.setting, down: row.setting, "allies": chance}
        for row, chances in zip(found.down, found.allies, strict=True)
        for column, chance in zip(found.across, chances, strict=True)
    ]
    draw = partial(figures.odds_map, fought, found)
    blocks: list[Block] = [as_table(draw()), method(fought, battles)]
    if fought.heroes and not battles:
        blocks.append(heroes_left_out(fought, _with_heroes(fought, seed)))
    return Result(blocks, {"cells": rows}, {"cells": lambda: rows}, {"map": draw})


def balance(scenario: Scenario, target: float, battles: int = 0, seed: int = 1) -> Result:
    """The smallest changes that bring the allies' chance nearest to `target`. Give `battles` to count the heroes.

    `scenarios` has each suggestion applied. `bonus` and `allies` are the best flat bonus, for the armies alone.
    Beside it, and beside each suggestion, `with_heroes` is the allies' chance once the heroes are counted.
    """
    fought = battle_only(scenario, "Balancing")
    bonus, allies = balancing.flat_bonus(fought, target)
    with showing_progress("Balancing") as progress:
        found = balancing.balance(fought, target, battles, seed, progress)
    bonus_with_heroes = _with_heroes(balancing.with_flat_bonus(fought, bonus), seed)
    with_heroes = [each.allies if battles else _with_heroes(each.scenario, seed) for each in found]
    rows = []
    for suggestion, counted in zip(found, with_heroes, strict=True):
        changes = [f"{move.lever.label}, {move.change}" for move in suggestion.moves]
        row = {"changes": changes, "steps": suggestion.steps, "chance": suggestion.allies, "with_heroes": counted}
        rows.append(flat(row))
    blocks = [
        flat_bonus_lead(fought, bonus, allies, bonus_with_heroes),
        *suggestions_blocks(fought, found, with_heroes, battles),
    ]
    values = flat({"bonus": bonus, "allies": allies, "with_heroes": bonus_with_heroes, "suggestions": rows})
    return Result(blocks, values, {"suggestions": lambda: rows}, {}, scenarios=[each.scenario for each in found])


def damage_die(scenario: Scenario, target: float, battles: int = 20_000, seed: int = 1) -> Result:
    """The damage die that keeps the party's average chance of going down nearest to `target`."""
    fought = battle_only(scenario, "The damage die")
    with showing_progress("Trying each die") as progress:
        risks = balancing.risk_by_damage_die(fought, battles, seed, progress)
    sides = balancing.nearest_die(risks, target)
    draw = partial(figures.damage_dice, risks, target, sides)
    lead = Text(f"With a d{sides}, a hero goes down {percent(risks[sides].value)} of the time.", "lead")
    rows = [flat({"damage_die": die, "down": risk}) for die, risk in risks.items()]
    values = flat({"damage_die": sides, "down": risks[sides]})
    return Result([lead, as_table(draw()), method(fought, battles)], values, {"dice": lambda: rows}, {"dice": draw})
