"""The pool of worker processes: who gets a turn, what stops, and what happens when a process dies."""

import os
import platform
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

import warcouncil as wc
from tests.samples import PARTY
from tests.server import jobs
from warcouncil.analysis import answers
from warcouncil.analysis.question import Question
from warcouncil.meter import BATCH
from warcouncil.server.workers import pool as pools
from warcouncil.server.workers.pool import NO_LIMIT, PAGE, Pool


@pytest.fixture(scope="module")
def pool():
    """One worker, as on one core. However slow the machine, a visitor is not taken to have gone."""
    with closing(Pool(1)) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(pools, "PATIENCE", 600)
        yield pool


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def ask(pool, visitor, question, limit):
    return pool.wait_for(visitor, [pool.job_for(question, limit)])[0]


def finished(pool, visitor, question, limit=PAGE):
    job = ask(pool, visitor, question, limit)
    until(lambda: pool.wait_for(visitor, [job], 0.1)[0].is_over)
    return job


def has_stopped(pool, beat):
    """Whether the endless job has no more slices, while other jobs have theirs."""
    finished(pool, "witness", Question(jobs.echo, (beat, 1)))
    before = beat.read_bytes()
    finished(pool, "witness", Question(jobs.steady, 5, beat.with_suffix(".log")))
    return beat.read_bytes() == before


def pids(pool):
    with pool._changed:
        return [worker.pid for worker in pool._running]


def test_a_worker_gives_the_answer_that_python_does_and_two_visitors_share_it(pool):
    question, begun = answers.batch(PARTY, 4321, 300), pool.begun
    first = ask(pool, "one", question, PAGE)
    assert finished(pool, "other", answers.batch(PARTY, 4321, 300)) is first
    assert question.read(first.answer).heroes == question.work_out().heroes
    assert (ask(pool, "late", question, PAGE).is_over, pool.begun) == (True, begun + 1)


def test_an_endless_run_holds_up_nobody_and_a_newer_request_replaces_it(pool, tmp_path):
    beat = tmp_path / "beat"
    ask(pool, "runner", Question(jobs.endless, beat), NO_LIMIT)
    until(beat.exists)
    quick = Question(jobs.echo, tmp_path)
    assert quick.read(finished(pool, "editor", quick).answer) == tmp_path
    assert not has_stopped(pool, beat)
    pool.wait_for("runner", [])
    assert has_stopped(pool, beat)


def test_work_stops_when_its_visitor_has_gone(pool, tmp_path, monkeypatch):
    beat = tmp_path / "beat"
    ask(pool, "leaver", Question(jobs.endless, beat), NO_LIMIT)
    until(beat.exists)
    with monkeypatch.context() as patch:
        patch.setattr(pools, "PATIENCE", 0)
        pool.wait_for("witness", [])
    assert has_stopped(pool, beat)


def test_a_job_that_will_pass_its_limit_stops_early_and_runs_once_that_is_lifted(pool, tmp_path):
    log = tmp_path / "log"
    question = Question(jobs.steady, 20, log)
    assert (finished(pool, "gm", question, 10 * BATCH).is_too_big, log.read_text()) == (True, "1")
    begun = pool.begun
    assert (ask(pool, "another", question, 10 * BATCH).is_too_big, pool.begun) == (True, begun)
    assert question.read(finished(pool, "gm", question, NO_LIMIT).answer) == 20


def test_a_job_that_reports_no_progress_stops_at_its_limit(pool, tmp_path):
    beat = tmp_path / "beat"
    assert finished(pool, "gm", Question(jobs.endless, beat), 3 * BATCH).is_too_big
    assert len(beat.read_bytes()) <= 4


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked for the memory")
def test_a_worker_gives_back_the_memory_of_a_wide_batch(pool):
    crossing = wc.load("the-crossing")
    finished(pool, "gm", answers.batch(crossing, 41, 1000))
    worker = psutil.Process(*pids(pool))
    before = worker.memory_info().rss
    assert finished(pool, "gm", answers.batch(crossing, 41, 250_000), NO_LIMIT).answer
    assert worker.memory_info().rss - before < 30e6


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a worker its memory")
def test_jobs_that_hold_much_memory_take_turns_by_whole_pieces(pool, tmp_path):
    log = tmp_path / "log"
    both = [ask(pool, name, Question(jobs.wide, name, log), NO_LIMIT) for name in "ab"]
    until(lambda: all(job.worker for job in both))
    log.touch()
    until(lambda: all(job.is_over for job in both))
    assert log.read_text() in ("aaaabbbb" * 3, "bbbbaaaa" * 3)


def test_a_refusal_comes_back_in_its_own_words(pool):
    assert finished(pool, "gm", Question(jobs.refused)).error == "There are no heroes."


def test_a_worker_that_dies_is_replaced_and_its_job_is_finished(pool, tmp_path):
    question, (first,) = Question(jobs.once_there_is, tmp_path / "go"), pids(pool)
    job = ask(pool, "gm", question, NO_LIMIT)
    until(lambda: pool.wait_for("gm", [job], 0.01)[0].expected_work)
    os.kill(first, signal.SIGKILL)
    (tmp_path / "go").touch()
    assert [question.read(finished(pool, "gm", question, NO_LIMIT).answer)] == pids(pool) != [first]


def test_a_job_that_kills_its_workers_is_given_up(pool):
    assert "stopped" in finished(pool, "gm", Question(jobs.fatal)).error
    assert finished(pool, "gm", Question(jobs.echo, "after a death")).answer


def test_no_worker_outlives_a_server_that_is_killed_in_mid_job(tmp_path):
    script = """import pathlib, sys, time
from tests.server import jobs
from warcouncil.analysis.question import Question
from warcouncil.server.workers.pool import Pool
pool = Pool(1)
job = pool.job_for(Question(jobs.endless, pathlib.Path(sys.argv[1])), float("inf"))
while True:
    pool.wait_for("gm", [job], 1)"""
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "beat"]) as server:
        try:
            until((tmp_path / "beat").exists)
            (worker,) = psutil.Process(server.pid).children()
        finally:
            server.kill()

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert until(has_ended)
