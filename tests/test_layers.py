"""Imports run one way, and the library knows nothing of Streamlit, SQL or HTTP."""

import ast
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["cli", "pages", "server", "api", "explorer", "figures", "reports", "table", "analysis", "rules", "files"]
LAYERS += ["scenario", "dice", "meter", "errors", "text", "lazy"]
SOURCES = sorted(path for folder in ("engine", "server", "pages", "cli") for path in (ROOT / folder).rglob("*.py"))
ONLY_IN = {
    "streamlit": {"cli", "pages"},
    "starlette": {"pages", "server"},
    "sqlalchemy": {"server"},
    "alembic": {"server"},
    "ipywidgets": {"explorer"},
}


def package_of(path):
    return ["warcouncil", *path.parent.relative_to(ROOT).parts[path.is_relative_to(ROOT / "engine") :]]


def layer_of(path):
    return [*package_of(path), path.stem][1]


def imports(source, package):
    """The full name of all that the source imports, as a list of its parts."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            yield from ([*start, *(node.module.split(".") if node.module else ()), alias.name] for alias in node.names)


def forbidden(source, package, layer):
    """The layers above this one, and the libraries that are not its own, that the source imports."""
    found = set()
    for first, second, *_ in ([*name, ""] for name in imports(source, package)):
        if first != "warcouncil":
            if layer not in ONLY_IN.get(first, {layer}):
                found.add(first)
        elif second in LAYERS[: LAYERS.index(layer)]:
            found.add(second)
        elif second not in LAYERS and layer != "cli":  # the public API, which is at the top
            found.add(first)
    return found


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_below(layer):
    own = [path for path in SOURCES if layer_of(path) == layer]
    found = {path.name: above for path in own if (above := forbidden(path.read_text("utf-8"), package_of(path), layer))}
    assert (bool(own), found) == (True, {})


def test_every_folder_is_a_layer():
    assert {layer_of(path) for path in SOURCES} == {*LAYERS, "__init__"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from warcouncil import pages", "pages"),
        ("import warcouncil.pages.shell", "pages"),
        ("from ..pages import shell", "pages"),
        ("from .. import server", "server"),
        ("import warcouncil as wc", "warcouncil"),
        ("def late():\n    import streamlit", "streamlit"),
    ],
)
def test_an_upward_import_is_seen_however_it_is_written(source, expected):
    assert forbidden(source, ["warcouncil", "reports"], "reports") == {expected}


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    data = {"warcouncil.scenarios", "warcouncil.settings"}
    assert {".".join(package_of(path)) for path in SOURCES} | data == set(listed)
