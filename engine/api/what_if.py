"""A GM's questions: which lever matters, what would balance it, and what a change does."""

from functools import partial

from warcouncil.analysis import answers
from warcouncil.analysis.batch.splitting import MAX_BATTLES
from warcouncil.analysis.stats import flat
from warcouncil.analysis.what_if.house import nearest_die
from warcouncil.analysis.what_if.levers import pulled
from warcouncil.analysis.what_if.tuning import on_target, with_bonus
from warcouncil.analysis.what_if.variants import allies_chances
from warcouncil.api.arguments import AnyScenario
from warcouncil.api.progress import showing_progress
from warcouncil.api.result import Result
from warcouncil.errors import a_chance, within
from warcouncil.figures import what_if as figures
from warcouncil.figures.readout import as_table
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.odds.cells import method
from warcouncil.reports.odds.fit import fit_blocks, remedy_words
from warcouncil.reports.odds.what_if import (
    as_it_stands,
    comparison_blocks,
    effects_table,
    flat_bonus_line,
    heroes_left_out,
    length_as_it_stands,
    suggestions_blocks,
)
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import battle_only
from warcouncil.scenario.edits.fitting import USUAL_FALLS, fighters
from warcouncil.text import percent


def _with_heroes(scenario: BattleScenario, battles: int, armies_alone: bool) -> int:
    """The battles to play of each variant, or 0 if the answer is for the armies alone."""
    within("battles", battles, 0, MAX_BATTLES)
    return battles if scenario.heroes and not armies_alone else 0


def _notes(scenario: BattleScenario, battles: int, seed: int) -> list[Block]:
    """How the figures were made and, if they leave heroes out, what the heroes make of the battle."""
    if battles or not scenario.heroes:
        return [method(scenario, battles)]
    return [method(scenario), heroes_left_out(scenario, answers.batch(scenario, seed).work_out().allies)]


def compare(before: AnyScenario, after: AnyScenario, battles: int = answers.COMPARED_BATTLES, seed: int = 1) -> Result:
    """The inputs that differ, and each difference in outcome with its paired interval."""
    pair = battle_only(before, "A comparison"), battle_only(after, "A comparison")
    with showing_progress("Comparing") as progress:
        compared = answers.comparison(*pair, seed, battles).work_out(progress)
    rows = [flat(row) | {"within_noise": row.difference.within_noise} for row in compared.differences]
    drawn = {"differences": partial(figures.comparison, compared)}
    return Result(comparison_blocks(compared), {"differences": rows}, {"differences": lambda: rows}, drawn)


def sensitivity(
    scenario: AnyScenario, battles: int = answers.VARIANT_BATTLES, seed: int = 1, *, armies_alone: bool = False
) -> Result:
    """Every lever one step each way, ranked by its effect. It counts the heroes, or is exact with `armies_alone`."""
    fought = battle_only(scenario, "Sensitivity")
    battles = _with_heroes(fought, battles, armies_alone)
    with showing_progress("Pulling each lever") as progress:
        effects = answers.lever_effects(fought, seed, battles).work_out(progress)
    rows = [
        flat({"lever": step.label, "change": step.change, "allies": allies, "effect": effect})
        for step, allies, effect in effects
    ]
    blocks = [effects_table(fought, effects), *_notes(fought, battles, seed)]
    drawn = {"levers": partial(figures.levers, fought, effects)}
    return Result(blocks, {"effects": rows}, {"effects": lambda: rows}, drawn)


def odds_map(
    scenario: AnyScenario,
    across: str,
    down: str,
    battles: int = answers.VARIANT_BATTLES,
    seed: int = 1,
    *,
    armies_alone: bool = False,
) -> Result:
    """The allies' chance over two levers, named like "allies.leader", "rules.curve" or "bonus".

    It counts the heroes. With `armies_alone` it is exact, and the map is larger.
    """
    fought = battle_only(scenario, "A map of the odds")
    battles = _with_heroes(fought, battles, armies_alone)
    with showing_progress("Mapping") as progress:
        found = answers.odds_map(fought, across, down, seed, battles).work_out(progress)
    rows = [
        {across: column.setting, down: row.setting, "allies": chance}
        for row, chances in zip(found.down, found.allies, strict=True)
        for column, chance in zip(found.across, chances, strict=True)
    ]
    draw = partial(figures.odds_map, fought, found)
    blocks = [as_table(draw()), *_notes(fought, battles, seed)]
    return Result(blocks, {"cells": rows}, {"cells": lambda: rows}, {"map": draw})


