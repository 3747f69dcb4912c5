"""The players' screens for A Harvest of Men."""

from collections.abc import Sequence

from warcouncil.analysis.harvest import DieWorth, pool_sizes, wounded_or_worse
from warcouncil.analysis.stats import Estimate
from warcouncil.reports.blocks.document import Block, DataTable, Text
from warcouncil.reports.blocks.odds import OddsBar
from warcouncil.reports.blocks.pieces import Card, Dots, Headline, Label, Line, Span
from warcouncil.rules.harvest.exact import ClashOdds, HarvestOdds
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.text import counted, one_in, percent, signed

HOW_IT_WORKS = (
    Label("How a clash works"),
    Text(
        "In each clash you roll a handful of d20s. Each that reaches the DC helps your side to win. Each that "
        "misses hurts you, and the more that miss, the worse your wounds."
    ),
)
ONE_MORE_DIE = Text(
    "To press harder or hold back, roll a die more or fewer. Each is another chance to succeed, and to be "
    "hurt. A clash is won on the share of all dice that succeed, so one more die can raise the number needed, and "
    "lower our chance.",
    "note",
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
    cards = [clash_card(clash, place, roller) for place, clash in enumerate(odds.clashes)]
    return [what_you_face(odds.series.scenario.rollers[roller].name), *cards, ONE_MORE_DIE]


def what_you_face(name: str) -> Headline:
    return Headline(f"{name}, here is what you face", "The dots are your chance to end a clash wounded or worse.")


def dice_words(clash: ClashOdds, roller: int) -> str:
    (pool,) = clash.pools[roller]
    return f"{counted(pool.dice, 'die', 'dice')} at {signed(pool.bonus)}"


def wounded_words(clash: ClashOdds, roller: int) -> str:
    """How often the roller ends the clash wounded or worse."""
    often = one_in(wounded_or_worse(clash, roller), exact=True)
    return {"never": "Never wounded", "certain": "Certain wounds"}.get(often, f"Wounded {often}")


def clash_card(clash: ClashOdds, place: int, roller: int) -> Card:
    (pool,) = clash.pools[roller]
    sizes = pool_sizes(clash.scenario, clash.scenario.clashes[place], roller, range(-1, 2))
    wounded = Dots(wounded_or_worse(clash, roller), wounded_words(clash, roller))
    dice = Span(dice_words(clash, roller), "gold", "casino", "bold")
    wins = Span(f"we win {percent(clash.won, exact=True)}", "allies", "flag", "bold")
    heading = Line([Span(clash.name, style="name"), Span(f"DC {pool.dc}", "quiet")])
    return Card([heading, wounded, Line([dice, wins]), _sizes_table(sizes)])


def _sizes_table(sizes: Sequence[DieWorth]) -> DataTable:
    """The roller's pool beside one with a die fewer, and one with a die more."""
    names = {-1: "One fewer", 0: "As it is", 1: "One more die"}
    return DataTable(
        ["", *(names[size.added] for size in sizes)],
        [
            ["Successes", *(f"{size.successes:.1f}" for size in sizes)],
            ["Wounded", *(percent(size.wounded_or_worse, exact=True) for size in sizes)],
            ["We win", *(percent(size.victory_or_better, exact=True) for size in sizes)],
        ],
    )
