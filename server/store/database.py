"""Opens the database on first use, brings its schema up to date, and turns its every failure into one error."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path

from warcouncil.server.store.mistakes import MistypedUrlError, advice, checked_url
from warcouncil.server.store.refusals import UnavailableError
from warcouncil.server.store.schema import SHARED_TABLES

_LOG = logging.getLogger(__name__)
_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x57617243  # any number that all replicas share
_LOCK_WAIT, _SILENCE, _SLOW = 3.0, 4.0, 0.5  # seconds
_MOST_WAITING = 16  # of the server's 40 threads
_FAILURES = sa.exc.SQLAlchemyError, CommandError, OSError, ImportError, MistypedUrlError
_UNAVAILABLE = "The database that holds shared tables cannot be used just now."


def database_url() -> str | sa.URL:
    """WARCOUNCIL_DATABASE, or else a SQLite file in the user's data folder."""
    default = user_data_path("warcouncil", appauthor=False) / "tables.sqlite3"
    return os.environ.get("WARCOUNCIL_DATABASE") or sa.URL.create("sqlite", database=str(default))


def is_turned_off(variable: str) -> bool:
    """Whether the host has used this environment variable to turn off something that needs the database."""
    return os.environ.get(variable, "").strip().lower() in ("off", "no", "false", "0")


class Database:
    """One database, opened on first use, that refuses quickly while it is not answering.

    A database that keeps people waiting would tie up every thread of the server. So once a use has timed out, all are
    refused at once, until a background thread finds that it answers again.
    """

    def __init__(self, url: str | sa.URL) -> None:
        self._url = url
        self._engine: sa.Engine | None = None
        self._last_failure = self._advice = ""
        self._opening = threading.Lock()
        self._stalled = threading.Lock()  # held for as long as the database is not answering
        self._closed = threading.Event()
        self._began: dict[int, float] = {}  # by thread, for each transaction under way

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """Commits at its end, or rolls back if anything is raised. The database's failures become UnavailableError."""
        if self._stalled.locked() or self._is_backed_up():
            raise self._unavailable()
        began = self._began[threading.get_ident()] = time.monotonic()
        try:
            with self._opened().begin() as connection:
                yield connection
        except _FAILURES as error:
            self._failed(error)
            if time.monotonic() - began >= _LOCK_WAIT / 2 and self._stalled.acquire(blocking=False):
                threading.Thread(target=self._await_an_answer, name="database", daemon=True).start()
            raise self._unavailable() from None
        finally:
            self._began.pop(threading.get_ident(), None)

    def close(self) -> None:
        self._closed.set()
        self._disconnect()

    def _unavailable(self) -> UnavailableError:
        return UnavailableError(f"{_UNAVAILABLE} {self._advice}".strip())

    def _is_backed_up(self) -> bool:
        """Whether so many are already waiting that the server's threads would be gone before the first timed out."""
        began = list(self._began.values())
        return len(began) >= _MOST_WAITING and time.monotonic() - min(began) > _SLOW

    def _await_an_answer(self) -> None:
        while not self._closed.is_set():
            try:
                with self._opened().begin() as connection:
                    connection.execute(sa.select(SHARED_TABLES.c.revision).limit(1)).all()
                break
            except _FAILURES as error:
                self._failed(error)
                self._closed.wait(_SLOW)
        self._stalled.release()

    def _opened(self) -> sa.Engine:
        if engine := self._engine:
            return engine
        if not self._opening.acquire(timeout=_SILENCE):
            raise TimeoutError("it is taking too long to open")
        try:
            if not (engine := self._engine):
                engine = _engine(checked_url(self._url))
                try:
                    _migrate(engine)
                finally:
                    engine.dispose()
                self._engine, self._advice = engine, ""
            return engine
        finally:
            self._opening.release()

    def _disconnect(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.dispose()

    def _failed(self, error: Exception) -> None:
        self._disconnect()  # so that the next use makes the schema again, if it was lost
        self._advice = advice(getattr(error, "orig", error))
        self._log(error)

    def _log(self, error: Exception) -> None:
        """Logs a failure once for each cause, as every screen meets it. The statement and its values are left out."""
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        if cause != self._last_failure:
            _LOG.warning("The database for shared tables cannot be used: %s", cause)
        self._last_failure = cause


def _engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() == "sqlite":
        if url.database and "uri" not in url.query:
            Path(url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A pooled connection would go on reading a file that has been deleted or replaced.
        return sa.create_engine(url, poolclass=sa.NullPool, connect_args={"timeout": _LOCK_WAIT})
    from warcouncil.server.store.postgresql import postgresql_engine  # psycopg is an optional extra

    return postgresql_engine(url.set(drivername="postgresql+psycopg"), _LOCK_WAIT, _SILENCE)


def _migrate(engine: sa.Engine) -> None:
    """Brings the schema up to date, in one transaction, which makes any other replica wait its turn."""
    with engine.begin() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
