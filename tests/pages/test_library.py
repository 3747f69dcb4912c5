"""My battles, with a dictionary in place of the browser's storage."""

import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from warcouncil.pages.kit.address import Address
from warcouncil.pages.library.entries import Library
from warcouncil.pages.library.entry import HeroOutcome, Outcome, now, totals
from warcouncil.pages.library.keeper import Keeper
from warcouncil.pages.library.starters import NEW_BATTLE
from warcouncil.pages.library.storage import StorageReport
from warcouncil.pages.start.entry_words import ago
from warcouncil.scenario.edits.change import with_value

FROZEN = Path(__file__).parents[1] / "frozen" / "my-battles-1"


class KeptTab:
    """A tab that opens on a view. `sync` does what storage.js does."""

    def __init__(self, stored, view=None, *, loaded=True):
        self.stored, self.notices, self.library = stored, [], Library()
        self.keeper = Keeper(self.library, self.notices.append)
        self.known, self.reports = {}, 0
        self.view = view or Address(NEW_BATTLE)
        self.keeper.opened(self.view)
        if loaded:
            self.sync()

    def sync(self):
        while True:
            self.reports += 1
            orders = self.library.storage.orders()
            changed = {key for key in self.stored | self.known if self.stored.get(key) != self.known.get(key)}
            if self.reports > 1 and not changed and not orders["writes"]:
                return self
            writes = [write for write in orders["writes"] if write["key"] not in changed]
            for write in writes:
                self.stored[write["key"]] = write["text"]
                if write["text"] is None:
                    del self.stored[write["key"]]
            before = {key: self.known.get(key, "") for key in changed}
            self.known = dict(self.stored)
            changes = [(key, self.stored.get(key), self.reports) for key in changed]
            done = [write["number"] for write in writes]
            report = {"number": self.reports, "changes": changes, "before": before, "done": done, "trouble": ""}
            self.keeper.hear(StorageReport(session=orders["session"], **report))

    def edit(self, table=None, scenario=None, **changes):
        self.view = replace(self.view, scenario=scenario or wc.change(self.view.scenario, **changes))
        if table is not None:
            self.view = replace(self.view, table=table)
        self.keeper.edited(self.view)
        return self


def kept(stored):
    """What a new tab would find: the views, the latest first."""
    return [Address.of(entry.address, NEW_BATTLE) for entry in KeptTab(stored).library.entries()]


def names(stored):
    return [view.scenario.name for view in kept(stored)]


@pytest.mark.parametrize(
    "view", [Address(NEW_BATTLE), Address(wc.load("even-field"), seed=4), Address(PARTY, player=True)]
)
def test_an_untouched_starter_and_the_players_screen_are_not_kept(view):
    stored = {}
    tab = KeptTab(stored, view)
    tab.keeper.edited(replace(view, seed=9))
    tab.sync()
    assert stored == {}


def test_edits_update_one_entry_through_a_reload_and_before_the_browser_answers():
    stored = {}
    first = KeptTab(stored, loaded=False).edit(name="Ford").edit(notes="Mined").sync()
    second = KeptTab(stored, first.view, loaded=False).edit(allies={"magic": 2}).sync()
    assert kept(stored) == [second.view]


def test_a_new_battle_that_passes_through_an_old_ones_state_leaves_it_alone():
    stored = {}
    old = KeptTab(stored).edit(allies={"magic": 1}).sync().view
    new = KeptTab(stored).edit(allies={"magic": 1}).edit(allies={"magic": 2}).sync().view
    assert kept(stored) == [new, old]


def test_a_link_to_an_older_version_overwrites_nothing():
    stored, old = {}, Address(PARTY)
    newer = KeptTab(stored, old).edit(name="Newer").sync().view
    from_link = KeptTab(stored, old).edit(notes="Mine").sync().view
    KeptTab(stored, replace(newer, player=True)).edit(notes="A player's").sync()
    assert kept(stored) == [from_link, newer]


@pytest.mark.parametrize("heard_first", [True, False])
def test_two_tabs_that_change_the_same_thing_keep_both_versions(heard_first):
    stored = {}
    one, other = KeptTab(stored, Address(PARTY)), KeptTab(stored, Address(PARTY))
    one.edit(name="One").sync()
    if heard_first:
        other.sync()
    other.edit(name="Other").sync().edit(notes="More").sync()
    one.edit(notes="Yet more").sync()
    assert kept(stored) == [one.view, other.view]
    assert (one.keeper.entry.original, other.keeper.entry.original.id) == (None, one.keeper.entry.id)


