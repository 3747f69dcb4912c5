"""What outlasts a reload, what goes with its battle, and what is forgotten at the table's next step."""

import gc
import math
import weakref
from dataclasses import replace

import pytest

import warcouncil as wc
from tests.pages.app import Tab
from tests.pages.test_library import KeptTab
from tests.samples import battle, hero
from tests.table.play import always, question, until
from warcouncil.pages.kit import session as session_module
from warcouncil.pages.kit.address import Address
from warcouncil.pages.library.starters import NEW_BATTLE
from warcouncil.scenario.edits.house_rules import with_chart_width
from warcouncil.server.store import games
from warcouncil.server.store.games import game_in, token_of
from warcouncil.server.store.state import step_of
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.text import as_markdown

OWN_CHART = with_chart_width(battle(), 7)
PLOTTED = always("0d 1r", hero("Xerxes", secret=True), hero(), notes="Quince")


def ruling(game, group, title):
    return Tab("table", t=token_of(game)).press("Rule or fix").tick(group).tick(title)


def game_of(tab):
    return game_in(tab.session.address.table)


def test_a_chart_set_aside_outlasts_a_reload_and_stays_with_its_battle():
    tab = Tab("house-rules", OWN_CHART).press("Use", "card-chart-heroic").reload()
    assert tab.scenario.chart_name == "heroic"
    assert tab.press("Use", "card-chart-own").session.address == Address(OWN_CHART)

    assert tab.press("Use", "card-chart-standard").buttons.count("Use") == 2
    tab.go("Start").press("Start a new battle").go("house-rules")
    assert tab.buttons.count("Use") == 1


def test_a_chart_set_aside_can_be_had_back_after_another_is_made():
    other = with_chart_width(battle(), 8)
    tab = Tab("house-rules", **Address(other, chart_set_aside=OWN_CHART.chart).query)
    assert tab.press("Swap it for the one set aside").session.address == Address(OWN_CHART, chart_set_aside=other.chart)


def test_my_battles_keeps_a_chart_set_aside_even_beside_an_untouched_battle():
    stored, aside = {}, Address(NEW_BATTLE, chart_set_aside=OWN_CHART.chart)
    KeptTab(stored, aside)
    named = replace(aside, scenario=wc.change(NEW_BATTLE, name="Named"))
    KeptTab(stored, named)
    without = KeptTab(stored, Address(named.scenario)).edit(notes="From its file").sync()
    assert [Address.of(entry.address, NEW_BATTLE) for entry in without.library.entries()[1:]] == [named, aside]


def test_a_damaged_chart_in_an_address_is_named_as_a_bad_link():
    assert "link" in Tab("house-rules", battle(), aside="1.abc").alerts[0]


@pytest.mark.parametrize("screen", ["", "players"])
def test_a_reload_at_the_invitation_never_shows_the_gms_view(screen, monkeypatch):
    tab = Tab("table", t=token_of(Game.begin(PLOTTED, 1)), screen=screen).press("Invite the table").reload()
    assert ("Scan this" in tab.text, "Quince" in tab.text) == (True, False)
    monkeypatch.setattr(Tab, "_store", lambda *_: None)  # as it is drawn before My battles has been read
    assert Tab("table", **tab.query).buttons == ["Back to the battle"]
    assert ("Quince" in tab.press("Back to the battle").text) == (not screen)


def test_back_at_a_shared_table_undoes_nothing_and_does_not_say_that_it_has():
    tab = Tab("table", t=token_of(Game.begin(PLOTTED, 1))).press("Invite the table").press("Back to the battle")
    latest = tab.press("Roll the armies").query["t"]
    assert (tab.back().query["t"], "Back has undone" in tab.text) == (latest, False)
    assert "Back undid" not in tab.press("Undo").text


def test_a_notice_outlasts_a_run_that_follows_at_once_but_not_a_later_one(monkeypatch):
    monkeypatch.setattr(session_module, "_NOTICE_SECONDS", math.inf)
    tab = Tab("armies", battle())
    tab.session.notices.append("Mind the gap.")
    assert [toast.value for toast in tab.draw().draw().app.toast] == [as_markdown("Mind the gap.")]
    monkeypatch.setattr(session_module, "_NOTICE_SECONDS", 0)
    assert not tab.draw().app.toast


