"""Shares the worker processes among everyone who is waiting for an answer.

A question is one job however many visitors ask it. Jobs run a slice at a time, and the visitors take turns, so a long
run delays a quick one by a slice, or by one piece of its battles if that fills the worker's memory. A job stops once
nobody is waiting for it, or once it outgrows its limit.
"""

import os
import threading
import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from math import inf
from typing import Any

from cachetools import TTLCache

from warcouncil.analysis.batch.cores import every_core
from warcouncil.analysis.question import Question, keep, recall
from warcouncil.errors import within
from warcouncil.meter import BATCH
from warcouncil.server.workers.messages import Begin, Drop, Ended, GoOn, Paused, Report
from warcouncil.server.workers.process import WorkerProcess

# The most work, in hero-turns, that a question may take.
GLANCE = 3 * BATCH  # one batch or forecast
PAGE = 22 * BATCH  # all that a page asks for, unless a button is pressed
NO_LIMIT = inf
PATIENCE = 3  # seconds for which a silent visitor still counts as waiting
_USUAL_WORKERS = 2  # each takes up to 350 MB, and a small host may show many cores
_MOST_JOBS, _MOST_UNLIMITED = 6, 2  # begun in one worker: a paused job keeps its memory
_MOST_DEATHS = 2  # of workers while running one job, after which it is taken for the cause
_DIED = "These figures could not be worked out: the process that was doing so stopped. Memory may have run out."
_numbers = count()


@dataclass(eq=False)
class Job:
    """The working out of one question."""

    question: Question[Any]
    limit: float  # the most work that any of its visitors allows, in hero-turns
    answer: bytes | None = None  # for `Question.read`
    error: str = ""
    expected_work: float = 0
    progress: float = 0
    worker: WorkerProcess | None = None  # where it has begun
    keeps_the_worker: bool = False  # as of its last pause
    deaths: int = 0
    number: int = field(default_factory=lambda: next(_numbers))

    @property
    def is_too_big(self) -> bool:
        return self.answer is None and self.expected_work >= self.limit

    @property
    def is_over(self) -> bool:
        return self.answer is not None or bool(self.error) or self.is_too_big


@dataclass
class _Visitor:
    jobs: list[Job]
    last_heard: float


