"""The tale leads with what decided the battle, agrees with the swing, and lets the GM's own words carry it."""

import re
from collections import Counter
from string import Formatter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import FIRST_BUNDLED, all_in, battle, hero
from tests.scenario.test_bundled import BATTLES
from tests.strategies import battles
from tests.table.play import always, answer, question, until
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.narration.at_a_glance import battle_headline
from warcouncil.reports.narration.swing import swing_of
from warcouncil.reports.narration.tale import grounds, opening, phrasings, tides
from warcouncil.reports.narration.tale.moments import moments
from warcouncil.reports.narration.tale.passages import read_aloud, tale
from warcouncil.reports.table.ending import outcome_blocks
from warcouncil.reports.table.latest import just_happened
from warcouncil.reports.table.questions import question_blocks
from warcouncil.reports.words import names
from warcouncil.rules.battle.outlook import Outlook
from warcouncil.rules.battle.record import tell
from warcouncil.scenario.plot.secrets import for_players
from warcouncil.table import moves as mv
from warcouncil.table import questions as q
from warcouncil.table.game import Game
from warcouncil.table.view import players_view

OGRE = {"name": "Ogre", "attack_bonus": -10, "entrance": "It smells {hero}.", "fall": "{hero} felled it."}


def text_of(record):
    return " ".join(passage.text for passage in tale(record))


@pytest.mark.parametrize("curve", [False, True])
@pytest.mark.parametrize(("track", "edge", "last_winner"), [(0, 0, "none"), (-2, 3, "allies"), (1, -2, "enemy")])
def test_the_odds_that_weigh_a_moment_are_the_armies_exact_ones(track, edge, last_winner, curve):
    same = battle(
        rules={"curve": curve, "overwhelming_forces": True},
        start={"track": track, "last_winner": last_winner},
        allies={"break_point": 4, "modifiers": [{"label": "", "value": edge + 1}]},
        enemy={"size": 5000},
    )
    outlook = Outlook(track, {"none": 0, "allies": 1, "enemy": -1}[last_winner], edge, (4, 3), curve, (False, True))
    assert outlook.chance() == pytest.approx(wc.odds(same).allies, abs=1e-3)


def test_one_deed_weighs_more_in_a_close_battle_than_in_one_that_is_all_but_won():
    def swing(terrain):
        scenario = wc.change(
            always("0d 0r FIGHT", enemy={"champions": [OGRE]}),
            allies={"terrain": terrain, "break_point": 4},
            enemy={"break_point": 4},
        )
        return next(moment.swing for moment in moments(tell(scenario, 1, 2)) if moment.line)

    assert swing(0) > 10 * swing(12) > 0


@pytest.mark.parametrize("when", [{"turn": 2}, {"after": ["Ogre"]}])
def test_an_event_on_hold_changes_no_moments_weight(when):
    doom = {"name": "Doom", "wins": "enemy", "when": when, "missing": [{"condition": "hero_down", "value": "Odo"}]}
    without = always("0d 0r FIGHT", enemy={"champions": [OGRE]})
    held = wc.change(without, events=[doom])
    assert [each.swing for each in moments(tell(held, 1))] == [each.swing for each in moments(tell(without, 1))]


def test_a_fallen_city_is_not_headlined_by_a_duel_and_its_garrison_flees_no_field():
    records = [tell(BATTLES["last-stand"], 1, number) for number in range(1, 21)]
    lost = [record for record in records if record.winner == "enemy"]
    for record in lost:
        outcome = tale(record)[0].text.partition(".")[0]
        assert not any(each.name in outcome for each in record.heroes)
        assert "field" not in text_of(record) + battle_headline(record).text
    assert len(lost) > 5


def fits(text, ways):
    patterns = (
        "".join(re.escape(fixed) + ("[^.]+" if key else "") for fixed, key, *_ in Formatter().parse(way))
        for way in ways
    )
    return any(re.search(rf"(^|\. |and |but ){pattern}\.", text, re.IGNORECASE) for pattern in patterns)


@given(battles(most_turns=20), st.integers(1, 60))
@example(wc.load(FIRST_BUNDLED / "two-crowns.toml"), 53)
@settings(max_examples=40)
def test_every_claim_about_the_lead_agrees_with_the_swing(scenario, number):
    record = tell(scenario, 1, number)
    tracks, headline = swing_of(record).tracks, battle_headline(record).text
    trailed = any(track * (1 if record.winner == "allies" else -1) < 0 for track in tracks)
    assert trailed if "from behind" in headline else not (trailed and "never trailed" in headline)
    armies = [names.army(scenario, side) for side in (0, 1)]
    for label, text, _ in tale(record):
        if not (turns := label.startswith("Turn") and [int(turn) for turn in re.findall(r"\d+", label)]):
            continue
        before, after = tracks[turns[0] - 1], tracks[turns[-1]]
        assert after == 0 or not fits(text, tides.LEVEL)
        assert before * after < 0 or not fits(text, tides.TOOK_THE_LEAD)
        assert (before * after > 0 and abs(after) < abs(before)) or not fits(text, tides.STILL_BEHIND)
        if armies[0] != armies[1]:
            leader, trailer = armies if after > 0 else reversed(armies)
            assert not any(f"{way.format(up=trailer, down=leader)}." in text for way in tides.AHEAD)


