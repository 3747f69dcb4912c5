from itertools import product

import numpy as np
import pytest

import warcouncil as wc
from tests.samples import FIRST_BUNDLED, PARTY, hero
from tests.table.play import always
from warcouncil.analysis.batch.splitting import FRESH
from warcouncil.analysis.batch.summary import summarise
from warcouncil.analysis.player import plans
from warcouncil.analysis.player.risk import company, risk
from warcouncil.analysis.player.worth import gambit_worth
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.heroes import Tactics

GROUPED = wc.change(
    PARTY, heroes={"Maren": {"group": "Pair"}, "Pip": {"group": "Pair", "tactics": {"retire_below": 30}}}
)


def test_each_level_is_a_batch_with_the_heros_unit_held_there_and_its_other_tactics_kept():
    scenario = wc.change(GROUPED, heroes={"Maren": {"tactics": {"when_losing": "reserves", "fights": "refuse"}}})
    for level, stakes in risk(scenario, "Pip", 1000, 3).whole_battle.items():
        held = wc.change(scenario, heroes={"Maren": {"tactics": {"engagement": level, "when_losing": None}}})
        pip = summarise(held, 1000, 3).hero(2)
        assert (stakes.down, stakes.mean_reputation) == (pip.down, pip.mean_reputation)


def test_one_turn_matches_the_chart_worked_by_hand():
    # Without gambits or refusals, a turn's Reputation is the cell's: column 6, for rolls of 6 to 25.
    found = risk(wc.change(PARTY, deck=[]), "Brand", 60_000, 1).one_turn["losing"]["heavily_engaged"]
    assert found.mean_reputation.value == pytest.approx((3 * 2 + 4 * 3 + 4 * 3 + 4 * 4 + 4 * 5 + 6) / 20, abs=0.05)
    assert found.mean_fights.value == pytest.approx(8 / 20, abs=0.02)


def test_survival_ends_at_the_chance_of_not_going_down_and_landings_keep_to_reachable_rows():
    found = risk(wc.change(PARTY, deck=[]), "Ilse", 2000, 1)
    assert found.batches["engaged"].survival(3)[-1] == pytest.approx(1 - found.whole_battle["engaged"].down.value)
    assert (found.landings["engaged"].sum(axis=1) > 0).tolist() == [True] * 6 + [False] * 2


def test_a_hero_felled_by_an_event_has_no_landing_on_the_next_turn_though_their_group_rolls():
    blast = {"name": "Blast", "when": {"turn": 2}, "allies": {"hit_points": -50}}
    sturdy = {"Maren": {"hit_points": 500}, "Pip": {"hit_points": 50, "tactics": {"retire_below": 0}}}
    found = risk(wc.change(GROUPED, deck=[], heroes=sturdy, events=[blast]), "Pip", 500, 1)
    assert found.landings["reserves"].sum() == 500


def test_an_enemy_heros_army_is_the_enemy():
    scenario = wc.change(PARTY, allies={"terrain": 9}, heroes={"Pip": {"side": "enemy"}})
    assert risk(scenario, "Pip", 500, 1).whole_battle["engaged"].army_wins.high < 0.1


def test_company_is_the_hero_alone_and_paired_with_each_ally():
    found = company(PARTY, "Pip", 1000, 1)
    paired = wc.change(PARTY, heroes={"Pip": {"group": "Us"}, "Brand": {"group": "Us"}})
    assert list(found) == [None, "Brand", "Maren", "Ilse"]
    assert (found[None].down, found["Brand"].down) == (
        summarise(PARTY, 1000, 1).hero(2).down,
        summarise(paired, 1000, 1).hero(2).down,
    )


def test_a_gambits_worth_is_what_accepting_it_adds():
    gift = {"id": "gift", "name": "Gift", "needs": {"once": True}, "now": {"reputation": 7}}
    (worth,) = gambit_worth(always("1d 1r GAMBIT", hero(hit_points=2000), gambits=[gift], deck=["gift"]), "Ada", 200, 1)
    assert (worth.offered.value, worth.reputation.value, worth.damage.value, worth.army_wins.value) == (1, 7, 0, 0)


