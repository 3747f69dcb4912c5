"""A widget for each of a scenario's fields that is worth trying, made from what its model says of it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import ipywidgets as widgets
from pydantic import BaseModel

from warcouncil.rules.battle.setup import units_of
from warcouncil.scenario.battle import BattleScenario
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.fields import Path, field_at, holds, limit, say, value_at, words
from warcouncil.scenario.harvest import HarvestScenario
from warcouncil.scenario.heroes import SIDES
from warcouncil.text import plain

_LONGEST_SLIDER = 100  # a field with more values than this gets a box


class Section(NamedTuple):
    """Some controls under a title. Each has the path of its field, and a label."""

    title: str
    controls: tuple[tuple[Path, str], ...]
    folded: bool = False


def as_label(text: str) -> str:
    """A user's text for a widget's label, where Jupyter would typeset whatever lies between dollar signs."""
    return plain(text).replace("$", "\N{FULLWIDTH DOLLAR SIGN}").replace("\\", "\N{FULLWIDTH REVERSE SOLIDUS}")


def _fields(model: BaseModel, at: Path, prefix: str = "") -> Iterator[tuple[Path, str]]:
    """Each number, switch and fixed word of this part of the scenario."""
    for key, field in type(model).model_fields.items():
        if not holds(field, tuple) and (isinstance(getattr(model, key), int) or words(field)):
            yield (*at, key), f"{prefix}{field.title}"


def _values(model: BaseModel, at: Path, key: str) -> Iterator[tuple[Path, str]]:
    """The value of each labelled modifier in this list."""
    for place, modifier in enumerate(getattr(model, key)):
        yield (*at, key, place, "value"), modifier.label or "A modifier"


def sections(scenario: Scenario) -> tuple[Section, ...]:
    """The controls that this scenario needs. They stay the same until it gains, loses or renames something."""
    return tuple(_of_a_battle(scenario) if isinstance(scenario, BattleScenario) else _of_a_series(scenario))


def _of_a_battle(scenario: BattleScenario) -> Iterator[Section]:
    for_fights = []
    for side in SIDES:
        army, keys = scenario.army(side), ("champion_bonus", "guard_bonus", "commander_engagement")
        own = [control for control in _fields(army, (side,)) if control[0][-1] not in keys]
        for_fights += [control for control in _fields(army, (side,), f"{army.name}: ") if control[0][-1] in keys]
        yield Section(army.name, (*own, *_values(army, (side,), "modifiers")))
    rules = list(_fields(scenario.rules, ("rules",)))
    switches = [control for control in rules if isinstance(value_at(scenario, control[0]), bool)]
    yield Section("Optional rules", tuple(switches))
    if scenario.heroes:
        leaders = [(unit.first, scenario.heroes[unit.first], len(unit.members)) for unit in units_of(scenario.heroes)]
        engagements = [
            (("heroes", at, "tactics", "engagement"), hero.group if size > 1 else hero.name)
            for at, hero, size in leaders
        ]
        yield Section("Engagements", tuple(engagements))
    yield Section("More rules", tuple(control for control in rules if control not in switches), folded=True)
    yield Section("Champions and commanders", tuple(for_fights), folded=True)


def _of_a_series(scenario: HarvestScenario) -> Iterator[Section]:
    for place, clash in enumerate(scenario.clashes):
        at: Path = ("clashes", place)
        foes = [
            each for nth, foe in enumerate(clash.foes) for each in _fields(foe, (*at, "foes", nth), f"{foe.name}: ")
        ]
        modifiers = [*_values(clash, at, "dc_modifiers"), *_values(clash, at, "roll_modifiers")]
        yield Section(clash.name, (*_fields(clash, at), *foes, *modifiers))
    for key in ("heroes", "blocks"):
        for place, roller in enumerate(getattr(scenario, key)):
            yield Section(roller.name, tuple(_fields(roller, (key, place))))
    yield Section("Rules", tuple(_fields(scenario.rules, ("rules",))))


def control(scenario: Scenario, path: Path, label: str, edit: Callable[[Path, Any], None]) -> Any:
    """The widget for the field at `path`. It calls `edit` with each new value."""
    field, value = field_at(type(scenario), path), value_at(scenario, path)
    shared = {
        "value": value,
        "description": as_label(label),
        "tooltip": f"{plain(label)}. {field.description}",
        "layout": {"width": "auto"},
    }
    if isinstance(value, bool):
        widget = widgets.Checkbox(indent=False, **shared)
    elif choices := words(field):
        widget = widgets.Dropdown(options=[(say(word), word) for word in choices], **shared)
    elif (high := limit(field, "le")) - (low := limit(field, "ge")) <= _LONGEST_SLIDER:
        widget = widgets.IntSlider(min=low, max=high, **shared)
    else:
        widget = widgets.IntText(**shared)
    widget.observe(lambda change: edit(path, change.new), "value")
    return widget
