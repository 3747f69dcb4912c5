"""The players' screens for A Harvest of Men. A player chooses only how many dice, so there is no plan to send."""

from functools import partial

from warcouncil.analysis.harvest import roller_labels
from warcouncil.pages.kit.display import show
from warcouncil.pages.player.steps import hero_picked, pick_hero, top_line
from warcouncil.pages.player.tap_card import tap_card
from warcouncil.reports.blocks.document import Folded, Heading
from warcouncil.reports.harvest.odds import odds_blocks
from warcouncil.reports.players import harvest as reports
from warcouncil.reports.players.battle import briefing
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.scenario.harvest import HarvestScenario


def screens(scenario: HarvestScenario) -> None:
    odds, labels = harvest_odds(scenario), roller_labels(scenario)
    roller = hero_picked(labels)
    if roller is not None:
        top_line(scenario.name, "Not you?", partial(pick_hero, ""))
        show(*reports.clash_cards(odds, roller))
    else:
        top_line("War Council")
        show(*briefing(scenario.name, ""))
        if labels:
            show(reports.odds_bar(odds), Heading("Who are you?"))
        for place, label in enumerate(labels):
            tap_card(reports.roller_card(scenario, place), label, partial(pick_hero, label), f"hero-{place}")
        show(*reports.HOW_IT_WORKS)
    show(Folded("All the figures", odds_blocks(odds)))
