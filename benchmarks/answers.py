import warcouncil as wc
from benchmarks.engine import one_batch
from benchmarks.measuring import Row, against
from tests.samples import PARTY
from warcouncil.analysis.what_if.sensitivity import odds_map, sensitivity


def _levers_and_map():
    sensitivity(PARTY)
    odds_map(PARTY, "bonus", "allies.terrain")  # 11 by 11, the largest


def measure():
    for what, work, most in (
        ("The four engagement levels compared", lambda: wc.risk(PARTY, "Pip"), 1),
        ("The plan search", lambda: wc.best_plan(PARTY, "Pip"), 6),
        ("Exact sensitivity and a heat map", _levers_and_map, 0.3),
    ):
        ratio, taken, _ = against(work, one_batch, 5)
        yield Row(what, taken, "s", most, f"{ratio:.2f} batches of 200,000")
