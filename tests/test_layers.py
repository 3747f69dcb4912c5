"""Imports run one way, and only the pages know Streamlit."""

import ast
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "cli",
    "pages",
    "api",
    "screens",
    "figures",
    "reports",
    "sharing",
    "table",
    "analysis",
    "battle harvest",
    "scenario",
    "dice",
    "errors",
    "text",
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}
SOURCES = sorted(path for folder in ("engine", "pages", "cli") for path in (ROOT / folder).rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("layer", DEPTH)
def test_a_layer_imports_only_from_below(layer):
    own = [
        path
        for path in SOURCES
        if path.relative_to(ROOT).as_posix().removeprefix("engine/").partition("/")[0].removesuffix(".py") == layer
    ]
    used = {name for path in own for name in imports(path)}
    above = {
        name
        for name in used
        if name.startswith("warcouncil.") and (part := name.split(".")[1]) != layer and DEPTH[part] <= DEPTH[layer]
    }
    assert (bool(own), above) == (True, set())
    assert layer in ("cli", "pages") or not any(name.startswith("streamlit") for name in used)


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    folders = {
        ".".join(("warcouncil", *path.parent.relative_to(ROOT).parts)).replace(".engine", "") for path in SOURCES
    }
    assert folders <= set(listed)
