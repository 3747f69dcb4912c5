"""Scenarios that several tests start from."""

import base64
import zlib
from pathlib import Path
from unittest.mock import patch

from pydantic import BaseModel

import warcouncil as wc
from warcouncil.files.sheets.party.rows import Choices
from warcouncil.files.sheets.party.sheet import read_table
from warcouncil.files.sheets.party.table import find_party
from warcouncil.scenario.data import from_data

CHECKS = Path(__file__).parent / "checks"
PARTY = wc.load(CHECKS / "party.toml")
HARVEST = wc.load("border-war")

# Each is short enough to be a name, and each would do something if it were not kept as text.
HOSTILE = [
    "**bold** [a](http://example.invalid) `x` $x$ :smile:",
    "<img src=//example.invalid/a><b>b</b><a href=/x>a</a>",
    "![i](http://example.invalid/i.png) :red[r] %{y} {who}",
    "=cmd() [bold red]r[/] www.example.invalid",
    "שלום 🐉 a_b_c | # -- <3 &amp;",
]
FIRST_BUNDLED = Path(__file__).parent / "frozen" / "format-1" / "first-bundled"  # as the first release had them


def battle(**keys):
    return from_data(keys)


def hero(name="Ada", **keys):
    return {"name": name, "attack_bonus": 0, "armor_class": 10, "hit_points": 100} | keys


def hostile_battle():
    a, b, c, d, e = HOSTILE
    army = {"modifiers": [{"label": c, "value": 1, "to_turn": 9}], "champions": [{"name": d, "attack_bonus": 1}]}
    own = {"id": "own", "name": b, "text": c, "needs": {"trait": e}, "stages": [{}], "reward": {"prize": a}}
    return battle(
        name=b,
        notes="\n".join(HOSTILE),
        allies=army | {"name": a},
        enemy=army | {"name": b},
        heroes=[hero(name, hit_points=25, traits=[e]) for name in HOSTILE],
        gambits=[own],
        weights={"own": 10},
    )


def hostile_harvest():
    a, b, c, d, _ = HOSTILE
    clash = {"name": b, "foes": [{"name": c, "level": 3}], "dc_modifiers": [{"label": d, "value": 1}]}
    rollers = [{"name": name, "level": 4} for name in HOSTILE]
    return battle(system="harvest", name=a, heroes=rollers, clashes=[clash, clash | {"name": c}])


def largest_battle():
    """As many heroes as are allowed, in armies that seldom break."""
    heroes = [hero(f"Hero {n}", attack_bonus=n, hit_points=2000, armor_class=30) for n in range(20)]
    stubborn = {"break_point": 10}
    return battle(allies=stubborn, enemy=stubborn, heroes=heroes)


def largest_harvest():
    def rollers(kind):
        return [{"name": f"{kind} {n}", "level": n, "bonus": n % 5, "extra_dice": 20} for n in range(20)]

    clashes = [{"name": f"Clash {n}", "severity": "killing_fields", "foes": [{"level": n % 15}]} for n in range(30)]
    return battle(system="harvest", heroes=rollers("Hero"), blocks=rollers("Block"), clashes=clashes)


def token_of(content):
    return "1." + base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def all_in(thing):
    """Its repr, with each scenario in it spelled out in full, to search for what must not be there."""
    with patch.object(wc.BattleScenario, "__repr__", BaseModel.__repr__):
        return repr(thing)


def read_party(content, party=(), choices=None):
    """The heroes in a sheet, for a battle that has this `party`."""
    return read_table(find_party(content), party, choices or Choices())