class Pool:
    def __init__(self, size: int) -> None:
        self.begun = 0  # how many jobs have been sent to a worker
        self._size = size
        self._changed = threading.Condition()
        self._visitors: dict[Hashable, _Visitor] = {}  # whoever's turn is next comes first
        self._jobs: dict[str, Job] = {}  # by the question's key, until they are over
        # What stopped each recent job that gave no answer, so that the next redraw does not try it again.
        self._failures: TTLCache[str, tuple[str, float]] = TTLCache(2000, ttl=120)
        self._running: dict[WorkerProcess, int | None] = {}  # the number of the job whose slice each is playing
        with self._changed:
            self._dispatch()

    def job_for(self, question: Question[Any], limit: float) -> Job:
        """The job that answers the question. It may be over already; if not, it runs only while it is waited for."""
        with self._changed:
            job = self._jobs.get(question.key)
            if job:
                job.limit = max(job.limit, limit)
                return job
            error, expected_work = self._failures.get(question.key, ("", 0))
            return Job(question, limit, recall(question.key), error, expected_work)

    def wait_for(self, visitor: Hashable, jobs: Sequence[Job], seconds: float = 0) -> list[Job]:
        """Makes these the visitor's jobs, in place of any others, and waits until one is over or the time is up.

        It returns the jobs to hold from now on, since another visitor may have begun the same one first. Call it
        again within PATIENCE seconds to go on counting as waiting.
        """
        with self._changed:
            jobs = [job if job.is_over else self.job_for(job.question, job.limit) for job in jobs]
            wanted = [self._jobs.setdefault(job.question.key, job) for job in jobs if not job.is_over]
            self._visitors[visitor] = _Visitor(wanted, time.monotonic())
            self._dispatch()
            self._changed.wait_for(lambda: any(job.is_over for job in jobs), seconds)
            return jobs

    def close(self) -> None:
        """Ends the workers. They also end by themselves when this process does."""
        with self._changed:
            self._size = 0
            for worker in self._running:
                worker.stop()

    def _hear(self, worker: WorkerProcess, report: Report | None) -> None:
        if report is None:
            self._replace(worker)
            return
        with self._changed:
            if self._running[worker] == report.job:
                self._running[worker] = None
            if job := next((job for job in self._jobs.values() if job.number == report.job), None):
                self._update(job, report)
            self._dispatch()

    def _update(self, job: Job, report: Report) -> None:
        match report:
            case Paused():
                job.progress, job.expected_work = report.progress, report.expected_work
                job.keeps_the_worker = report.keeps_the_worker
            case Ended():
                job.answer, job.error, job.worker = report.answer, report.error, None
        if job.answer is not None:
            keep(job.question.key, job.answer)
        elif job.is_over:
            self._failures[job.question.key] = job.error, job.expected_work
        if job.is_over:
            self._changed.notify_all()

    def _replace(self, worker: WorkerProcess) -> None:
        """Gives a dead worker's jobs to the others, and starts a new one."""
        time.sleep(0.2)  # or one that cannot start would be tried without a pause
        with self._changed:
            was_running = self._running.pop(worker)
            for job in [job for job in self._jobs.values() if job.worker is worker]:
                job.worker, job.keeps_the_worker = None, False
                job.deaths += job.number == was_running
                if job.deaths >= _MOST_DEATHS:
                    self._update(job, Ended(job.number, error=_DIED))
            self._dispatch()

    def _dispatch(self) -> None:
        """Stops what is no longer wanted, and gives each idle worker a slice of the next visitor's work."""
        self._drop_unwanted()
        while len(self._running) < self._size:
            self._running[WorkerProcess(self._hear)] = None
        idle = [worker for worker, job in self._running.items() if job is None]
        # A paused job can go on only where it began, so a new one goes first to a worker that has none.
        for worker in sorted(idle, key=lambda worker: len(self._jobs_in(worker))):
            if job := self._next_job(worker):
                self._running[worker] = job.number
                if job.worker:
                    worker.send(GoOn(job.number))
                else:
                    job.worker = worker
                    self.begun += 1
                    worker.send(Begin(job.number, job.question.work, job.question.inputs))

    def _drop_unwanted(self) -> None:
        for visitor, waiting in list(self._visitors.items()):
            waiting.jobs = [job for job in waiting.jobs if not job.is_over]
            if not waiting.jobs or waiting.last_heard < time.monotonic() - PATIENCE:
                del self._visitors[visitor]
        wanted = {job for waiting in self._visitors.values() for job in waiting.jobs}
        for key, job in list(self._jobs.items()):
            if job not in wanted:
                del self._jobs[key]
                if job.worker:
                    job.worker.send(Drop(job.number))

    def _jobs_in(self, worker: WorkerProcess) -> list[Job]:
        return [job for job in self._jobs.values() if job.worker is worker]

    def _next_job(self, worker: WorkerProcess) -> Job | None:
        """The first job that this worker can play, of the visitor who has waited longest. They then go to the back."""
        begun = self._jobs_in(worker)
        unlimited = sum(job.limit == NO_LIMIT for job in begun)

        def can_play(job: Job) -> bool:
            if keeper := next((each for each in begun if each.keeps_the_worker), None):
                return job is keeper
            if job.worker:
                return job.worker is worker
            return len(begun) < _MOST_JOBS and (job.limit < NO_LIMIT or unlimited < _MOST_UNLIMITED)

        for visitor, waiting in self._visitors.items():
            if job := next(filter(can_play, waiting.jobs), None):
                self._visitors[visitor] = self._visitors.pop(visitor)
                return job
        return None


_starting = threading.Lock()


def pool() -> Pool:
    """This server's own, which starts its workers when it is first wanted. WARCOUNCIL_WORKERS says how many."""
    with _starting:
        return _pool()


@cache
def _pool() -> Pool:
    stated = os.environ.get("WARCOUNCIL_WORKERS", "").strip()
    if not stated:
        return Pool(min(every_core(), _USUAL_WORKERS))
    return Pool(within("WARCOUNCIL_WORKERS", int(stated) if stated.isdecimal() else 0, 1, 64))
