"""What the GM is given to send, and what they are told when a host's setting is mistyped."""

import pytest
import streamlit as st

from tests.samples import PARTY
from tests.server.test_network import LAPTOP, plug_in
from warcouncil.pages.table.sharing import link
from warcouncil.server.store import limits
from warcouncil.server.store.database import Database
from warcouncil.server.store.games import token_of
from warcouncil.server.store.tables import Tables
from warcouncil.table.game import Game

TABLE = token_of(Game.begin(PARTY, 5))


@pytest.fixture
def own_tables(monkeypatch):
    def use(url):
        tables = Tables(Database(url))
        monkeypatch.setattr(link, "shared_tables", lambda: tables)

    return use


def test_share_and_the_invitation_use_the_network_that_the_gm_picks(app, monkeypatch):
    plug_in(monkeypatch, LAPTOP)
    usual = st.get_option
    monkeypatch.setattr(st, "get_option", lambda name: "0.0.0.0" if name == "server.address" else usual(name))
    app.open("table", t=TABLE).share()
    assert app.copied("Copy the players' link").startswith("http://192.168.1.20:8501/risk?")
    app.choose("This machine's address", "http://10.8.0.2:8501/")
    assert app.share().copied("Copy the players' link").startswith("http://10.8.0.2:8501/risk?")
    assert app.press("Invite the table").copied("Copy the link to join").startswith("http://10.8.0.2:8501/join?")
    app.sees("on the same Wi-Fi")


def test_a_mistyped_public_address_is_named_under_share(app, monkeypatch):
    monkeypatch.setenv("WARCOUNCIL_ADDRESS", "https://war example")
    app.open("armies").share().sees("is not one that a link can begin with", "share")
    assert app.copied("Copy the players' link").startswith("http://127.0.0.1:8501/")


def test_a_mistyped_database_is_named_on_inviting(app, own_tables):
    own_tables("psql 'postgresql://gm:hunter2@127.0.0.1/tables'")
    app.open("table", t=TABLE).press("Invite the table").sees("WARCOUNCIL_DATABASE is not a URL")
    assert "hunter2" not in app.text


def test_gms_whose_addresses_are_hidden_do_not_share_an_allowance(app, own_tables, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "NEW_TABLES_AN_HOUR", 1)
    own_tables(f"sqlite:///{tmp_path}/tables.sqlite3")
    for gm in (app, type(app)()):
        gm.open("table", t=TABLE).press("Invite the table").sees("Scan this")
