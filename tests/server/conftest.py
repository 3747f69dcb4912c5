import pytest

from warcouncil.server.store.database import Database
from warcouncil.server.store.tables import Tables


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "made on first use" / "tables.sqlite3"


@pytest.fixture(params=["sqlite", "postgresql"])
def any_database(request, file):
    url = f"sqlite:///{file}" if request.param == "sqlite" else request.getfixturevalue("new_postgres_database")()
    database = Database(url)
    database.url = url
    yield database
    database.close()


@pytest.fixture
def tables(file, clock):
    return Tables(Database(f"sqlite:///{file}"), clock)
