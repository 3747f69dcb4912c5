"""Opens the database on first use, brings its schema up to date, and turns its every failure into one error."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path

from warcouncil.server.store.refusals import UnavailableError

_LOG = logging.getLogger(__name__)
_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x57617243  # any number that all replicas share
_PATIENCE = 5  # seconds, for a connection or a lock


def database_url() -> str | sa.URL:
    """WARCOUNCIL_DATABASE, or else a SQLite file in the user's data folder."""
    default = user_data_path("warcouncil", appauthor=False) / "tables.sqlite3"
    return os.environ.get("WARCOUNCIL_DATABASE") or sa.URL.create("sqlite", database=str(default))


class Database:
    def __init__(self, url: str | sa.URL) -> None:
        self._url = url
        self._engine: sa.Engine | None = None
        self._last_failure = ""
        self._lock = threading.Lock()

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """Commits at its end, or rolls back if anything is raised. The database's failures become UnavailableError."""
        try:
            with self._opened().begin() as connection:
                yield connection
        except (sa.exc.SQLAlchemyError, CommandError, OSError, ImportError) as error:
            self.close()  # so that the next use makes the schema again, if it was lost
            self._log(error)
            raise UnavailableError("The database that holds shared tables cannot be used just now.") from None

    def close(self) -> None:
        with self._lock:
            engine, self._engine = self._engine, None
        if engine:
            engine.dispose()

    def _opened(self) -> sa.Engine:
        with self._lock:
            if not self._engine:
                engine = _engine(sa.make_url(self._url))
                try:
                    _migrate(engine)
                finally:
                    engine.dispose()
                self._engine = engine
            return self._engine

    def _log(self, error: Exception) -> None:
        """Once for each cause, as every screen meets it, and without the statement or its values."""
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        if cause != self._last_failure:
            _LOG.warning("The database for shared tables cannot be used: %s", cause)
        self._last_failure = cause


def _engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() == "sqlite":
        if url.database and "uri" not in url.query:
            Path(url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A pooled connection would go on reading a file that has been deleted or replaced.
        return sa.create_engine(url, poolclass=sa.NullPool, connect_args={"timeout": _PATIENCE})
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    return sa.create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": _PATIENCE})


def _migrate(engine: sa.Engine) -> None:
    """In one transaction, which makes any other replica wait its turn."""
    with engine.begin() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
