"""Variants that play alike are played once, and no figure changes for it."""

from functools import partial

import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from tests.table.play import always
from warcouncil.analysis.what_if import compare, tuning, variants
from warcouncil.analysis.what_if.sensitivity import odds_map, sensitivity, steps
from warcouncil.analysis.what_if.sweep import sweep
from warcouncil.analysis.what_if.variants import as_played
from warcouncil.rules.battle.play import play

SHORT = wc.change(PARTY, heroes=PARTY.heroes[:1], rules={"turn_limit": 4}, deck=[])
BREACH = {"name": "Breach", "when": {"turn": 2}, "allies": {"fortifications": -2, "size": -600}}
SAPPERS = always("0d 0r GAMBIT", hero(attack_bonus=20), deck=["sappers"], rules={"turn_limit": 6})


@pytest.fixture
def runs(monkeypatch):
    """Every scenario that is played or solved."""
    seen = []

    def counted(work, scenario, *more):
        seen.append(scenario)
        return work(scenario, *more)

    for module, name in ((compare, "play"), (variants, "summarise"), (variants, "exact_odds")):
        monkeypatch.setattr(module, name, partial(counted, getattr(module, name)))
    return seen


def play_every_variant(monkeypatch):
    for module in (variants, tuning):
        monkeypatch.setattr(module, "as_played", lambda scenario: object())


def test_every_plus_one_is_one_run(runs):
    odds_map(SHORT, "bonus", "allies.leader", 50)
    assert len(runs) == 9  # of 25 cells
    runs.clear()
    sensitivity(SHORT, 50)
    assert (len(list(steps(SHORT))), len(runs)) == (31, 18)


def test_the_balancer_plays_no_battle_twice(runs):
    tuning.balance(SHORT, 0.2, 300)
    spared = [as_played(scenario) for scenario in runs if scenario.heroes]
    assert len(set(spared)) == len(spared) <= 20


@pytest.mark.parametrize(
    "ask",
    [
        lambda: [(each.allies, each.effect) for each in sensitivity(SHORT, 200)],
        lambda: [(each.allies, each.effect) for each in sensitivity(wc.change(SAPPERS, events=[BREACH]), 200)],
        lambda: odds_map(SHORT, "enemy.leader", "allies.size", 200).allies,
        lambda: [(each.pulls, each.allies) for each in tuning.balance(SHORT, 0.2, 300).suggestions],
        lambda: sweep(SHORT, {"allies.magic": [0, 1], "enemy.troops": [0, 1]}, 200).trials,
    ],
    ids=["levers", "levers of a plot", "map", "balance", "sweep"],
)
def test_the_figures_are_those_of_playing_every_variant(ask, monkeypatch):
    spared = ask()
    play_every_variant(monkeypatch)
    assert spared == ask()


def test_exact_figures_are_those_of_solving_every_variant(monkeypatch):
    def ask():
        return {(each.step.label, each.step.change): each.allies for each in sensitivity(PARTY)}

    spared = ask()
    play_every_variant(monkeypatch)
    assert spared == pytest.approx(ask(), abs=1e-12)


@pytest.mark.parametrize(
    ("scenario", "side", "change"),
    [
        (battle(events=[BREACH]), "allies", {"fortifications": 1}),
        (battle(events=[BREACH]), "allies", {"size": 1001}),
        (battle(rules={"overwhelming_forces": True}), "allies", {"size": 3000}),
        (SAPPERS, "enemy", {"fortifications": 1}),
        (battle(), "allies", {"modifiers": [{"label": "Dawn", "value": 1, "to_turn": 2}]}),
    ],
)
def test_a_change_that_does_more_than_add_one_is_told_from_one_that_does_not(scenario, side, change):
    changed, plus_one = wc.change(scenario, **{side: change}), wc.change(scenario, **{side: {"magic": 1}})
    assert (play(changed, 1, range(1, 500)).track != play(plus_one, 1, range(1, 500)).track).any()
    assert as_played(changed) != as_played(plus_one) == as_played(wc.change(scenario, **{side: {"leader": 1}}))
