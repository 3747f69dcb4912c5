import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

import warcouncil as wc
from benchmarks.measuring import Row, against, command
from tests.rules.outside import icepool_odds
from tests.samples import CHECKS, PARTY, battle, largest_harvest
from warcouncil.analysis.batch.summary import summarise
from warcouncil.meter import BATCH, listening
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.rules.harvest import exact as harvest

BATTLES = 200_000
GOAL, GUARD = 6, 8.5  # a batch against its bare dice; the ratio varies so with the processor that only the guard fails
BASELINE = "f7ce657"  # no batch may be slower than this commit's
NO_HEALERS = "98e0754"  # the last commit without the damage scale, healing and lives
CROSSING = wc.load("the-crossing")
SIEGE = wc.load(CHECKS / "plot_siege.toml")
one_batch = partial(summarise, PARTY, BATTLES, 1)
with_idle_event = partial(summarise, wc.change(PARTY, events=[{"name": "Never", "when": {"turn": 100}}]), BATTLES, 1)


def _cost_of_a_hero_turn(scenario):
    """In this scenario's batch, against one in the party's."""
    batch = partial(summarise, scenario, BATTLES, 1)
    ours, theirs = (len(each.scenario.heroes) * each.mean_turns.value for each in (batch(), one_batch()))
    return against(batch, one_batch, 9)[0] * theirs / ours


def _tangled():
    """As many events as are allowed, which can happen in nearly any order."""
    stubborn = {"break_point": 10}
    leads = [{"turn": 1 + 3 * n, "track_at_least": n % 7 - 3, "track_at_most": n % 7 - 3} for n in range(20)]
    events = [{"name": str(n), "when": when, "allies": {"roll": (-1) ** n}} for n, when in enumerate(leads)]
    return battle(allies=stubborn, enemy=stubborn, events=events)


