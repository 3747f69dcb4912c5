"""What a plot does to the odds, in words."""

from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.blocks.odds import OddsBar, WinChances
from warcouncil.reports.blocks.pieces import Card, Dots, Label, Line, Span
from warcouncil.reports.odds.cells import how_often
from warcouncil.reports.words import names
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.plot.secrets import secrets_kept
from warcouncil.text import NOT_YET, counted

_WORTH_TELLING = 0.005  # half a percentage point


def odds_cards(scenario: BattleScenario, true: WinChances | None, known: WinChances | None) -> list[Block]:
    """A card for the true odds, and one for those that the players will see. Either may be None, for not yet known."""
    secrets = len(secrets_kept(scenario))
    kept = f"You keep {counted(secrets, 'secret')} from them." if secrets else "Nothing is secret yet."
    return [
        Card([Label("True odds · only you see this", "visibility_off"), OddsBar.of(scenario, true)]),
        Card([Label("As far as the players know", "groups"), OddsBar.of(scenario, known), Text(kept, "note")]),
    ]


def event_figures(scenario: BattleScenario, happens: Estimate | None, worth: Estimate | None) -> list[Block]:
    """How often an event happens, and what it does to the allies' chance. Either may be still to come."""
    often = Dots(happens.value, _how_often(happens), "gold") if happens else Dots(0, f"Happens in {NOT_YET}", "quiet")
    effect = _worth(scenario, worth) if worth else Span(f"What it does to the odds{NOT_YET}", "quiet", "trending_flat")
    return [often, Line([effect])]


def _how_often(happens: Estimate) -> str:
    if happens.low < happens.high and happens.value in (0, 1):
        return "Happened in every battle sampled" if happens.value else "Happened in no battle sampled"
    return f"Happens in {how_often(happens, 'battle')}"


def _worth(scenario: BattleScenario, worth: Estimate) -> Span:
    if worth.within_noise or abs(worth.value) < _WORTH_TELLING:
        return Span("No clear effect on who wins", "quiet", "trending_flat")
    points = counted(max(round(abs(worth.value) * 100), 1), "point")
    if worth.value > 0:
        return Span(f"Adds {points} to the chance of {names.army(scenario, 0)}", "allies", "trending_up", "bold")
    return Span(f"Takes {points} off the chance of {names.army(scenario, 0)}", "enemy", "trending_down", "bold")
