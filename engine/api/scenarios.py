"""Loading a scenario, changing it, and passing it on."""

from pathlib import Path
from typing import Annotated, Any

from warcouncil.api.arguments import LOADED, AnyPath, AnyScenario
from warcouncil.errors import WarCouncilError, nearest, within
from warcouncil.files import loading
from warcouncil.files.links import addresses
from warcouncil.files.writing import write_whole
from warcouncil.scenario.data import Scenario, to_toml
from warcouncil.scenario.edits import change as edit
from warcouncil.scenario.heroes import Hero
from warcouncil.scenario.presets import CLASSES, MAX_LEVEL, UnknownClassError, class_named, preset
from warcouncil.scenario.validation import validated
from warcouncil.text import quoted


def load(source: AnyPath) -> Scenario:
    """The scenario in a TOML file, in a share link (alone or in a message), or bundled under this name."""
    return loading.load(source)


def change(scenario: Annotated[edit.S, LOADED], **changes: Any) -> edit.S:
    """A checked copy with some keys changed, written as in the scenario file.

    Tables merge and lists are replaced. To reach into a list, give a dict keyed by name or position:
    `change(s, allies={"leader": 2}, heroes={"Maren": {"hit_points": 40}})`.
    """
    return edit.change(scenario, **changes)


def hero(character_class: str, level: int, *, descending: bool = False, **keys: Any) -> Hero:
    """A hero with our starting figures for this class and level, for `change(s, heroes=[...])`.

    `keys` replace any of them, written as in the scenario file: `hero("Wizard", 7, name="Ilse", hit_points=30)`.
    `descending` is for a battle whose armour class runs downward.
    """
    try:
        known = class_named(character_class, {})
    except UnknownClassError as error:
        suggestion = nearest(error.typed, CLASSES)
        raise WarCouncilError(f"There are no figures for the class {quoted(character_class)}. {suggestion}") from None
    usual = preset(known, within("level", level, 1, MAX_LEVEL), descending=descending)
    if isinstance(tactics := keys.get("tactics"), dict):
        keys["tactics"] = dict(usual.tactics) | tactics
    return validated(Hero, dict(usual) | keys)


def save(scenario: AnyScenario, path: AnyPath) -> None:
    """Writes the scenario as a TOML file that `load` reads. If that fails, a file already there is kept."""
    write_whole(Path(path), [to_toml(scenario).encode()])


def link(scenario: AnyScenario, base: str = addresses.LOCAL, *, players: bool = False, seed: int = 1) -> str:
    """The share link for the app at `base`. With `players`, it opens on their screen and holds none of the secrets."""
    return addresses.link(scenario, base, players=players, seed=seed)
