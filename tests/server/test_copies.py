"""The server's copy of My battles: what it stores and sends back, whose it is, and its limits."""

import json
import shutil
from datetime import timedelta
from functools import partial

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

import warcouncil as wc
from tests.samples import battle
from tests.server.test_store import DAY, at_once
from tests.table.play import AUTO, FROZEN
from warcouncil.files.links.addresses import from_token, to_token
from warcouncil.pages.library.entry import TABLE_KEY, TABLE_STATE, Entry, War
from warcouncil.pages.library.two_devices import keep_both
from warcouncil.server.copies import limits
from warcouncil.server.copies.exchange import Offer
from warcouncil.server.copies.store import Copies, copies
from warcouncil.server.store.database import Database
from warcouncil.server.store.keys import new_key
from warcouncil.server.store.refusals import LimitError
from warcouncil.server.store.tables import Tables, Visitor, shared_tables

FORD = Entry.of(battle(name="Ford"), {"s": to_token(battle(name="Ford"))}).but(id="ford")


def edited(minutes, **allies):
    """The ford, as edited so much later."""
    scenario = battle(name="Ford", allies=allies)
    return FORD.holding(scenario, {"s": to_token(scenario)}).but(changed=FORD.changed + timedelta(minutes=minutes))


class Browser:
    """Makes the offers that server_copy.js makes, and takes in the replies."""

    def __init__(self, store, key=None, **texts):
        self.store, self.key, self.device, self.texts = store, key or new_key(), new_key()[:16], texts
        self.epoch, self.agreed = "", {}

    def another(self, **texts):
        return Browser(self.store, self.key, **texts).sync()

    def send(self, **changes):
        agreed = {each: revision for each, (revision, _) in self.agreed.items()}
        offer = Offer(key=self.key, device=self.device, epoch=self.epoch, agreed=agreed, changes=changes)
        return self.store.exchange(offer, keep_both)

    def sync(self, **edits):
        self.texts |= edits
        for _ in range(2):
            sent = {each: text for each, text in self.texts.items() if text != self.agreed.get(each, (0, None))[1]}
            self.reply = reply = self.send(**sent)
            if reply.epoch != self.epoch:
                self.epoch, self.agreed = reply.epoch, {}
            self.agreed |= {each: (revision, sent[each]) for each, revision in reply.accepted.items()}
            for each, (text, revision) in reply.incoming.items():
                if each in sent or self.texts.get(each) == self.agreed.get(each, (0, None))[1]:
                    self.texts[each], self.agreed[each] = text, (revision, text)
            self.agreed = {each: known for each, known in self.agreed.items() if each not in reply.wanted}
        self.texts = {each: text for each, text in self.texts.items() if text is not None}
        return self

    @property
    def battles(self):
        scenarios = (from_token(Entry.from_text(text).address["s"]) for text in self.texts.values())
        return {scenario.name: scenario.allies.magic for scenario in scenarios}


@pytest.fixture
def store(file, clock):
    return Copies(Database(f"sqlite:///{file}"), clock)


def test_edits_and_erasures_on_two_devices_merge_entry_by_entry(any_database, clock):
    desktop = Browser(Copies(any_database, clock), a="1", b="1", c="1", d="1").sync()
    phone = desktop.another(e="1")
    desktop.sync(a="2", c=None, d=None)
    phone.sync(b="2 🐉", d="edited, so not erased")
    assert desktop.sync().texts == phone.texts == {"a": "2", "b": "2 🐉", "d": "edited, so not erased", "e": "1"}
    assert desktop.send().incoming == {}
    phone.sync(a="3")
    assert desktop.sync(a=None).texts["a"] == "3"


@pytest.mark.parametrize("minutes", [(1, 2), (2, 1)])
def test_a_conflict_keeps_both_and_the_later_edit_keeps_the_entry(store, minutes):
    desktop = Browser(store, ford=FORD.text).sync()
    phone = desktop.another()
    desktop.sync(ford=edited(minutes[0], magic=minutes[0]).but(war=War(id="w", order=1), private={"k": "v"}).text)
    phone.send(ford=edited(minutes[1], magic=minutes[1]).text)  # its reply is lost, so it is sent again
    phone.sync(ford=edited(minutes[1], magic=minutes[1]).text)
    assert desktop.sync().battles == phone.battles == {"Ford": 2, "Ford (other version)": 1}
    kept = Entry.from_text(phone.texts["ford"])
    assert (kept.war.id, kept.private, {*phone.texts}) == ("w", {"k": "v"}, {"ford", kept.other_version})


