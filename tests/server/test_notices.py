"""What a player is told of changes that were not their own."""

import warcouncil as wc
from tests.samples import hero
from tests.server.people import TRIO, Gm
from tests.table.play import AUTO, ROLL, always
from warcouncil.reports.blocks.document import inner_html
from warcouncil.server.screens.phone import phone
from warcouncil.server.store.keys import in_groups
from warcouncil.server.store.tables import Visitor
from warcouncil.table import moves as mv
from warcouncil.table.game import Game

RESERVES = mv.Engage(hero=0, engagement="reserves")


def notices(*players):
    return [player.look().notices for player in players]


def test_a_changed_or_undone_order_is_told_to_its_player_alone_until_they_have_read_it(tables):
    gm = Gm(tables)
    ada, bo = gm.player("Ada"), gm.player("Bo")
    gm.act(RESERVES, "undo")
    told = "The GM gave Ada a new order: Reserves.", "The GM took back the order for Ada: Reserves."
    assert notices(ada, bo) == [told, ()]
    assert told[1] in inner_html(phone(ada.look()).parts["notices"])
    assert tables.look(Visitor(gm.table.screen_code), to_play=False).notices == ()
    tables.dismiss_notices(ada.visitor)
    ada.play(RESERVES)
    assert notices(ada, bo) == [(), ()]


def test_a_groups_order_names_who_gave_it_and_no_secret_member(tables):
    group = [hero(name, group="Wall", secret=name == "Spy") for name in ("Spy", "Ada", "Bo")]
    gm = Gm(tables, always("1d 1r", *group))
    ada, bo = gm.player("Ada"), gm.player("Bo")
    ada.play(RESERVES)
    assert notices(ada, bo) == [(), ("Ada gave Bo a new order: Reserves.",)]
    gm.act(mv.Engage(hero=0, engagement="disengaged"), "undo")
    assert notices(ada) == [("The GM gave Ada a new order: Disengaged.", "The GM took back a move of the GM's.")]


def test_everyone_is_told_of_an_undone_roll_and_nobody_of_an_undone_ruling(tables):
    gm = Gm(tables)
    ada, bo = gm.player("Ada"), gm.player("Bo")
    gm.act(mv.AddModifier(side="enemy", modifier={"label": "HUSH", "value": 1, "secret": True}), "undo", ROLL, "undo")
    assert notices(ada, bo) == [("The GM took back the army rolls.",)] * 2


def test_a_notice_lasts_through_the_next_turn(tables):
    gm = Gm(tables)
    ada = gm.player("Ada")
    gm.act(RESERVES, AUTO)
    assert notices(ada) == [("In turn 1: The GM gave Ada a new order: Reserves.",)]
    gm.act(AUTO)
    assert notices(ada) == [()]


def test_a_lost_seat_is_told_and_a_renaming_is_not(tables):
    gm = Gm(tables)
    ada, bo, cy = map(gm.player, ("Ada", "Bo", "Cy"))
    gm.act(mv.Correct(scenario=wc.change(TRIO, heroes={"Ada": {"name": "Adah"}})))
    tables.free_seat(gm.key, "Bo")
    assert notices(ada, bo) == [(), ("The GM freed your seat, so you are no longer playing Bo.",)]
    tables.invite(gm.key, Game.begin(always("1d 1r", hero("Adah")), 2))
    assert notices(ada, cy) == [(), ("Cy has no seat in the battle as it now stands.",)]


def test_the_code_box_takes_a_code_as_it_is_shown_or_a_whole_link(tables):
    table = Gm(tables).table
    for typed in (in_groups(table.join_code).upper(), f"https://example.org/council/join?r={table.join_code}"):
        assert tables.revision(Visitor(typed)) == table.revision
