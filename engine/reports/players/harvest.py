"""The players' screens for A Harvest of Men."""

from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block, Text
from warcouncil.reports.blocks.odds import OddsBar
from warcouncil.reports.blocks.pieces import Card, Dots, Headline, Label, Line, Span
from warcouncil.rules.harvest.exact import ClashOdds, HarvestOdds
from warcouncil.rules.harvest.rules import TOLLS
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.text import counted, one_in, percent, signed

HOW_IT_WORKS = (
    Label("How a clash works"),
    Text(
        "In each clash you roll a handful of d20s. Each that reaches the DC helps your side to win. Each that "
        "misses hurts you, and the more that miss, the worse your wounds."
    ),
)


def odds_bar(odds: HarvestOdds) -> OddsBar:
    return OddsBar(("Victory", "Defeat"), (Estimate.exact(odds.series.won), Estimate.exact(odds.series.lost)))


def roller_card(scenario: HarvestScenario, place: int) -> Card:
    """A hero or a block of troops, for a player to pick."""
    roller = scenario.rollers[place]
    icon = "shield" if place < len(scenario.heroes) else "groups"
    return Card([Line([Span(roller.name, icon=icon, style="name"), Span(f"level {roller.level}", "quiet")])])


def clash_cards(odds: HarvestOdds, roller: int) -> list[Block]:
    """What one roller faces in each clash."""
    name = odds.series.scenario.rollers[roller].name
    heading = Headline(f"{name}, here is what you face", "The dots are your chance to end a clash wounded or worse.")
    return [heading, *(_clash_card(clash, roller) for clash in odds.clashes)]


def _clash_card(clash: ClashOdds, roller: int) -> Card:
    (pool,) = clash.pools[roller]
    tolls = clash.tolls(roller)
    spared, hurt = tolls[: TOLLS.index("wounded")].sum(), tolls[TOLLS.index("wounded") :].sum()
    # A sum of several chances may miss 1 by a rounding error, either way.
    wounded = min(float(hurt), 0.9999) if spared else 1.0
    often = one_in(wounded, exact=True)
    words = {"never": "Never wounded", "certain": "Certain wounds"}.get(often, f"Wounded {often}")
    dice = Span(f"{counted(pool.dice, 'die', 'dice')} at {signed(pool.bonus)}", "gold", "casino", "bold")
    wins = Span(f"we win {percent(clash.won, exact=True)}", "allies", "flag", "bold")
    heading = Line([Span(clash.name, style="name"), Span(f"DC {pool.dc}", "quiet")])
    return Card([heading, Dots(wounded, words), Line([dice, wins])])
