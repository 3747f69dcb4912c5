"""One battle stays one battle, through second tabs, old addresses, Back and the battles of a war."""

import pytest

import warcouncil as wc
from tests.pages.app import Tab
from tests.samples import PARTY, battle
from tests.table.play import always
from warcouncil.files.links.sent_plan import SentPlan
from warcouncil.pages.library.entry import TABLE_KEY
from warcouncil.scenario.heroes import Tactics
from warcouncil.server.store.games import game_in, token_of
from warcouncil.server.store.tables import shared_tables
from warcouncil.table import moves as mv
from warcouncil.table.game import Game

LONG = wc.change(always("0d 1r"), name="Ford", allies={"break_point": 10}, enemy={"break_point": 10})
BOLD = Tactics(engagement="heavily_engaged", fall_back_below=25)


def entries(tab):
    return tab.draw().session.library.entries()


def shared(app, game=None):
    """The GM's tab at a shared table, and a function that gives the game that the phones see."""
    app.open("table", t=token_of(game or Game.begin(LONG, 1))).press("Invite the table").press("Back to the battle")
    key = app.session.keeper.entry.private[TABLE_KEY]
    return app, lambda: shared_tables().read(key).game


def add_plan(browser, hero):
    browser.another_tab().open("plan", plan=SentPlan.of(PARTY, hero, BOLD).token).press("Add it to my battle")


@pytest.mark.parametrize("then", [Tab.draw, Tab.reload, lambda tab: tab])
def test_plans_added_in_other_tabs_and_the_gms_own_edits_all_go_into_one_battle(app, then):
    app.open("armies", PARTY)
    add_plan(app, 0)
    then(app).slide("Magic", 2)
    add_plan(app, 1)
    (entry,) = entries(app)
    assert app.scenario == wc.change(PARTY, allies={"magic": 2}, heroes={0: {"tactics": BOLD}, 1: {"tactics": BOLD}})
    assert entry.address["s"] == app.query["s"]


def test_a_tab_that_follows_another_stays_turned_to_the_players(app):
    app.open("table", t=token_of(Game.begin(LONG, 1)), screen="players")
    app.another_tab().open("armies", t=app.query["t"]).slide("Magic", 2)
    assert (app.draw().scenario.allies.magic, app.query["screen"]) == (2, "players")


def test_a_conflict_is_told_until_it_is_answered_and_the_list_tells_the_two_apart(app):
    other = app.open("armies", battle()).another_tab().open("armies", battle())
    app.slide("Magic", 1)
    other.slide("Magic", 2).reload().go("Start")
    other.sees("another tab changed the same thing")
    other.sees("Magic, from 1 to 2")
    other.sees("Magic, from 2 to 1")
    other.press("Switch to the other one")
    assert (other.scenario, len(entries(other)), "Keep both" in other.buttons) == (app.scenario, 1, False)


def test_an_older_link_says_that_it_is_a_copy(app):
    app.open("armies", PARTY).slide("Magic", 2)
    old = app.another_tab().open("armies", PARTY)
    old.sees("My battles has another version")
    assert ("Keep both" in old.press("Keep both").reload().buttons, len(entries(old))) == (False, 2)


def test_backs_banner_can_be_dismissed_and_back_after_a_reload_stays_in_the_battle(app):
    app.open("armies", PARTY).slide("Magic", 1).slide("Magic", 2).reload().back()
    app.press("Leave them undone").reload()
    assert ("Restore my edits" in app.buttons, app.scenario.allies.magic, len(entries(app))) == (False, 1, 1)
    assert [entry.name for entry in app.session.library.entries(deleted=True)] == [f"{PARTY.name} (before Back)"]


def test_an_older_address_of_a_shared_battle_opens_the_shared_battle(app):
    gm, on_phones = shared(app)
    old = gm.query
    gm.press("Play this turn for me")
    later = gm.another_tab().open("table", **old).press("Play this turn for me")
    assert (len(on_phones().turns), len(entries(later))) == (2, 1)
    later.go("Start").sees("Shared", "my-battles")


