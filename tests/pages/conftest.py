from threading import current_thread, main_thread

import pytest

from tests.pages.app import Tab
from warcouncil.server.workers.pool import pool


@pytest.fixture
def app(monkeypatch):
    """A tab whose pages set no worker going by themselves, so a test pays only for the figures that it looks at."""
    wait_for = pool().wait_for

    def only_for_the_test(visitor, jobs, seconds=0):
        return wait_for(visitor, jobs, seconds) if current_thread() is main_thread() else list(jobs)

    monkeypatch.setattr(pool(), "wait_for", only_for_the_test)
    return Tab()
