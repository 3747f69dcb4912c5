"""Loading a scenario, changing it, and passing it on."""

from pathlib import Path
from typing import Annotated, Any

from warcouncil.api.arguments import LOADED, AnyPath, AnyScenario
from warcouncil.files import loading
from warcouncil.files.links import addresses
from warcouncil.files.writing import write_whole
from warcouncil.scenario.data import Scenario, to_toml
from warcouncil.scenario.edits import change as edit


def load(source: AnyPath) -> Scenario:
    """The scenario in a TOML file, in a share link (alone or in a message), or bundled under this name."""
    return loading.load(source)


def change(scenario: Annotated[edit.S, LOADED], **changes: Any) -> edit.S:
    """A checked copy with some keys changed, written as in the scenario file.

    Tables merge and lists are replaced. To reach into a list, give a dict keyed by name or position:
    `change(s, allies={"leader": 2}, heroes={"Maren": {"hit_points": 40}})`.
    """
    return edit.change(scenario, **changes)


def save(scenario: AnyScenario, path: AnyPath) -> None:
    """Writes the scenario as a TOML file that `load` reads. If that fails, a file already there is kept."""
    write_whole(Path(path), [to_toml(scenario).encode()])


def link(scenario: AnyScenario, base: str = addresses.LOCAL, *, players: bool = False, seed: int = 1) -> str:
    """The share link for the app at `base`. With `players`, it opens on their screen and holds none of the secrets."""
    return addresses.link(scenario, base, players=players, seed=seed)
