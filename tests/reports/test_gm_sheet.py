"""The GM sheet has all that it takes to run a battle from paper."""

import pytest

from tests.samples import battle, hero
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.printed.papers import gm_sheet

HAG = {"name": "The Hag", "attack_bonus": 5, "xp": 1450, "prize": "her staff"}
SCENARIO = battle(
    briefing="Hold until dawn.",
    rules={"deeds": 5, "spell_slots": True, "slot_counts": "whole_turn"},
    deck=[],
    enemy={"commander": "Grak"},
    heroes=[hero(wounds=30, spell_slots=[2, 2, 1], spent_slots=[2])],
    events=[
        {"name": "Breach", "text": "Down it comes.", "secret": True, "enemy": {"champions": [HAG]}},
        {"name": "Orders", "when": {"turn": 4, "unless": ["The Hag"]}, "offer": "lure"},
    ],
)


def test_our_rules_for_any_party_are_there_only_when_they_are_in_play(sheet):
    keys = {"heroes": [hero(healing=30, spent_healing=7)], "enemy": {"champions": [HAG | {"lives": 3}]}}
    printed = " ".join(to_text(gm_sheet(battle(rules={"damage_scale": 45}, **keys))).split())
    for words in (
        "2d6 × 45% damage",
        "The Hag, with 3 lives",
        "Healing is War",
        "Lives are War",
        "damage scale is War",
    ):
        assert (words in printed, words in sheet) == (True, False)
    assert "Damage 1 1 1 2 2 3 3 4 4 5 7 9 11 14" in printed
    assert "Traits Healing Ada 0 0 100 – – 23" in printed


@pytest.fixture(scope="module")
def sheet():
    return " ".join(to_text(gm_sheet(SCENARIO)).split())


@pytest.mark.parametrize(
    "words",
    [
        "Hold until dawn.",
        "Breach (secret)",
        "Orders (secret)",
        "Down it comes.",
        "From turn 4, unless The Hag is defeated",
        "under Grak",
        "1,450 XP; her staff",
        "70 of 100",
        "1 × 1st, 1 × 2nd",
        "Each full 5 is +1",
        "d20 + attack bonus, and any spell slot spent this turn",
        "The heroes win ties",
        "must be in Reserves next turn",
        "Only an event offers it",
    ],
)
def test_it_says(sheet, words):
    assert words in sheet


def test_it_leaves_out_what_the_battle_lacks():
    sheet = to_text(gm_sheet(battle()))
    assert not [words for words in ("briefing", "The plot", "Each full", "any spell slot") if words in sheet]
