"""House rules in words: which are in play, which are our own, and what they do."""

from collections.abc import Sequence

from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.compare import SHARES, Comparison, Difference
from warcouncil.analysis.what_if.house import SwitchEffect
from warcouncil.reports.blocks.document import Block, Bullets, Heading, Text
from warcouncil.reports.blocks.palette import SIDE_TONES
from warcouncil.reports.blocks.pieces import Label, Line, Prose, Span
from warcouncil.reports.odds.what_if import measure_label
from warcouncil.reports.words import names
from warcouncil.reports.words.gambit_terms import needs, terms
from warcouncil.scenario.base import spoken
from warcouncil.scenario.battle import BattleScenario, Rules
from warcouncil.scenario.fields import shown
from warcouncil.scenario.gambit import Gambit
from warcouncil.text import counted, percent

OUR_PARTS = (
    "Deeds: Reputation earned in a turn lifts the army's next roll. This switch turns it off.",
    "The standard and heroic charts. We lack the original's, so type it in if you have it.",
    "How a FIGHT is rolled. At the table, you may enter the real result instead.",
    "Tactics, which choose for the heroes in sampled battles.",
    "Wounds carried in, scripted events and secrets, which count only if you add them.",
    "The damage scale, healing and champions' lives, and fitting a battle to its party.",
    "Losses, which are told after a battle and change nothing in it.",
)
_KIND_ICONS = {"instant": "bolt", "lasting": "all_inclusive", "mission": "flag"}


def rules_in_play(scenario: BattleScenario) -> str:
    """A sentence that sums up the chart, Deeds and the deck."""
    chart = "Your own chart" if scenario.chart_name == "own" else f"The {scenario.chart_name} chart"
    deeds = "with Deeds" if scenario.rules.deeds else "without Deeds"
    return f"{chart}, {deeds}, and a deck of {counted(len(scenario.gambits_in_play), 'gambit')}."


def what_courage_wins(courage: Comparison) -> str:
    """A sentence on the party's army's odds, given all of them in Reserves against all of them Engaged."""
    scenario = courage.after
    side = 0 if any(hero.side == "allies" for hero in scenario.heroes) else 1
    wins = courage.of(("allies", "enemy")[side])
    return (
        f"By these rules, the chance for {names.army(scenario, side)} is {percent(wins.before)} with the whole party "
        f"in Reserves, and {percent(wins.after)} with them all Engaged."
    )


def chart_gain(compared: Comparison) -> str:
    """A sentence on what the second of two charts changes."""
    wins, down, earned = (compared.of(measure) for measure in ("allies", "party_down", "party_reputation"))
    return (
        f"Against the standard chart, the chance for {names.army(compared.after, 0)} goes from {percent(wins.before)} "
        f"to {percent(wins.after)}, a hero's chance to fall from {percent(down.before)} to {percent(down.after)}, "
        f"and their Reputation from {earned.before:.1f} to {earned.after:.1f}."
    )


def switch_effect(effect: SwitchEffect) -> list[Block]:
    """What a switch's other setting would change, leaving out what is within the sample's noise."""
    compared = effect.comparison
    title = f"Set to {shown(Rules.model_fields[effect.key], effect.tried)}"
    if all(row.difference.low == row.difference.high == 0 for row in compared.differences):
        return [Text(f"{title}, it changes nothing in this scenario.", "note")]
    lines = []
    for row in compared.differences:
        if row.hero is None and row.measure != "enemy" and not row.difference.within_noise:
            lines.append(Line([Span(measure_label(compared, row)), Span(_from_and_to(row), style="bold")]))
    if not lines:
        return [Text(f"{title}, any change is too small to measure.", "note")]
    return [Text(f"{title}:", "note"), *lines]


def _from_and_to(row: Difference) -> str:
    """Both figures in round numbers, with a further digit only if they would otherwise look the same."""
    for places in (0, 1):
        before, after = (_figure(row, value, places) for value in (row.before, row.after))
        if before != after:
            break
    return f"{before} → {after}"


def _figure(row: Difference, value: float, places: int) -> str:
    return percent(value, places=places) if row.measure in SHARES else f"{value:.{places + 1}f}"


def usual_losses(scenario: BattleScenario, shares: Sequence[Estimate]) -> list[Block]:
    """The share of each army, the allies first, that an average battle costs."""
    lines = [
        Line([Span(army.name, tone), Span(percent(share.value), tone, style="bold")])
        for army, tone, share in zip(scenario.armies, SIDE_TONES, shares, strict=True)
    ]
    return [Text("Lost in an average battle:", "note"), *lines]


def gambit_face(gambit: Gambit) -> list[Block]:
    """A gambit as its card shows it."""
    blocks: list[Block] = [Label(spoken(gambit.kind), _KIND_ICONS[gambit.kind]), Heading(gambit.name)]
    if gambit.secret:
        blocks.append(Line([Span("Secret from the players", "quiet", "visibility_off")]))
    if gambit.text:
        blocks.append(Prose(gambit.text, aloud=True))
    blocks.append(Bullets(terms(gambit)))
    if needs(gambit):
        blocks.append(Text(needs(gambit), "note"))
    return blocks
