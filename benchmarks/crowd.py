"""Twenty sessions each edit every 3 s, while another runs 1,000,000 battles over and over."""

import os
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from statistics import median, quantiles

from benchmarks.measuring import Row, memory_growth
from benchmarks.tab import Tab
from tests.browser.harness import serving

SECONDS = float(os.environ.get("CROWD_MINUTES", 10)) * 60


def _editor(server, place, until):
    """One in five is on Heroes, where each edit plays a fresh batch. Few edits repeat, so caches stay full."""
    dice, times = random.Random(place), []
    page, sliders = (
        ("heroes", {"Damage die": 20})
        if place % 5 == 0
        else ("armies", {"Terrain": 20, "Fortifications": 20, "Break point": 10})
    )
    time.sleep(3 * place / 20)
    with closing(Tab(server, page, seed=place)) as tab:
        while time.monotonic() < until:
            label, most = dice.choice(list(sliders.items()))
            times.append(tab.slide(label, dice.randint(2, most)))
            time.sleep(max(3 - times[-1], 0))
        return times, tab.errors


def _runner(server, until):
    with closing(Tab(server, "batch", battles=1_000_000)) as tab:
        times = []
        for seed in count(2):
            times.append(tab.press("Run 1,000,000 battles"))
            if time.monotonic() > until:
                return times, tab.errors
            tab.type("Seed", seed)
    raise AssertionError


def measure():
    with serving() as server, ThreadPoolExecutor(21) as pool:
        Tab(server, "heroes").close()  # the first page imports the libraries
        until, memory = time.monotonic() + SECONDS, []
        runner = pool.submit(_runner, server, until)
        editors = [pool.submit(_editor, server, place, until) for place in range(20)]
        while time.monotonic() < until:
            memory.append(int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])) / 1e3)
            time.sleep(1)
        results, (batches, errors) = [editor.result() for editor in editors], runner.result()
        errors += sum(errors for _, errors in results) + server.output().count("Traceback")
    times = [taken for own, _ in results for taken in own]
    yield Row(
        f"Errors in {len(times):,} edits and {len(batches)} batches",
        errors,
        "",
        0,
        f"a batch took {median(batches):.1f} s",
    )
    yield Row("The 95th percentile rerun", quantiles(times, n=20)[-1], "s", 1, f"the median {median(times):.2f} s")
    yield memory_growth(memory, SECONDS)