def test_two_tabs_at_a_shared_table_keep_it_through_moves_and_an_undone_turn(app):
    gm, on_phones = shared(app)
    other = gm.another_tab().open("table", **gm.query)
    gm.press("Play this turn for me").press("Play this turn for me")
    other.draw()
    gm.press("Undo")
    assert game_in(other.draw().session.address.table) == on_phones()
    assert [entry.is_shared for entry in entries(other)] == [True]


def test_putting_an_edit_back_or_beginning_again_keeps_the_phones(app):
    gm, on_phones = shared(app)
    gm.go("armies").slide("Magic", 2).press("Put it back").go("table").press("Play this turn for me")
    assert (len(on_phones().turns), len(entries(gm))) == (1, 1)
    gm.go("armies").slide("Magic", 3).go("table").press("Begin again with it").press("Begin the battle")
    assert (on_phones().scenario.allies.magic, [entry.is_shared for entry in entries(gm)]) == (3, [True, False])


@pytest.mark.parametrize("begun", [False, True])
def test_continuing_a_war_twice_takes_the_phones_to_the_second_choice(app, begun):
    gm, on_phones = shared(app, Game.begin(LONG, 1).play(mv.Auto(to_the_end=True)))
    ending = gm.query
    gm.press("On to the next battle")
    if begun:
        gm.press("Begin the battle")
    while gm.query != ending:
        gm.back()
    assert "Go on with Ford, part 2" in gm.buttons
    gm.type("Its name", "The bridge").press("On to the next battle").press("Begin the battle")
    war = gm.session.library.war_of(gm.session.keeper.entry)
    assert on_phones().scenario.name == "The bridge"
    assert [(each.war.order, each.name, each.is_shared) for each in war] == [
        (1, "Ford", False),
        (2, "The bridge", True),
    ]


def test_continuing_twice_in_the_same_way_makes_one_next_battle(app):
    app.open("table", t=token_of(Game.begin(LONG, 1).play(mv.Auto(to_the_end=True))))
    app.press("On to the next battle").back().press("On to the next battle")
    assert [entry.name for entry in entries(app)] == ["Ford, part 2", "Ford"]


def test_a_plan_in_another_browser_is_not_taken_for_the_bundled_battle(app):
    siege = wc.load("the-siege")
    own = wc.change(siege, allies={"leader": 3})
    for sent, offers in ((own, []), (siege, ["Add it to the bundled battle"])):
        app.open("plan", plan=SentPlan.of(wc.load(wc.link(sent, players=True)), 0, BOLD).token)
        assert app.buttons == ["I am the GM"]  # any other would lead a player to the bundled battles' secrets
        assert "My battles in this browser has no" in app.press("I am the GM").html
        assert [label for label in app.buttons if label.startswith("Add")] == offers


def test_a_plan_says_if_the_battle_has_changed_but_not_for_secrets_or_tactics(app):
    siege = wc.change(wc.load("the-siege"), notes="Mine", heroes={1: {"tactics": BOLD}})
    plan = SentPlan.of(wc.load(wc.link(wc.load("the-siege"), players=True)), 0, BOLD).token
    app.open("armies", siege)
    assert "another version" not in app.another_tab().open("plan", plan=plan).html
    app.slide("Magic", 3)
    assert "another version" in app.another_tab().open("plan", plan=plan).html


def test_part_2_of_the_siege_has_no_word_of_dawn_and_keeps_no_spent_secret(app):
    siege = wc.change(wc.load("the-siege"), allies={"break_point": 10})
    app.open("table", t=token_of(Game.begin(siege, 1).play(mv.Auto(to_the_end=True)))).press("On to the next battle")
    assert (app.scenario.briefing, app.scenario.allies.modifiers[0].secret) == ("", False)
