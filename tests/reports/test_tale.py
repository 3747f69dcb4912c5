"""The tale is true to the events, short enough to read aloud, and never repeats itself."""

import re
from dataclasses import replace
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import FIRST_BUNDLED, battle, hero
from tests.strategies import battles
from warcouncil.figures.battle import swing
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.narration.at_a_glance import battle_headline
from warcouncil.reports.narration.swing import swing_of
from warcouncil.reports.narration.tale import grounds, tides
from warcouncil.reports.narration.tale import phrasings as words
from warcouncil.reports.narration.tale.moments import of_kind
from warcouncil.reports.narration.tale.passages import MOST_WORDS, deeds, read_aloud, tale
from warcouncil.reports.words import names
from warcouncil.rules.battle import events as ev
from warcouncil.rules.battle.record import tell

NAMES = ("even-field", "last-stand", "brittle-horde", "two-crowns")  # as first released, with no lines of a GM's


@pytest.fixture(scope="module")
def records():
    return [tell(wc.load(FIRST_BUNDLED / f"{name}.toml"), 1, number) for name in NAMES for number in range(1, 16)]


def text_of(record):
    return " ".join(passage.text for passage in tale(record))


def by_turn(record):
    """Each passage on a single turn, with that turn's events."""
    for label, text, _ in tale(record):
        if found := re.fullmatch(r"Turn (\d+)", label):
            yield text, record.events_by_turn[int(found[1]) - 1]


def says(text, templates, **blanks):
    """Whether a whole sentence of the text, after any linking words, fits one of the templates with these blanks."""

    def pattern(template):
        parts = Formatter().parse(template)
        return "".join(
            re.escape(fixed) + (re.escape(blanks[key]) if key in blanks else "[^.]+" if key else "")
            for fixed, key, *_ in parts
        )

    links = "but|then|for all that,|even so,|yet|still,"
    start = rf"(^|\. )(({links}) )?"
    return any(re.search(rf"{start}{pattern(template)}[.,]", text, re.IGNORECASE) for template in templates)


def sentences_of(*tellings):
    return [sentence for telling in tellings for sentence in telling.sentences]


def test_a_hero_is_said_to_fall_win_or_retire_only_on_a_turn_when_they_did(records):
    falls = sentences_of(*words.FELL.values(), words.LOST_AND_FELL, words.WON_AND_FELL)
    wins = sentences_of(words.WON, words.AVENGED, words.WON_AND_FELL, words.KILLED_THE_COMMANDER)
    losses = sentences_of(words.LOST, words.LOST_AND_FELL, words.STOPPED_BY_THE_GUARD)
    checked = set()
    for record in records:
        for text, events in by_turn(record):
            for place, each in enumerate(record.heroes):
                fights = [fight.won for fight in of_kind(ev.Fought, events) if place in fight.who]
                facts = {
                    "fell": (falls, any(hurt.hero == place and not hurt.left for hurt in of_kind(ev.Hurt, events))),
                    "won": (wins, True in fights),
                    "lost": (losses, False in fights),
                    "retired": (words.RETIRED.sentences, place in [left.hero for left in of_kind(ev.Retired, events)]),
                }
                for claim, (templates, happened) in facts.items():
                    if says(text, templates, who=each.name):
                        assert happened, (claim, each.name, text)
                        checked.add(claim)
    assert len(checked) == 4


def test_the_army_said_to_gain_is_the_one_that_won_the_roll(records):
    gains = [way for ways in grounds.PARTS["field"][0][:2] for way in ways]
    checked = 0
    for record in records:
        armies = [names.army(record.scenario, side) for side in (0, 1)]
        for text, events in by_turn(record):
            allies, enemy = (roll.total for roll in of_kind(ev.ArmyRolled, events))
            for up, down, won in ((*armies, allies > enemy), (*reversed(armies), enemy > allies)):
                if says(text, gains, up=up, down=down):
                    assert won, text
                    checked += 1
    assert checked > 50


