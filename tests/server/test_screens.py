"""What the phones and the big screen are drawn with, at every step of a battle."""

import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

import warcouncil as wc
from tests.samples import HOSTILE, hostile_battle
from tests.server.people import Gm
from tests.table.play import always, plain_move
from tests.table.test_players_view import OPEN, SECRETS
from warcouncil.reports.blocks.document import inner_html
from warcouncil.server.screens.big_screen import big_screen
from warcouncil.server.screens.phone import phone
from warcouncil.table import moves as mv
from warcouncil.table.saves.format_2 import read_move


def drawn(drawing):
    return BeautifulSoup("".join(map(inner_html, drawing.parts.values())), "html.parser")


@pytest.mark.parametrize("kind", SECRETS)
def test_a_secret_changes_not_a_byte_of_either_screen(tables, kind):
    def screens(scenario):
        sight = Gm(tables, scenario).player("Ada").look()
        sights = sight, replace(sight, view=sight.view.with_forecast())
        return [(drawing.title, str(drawn(drawing))) for drawing in (*map(phone, sights), *map(big_screen, sights))]

    plain = wc.change(OPEN, chart=always("1d 1r GAMBIT").chart)
    assert screens(wc.change(plain, **SECRETS[kind])) == screens(plain)


@pytest.mark.parametrize("cell", ["1d 1r GAMBIT", "1d 1r FIGHT"])
def test_every_button_on_a_phone_is_a_move_that_its_seat_may_make_and_names_stay_text(tables, cell):
    hostile = hostile_battle()
    heroes = [hero.model_copy(update={"group": "Pair", "spell_slots": (1, 3)}) for hero in hostile.heroes[:2]]
    gm = Gm(
        tables, wc.change(hostile, heroes=heroes, chart=always(cell).chart, rules={"spell_slots": True}), own_dice=True
    )
    player, kinds = gm.player(HOSTILE[1]), set()
    while not gm.game.turns:
        sight = player.look()
        for page in (drawn(phone(sight)), drawn(big_screen(sight))):
            assert (page.select("img, a, p > b"), HOSTILE[1] in page.get_text()) == ([], True)
        wishes = [
            json.loads(button["data-send"])
            for button in drawn(phone(sight)).select("[data-send]:not([aria-pressed=true])")
        ]
        for move in (read_move(wish["move"]) for wish in wishes if "move" in wish):
            player.play(move)
            gm.act("undo")
            kinds.add(move.do)
        gm.act(plain_move(gm.game))
    assert kinds - {"heal"} == {"engage", "cast", "retire", "dice", "gambit" if "GAMBIT" in cell else "fight"}
    gm.act(mv.Auto(to_the_end=True))
    assert "XP" in drawn(phone(player.look())).get_text()
    assert drawn(big_screen(player.look())).select("button, input") == []


def test_the_screens_wait_for_an_open_events_die_and_show_nothing_of_a_secret_ones(tables):
    def screens(*events):
        sight = Gm(tables, wc.change(OPEN, events=list(events)), own_dice=True).player("Ada").look()
        return [str(drawn(screen(sight))) for screen in (phone, big_screen)]

    storm = {"name": "Storm", "when": {"chance": 0}, "track": 1}
    assert all("Waiting for the GM to roll d100." in screen for screen in screens(storm))
    assert screens(storm | {"secret": True}) == screens()
