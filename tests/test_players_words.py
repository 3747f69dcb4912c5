import pytest

import warcouncil as wc
from tests.samples import PARTY
from warcouncil.analysis.risk import Stakes, risk, whole_battle
from warcouncil.analysis.stats import Estimate, share
from warcouncil.harvest.exact import harvest_odds
from warcouncil.reports import players, players_harvest
from warcouncil.reports.document import Folded, to_text
from warcouncil.reports.risk import plan_words
from warcouncil.scenario.heroes import Tactics


def card(down, wins, scenario=PARTY):
    none = Estimate.exact(0)
    stakes = Stakes(down, none, Estimate(5.9, 5.8, 6), Estimate(147.6, 145, 150), none, none, wins)
    return to_text([players.level_card(scenario, "engaged", stakes)])


def test_a_card_gives_round_figures_and_claims_certainty_only_when_it_is_exact():
    assert card(share(5000, 30_000), share(17_400, 30_000)).split("\n\n") == [
        "Engaged · In the line",
        "Falls 1 in 6",
        "about 150 XP · we win 58%",
    ]
    sampled, exact = card(share(0, 30_000), share(30_000, 30_000)), card(Estimate.exact(0), Estimate.exact(1))
    assert ("Falls under 1 in 1,000" in sampled, "we win >99.9%" in sampled) == (True, True)
    assert ("Never falls" in exact, "we win 100%" in exact) == (True, True)


def test_a_card_gives_reputation_where_that_earns_no_xp():
    assert "about 5.9 Reputation" in card(share(1, 6), share(1, 2), wc.change(PARTY, rules={"xp_per_reputation": 0}))


def test_the_players_cards_have_the_figures_of_the_gms_table():
    assert whole_battle(PARTY, "Pip", 500, 7) == risk(PARTY, "Pip", 500, 7).whole_battle


def test_a_player_is_told_when_no_card_is_their_plan_or_the_choice_is_their_groups():
    pair = {"Maren": {"group": "Pair", "tactics": {"when_losing": "reserves"}}, "Pip": {"group": "Pair"}}
    words = to_text(players.beside_the_cards(wc.change(PARTY, heroes=pair), 2))
    assert ("in Reserves while losing" in words, "You stand with Maren" in words) == (True, True)


def test_a_long_briefing_is_folded_after_its_first_paragraphs_and_loses_none():
    paragraphs = [letter * 300 for letter in "abc"]
    blocks = players.briefing("The ford", "\r\n\r\n".join(paragraphs))
    assert (len(blocks), type(blocks[-1])) == (3, Folded)
    assert to_text(blocks).split("\n\n") == ["The ford", *paragraphs]


def test_a_threshold_of_all_hit_points_reads_as_the_first_wound():
    assert "Retire from the battle at the first wound." in plan_words(Tactics(retire_below=100))


@pytest.mark.parametrize(("bonus", "words"), [(30, "Never wounded"), (-30, "Certain wounds"), (0, "Wounded 1 in 4")])
def test_a_harvest_card_gives_the_chance_of_three_failures_or_more(bonus, words):
    # Against DC 10 a die fails 9 times in 20, and three or four of four dice fail 24% of the time.
    clash = {"foes": [{"level": 0}], "severity": "medium"}
    series = wc.HarvestScenario(heroes=[{"name": "Ada", "level": 0, "bonus": bonus}], clashes=[clash])
    assert words in to_text(players_harvest.clash_cards(harvest_odds(series), 0))
