"""The line that a player sends back from the handout."""

import pytest

import warcouncil as wc
from warcouncil.files.links.plan_line import battle_number, has_plan_line, names_hero, plan_in_line, plan_line
from warcouncil.scenario.chart import ENGAGEMENTS
from warcouncil.scenario.heroes import Tactics
from warcouncil.scenario.plot.secrets import for_players
from warcouncil.text import as_chat

NAMES = ["Ann", "Heavy", "Mary Ann", "O'Hara", "Engaged", "*Star*", "@everyone: x", "🐉", "דוד", "A_B", "AB", "Zoë"]
FORD = wc.change(
    wc.BattleScenario(),
    name="The ford",
    notes="The bridge is mined.",
    enemy={"modifiers": [{"label": "Traitor", "value": 2, "secret": True}]},
    heroes=[
        wc.hero("Fighter", 3, name=name, tactics={"retire_below": 30, "when_losing": "reserves"}) for name in NAMES
    ],
)
NUMBER = battle_number(for_players(FORD))


@pytest.mark.parametrize("name", NAMES)
def test_each_line_gives_its_hero_that_engagement_and_keeps_their_other_orders(name):
    for level in ENGAGEMENTS:
        line = plan_line(name, Tactics(engagement=level), NUMBER)
        for message in (line, as_chat(line).replace("\\", "")):
            plan = plan_in_line(message, [FORD])
            assert (plan.hero, plan.tactics.engagement, plan.tactics.when_losing) == (name, level, None)
            assert plan.tactics.retire_below == 30
            assert plan.is_for(FORD)
            assert not plan.is_for_another_version(FORD)


@pytest.mark.parametrize("mix", [{"when_winning": "heavily_engaged"}, {"when_losing": "disengaged"}])
def test_a_mix_arrives_whole(mix):
    for tides in (mix, {"when_winning": "reserves", "when_losing": "heavily_engaged"}):
        tactics = plan_in_line(plan_line("Ann", Tactics(**tides), NUMBER), [FORD]).tactics
        assert tactics.model_dump(include={"when_winning", "when_losing"}, exclude_none=True) == tides


@pytest.mark.parametrize(
    "message",
    [
        "o’hara: heavily engaged",
        "O'Hara goes Heavily-Engaged!",
        "O'Hara: Heavy Engaged",
        "O'Hara: Engaged heavily",
        "O'Hara: engaged (heavy)",
        "O'Hara: heavy",
        f"Ann — Today at 8:14 PM  > **O'Hara**: Heavily   Engaged (battle {NUMBER}) see you then",
        f"I thought about reserves, but:\r\nO'HARA: HEAVILY\r\nENGAGED {NUMBER}.",
    ],
)
def test_a_line_may_be_typed_or_copied_out_of_a_chat(message):
    plan = plan_in_line(message, [FORD])
    assert (plan.hero, plan.tactics.engagement) == ("O'Hara", "heavily_engaged")


def test_one_word_stands_for_a_name_unless_two_heroes_share_it():
    names = ["Brother Anselm", "Brother Odo", "Gambit the Bold"]
    abbey = wc.change(FORD, heroes=[wc.hero("Cleric", 3, name=name) for name in names])
    assert names_hero("anselm: reserves", "Brother Anselm")
    assert plan_in_line("anselm: reserves", [abbey]).hero == "Brother Anselm"
    assert plan_in_line("Gambit: reserves", [abbey]).hero == "Gambit the Bold"
    for message in ("Brother: reserves", "I stay in the reserves", "Bold of you to stay in reserves"):
        with pytest.raises(wc.WarCouncilError, match="names no hero"):
            plan_in_line(message, [abbey])


def test_the_number_finds_the_battle_among_others_with_the_same_party():
    other, edited = wc.change(FORD, name="The hill"), wc.change(FORD, allies={"leader": 2})
    line = f"Ann: Reserves (battle {NUMBER})"
    assert not plan_in_line(line, [other, edited, FORD]).is_for_another_version(FORD)
    stale = plan_in_line(line, [other, edited])
    assert stale.battle == "The ford"
    assert stale.is_for_another_version(edited)
    assert plan_in_line(line, [other]).is_for_another_version(other)


def test_a_bundled_battle_is_taken_only_by_its_own_number():
    assert plan_in_line(f"Ann: Reserves (battle {NUMBER})", [], [FORD]).is_for(FORD)
    with pytest.raises(wc.WarCouncilError, match="names no hero"):
        plan_in_line("Ann: Reserves", [], [FORD])


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ("Annie: Reserves", "names no hero"),
        ("Ann: not engaged", "will not be"),
        ("Ann won’t be in reserves", "will not be"),
        (f"Ann: Reserves, no duels (battle {NUMBER})", "duels.*sets only how deep"),
        (f"Ann: Engaged (battle {NUMBER}), and I pull back when hurt", "pull back.*sets only how deep"),
        (f"Ann: Reserves (battle {NUMBER}) Zoë: Engaged (battle {NUMBER})", "more than one"),
        ("Ann: Reserves, Zoë: Disengaged", "more than one"),
        ("Ann will not stay in reserves, so disengaged", "more than one"),
    ],
)
def test_a_line_in_doubt_is_refused(message, error):
    with pytest.raises(wc.WarCouncilError, match=error):
        plan_in_line(message, [FORD])


def test_other_text_is_no_line():
    assert has_plan_line("Ann: reserves")
    assert not has_plan_line("Ann preserves the peace")
    assert not has_plan_line("Ann: reserves " * 1000)