def test_another_battle_opens_in_the_gms_view():
    tab = Tab("table", t=token_of(Game.begin(PLOTTED, 1)), screen="players", invite="shown")
    tab.session.open(battle(), table="")
    assert tab.session.address == Address(battle())


def test_an_open_form_belongs_to_its_tab_and_its_battle():
    party = battle(heroes=[hero()])
    tab = Tab("heroes", party).press("Edit Ada")
    assert ("Close Ada" in tab.buttons, "Close Ada" in Tab("heroes", party).buttons) == (True, False)
    tab.session.open(wc.change(party, name="Another"))
    assert "Close Ada" not in tab.draw().buttons


def test_a_rulings_form_checks_its_range_and_is_forgotten_once_the_ruling_is_made():
    tab = ruling(Game.begin(PLOTTED, 1), "Correct", "Correct a hero").type("Armour class", 61).press("Make it so")
    assert "61 is not a whole number from -10 to 60" in tab.alerts[0]
    tab.type("Armour class", 17).press("Make it so")
    assert (game_of(tab).prepared.heroes[0].armor_class, "Make it so" in tab.buttons) == (17, False)
    assert "Make it so" not in tab.press("Undo").buttons


def test_the_forms_for_a_modifier_and_for_troops_make_their_rulings():
    game = Game.begin(PLOTTED, 1)
    tab = ruling(game, "Armies", "Add a modifier").type("Label", "Rain").type("Value", -2).press("Make it so")
    assert game_of(tab).moves == (mv.AddModifier(side="allies", modifier={"label": "Rain", "value": -2}),)
    tab = ruling(game, "Armies", "Troops, walls or morale")
    tab.type(tab.app.number_input[0].label, -300)
    assert game_of(tab.press("Make it so")).moves == (mv.ApplyEffect(effect={"allies": {"size": -300}}),)


def test_every_rulings_form_is_drawn():
    tab = ruling(
        Game.begin(wc.change(PLOTTED, events=[{"name": "Dusk", "when": {"turn": 3}}]), 1), "Plot", "Add an event"
    )
    assert tab.box("From turn").value == 1
    for group in ("Heroes", "Armies", "Gambits", "Plot", "Correct"):
        for title in tab.tick(group).app.radio[0].options:
            assert {"Make it so", "Add this event"} & {*tab.tick(title).buttons} or "not possible just now" in tab.html


def test_the_gm_chooses_a_gift():
    game = until(Game.begin(always("0d 1r GAMBIT", deck=["magical_gift"]), 1), q.AskGambit)
    tab = Tab("table", t=token_of(game)).type("Healing dice", 3).type("A prize to note", "A ring")
    gift = question(game_of(tab.press("Offer this gift"))).gambit.now
    assert (gift.heal_dice, gift.prize) == (3, "A ring")


def test_only_a_new_question_is_a_new_step():
    game = Game.begin(PLOTTED, 1)
    ordered = game.play(mv.Engage(hero=1, engagement="reserves")).play(mv.OwnDice(yes=True))
    asked_to_roll = ordered.play(mv.RollArmies())
    rolled_by_the_app = asked_to_roll.play(mv.OwnDice(yes=False))
    assert step_of(ordered) == step_of(game)
    assert len({step_of(each) for each in (game, asked_to_roll, rolled_by_the_app)}) == 3


def test_a_tab_lets_go_of_the_battles_earlier_positions():
    long = wc.change(wc.load("even-field"), allies={"break_point": 10}, enemy={"break_point": 10})
    tab, positions = Tab("table", t=token_of(Game.begin(long, 31))), []
    for _ in range(4):
        for label in ("Roll the armies", "Play this turn for me"):
            positions.append(weakref.ref(game_of(tab)))
            tab.press(label)
    games._kept.clear()
    gc.collect()
    assert [position() for position in positions[:4]] == [None] * 4


def test_a_press_of_a_button_that_is_long_gone_says_so():
    tab = Tab("armies", battle())
    tab.session.press("Add a champion")
    tab.draw().sees("That button was not pressed, because the page changed first.")
