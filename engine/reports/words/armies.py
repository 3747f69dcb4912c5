"""The two armies as they stand before the first turn."""

from warcouncil.analysis.alone import odds_of
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.blocks.pieces import Line, Span, Track
from warcouncil.reports.odds.cells import chart_credit
from warcouncil.reports.words import names
from warcouncil.reports.words.bonuses import first_turn
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.fields import say
from warcouncil.scenario.heroes import SIDES, Side
from warcouncil.scenario.plot.secrets import secrets_of
from warcouncil.text import capitalised, counted, signed


def first_roll(scenario: BattleScenario, side: int) -> str:
    """What the army rolls on the first turn, itemised: "d20 +2: Leader +1, Magic +1"."""
    dice, bonuses = first_turn(scenario, side)
    if not bonuses:
        return f"{dice}, no bonus"
    items = ", ".join(f"{label} {signed(value)}" for label, value in bonuses)
    return f"{dice} {signed(sum(value for _, value in bonuses))}: {items}"


def how_reckoned(scenario: BattleScenario) -> list[Block]:
    """The notes that say where each row of the odds comes from."""
    words = ["The odds for the armies alone are exact."]
    if odds_of(scenario).sampled:
        words = ["This plot is too tangled to work out exactly, so the odds for the armies alone are sampled."]
    if scenario.heroes:
        words.append("Those with the heroes are sampled.")
    if secrets := len(secrets_of(scenario)):
        words.append(f"The players' odds leave out {counted(secrets, 'secret')}.")
    return [Text(" ".join(words), "note"), *chart_credit(scenario)]


def army_heading(scenario: BattleScenario, side: Side) -> list[Block]:
    """The army's name in its colour, its side and commander, and its first roll."""
    army = scenario.army(side)
    if army.commander:
        aside = f"under {army.commander}"
    elif army.name != say(side):
        aside = f"the {side}"
    else:
        aside = ""
    name = Span(army.name, side, style="name")
    return [
        Line([name, Span(aside, "quiet", style="aside")]),
        Text(f"On turn 1 it rolls {first_roll(scenario, SIDES.index(side))}", "note"),
    ]


def starting_track(scenario: BattleScenario) -> list[Block]:
    """The track as the battle starts, and the lead with which each army wins."""
    allies, enemy = scenario.armies
    track = Track((allies.name, enemy.name), scenario.start.track, (allies.break_point, enemy.break_point))
    needs = (
        f"Each turn the higher roll gains Victory Points. {capitalised(names.army(scenario, 0))} must lead "
        f"by {counted(enemy.break_point, 'point')} to win, and {names.army(scenario, 1)} by {allies.break_point}."
    )
    return [track, Text(needs, "note")]
