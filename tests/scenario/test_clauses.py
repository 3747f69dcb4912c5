"""Every clause has all its parts, and one that lacks a part is refused when it is declared."""

from typing import Annotated

import pytest

import warcouncil as wc
from tests.scenario.plotted import SIEGE, hero
from warcouncil.analysis.what_if.levers import levers
from warcouncil.pages.prepare.plot.event_form.declared import check_lines
from warcouncil.reports.words.events import event_sentence
from warcouncil.rules.battle.effects import ON_AN_ARMY
from warcouncil.rules.battle.exact import exact_odds
from warcouncil.rules.battle.play import play
from warcouncil.scenario.base import Model, Name, number
from warcouncil.scenario.data import from_data
from warcouncil.scenario.effects import ARMY_EFFECTS, BATTLE_EFFECTS, ArmyEffect, Effect
from warcouncil.scenario.fields import inner_model, mark
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.heroes import Hero, Side
from warcouncil.scenario.plot import shown
from warcouncil.scenario.plot.clauses import Clause, Condition, check_covered, clauses_of
from warcouncil.scenario.plot.events import CONDITIONS, When
from warcouncil.scenario.plot.milestones import nameable
from warcouncil.scenario.plot.references import Names
from warcouncil.scenario.plot.secrets import for_players


def declared(**parts):
    return Clause(**{"words": str, "line": "{value} more", "lever": None, "button": "More", "usual": 1} | parts)


@pytest.mark.parametrize(
    ("annotation", "message"),
    [
        (int, "needs a Clause"),
        (Annotated[Name | None, declared()], "needs a Names mark"),
        (Annotated[int, declared(line="{value} for {amry}")], "cannot draw: amry"),
        (Annotated[int, declared(line="some more")], "must have {value}"),
        (Annotated[int, declared(button="")], "needs a button"),
        (Annotated[int, declared(usual=0)], "not its default"),
        (Annotated[tuple[int, ...], declared()], "code of its own"),
        (Annotated[Side, declared(line="a side")], "to pick the side"),
        (Annotated[bool, declared(lever="Switch")], "no number"),
    ],
)
def test_a_clause_that_lacks_a_part_is_refused(annotation, message):
    class Later(Model):
        key: annotation = number("Key", 0, 9, 0, "") if annotation is int else 0

    with pytest.raises(TypeError, match=f"Later.key .*{message}"):
        clauses_of(Later, Clause)


@pytest.mark.parametrize(
    ("marked", "message"),
    [(declared(), "needs a Condition"), (Condition(**vars(declared()), joint="while"), "for its joint: from, once")],
)
def test_a_condition_that_would_be_left_out_of_the_sentence_is_refused(marked, message):
    class Later(Model):
        key: Annotated[int, marked] = 0

    with pytest.raises(TypeError, match=message):
        clauses_of(Later, Condition)


def test_a_clause_that_nothing_plays_or_draws_is_refused():
    with pytest.raises(TypeError, match="ON_AN_ARMY: plague"):
        check_covered(ARMY_EFFECTS | {"plague": declared()}, ON_AN_ARMY, "ON_AN_ARMY")
    with pytest.raises(TypeError, match="_OWN_LINES: plague"):
        check_lines({"plague": declared(line=None)}, {})


def with_usual(model, clauses, part=None):
    """Each clause that a button adds, with the value that the button gives it."""
    for key, clause in clauses.items():
        names = mark(model.model_fields[key], Names)
        value = nameable(SIEGE, names)[0].name if names and clause.line else clause.usual
        if value is not None:
            yield pytest.param(part, key, clause, value, id=key)


EVERY_USUAL = [
    *with_usual(When, CONDITIONS, "when"),
    *with_usual(ArmyEffect, ARMY_EFFECTS, "allies"),
    *with_usual(Effect, BATTLE_EFFECTS),
]
OF_A_HERO = [key for key, field in When.model_fields.items() if (names := mark(field, Names)) and names.of_a_hero]


@pytest.mark.parametrize("key", OF_A_HERO)
def test_a_condition_holds_as_often_for_one_twin_of_a_group_as_for_the_other(key):
    twins = [hero(name, group="Twins", hit_points=12) for name in ("First", "Second")]
    events = [{"name": f"On {twin['name']}", "when": {key: twin["name"]}} for twin in twins]
    first, second = play(from_data({"heroes": twins, "events": events}), 1, range(1, 2001)).events.mean(axis=1)
    assert second == pytest.approx(first, rel=0.2), "What a group shares is kept in the row of its first member."


@pytest.mark.parametrize(("part", "key", "clause", "value"), EVERY_USUAL)
def test_a_clause_is_worded_shown_and_played_alike_in_exact_odds_and_batches(part, key, clause, value):
    bare = wc.change(SIEGE, events=[{"name": "It", "when": {"turn": 3}, "enemy": {"roll": 4}}])
    keys = {key: value}
    scenario = wc.change(bare, events={0: {part: keys} if part else keys})
    assert event_sentence(scenario, scenario.events[0]) != event_sentence(bare, bare.events[0])
    assert for_players(scenario).events == scenario.events
    assert any(lever.endswith(f".{key}") for lever in levers(scenario) if "events" in lever) == bool(clause.lever)

    with_it, without = (play(each, 1, range(1, 301)) for each in (scenario, bare))
    assert any((rows != vars(without)[name]).any() for name, rows in vars(with_it).items())
    alone = scenario.model_copy(update={"heroes": ()})  # which, unlike an edit, leaves the events as they are
    odds, batch = exact_odds(alone), play(alone, 1, range(1, 20_001))
    assert (odds.allies, *odds.events) == pytest.approx([(batch.winner > 0).mean(), batch.events.mean()], abs=0.012)


def models_in(model):
    yield model
    for field in model.model_fields.values():
        if inner := inner_model(field):
            yield from models_in(inner)


def test_someone_has_decided_whether_players_see_each_key():
    """List a new key in `shown.py`, or add it here if it is the GM's alone."""
    models = {*models_in(wc.BattleScenario), *models_in(HarvestScenario)}
    kept_back = {key for model in models for key in model.model_fields.keys() ^ shown.SHOWN.get(model, set())}
    assert kept_back - {key for keys in shown.LINES.values() for key in keys} == {
        "notes",
        "label",
        "secret",
        "value",
        "title",
        "follows_party",
    }, "List each new key in scenario/plot/shown.py, or here."


def test_a_key_that_is_not_listed_is_kept_from_the_players(monkeypatch):
    monkeypatch.setitem(shown.SHOWN, Hero, shown.SHOWN[Hero] - {"renown"})
    assert for_players(wc.change(SIEGE, heroes={0: {"renown": 7}})).heroes[0].renown == 0
