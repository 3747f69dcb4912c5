import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.server.databases import INITDB, PGBOUNCER, pooled, postgres
from tests.skipping import need

settings.register_profile(
    "quick", max_examples=40, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1500, derandomize=False)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_database(tmp_path_factory):
    """Keeps every test, and every server that one starts, away from the user's own shared tables and settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARCOUNCIL_DATABASE", f"sqlite:///{tmp_path_factory.mktemp('data') / 'tables.sqlite3'}")
        patch.delenv("WARCOUNCIL_SHARING", raising=False)
        patch.delenv("WARCOUNCIL_COPIES", raising=False)
        patch.delenv("WARCOUNCIL_ADDRESS", raising=False)
        yield


@pytest.fixture(autouse=True)
def _own_main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as the main module, which a later test's worker processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def new_postgres_database():
    need(INITDB, "PostgreSQL")
    with postgres() as new_database:
        yield new_database


@pytest.fixture
def pooled_database(new_postgres_database):
    """The URL of an empty database behind a transaction pooler, as free hosts of PostgreSQL give."""
    need(PGBOUNCER, "PgBouncer")
    with pooled(new_postgres_database()) as url:
        yield url