@pytest.mark.parametrize("heard_first", [True, False])
def test_two_tabs_that_change_different_things_keep_one_entry_with_both_changes(heard_first):
    stored = {}
    one, other = KeptTab(stored, Address(PARTY)), KeptTab(stored, Address(PARTY))
    one.keeper.keep_private("key", "hunter2")
    one.edit(heroes={0: {"hit_points": 7}}).sync()
    if heard_first:
        other.sync()
    other.edit(heroes={1: {"hit_points": 8}}).edit(notes="More").sync()
    both = Address(wc.change(other.view.scenario, heroes={0: {"hit_points": 7}}))
    assert (kept(stored), other.keeper.entry.private) == ([both], {"key": "hunter2"})
    assert one.sync().keeper.news_for(one.view) == other.keeper.news_for(other.view) == both.kept_query


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"start": {"track": 2}}, {"enemy": {"break_point": 2}}),
        ({"heroes": PARTY.heroes[::-1]}, {"heroes": {0: {"hit_points": 7}}}),
    ],
)
def test_changes_that_cannot_be_joined_make_a_copy(ours, theirs):
    stored = {}
    one, other = KeptTab(stored, Address(PARTY)), KeptTab(stored, Address(PARTY))
    one.edit(**ours).sync()
    other.edit(**theirs).sync()
    assert kept(stored) == [other.view, one.view]


def test_another_tab_that_only_changes_the_seed_makes_no_copy():
    stored = {}
    one, other = KeptTab(stored, Address(PARTY)), KeptTab(stored, Address(PARTY))
    other.keeper.edited(Address(PARTY, seed=2))
    other.sync()
    one.edit(name="One").sync()
    assert names(stored) == ["One"]


def test_back_loses_neither_version_and_nor_does_the_next_edit():
    stored = {}
    tab = KeptTab(stored, Address(PARTY))
    earlier, latest = tab.edit(name="Earlier").view, tab.edit(name="Latest").view
    tab.keeper.went_back(earlier)
    tab.sync()
    reloaded = KeptTab(stored, earlier)
    assert (kept(stored), reloaded.keeper.entry.after_back) == ([latest], earlier.query)
    reloaded.edit(notes="Onward").sync()
    assert (kept(stored), reloaded.keeper.entry.after_back) == ([reloaded.view], None)
    assert [entry.name for entry in reloaded.library.entries(deleted=True)] == ["Latest (before Back)"]
    assert len(reloaded.edit(notes="Further").notices) == 1


def test_a_table_token_is_kept_as_it_is_and_outlasts_leaving_the_battle():
    stored, token = {}, "9." + "x" * 400_000
    tab = KeptTab(stored, Address(PARTY)).edit(table="9.begun").edit(table=token).edit(table="").sync()
    assert kept(stored) == [tab.view, Address(PARTY, table=token)]


def test_duplicate_rename_delete_restore_and_erase():
    stored = {}
    tab = KeptTab(stored, Address(battle(name="F" * 80)))
    library, first = tab.library, tab.keeper.entry.id
    copies = [library.duplicate(first).id for _ in range(2)]
    with pytest.raises(wc.WarCouncilError, match="cannot be empty"):
        library.rename(first, " ")
    library.rename(first, "Ford")
    for copy in copies:
        library.delete(copy)
    tab.sync()
    assert names(stored) == ["Ford"]
    library.restore(copies[1])
    library.erase(copies[0])
    tab.sync()
    assert (names(stored), len(stored)) == (["Ford", "F" * 68 + " (copy 2)"], 2)


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 1, "id": "bad"}', '{"format": 2}', "[" * 100_000], ids=len)
def test_an_unreadable_entry_harms_no_other_and_is_exported_as_it_is(text):
    stored = {"bad": text}
    library = KeptTab(stored, Address(PARTY)).library
    (unreadable,) = library.unreadable()
    assert ("newer" in unreadable.why) == (text == '{"format": 2}')
    assert (kept(stored), stored["bad"], json.loads(library.export())["unreadable"]) == ([Address(PARTY)], text, [text])


def test_an_import_counts_the_battles_that_it_cannot_read_and_takes_the_rest():
    export = json.loads((FROZEN / "export.json").read_bytes())
    export["battles"][0]["address"]["s"] = "\ud800"
    imported = Library().import_file(json.dumps(export).encode("utf-16"))
    assert (imported.added, imported.unreadable) == (2, 1)


def test_an_import_replaces_nothing_and_adds_nothing_twice():
    stored = {}
    tab = KeptTab(stored, Address(battle(name="Exported")))
    tab.keeper.keep_private("key", "hunter2")
    export = tab.library.export()
    tab.edit(name="Edited since")
    assert [tab.library.import_file(export).added for _ in range(2)] == [1, 0]
    tab.sync()
    assert names(stored) == ["Edited since", "Exported"]
    assert (b"hunter2" in export, tab.keeper.entry.private) == (False, {"key": "hunter2"})
    assert tab.library.duplicate(tab.keeper.entry.id).private == {}