def test_no_fall_is_left_out_and_a_usual_tale_is_worth_reading(records):
    for record in records:
        text = text_of(record)
        assert all(each.name in text for each in record.heroes if each.status == "down")
    lengths = sorted(len(text_of(record).split()) for record in records)
    assert 70 <= lengths[len(lengths) // 2] <= 150


def test_the_passages_cover_each_turn_once_and_quiet_turns_are_joined(records):
    joined = 0
    for record in records:
        spans = [re.findall(r"\d+", label) for label, *_ in tale(record) if label.startswith("Turn")]
        assert [turn for span in spans for turn in range(int(span[0]), int(span[-1]) + 1)] == [
            *range(1, record.turns + 1)
        ]
        joined += sum(len(span) == 2 for span in spans)
    assert joined > 5


def test_no_wording_assumes_a_gender_or_that_a_name_is_one_or_many():
    def templates(value):
        if isinstance(value, str):
            return [value]
        if isinstance(value, dict):
            value = list(value.values())
        return [text for part in value for text in templates(part)] if isinstance(value, tuple | list) else []

    found = [
        text
        for module in (words, tides, grounds)
        for key, value in vars(module).items()
        if key.isupper()
        for text in templates(value)
    ]
    assert len(found) > 150
    wrong = (
        r"\b(he|she|him|his|hers?|man|men|woman|their)\b|\{(who|army|other|up|down)\}('s| (was|were|is|are|has|have)\b)"
    )
    assert [text for text in found if re.search(wrong, text, re.IGNORECASE)] == []


@given(battles(most_heroes=5, most_turns=30), st.integers(1, 50))
@settings(max_examples=25)
def test_any_battle_is_told_within_its_limit_and_repeats_no_sentence(scenario, number):
    record = tell(scenario, 1, number)
    text = text_of(record)
    assert 0 < len(text.split()) <= MOST_WORDS
    sentences = [sentence for sentence in re.split(r"(?<=[a-y]\.) ", text) if len(sentence.split()) > 3]
    assert len(set(sentences)) == len(sentences)
    assert len(deeds(record)) == len(scenario.heroes)
    assert len(swing_of(record).marks) <= 4
    assert swing(record).layout.annotations


def test_a_very_long_battle_of_twenty_heroes_still_fits():
    party = [hero(f"Hero {letter}", hit_points=300) for letter in "ABCDEFGHIJKLMNOPQRST"]
    walls = {"break_point": 10}
    scenario = battle(heroes=party, allies=walls, enemy=walls)
    record = tell(scenario, 1, wc.simulate(scenario, 200).find("longest"))
    assert record.turns > 40
    assert 200 < len(text_of(record).split()) <= MOST_WORDS


def test_a_battle_under_way_is_told_as_far_as_it_has_gone_and_a_turns_lines_never_change(records):
    for record in records[:8]:
        for count in range(0, len(record.events), 5):
            events = record.events[:count]
            timeline = record.timeline[: len(of_kind(ev.TurnEnded, events)) + 1]
            so_far = replace(record, events=events, timeline=timeline, latest=timeline[-1], is_over=False)
            assert all(passage.label for passage in tale(so_far))  # it has no opening
            assert battle_headline(so_far).text == "The battle goes on"
            assert swing(so_far).data
            if 0 < so_far.turns < record.turns:
                assert read_aloud(so_far, so_far.turns) == read_aloud(record, so_far.turns) != ""


def test_the_python_api_gives_the_tale_and_its_report_leads_with_it():
    result = wc.battle(FIRST_BUNDLED / "even-field.toml", 1, 4)
    assert "the River League" in result.tale.partition(".")[0]
    assert repr(result).index(result.tale[:40]) < repr(result).index("Turn by turn")


def plotted(*events, **keys):
    return tell(
        battle(events=list(events), allies={"name": "Reds", "break_point": 10}, enemy={"break_point": 10}, **keys), 1
    )


def test_an_events_text_is_quoted_where_it_happens_and_marked_where_it_moves_the_track():
    long_text = "Horns sound. " + "The riders come on and on " * 20
    record = plotted(
        {"name": "Riders", "text": long_text, "when": {"turn": 3}, "track": 2},
        {"name": "A crow calls", "when": {"turn": 2}},
        {"name": "Dawn", "text": "The sun is up!", "when": {"turn": 5}, "wins": "allies"},
    )
    passages = [(label, text) for label, text, _ in tale(record)]
    assert [label for label, _ in passages] == [
        "",
        "Turn 1",
        "Turn 2",
        "Riders",
        "Turn 3",
        "Turn 4",
        "Dawn",
        "In the end",
    ]
    assert passages[0][1].endswith(": Dawn.")
    assert passages[2][1].startswith("A crow calls. ")
    assert passages[3][1] == "Horns sound."
    assert read_aloud(record, 3).startswith(long_text.strip() + "\n")
    assert {turn: mark for turn, mark in swing_of(record).marks.items() if turn in (2, 4)} == {
        2: "Riders",
        4: "Dawn",
    }
    assert "After turn 2: Riders" in to_text([swing_of(record)])
    assert battle_headline(record).text == "Reds won the day"


def test_a_battle_that_is_over_before_its_first_turn_is_still_told_and_drawn():
    record = plotted({"name": "Treachery", "wins": "enemy"}, heroes=[hero(), hero("Bo")])
    assert text_of(record).count("Treachery") == 2
    assert swing(record).data
    assert "At the start: Treachery" in to_text([swing_of(record)])


def test_deeds_are_said_to_make_the_difference_only_when_the_roll_needed_them():
    said = 0
    for number in range(1, 16):
        for text, events in by_turn(tell(wc.load("the-crossing"), 1, number)):
            if says(text, words.DEEDS_TIPPED_IT.sentences):
                allies, enemy = of_kind(ev.ArmyRolled, events)
                (bonus,) = [item.value for item in allies.bonuses if item.source == "deeds"]
                margin = allies.total - enemy.total
                assert margin > 0 >= margin - bonus or margin >= 10 > margin - bonus
                said += 1
    assert said
