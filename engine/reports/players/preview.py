"""For the GM: how the truth differs from what the players are told, and a picture of their screens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from warcouncil.analysis.batch.summary import Summary
from warcouncil.analysis.player.plans import current_plan
from warcouncil.analysis.player.risk import HeroStakes
from warcouncil.reports.blocks.document import Block, DataCell, DataTable, Heading, Piece
from warcouncil.reports.blocks.pieces import Label, boxed
from warcouncil.reports.odds.cells import chance
from warcouncil.reports.players import battle as players
from warcouncil.scenario.base import spoken
from warcouncil.scenario.chart import Engagement
from warcouncil.text import Html, joined


@dataclass(frozen=True)
class Phones(Piece):
    """Screens side by side, each in the outline of a phone."""

    screens: Sequence[Sequence[Block]]

    def html(self) -> Html:
        return Html('<div class="phones">{}</div>').format(joined(boxed("phone", screen) for screen in self.screens))

    def in_words(self) -> list[Block]:
        return [block for screen in self.screens for block in screen]


def first_screen(seen: Summary) -> list[Block]:
    """What the players' link opens on, from a batch of the players' scenario."""
    scenario = seen.scenario
    return [
        Label("War Council", "swords"),
        *players.briefing(scenario.name, scenario.briefing),
        *players.chances(seen),
        Heading("Who are you?"),
        *(players.hero_card(scenario, hero) for hero in scenario.heroes),
        *players.how_it_works(scenario),
    ]


def second_screen(seen: Summary, hero: int, levels: Mapping[Engagement, HeroStakes]) -> list[Block]:
    """One hero's cards, from a batch of the players' scenario and the stakes at each engagement."""
    scenario = seen.scenario
    plan = current_plan(scenario, hero)
    chosen = players.chosen_level(plan)
    cards = [players.level_card(scenario, level, stakes, level == chosen) for level, stakes in levels.items()]
    if chosen is None:
        cards.append(players.mix_card(scenario, plan, HeroStakes.of(seen, hero), chosen=True))
    return [
        Label(scenario.name, "swords"),
        players.question(scenario, hero),
        *cards,
        *players.beside_the_cards(scenario, hero),
    ]


def true_and_seen(true: Mapping[Engagement, HeroStakes], seen: Mapping[Engagement, HeroStakes]) -> DataTable:
    """One hero's chance to go down and their army's to win, in truth and as their player is told."""
    rows: list[list[str | DataCell]] = [
        ["Goes down, in truth", *(chance(stakes.down) for stakes in true.values())],
        ["Goes down, as told", *(chance(stakes.down) for stakes in seen.values())],
        ["Army wins, in truth", *(chance(stakes.army_wins) for stakes in true.values())],
        ["Army wins, as told", *(chance(stakes.army_wins) for stakes in seen.values())],
    ]
    return DataTable(["", *map(spoken, true)], rows)
