"""The sums behind each event of a battle."""

from warcouncil.battle import events as ev
from warcouncil.battle.answers import Purpose
from warcouncil.battle.setup import armour
from warcouncil.reports import names
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.chart import ENGAGEMENTS, TIDES
from warcouncil.text import signed


def items(modifiers: ev.Items) -> str:
    """Modifiers that follow a roll: ", +2 Leading, −1 FIGHT refused"."""
    return "".join(f", {signed(value)} {label}" for label, value in modifiers)


def arithmetic(scenario: BattleScenario, event: ev.Event) -> list[str]:
    who = names.heroes(scenario, [event.hero] if hasattr(event, "hero") else getattr(event, "who", ()))
    rules = scenario.rules
    match event:
        case ev.ArmyRolled(side, dice, rolled, modifiers, total):
            return [f"{scenario.armies[side].name}: {rolled} on {dice}{items(modifiers)} = {total}"]
        case ev.TrackMoved(before, after):
            return [f"Victory Points: {signed(before)} to {signed(after)}"]
        case ev.ChartRolled(_, faces, bonuses, modifiers, total, row, tide, engagement, cell):
            rolls = ", ".join(f"{face} {bonus:+}" for face, bonus in zip(faces, bonuses, strict=True))
            grouped = len(faces) > 1
            return [
                f"{who}, chart: {'best of ' * grouped}d20 + attack {rolls}{items(modifiers)} = {total}. "
                f"Row {scenario.chart_in_play.row_labels[row]}{' after the group shift' * grouped}, "
                f"{spoken(ENGAGEMENTS[engagement])}, {TIDES[tide]}: {cell}"
            ]
        case ev.Tested(_, Purpose.SAVE | Purpose.SHOT as purpose, rolled, against):
            return [f"{who}, {purpose.name.lower()}: {rolled} on d100, needing {against} or less"]
        case ev.Tested(_, Purpose.FEAT, rolled, against, result):
            return [f"{who}, feat: {rolled} on d20 + attack, needing {against}: {signed(result)} Reputation"]
        case ev.Tested(_, Purpose.GAMBLE, rolled, against, result):
            return [f"{who}, gamble: {rolled} on d8 − {against} on d3 = {signed(result)}"]
        case ev.Tested(_, Purpose.WARRIORS, rolled, against, result):
            return [f"{who}, warriors: {rolled} on d3 + {against} = {result}"]
        case ev.Healed(_, rolled, gained):
            return [f"{who}, healing: rolled {rolled}, regained {gained}"]
        case ev.Hurt(hero, dice, rolled, lost, left):
            stops = armour(scenario.heroes[hero], rules)
            less = f", −{stops} armour{' a die' * (rules.armor_applies == 'each_die')}" * bool(stops)
            roll = f"{rolled} on {dice}d{rules.damage_die}{less}" if dice else f"{rolled} at the table"
            return [f"{who}, damage: {roll}: lost {lost}, {left} left"]
        case ev.Fought(_, side, foe, meeting, _, (ours, theirs)):
            return [f"{who}, FIGHT: {ours} against {theirs} for {names.foe(scenario, side, foe, meeting)}"]
        case ev.ReputationEarned(members, cell, multiplied, bonuses, each):
            pot = f"{cell} from the cell{f', multiplied to {multiplied}' * (multiplied != cell)}{items(bonuses)}"
            return [f"{who}, Reputation: {pot} = {each}{' each' * (len(members) > 1)}"]
    return []