@pytest.mark.parametrize("name", ["even-field", "the-crossing"])
def test_nothing_is_said_to_decide_a_battle_if_the_winner_then_fell_back_to_level(name):
    rolls = 0
    for number in range(1, 31):
        record = tell(BATTLES[name], 1, number)
        if not (moment := opening.decider(record, moments(record))):
            continue
        leads = [track * (1 if record.winner == "allies" else -1) for track in swing_of(record).tracks]
        worst_later = min(leads[moment.turn + 1 :], default=leads[-1])
        if moment.telling is phrasings.ARMIES_ROLLED:
            rolls += 1
            assert worst_later > 0
        assert worst_later >= min(leads[moment.turn - 1], 1)
    assert rolls > 5


def test_the_property_about_the_lead_meets_every_kind_of_claim():
    told = " ".join(text_of(tell(battle(), 1, number)) for number in range(1, 40))
    assert [fits(told, ways) for ways in (tides.LEVEL, tides.TOOK_THE_LEAD, tides.STILL_BEHIND, tides.AHEAD)] == [
        True
    ] * 4


def stock_phrases():
    def found(value):
        if isinstance(value, phrasings.Telling):
            return [*value.sentences, *value.clauses]
        if isinstance(value, dict):
            value = list(value.values())
        return (
            [value]
            if isinstance(value, str)
            else [text for part in value for text in found(part)]
            if isinstance(value, tuple | list)
            else []
        )

    ways = found(
        [
            value
            for module in (phrasings, tides, grounds, opening)
            for key, value in vars(module).items()
            if key.isupper()
        ]
    )
    return {fixed.strip(" ,") for way in ways for fixed, *_ in Formatter().parse(way) if len(fixed.split()) >= 3}


@pytest.mark.parametrize("name", ["even-field", "the-siege", "the-rearguard"])
def test_no_stock_phrase_is_in_more_than_a_quarter_of_a_battles_tales(name):
    scenario, phrases = wc.change(BATTLES[name], victory="", defeat=""), stock_phrases()
    told = [
        " ".join(text for _, text, quoted in tale(tell(scenario, 1, number)) if not quoted).lower()
        for number in range(1, 61)
    ]
    counts = Counter(phrase for text in told for phrase in phrases if phrase in text)
    assert (len(counts) > 100, [each for each in counts.most_common(5) if each[1] > 15]) == (True, [])


@pytest.mark.parametrize("name", BATTLES)
def test_a_bundled_battle_has_all_its_lines_and_its_players_link_has_none(name):
    def lines(scenario):
        champions = [*scenario.roster("allies"), *scenario.roster("enemy")]
        return [
            scenario.victory,
            scenario.defeat,
            *(line for each in champions for line in (each.entrance, each.fall)),
            *(line for each in scenario.gambits for line in (each.success, each.failure)),
        ]

    assert (all(lines(BATTLES[name])), any(lines(for_players(BATTLES[name])))) == (True, False)


def test_a_champions_lines_are_read_at_the_table_when_they_are_due_and_not_before():
    hidden = OGRE | {"secret": True, "lives": 2}
    game = Game.begin(always("0d 0r FIGHT", hero(attack_bonus=30), enemy={"champions": [hidden]}, victory="We won."), 1)
    assert "smells" not in all_in(players_view(game).record)
    first = until(game, q.AskFight)
    assert "It smells Ada." in to_text(question_blocks(players_view(first)))
    second = until(answer(first, yes=True), q.AskFight)
    assert "smells" not in to_text(question_blocks(players_view(second)))
    view = players_view(answer(second, yes=True))
    assert "Ada felled it." in to_text(just_happened(view))
    assert [
        ("smells" in read_aloud(view.record, turn), "felled" in read_aloud(view.record, turn)) for turn in (1, 2)
    ] == [(True, False), (False, True)]
    won = players_view(answer(second, yes=True).play(mv.Surrender(side="enemy"))).record
    assert (text_of(won).endswith("We won."), "We won." in to_text(outcome_blocks(won))) == (True, True)


@pytest.mark.parametrize(("hit_points", "line"), [(100, "Ada did it."), (1, "It was not done.")])
def test_a_mission_is_told_by_its_own_line_and_never_by_its_title(hit_points, line):
    errand = {"id": "errand", "name": "Stop the torch", "needs": {"once": True}, "stages": [{}]}
    for lines in ({"success": "{hero} did it.", "failure": "It was not done."}, {}):
        scenario = always(
            "1d 0r GAMBIT",
            hero(hit_points=hit_points),
            gambits=[errand | lines],
            deck=["errand"],
            rules={"turn_limit": 3},
        )
        game = Game.begin(scenario, 1).play(mv.Auto(to_the_end=True))
        assert (question(game), line in text_of(game.record), "torch" in text_of(game.record)) == (
            None,
            bool(lines),
            False,
        )


@pytest.mark.parametrize("scene", ["A runner makes for the drain.", ""])
def test_a_turns_lines_say_who_took_a_mission_only_after_its_scene(scene):
    errand = {"id": "errand", "name": "Stop the torch", "text": scene, "stages": [{}]}
    lines = read_aloud(tell(always("0d 0r GAMBIT", hero(), gambits=[errand], deck=["errand"]), 1), 1)
    assert ("Ada" in lines, "Ada" in lines.partition("the drain.")[2]) == (bool(scene), bool(scene))


@pytest.mark.parametrize(
    ("name", "in_a_sentence"),
    [
        ("Hill giant", "the hill giant"),
        ("The Gore Hag", "the Gore Hag"),
        ("Ulf of the hills", "Ulf of the hills"),
        ("Hush", "Hush"),
        ("An old troll", "an old troll"),
    ],
)
def test_a_kind_of_creature_gets_an_article_and_a_name_does_not(name, in_a_sentence):
    assert names.champion(name) == in_a_sentence
