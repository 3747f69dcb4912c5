"""Starts the app with the settings in config.toml, wherever the command is run from."""

import os
import re
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from warcouncil.errors import WarCouncilError
from warcouncil.text import quoted

# Together these stop Streamlit from advertising on the page, and from asking another host for our outside address.
_QUIET = {"server.headless": True, "logger.hideWelcomeMessage": True}


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each setting in a TOML table, by its dotted name."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _variable(option: str) -> str:
    """The environment variable for a setting: server.maxUploadSize is STREAMLIT_SERVER_MAX_UPLOAD_SIZE."""
    return "STREAMLIT_" + re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|\.", "_", option).upper()


def settings() -> dict[str, Any]:
    """The shipped settings, less any that a STREAMLIT_* variable overrides."""
    shipped = tomllib.loads((files("warcouncil.settings") / "config.toml").read_text("utf-8"))
    return {option: value for option, value in _flattened(shipped) if _variable(option) not in os.environ}


def _announce(browser: bool) -> None:
    """Prints where the app is, and opens it if `browser`. Call it once the server has its port."""
    from streamlit import config
    from streamlit.web.server.server_util import get_url

    from warcouncil.server.store.network import EVERY_NETWORK, in_a_link, own_addresses, public_address

    host = config.get_option("server.address") or ""
    # A browser keeps My battles by address, so opening the app to the network must not change the one that it opens.
    address = get_url("127.0.0.1" if host in EVERY_NETWORK else in_a_link(host))
    print(f"War Council is at {address}")
    if public := public_address():
        print(f"Links for other people begin {public}")
    elif host in EVERY_NETWORK and (own := own_addresses()):
        print(f"Other devices on your network can open {get_url(own[0])}")
    print("Press Ctrl-C to stop it.", flush=True)
    if browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def serve(host: str | None, port: int | None, base_path: str | None, public: str | None, *, browser: bool) -> None:
    """Serves the app until it is stopped. Whatever is None comes from the settings."""
    import streamlit as st

    from warcouncil.pages.own_routes import MIDDLEWARE
    from warcouncil.pages.shell import main
    from warcouncil.server.store.network import PUBLIC_ADDRESS, public_address

    if public is not None:
        os.environ[PUBLIC_ADDRESS] = public

    @asynccontextmanager
    async def lifespan(app: st.App) -> AsyncIterator[None]:
        _announce(browser)
        yield

    given = {"server.address": host, "server.port": port, "server.baseUrlPath": base_path}
    # Streamlit refuses a page from a host that it has not been told of, if a tunnel has rewritten the Host header.
    given["browser.serverAddress"] = urlsplit(public_address()).hostname
    flags = {option: value for option, value in given.items() if value is not None}
    try:
        st.App(main, lifespan=lifespan, middleware=MIDDLEWARE).run(config=settings() | flags | _QUIET)
    except OSError as error:
        raise WarCouncilError(
            f"Cannot listen on {quoted(st.get_option('server.address'))}: {error.strerror}. "
            "Give --host one of this machine's own addresses, or 0.0.0.0 for all of them."
        ) from None
