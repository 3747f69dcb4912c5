import itertools

import numpy as np
import pytest

import warcouncil as wc
from tests.samples import PARTY
from warcouncil.rules.battle import exact

PLOT = wc.change(
    PARTY,
    heroes={0: {"name": "St. Anne"}, 1: {"name": "St"}},
    enemy={"modifiers": [{"label": "Fog", "value": 1}, {"label": "Fog", "value": 2}]},
    events=[{"name": "The wall falls", "when": {"turn": 4}, "allies": {"roll": -3}}],
)


def test_each_row_is_the_odds_of_its_combination():
    swept = wc.sweep("even-field", {"allies.leader": range(3), "rules.curve": [False, True]}, armies_alone=True)
    frame = swept.frame()
    assert frame[["allies.leader", "rules.curve"]].values.tolist() == [
        [n, on] for n in range(3) for on in (False, True)
    ]
    for row, scenario in zip(frame.to_dict("records"), swept.scenarios, strict=True):
        by_hand = wc.change("even-field", allies={"leader": row["allies.leader"]}, rules={"curve": row["rules.curve"]})
        assert scenario == by_hand
        assert wc.odds(by_hand).to_dict().items() <= row.items()
    lines = swept.figure().data
    assert [(line.name, line.x) for line in lines] == [("False", (0, 1, 2)), ("True", (0, 1, 2))]
    assert list(lines[1].y) == frame[frame["rules.curve"]].allies.tolist()
    assert "depends on" not in str(swept)


def test_with_battles_each_row_is_the_batch_of_its_combination():
    swept = wc.sweep(PLOT, {"heroes.St. Anne.hit_points": [5, 500]}, battles=300, seed=7)
    batch = wc.simulate(wc.change(PLOT, heroes={"St. Anne": {"hit_points": 5}}), 300, 7)
    assert [swept.combinations[0][key] for key in ("allies", "allies_low")] == [batch.allies, batch.allies_low]
    down = swept.frame("heroes").query("hero == 'St. Anne'").down.tolist()
    assert down[0] == batch.heroes[0]["down"] > down[1]
    assert list(swept.figure("down: St. Anne").data[0].y) == down


@pytest.mark.parametrize(
    ("key", "value", "changes"),
    [
        ("events.The wall falls.when.turn", 2, {"events": {0: {"when": {"turn": 2}}}}),
        ("events.The wall falls.enemy.roll", 2, {"events": {0: {"enemy": {"roll": 2}}}}),
        ("heroes.St.traits", ["rogue"], {"heroes": {1: {"traits": ["rogue"]}}}),
        ("heroes.*.wounds", 3, {"heroes": {hero.name: {"wounds": 3} for hero in PLOT.heroes}}),
        ("enemy.modifiers.1.value", 5, {"enemy": {"modifiers": {1: {"value": 5}}}}),
        ("chart", "heroic", {"chart": "heroic"}),
    ],
)
def test_a_key_reaches_any_value(key, value, changes):
    assert wc.sweep(PLOT, {key: [value]}, armies_alone=True).scenarios == [wc.change(PLOT, **changes)]


@pytest.mark.parametrize("values", [np.arange(1, 3), np.linspace(1, 2, 2), iter(np.arange(1, 3)), (1, 2)])
def test_values_come_from_any_collection(values):
    swept = wc.sweep(PARTY, {"allies.leader": values, "start.last_winner": "enemy"}, armies_alone=True)
    assert repr([row["allies.leader"] for row in swept.combinations]) == "[1, 2]"


def test_a_key_that_needs_the_heroes_is_pointed_out():
    swept = wc.sweep(PLOT, {"allies.leader": [0, 1], "heroes.St.hit_points": [5, 50]}, armies_alone=True)
    assert "nothing here depends on heroes.St.hit_points." in str(swept)


def test_a_later_blow_leaves_better_odds():
    early, late = wc.sweep(PLOT, {"events.The wall falls.when.turn": [1, 6]}, armies_alone=True).combinations
    assert early["allies"] < late["allies"] == late["allies_low"]


def test_a_plot_too_big_to_work_out_is_not_called_exact(monkeypatch):
    monkeypatch.setattr(exact, "MAX_STATES", 1)
    swept = wc.sweep(PLOT, {"allies.leader": [2]}, armies_alone=True)
    [row] = swept.combinations
    assert all(row[f"{key}_low"] < row[key] < row[f"{key}_high"] for key in ("allies", "mean_turns"))
    assert "are sampled" in str(swept)
    assert "Exact" not in str(swept)


def test_a_harvest_scenario_sweeps_its_verdicts():
    easy, hard = wc.sweep("red-field", {"clashes.*.foes.*.level": [1, 9]}).combinations
    assert easy["victory_or_better"] > hard["victory_or_better"] == hard["victory"] + hard["triumph"]


def test_many_lines_become_a_heat_map():
    swept = wc.sweep(PARTY, {"allies.magic": [0, 1], "allies.leader": range(-3, 4)}, battles=0)
    [cells] = swept.figure().data
    assert cells.z[6][0] == wc.odds(wc.change(PARTY, allies={"magic": 0, "leader": 3})).allies


@pytest.mark.parametrize(
    ("over", "message"),
    [
        ({}, "at least one key"),
        (["allies.leader"], "over: a list is not a dict"),
        ({3: [1]}, "3 is not a key"),
        ({"allies.leeder": [1]}, 'Did you mean "leader"'),
        ({"hero.St.wounds": [1]}, 'Did you mean "heroes"'),
        ({"events.The wall fals.when.turn": [1]}, 'Did you mean "The wall falls"'),
        ({"gambits.0.name": ["A"]}, "that list is empty"),
        ({"enemy.modifiers.Fog.value": [1]}, 'Several entries are called "Fog"'),
        ({"allies.leader": []}, "no values"),
        ({"allies.leader": range(9)}, 'With "allies.leader" = 4: .* from -3 to 3'),
        ({"allies": [{"leader": 1}]}, "name a key inside it"),
        ({"heroes.*.wounds": [1], "heroes.St.wounds": [2]}, "change the same value"),
        ({"allies.size": itertools.count(1)}, "up to 2,000 combinations"),
        ({"allies.size": range(1, 51), "enemy.size": range(1, 51)}, "up to 2,000 combinations"),
        ({"allies.size": range(1, 12)}, "over the limit of 100,000,000"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_battle(over, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        wc.sweep(PLOT, over, battles=10_000_000)
