"""What the report on many battles says and draws."""

import numpy as np
import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from warcouncil.analysis.batch.standing import exact_standing, sampled_standing
from warcouncil.analysis.batch.summary import summarise
from warcouncil.figures.labels import Labels
from warcouncil.figures.readout import as_table
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.odds.batch import event_blocks
from warcouncil.reports.odds.battle import batch_headline
from warcouncil.reports.odds.cells import chart_credit
from warcouncil.rules.battle.play import play


def bands(standing):
    return np.array([*standing.won, *standing.far_ahead, *standing.just_ahead, standing.level])


@pytest.mark.parametrize("name", ["even-field", "last-stand"])
def test_the_bands_hold_every_battle_once_and_end_at_the_odds(name):
    summary = summarise(wc.load(name), 3000, 1)
    shares = bands(sampled_standing(summary))
    assert shares.min() >= 0
    assert shares.sum(axis=0) == pytest.approx(1)
    assert shares[:2, -1] == pytest.approx([summary.allies.value, summary.enemy.value])


def test_sampled_and_exact_bands_agree_for_the_armies_alone():
    scenario = battle(allies={"leader": 2, "break_point": 4}, rules={"turn_limit": 6})
    sampled = sampled_standing(summarise(scenario, 20_000, 1))
    assert bands(sampled) == pytest.approx(bands(exact_standing(scenario)), abs=0.015)


def test_homecomings_count_the_battles_themselves():
    summary, ends = summarise(PARTY, 500, 3), play(PARTY, 3, range(1, 501))
    for place, given in enumerate(PARTY.heroes):
        hale = ends.standing[place] & (2 * ends.hit_points[place] >= given.hit_points)
        assert summary.ends(place)[0] == hale.sum()
        assert summary.ends(place)[2:] == (ends.retired[place].sum(), ends.down[place].sum())
    assert summary.party_loses_someone.value == ends.down.any(axis=0).mean()


def test_the_heading_is_certain_only_when_it_is_so():
    def heading(edge):
        allies = {"name": "Orcs", "modifiers": [{"label": "Edge", "value": edge}]}
        return batch_headline(summarise(battle(allies=allies), 200, 1)).text

    assert heading(25) == "Orcs will win every battle"
    assert heading(15) == "Orcs will win over 49 battles in 50"


def test_only_an_exact_figures_numbers_read_0_and_100():
    sampled_row = as_table(wc.simulate(PARTY, 100).figure("swing")).rows[0]
    assert sampled_row == ["0", "none", "none", "none", "all", "none", "none", "none"]
    first_row = as_table(wc.odds(PARTY).figure("swing")).rows[0]
    assert first_row == ["0", "0%", "0%", "0%", "100%", "0%", "0%", "0%"]


def test_labels_at_one_point_take_different_places_and_an_optional_one_gives_way():
    labels = Labels((0, 10), (0, 10), 60)
    put = [labels.add("A fairly long label that is wide", [(5, 5)], "#000", optional=True) for _ in range(3)]
    assert put == [True, True, False]
    assert [each["yanchor"] for each in labels.annotations] == ["bottom", "top"]


def test_each_event_says_how_often_it_happens_and_is_sure_only_when_it_must_be():
    events = [
        {"name": "Horns"},
        {"name": "Rain", "when": {"turn": 2}},
        {"name": "Riders", "when": {"turn": 4}},
        {"name": "Winter", "when": {"turn": 50}},
    ]
    summary = summarise(battle(events=events, rules={"turn_limit": 20}), 4000, 1)
    lines = to_text(event_blocks(summary)).split("\n\n")[1:]
    assert dict(zip(lines[::2], lines[1::2], strict=True)) == {
        "Horns": "every battle",
        "Rain": "all 4,000",
        "Riders": "9 battles in 20",
        "Winter": "no battle",
    }


@pytest.mark.parametrize("chart", ["standard", "heroic"])
def test_both_of_our_charts_are_credited(chart):
    note = to_text(chart_credit(battle(heroes=[hero()], chart=chart)))
    assert f"the {chart} chart, which is War Council's own" in note
