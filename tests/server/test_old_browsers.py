"""The phones and the big screen use nothing that Chromium 87 or Safari 15 lacks, unless they can do without it."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.harness import ROOT
from tests.skipping import need
from warcouncil.server.screens.page import page

# What an old browser may skip, and all that it then loses.
HARMLESS = {
    ":focus-visible": "our focus ring, for the browser's own",
    "accent-color": "the colour of a progress bar",
    "align-self: start": "nothing in a grid, where it is used",
    "break-after: avoid": "a heading kept with its text, on paper",
    "cursor: default": "nothing without a mouse",
    "cursor: pointer": "nothing without a mouse",
    "print-color-adjust": "coloured bars, on paper",
    "print-color-adjust: exact": "coloured bars, on paper",
    "text-wrap": "lines of even length",
    "text-wrap: balance": "lines of even length",
}


def too_new(css="", scripts=()):
    need(shutil.which("node") and (ROOT / "node_modules" / "css-tree").exists(), "Node, with `make scripts`,")
    given = json.dumps({"css": css, "scripts": list(scripts)})
    checker = Path(__file__).with_name("too_new.mjs")
    return set(json.loads(subprocess.check_output(["node", checker], input=given, text=True)))


@pytest.mark.parametrize("kind", ["join", "screen"])
def test_the_page_works_on_the_oldest_browsers(kind):
    html = page(kind, "")
    styles, scripts = (re.findall(f"<{tag}[^>]*>(.*?)</{tag}>", html, re.DOTALL) for tag in ("style", "script"))
    assert scripts
    assert too_new("".join(styles), scripts) - set(HARMLESS) == set()


def test_the_check_finds_what_is_too_new_and_passes_a_fallback():
    css = """
        :root { --ink: light-dark(#000, #fff); }
        a:is(b), a:not(b, c) { aspect-ratio: 1; grid-template-rows: subgrid; height: 1dvh; }
        a { color: red; color: color-mix(in srgb, var(--ink), red); width: 1vw; width: 1cqw; }
        @supports (text-wrap: balance) { a:where(b) { text-wrap: balance; } }
        @media (width < 9px) { a { inset: 0; } }
    """
    script = 'AbortSignal.timeout(1); [].at(0); [].map(f); structuredClone(1); document.querySelector("a:has(b)")'
    assert too_new(css, [script, "await 1"]) == {
        *("light-dark()", ":is", ":not(a, b)", "aspect-ratio", "grid-template-rows: subgrid", "dvh", "color-mix()"),
        *("a range in @media", "AbortSignal.timeout", ".at", "structuredClone", ":has in a script"),
        "syntax after 2021",
    }
