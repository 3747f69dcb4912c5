"""What outlasts a reload, what goes with its battle, and what is forgotten at the table's next step."""

from dataclasses import replace

import pytest

import warcouncil as wc
from tests.pages.app import Tab
from tests.pages.test_library import KeptTab
from tests.samples import battle, hero
from tests.table.play import always, question, until
from warcouncil.pages.kit.address import Address
from warcouncil.pages.library.starters import NEW_BATTLE
from warcouncil.pages.library.storage import StorageReport
from warcouncil.scenario.edits.house_rules import with_chart_width
from warcouncil.server.store.games import game_in, token_of
from warcouncil.server.store.state import step_of
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game

OWN_CHART = with_chart_width(battle(), 7)
PLOTTED = always("0d 1r", hero("Xerxes", secret=True), hero(), notes="Quince")


def reloaded(tab, path):
    return Tab(path, **tab.session.address.query)


def with_storage(tab, texts=None):
    """The tab once its browser has reported these entries of My battles."""
    changes = [(key, text, 1) for key, text in (texts or {}).items()]
    session = tab.session.library.storage.orders()["session"]
    tab.session.reports.append(StorageReport(session=session, number=1, changes=changes, done=[], trouble=""))
    return tab.draw()


def press(tab, name):
    tab.app.button(key=f"press-{name}").click()
    return tab.draw()


def fill(tab, label, value):
    next(box for box in (*tab.app.number_input, *tab.app.text_input) if box.label == label).set_value(value)
    return tab.draw()


def ruling(game, group, title):
    tab = Tab("table", t=token_of(game)).press("Rule or fix")
    next(each for each in tab.app.get("button_group") if each.label == "About").set_value(group)
    tab.draw().app.radio[0].set_value(title)
    return tab.draw()


def game_of(tab):
    return game_in(tab.session.address.table)


def test_a_chart_set_aside_outlasts_a_reload_and_stays_with_its_battle():
    tab = reloaded(press(Tab("house-rules", OWN_CHART), "use heroic chart"), "house-rules")
    assert tab.session.address.scenario.chart_name == "heroic"
    assert press(tab, "use own chart").session.address == Address(OWN_CHART)

    press(tab, "use standard chart").session.open(battle(name="Another"))
    assert "press-use own chart" not in [button.key for button in tab.draw().app.button]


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
    assert "link" in Tab("house-rules", battle(), aside="1.abc").app.error[0].value


@pytest.mark.parametrize("screen", ["", "players"])
def test_a_reload_at_the_invitation_never_shows_the_gms_view(screen):
    tab = with_storage(Tab("table", t=token_of(Game.begin(PLOTTED, 1)), screen=screen)).press("Invite the table")
    again = reloaded(tab, "table")
    assert (again.buttons, "Quince" in again.html) == (["Back to the battle"], False)
    assert "Scan this" in with_storage(again, tab.session.library.storage.texts).html
    assert ("Quince" in again.press("Back to the battle").html) == (not screen)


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
    tab = fill(ruling(Game.begin(PLOTTED, 1), "Correct", "Correct a hero"), "Armour class", 61).press("Make it so")
    assert "61 is not a whole number from -10 to 60" in tab.app.error[0].value.replace("\\", "")
    fill(tab, "Armour class", 17).press("Make it so")
    assert (game_of(tab).prepared.heroes[0].armor_class, "Make it so" in tab.buttons) == (17, False)
    assert "Make it so" not in tab.press("Undo").buttons


def test_the_forms_for_a_modifier_and_for_troops_make_their_rulings():
    game = Game.begin(PLOTTED, 1)
    tab = fill(fill(ruling(game, "Armies", "Add a modifier"), "Label", "Rain"), "Value", -2).press("Make it so")
    assert game_of(tab).moves == (mv.AddModifier(side="allies", modifier={"label": "Rain", "value": -2}),)
    tab = ruling(game, "Armies", "Troops, walls or morale")
    tab.app.number_input[0].set_value(-300)
    assert game_of(tab.press("Make it so")).moves == (mv.ApplyEffect(effect={"allies": {"size": -300}}),)


def test_every_rulings_form_is_drawn():
    tab = ruling(
        Game.begin(wc.change(PLOTTED, events=[{"name": "Dusk", "when": {"turn": 3}}]), 1), "Plot", "Add an event"
    )
    assert [box.value for box in tab.app.number_input if box.label == "From turn"] == [1]
    for group in (groups := tab.app.get("button_group")[0].options):
        tab.app.get("button_group")[0].set_value(group)
        for title in tab.draw().app.radio[0].options:
            tab.app.radio[0].set_value(title)
            assert {"Make it so", "Add this event"} & {*tab.draw().buttons} or "not possible just now" in tab.html
    assert len(groups) == 5


def test_the_gm_chooses_a_gift():
    game = until(Game.begin(always("0d 1r GAMBIT", deck=["magical_gift"]), 1), q.AskGambit)
    tab = fill(fill(Tab("table", t=token_of(game)), "Healing dice", 3), "A prize to note", "A ring")
    gift = question(game_of(tab.press("Offer this gift"))).gambit.now
    assert (gift.heal_dice, gift.prize) == (3, "A ring")


def test_only_a_new_question_is_a_new_step():
    game = Game.begin(PLOTTED, 1)
    ordered = game.play(mv.Engage(hero=1, engagement="reserves")).play(mv.OwnDice(yes=True))
    asked_to_roll = ordered.play(mv.RollArmies())
    rolled_by_the_app = asked_to_roll.play(mv.OwnDice(yes=False))
    assert step_of(ordered) == step_of(game)
    assert len({step_of(each) for each in (game, asked_to_roll, rolled_by_the_app)}) == 3