def test_two_views_of_one_battle_or_of_one_shared_table_are_no_conflict():
    shared = {TABLE_KEY: "key", TABLE_STATE: "shared"}
    for one, other, private in (({"hero": "Ada"}, {"hero": "Bo"}, {}), ({"t": "2.a"}, {"t": "2.b"}, shared)):
        first = FORD.but(address=FORD.address | one, private=private)
        second = edited(1).but(address=FORD.address | other, private=private)
        assert keep_both("ford", first.text, second.text) == {"ford": second.text}
    assert len(keep_both("ford", first.but(private={}).text, second.text)) == 2
    assert sorted(keep_both("ford", "{", FORD.text).values()) == ["{", FORD.text]


def test_lost_and_overtaken_messages_make_no_conflict_and_lose_no_edit(store):
    browser = Browser(store, a="1").sync()
    browser.send(a="2")
    assert browser.sync(a="3").texts == {"a": "3"}
    browser.send(a="2")  # from another tab, and late
    assert browser.sync().texts == browser.another().texts == {"a": "3"}


@pytest.mark.parametrize("loss", ["wiped", "restored"])
def test_a_database_that_has_lost_something_takes_nothing_from_a_browser(store, file, clock, loss):
    desktop = Browser(store, ford=FORD.text).sync()
    phone, backup = desktop.another(), file.read_bytes()
    clock.now += 60
    desktop.sync(ford=edited(1, magic=3).text)
    file.write_bytes(backup if loss == "restored" else b"")
    clock.now += 60
    phone.store = desktop.store = Copies(Database(f"sqlite:///{file}"), clock)
    phone.sync()
    assert desktop.sync().battles["Ford"] == phone.sync().battles["Ford"] == 3


def test_devices_that_write_at_the_same_instant_take_turns(any_database):
    store, key = Copies(any_database), new_key()
    browsers = [Browser(store, key) for _ in range(4)]
    replies = at_once(*(partial(each.send, ford=edited(at, magic=at).text) for at, each in enumerate(browsers)))
    assert len({reply.epoch for reply in replies}) == 1
    entries = map(Entry.from_text, browsers[0].another().texts.values())
    assert sorted(from_token(entry.address["s"]).allies.magic for entry in entries) == [0, 1, 2, 3]


def test_only_its_key_reaches_a_copy_and_that_is_not_stored(store, file):
    gm = Browser(store, a="Vex lies").sync()
    stranger = Browser(store)
    stranger.device, stranger.epoch, stranger.agreed = gm.device, gm.epoch, dict(gm.agreed)
    assert stranger.send(a=None).incoming == {}
    store.erase(stranger.key)
    assert gm.another().texts == {"a": "Vex lies"}
    assert gm.key.encode() not in file.read_bytes()
    assert not store.opens(new_key())


def test_an_erased_copy_is_gone_and_no_device_puts_it_back(any_database):
    store = Copies(any_database)
    gm = Browser(store, a="1").sync()
    store.erase(gm.key)
    assert gm.sync(a="2").reply.is_ended
    assert (gm.texts, gm.another().texts, store.opens(gm.key)) == ({"a": "2"}, {}, False)
    with any_database.transaction() as connection:
        assert not connection.exec_driver_sql("SELECT * FROM copied_entries").all()


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("MOST_KILOBYTES", 0.9, "may take up to"),
        ("MOST_ENTRIES", 1, "holds up to"),
        ("MOST_MEGABYTES", 0.001, "holds up to"),
        ("MOST_MEGABYTES_IN_ALL", 0.0015, "no more room"),
    ],
)
def test_what_has_no_room_is_refused_and_the_rest_is_kept(store, monkeypatch, limit, value, words):
    Browser(store, other="x" * 500).sync()
    monkeypatch.setattr(limits, limit, value)
    gm = Browser(store, a="x" * 500, b="é" * 460).sync()
    assert (gm.reply.refused, words in gm.reply.refusal, len(gm.texts)) == (["b"], True, 2)
    assert list(gm.another().texts) == ["a"]
    assert list(gm.sync(a=None, b="x" * 800).another().texts) == ["b"]


