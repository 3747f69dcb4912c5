"""Shared tables on a real server: what it refuses, and what a crash in the middle of a move leaves."""

import os
import signal
import sys
from contextlib import closing

import pytest

from tests.browser.harness import free_port, serving
from tests.server.devices import Device
from tests.server.people import Gm
from warcouncil.server.store.tables import Tables, shared_tables
from warcouncil.table import moves as mv
from warcouncil.table.saves.format_2 import write_move

# The app, but it kills itself as it stores an order for Reserves: just before the commit, or just after it.
DOOMED = """
import os, signal, sqlalchemy
from warcouncil.cli import main
from warcouncil.server.store.tables import Tables

def die(*args):
    os.kill(os.getpid(), signal.SIGKILL)

def doomed(self, which, change, unharmed=Tables._change):
    def changing(table):
        changed = change(table)
        if "reserves" in repr(changed.game.moves[-1:]) and os.environ["DIE"] == "before":
            sqlalchemy.event.listen(sqlalchemy.Engine, "commit", die)
        return changed
    table = unharmed(self, which, changing)
    return die() if "reserves" in repr(table.game.moves[-1:]) else table

Tables._change = doomed
main()
"""


def test_a_server_killed_in_mid_move_loses_and_doubles_no_confirmed_move(any_database):
    gm, port = Gm(Tables(any_database)), free_port()
    confirmed, fatal = mv.Engage(hero=0, engagement="disengaged"), mv.Engage(hero=1, engagement="reserves")

    def server(**dying):
        env = os.environ | {"WARCOUNCIL_DATABASE": any_database.url} | dying
        return serving(port=port, env=env, **({"command": (sys.executable, "-c", DOOMED)} if dying else {}))

    def killed_by_the_move(process):
        with pytest.raises(ConnectionError):
            phone.send(move=write_move(fatal))
        return process.wait(30) == -signal.SIGKILL

    with server(DIE="before") as process:
        phone = Device(f"{process.url}/join?r={gm.table.join_code}")
        assert [phone.send(sit="Ada"), phone.send(sit="Bo"), phone.send(move=write_move(confirmed))] == [200] * 3
        assert killed_by_the_move(process)
    assert gm.game.moves == (confirmed,)
    with server(DIE="after") as process, closing(phone):
        assert phone.poll() == 204
        assert killed_by_the_move(process)
    with server(), closing(phone):
        assert phone.send(move=write_move(fatal)) == 409  # it never heard, so it tries again
        assert "did nothing" in phone.answer["refusal"]
        assert phone.send(ready=True) == 200
    assert gm.game.moves == (confirmed, fatal)


def test_the_server_refuses_what_no_page_of_its_own_would_send():
    gm = Gm(shared_tables())
    with serving("--base-path", "council") as server:
        base = f"{server.url}/council"
        phone, stranger = (Device(f"{base}/join?r={gm.table.join_code.upper()}.") for _ in range(2))
        screen, lost = Device(f"{base}/screen?r={gm.table.screen_code}"), Device(f"{base}/join?r=%00%F0%9F%90%89")
        assert [phone.send(sit="Ada"), phone.poll(), screen.poll(), screen.poll()] == [200, 204, 200, 204]
        before, order = gm.table, {"do": "engage", "hero": 0, "engagement": "reserves"}
        assert [stranger.poll(), stranger.send(move=order), stranger.send(sit="Ada")] == [200, 403, 403]
        assert screen.request("POST", screen.path, "{}")[0] == 405
        assert (lost.poll(), lost.send(sit="Ada")) == (404, 404)

        assert phone.send(move={"do": "auto"}) == 403
        assert phone.send(move=order, seen=10**6) == phone.send(dice="20") == 409
        assert phone.send() == phone.send(move=order | {"engagement": "asleep"}) == 422
        assert phone.send(move=order | {"hero": -1}) == 422
        assert phone.send(move=order, seen="1") == phone.send(rule=1) == phone.send(sit="x" * 5000) == 400
        for body, kind in (('{"seen": 2, "ready": true}', "text/plain"), ("[" * 4000, "application/json")):
            assert phone.request("POST", phone.path, body, **{"Content-Type": kind})[0] == 400
        assert gm.table == before

        # With no address to go by, one device's wrong links cost nobody else. With one, they cost all who share it.
        assert [lost.poll() for _ in range(19)] == [404] * 18 + [429]
        assert (stranger.poll(), screen.poll()) == (204, 204)
        for device in (phone, stranger, lost):
            device.headers["X-Forwarded-For"] = "100.1.2.3"
        assert [lost.poll() for _ in range(21)] == [404] * 20 + [429]
        assert (stranger.poll(), phone.poll()) == (429, 204)
        for device in (phone, stranger, screen, lost):
            device.close()
        assert server.output().splitlines()[2:] == []  # after the greeting: no error, and no code or key
