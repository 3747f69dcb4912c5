"""`checks/expected.json` has icepool's exact odds, and batch figures on which two other programs agree."""

import json

import pytest

import warcouncil as wc
from tests.samples import CHECKS

EXPECTED = json.loads((CHECKS / "expected.json").read_text())
BATTLES = 200_000


def flattened(result):
    """Its figures, with those of each hero and event under keys such as "Maren.down"."""
    figures = result.to_dict()
    assert figures.pop("exact", True)
    for row in figures.pop("heroes", []) + figures.pop("events", []):
        figures |= {f"{row['name']}.{key}": value for key, value in row.items() if key != "name"}
    return figures


@pytest.mark.parametrize("name", EXPECTED["odds"])
def test_exact_odds(name):
    assert flattened(wc.odds(wc.load(CHECKS / f"{name}.toml"))) == pytest.approx(EXPECTED["odds"][name], abs=1e-9)


@pytest.mark.parametrize("name", EXPECTED["simulate"])
def test_a_batch_lands_within_four_and_a_half_standard_errors(name):
    figures = flattened(wc.simulate(wc.load(CHECKS / f"{name}.toml"), BATTLES))
    for key, (mean, deviation) in EXPECTED["simulate"][name].items():
        error = deviation * (1 / BATTLES + 1 / EXPECTED["battles"]) ** 0.5
        assert figures[key] == pytest.approx(mean, abs=4.5 * error + 2e-5), key