def test_on_a_small_space_the_search_equals_brute_force():
    space = [
        Tactics(engagement=level, fall_back_below=back, fights=fights)
        for level, back, fights in product(ENGAGEMENTS, (0, 50), ("accept", "refuse"))
    ]
    short = wc.change(PARTY, rules={"turn_limit": 5})
    frontier = plans.search(short, "Pip", 1, space=space)
    figures = {
        plan: summarise(plans.adopt(short, 2, plan), plans.USUAL.rounds[-1].battles_each, 1).hero(2) for plan in space
    }
    points = {plan: (hero.down.value, hero.mean_reputation.value) for plan, hero in figures.items()}
    unbeaten = [
        plan
        for plan, (down, reputation) in points.items()
        if not any(
            other[0] <= down and other[1] >= reputation and other != (down, reputation) for other in points.values()
        )
    ]
    assert [points[plan.tactics] for plan in frontier.plans] == sorted({points[plan] for plan in unbeaten})


@pytest.fixture(scope="module")
def frontier():
    done = []
    found = plans.search(GROUPED, "Pip", 1, done.append, budget=25_000_000)
    assert (done == sorted(done), done[-1], len(done) > 3) == (True, pytest.approx(1), True)
    return found


@pytest.mark.parametrize("most_risk", [0.02, 0.1, 0.3])
def test_a_plans_stated_risk_holds_on_an_independent_batch(frontier, most_risk):
    plan = frontier.best(most_risk)
    pip = summarise(plans.adopt(GROUPED, 2, plan.tactics), 30_000, seed=99).hero(2)
    assert pip.down.low <= most_risk
    for stated, seen in ((plan.down, pip.down), (plan.mean_reputation, pip.mean_reputation)):
        assert abs(stated.value - seen.value) <= 2 * np.hypot(stated.high - stated.value, seen.high - seen.value)


def test_the_figures_shown_come_from_fresh_dice(frontier):
    plan = frontier.plans[-1]
    assert summarise(plans.adopt(GROUPED, 2, plan.tactics), frontier.battles, 1, first=FRESH).hero(2).down == plan.down


def test_it_says_so_when_no_plan_tried_is_that_safe():
    found = wc.best_plan(always("20d 1r", hero(hit_points=1), rules={"turn_limit": 1}), "Ada", 0.5)
    assert not found.found
    assert "None of the 6,120 plans tried is surely that safe" in repr(found)


def test_the_search_covers_retiring_at_the_first_wound():
    found = plans.search(wc.load(FIRST_BUNDLED / "old-school.toml"), "Elspeth", 1, budget=30_000_000).best(1 / 20)
    assert (found.tactics.retire_below, found.down.high <= 1 / 20) == (100, True)


def test_only_the_whole_battle_has_a_row_called_army_wins():
    words = repr(wc.risk(PARTY, "Pip", 200))
    assert (words.count("\nArmy wins"), words.count("Army goes on to win, from a point behind")) == (1, 1)


def test_a_hero_who_starts_down_is_certain_to_be():
    found = wc.risk(wc.change(PARTY, heroes={"Pip": {"wounds": 99}}), "Pip", 100)
    assert {row["down_low"] for row in (*found.engagements, *found.one_turn)} == {1}
    assert "Pip starts the battle down" in repr(found)


def test_a_champions_xp_counts_toward_the_best_plan():
    # Refusing gives no Reputation and neither does fighting, so only the champion's XP tells the two apart.
    champion = {"name": "The Hag", "attack_bonus": -10, "damage_dice": 0, "xp": 450}
    scenario = always("0d 0r FIGHT", hero(attack_bonus=40), enemy={"champions": [champion]}, rules={"turn_limit": 1})
    best = plans.search(scenario, "Ada", 1, space=[Tactics(fights="refuse"), Tactics(fights="accept")]).best(0.01)
    assert (best.tactics.fights, best.mean_xp.value) == ("accept", 450)
