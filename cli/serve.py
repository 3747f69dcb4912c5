"""Starts the app with the settings in config.toml, wherever the command is run from."""

import os
import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _variable(option: str) -> str:
    return "STREAMLIT_" + re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|\.", "_", option).upper()


def settings() -> dict[str, Any]:
    """The shipped settings, less any that a STREAMLIT_* variable overrides."""
    shipped = tomllib.loads((files("warcouncil.settings") / "config.toml").read_text("utf-8"))
    return {option: value for option, value in _flattened(shipped) if _variable(option) not in os.environ}


def serve(host: str | None, port: int | None, base_path: str | None, *, browser: bool) -> None:
    import streamlit as st

    from warcouncil.pages.shell import main

    given = {"server.address": host, "server.port": port, "server.baseUrlPath": base_path}
    flags = {option: value for option, value in given.items() if value is not None}
    st.App(main).run(config=settings() | flags | {"server.headless": not browser})
