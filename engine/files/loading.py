"""Finds a scenario by file, bundled name or link."""

import os
import re
from functools import cache

from warcouncil.errors import WarCouncilError, nearest
from warcouncil.files.links.addresses import from_link, from_token
from warcouncil.files.links.tokens import TOKEN
from warcouncil.files.reading import read_file
from warcouncil.files.toml import from_toml
from warcouncil.scenario.base import fixed_word
from warcouncil.scenario.data import Scenario
from warcouncil.scenario.standard import DATA
from warcouncil.text import quoted


@cache
def _bundled() -> dict[str, Scenario]:
    files = sorted((file for file in DATA.iterdir() if file.name.endswith(".toml")), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): from_toml(file.read_bytes()) for file in files}


def bundled() -> dict[str, Scenario]:
    """The scenarios that come with War Council, by the name that `load` takes."""
    return dict(_bundled())


def load(source: str | os.PathLike[str]) -> Scenario:
    """The scenario in a TOML file, in a share link (alone or in a message), or bundled under this name."""
    name = os.fspath(source)
    if os.path.exists(name) and not os.path.isdir(name):
        return read_file(name, from_toml)
    if re.search(r"://|[?&;]\s*[st]\s*=", name):
        return from_link(name)
    if TOKEN.fullmatch(name) and not name.endswith(".toml"):
        return from_token(name)
    for key, scenario in _bundled().items():
        if fixed_word(name) in (fixed_word(key), fixed_word(scenario.name)):
            return scenario
    raise WarCouncilError(f"There is no file or bundled scenario called {quoted(name)}. {nearest(name, _bundled())}")
