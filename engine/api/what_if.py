"""A GM's questions: which lever matters, what would balance it, and what a change does."""

from functools import partial

from warcouncil.analysis import balance as balancing
from warcouncil.analysis import compare as comparing
from warcouncil.analysis import levers
from warcouncil.analysis.stats import flat
from warcouncil.api.progress import showing_progress
from warcouncil.api.result import Result
from warcouncil.figures import what_if as figures
from warcouncil.figures.readout import as_table
from warcouncil.reports import names
from warcouncil.reports.cells import EXACT, method
from warcouncil.reports.document import Text
from warcouncil.reports.what_if import NO_NEARER, comparison_blocks, effects_table, suggestions_table
from warcouncil.scenario.armies import MAX_MODIFIER
from warcouncil.scenario.files import Scenario
from warcouncil.scenario.loading import battle_only
from warcouncil.text import percent, signed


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
    with showing_progress("Pulling each lever") as progress:
        effects = levers.sensitivity(battle_only(scenario, "Sensitivity"), battles, seed, progress)
    rows, blocks = list(map(flat, effects)), (effects_table(effects), method(battles))
    return Result(blocks, {"effects": rows}, {"effects": lambda: rows}, {"levers": partial(figures.levers, effects)})


def odds_map(scenario: Scenario, across: str, down: str) -> Result:
    """The armies' exact odds over two levers, named like "allies.leader", "rules.curve" or "bonus"."""
    found = levers.odds_map(battle_only(scenario, "A map of the odds"), across, down)
    rows = [
        {across: column.setting, down: row.setting, "allies": chance}
        for row, chances in zip(found.down, found.allies.tolist(), strict=True)
        for column, chance in zip(found.across, chances, strict=True)
    ]
    blocks = as_table(figures.odds_map(found)), EXACT
    return Result(blocks, {"cells": rows}, {"cells": lambda: rows}, {"map": partial(figures.odds_map, found)})


def balance(scenario: Scenario, target: float, battles: int = 0, seed: int = 1) -> Result:
    """The smallest changes that bring the allies' chance nearest to `target`. Give `battles` to count the heroes.

    `scenarios` has each suggestion applied. `bonus` and `allies` are the best flat bonus, for the armies alone.
    """
    fought = battle_only(scenario, "Balancing")
    bonus, allies = balancing.flat_bonus(fought, target)
    with showing_progress("Balancing") as progress:
        found = balancing.balance(fought, target, battles, seed, progress)
    rows = [flat({"changes": list(each.changes), "steps": each.steps, "chance": each.allies}) for each in found]
    lead = (
        f"A flat bonus of {signed(bonus)} for {names.army(fought, 0)} brings their exact odds to "
        f"{percent(allies, places=1)}, the nearest that one modifier (up to ±{MAX_MODIFIER}) can."
    )
    return Result(
        [Text(lead, "lead"), suggestions_table(found) if found else NO_NEARER, method(battles)],
        {"bonus": bonus, "allies": allies, "suggestions": rows},
        {"suggestions": lambda: rows},
        {},
        scenarios=[each.scenario for each in found],
    )


def damage_die(scenario: Scenario, target: float, battles: int = 20_000, seed: int = 1) -> Result:
    """The damage die that keeps the party's average chance of going down nearest to `target`."""
    with showing_progress("Trying each die") as progress:
        risks = balancing.risk_by_damage_die(battle_only(scenario, "The damage die"), battles, seed, progress)
    sides = balancing.nearest_die(risks, target)
    draw = partial(figures.damage_dice, risks, target, sides)
    lead = Text(f"With a d{sides}, a hero goes down {percent(risks[sides].value)} of the time.", "lead")
    rows = [flat({"damage_die": die, "down": risk}) for die, risk in risks.items()]
    values = flat({"damage_die": sides, "down": risks[sides]})
    return Result([lead, as_table(draw()), method(battles)], values, {"dice": lambda: rows}, {"dice": draw})
