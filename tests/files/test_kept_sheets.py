"""Sheets as people really keep them."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

import warcouncil as wc
from tests.samples import battle, hero, read_party
from warcouncil.cli.options import load
from warcouncil.files.sheets.chart import chart_grid, read_chart
from warcouncil.files.sheets.lines import write_sheet
from warcouncil.files.sheets.party.cells import slots_in
from warcouncil.files.sheets.party.rows import Choices
from warcouncil.files.sheets.party.sheet import party_to_csv
from warcouncil.files.toml import from_toml
from warcouncil.scenario.data import to_toml
from warcouncil.scenario.edits.party import with_groups_spelled_alike
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.presets import UnknownClassError
from warcouncil.scenario.standard import standard_chart

CLEAN = "Name,Attack,AC,HP\nRenée,4,16,40\nTuck,2,13,22\n"
ROWS = [["Name", "Attack", "AC", "HP"], ["Renée", 4, 16, 40], ["Tuck", 2, 13, 22]]
PAIR = (
    Hero(name="Renée", attack_bonus=4, armor_class=16, hit_points=40),
    Hero(name="Tuck", attack_bonus=2, armor_class=13, hit_points=22),
)
FIFTH = "Name,Class,Level,AC,Max HP,Spell Slots\nRenée,Paladin,4,16,40,3\nTuck,Monk 2 / Wizard 5,7,13,22,4/3/2\n"


def workbook(sheets, padding=0):
    """An .xlsx file. A sheet is its rows, or a dict of its cells by address."""

    def cell(address, value):
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{address}"><v>{value}</v></c>'

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        listing = links = ""
        for n, (name, cells) in enumerate(sheets.items(), 1):
            if isinstance(cells, list):
                cells = {f"{chr(65 + x)}{y}": v for y, row in enumerate(cells, 1) for x, v in enumerate(row)}
            rows = "".join(f"<row>{cell(*each)}</row>" for each in cells.items())
            archive.writestr(f"xl/worksheets/{n}.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
            listing += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
            links += f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
        main = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{OFFICE}"><sheets>{listing}</sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        archive.writestr("xl/padding.xml", " " * padding)
    return file.getvalue()


OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SAME_PAIR = {
    "Windows-1252": (CLEAN.encode("cp1252"), 'read as Windows-1252. If a name looks wrong, save it as "CSV UTF-8"'),
    "Unicode text": (CLEAN.replace(",", "\t").encode("utf-16"), ""),
    "a workbook": (workbook({"Loot": [["Name", "Gold"], ["Tuck", 3]], "Us": [["Our band"], *ROWS]}), '"Us" was read'),
    "on its side": (write_sheet(zip(*ROWS, strict=True)), ""),
    "on its side, with no corner": (",Renée,Tuck\nAttack,4,2\nAC,16,13\nHP,40,22", ""),
    "Markdown": ("| Name | Atk | AC | HP |\n|---|---|---|--:|\n| Renée | 4 | 16 | 40 |\n| Tuck | 2 | 13 | 22 |", ""),
    "extra columns": (
        'Player,Character Name,BAB,AC,Armour,HP,Notes\nJo,Renée,+4/+1,16,mail,40,"a, b,\nc, d"\nAl,Tuck,2,13,,22 hp',
        '"Player", "Armour" and "Notes" were not used.',
    ),
    "a slip in a heading": (CLEAN.replace("HP", "HP,Trates"), 'For "Trates", did you mean "Traits"?'),
    "a remark": (CLEAN.replace("16", "16 (18 with shield)"), 'Only the first number counts in "16 (18 with shield)".'),
    "totals": (CLEAN + "Total,6,29,62\n", "The totals in row 4 were left out."),
    "unlabelled totals": (CLEAN + ",,,62\n", "The totals in row 4 were left out."),
    "a footer": (CLEAN + "\nAs of Sunday\n", 'Row 5 ("As of Sunday")'),
    "dashes for nothing": ("Name,Attack,AC,HP,Group,Slots\nRenée,4,16,40,—,-\nTuck,2,13,22,—,n/a", ""),
    "hit points to spare": (CLEAN.replace("40", "45/40"), "over the maximum were left out for Renée"),
}


@pytest.mark.parametrize(("content", "note"), SAME_PAIR.values(), ids=SAME_PAIR)
def test_a_kept_sheet_gives_the_clean_party_and_says_what_it_left_out(content, note):
    reading = read_party(content)
    assert reading.heroes == PAIR
    assert [note in each for each in reading.notes] == ([True] if note else [])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("40", "40/40").replace("22", "5 / 22"),
        CLEAN.replace("22", "5 of 22"),
        "Name,Attack,AC,Current HP,Max HP\nRenée,4,16,,40\nTuck,2,13,5,22",
        "Name,Attack,AC,HP,HP (max)\nRenée,4,16,40,40\nTuck,2,13,5,22",
        "Name,Attack,AC,HP,Current HP\nRenée,4,16,40,40\nTuck,2,13,22,5",
    ],
)
def test_hit_points_already_lost_are_wounds(content):
    assert [(each.hit_points, each.wounds) for each in read_party(content).heroes] == [(40, 0), (22, 17)]


def test_thac0_gives_the_attack_bonus_and_shows_that_armour_descends():
    reading = read_party("Name,THAC0,AC,HP\nRenée,15,3,40\nTuck,17 [+2],6 [13],22")
    assert [(each.attack_bonus, each.armor_class) for each in reading.heroes] == [(4, 3), (2, 6)]
    assert (reading.armor, read_party(CLEAN).armor) == ("descending", "ascending")


def test_class_and_level_give_the_attack_bonus_and_traits():
    reading = read_party(FIFTH)
    assert [(each.attack_bonus, each.traits) for each in reading.heroes] == [(4, ("divine",)), (4, ("arcane",))]
    assert "come from class and level for Renée and Tuck" in reading.notes[0]
    both = "Name,Class,Attack,AC,HP\nAda,High Elf Rogue (Thief) 4,+7,15,20"
    assert read_party(both).heroes[0].attack_bonus == 7
    assert read_party(both, (), Choices(attack_from_class=True)).heroes[0].attack_bonus == 3


def test_an_unknown_class_is_asked_about():
    content = FIFTH.replace("Monk", "Tinker")
    with pytest.raises(UnknownClassError, match=r'\(B3\): "Tinker" is not a class') as asked:
        read_party(content)
    answer = Choices(likened={asked.value.typed: "Cleric"})
    assert read_party(content, (), answer).heroes[1].traits == ("divine", "arcane")


@pytest.mark.parametrize(
    ("as_counts", "slots", "said"),
    [
        (False, (4, 3, 2), "1 × 2nd, 1 × 3rd, 1 × 4th"),
        (True, (3, 3, 2, 2, 2, 1, 1, 1, 1), "4 × 1st, 3 × 2nd, 2 × 3rd"),
        (None, (3, 3, 2, 2, 2, 1, 1, 1, 1), "4 × 1st, 3 × 2nd, 2 × 3rd"),
    ],
)
def test_bare_numbers_of_slots_are_read_either_way_and_the_note_says_which(as_counts, slots, said):
    reading = read_party(FIFTH, (), Choices(slots_as_counts=as_counts))
    assert reading.heroes[1].spell_slots == slots
    assert f'Tuck\'s "4/3/2" is {said}.' in reading.notes[-1]
    spelled_out = read_party(f'Name,Attack,AC,HP,Slots\nAda,1,12,9,"{said}"', (), Choices(slots_as_counts=as_counts))
    assert (spelled_out.heroes[0].spell_slots, spelled_out.notes) == (slots, [])


def test_heroes_keep_by_name_what_the_sheet_does_not_mention():
    tuck = hero("TUCK", traits=["divine"], group="Wall", wounds=3, tactics={"engagement": "reserves"})
    party = battle(heroes=[hero("Gone"), tuck]).heroes
    reading = read_party(CLEAN.replace("HP", "HP,Group"), party)
    changes = {"attack_bonus": 2, "armor_class": 13, "hit_points": 22, "group": ""}
    assert reading.heroes == (PAIR[0], party[1].model_copy(update=changes))
    assert reading.notes == ["Kept for TUCK, as the sheet does not say: wounds, traits and engagement."]


def test_every_key_of_a_hero_survives_csv_whoever_was_there_before():
    keys = {"spell_slots": [1, 3, 3], "spent_slots": [3], "renown": 12, "secret": True, "wounds": 4}
    party = battle(heroes=[hero("Total", **keys), hero("Bo")]).heroes
    swapped = battle(heroes=[hero("Total"), hero("Bo", **keys)]).heroes
    reading = read_party(party_to_csv(party), swapped, Choices(slots_as_counts=None))
    assert (reading.heroes, reading.notes) == (party, [])


def test_a_group_is_one_however_it_is_typed_but_a_saved_file_keeps_its_two():
    typed = read_party("Name,Attack,AC,HP,Group\nA,1,12,9,Wall\nB,1,12,9,wall\nC,1,12,9,WALL").heroes
    assert [each.group for each in typed] == ["Wall"] * 3
    saved = from_toml(to_toml(battle(heroes=[hero("A", group="Wall"), hero("B", group="wall")]))).heroes
    edited = with_groups_spelled_alike([typed[2].model_copy(update={"group": "WALL"}), *saved], saved)
    assert [each.group for each in edited] == ["Wall", "Wall", "wall"]


@pytest.mark.parametrize(
    "rolls",
    [
        ["≤4", "5-8", "9–12", "13 - 16", "17-20", "21-24", "25-28", "29+"],
        ["4 or less", "5 to 8", "9", "13", "17", "21", "25-28", ">28"],
        ["1-4", "5", "9", "13", "17", "21", "25", "29 or more"],
    ],
)
def test_a_charts_rolls_may_be_ranges(rolls):
    rows = chart_grid(standard_chart())
    for row, text in zip(rows[3:], rolls, strict=True):
        row[0] = text
    assert read_chart(write_sheet(rows)) == (standard_chart(), [])


def test_a_chart_may_be_in_a_workbook_on_its_side_or_among_remarks():
    rows = chart_grid(standard_chart())
    assert read_chart(workbook({"Chart": rows})).chart == standard_chart()
    assert read_chart(write_sheet(zip(*rows, strict=True))).chart == standard_chart()
    rows[4].append("too harsh?")
    chart, notes = read_chart(write_sheet([*rows, ["Third draft"]]))
    assert (chart, "Row 12" in notes[0], '"too harsh?"' in notes[1]) == (standard_chart(), True, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook({"Us": ROWS}, padding=9_000_000), "inflates past the limit of 8 MB"),
        (workbook({"Us": ROWS}) + bytes(1024 * 1024), "over the limit of 1 MB"),
        (workbook({"Us": {"A1": "Name", "XFD1048576": 1}}), "spans over 500,000 cells"),
        (workbook({"Us": ROWS})[:300], "damaged"),
        (CLEAN + "a\n" * 100_000, "over the limit of 2,000 rows"),
    ],
    ids=["inflates", "large", "far-off cell", "cut short", "long"],
)
def test_a_file_past_a_limit_is_refused(content, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        read_party(content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_opens_in_the_encodings_that_notepad_saves(encoding):
    assert from_toml('name = "Café “Noir”"'.encode(encoding)).name == "Café “Noir”"


@pytest.mark.parametrize("text", ['name = "Gate"\rnotes = ""\r', '```toml\nname = "Gate"\n```\n'])
def test_a_scenario_opens_with_old_line_ends_or_inside_a_chats_fence(text):
    assert from_toml(text).name == "Gate"


@pytest.mark.parametrize("line", ["name = “The gate”", 'name = "The gate”', "name = ‘The gate’"])  # noqa: RUF001
def test_curly_quotes_are_named_as_the_fault(line):
    with pytest.raises(wc.WarCouncilError, match="Line 2 has a word processor's curly quotes"):
        from_toml(f'notes = "“Hold!”"\n{line}\n')


def test_the_command_reads_a_sheet_as_the_app_does_and_says_how(tmp_path, capsys):
    scenario, sheet = tmp_path / "mine.toml", tmp_path / "party.csv"
    grief = {"name": "Grief", "when": {"hero_down": "Odo"}}
    heroes = [hero("Tuck", group="Wall"), hero("Odo"), hero("Nib")]
    scenario.write_text(to_toml(battle(heroes=heroes, rules={"armor": "descending"}, events=[grief])))
    sheet.write_text(FIFTH, "utf-16")
    read = load(str(scenario), party=[sheet])
    out, err = capsys.readouterr()
    assert (read.heroes[1].group, read.heroes[1].spell_slots) == ("Wall", (3, 3, 2, 2, 2, 1, 1, 1, 1))
    assert (read.rules.armor, out) == ("ascending", "")
    for said in ("class and level", "how many slots there are", "armour class as ascending", "Kept for Tuck", "Grief"):
        assert said in err
    assert load(str(scenario), party=[sheet], keep=False).heroes[1].group == ""


def test_slashes_count_slots_in_a_sheet_and_in_a_lone_cell():
    [ada] = read_party("Name,Attack,AC,HP,Slots\nAda,1,12,9,4/3/2").heroes
    assert list(ada.spell_slots) == slots_in("4/3/2") == [3, 3, 2, 2, 2, 1, 1, 1, 1]
    assert slots_in("4, 3, 2") == [4, 3, 2]


@pytest.mark.parametrize("heading", ["Spell slots", "spell_slots"])
def test_a_lone_number_beside_slashes_is_a_count_however_the_heading_is_spelt(heading):
    _, bo = read_party(f"Name,Attack,AC,HP,{heading}\nAda,1,12,9,4/3/2\nBo,1,12,9,2").heroes
    assert bo.spell_slots == (1, 1)


def test_slashes_typed_into_a_saved_party_change_nobody_elses_slots():
    saved = party_to_csv(battle(heroes=[hero("Ada", spell_slots=[3, 2]), hero("Bo", spell_slots=[9, 9])]).heroes)
    ada, bo = read_party(saved.replace("9, 9", "2/1")).heroes
    assert (ada.spell_slots, bo.spell_slots) == ((3, 2), (2, 1, 1))
