"""A database that keeps people waiting is given up on, refused at once from then on, and used again when it is back."""

import select
import socket
import sqlite3
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest
import sqlalchemy as sa

from warcouncil.server.store import database as module
from warcouncil.server.store.database import Database
from warcouncil.server.store.refusals import UnavailableError
from warcouncil.server.store.schema import SHARED_TABLES


@pytest.fixture(autouse=True)
def _less_patience(monkeypatch):
    for name, seconds in {"_LOCK_WAIT": 0.3, "_SILENCE": 1.0, "_SLOW": 0.02}.items():
        monkeypatch.setattr(module, name, seconds)


def use(database):
    with database.transaction() as connection:
        return connection.execute(SHARED_TABLES.update().values(revision=0)).rowcount


def comes_back(database):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with suppress(UnavailableError):
            return use(database) == 0
        time.sleep(0.02)
    return False


def is_refused_untried(database):
    """Whether a use is refused before this thread has so much as asked for a connection."""
    tried, opened = [], database._opened
    database._opened = lambda: tried.append(threading.current_thread()) or opened()
    with pytest.raises(UnavailableError):
        use(database)
    del database._opened
    return threading.current_thread() not in tried


@contextmanager
def relay(url):
    """Gives a URL that leads to the same server, and an event without which nothing is passed on."""
    url, passing, done = sa.make_url(url), threading.Event(), threading.Event()

    def serve(listener):
        others = {}
        while not done.is_set():
            for end in select.select([listener, *(others if passing.is_set() else ())], [], [], 0.01)[0]:
                if end is listener:
                    near, far = listener.accept()[0], socket.create_connection((url.host, url.port))
                    others |= {ends.enter_context(near): far, ends.enter_context(far): near}
                elif passing.is_set():
                    with suppress(OSError):
                        if data := end.recv(65536):
                            others[end].sendall(data)
                            continue
                        others[end].shutdown(socket.SHUT_WR)
                    del others[end]

    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as ends:
        (thread := threading.Thread(target=serve, args=[listener])).start()
        try:
            yield url.set(port=listener.getsockname()[1]), passing
        finally:
            done.set()
            thread.join()


def test_a_server_that_accepts_and_says_nothing(new_postgres_database):
    with relay(new_postgres_database()) as (url, passing), closing(Database(url)) as database:
        assert (is_refused_untried(database), is_refused_untried(database)) == (False, True)
        passing.set()
        assert comes_back(database)


def test_a_server_that_falls_silent_in_mid_transaction(new_postgres_database, caplog):
    with relay(new_postgres_database()) as (url, passing), closing(Database(url)) as database:
        passing.set()
        with pytest.raises(UnavailableError), database.transaction():
            passing.clear()
        assert is_refused_untried(database)
        assert "stopped answering" in caplog.text
        passing.set()
        assert comes_back(database)


def test_a_locked_postgresql_table(new_postgres_database, caplog):
    url = new_postgres_database()
    with closing(Database(url)) as database, closing(Database(url)) as another:
        with another.transaction() as holder:
            holder.exec_driver_sql(f"LOCK TABLE {SHARED_TABLES.name}")
            assert (is_refused_untried(database), is_refused_untried(database)) == (False, True)
        assert "lock timeout" in caplog.text
        assert comes_back(database)


def test_a_locked_sqlite_file(file):
    with closing(Database(f"sqlite:///{file}")) as database:
        use(database)
        with closing(sqlite3.connect(file)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            assert (is_refused_untried(database), is_refused_untried(database)) == (False, True)
        assert comes_back(database)


def test_a_crowd_is_turned_away_before_the_first_has_timed_out(file):
    inside, leave = threading.Barrier(module._MOST_WAITING + 1), threading.Event()

    def linger():
        with database.transaction():
            inside.wait(30)
            leave.wait(30)

    with closing(Database(f"sqlite:///{file}")) as database:
        use(database)
        for _ in range(module._MOST_WAITING):
            threading.Thread(target=linger).start()
        inside.wait(30)
        time.sleep(2 * module._SLOW)
        assert is_refused_untried(database)
        leave.set()
        assert comes_back(database)


def test_nothing_is_left_on_a_session_that_a_pooler_would_share(new_postgres_database):
    with closing(Database(new_postgres_database())) as database:
        for _ in range(8):  # psycopg prepares a statement on its sixth use
            use(database)
        with database.transaction() as connection:
            session = connection.connection.driver_connection
            session.commit()
            left = "SELECT current_setting('lock_timeout'), (SELECT count(*) FROM pg_prepared_statements)"
            assert session.execute(left).fetchone() == ("0", 0)