@pytest.mark.parametrize(
    ("content", "message"), [(b"name = 'x'", "not a file exported"), (b'{"format": 2, "battles": []}', "newer")]
)
def test_a_wrong_file_is_refused(content, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        Library().import_file(content)


def test_a_war_lists_its_battles_in_order_with_running_totals():
    stored = {}
    tab = KeptTab(stored, Address(battle(name="Day one"), table="2.first"))
    ada = HeroOutcome(name="Ada", reputation=5, xp=125)
    tab.keeper.ended("2.first", Outcome(winner="allies", allies_lost=100, enemy_lost=300, heroes=[ada]))
    tab.view = Address(battle(name="Day two"))
    tab.keeper.began_next(tab.view)
    tab.edit(table="2.second")
    tab.keeper.ended("2.second", Outcome(winner="enemy", allies_lost=50, heroes=[ada]))
    tab.sync()
    KeptTab(stored, Address(PARTY))
    alone, war = KeptTab(stored).library.grouped()
    assert (len(alone), [(entry.name, entry.war.order) for entry in war]) == (1, [("Day one", 1), ("Day two", 2)])
    assert totals(war) == (2, 1, 150, 300, [HeroOutcome(name="Ada", reputation=10, xp=250)])
    assert tab.edit(table="2.undone").keeper.entry.outcome is None


def test_a_hero_renamed_in_a_war_has_one_total_and_one_who_is_replaced_keeps_their_own():
    def ended(table, *names):
        tab.edit(table=table).keeper.ended(table, Outcome(winner="allies", heroes=[earned(name) for name in names]))

    def earned(name, reputation=5):
        return HeroOutcome(name=name, reputation=reputation)

    party = battle(heroes=[hero("Torvald"), hero("Corvo")])
    tab = KeptTab({}, Address(party))
    ended("2.first", "Torvald", "Corvo")
    tab.view = Address(with_value(party, ("name",), "Day two"))
    tab.keeper.began_next(tab.view)
    for name in ("Thorvald", "Thorvald the Red"):
        tab.edit(scenario=with_value(tab.view.scenario, ("heroes", 0, "name"), name))
    alone = with_value(tab.view.scenario, ("heroes",), tab.view.scenario.heroes[:1])
    tab.edit(scenario=alone).edit(scenario=with_value(alone, ("heroes",), [*alone.heroes, hero("Brunna")]))
    ended("2.second", "Thorvald the Red", "Brunna")
    [war] = tab.sync().library.grouped()
    assert totals(war).heroes == [earned("Thorvald the Red", 10), earned("Corvo"), earned("Brunna")]


def test_a_report_that_is_repeated_or_meant_for_another_session_changes_nothing():
    tab = KeptTab({}, Address(PARTY))
    entry, orders = tab.keeper.entry, tab.library.storage.orders()
    for session, number in ((orders["session"], orders["heard"]), ("earlier", 99)):
        tab.keeper.hear(
            StorageReport(session=session, number=number, changes=[(entry.id, None, 99)], done=[], trouble="")
        )
    assert tab.library.entries() == [entry]


def test_times_are_told_as_people_say_them():
    spans = timedelta(seconds=-5), timedelta(seconds=61), timedelta(hours=5), timedelta(days=800)
    present = now()
    assert [ago(present - span, present) for span in spans] == [
        "just now",
        "1 minute ago",
        "5 hours ago",
        "2 years ago",
    ]


@pytest.mark.parametrize("source", ["storage.json", "export.json"])
def test_format_1_opens_whole(source):
    """Never regenerate these samples; a new format adds a folder."""
    if source == "storage.json":
        stored = json.loads((FROZEN / source).read_text("utf-8"))
        library = KeptTab({key.removeprefix("warcouncil.battle."): text for key, text in stored.items()}).library
        assert [entry.name for entry in library.entries(deleted=True)] == ["Scrapped"]
        assert [entry.private for entry in library.entries() if entry.private] == [{"table key": "sample"}]
    else:
        library = Library()
        library.import_file((FROZEN / source).read_bytes())
    (series,), (first, second) = library.grouped()
    files = FROZEN.parent / "format-1"
    assert Address.of(series.address, NEW_BATTLE).scenario == wc.load(files / "harvest.toml")
    assert first.table in (files / "table.link").read_text()
    assert (Address.of(first.address, NEW_BATTLE).seed, len(first.table) > 100) == (5, True)
    assert Address.of(second.address, NEW_BATTLE).scenario.name == "Día dos"
    assert Address.of(second.after_back, NEW_BATTLE).scenario == wc.load(files / "battle.toml")
    assert totals([first, second]) == (1, 1, 120, 480, [HeroOutcome(name="Bo", reputation=7, xp=175)])
    assert library.unreadable() == []
