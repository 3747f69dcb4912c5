import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import HARVEST, PARTY, battle, hero, token_of
from tests.strategies import battles, harvests
from warcouncil.files.links.addresses import from_token, to_token
from warcouncil.files.links.mangled import query_of
from warcouncil.files.links.tokens import unpack
from warcouncil.files.toml import from_toml
from warcouncil.scenario.data import to_toml
from warcouncil.scenario.edits.differences import differences
from warcouncil.scenario.presets import CLASSES, MAX_LEVEL, preset

HERO = '[[heroes]]\nname = "Ada"\nattack_bonus = 1\narmor_class = 12\nhit_points = 9\n'


@given(st.one_of(battles(), harvests()))
def test_every_field_survives_file_and_link(scenario):
    assert from_toml(to_toml(scenario).encode()) == scenario
    assert wc.load(wc.link(scenario, "https://example.org/council")) == scenario


def test_an_empty_file_is_an_even_battle():
    odds = wc.odds(from_toml(b""))
    assert odds.allies == pytest.approx(odds.enemy)


def test_a_file_from_notepad_is_the_same_as_a_clean_one():
    clean = f'[rules]\narmor_applies = "each_die"\n{HERO}traits = ["divine"]\ntactics.engagement = "heavily_engaged"\n'
    untidy = (
        clean.replace("each_die", " Each  Die")
        .replace("heavily_engaged", "Heavily Engaged")
        .replace("divine", "Divine ")
    )
    assert from_toml(b"\xef\xbb\xbf" + untidy.replace("\n", " \r\n\r\n").encode()) == from_toml(clean)


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        ("[allies]\nleader = 9", ["allies.leader", "9", "-3 to 3"]),
        ("[allies]\nleeder = 1", ["allies.leeder", 'Did you mean "leader"']),
        ('[allies]\nsize = "many"', ["allies.size", '"many"', "whole number"]),
        ("[allies]\nmagic = true", ["allies.magic", "true"]),
        ("[rules]\ncurve = 1", ["rules.curve", "true or false"]),
        (HERO + 'tactics.fights = "maybe"', ["heroes[1].tactics.fights (Ada)", '"maybe"', '"when_healthy"']),
        (HERO.replace("hit_points = 9", ""), ["heroes[1].hit_points", "required"]),
        (HERO * 2, ["2 heroes", '"Ada"']),
        (HERO * 21, ["heroes", "limit is 20"]),
        ('deck = ["baner"]', ['"baner"', 'Did you mean "banner"']),
        ("[start]\ntrack = 3", ["start.track", "-2 to 2"]),
        (
            '[enemy]\nmodifiers = [{label = "A", value = 1, from_turn = 3, to_turn = 2}]',
            ["enemy.modifiers[1]", "before it starts"],
        ),
        ('[[gambits]]\nid = "lure"\nname = "Mine"', ['"lure" is taken']),
        ("format = 2", ["Upgrade"]),
        ('system = "chess"', ["system", '"chess"']),
        ("name = 'unclosed\n[allies]", ["not valid TOML", "unclosed quote"]),
        ("[allies]\nleader = = 1", ["not valid TOML", "line 2"]),
        ('system = "harvest"\n[[clashes]]\nfoes = [{level = 1, count = 0}]', ["clashes[1]", "at least one foe"]),
    ],
)
def test_a_fault_is_named_with_its_place(content, parts):
    with pytest.raises(wc.WarCouncilError) as raised:
        from_toml(content)
    assert [part for part in parts if part not in str(raised.value)] == []


def test_a_link_cut_off_anywhere_is_refused():
    token = to_token(PARTY)
    for length in range(len(token)):
        with pytest.raises(wc.WarCouncilError, match="cut off"):
            from_token(token[:length])


def test_a_link_from_a_newer_format_says_to_upgrade():
    with pytest.raises(wc.WarCouncilError, match="Upgrade"):
        wc.load(wc.link(PARTY).replace("s=1.", "s=2."))