def _party_of(count):
    heroes = [PARTY.heroes[(n + n // 4) % 4].model_dump() | {"name": str(n)} for n in range(count)]
    return wc.change(PARTY, heroes=heroes)


def _party_at(level):
    heroes = [wc.hero(each, level) for each in ("Fighter", "Cleric", "Rogue", "Wizard", "Paladin")]
    return battle(chart="heroic", heroes=heroes)


def _solve_largest_harvest(scenario):
    harvest._pool_successes.cache_clear()
    harvest._pool_tolls.cache_clear()
    wc.odds(scenario)


_BATCH_FOR_EACH_LINE = f"""import sys, warcouncil
from importlib import import_module
summarise = import_module(sys.argv[2]).summarise
party = warcouncil.load(sys.argv[1])
for _ in sys.stdin:
    print(summarise(party, {BATTLES}, 1).battles, flush=True)"""


@contextmanager
def _batches_at(commit, module):
    """Gives a function that plays a batch in another process, with this module of this commit or, for None, today's."""
    with tempfile.TemporaryDirectory() as folder:
        for tree, place in {"engine": "warcouncil/", "scenarios": "warcouncil/scenarios/"}.items() if commit else ():
            archive = ["git", "archive", f"--prefix={place}", f"{commit}:{tree}"]
            files = subprocess.check_output(archive, cwd=Path(__file__).parents[1])
            subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)
        # -c imports from `cwd` first.
        line = [sys.executable, "-c", _BATCH_FOR_EACH_LINE, CHECKS / "party.toml", module]
        with subprocess.Popen(line, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

            def batch():
                print(file=process.stdin, flush=True)
                assert int(process.stdout.readline()) == BATTLES

            yield batch


def _meters_worst_error():
    """The factor by which counted work is furthest from the time taken, and for which work."""
    modifiers = {"modifiers": [{"label": str(n), "value": (-1) ** n} for n in range(30)]}
    twenty = _party_of(20)
    scenarios = {
        "the Crossing": CROSSING,
        "20 heroes": twenty,
        "groups": wc.change(twenty, heroes=[h.model_dump() | {"group": h.name[-1]} for h in twenty.heroes]),
        "60 modifiers": wc.change(PARTY, allies=modifiers, enemy=modifiers),
        "20 events": _tangled(),
    }
    works = {
        f"{n:,} of {name}": partial(summarise, each, n, 1) for name, each in scenarios.items() for n in (30, 20_000)
    }
    works |= {f"exact odds of {name}": partial(exact_odds, scenarios[name]) for name in ("the Crossing", "20 events")}
    errors = {}
    for what, work in works.items():
        counted = []
        with listening(counted.append):
            work()
        ratio = sum(counted) / BATCH / against(work, one_batch, 3)[0]
        errors[what] = max(ratio, 1 / ratio)
    return max(errors.values()), max(errors, key=errors.get)


def measure():
    with _batches_at(None, summarise.__module__) as today, _batches_at(BASELINE, "warcouncil.analysis.summary") as then:
        ratio, ours, theirs = against(today, then, 15)
    yield Row(f"A batch, against {BASELINE}'s", ratio, "×", 1, f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms")
    with _batches_at(None, summarise.__module__) as today, _batches_at(NO_HEALERS, summarise.__module__) as then:
        ratio = against(today, then, 41)[0]
    yield Row(f"A batch with no damage scale, healing or lives, against {NO_HEALERS}'s", ratio, "×", 1.03)
    ratio, ours, _ = against(partial(summarise, CROSSING, 20_000, 1), one_batch, 9)
    yield Row("20,000 battles of the Crossing, against a batch", ratio, "×", 0.55, f"{ours * 1e3:.0f} ms")
    ratio, ours, _ = against(partial(exact_odds, CROSSING), one_batch, 9)
    yield Row("The Crossing's exact odds, against a batch", ratio, "×", 0.03, f"{ours * 1e3:.1f} ms")
    ratio, ours, _ = against(partial(wc.fit, _party_at(13)), one_batch, 5)
    yield Row("Fitting a battle to five 13th-level heroes, against a batch", ratio, "×", 5, f"{ours * 1e3:.0f} ms")
    error, what = _meters_worst_error()
    yield Row("Counted work against time taken, at its worst", error, "×", 1.6, what)

    dice = partial(np.random.default_rng(1).integers, 1, 21, 15_000_000)
    ratio, ours, numpys = against(one_batch, dice, 21)
    goal = f"the goal of {GOAL} is {'met' if ratio <= GOAL else 'not met'}"
    aside = f"{goal}; {ours * 1e3:.0f} ms against {numpys * 1e3:.0f} ms; {BATTLES / ours:,.0f} a second"
    yield Row("200,000 battles, against 15 million d20 from NumPy", ratio, "×", GUARD, aside)
    yield Row("A hero-turn with a plot and Deeds, against one without", _cost_of_a_hero_turn(SIEGE), "×", 1.3)
    yield Row(
        "A batch with an event that never happens, against none", against(with_idle_event, one_batch, 9)[0], "×", 1.1
    )
    yield Row("Ten times the battles", against(partial(summarise, PARTY, 10 * BATTLES, 1), one_batch, 5)[0], "×", 11)
    many, few = (partial(summarise, _party_of(count), BATTLES, 1) for count in (20, 2))
    yield Row("Ten times the heroes", against(many, few, 5)[0], "×", 11)

    ratio, ours, _ = against(partial(exact_odds, PARTY), partial(icepool_odds, PARTY), 9)
    yield Row("Exact odds, against icepool's", ratio, "×", 1 / 20, f"{ours * 1e3:.2f} ms; {1 / ratio:.0f} times faster")
    ratio, ours, _ = against(partial(exact_odds, _tangled()), one_batch, 3)
    yield Row("The odds of a plot too tangled to solve, against a batch", ratio, "×", 2, f"{ours * 1e3:.0f} ms")
    ratio, ours, _ = against(partial(_solve_largest_harvest, largest_harvest()), one_batch, 3)
    yield Row("The largest Harvest series, against a batch", ratio, "×", 1, f"{ours * 1e3:.0f} ms")

    ten_million = "simulate", CHECKS / "party.toml", "--battles", 10_000_000, "--json"
    alone, peak = command(*ten_million, "--cores", 1)
    yield Row("10,000,000 battles on one core: peak memory", peak, "MB", 400, f"{alone:.1f} s")
    together = command(*ten_million)[0]
    yield Row(f"The same on all {os.cpu_count()} cores: speed-up", alone / together, "×", aside=f"{together:.1f} s")
