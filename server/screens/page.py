"""The page that a phone or the big screen loads once. It holds nothing of any table: `live.js` asks for that."""

import base64
import hashlib
from importlib.resources import files

from warcouncil.reports.blocks.document import STYLE

_SCRIPT, _CSS = ((files("warcouncil.server.screens") / name).read_text("utf-8") for name in ("live.js", "screens.css"))
_SCRIPT_HASH = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()

POLICY = (
    f"default-src 'none'; script-src 'sha256-{_SCRIPT_HASH}'; style-src 'unsafe-inline'; "
    "font-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
)


def page(kind: str, head: str) -> str:
    """The whole HTML page. `kind` is "join" or "screen", and `head` is HTML that gives the page its fonts and icon."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="robots" content="noindex">'
        f"<title>War Council</title>{head}<style>{STYLE}{_CSS}</style></head>"
        f'<body class="wc no-intervals {kind}">'
        '<header><h1 id="title">War Council</h1><span id="corner"></span>'
        '<span id="link" role="status">Connecting…</span></header>'
        '<main id="parts"><noscript>This page needs JavaScript.</noscript></main>'
        '<footer><p id="message" role="alert"></p></footer>'
        f'<script type="module">{_SCRIPT}</script></body></html>\n'
    )
