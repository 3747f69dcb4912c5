"""`checks/expected.json` has icepool's exact odds, and batch figures on which two other programs agree."""

import json

import pytest

import warcouncil as wc
from tests.samples import CHECKS

EXPECTED = json.loads((CHECKS / "expected.json").read_text())
BATTLES = 200_000


@pytest.mark.parametrize("name", EXPECTED["odds"])
def test_exact_odds(name):
    assert wc.odds(wc.load(CHECKS / f"{name}.toml")).to_dict() == pytest.approx(EXPECTED["odds"][name], abs=1e-9)


@pytest.mark.parametrize("name", EXPECTED["simulate"])
def test_a_batch_lands_within_four_and_a_half_standard_errors(name):
    figures = wc.simulate(wc.load(CHECKS / f"{name}.toml"), BATTLES).to_dict()
    figures |= {f"{hero['name']}.{key}": value for hero in figures["heroes"] for key, value in hero.items()}
    for key, (mean, deviation) in EXPECTED["simulate"][name].items():
        error = deviation * (1 / BATTLES + 1 / EXPECTED["battles"]) ** 0.5
        assert figures[key] == pytest.approx(mean, abs=4.5 * error + 2e-5), key
