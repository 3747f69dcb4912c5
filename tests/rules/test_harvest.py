import icepool
import numpy as np
import pytest
from hypothesis import given

import warcouncil as wc
from tests.samples import HARVEST, battle, largest_harvest
from tests.strategies import harvests
from warcouncil.analysis.harvest import dc_scales, die_worth, sample
from warcouncil.rules.harvest.exact import harvest_odds, mean
from warcouncil.rules.harvest.rolled import roll_series
from warcouncil.rules.harvest.rules import TOLLS, VERDICTS, dc, pool, toll, verdict
from warcouncil.scenario.harvest import Clash, Roller, Tolls, Verdicts


def orcs(plain, riders, **keys):
    return Clash(foes=[{"level": 3, "count": plain}, {"level": 6, "count": riders}], **keys)


@pytest.mark.parametrize(
    ("plain", "riders", "expected"), [(9, 0, 13), (200, 100, 14), (201, 100, 13), (1, 2, 15), (0, 9, 16)]
)
def test_the_sources_example_gives_dc_13_to_16_by_the_mix(plain, riders, expected):
    assert dc(orcs(plain, riders), "level") == expected


def test_the_dc_takes_its_modifiers_and_may_use_half_the_level():
    clash = orcs(1, 2, dc_modifiers=[{"label": "Walls", "value": -2}])
    assert (dc(clash, "level"), dc(clash, "half_level")) == (13, 10)


@pytest.mark.parametrize(
    ("severity", "extra", "dice"), [("light", 0, 2), ("heavy", -1, 5), ("killing_fields", 3, 13), ("light", -5, 1)]
)
def test_a_pool_is_its_severitys_dice_and_the_rollers_own(severity, extra, dice):
    clash = orcs(1, 0, severity=severity, roll_modifiers=[{"label": "Led", "value": 3}])
    assert pool(clash, Roller(name="A", level=5, bonus=1, extra_dice=extra), "level") == (dice, 6, 13)


def test_one_and_twenty_are_not_special():
    assert [pool(orcs(1, 0), Roller(name="A", level=0, bonus=bonus), "level").chance for bonus in (12, 11, -7, -8)] == [
        1,
        0.95,
        0.05,
        0,
    ]


def test_the_edges_of_the_verdicts_and_the_tolls():
    assert verdict(np.array([19, 20, 39, 40, 60, 61, 80, 81]), 100, Verdicts()).tolist() == [0, 1, 1, 2, 2, 3, 3, 4]
    assert toll(np.arange(9), Tolls()).tolist() == [0, 1, 1, 2, 2, 3, 3, 4, 4]


def outside(scenario, clashes, rollers):
    total = icepool.Die([0])
    for clash in clashes:
        for roller in rollers:
            dice, bonus, needed = pool(clash, roller, scenario.rules.dc_scale)
            total += dice @ (icepool.d20 + bonus >= needed)
    return total


def chances(die, size):
    return pytest.approx([float(die.probability(count)) for count in range(size)], abs=1e-12)


@given(harvests())
def test_the_exact_figures_equal_icepools(scenario):
    odds = harvest_odds(scenario)
    for reckoning, clashes in zip(
        (*odds.clashes, odds.series), [*zip(scenario.clashes), scenario.clashes], strict=True
    ):
        assert reckoning.successes == chances(outside(scenario, clashes, scenario.rollers), reckoning.dice + 1)
        for own, roller in zip(reckoning.by_roller, scenario.rollers, strict=True):
            assert own == chances(outside(scenario, clashes, [roller]), len(own))
        assert reckoning.verdicts.sum() == pytest.approx(1)


def test_verdict_against_toll_equals_icepools_joint_figures():
    clash, (first, *others) = harvest_odds(HARVEST).clashes[-1], HARVEST.rollers
    fought = HARVEST.clashes[-1:]
    own_dice = len(clash.by_roller[0]) - 1

    def bands(own, rest):
        share, failures = (own + rest) / clash.dice, own_dice - own
        return 5 * sum([share >= 0.2, share >= 0.4, share > 0.6, share > 0.8]) + min((failures + 1) // 2, 4)

    joint = icepool.map(bands, outside(HARVEST, fought, [first]), outside(HARVEST, fought, others))
    assert clash.verdict_against_toll(0).ravel() == chances(joint, 25)


def test_a_batch_agrees_with_the_exact_figures():
    for batch in sample(HARVEST, 50_000, 1):
        assert [seen.value for seen in batch.verdicts] == pytest.approx(batch.exact.verdicts, abs=0.011)
        for roller, failures in enumerate(batch.failures):
            assert failures / batch.series == pytest.approx(batch.exact.by_roller[roller][::-1], abs=0.011)


def test_a_series_rolled_alone_is_the_one_in_the_batch():
    alone = [roll_series(HARVEST, 4, number) for number in range(1, 21)]
    counted = sample(HARVEST, 20, 4)[-1].successes
    assert (
        np.bincount([series.tally().successes for series in alone], minlength=len(counted)).tolist() == counted.tolist()
    )
    assert alone[0].swing[-1] == alone[0].tally().successes - alone[0].tally().failures


def test_a_dies_worth_is_what_giving_the_roller_that_die_does():
    worth = next(worth for worth in die_worth(HARVEST, 1, 0) if (worth.severity, worth.added) == ("intense", 2))
    changes = {"clashes": {1: {"severity": "intense"}}, "heroes": {0: {"extra_dice": HARVEST.heroes[0].extra_dice + 2}}}
    odds = harvest_odds(wc.change(HARVEST, **changes)).clashes[1]
    assert worth[3:] == pytest.approx(
        (
            mean(odds.by_roller[0]),
            mean(odds.by_roller[0][::-1]),
            odds.tolls(0)[TOLLS.index("wounded") :].sum(),
            odds.won,
        )
    )


def test_the_full_level_outruns_a_hero_and_half_the_level_keeps_pace():
    rows = dc_scales()
    assert {row.half_level for row in rows} == {0.55}
    assert (rows[0].full_level, rows[9].full_level, rows[29].full_level) == (0.5, 0.3, 0)


def test_the_largest_series_and_one_with_nobody_are_both_solved():
    assert harvest_odds(largest_harvest()).series.successes.sum() == pytest.approx(1)
    nobody = harvest_odds(battle(system="harvest", clashes=[{"foes": [{"level": 1}]}])).series
    assert dict(zip(VERDICTS, nobody.verdicts, strict=True))["stalemate"] == 1
