import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warcouncil as wc
from tests.samples import PARTY, battle, hero
from tests.strategies import battles
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.edits.differences import differences
from warcouncil.scenario.fields import holds, inner_model
from warcouncil.scenario.identity import lists_of
from warcouncil.scenario.standard import standard_chart


def keys_of(model):
    """The path to every key that a file can hold."""
    for key, field in model.model_fields.items():
        if inner := inner_model(field):
            yield from ((key, *path) for path in keys_of(inner))
        else:
            yield (key,)


def holding(model, path, value, name):
    """A model with `value` at `path`, and `name` on every entry along the way. Nothing is validated."""
    keys = {key: "required" for key, field in model.model_fields.items() if field.is_required()}
    keys |= {key: name for key in ("name", "label") if key in keys}
    field = model.model_fields[path[0]]
    if path[1:]:
        value = holding(inner_model(field), path[1:], value, name)
        if holds(field, tuple):
            value = (value,)
    return model.model_construct(**keys | {path[0]: value})


KEYS = [path for path in keys_of(BattleScenario) if path[0] not in ("deck", "weights", "chart")]


@settings(max_examples=5)
@given(st.lists(st.integers(100, 999).map("value {}".format), min_size=2, max_size=2, unique=True), st.booleans())
def test_every_key_is_listed_with_both_its_values_even_under_a_new_name(values, renamed):
    for path in KEYS:
        before = holding(BattleScenario, path, values[0], "Old")
        after = holding(BattleScenario, path, values[1], "New" if renamed else "Old")
        same = {key: dict.fromkeys(range(len(entries)), 0) for key, entries in lists_of(before).items()}
        assert tuple(values) in [(each.before, each.after) for each in differences(before, after, same)], path


def as_played(scenario):
    deck = [(gambit.id, scenario.weights.get(gambit.id, 1)) for gambit in scenario.gambits_in_play]
    return scenario.model_dump(exclude={"deck", "weights", "chart"}), scenario.chart_in_play, deck


@settings(max_examples=15)
@given(battles(), battles())
def test_a_difference_is_listed_just_when_two_scenarios_play_or_read_differently(first, second):
    for key in BattleScenario.model_fields:
        try:
            mixed = wc.change(first, **{key: getattr(second, key)})
        except wc.WarCouncilError:
            continue
        assert bool(differences(first, mixed)) == (as_played(first) != as_played(mixed)), key


def modifiers(*pairs):
    return battle(enemy={"name": "Orcs", "modifiers": [{"label": label, "value": value} for label, value in pairs]})


@pytest.mark.parametrize(
    ("before", "after", "listed"),
    [
        (
            battle(heroes=[hero("Ada")]),
            wc.change(battle(heroes=[hero("Ada")]), heroes={0: {"name": "Eda", "hit_points": 7}}),
            [("Ada: Name", "Ada", "Eda"), ("Ada: Hit points", "100", "7")],
        ),
        (modifiers(), modifiers(("Fog", 2)), [("Orcs: Modifier “Fog”", "Not there", "Value 2")]),
        (modifiers(("Fog", 1), ("Fog", 2)), modifiers(("Fog", 2)), [("Orcs: Modifier “Fog”", "Value 1", "Not there")]),
        (
            modifiers(("Fog", 1)),
            wc.change(modifiers(("Fog", 1)), enemy={"modifiers": {0: {"label": "Mist", "value": 3}}}),
            [("Orcs: Fog: Label", "Fog", "Mist"), ("Orcs: Fog: Value", "1", "3")],
        ),
        (
            battle(heroes=[hero("Ada"), hero("Bo")]),
            battle(heroes=[hero("Bo"), hero("Ada")]),
            [("Heroes: order", "Ada, Bo", "Bo, Ada")],
        ),
        (battle(deck=["lure"]), battle(deck=["lure"], weights={"lure": 3}), [("Lure The Hoard: weight", "1", "3")]),
        (PARTY, wc.change(PARTY, chart=standard_chart(), deck=list(PARTY.known_gambits)), []),
    ],
)
def test_differences_are_put_into_words(before, after, listed):
    assert differences(before, after) == listed


def test_long_notes_are_cut_to_where_they_part():
    [change] = differences(battle(notes="a" * 900 + " dawn " + "z" * 900), battle(notes="a" * 900 + " dusk"))
    assert ("dawn" in change.before, change.after.endswith("dusk"), len(change.before) < 130) == (True, True, True)


def test_a_chart_is_named_or_its_few_changes_are_spelled_out():
    def with_rows(rows):
        return battle(chart=standard_chart().model_dump() | {"rows": rows})

    rows = standard_chart().model_dump()["rows"]
    [other] = differences(battle(), battle(chart="heroic"))
    assert (other.before, other.after.startswith("The heroic chart, which differs")) == ("The standard chart", True)
    [shorter] = differences(battle(), with_rows(rows[:2]))
    assert shorter.after == f"Your own chart, of 2 rows and {standard_chart().width} columns"
    touched_up = [rows[0] | {"cells": ["9d 1r FIGHT", *rows[0]["cells"][1:]]}, *rows[1:]]
    [cell] = differences(battle(), with_rows(touched_up))
    assert (cell.title, cell.after) == ("Chart: roll ≤4, column 1", "9 damage dice, 1 Reputation and a FIGHT")


def test_a_change_is_said_as_a_person_would_say_it():
    before = battle(heroes=[hero("Ada", group="Wall")], deck=["lure", "sarge"])
    edits = {"enemy": {"champions": [{"name": "Voss", "attack_bonus": 4}]}, "rules": {"curve": True}, "deck": ["lure"]}
    after = wc.change(before, heroes={0: {"group": "", "tactics": {"when_losing": "reserves"}}}, **edits)
    assert [change.in_words for change in differences(before, after)] == [
        "The Curve turned on",
        "Enemy: Champion “Voss” added",
        "Ada: Group cleared",
        "Ada: When losing set to Reserves",
        f"Gambit “{before.known_gambits['sarge'].name}” turned off",
    ]
