"""The program that a worker process runs. It plays one slice of a job at a time, as the server tells it to.

Each job has a thread, only so that it can be paused in the middle: the server never lets two run at once.
"""

import logging
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from warcouncil.errors import WarCouncilError
from warcouncil.meter import BATCH, listening
from warcouncil.server.workers.memory import Memory
from warcouncil.server.workers.messages import Begin, Drop, Ended, GoOn, Paused, Report

SLICE = BATCH  # the work between two pauses, which is enough for most questions
_ENOUGH_TO_JUDGE = 0.04  # the share of a job from which its whole cost can be foreseen


class _DroppedError(Exception):
    """Nobody is waiting for the answer any more."""


class _Run:
    def __init__(self, order: Begin, send: Callable[[Report], None], memory: Memory) -> None:
        self._order, self._send, self._memory = order, send, memory
        self._may_go_on = threading.Semaphore(0)
        self._is_dropped = self._keeps_the_worker = False
        self._done, self._pause_at = 0.0, float(SLICE)
        self._progress, self._foreseen = 0.0, 0.0

    def go_on(self) -> None:
        self._may_go_on.release()

    def drop(self) -> None:
        self._is_dropped = True
        self._may_go_on.release()

    def play(self) -> None:
        """Does the whole job, with its pauses, and reports how it ended."""
        job, work, inputs = self._order
        try:
            with listening(self._spend):
                ended = Ended(job, pickle.dumps(work(*inputs, self._note_progress)))
        except _DroppedError:
            ended = Ended(job)
        except WarCouncilError as error:
            ended = Ended(job, error=str(error))
        except Exception:
            logging.exception("A question could not be answered")
            ended = Ended(job, error="These figures could not be worked out, through a fault in War Council.")
        self._memory.give_back(always=self._done > SLICE)
        self._send(ended)

    def _note_progress(self, progress: float) -> None:
        self._progress = progress
        if progress >= _ENOUGH_TO_JUDGE:
            self._foreseen = self._done / progress
        if self._keeps_the_worker:  # a piece has ended, and its battles are let go
            self._memory.give_back()
            self._pause(keeps_the_worker=False)

    def _spend(self, work: float) -> None:
        if self._done >= self._pause_at or self._is_dropped:
            self._memory.give_back()
            self._pause(keeps_the_worker=self._memory.is_short)
        self._done += work

    def _pause(self, *, keeps_the_worker: bool) -> None:
        """Reports, and waits to be told to go on. Raises if the job is dropped."""
        self._keeps_the_worker = keeps_the_worker
        if not self._is_dropped:
            expected = max(self._done, self._foreseen)
            self._send(Paused(self._order.job, self._progress, expected, keeps_the_worker))
            self._may_go_on.acquire()
            self._pause_at = self._done + SLICE
        if self._is_dropped:
            raise _DroppedError


def main() -> None:
    """Follows the orders on standard input. That closes however the server ends, and then this ends too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(19)  # drawing a page comes before sampling
    reports, sys.stdout = sys.stdout.buffer, sys.stderr
    runs: dict[int, _Run] = {}
    sending = threading.Lock()

    def send(report: Report) -> None:
        if isinstance(report, Ended):
            del runs[report.job]
        with sending, suppress(OSError):  # the server has gone, as the loop below is about to find
            reports.write(pickle.dumps(report))
            reports.flush()

    import warcouncil.analysis.answers
    import warcouncil.table.view  # noqa: F401 (loaded now, so that the first question need not wait for them)

    memory = Memory()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            match pickle.load(sys.stdin.buffer):
                case Begin(job) as order:
                    runs[job] = _Run(order, send, memory)
                    threading.Thread(target=runs[job].play, daemon=True).start()
                case GoOn(job) if run := runs.get(job):
                    run.go_on()
                case Drop(job) if run := runs.get(job):
                    run.drop()
    os._exit(0)


if __name__ == "__main__":
    main()
