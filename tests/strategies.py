"""Scenarios drawn from the models' own fields, so that a new field is covered without being listed."""

from hypothesis import assume
from hypothesis import strategies as st

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.armies import Army
from warcouncil.scenario.battle import Rules
from warcouncil.scenario.chart import TIDES
from warcouncil.scenario.data import from_data
from warcouncil.scenario.fields import holds, inner_model, limit, words
from warcouncil.scenario.gambit import Gambit
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.standard import standard_gambits
from warcouncil.scenario.validation import validated

TEXT = st.text(st.characters(codec="utf-8"), max_size=10).map(lambda text: f"a{text}z")
_TRAITS = st.sampled_from(["divine", "rogue", "ranged", "arcane"])
_BY_KEY = {"traits": _TRAITS, "kind": _TRAITS, "trait": _TRAITS, "id": st.just("own")}


def _field(key, field, given):
    if key in given:
        one = given[key]
    elif inner := inner_model(field):
        one = data(inner, **given)
    elif holds(field, bool):
        one = st.booleans()
    elif words(field):
        one = st.sampled_from(words(field))
    elif holds(field, int):
        one = st.integers(limit(field, "ge"), limit(field, "le"))
    else:
        one = TEXT
    return st.lists(one, min_size=field.is_required(), max_size=3) if holds(field, tuple) else one


def _mended(model, keys):
    """Without whichever keys disagree with the rest."""
    suspects = [("to_turn",), ("spent_slots",), ("can_hand_off", "each_turn"), ("can_hand_off", "stages", "reward")]
    for dropped in [(), *suspects, keys]:
        kept = {key: value for key, value in keys.items() if key not in dropped}
        try:
            validated(model, kept)
        except WarCouncilError:
            continue
        return kept
    return None


def data(model, **given):
    """Valid data for a model. `given` replaces the values drawn for some keys, at any depth."""
    fields = {key: _field(key, field, _BY_KEY | given) for key, field in model.model_fields.items()}
    required = {key: fields.pop(key) for key, field in model.model_fields.items() if field.is_required()}
    keys = st.fixed_dictionaries(required, optional=fields)
    return keys.map(lambda keys: _mended(model, keys)).filter(lambda keys: keys is not None)


@st.composite
def charts(draw):
    width = draw(st.integers(1, 4))
    cell = st.builds(
        "{}d {}r {}".format, st.integers(0, 20), st.integers(0, 100), st.sampled_from(["", "FIGHT", "GAMBIT", "GAMBIT"])
    )
    lows = sorted(draw(st.sets(st.integers(-5, 30), min_size=1, max_size=4)))
    return {
        "columns": {tide: draw(st.lists(st.integers(1, width), min_size=4, max_size=4)) for tide in TIDES},
        "rows": [{"lowest": low, "cells": draw(st.lists(cell, min_size=width, max_size=width))} for low in lows],
    }


@st.composite
def battles(draw, most_heroes=4, fewest_heroes=0, most_turns=12):
    # Large bonuses end every battle in two turns, which would test little.
    small = {"fortifications": st.integers(0, 2), "terrain": st.integers(0, 2), "value": st.integers(-3, 3)}
    armies = [draw(data(Army, from_turn=st.integers(1, 5), to_turn=st.integers(1, 8), **small)) for _ in range(2)]
    hero = data(Hero, group=st.sampled_from(["", "A", "B"]))
    heroes = draw(st.lists(hero, min_size=fewest_heroes, max_size=most_heroes))
    own = draw(st.lists(data(Gambit, from_turn=st.integers(1, 3)), max_size=3))
    ids = st.sampled_from([*(f"own_{at}" for at in range(len(own))), *(gambit.id for gambit in standard_gambits())])
    low, high = (army.get("break_point", 3) - 1 for army in armies)
    optional = {"name": TEXT, "notes": TEXT, "chart": charts(), "deck": st.lists(ids, max_size=5)}
    return from_data(
        draw(
            st.fixed_dictionaries({"weights": st.dictionaries(ids, st.integers(1, 10), max_size=3)}, optional=optional)
        )
        | {
            "rules": draw(data(Rules))
            | {"turn_limit": draw(st.integers(1, most_turns).map(lambda n: most_turns + 1 - n))},
            "start": {
                "track": draw(st.integers(-low, high)),
                "last_winner": draw(st.sampled_from(["none", "allies", "enemy"])),
            },
            "allies": armies[0],
            "enemy": armies[1],
            "heroes": [hero | {"name": f"{hero['name']}{at}"} for at, hero in enumerate(heroes)],
            "gambits": [gambit | {"id": f"own_{at}"} for at, gambit in enumerate(own)],
        }
    )


@st.composite
def harvests(draw):
    keys = draw(
        data(
            HarvestScenario,
            count=st.integers(1, 1000),
            value=st.integers(-4, 4),
            bonus=st.integers(-3, 9),
            level=st.integers(0, 12),
            extra_dice=st.integers(-10, 3),
        )
    )
    assume(keys)
    return from_data(keys | {"system": "harvest"})
