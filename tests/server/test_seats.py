"""Who may do what at a shared table, and what a stale or repeated move does."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import warcouncil as wc
from tests.samples import all_in, hero
from tests.server.people import TRIO, Gm, Player
from tests.table.play import AUTO, ROLL, always
from warcouncil.errors import WarCouncilError
from warcouncil.reports.blocks.document import inner_html
from warcouncil.rules.battle.asking import Purpose
from warcouncil.server.screens.phone import phone
from warcouncil.server.store import limits
from warcouncil.server.store.keys import new_key
from warcouncil.server.store.refusals import GoneError, LimitError, NotAllowedError, StaleError
from warcouncil.server.store.tables import Visitor
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.view import gm_view

WALL = [hero("Ada", group="Wall"), hero("Bo", group="Wall"), hero("Cy")]


def engage(hero, engagement="reserves"):
    return mv.Engage(hero=hero, engagement=engagement)


def test_a_seat_has_one_holder_who_may_hold_several(tables):
    gm = Gm(tables)
    first, second = gm.player("Ada", "Cy"), gm.player("Bo")
    with pytest.raises(NotAllowedError, match="Someone else is playing Ada"):
        tables.sit(second.visitor, "Ada")
    with pytest.raises(NotAllowedError, match="not playing"):
        tables.leave(second.visitor, "Ada")
    assert (first.look().mine, second.look().mine, second.look().seated) == ((0, 2), (1,), (0, 1, 2))
    tables.leave(first.visitor, "Cy")
    tables.free_seat(gm.key, "Ada")
    tables.sit(second.visitor, "Ada")
    assert (first.look().mine, second.look().mine) == ((), (0, 1))


@pytest.mark.parametrize(
    "move",
    [
        engage(1),
        engage(19),
        mv.Retire(hero=1),
        mv.Cast(hero=2),
        ROLL,
        AUTO,
        mv.Act(hero=0),
        mv.OwnDice(yes=True),
        mv.SetHitPoints(hero=0, to=1),
        mv.FightResult(hero=0, won=True, damage=(0,)),
        mv.Dice(purpose=Purpose.ARMY, side="allies", faces=(20,)),
        mv.TakeFight(hero=0, yes=True),
        mv.Correct(scenario=TRIO),
    ],
    ids=lambda move: move.do,
)
def test_a_seat_makes_no_move_but_its_own(tables, move):
    gm = Gm(tables)
    ada, before = gm.player("Ada"), gm.table
    with pytest.raises(NotAllowedError):
        ada.play(move)
    assert gm.table == before


def test_the_big_screen_moves_nothing_and_only_the_gms_key_rules(tables):
    gm = Gm(tables)
    ada, before = gm.player("Ada"), gm.table
    screen = Visitor(before.screen_code, ada.visitor.key)
    assert tables.look(screen, to_play=False).mine == ()
    with pytest.raises(NotAllowedError, match="big screen"):
        tables.sit(screen, "Bo")
    with pytest.raises(NotAllowedError, match="big screen"):
        tables.play(screen, engage(0), before.revision)
    with pytest.raises(NotAllowedError, match="whose seat"):
        tables.sit(Visitor(before.join_code), "Bo")
    for not_the_key in (ada.visitor.key, before.join_code, before.screen_code, before.gm):
        with pytest.raises(GoneError):
            tables.act(not_the_key, ROLL, before.revision)
        tables.delete(not_the_key)
    assert gm.table == before


def test_orders_for_different_units_never_conflict_but_a_stale_or_repeated_one_does_nothing(tables):
    gm = Gm(tables, always("1d 1r", *WALL))
    ada, bo, cy = (gm.player(name) for name in ("Ada", "Bo", "Cy"))
    seen = ada.look().revision
    ada.play(engage(0), seen)
    cy.play(engage(2, "heavily_engaged"), seen)
    bo.play(mv.Retire(hero=1), seen)
    for player, move in ((ada, engage(0)), (bo, engage(1, "disengaged"))):
        with pytest.raises(StaleError, match="just been given"):
            player.play(move, seen)
    with pytest.raises(StaleError, match="already stands"):
        ada.play(engage(0))
    with pytest.raises(StaleError):
        tables.act(gm.key, "undo", seen)
    tables.act(gm.key, engage(2, "disengaged"), seen)  # the GM overrules
    seen = gm.table.revision
    gm.act(AUTO)
    with pytest.raises(StaleError, match="moved on"):
        cy.play(engage(2), seen)
    with pytest.raises(StaleError, match="moved on"):
        tables.act(gm.key, AUTO, seen)
    assert [unit.engagement for unit in gm.game.record.latest.units] == ["reserves", "disengaged"]
    assert len(gm.game.turns) == 1


def test_an_answer_from_before_an_undo_does_not_answer_the_same_question_again(tables):
    gm = Gm(tables, always("1d 1r FIGHT", *WALL))
    ada, bo, cy = (gm.player(name) for name in ("Ada", "Bo", "Cy"))
    gm.act(ROLL, mv.Act(hero=0))
    assert [player.look().is_asked for player in (ada, bo, cy)] == [True, True, False]
    refuse, seen = mv.TakeFight(hero=0, yes=False), bo.look().revision
    with pytest.raises(NotAllowedError):
        cy.play(refuse)
    bo.play(refuse, seen)  # any member answers for the group
    gm.act("undo")
    with pytest.raises(StaleError):
        bo.play(refuse, seen)
    assert isinstance(gm.game.position.question, q.AskFight)


def test_players_type_their_own_dice_but_not_the_armies_or_the_foes(tables):
    gm = Gm(tables, always("1d 1r FIGHT", hero("Ada")), own_dice=True)
    ada, by_ada, by_the_gm = gm.player("Ada"), set(), set()
    while not gm.game.turns:
        question = gm.game.position.question
        if not isinstance(question, q.AskDice):
            gm.act(question.moves[0])
            continue
        try:
            ada.play(question.rolled(*[2] * question.dice))
            by_ada.add(question.purpose)
        except NotAllowedError:
            gm.act(question.rolled())
            by_the_gm.add(question.purpose)
    assert by_the_gm == {Purpose.ARMY, Purpose.FOE_ATTACK}
    assert by_ada == {Purpose.CHART, Purpose.DAMAGE, Purpose.ATTACK, Purpose.FIGHT_DAMAGE}


def test_a_secret_hero_has_no_seat_and_shifts_nobodys_orders(tables):
    gm = Gm(tables, always("1d 1r", hero("HUSH", secret=True), hero("Ada")))
    ada = gm.player("Ada")
    with pytest.raises(NotAllowedError, match="no hero called"):
        tables.sit(ada.visitor, "HUSH")
    ada.play(engage(0))
    assert (ada.look().mine, gm.game.moves, "HUSH" in all_in(ada.look())) == ((0,), (engage(1),), False)


def test_being_ready_is_no_move_to_undo_and_lasts_for_the_turn(tables):
    gm = Gm(tables)
    ada, bo = gm.player("Ada", "Cy"), gm.player("Bo")
    ada.ready()
    bo.ready()
    bo.ready(yes=False)
    gm.act(mv.SetTrack(to=1))
    assert (bo.look().ready, gm.game.moves) == ((0, 2), (mv.SetTrack(to=1),))
    gm.act(ROLL)
    with pytest.raises(WarCouncilError, match="closed"):
        bo.ready()
    gm.act(AUTO)
    assert bo.look().ready == ()


def test_seats_outlast_a_renaming_a_new_link_and_the_next_battle(tables):
    gm = Gm(tables)
    ada, bo = gm.player("Ada"), gm.player("Bo")
    gm.act(mv.Correct(scenario=wc.change(TRIO, heroes={"Ada": {"name": "Adah"}})))
    assert ada.look().mine == (0,)
    old = gm.table
    new = tables.replace_links(gm.key)
    for code in (old.join_code, old.screen_code):
        with pytest.raises(GoneError):
            tables.look(Visitor(code, new_key()), to_play=False)
    tables.invite(gm.key, Game.begin(always("1d 1r", hero("Di"), hero("Cy"), hero("Adah")), 2))
    ada, bo = (Player(tables, player.visitor._replace(code=new.join_code), []) for player in (ada, bo))
    assert (ada.look().mine, bo.look().mine, bo.look().seated) == ((2,), (), (2,))


def test_the_enemys_heroes_have_no_seats(tables):
    gm = Gm(tables, always("1d 1r", hero("Ada"), hero("Vane", side="enemy")))
    ada = gm.player("Ada")
    with pytest.raises(NotAllowedError, match="fights for the enemy"):
        tables.sit(ada.visitor, "Vane")
    assert "Vane" not in inner_html(phone(gm.player().look()).parts["seats"])
    tables.invite(gm.key, Game.begin(always("1d 1r", hero("Ada", side="enemy")), 1))
    assert gm.table.seats == {}


def test_undoing_an_order_makes_its_player_choose_again(tables):
    gm = Gm(tables)
    ada, bo = gm.player("Ada"), gm.player("Bo")
    bo.play(engage(1))
    bo.ready()
    ada.ready()
    gm.act("undo")
    assert gm.table.ready == ["Ada"]


def test_players_cannot_use_up_the_moves_of_a_turn(tables, monkeypatch):
    monkeypatch.setattr(limits, "ORDERS_A_TURN", 1)
    gm = Gm(tables)
    ada = gm.player("Ada")
    ada.play(engage(0))
    with pytest.raises(LimitError, match="limit of 1 orders"):
        ada.play(engage(0, "disengaged"))
    gm.act(engage(0, "disengaged"), ROLL)


def test_a_seat_follows_a_renaming_that_the_gm_made_alone(tables):
    gm = Gm(tables)
    ada, renamed = gm.player("Ada"), wc.change(TRIO, heroes={"Ada": {"name": "Adah"}})
    tables.invite(gm.key, gm.game.play(mv.Correct(scenario=renamed)))
    assert ada.look().mine == (0,)


def test_every_screen_and_the_gm_ask_for_one_forecast_unless_there_are_secrets(tables):
    gm = Gm(tables)
    players = [gm.player(name) for name in ("Ada", "Bo", "Cy")]
    with ThreadPoolExecutor(6) as pool:
        sights = list(pool.map(Player.look, players * 2))
    assert {sight.view.forecast_question.key for sight in sights} == {gm_view(gm.game).forecast_question.key}
    secretive = Gm(tables, wc.change(TRIO, enemy={"modifiers": [{"label": "Spy", "value": 1, "secret": True}]}))
    assert secretive.player("Ada").look().view.forecast_question.key != gm_view(secretive.game).forecast_question.key
