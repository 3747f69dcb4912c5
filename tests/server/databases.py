"""Starts a PostgreSQL server of the tests' own, and a pooler for it, on loopback."""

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

from tests.browser.harness import free_port, running

_DEBIANS = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
INITDB = shutil.which("initdb") or (_DEBIANS[-1] if _DEBIANS else None)
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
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


@contextmanager
def pooled(url):
    """Gives a URL, with a password, that leads to the same database through PgBouncer in transaction mode.

    Its two connections to the server take turns, so one client's transactions seldom meet the same one twice running.
    """
    url, port = sa.make_url(url), free_port()
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        Path(folder, "users").write_text(f'"{url.username}" "hunter2"')
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n{url.database} = host={url.host} port={url.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {folder}/users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )
        with running([PGBOUNCER, f"{folder}/pgbouncer.ini"], port, **_AS_ANYONE_BUT_ROOT):
            yield url.set(port=port, password="hunter2").render_as_string(hide_password=False)
