"""A question is keyed by what affects its figures, and its answer carries nothing of whoever asked first."""

import pickle

import pytest
from hypothesis import given, settings

import warcouncil as wc
from tests.rules.plots import plots
from tests.samples import PARTY
from tests.strategies import battles
from warcouncil.analysis import answers, question
from warcouncil.analysis.batch.summary import summarise
from warcouncil.analysis.question import Question
from warcouncil.analysis.stripping import without_names
from warcouncil.meter import TooMuchWorkError, at_most, listening
from warcouncil.reports.blocks.document import to_text
from warcouncil.reports.odds.house_rules import switch_effect
from warcouncil.scenario.data import from_data, to_data

CROSSING = wc.load("the-crossing")
REWORDED = wc.change(
    CROSSING,
    name="HUSH",
    notes="HUSH",
    briefing="HUSH",
    allies={"name": "HUSH", "commander": "HUSH"},
    enemy={"champions": {"Sister Ash": {"name": "HUSH 1", "prize": "HUSH", "secret": True}}},
    heroes={"Hild": {"name": "HUSH 2"}},
    events={0: {"name": "HUSH 3", "text": "HUSH"}},
)


def counts(summary):
    return [value.tolist() for value in vars(summary).values() if hasattr(value, "tolist")]


@settings(max_examples=20)
@given(plots() | battles())
def test_stripping_a_scenario_changes_no_figure_and_leaves_it_legal(scenario):
    stripped = without_names(scenario)
    assert counts(summarise(from_data(to_data(stripped)), 50, 1)) == counts(summarise(scenario, 50, 1))


def test_names_and_notes_are_not_in_the_key_or_the_shared_answer():
    theirs, ours = answers.batch(REWORDED, 77, 50), answers.batch(CROSSING, 77, 50)
    assert (theirs.key, theirs.answer().heroes[0].name) == (ours.key, "HUSH 2")
    assert b"HUSH" not in question.recall(ours.key)
    assert ours.known().scenario == CROSSING


def test_an_answer_that_quotes_names_is_shared_only_with_the_same_names():
    noted = wc.change(PARTY, notes="HUSH")
    theirs, ours = (answers.balancing(each, 0.2, 1, 0) for each in (noted, PARTY))
    assert (theirs.key, theirs.answer().suggestions[0].scenario.notes) == (ours.key, "HUSH")
    assert (b"HUSH" in question.recall(ours.key), ours.known().suggestions[0].scenario.notes) == (False, PARTY.notes)
    assert answers.balancing(wc.change(PARTY, allies={"name": "Us"}), 0.2, 1, 0).key != ours.key


def test_whatever_affects_the_figures_is_in_the_key():
    waits_for_another = {"The hirelings walk away": {"when": {"after": ["Sister Ash"]}}}
    changes = [
        {},
        {"allies": {"terrain": 1}},
        {"events": waits_for_another},
        {"heroes": {0: {"group": "A"}, 1: {"group": "A"}}},
        {"heroes": {0: {"group": "A"}, 1: {"group": "B"}}},
    ]
    asked = [answers.batch(wc.change(CROSSING, **change), 1) for change in changes]
    asked += [answers.batch(CROSSING, 2), answers.batch(CROSSING, 1, 100), answers.mean_losses(CROSSING, 1)]
    assert len({each.key for each in asked}) == len(asked)


def test_the_answers_kept_stay_within_their_bytes():
    size = question.MOST_BYTES // 30
    asked = [Question(bytes, place) for place in range(40)]
    for each in asked:
        question.keep(each.key, pickle.dumps(bytes(size)))
    kept = [each.known() is not None for each in asked]
    assert (kept[0], kept[-1], sum(kept) * size <= question.MOST_BYTES) == (False, True, True)


def test_a_limit_stops_the_work_in_mid_batch():
    whole, cut = [], []
    with listening(whole.append):
        summarise(PARTY, 100, 1)
    with listening(cut.append), pytest.raises(TooMuchWorkError, match="Too long"), at_most(sum(whole) / 2, "Too long"):
        summarise(PARTY, 100, 1)
    assert 1 < len(cut) < len(whole)


def test_a_switchs_effect_calls_the_army_by_its_name():
    scenario = wc.change(PARTY, allies={"name": "The Levy"}, heroes=[], rules={"turn_limit": 7})
    effects = answers.switch_effects(scenario, 1).work_out()
    assert "Won by the Levy" in to_text([block for effect in effects for block in switch_effect(effect)])