def balance(
    scenario: AnyScenario,
    target: float,
    battles: int = answers.BATTLES,
    seed: int = 1,
    *,
    armies_alone: bool = False,
    turns: int | None = None,
) -> Result:
    """The simplest changes that bring the allies' chance to `target`, the best first. `scenarios` has each applied.

    `now` is their chance as the battle stands, `bonus` the flat bonus that comes nearest, and `allies` their chance
    with it. All count the heroes. With `armies_alone` they are exact, and only `with_heroes` counts the heroes.

    With `turns`, the break points move too, so that most battles are over within about that many. `bonus` is then
    for those `break_points`, each suggestion has its `turns`, and `turns_now` is the length as the battle stands.
    """
    fought = battle_only(scenario, "Balancing")
    battles = _with_heroes(fought, battles, armies_alone)
    with showing_progress("Balancing") as progress:
        found = answers.balancing(fought, target, seed, battles, turns).work_out(progress)
    scenarios = [each.scenario for each in found.suggestions]
    resized = pulled(fought, found.break_points) or fought
    with_heroes = [found.with_bonus, *(each.allies for each in found.suggestions)]
    if fought.heroes and not battles:
        with showing_progress("Counting the heroes") as progress:
            with_heroes = allies_chances(
                [with_bonus(resized, found.bonus), *scenarios], answers.BATTLES, seed, progress
            )
    rows = []
    for suggestion, counted in zip(found.suggestions, with_heroes[1:], strict=True):
        changes = [f"{pull.lever.label}, {pull.change}" for pull in suggestion.pulls]
        row = {"changes": changes, "steps": suggestion.steps, "chance": suggestion.allies, "with_heroes": counted}
        rows.append(flat(row | {"turns": suggestion.turns} if turns else row))
    is_settled = on_target(found.now.value, target) and not found.suggestions
    blocks: list[Block] = [as_it_stands(fought, found.now, battles, is_settled=is_settled)]
    blocks += length_as_it_stands(found.turns_now, turns, found.suggestions) if turns else []
    if is_settled:
        blocks += _notes(fought, battles, seed)
    else:
        blocks += [] if found.break_points else [flat_bonus_line(fought, found, with_heroes[0], battles)]
        blocks += suggestions_blocks(fought, found.suggestions, target, with_heroes[1:], battles)
    values: dict[str, object] = {
        "now": found.now,
        "bonus": found.bonus,
        "allies": found.with_bonus,
        "with_heroes": with_heroes[0],
    }
    if turns:
        values |= {"turns_now": found.turns_now, "break_points": [army.break_point for army in resized.armies]}
    return Result(blocks, flat(values | {"suggestions": rows}), {"suggestions": lambda: rows}, {}, scenarios=scenarios)


def fit(scenario: AnyScenario, falls: float = USUAL_FALLS / 100, seed: int = 1) -> Result:
    """The battle fitted to its party, in `scenario`: with all of them Engaged, the average hero `falls` so often.

    It sets the damage die and scale, the nameless champions and the guard, Deeds and XP. If no damage is light enough,
    `reached` is False, and `scenarios` has the fit with each of the `remedies` taken.
    """
    fought, falls = battle_only(scenario, "Fitting"), a_chance("falls", falls)
    with showing_progress("Fitting") as progress:
        found = answers.fitting(fought, falls, seed).work_out(progress)
    names = [fought.heroes[hero].name for hero in fighters(fought)]
    levels, heroes = [], []
    for engagement, stakes in found.fitted.items():
        levels.append(flat({"engagement": engagement} | stakes._asdict()))
        for name, down in zip(names, levels[-1].pop("each_down"), strict=True):
            heroes.append(flat({"name": name, "engagement": engagement, "down": down}))
    remedies = [flat({each.key: each.below, "down": each.down, "words": remedy_words(each)}) for each in found.remedies]
    values = {"reached": found.reached, "now": found.now.down, "down": found.fitted["engaged"].down}
    lists = {"settings": found.settings._asdict(), "engagements": levels, "heroes": heroes, "remedies": remedies}
    frames = {"engagements": lambda: levels, "heroes": lambda: heroes}
    scenarios = [found.scenario_with(remedy) for remedy in found.remedies]
    return Result(fit_blocks(found), flat(values | lists), frames, {}, scenario=found.scenario, scenarios=scenarios)


def damage_die(scenario: AnyScenario, target: float, battles: int = answers.BATTLES, seed: int = 1) -> Result:
    """The damage die that keeps the party's average chance of going down nearest to `target`."""
    fought, target = battle_only(scenario, "The damage die"), a_chance("target", target)
    with showing_progress("Trying each die") as progress:
        risks = answers.risk_by_damage_die(fought, seed, battles).work_out(progress)
    sides = nearest_die(risks, target)
    draw = partial(figures.damage_dice, risks, target, sides)
    lead = Text(f"With a d{sides}, a hero goes down {percent(risks[sides].value)} of the time.", "lead")
    rows = [flat({"damage_die": die, "down": risk}) for die, risk in risks.items()]
    values = flat({"damage_die": sides, "down": risks[sides]})
    return Result([lead, as_table(draw()), method(fought, battles)], values, {"dice": lambda: rows}, {"dice": draw})
