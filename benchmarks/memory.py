"""Eighteen sessions keep asking for the heaviest figures, six of them for 1,000,000 battles. It must all fit 1 GB."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, product

import warcouncil as wc
from benchmarks.measuring import Row, megabytes_of
from benchmarks.tab import Tab
from tests.browser.harness import serving
from tests.samples import largest_battle
from warcouncil.files.links.addresses import to_token

SECONDS = 180
MILLION = "a million"


def _visitor(server, page, scenario, first_seed, until):
    """How many pages had all their figures. Each has a seed of its own, so no answer is shared."""
    query = {"page": "batch", "battles": 1_000_000} if page == MILLION else {"page": page}
    for done in count():
        with closing(Tab(server, s=to_token(scenario), seed=first_seed + done, **query)) as tab:
            tab.store_nothing()
            if page == MILLION:
                tab.press("Run 1,000,000 battles")
            if not tab.figures(max(until - time.monotonic(), 0)) or time.monotonic() > until:
                return done
    raise AssertionError


def measure():
    scenarios = largest_battle(), wc.load("the-siege"), wc.load("the-crossing")
    visits = list(product([MILLION, MILLION, "risk", "what-if", "batch", "plot"], scenarios))
    with serving() as server, ThreadPoolExecutor(len(visits)) as pool:
        until, peak = time.monotonic() + SECONDS, 0
        visitors = [pool.submit(_visitor, server, *visit, 1000 * place, until) for place, visit in enumerate(visits)]
        while time.monotonic() < until:
            peak = max(peak, megabytes_of(server))
            time.sleep(0.1)
        pages = sum(visitor.result() for visitor in visitors)
    yield Row("The peak memory under the heaviest work", peak, "MB", 1000, f"{pages} pages had their figures")
