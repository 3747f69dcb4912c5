"""What a GM's house rules do: oddities in a chart, the effect of each switch, and the risk with each damage die."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from warcouncil.analysis.batch.splitting import Progress, no_progress
from warcouncil.analysis.player.risk import held
from warcouncil.analysis.stats import Estimate, mean_of
from warcouncil.analysis.what_if.compare import Comparison, compare, compare_all, party
from warcouncil.errors import a_chance, within
from warcouncil.rules.battle.action import shifted_row
from warcouncil.rules.battle.play import play
from warcouncil.rules.battle.setup import setup_of, units_of
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.chart import ENGAGEMENTS, TIDES, Engagement
from warcouncil.scenario.edits.change import change
from warcouncil.scenario.edits.house_rules import USUAL_DEEDS
from warcouncil.scenario.fields import words
from warcouncil.text import listed

DAMAGE_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
MOST_FOR_EACH_DIE = 1_000_000  # they are played as one batch


def _rows_reached(scenario: BattleScenario) -> set[int]:
    """The chart's rows that some hero can roll with no gambit, alone or with any number of their group standing."""
    setup, reached = setup_of(scenario), set()
    for unit in units_of(scenario.heroes):
        for hero in unit.members:
            bonus = scenario.heroes[hero].attack_bonus
            totals = np.arange(1 + bonus, 21 + bonus + max(setup.slots[hero], default=0))
            for size in range(1, len(unit.members) + 1):
                reached |= set(shifted_row(setup, totals, np.array(size)).tolist())
    return reached


def oddities(scenario: BattleScenario) -> list[str]:
    """A sentence for each thing about the chart that may be a slip. None of them is forbidden."""
    chart, found = scenario.chart_in_play, []
    labels = chart.row_labels
    reached = _rows_reached(scenario)
    if scenario.heroes and (out := [label for row, label in enumerate(labels) if row not in reached]):
        rows = "row" if len(out) == 1 else "rows"
        found.append(f"Nobody in this party can reach {rows} {listed(out)} without a gambit's help.")
    read = {column for tide in TIDES for column in chart.columns.of(tide)}
    found += [f"No engagement reads column {column}." for column in range(1, chart.width + 1) if column not in read]
    for (worse, better), label in zip(pairwise(chart.rows), labels[1:], strict=True):
        for column, (low, high) in enumerate(zip(worse.cells, better.cells, strict=True), 1):
            if high.dice > low.dice:
                found.append(f"In column {column}, a better roll hurts more: {high} at {label}, after {low}.")
            if high.reputation < low.reputation:
                found.append(f"In column {column}, a better roll earns less: {high} at {label}, after {low}.")
    for tide in TIDES:
        dice = [sum(row.cells[column - 1].dice for row in chart.rows) for column in chart.columns.of(tide)]
        for (safer, bolder), (less, more) in zip(pairwise(ENGAGEMENTS), pairwise(dice), strict=True):
            if more < less:
                found.append(f"When {tide}, {spoken(bolder)} deals fewer damage dice than {spoken(safer)}.")
    events = {cell.event for row in chart.rows for cell in row.cells}
    return found + [f"No cell holds a {event}." for event in ("FIGHT", "GAMBIT") if event not in events]


def courage(scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress) -> Comparison:
    """The battle with the whole party in Reserves, against the same with them all Engaged."""

    def all_at(engagement: Engagement) -> BattleScenario:
        tactics = {hero: {"tactics": held(scenario.heroes[hero].tactics, engagement)} for hero in party(scenario)}
        return change(scenario, heroes=tactics)

    return compare(all_at("reserves"), all_at("engaged"), battles, seed, progress)


class SwitchEffect(NamedTuple):
    """The battle as it is, against the same with the rule at `key` set to `tried`."""

    key: str
    tried: Any
    comparison: Comparison


def other_setting(rules: Rules, key: str) -> Any:
    """The setting that a switch is measured against: its other position, or a step along."""
    value = getattr(rules, key)
    match key:
        case "damage_die":
            return value + 2 if value <= 18 else value - 2
        case "damage_scale":
            return round(value * 1.25) if value <= 800 else round(value / 1.25)
        case "retire_morale_dip":
            return 0 if value else 1
        case "deeds":
            return 0 if value else USUAL_DEEDS
        case "turn_limit":
            return 6 if value > 6 else 100
        case "xp_per_reputation":
            return None  # it only scales the XP
    if isinstance(value, bool):
        return not value
    return next(word for word in words(Rules.model_fields[key]) if word != value)


def switch_effects(
    scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress
) -> list[SwitchEffect]:
    """For each rule, the battle as it is against the battle with that rule at its `other_setting`."""
    tried = {key: other for key in Rules.model_fields if (other := other_setting(scenario.rules, key)) is not None}
    variants = [change(scenario, rules={key: other}) for key, other in tried.items()]
    comparisons = compare_all(scenario, variants, battles, seed, progress)
    return [SwitchEffect(*setting, comparison) for setting, comparison in zip(tried.items(), comparisons, strict=True)]


def risk_by_damage_die(
    scenario: BattleScenario, battles: int, seed: int, progress: Progress = no_progress
) -> dict[int, Estimate]:
    """For each damage die, the chance of going down, averaged over the party."""
    scenario.need_heroes()
    within("battles", battles, 1, MOST_FOR_EACH_DIE)
    dice, risks = sorted({*DAMAGE_DICE, scenario.rules.damage_die}), {}
    for step, sides in enumerate(dice, 1):
        ends = play(change(scenario, rules={"damage_die": sides}), seed, range(1, battles + 1))
        risks[sides] = mean_of(ends.down[party(scenario)].mean(axis=0))
        progress(step / len(dice))
    return risks


def nearest_die(risks: dict[int, Estimate], target: float) -> int:
    """The sides of the die whose risk is nearest to the target."""
    return min(risks, key=lambda sides: abs(risks[sides].value - a_chance("target", target)))
