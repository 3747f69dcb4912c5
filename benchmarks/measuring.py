import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

import psutil


class Row(NamedTuple):
    what: str
    value: float
    unit: str
    most: float | None = None
    aside: str = ""

    @property
    def met(self):
        return self.most is None or self.value <= self.most


def megabytes_of(server):
    """The resident memory of a server and its workers."""
    process = psutil.Process(server.pid)
    return sum(each.memory_info().rss for each in (process, *process.children())) / 1e6


def memory_rows(megabytes, seconds):
    """From a server's memory, sampled evenly through a run of so many seconds. Its first fifth fills the caches."""
    fifth = len(megabytes) // 5
    early, late = median(megabytes[fifth : 2 * fifth]), median(megabytes[-fifth:])
    what = f"Memory in the last fifth of {seconds / 60:g} minutes, against the second"
    yield Row(what, late / early, "×", 1.1, f"{early:.0f} MB, then {late:.0f} MB")
    yield Row("The peak memory of the server and its workers", max(megabytes), "MB", 700)


def in_batches(what, taken, batch, most, aside=""):
    """A row for so many seconds `taken`, where a batch takes `batch`."""
    return Row(what, taken / batch, "×", most, f"{taken * 1e3:,.0f} ms against {batch * 1e3:.0f} ms{aside}")


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def usual_seconds(work, rounds=5):
    work()
    return median(seconds(work) for _ in range(rounds))


def against(work, yardstick, rounds):
    """The median ratio, and both median times. They take turns, so a busy spell slows both alike."""
    work(), yardstick()
    pairs = [(seconds(work), seconds(yardstick)) for _ in range(rounds)]
    return median(a / b for a, b in pairs), *map(median, zip(*pairs, strict=True))


# A process's peak is inherited across a fork, so a small parent starts the one that is measured.
_PEAK = """import resource, subprocess, sys
assert subprocess.run(sys.argv[1:], capture_output=True).returncode == {code}
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def command(*args, code=0):
    """The seconds that `warcouncil` takes with these arguments, and the megabytes of its largest process."""
    began, line = time.perf_counter(), [sys.executable, "-m", "warcouncil.cli", *map(str, args)]
    peak = subprocess.check_output([sys.executable, "-c", _PEAK.format(code=code), *line])
    return time.perf_counter() - began, int(peak) / (1e6 if sys.platform == "darwin" else 1e3)
