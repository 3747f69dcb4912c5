import pytest
from hypothesis import given

import warcouncil as wc
from tests.samples import PARTY, hostile_battle, read_party
from tests.strategies import charts
from warcouncil.files.sheets.chart import chart_to_csv, read_chart
from warcouncil.files.sheets.party.cells import traits_in
from warcouncil.files.sheets.party.sheet import party_to_csv
from warcouncil.scenario.chart import Chart
from warcouncil.scenario.edits import house_rules as edits
from warcouncil.scenario.standard import standard_chart

CHART = chart_to_csv(standard_chart())
HEROES = party_to_csv(PARTY.heroes)
AS_SAVED = {
    "byte-order mark and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "a title and blank lines": lambda text: "My table, second draft\n\n" + text.replace("\n", "\n,,\n\n"),
    "a title that looks like a heading": lambda text: "Even, AC, HP\n" + text,
    "tabs": lambda text: text.replace("rogue, ranged", "rogue ranged").replace(",", "\t"),
    "semicolons": lambda text: text.replace("rogue, ranged", "rogue ranged").replace(",", ";"),
    "trailing cells": lambda text: text.replace("\n", ",,,\n"),
    "stray spaces": lambda text: text.replace(",", " ,  "),
    "an empty first column": lambda text: "," + text.replace("\n", "\n,"),
    "other cases": lambda text: (
        text.replace("heavily_engaged", "Heavily Engaged")
        .replace("FIGHT", "fight")
        .replace("d ", "D ")
        .replace("hit_points", "Hit Points")
    ),
}


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
def test_a_sheet_as_people_save_it_reads_the_same(saved):
    assert read_chart(saved(CHART).encode()).chart == standard_chart()
    assert read_party(saved(HEROES).encode()).heroes == PARTY.heroes


