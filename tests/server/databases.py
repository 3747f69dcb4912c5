"""Starts a PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from tests.browser.harness import free_port

_DEBIANS = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
INITDB = shutil.which("initdb") or (_DEBIANS[-1] if _DEBIANS else None)
_AS_ANYONE_BUT_ROOT = {"user": "nobody", "cwd": "/"} if os.name == "posix" and os.geteuid() == 0 else {}


@contextmanager
def postgres():
    """Gives a function that makes an empty database, and returns its URL."""
    programs, port, numbers = Path(INITDB).resolve().parent, free_port(), count()
    with tempfile.TemporaryDirectory() as folder:
        if _AS_ANYONE_BUT_ROOT:
            shutil.chown(folder, "nobody")
        initdb = [programs / "initdb", folder, "--username=test", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        subprocess.run([*initdb, "--no-locale"], check=True, capture_output=True, **_AS_ANYONE_BUT_ROOT)
        command = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        server = subprocess.Popen(command, stderr=subprocess.DEVNULL, **_AS_ANYONE_BUT_ROOT)
        url = f"postgresql+psycopg://test@127.0.0.1:{port}/postgres"
        admin = sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)

        def new_database():
            name = f"tables_{next(numbers)}"
            with admin.connect() as connection:
                connection.exec_driver_sql(f"CREATE DATABASE {name}")
            return f"postgresql://test@127.0.0.1:{port}/{name}"

        try:
            deadline = time.monotonic() + 60
            while subprocess.run([programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]).returncode:
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.05)
            yield new_database
        finally:
            server.send_signal(signal.SIGINT)  # its fast shutdown, which does not wait for clients
            server.wait()
