"""The URLs that a free host of PostgreSQL hands out: one that leads to a pooler, and the slips made in copying it."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.browser.harness import free_port
from tests.server.people import Gm
from warcouncil.server.store.database import Database
from warcouncil.server.store.refusals import UnavailableError
from warcouncil.server.store.tables import Tables
from warcouncil.table import moves as mv


def refusal(url):
    with closing(Database(url)) as database, pytest.raises(UnavailableError) as refused:
        Gm(Tables(database))
    return str(refused.value)


def test_replicas_migrate_and_play_at_once_through_a_transaction_pooler(pooled_database):
    # Far more than the five uses after which the driver would prepare a statement.
    orders = [mv.Engage(hero=0, engagement=each) for each in ("reserves", "disengaged") * 6]

    def play(_):
        with closing(Database(pooled_database)) as database:
            gm = Gm(Tables(database))
            for order in orders:
                gm.act(order)
            return list(gm.game.moves)

    with ThreadPoolExecutor(3) as replicas:
        assert list(replicas.map(play, range(3))) == [orders] * 3


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("psql 'postgresql://gm:hunter2@127.0.0.1/tables'", "is not a URL"),
        ("postgresql:/gm:hunter2@127.0.0.1/tables", "is not a URL"),
        ("postgresql://gm:hunter2/tables", "is not a URL"),
        ("postgresql://gm:hunter2@127.0.0.1:port/tables", "is not a URL"),
        ("https://gm:hunter2@127.0.0.1/tables", "must begin with postgresql://"),
        ("postgresql://gm:my@hunter2@127.0.0.1/tables", "must be written %40"),
        ("postgresql://gm:[YOUR-PASSWORD]@127.0.0.1/tables", "placeholder"),
        ("sqlite://tables.sqlite3", "a third slash"),
    ],
)
def test_a_url_that_cannot_be_right_is_explained_and_never_quoted(url, words, caplog):
    told = refusal(url)
    assert (words in told, words in caplog.text) == (True, True)
    assert "hunter2" not in told + caplog.text


def test_a_url_that_the_server_refuses_says_which_part_to_mend(pooled_database, new_postgres_database, caplog):
    direct = new_postgres_database()
    for url, words in {
        pooled_database.replace("hunter2", "hunter22"): "the user name or the password",
        direct.replace("test@", "tset@"): "the user name or the password",
        f"{pooled_database}x": "no database of the name",
        f"{direct}x": "no database of the name",
        f"{pooled_database}?pgbouncer=true": "an option after the ?",
        f"postgresql://gm:hunter2@127.0.0.1:{free_port()}/tables": "Nothing answers at the host and port",
    }.items():
        assert words in refusal(url)
    assert "hunter2" not in caplog.text
    with closing(Database(f" {pooled_database.replace('postgresql:', 'postgres:')}\n")) as database:
        assert Gm(Tables(database)).table.revision


def test_an_unknown_host_and_a_missing_driver_are_named(monkeypatch):
    def unknown(*args, **keys):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert "host name in WARCOUNCIL_DATABASE was not found" in refusal("postgresql://gm@database.localhost/tables")
    monkeypatch.delitem(sys.modules, "warcouncil.server.store.postgresql")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "driver is missing" in refusal("postgresql://gm@database.localhost/tables")