def test_the_number_and_pace_of_copies_are_limited(store, clock, monkeypatch):
    gms = [Browser(store, a="1").sync() for _ in range(limits.NEW_COPIES_AN_HOUR)]
    with pytest.raises(LimitError, match="new copies in an hour"):
        Browser(store, a="1").sync()
    clock.now += 3601
    monkeypatch.setattr(limits, "MOST_COPIES", len(gms))
    with pytest.raises(LimitError, match="no more room"):
        Browser(store, a="1").sync()
    for _ in range(limits.EXCHANGES_A_MINUTE - 1):
        gms[0].send()
    with pytest.raises(LimitError, match="in a minute"):
        gms[0].send()


def test_a_copy_lasts_for_as_long_as_it_is_used(store, clock, file):
    used, left = Browser(store, a="1").sync(), Browser(store, a="1").sync()
    for _ in range(2):
        clock.now += (limits.DAYS_KEPT - 1) * DAY
        used.send()
    assert (used.another().texts, left.another().texts) == ({"a": "1"}, {})
    Browser(store, b="1").sync()
    with Database(f"sqlite:///{file}").transaction() as connection:
        assert len(connection.exec_driver_sql("SELECT * FROM copied_entries").all()) == 2


def test_copies_and_tables_share_one_limit_on_waiting_for_the_database():
    assert copies.__wrapped__().database is shared_tables().database is not None


@pytest.mark.parametrize("variable", ["WARCOUNCIL_COPIES", "WARCOUNCIL_SHARING"])
def test_a_host_can_turn_copies_off(monkeypatch, variable):
    monkeypatch.setenv(variable, "off")
    monkeypatch.setattr("warcouncil.server.copies.store.shared_tables", shared_tables.__wrapped__)
    with pytest.raises(wc.WarCouncilError, match="keeps no copies"):
        Browser(copies.__wrapped__(), a="1").sync()


def test_the_third_database_opens_whole(any_database, file, tmp_path, clock):
    """Never edit or remake these files; a new schema adds a folder."""
    known = json.loads((FROZEN / "database-3" / "keys.json").read_text("utf-8"))
    clock.now = known["made_at"] + DAY
    sample = shutil.copy(FROZEN / "database-3" / "tables.sqlite3", tmp_path)
    if any_database.url.startswith("sqlite"):
        file.parent.mkdir()
        shutil.copy(sample, file)
    else:
        restore(sample, any_database.url, "3")

    tables = Tables(any_database, clock)
    seat = tables.look(Visitor(known["join_code"], known["player_key"]))
    assert (seat.view.turn, seat.mine, seat.notices) == (2, (1,), (known["notice"],))
    assert len(tables.act(known["gm_key"], AUTO, seat.revision).game.turns) == 2

    phone = Browser(Copies(any_database, clock), known["copy_key"]).sync()
    entries = {entry.name: entry for entry in map(Entry.from_text, phone.texts.values())}
    assert sorted(entries) == known["battles"]
    assert entries["The Ford at Harrowmere"].private[TABLE_KEY] == known["gm_key"]
    assert entries["Ford"].other_version == entries["Ford (other version)"].id
    assert [from_token(entries[name].address["s"]).allies.magic for name in known["battles"][:2]] == [2, 1]
    phone.agreed["erased"] = (1, "")
    assert phone.send().incoming["erased"][0] is None
    assert Browser(phone.store, known["erased_key"], a="1").sync().reply.is_ended


def restore(sample, url, version):
    """Puts the rows of a SQLite file into an empty PostgreSQL database, as that version of the schema had it."""
    source = sa.create_engine(f"sqlite:///{sample}", poolclass=sa.NullPool)
    target = sa.create_engine(sa.make_url(url).set(drivername="postgresql+psycopg"), poolclass=sa.NullPool)
    stored = sa.MetaData()
    stored.reflect(source, only=lambda name, _: name != "warcouncil_version")
    with source.connect() as reading, target.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", "warcouncil.server.store:migrations")
        command.upgrade(config, version)
        for name, table in stored.tables.items():
            rows = [row._asdict() for row in reading.execute(table.select())]
            writing.execute(sa.Table(name, sa.MetaData(), autoload_with=writing).insert(), rows)