@given(charts())
def test_any_chart_survives_csv(keys):
    chart = Chart.model_validate(keys)
    assert read_chart(chart_to_csv(chart)).chart == chart


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3d 1r,", "3d6 1r,", r'Row 5, column 5 \(E5\): "3d6 1r" is not a chart cell'),
        ("3d 1r,", "03-Jan,", r'\(E5\): "03-Jan"'),
        ("3d 1r,", "21d 1r,", r"\(E5\).*20 dice"),
        ("3d 1r,", ",", r"\(E5\): the cell is empty"),
        ("\n9,", "\n4,", r"\(A6\).*more than the 5"),
        ("\n9,", "\nnine,", r"\(A6\).*not a whole number"),
        ("\n9,", "\n9-11,", r'row 6 \("9-11"\) and row 7 \("13"\) leave a gap: neither is for a roll of 12'),
        ("\n9,", "\n9-13,", r'row 6 \("9-13"\) and row 7 \("13"\) overlap: each is for a roll of 13'),
        ("\n9,", "\n12-9,", r"\(A6\).*runs backward"),
        ("\n9,", "\n≤12,", r"\(A6\).*overlaps every row above"),
        ("\n1,", "\n04-Jan,", r'\(A4\).*turned a range such as "1-4" into one. Type the lowest roll alone'),
        ("\n1,", "\n1/4/2026,", r"\(A4\).*is a date"),
        ("\n1,", "\n46026,", r"\(A4\).*is a date"),
        ("winning,", "Wining,", r'\(A1\): expected "winning", but found "Wining"'),
        ("even,", "Evn,", r'\(A2\): expected "even", but found "Evn"'),
        ("even,,reserves", "even,,resreves", r'\(C2\).*Did you mean "reserves"'),
        ("even,,reserves", "even,,", r'\(A2\).*no column for "reserves"'),
        ("losing,", "winning,", r'\(A3\): expected "losing"'),
    ],
)
def test_a_fault_in_a_chart_names_its_cell(old, new, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        read_chart(CHART.replace(old, new, 1))


def test_a_chart_past_the_limits_is_refused():
    heading = "".join(
        f"{tide},reserves + disengaged + engaged + heavily_engaged\n" for tide in ("winning", "even", "losing")
    )
    assert len(read_chart(heading + "".join(f"{n}{',1d 1r' * 12}\n" for n in range(40))).chart.rows) == 40
    with pytest.raises(wc.WarCouncilError, match="at most 40 rows"):
        read_chart(heading + "".join(f"{n},1d 1r\n" for n in range(41)))
    with pytest.raises(wc.WarCouncilError, match="at most 12 columns"):
        read_chart(heading + "1" + ",1d 1r" * 13)


def test_a_party_needs_only_four_columns_under_everyday_headings():
    (ada,) = read_party("Name,Attack,AC,HP,Spell slots\nAda,+3,15,20.0,3 2 2\n").heroes
    assert (ada.attack_bonus, ada.armor_class, ada.hit_points, ada.spell_slots) == (3, 15, 20, (3, 2, 2))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,attack,ac,hp\nAda,3,15,lots", r'\(D2\): "lots" is not a whole number'),
        ("name,attack,ac,hp\nAda,3,15,0", r"\(D2\).*1 to 2,000"),
        ("name,attack,ac,hp\nAda,3,,9", r"\(C2\).*required"),
        ("name,attack,ac,hp\nAda,3,15,9,extra", r"\(E2\).*no heading"),
        ("name,atack,ac,hp\nAda,3,15,9", 'headed "Attack".*For "atack", did you mean "Attack"'),
        ("name,attack,ac,hp,hit points\nAda,3,15,9,9", r"\(E1\).*repeats"),
        ("name,attack,ac,hp\nAda,3,15,12-Sep", r"\(D2\).*is a date"),
        ("name,attack,ac,hp,slots\nAda,3,15,9,4/3/2002", r"\(E2\).*is a date"),
        ("name,attack,ac,hp,wounds\nAda,3,15,4/9,2", r"\(E2\).*is 5 wounds"),
        ("name,class,ac,hp\nAda,Bard,15,9", r"\(B2\).*needs a class and a level"),
        ("name,class,level,ac,hp\nAda,Bard,#DIV/0!,15,9", r"\(C2\).*is not a level"),
        ("name,thac0,ac,hp\nAda,99,5,9", r"\(B2\): Attack bonus"),
        ("name,Ada,Bo\nattack,3,3\nac,15,15\nhp,9,lots", r'Row 4, column 3 \(C4\): "lots"'),
        ("name,attack,ac,hp,spell_slots\nAda,3,15,9,3 x", r'\(E2\).*"x"'),
        ('name,attack,ac,hp,traits\nAda,3,15,9,"rogue\nBo,3,15,9,divine\n', r"\(E2\).*quotation mark"),
        ("name,attack,ac\nAda,3,15", '"HP" is required'),
    ],
)
def test_a_fault_in_a_party_names_its_cell(content, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        read_party(content)


def test_a_name_that_looks_like_a_formula_is_guarded_and_comes_back_as_typed():
    heroes = hostile_battle().heroes
    assert "\n'=cmd()" in party_to_csv(heroes)
    assert [hero.name for hero in read_party(party_to_csv(heroes)).heroes] == [hero.name for hero in heroes]


def test_house_edits_undo_each_other_without_a_trace():
    assert edits.with_chart_width(edits.with_chart_width(PARTY, 7), 6) == PARTY
    assert edits.with_in_play(edits.with_in_play(PARTY, "lure", False), "lure", True) == PARTY
    assert edits.with_weight(edits.with_weight(PARTY, "lure", 3), "lure", 1) == PARTY
    own = edits.with_own_gambit(edits.with_in_play(PARTY, "lure", False), PARTY.known_gambits["lure"])
    assert (own.gambits_in_play[-1].name, len(own.gambits_in_play)) == ("Lure The Hoard (copy)", 21)
    assert (
        edits.with_in_play(edits.without_own_gambit(edits.with_weight(own, "own_1", 2), "own_1"), "lure", True) == PARTY
    )


def test_spaces_separate_only_the_everyday_traits():
    assert traits_in("Divine rogue; divine caster, fire/ice") == ["divine", "rogue", "divine caster", "fire/ice"]
