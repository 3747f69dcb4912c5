"""Connections to PostgreSQL that never wait for ever. They set nothing on the session, so a pooler can share them."""

import time
from collections.abc import Generator
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa

T = TypeVar("T")

_ABANDONED = 60  # seconds, after which the server frees the locks of a replica that has vanished in mid-transaction


def postgresql_engine(url: sa.URL, lock_wait: float, silence: float) -> sa.Engine:
    """An engine that gives up on a lock after `lock_wait` seconds, and on a silent server after `silence`."""
    engine = sa.create_engine(url, pool_pre_ping=True, pool_timeout=silence)

    @sa.event.listens_for(engine, "do_connect")
    def connect(dialect: Any, record: Any, args: Any, keys: dict[str, Any]) -> _ConnectionWithDeadline:
        keys |= {"connect_timeout": round(silence), "prepare_threshold": None}  # a pooler loses prepared statements
        connection = _ConnectionWithDeadline.connect(*args, **keys)
        connection.silence = silence
        return connection

    @sa.event.listens_for(engine, "begin")
    def limit_waits(connection: sa.Connection) -> None:
        limits = {"lock_timeout": lock_wait, "idle_in_transaction_session_timeout": _ABANDONED}
        settings = (sa.func.set_config(name, f"{seconds * 1000:.0f}", True) for name, seconds in limits.items())
        connection.execute(sa.select(*settings))  # for this transaction only

    return engine


class _ConnectionWithDeadline(psycopg.Connection[Any]):
    """Closes itself when an answer is overdue. libpq has no such limit, and a silent server enforces none."""

    silence: float

    def wait(self, gen: Generator[Any, Any, T], *args: Any, **keys: Any) -> T:
        try:
            return super().wait(_until(time.monotonic() + self.silence, gen), *args, **keys)
        except TimeoutError:
            self.close()
            raise psycopg.OperationalError("the server has stopped answering") from None


def _until(deadline: float, exchange: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
    """The same exchange with the server, cut off at the deadline. psycopg resumes it several times a second."""
    try:
        awaited = next(exchange)
        while (ready := (yield awaited)) or time.monotonic() < deadline:
            awaited = exchange.send(ready)
    except StopIteration as finished:
        result: T = finished.value
        return result
    raise TimeoutError
