import pytest

import warcouncil as wc
from tests.samples import PARTY
from warcouncil.analysis.player.risk import HeroStakes, risk, whole_battle
from warcouncil.analysis.stats import Estimate, share
from warcouncil.reports.blocks.document import Folded, to_text
from warcouncil.reports.odds.risk import plan_words
from warcouncil.reports.players import battle as players
from warcouncil.reports.players import harvest as players_harvest
from warcouncil.rules.harvest.exact import harvest_odds
from warcouncil.scenario.heroes import Tactics


def card(down, wins, scenario=PARTY):
    none = Estimate.exact(0)
    stakes = HeroStakes(down, none, Estimate(5.9, 5.8, 6), Estimate(147.6, 145, 150), none, none, wins)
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


def test_a_player_is_told_when_the_choice_is_their_groups():
    pair = wc.change(PARTY, heroes={"Maren": {"group": "Pair"}, "Pip": {"group": "Pair"}})
    assert "You stand with Maren" in to_text(players.beside_the_cards(pair, 2))


def test_a_mix_has_a_sentence_for_each_engagement():
    assert plan_words(Tactics(when_losing="reserves"))[:2] == [
        "When the army is winning or even, be Engaged.",
        "When the army is losing, be in Reserves.",
    ]


def test_the_question_names_every_order_that_the_cards_assume():
    tactics = Tactics(fights="refuse", gambits="when_healthy", fall_back_below=50, retire_below=25)
    assert players.question(wc.change(PARTY, heroes={"Pip": {"tactics": tactics}}), 2).below == (
        "For a whole battle in which you refuse duels, accept heroic chances while healthy, "
        "pull back below 50% of hit points and leave below 25% of hit points."
    )


DAWN = {"name": "Dawn", "when": {"turn": 9}, "wins": "allies"}


@pytest.mark.parametrize(
    ("changes", "ending"),
    [
        ({}, ""),
        ({"events": [DAWN]}, ", or “Dawn” wins it for Vell after turn 8"),
        ({"events": [DAWN | {"when": {"turn": 9, "track_at_least": 0}}]}, ", or “Dawn” wins it for Vell"),
        ({"events": [DAWN | {"secret": True}]}, ""),
        ({"events": [DAWN | {"missing": [{"condition": "hero_down"}]}]}, ""),
        ({"events": [DAWN], "rules": {"turn_limit": 6}}, ", or turn 6 ends with no winner"),
        ({"events": [DAWN | {"name": name} for name in "ABC"]}, ", or an event such as “A” decides it"),
    ],
)
def test_the_three_lines_give_each_open_way_that_the_battle_ends(changes, ending):
    scenario = wc.change(PARTY, allies={"name": "Vell"}, **changes)
    assert f"until one breaks{ending}. Going" in " ".join(to_text(players.how_it_works(scenario)).split())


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
