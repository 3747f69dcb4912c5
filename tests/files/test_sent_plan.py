from pathlib import Path

import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.files.links.tokens import pack
from warcouncil.scenario.heroes import Tactics

GMS = wc.change(
    PARTY,
    notes="The hag is Pip's aunt",
    heroes={"Maren": {"group": "Pair"}, "Pip": {"group": "Pair", "tactics": {"when_losing": "reserves"}}},
)
PLAYERS = wc.load(wc.link(GMS, players=True))
BOLD = Tactics(engagement="heavily_engaged", fall_back_below=25)
PLAN = SentPlan.of(PLAYERS, 2, BOLD)


def test_a_plan_arrives_in_a_short_link():
    link = PLAN.link("https://example.org/council/")
    assert (link.startswith("https://example.org/council/plan?plan="), len(link) < 300) == (True, True)
    assert SentPlan.from_token(query_of(f"Here is mine ({link}).")["plan"]) == PLAN


def test_the_gms_own_battle_comes_before_a_players_copy_or_another_with_that_hero():
    kept = [battle(heroes=[hero("Ada")]), wc.change(GMS, name="Next week"), PLAYERS, GMS, wc.change(GMS, notes="Old")]
    assert PLAN.likeliest_first(kept) == [3, 4, 2, 1]


@pytest.mark.parametrize(
    ("data", "cause"), [([], "table of keys"), (PLAN.model_dump() | {"tactics": {"retire_below": 101}}, "retire_below")]
)
def test_a_wrong_plan_is_refused_with_its_cause(data, cause):
    with pytest.raises(wc.WarCouncilError, match=cause):
        SentPlan.from_token(pack(data))


def test_a_plan_is_not_taken_for_a_scenario():
    with pytest.raises(wc.WarCouncilError, match="a player's plan"):
        wc.load(PLAN.link("http://localhost:8501"))


def test_a_frozen_plan_opens_whole():
    link = (Path(__file__).parents[1] / "frozen/plan-1/plan.link").read_text()
    plan = SentPlan.from_token(query_of(link)["plan"])
    assert (plan.battle, plan.armies, plan.hero) == ("The ford", ("Allies", "The Duchy"), "Zoë")
    assert plan.tactics == Tactics(
        engagement="disengaged",
        when_winning="heavily_engaged",
        when_losing="reserves",
        fall_back_below=50,
        retire_below=25,
        fights="when_healthy",
        gambits="refuse",
    )
