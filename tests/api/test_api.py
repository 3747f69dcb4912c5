import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import warcouncil as wc
from tests.samples import HOSTILE, PARTY, hostile_battle, hostile_harvest
from warcouncil.analysis.batch.rows import csv_pieces
from warcouncil.figures.readout import as_table
from warcouncil.reports.blocks.document import to_markdown, to_page
from warcouncil.reports.printed.papers import gm_sheet, report
from warcouncil.rules.battle.record import tell
from warcouncil.text import as_markdown, percent, without_direction_marks

BATTLE, HARVEST = hostile_battle(), hostile_harvest()
RESULTS = {
    "odds": lambda: wc.odds(BATTLE),
    "battle": lambda: wc.battle(BATTLE),
    "simulate": lambda: wc.simulate(BATTLE, 300),
    "simulate without heroes": lambda: wc.simulate(wc.BattleScenario(), 300),
    "risk": lambda: wc.risk(BATTLE, HOSTILE[1], 300),
    "compare": lambda: wc.compare(BATTLE, wc.change(BATTLE, heroes={1: {"hit_points": 9}}), 300),
    "sensitivity": lambda: wc.sensitivity(BATTLE, armies_alone=True),
    "odds_map": lambda: wc.odds_map(BATTLE, "bonus", "enemy.modifiers.0.value", 30),
    "balance": lambda: wc.balance(wc.change(BATTLE, rules={"turn_limit": 5}), 0.3, 300),
    "damage_die": lambda: wc.damage_die(BATTLE, 0.3, 300),
    "sweep": lambda: wc.sweep(BATTLE, {"name": HOSTILE, "allies.name": HOSTILE[:2]}, 30),
    "sweep as a heat map": lambda: wc.sweep(BATTLE, {f"heroes.{HOSTILE[1]}.wounds": [1], "name": HOSTILE * 2}, 0),
    "harvest odds": lambda: wc.odds(HARVEST),
    "harvest series": lambda: wc.battle(HARVEST),
    "harvest batch": lambda: wc.simulate(HARVEST, 300),
}


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_shows_itself_and_gives_frames_and_titled_figures_with_users_text_inert(name):
    result = RESULTS[name]()
    assert all(len(result.frame(frame)) or "without heroes" in name for frame in result.frames)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))
    shown = result._repr_html_()
    for figure in map(result.figure, result.figures):
        assert all((figure.layout.xaxis.title.text, figure.layout.yaxis.title.text, as_table(figure).rows))
        shown += json.dumps(figure.to_dict(), default=str)
    assert [live for live in ("<img", "<b>b", "<a href") if live in shown] == []


def test_the_public_names_stay():
    released = "BattleScenario HarvestScenario Result WarCouncilError balance battle best_plan bundled change compare"
    released += " damage_die link load odds odds_map risk save sensitivity simulate"
    assert set(released.split()) <= set(wc.__all__)
    assert all(getattr(wc, name).__doc__ for name in wc.__all__)


def test_save_writes_what_load_reads(tmp_path):
    wc.save(BATTLE, tmp_path / "saved.toml")
    assert wc.load(tmp_path / "saved.toml") == BATTLE


def test_a_question_for_the_other_system_says_so():
    with pytest.raises(wc.WarCouncilError, match="applies only to A War Over Battles"):
        wc.compare(PARTY, HARVEST)


def test_printed_papers_stand_alone_and_keep_users_text_as_text():
    blocks = report(tell(BATTLE, 1)) + gm_sheet(BATTLE)
    rendered = MarkdownIt("commonmark").enable("table").render(to_markdown(blocks)).replace("\u2060", "")
    for page in (to_page(BATTLE.name, blocks), rendered):
        assert [
            live for live in ("<img", "<a ", "<b>", "<strong>bold", "<code", "<script", "<link") if live in page
        ] == []
        shown = without_direction_marks(re.sub("</?bdi[^>]*>", "", page))
        assert all(html.escape(text, quote=False) in shown for text in HOSTILE)


def test_no_csv_cell_is_a_formula():
    lines = b"".join(csv_pieces(BATTLE, 2, 1, "hero")).decode("utf-8-sig").splitlines()
    assert (len(lines), lines[4].split(",")[1]) == (11, f"'{HOSTILE[3]}")


@pytest.mark.parametrize(
    ("chance", "exact", "shown"),
    [
        (0, True, "0%"),
        (0, False, "<0.1%"),
        (1e-9, True, "<0.1%"),
        (0.004, True, "0.4%"),
        (0.996, True, "99.6%"),
        (0.99999, True, ">99.9%"),
    ],
)
def test_nothing_rounds_to_a_false_zero_or_hundred(chance, exact, shown):
    assert percent(chance, exact=exact) == shown


@given(st.text("ab1 -+=.)(:/#>*_`~[]!<&\\|", min_size=1, max_size=8).filter(str.strip))
@settings(max_examples=400)
def test_any_text_comes_out_of_markdown_as_it_went_in(text):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(as_markdown(text))
    assert rendered.replace("\u2060", "") == f"<p>{html.escape(' '.join(text.split()))}</p>\n"
