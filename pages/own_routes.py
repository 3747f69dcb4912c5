"""Serves our own routes beside the app: /join and /screen, with its fonts, and those for the copy of My battles."""

import os
from importlib.resources import files
from urllib.parse import quote

import streamlit as st
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from warcouncil.pages.library.two_devices import keep_both
from warcouncil.server.copies.routes import copy_routes
from warcouncil.server.copies.store import copies
from warcouncil.server.screens.routes import routes
from warcouncil.server.store.tables import shared_tables

# The start of each font file's name among Streamlit's own, with its family and style.
_FONTS = {
    "SourceSansVF-Upright": ("Source Sans", "normal"),
    "SourceSerifVariable-Roman": ("Source Serif", "normal"),
    "SourceSerifVariable-Italic": ("Source Serif", "italic"),
    "MaterialSymbols-Rounded": ("Material Symbols Rounded", "normal"),
}


def _head() -> str:
    """HTML that gives a page the app's icon and fonts."""
    faces = []
    for file in (files("streamlit") / "static" / "static" / "media").iterdir():
        if font := _FONTS.get(file.name.partition(".")[0]):
            family, style = font
            display = "block" if family.startswith("Material") else "swap"  # an icon's name is no stand-in for it
            faces.append(
                f'@font-face {{ font-family: "{family}"; font-style: {style}; font-weight: 200 900; '
                f'font-display: {display}; src: url("static/media/{file.name}"); }}'
            )
    icon = quote((files("warcouncil.pages") / "icon.svg").read_text("utf-8"))
    return f'<link rel="icon" href="data:image/svg+xml,{icon}"><style>{"".join(faces)}</style>'


def _read_secrets() -> None:
    """Puts War Council's settings from secrets.toml into the environment. Streamlit leaves out `true` and `false`."""
    if st.secrets.load_if_toml_exists():
        os.environ.update({name: str(value) for name, value in st.secrets.items() if name.startswith("WARCOUNCIL_")})


class _OwnRoutes:
    """A middleware, because `st.App` takes its routes before the base path is known."""

    def __init__(self, app: ASGIApp) -> None:
        _read_secrets()
        base_path = st.get_option("server.baseUrlPath").strip("/")
        base = f"/{base_path}/" if base_path else "/"
        own = [*routes(shared_tables(), base, _head()), *copy_routes(copies(), base, keep_both)]
        self._app, self._own = app, GZipMiddleware(Starlette(routes=own))
        self._paths = {route.path.rstrip("/") for route in own}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_ours = scope["type"] == "http" and scope["path"].rstrip("/") in self._paths
        await (self._own if is_ours else self._app)(scope, receive, send)


MIDDLEWARE = [Middleware(_OwnRoutes)]
