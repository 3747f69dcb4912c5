"""Twenty sessions each edit the-crossing every 3 s, while another runs 1,000,000 battles over and over."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.engine import one_batch
from benchmarks.measuring import Row, in_batches, megabytes_of, memory_rows, usual_seconds
from benchmarks.tab import Tab
from tests.browser.harness import serving

SECONDS = float(os.environ.get("CROWD_MINUTES", 10)) * 60
EDITORS, PAUSE = 20, 3
LEVELS = "Reserves", "Disengaged", "Engaged", "Heavy"


class Edits(NamedTuple):
    redraws: list[float]  # seconds
    last_edit: float  # by the clock, as is had_figures
    had_figures: float
    errors: int


def _edits_of_armies(tab, dice):
    while True:
        label, most = dice.choice([("Terrain", 20), ("Fortifications", 20), ("Break point", 10)])
        # On both sides, as a lopsided battle is short and so cheap to sample.
        yield tab.slide(label, dice.randint(2, most), on_both_sides=label != "Break point")


def _edits_of_heroes(tab, dice):
    levels = {label: "Engaged" for label in tab.widgets if label.startswith("Engagement of ")}
    while True:
        label = dice.choice(list(levels))
        levels[label] = dice.choice([each for each in LEVELS if each != levels[label]])
        yield tab.choose(label, levels[label])


def _editor(server, place, until):
    """One in five is on Heroes. Each has a seed of their own and few edits repeat, so hardly an answer is shared."""
    page, edits_of = ("heroes", _edits_of_heroes) if place % 5 == 0 else ("armies", _edits_of_armies)
    time.sleep(PAUSE * place / EDITORS)
    with closing(Tab(server, page, seed=place)) as tab:
        tab.store_nothing()
        edits, redraws = edits_of(tab, random.Random(place)), []
        while True:
            began = time.monotonic()
            redraws.append(next(edits))
            if began + PAUSE > until:
                assert tab.figures()
                return Edits(redraws, began, time.monotonic(), tab.errors)
            tab.figures(began + PAUSE - time.monotonic())
            time.sleep(max(began + PAUSE - time.monotonic(), 0))


def _runner(server, until):
    with closing(Tab(server, "batch", battles=1_000_000)) as tab:
        tab.store_nothing()
        times = []
        for seed in count(2):
            began = time.monotonic()
            tab.press("Run 1,000,000 battles")
            assert tab.figures(600)
            times.append(time.monotonic() - began)
            if time.monotonic() > until:
                return times, tab.errors
            tab.type("Seed", seed)
    raise AssertionError


def _second_visitor(server):
    """Whether anything is sampled for the second to open each page of a bundled battle."""
    pages = "", "armies", "heroes", "plot", "house-rules", "battle", "batch", "risk", "what-if", "table"
    waiting = 0
    for page in pages:
        with closing(Tab(server, page)) as first:
            first.store_nothing()
            assert first.figures()
        with closing(Tab(server, page)) as second:
            second.store_nothing()
            waiting += second.is_waiting
    return Row(f"Pages of {len(pages)} that sample for a second visitor", waiting, "", 0)


def measure():
    with serving() as server, ThreadPoolExecutor(EDITORS + 1) as pool:
        yield _second_visitor(server)
        before = usual_seconds(one_batch)
        until, memory = time.monotonic() + SECONDS, []
        runner = pool.submit(_runner, server, until)
        editors = [pool.submit(_editor, server, place, until) for place in range(EDITORS)]
        while time.monotonic() < until:
            memory.append(megabytes_of(server))
            time.sleep(1)
        results, (runs, errors) = [editor.result() for editor in editors], runner.result()
        errors += sum(each.errors for each in results) + server.output().count("Traceback")
    batch = (before + usual_seconds(one_batch)) / 2
    redraws = [taken for each in results for taken in each.redraws]
    what = f"Errors in {len(redraws):,} edits and {len(runs)} runs of a million"
    yield Row(what, errors, "", 0, f"a run took {median(runs):.1f} s")
    slow, aside = quantiles(redraws, n=20)[-1], f"; the median {median(redraws) * 1e3:.0f} ms"
    yield in_batches("The 95th percentile to the odds and the estimate, in batches", slow, batch, 1, aside)
    drained = max(each.had_figures for each in results) - max(each.last_edit for each in results)
    yield in_batches("From the last edit until all have their figures, in batches", drained, batch, 15)
    yield from memory_rows(memory, SECONDS)
