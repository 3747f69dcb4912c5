"""The recipe for a hero's new field: one line in `Hero` puts it everywhere, or an error says what is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import create_model

from tests.samples import battle, hero
from warcouncil.files.sheets.party.headings import heading_keys
from warcouncil.reports.words.party import sheet_preview
from warcouncil.scenario.base import LabelText, described, number
from warcouncil.scenario.hero_fields import checked_fields
from warcouncil.scenario.heroes import Hero, Tactics

ROOT = Path(__file__).parents[2]
LAST_FIELD = "    tactics: Tactics = Tactics()\n"
NEW_FIELDS = """\
    luck: int = number("Luck", 0, 20, 0, "A number.")
    mounted: bool = described("Mounted", True, "A switch that starts on.")
    motto: LabelText = described("Motto", "", "Text.")
    oaths: tuple[Tag, ...] = up_to("Oaths", 3, "A list.")
    stance: Word[Literal["wary", "bold"]] = described("Stance", "wary", "A fixed word.")
    age: int | None = number("Age", 0, 900, None, "A number that may be left out.")
"""


def test_a_field_added_to_the_model_is_everywhere_and_the_players_list_asks_for_it(tmp_path):
    package = shutil.copytree(ROOT / "engine", tmp_path / "warcouncil")
    for folder in ("pages", "server", "scenarios"):
        shutil.copytree(ROOT / folder, package / folder)
    model = package / "scenario" / "heroes.py"
    model.write_text(model.read_text("utf-8").replace(LAST_FIELD, NEW_FIELDS + LAST_FIELD), "utf-8")

    players_list = "tests/scenario/test_clauses.py::test_someone_has_decided_whether_players_see_each_key"
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "tests/pages/with_new_fields.py", players_list]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    printed = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False).stdout
    assert ("1 failed, 5 passed" in printed, f"FAILED {players_list}" in printed) == (True, True), printed
    assert "List each new key in scenario/plot/shown.py" in printed


@pytest.mark.parametrize(
    ("key", "declared", "message"),
    [
        ("luck", (int, 0), "`luck` needs a title and help"),
        ("luck", (int, described("Luck", 0, "Help.")), "`luck` needs a range"),
        ("luck", (float, described("Luck", 0.5, "Help.")), "`luck` needs to be a whole number, a switch"),
        ("mount", (Tactics, described("Mount", Tactics(), "Help.")), "`mount` needs to be a whole number, a switch"),
        ("motto", (str, described("Motto", "", "Help.")), "`motto` needs a greatest length"),
        ("motto", (LabelText, described("Motto", "Onward", "Help.")), "`motto` needs an empty default"),
        ("fights", (int, number("Duels", 0, 9, 0, "Help.")), "Hero and Tactics both have `fights`"),
        ("vigour", (int, number("Health", 0, 9, 0, "Help.")), '"Health" already means `hit_points`'),
        ("thac0", (int, number("THAC0", 1, 20, 1, "Help.")), '"thac0" already means `thac0`'),
    ],
)
def test_a_field_that_could_not_be_shown_is_refused(key, declared, message):
    fields = create_model("NewHero", __base__=Hero, **{key: declared}).model_fields
    with pytest.raises(TypeError, match=message):
        heading_keys(checked_fields(fields, Tactics.model_fields))


def test_the_preview_shows_whatever_a_sheet_changes():
    before = battle(heroes=[hero(renown=5, save_chance=60, secret=True)]).heroes
    after = battle(heroes=[hero(renown=9, save_chance=60, wounds=1, tactics={"fights": "refuse"})]).heroes
    preview = sheet_preview(after, before)
    assert list(preview.headings) == ["Hero", "Attack", "AC", "HP", "Renown", "Secret", "FIGHTs", "In this battle"]
    assert preview.rows == [["Ada", "0", "10", "99 of 100", "9", "", "Refuse", "Changed"]]
