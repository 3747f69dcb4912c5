"""The database under shared tables: its schema, its limits, its failures and changes that arrive together."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import warcouncil as wc
from tests.browser.harness import free_port
from tests.samples import hero
from tests.server.people import TRIO, Gm
from tests.table.play import AUTO, FROZEN, ROLL, always
from warcouncil.server.store import games, limits
from warcouncil.server.store.database import Database, database_url
from warcouncil.server.store.keys import code_in, new_code, new_key
from warcouncil.server.store.refusals import GoneError, LimitError, StaleError, UnavailableError
from warcouncil.server.store.schema import METADATA
from warcouncil.server.store.tables import Tables, Visitor, shared_tables
from warcouncil.table import moves as mv
from warcouncil.table.game import Game

DAY = 86_400


def at_once(*acts):
    """What each gave, or the error that it raised."""
    line = Barrier(len(acts))

    def attempt(act):
        line.wait()
        try:
            return act()
        except wc.WarCouncilError as error:
            return error

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(attempt, acts))


def test_the_migrations_give_the_schema(any_database):
    with any_database.transaction() as connection:
        options = {"version_table": "warcouncil_version", "compare_server_default": True}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), METADATA) == []


def test_the_first_released_database_opens_whole(tmp_path, clock):
    """Never edit or remake these files; a new schema adds a folder."""
    known = json.loads((FROZEN / "database-1" / "keys.json").read_text("utf-8"))
    clock.now = known["made_at"] + DAY
    tables = Tables(Database(f"sqlite:///{shutil.copy(FROZEN / 'database-1' / 'tables.sqlite3', tmp_path)}"), clock)
    wren = Visitor(known["join_code"], known["player_key"])
    sight = tables.look(wren)
    assert (sight.view.turn, sight.mine, sight.seated, sight.ready) == (3, (1,), (0, 1), (1,))
    assert [hero.hit_points for hero in sight.view.record.latest.heroes] == known["hit_points"]
    assert sight.view.question.orders_of(1).order == mv.Engage(hero=1, engagement="reserves")
    assert tables.revision(Visitor(known["screen_code"])) == sight.revision
    tables.play(wren, mv.Engage(hero=1, engagement="engaged"), sight.revision)
    assert len(tables.act(known["gm_key"], AUTO, sight.revision).game.turns) == 3


def test_moves_at_the_same_instant_through_two_replicas_are_each_stored_once(any_database):
    other = Database(any_database.url)
    replicas = [Tables(any_database), Tables(other)]
    heroes = [hero(f"Hero {place}", group="Pair" if place < 2 else "") for place in range(7)]
    gm, _ = at_once(*(lambda tables=tables: Gm(tables, always("1d 1r FIGHT", *heroes)) for tables in replicas))
    players = [gm.player(each["name"]) for each in heroes]

    def sending(place, move):
        seen = gm.table.revision
        return lambda: replicas[place % 2].play(players[place].visitor, move, seen)

    orders = [mv.Engage(hero=place, engagement="disengaged") for place in range(1, 7)]
    assert at_once(*(sending(order.hero, order) for order in orders)) == [None] * 6
    assert sorted(gm.game.moves, key=lambda order: order.hero) == orders

    gm.act(ROLL, mv.Act(hero=0))
    answers = [mv.TakeFight(hero=0, yes=yes) for yes in (True, False)]
    outcomes = at_once(*(sending(place, answer) for place, answer in enumerate(answers)))
    assert {type(outcome) for outcome in outcomes} == {type(None), StaleError}
    assert gm.game.moves[8:] == (answers[outcomes.index(None)],)
    other.close()


def test_the_file_is_made_on_first_use_and_holds_no_key(tables, file):
    assert not file.parent.exists()
    gm = Gm(tables)
    ada, stored = gm.player("Ada"), file.read_bytes()
    assert gm.table.join_code.encode() in stored
    assert (gm.key.encode() in stored, ada.visitor.key.encode() in stored) == (False, False)


def test_codes_have_65_bits_and_survive_a_chat_or_a_typist():
    codes = [new_code() for _ in range(1000)]
    assert [len(set(symbols)) for symbols in zip(*codes, strict=True)] == [32] * 13
    assert code_in(" O1AB-cdef-ghjkL). Come!") == "01abcdefghjk1"


def test_a_table_expires_sixty_days_after_its_last_move_or_when_deleted(tables, clock, file):
    idle, played = Gm(tables), Gm(tables)
    watcher = idle.player()
    clock.now += 59 * DAY
    watcher.look()
    played.act(ROLL)
    clock.now += DAY
    for attempt in (watcher.look, lambda: tables.revision(watcher.visitor), lambda: idle.act(ROLL)):
        with pytest.raises(GoneError):
            attempt()
    assert played.game.moves == (ROLL,)
    tables.delete(Gm(tables).key)
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT gm FROM shared_tables").fetchall() == [(played.table.gm,)]


def test_tables_are_limited_in_number_and_size_and_in_how_fast_they_are_made(tables, clock, monkeypatch):
    gms = [Gm(tables) for _ in range(limits.NEW_TABLES_AN_HOUR)]
    with pytest.raises(LimitError, match="20 new tables in an hour"):
        Gm(tables)
    tables.invite(new_key(), gms[0].game, "192.0.2.7")
    clock.now += 3601
    monkeypatch.setattr(limits, "MOST_TABLES", 22)
    Gm(tables)
    for _ in range(limits.NEW_TABLES_AN_HOUR + 1):  # a refusal spends nothing
        with pytest.raises(LimitError, match="limit of 22 shared tables"):
            Gm(tables)
    monkeypatch.setattr(games, "MOST_KILOBYTES", 1)
    with pytest.raises(LimitError, match="past the limit of 1 KB"):
        gms[0].act(mv.Auto(to_the_end=True))
    assert gms[0].game == Game.begin(TRIO, 1)


def test_a_player_who_moves_too_fast_waits_and_the_gm_does_not(file, clock, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_MINUTE", 3)
    gm = Gm(Tables(Database(f"sqlite:///{file}"), clock))
    ada = gm.player("Ada", "Bo", "Cy")
    with pytest.raises(LimitError, match="3 moves in a minute"):
        ada.ready()
    gm.act(AUTO)
    clock.now += 61
    ada.ready()
    assert gm.table.ready == ["Ada", "Bo", "Cy"]


def test_after_many_wrong_codes_an_address_learns_nothing_but_keeps_its_seats(tables, clock):
    gm = Gm(tables)
    ada, newcomer = gm.player("Ada"), gm.player()
    for _ in range(limits.WRONG_CODES_A_MINUTE):
        with pytest.raises(GoneError, match="No table has this link"):
            tables.revision(Visitor(new_code()))
    for visitor in (Visitor(new_code()), newcomer.visitor):
        for attempt in (tables.revision, tables.look):
            with pytest.raises(LimitError, match="20 wrong links"):
                attempt(visitor)
    assert ada.look().mine == (0,)
    assert tables.look(newcomer.visitor._replace(sender="192.0.2.7")).seated == (0,)
    clock.now += 61
    assert newcomer.look().seated == (0,)


@pytest.mark.parametrize("pragma", ["query_only = 1", "max_page_count = 1"], ids=["read-only", "full"])
def test_a_database_that_cannot_be_written_refuses_the_move_and_keeps_the_table(tables, file, pragma, caplog):
    gm = Gm(tables)
    before = gm.table
    long_notes = mv.Correct(scenario=wc.change(TRIO, notes="".join(chr(0x4E00 + n * n % 20_000) for n in range(2000))))
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("VACUUM")  # or the pages that a migration freed would have room

    def hamper(connection, record):
        connection.execute(f"PRAGMA {pragma}")

    sa.event.listen(sa.NullPool, "connect", hamper)
    try:
        with pytest.raises(UnavailableError):
            gm.act(long_notes)
    finally:
        sa.event.remove(sa.NullPool, "connect", hamper)
    assert gm.table == before
    assert ("cannot be used" in caplog.text, before.gm in caplog.text) == (True, False)


def test_a_lost_database_is_made_again(tables, file):
    gm = Gm(tables)
    game = gm.game
    shutil.rmtree(file.parent)
    with pytest.raises(UnavailableError):
        tables.read(gm.key)
    with pytest.raises(GoneError):
        tables.read(gm.key)
    assert tables.invite(gm.key, game).game == game


def test_the_gms_tab_does_not_follow_a_table_that_was_restored_from_a_backup(tables, file):
    gm = Gm(tables)
    ada, backup = gm.player("Ada"), file.read_bytes()
    gm.act(mv.SetTrack(to=1))
    mid_turn = gm.table
    gm.act(AUTO)
    next_turn = gm.table
    next_turn.check_follows(mid_turn.game, mid_turn.game_revision)
    file.write_bytes(backup)
    with pytest.raises(StaleError, match="older than your battle"):
        gm.table.check_follows(mid_turn.game, mid_turn.game_revision)
    for engagement in ("reserves", "disengaged", "engaged"):  # the players bring its revision up again
        ada.play(mv.Engage(hero=0, engagement=engagement))
    with pytest.raises(StaleError, match="older than your battle"):
        gm.table.check_follows(next_turn.game, next_turn.game_revision)


@pytest.mark.parametrize("column", ["token", "seats"])
def test_inviting_again_replaces_a_damaged_table(tables, file, column):
    gm = Gm(tables)
    game = gm.game
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(f"UPDATE shared_tables SET {column} = '2.rubbish'")
    with pytest.raises(wc.WarCouncilError, match="damaged"):
        gm.act(ROLL)
    tables.invite(gm.key, game)
    assert gm.game == game


def test_a_database_that_is_misnamed_damaged_or_down_is_one_plain_error(tmp_path, caplog):
    (tmp_path / "damaged").write_bytes(b"not a database" * 100)
    down = f"postgresql://gm:hunter2@127.0.0.1:{free_port()}/tables"
    for url in ("no url", "nosuch://", f"sqlite:///{tmp_path}/damaged", f"sqlite:///{tmp_path}/damaged/under", down):
        with pytest.raises(UnavailableError, match="cannot be used"):
            Gm(Tables(Database(url)))
    assert "hunter2" not in caplog.text


def test_the_hosts_settings(monkeypatch):
    monkeypatch.setenv("WARCOUNCIL_SHARING", "off")
    with pytest.raises(UnavailableError, match="turned sharing off"):
        Gm(shared_tables.__wrapped__())
    monkeypatch.delenv("WARCOUNCIL_DATABASE")
    assert database_url().database.endswith("warcouncil/tables.sqlite3")
