import os
from functools import partial

import numpy as np

import warcouncil as wc
from benchmarks.measuring import Row, against, command
from tests.rules.outside import icepool_odds
from tests.samples import CHECKS, PARTY, largest_harvest
from warcouncil.analysis.summary import summarise
from warcouncil.battle.exact import exact_odds
from warcouncil.harvest import exact as harvest

BATTLES = 200_000
one_batch = partial(summarise, PARTY, BATTLES, 1)


def _party_of(count):
    heroes = [PARTY.heroes[(n + n // 4) % 4].model_dump() | {"name": str(n)} for n in range(count)]
    return wc.change(PARTY, heroes=heroes)


def _solve_largest_harvest(scenario):
    harvest._pool_successes.cache_clear()
    wc.odds(scenario)


def measure():
    dice = partial(np.random.default_rng(1).integers, 1, 21, 15_000_000)
    ratio, ours, numpys = against(one_batch, dice, 21)
    aside = f"{ours * 1e3:.0f} ms against {numpys * 1e3:.0f} ms; {BATTLES / ours:,.0f} a second"
    yield Row("200,000 battles, against 15 million d20 from NumPy", ratio, "×", 6, aside)
    yield Row("Ten times the battles", against(partial(summarise, PARTY, 10 * BATTLES, 1), one_batch, 5)[0], "×", 11)
    many, few = (partial(summarise, _party_of(count), BATTLES, 1) for count in (20, 2))
    yield Row("Ten times the heroes", against(many, few, 5)[0], "×", 11)

    ratio, ours, _ = against(partial(exact_odds, PARTY), partial(icepool_odds, PARTY), 9)
    yield Row("Exact odds, against icepool's", ratio, "×", 1 / 20, f"{ours * 1e3:.2f} ms; {1 / ratio:.0f} times faster")
    ratio, ours, _ = against(partial(_solve_largest_harvest, largest_harvest()), one_batch, 3)
    yield Row("The largest Harvest series, solved", ours, "s", 1, f"{ratio:.2f} batches")

    ten_million = "simulate", CHECKS / "party.toml", "--battles", 10_000_000, "--json"
    alone, peak = command(*ten_million, "--cores", 1)
    yield Row("10,000,000 battles on one core: peak memory", peak, "MB", 400, f"{alone:.1f} s")
    together = command(*ten_million)[0]
    yield Row(f"The same on all {os.cpu_count()} cores: speed-up", alone / together, "×", aside=f"{together:.1f} s")
