"""Run by test_hero_fields.py, in a copy of War Council whose heroes have a new field of each kind."""

from tests.pages.app import Tab
from tests.pages.test_state import game_of, ruling
from tests.samples import battle, hero, read_party
from warcouncil.analysis.stripping import without_names
from warcouncil.files.links.addresses import from_token, to_token
from warcouncil.files.sheets.party.sheet import party_to_csv
from warcouncil.files.toml import from_toml
from warcouncil.pages.kit.grid import GridRow
from warcouncil.pages.kit.session import use_session
from warcouncil.pages.prepare.heroes.grid import PartyGrid
from warcouncil.reports.words.party import sheet_preview
from warcouncil.rules.battle.war import next_battle
from warcouncil.scenario.data import to_toml
from warcouncil.scenario.edits.differences import differences
from warcouncil.table import moves as mv
from warcouncil.table.game import Game

NEW = {"luck": 7, "mounted": False, "motto": "Onward", "oaths": ("the king", "home"), "stance": "bold", "age": 40}
TITLES = ["Luck", "Mounted", "Motto", "Oaths", "Stance", "Age"]
PLAIN, CHANGED = battle(heroes=[hero()]), battle(heroes=[hero(**NEW)])


def fill_in(tab):
    tab.tick("Mounted").choose("Stance", "Bold")
    return tab.type("Luck", 7).type("Motto", "Onward").type("Oaths", "the king, home").type("Age", "40")


def test_the_form_has_them():
    tab = Tab("heroes", PLAIN).press("Edit Ada")
    fill_in(tab)
    assert tab.session.address.scenario == CHANGED


def test_the_grid_has_them():
    current, grid = use_session(Tab("heroes", PLAIN).session), PartyGrid()
    assert [column.title for column in grid.columns(0)][-6:] == TITLES
    typed = [*grid.rows()[0][:-6], "7", "", "Onward", "the king, home", "Bold", "40"]
    grid.save([GridRow(typed, source=0)])
    assert (current.address.scenario, grid.rows()) == (CHANGED, [typed])


def test_a_sheet_and_its_preview_have_them():
    for scenario in (PLAIN, CHANGED):
        assert read_party(party_to_csv(scenario.heroes)).heroes == scenario.heroes
    assert read_party("Name,Attack,AC,HP,Luck\nAda,0,10,100,3").heroes[0].luck == 3
    assert read_party("Name,Attack,AC,HP\nAda,0,10,100", CHANGED.heroes).heroes == CHANGED.heroes
    assert sheet_preview(CHANGED.heroes, PLAIN.heroes).headings[-7:-1] == TITLES


def test_they_are_corrected_at_the_table_and_go_on_to_the_next_battle():
    tab = ruling(Game.begin(PLAIN, 1), "Correct", "Correct a hero")
    fill_in(tab).type("Age", "old")
    assert game_of(tab.press("Make it so")).prepared == PLAIN
    game = game_of(tab.type("Age", "40").press("Make it so"))
    assert game.record.scenario == CHANGED
    assert next_battle(game.play(mv.Auto(to_the_end=True)).record).heroes[0].model_dump(include=set(NEW)) == NEW


def test_links_files_comparisons_and_questions_have_them():
    assert from_token(to_token(CHANGED)) == from_toml(to_toml(CHANGED)) == CHANGED
    assert [row[0] for row in differences(PLAIN, CHANGED)] == [f"Ada: {title}" for title in TITLES]
    assert without_names(CHANGED).heroes[0].model_dump(include=set(NEW)) == NEW