@pytest.mark.parametrize(
    ("read", "make"),
    [
        (from_token, lambda: token_of(bytes(100_000_000))),
        (from_token, lambda: token_of(b"[" * 200_000)),
        (from_token, lambda: token_of(b'{"name":' + b"9" * 200_000 + b"}")),
        (from_toml, lambda: b"#" * 300_000),
        (from_toml, lambda: b"a = " + b"[" * 200_000),
        (from_toml, lambda: b"a." * 100_000 + b"a = 1"),
        (from_toml, lambda: b"x = {" + b"a." * 100_000 + b"a = 1}"),
        (from_toml, lambda: b"[" + b"a." * 100_000 + b"a]"),
    ],
)
def test_huge_or_deep_input_is_refused_in_little_memory(read, make):
    content = make()
    tracemalloc.start()
    with pytest.raises(wc.WarCouncilError, match=r"limit|deep|damaged"):
        read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000


def test_a_players_link_gives_the_same_odds_and_holds_no_secrets():
    champions = [{"name": "SECRET hag", "attack_bonus": 9, "kind": "divine"}]
    army = {"modifiers": [{"label": "SECRET plot", "value": 2}], "champions": champions}
    scenario = wc.change(PARTY, notes="SECRET", allies=army, enemy=army)
    link = wc.link(scenario, players=True)
    assert link.startswith("http://127.0.0.1:8501/risk?s=1.")
    assert "SECRET" not in json.dumps(unpack(query_of(link)["s"]))
    theirs, true = (wc.simulate(each, 2000).to_dict() for each in (link, scenario))
    assert theirs | {"champions": None} == true | {"champions": None}  # which differ in their names


def test_a_harvest_link_opens_on_its_own_page_and_can_hide_its_labels():
    link = wc.link(HARVEST, players=True)
    assert "/harvest?s=" in link
    assert "Ambush" in to_toml(HARVEST)
    assert "Ambush" not in to_toml(wc.load(link))
    assert wc.odds(wc.load(link)).series == wc.odds(HARVEST).series


def test_change_merges_tables_reaches_into_lists_and_leaves_the_original():
    changed = wc.change(PARTY, allies={"magic": 2}, heroes={"Pip": {"tactics": {"fights": "Refuse"}}})
    assert (changed.allies.leader, changed.allies.magic, PARTY.allies.magic) == (1, 2, 0)
    assert differences(PARTY, changed) == [("Allies: Magic", "0", "2"), ("Pip: FIGHTs", "Accept", "Refuse")]
    with pytest.raises(wc.WarCouncilError, match='Did you mean "Pip"'):
        wc.change(PARTY, heroes={"Pipp": {"hit_points": 1}})


@given(battles(), battles())
def test_any_two_scenarios_can_be_told_apart(first, second):
    assert differences(first, first) == []
    assert differences(first, second) or first.model_dump(exclude={"deck", "weights"}) == second.model_dump(
        exclude={"deck", "weights"}
    )


def test_every_preset_is_a_legal_hero_who_grows_with_level():
    for name in CLASSES:
        low, high = preset(name, 1), preset(name, MAX_LEVEL)
        assert (low.hit_points < high.hit_points, low.attack_bonus < high.attack_bonus) == (True, True)
        assert preset(name, 1, descending=True).armor_class == 19 - low.armor_class


def test_a_hero_is_found_in_any_case_and_a_near_miss_gets_a_hint():
    scenario = battle(heroes=[hero("Ada"), hero("Bo")])
    assert scenario.hero_index(" bo") == 1
    assert battle(heroes=[hero("Zoe\u0308")]).hero_index("Zo\xeb") == 0
    with pytest.raises(wc.WarCouncilError, match='Did you mean "Ada"'):
        scenario.hero_index("Adda")


@pytest.mark.parametrize("name", [name for name, each in wc.bundled().items() if each.system == "battle"])
def test_in_each_bundled_battle_either_side_can_win_and_the_engagement_matters(name):
    scenario = wc.load(name)
    safest, *_, boldest = wc.risk(scenario, scenario.heroes[0].name, 2000).engagements
    assert 0.2 < boldest["army_wins"] < 0.8
    assert boldest["down"] > safest["down"] + 0.05
    assert boldest["mean_reputation"] > safest["mean_reputation"] + 1
