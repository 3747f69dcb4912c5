from itertools import count

import warcouncil as wc
from benchmarks.engine import one_batch
from benchmarks.measuring import Row, against
from tests.samples import PARTY
from warcouncil.analysis.what_if.sensitivity import odds_map, sensitivity


def _levers_and_map():
    sensitivity(PARTY)
    odds_map(PARTY, "bonus", "allies.terrain")  # 11 by 11, the largest


def _explorer_row(name):
    explorer, values = wc.explore(name), count(1)

    def slide():  # to a new scenario each time, so that no answer is known
        explorer.controls["allies.size"].value = 200 + next(values)

    explorer.wait()
    ratio, taken, _ = against(slide, one_batch, 9)
    return Row(
        f"A slider in Jupyter to the exact odds of {name}, against a batch", ratio, "×", 0.2, f"{taken * 1e3:.0f} ms"
    )


def measure():
    yield from map(_explorer_row, ("last-stand", "the-crossing"))
    for what, work, most in (
        ("The four engagement levels compared", lambda: wc.risk(PARTY, "Pip"), 2),
        ("The plan search", lambda: wc.best_plan(PARTY, "Pip"), 12),
        ("Exact sensitivity and a heat map", _levers_and_map, 0.6),
    ):
        ratio, taken, _ = against(work, one_batch, 5)
        yield Row(f"{what}, against a batch", ratio, "×", most, f"{taken:.2f} s")
