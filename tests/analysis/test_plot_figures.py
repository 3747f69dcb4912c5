"""The figures beside each event, and the three bundled battles with a plot."""

import pytest

import warcouncil as wc
from tests.scenario.plotted import hero
from warcouncil.analysis.alone import event_chances, odds_of
from warcouncil.analysis.batch.summary import summarise
from warcouncil.analysis.stats import Estimate
from warcouncil.analysis.what_if.plot_odds import event_worths
from warcouncil.files.links.addresses import MAX_IN_CHAT
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.odds.plot import event_figures
from warcouncil.scenario.plot.secrets import for_players, secrets_of
from warcouncil.scenario.plot.warnings import plot_warnings

PLOTTED = ["the-crossing", "the-siege", "the-rearguard"]
# An even battle that a secret signal ends at once.
AMBUSH = wc.change(
    wc.BattleScenario(),
    events=[{"name": "Signal", "secret": True}, {"name": "Ambush", "when": {"after": ["Signal"]}, "wins": "enemy"}],
)


def test_an_event_is_worth_what_would_be_missed_without_it_and_all_that_waits_for_it():
    odds = odds_of(AMBUSH)
    assert (odds.allies, event_chances(odds)) == (0, [Estimate.exact(1)] * 2)
    assert odds_of(for_players(AMBUSH)).allies == pytest.approx(0.5)
    assert [worth.value for worth in event_worths(AMBUSH, 1, 1)] == pytest.approx([-0.5, -0.5])


def test_with_heroes_the_figures_are_sampled_on_the_same_dice():
    scenario = wc.change(AMBUSH, heroes=[hero("Odo")])
    known = summarise(for_players(scenario), 500, 3).allies
    signal, _ = event_worths(scenario, 500, 3)
    assert signal.low < signal.value == -known.value < signal.high


def test_a_sampled_figure_claims_no_certainty():
    assert to_text(event_figures(AMBUSH, Estimate.exact(1), Estimate.exact(-0.5))).split("\n\n") == [
        "Happens in every battle",
        "Takes 50 points off the chance of the allies",
    ]
    assert to_text(event_figures(AMBUSH, Estimate(1, 0.9999, 1), Estimate(0.01, -0.01, 0.03))).split("\n\n") == [
        "Happened in every battle sampled",
        "No clear effect on who wins",
    ]


@pytest.mark.parametrize("name", PLOTTED)
def test_in_a_bundled_battle_each_step_toward_the_front_helps_the_army(name):
    scenario = wc.load(name)

    def wins(engagement):
        tactics = {"engagement": engagement, "when_winning": None, "when_losing": None}
        party = {each.name: {"tactics": tactics} for each in scenario.heroes}
        return summarise(wc.change(scenario, heroes=party), 20_000, 1).allies

    reserves, disengaged, engaged = map(wins, ("reserves", "disengaged", "engaged"))
    assert engaged.low - reserves.high >= 0.06
    assert reserves.high < disengaged.low < disengaged.high < engaged.low


@pytest.mark.parametrize("name", PLOTTED)
def test_a_bundled_plot_is_ready_to_run_with_any_party(name):
    scenario = wc.load(name)
    assert plot_warnings(scenario) == []
    assert all([scenario.briefing, secrets_of(scenario), *(event.text for event in scenario.events)])
    assert all([scenario.allies.commander, scenario.enemy.commander, scenario.enemy.champions])
    assert len(wc.link(scenario, "https://example.org/council", players=True)) < MAX_IN_CHAT
    assert wc.change(scenario, heroes=[hero("Odo")]).events == scenario.events
