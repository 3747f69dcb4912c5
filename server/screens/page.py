"""The page that a phone or the big screen loads once. It holds nothing of any table: `live.js` asks for that."""

import base64
import hashlib
from importlib.resources import files

from markupsafe import escape

from warcouncil.reports.blocks.document import STYLE

_LIVE, _BIG_SCREEN, _CSS = (
    (files("warcouncil.server.screens") / name).read_text("utf-8")
    for name in ("live.js", "big_screen.js", "screens.css")
)
_SCRIPTS = {"join": [_LIVE], "screen": [_BIG_SCREEN, _LIVE]}
_HASHES = [base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in _SCRIPTS["screen"]]
_ALLOWED = " ".join(f"'sha256-{each}'" for each in _HASHES)

POLICY = (
    f"default-src 'none'; script-src {_ALLOWED}; style-src 'unsafe-inline'; "
    "font-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'self'"
)
_CODE_BOX = (
    '<form id="code" hidden><h2>Which table?</h2><label for="r">The code on the GM\'s invitation</label>'
    '<div class="row"><input id="r" name="r" required autocomplete="off" autocapitalize="none" spellcheck="false">'
    '<button class="main">Open</button></div></form>'
)


def page(kind: str, head: str, key: str = "") -> str:
    """The whole HTML page. `kind` is "join" or "screen", and `head` is HTML that gives the page its fonts and icon.

    `key` is the one in the phone's cookie, if that came.
    """
    scripts = "".join(f'<script type="module">{script}</script>' for script in _SCRIPTS[kind])
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="robots" content="noindex">'
        f"<title>War Council</title>{head}<style>{STYLE}{_CSS}</style></head>"
        f'<body class="wc no-intervals {kind}" data-key="{escape(key)}">'
        '<header><h1 id="title">War Council</h1><span id="corner"></span>'
        '<span id="link" role="status">Connecting…</span></header>'
        f'<main><div id="parts"><noscript>This page needs JavaScript.</noscript></div>{_CODE_BOX}</main>'
        f'<footer><p id="message" role="alert"></p></footer>{scripts}</body></html>\n'
    )
