"""A program written against a release keeps working, with the same results. Never edit a frozen description."""

import json
from math import isclose
from pathlib import Path

import pytest

from tests import surface

RELEASES = sorted((Path(__file__).parents[1] / "frozen" / "surface").glob("*.json"))


def breaks(released, today, place=""):
    """Each way in which `today` fails to offer what was released. Additions are fine unless they are required."""
    if released == "any":
        return
    if isinstance(released, dict) and isinstance(today, dict):
        for key in released:
            if key in today:
                yield from breaks(released[key], today[key], f"{place}/{key}")
            else:
                yield f"{place}/{key} is gone"
        for key in today.keys() - released.keys():
            if isinstance(today[key], dict) and today[key].get("default") == "required":
                yield f"{place}/{key} is new and required"
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for index, pair in enumerate(zip(released, today, strict=True)):
            yield from breaks(*pair, f"{place}/{index}")
    elif isinstance(released, float) and isinstance(today, float):
        if not isclose(released, today, abs_tol=1e-9):
            yield f"{place} was {released} and is {today}"
    elif released != today:
        yield f"{place} was {released!r:.200} and is {today!r:.200}"


@pytest.mark.parametrize("part", surface.PARTS, ids=lambda part: part.__name__)
def test_all_that_was_released_is_still_offered(part):
    today = json.loads(json.dumps(part()))
    assert RELEASES
    for release in RELEASES:
        assert list(breaks(json.loads(release.read_text("utf-8"))[part.__name__], today)) == []


def test_a_loss_a_change_or_a_new_demand_is_a_break_and_an_addition_is_not():
    released = {"odds": {"allies": 0.5, "turns": [1, 2]}, "link": {}}
    assert list(breaks(released, released | {"sweep": {"over": {"default": "required"}}})) == []
    assert list(breaks(released, {"odds": {"allies": 0.51}, "link": {"base": {"default": "required"}}})) == [
        "/odds/allies was 0.5 and is 0.51",
        "/odds/turns is gone",
        "/link/base is new and required",
    ]
