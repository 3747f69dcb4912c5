"""Champions from ratings and stat blocks. The monsters are invented."""

import json

import pytest

import warcouncil as wc
from warcouncil.files.monsters.programs import monsters_in

WYRM = """Cinder Wyrm
Huge dragon, chaotic evil
Armor Class 19 (natural armor)
Hit Points 250 (20d12 + 120)
Challenge 17 (18,000 XP)
Command. One beast of CR 2 or lower obeys.
"""
SAME_WYRM = [
    WYRM,
    WYRM.replace("Challenge 17 (18,000 XP)", "CR 17 (XP 18,000, or 20,000 in lair; PB +6)"),
    WYRM.replace("Challenge ", "Challenge\r\n"),
    "___\n> ## Cinder Wyrm\n> *Huge dragon*\n> - **Armor Class** 19\n> - **Challenge** 17 (18 000 XP)",
    "```statblock\nlayout: Basic 5e\nname: Cinder Wyrm\nhit_dice: 20d12\ncr: '17'\n```",
    "Cinder Wyrm, CR 17",
    "Cinder Wyrm\tCreature 17\nAC 40",
    json.dumps({"name": "Cinder Wyrm", "challenge_rating": 17, "xp": 18000}),
    '// from my notes\n{"name": "Cinder Wyrm\\u0000", "cr": 17}',
    '```json\n{"name": "Cinder Wyrm", "cr": 17}\n```',
    json.dumps({"fields": {"name": "Cinder Wyrm", "challenge_rating": "17"}}),
    json.dumps({"results": [{"name": "Cinder Wyrm", "cr": 17.0}]}),
    json.dumps({"monster": [{"name": "Cinder Wyrm", "cr": {"cr": "17", "lair": "18"}}]}),
    json.dumps({"Creatures.a": {"Name": "Cinder Wyrm", "Challenge": "17"}}),
    json.dumps({"name": "Cinder Wyrm", "type": "npc", "system": {"details": {"cr": 17}}}),
    json.dumps({"name": "Cinder Wyrm", "type": "npc", "system": {"details": {"level": {"value": 17}}}}),
]


def figures(champion):
    return champion.name, champion.attack_bonus, champion.damage_dice, champion.lives, champion.xp


@pytest.mark.parametrize("text", SAME_WYRM)
def test_a_stat_block_gives_one_champion_in_any_form(text, tmp_path):
    (path := tmp_path / "wyrm").write_text(text, "utf-16")
    assert figures(wc.champion(text)) == ("Cinder Wyrm", 14, 4, 4, 18_000)
    assert wc.champion(path) == wc.champion(str(path)) == wc.champion(text)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (3, ("Champion (challenge 3)", 4, 2, 1, 700)),
        (0.25, ("Champion (challenge 1/4)", 2, 2, 1, 50)),
        ("cr ½", ("Champion (challenge 1/2)", 2, 2, 1, 100)),
        ("Challenge rating: 30", ("Champion (challenge 30)", 24, 4, 5, 155_000)),
        ("8 HD", ("Champion (8 Hit Dice)", 8, 3, 2, 640)),
        ("Bog ogre 4+1 HD", ("Bog ogre", 5, 2, 1, 160)),
        ("Bog ogre\nAC 5 [14], HD 4+1* (19hp), Att 1 × club, THAC0 15 [+4], XP 125", ("Bog ogre", 5, 2, 1, 125)),
        ("BOG OGRE\nArmor Class: 5\nHit Dice: 4 + 1\nXP Value: 175", ("BOG OGRE", 5, 2, 1, 175)),
    ],
)
def test_the_rule_goes_by_the_rating(source, expected):
    assert figures(wc.champion(source)) == expected


def test_any_figure_can_be_replaced():
    assert figures(wc.champion(3, name="Reeve", lives=2)) == ("Reeve", 4, 2, 2, 700)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Cinder Wyrm", '"Cinder Wyrm" has no challenge rating or Hit Dice'),
        ("", "no challenge rating"),
        (41, "up to a rating of 40"),
        (-3, "no challenge rating"),
        ("CR 1/0", "no challenge rating"),
        (WYRM * 2, "more than one stat block"),
        ("Ogre, CR 2\nTroll, CR 5", "more than one stat block"),
        ('[{"name": "Ogre", "cr": 2}, {"cr": 5}]', "holds 2 monsters"),
        ('{"name": "Ogre"}', "This is JSON, but no monster"),
        ("missing.json", "Cannot read"),
        ([3], "source: a list is not"),
    ],
)
def test_what_gives_no_champion_says_why(source, message):
    with pytest.raises(wc.WarCouncilError, match=message):
        wc.champion(source)


def test_a_file_may_hold_as_many_monsters_as_an_army_has_champions():
    assert len(monsters_in(json.dumps([{"cr": 1}] * 30))) == 30
    with pytest.raises(wc.WarCouncilError, match="at most 30 champions"):
        monsters_in(json.dumps([{"cr": 1}] * 31))


def test_a_dragon_is_a_match_for_a_fitted_party_of_13th_level():
    party = [wc.hero(each, 13) for each in ("Fighter", "Paladin", "Cleric", "Rogue", "Wizard")]
    field = wc.change(wc.BattleScenario(), chart="heroic", heroes=party, enemy={"champions": [wc.champion(WYRM)]})
    [wyrm] = wc.simulate(wc.fit(field).scenario, 4000).to_dict()["champions"]
    assert wyrm["met"] > 0.7
    assert 0.03 < wyrm["beaten"] < 0.5
    assert max(wyrm["victims"], key=wyrm["victims"].get) == "Wizard"
