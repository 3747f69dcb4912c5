"""Reads the pages' scripts and style sheets, which know Streamlit's markup only by the names in markup.json.

Streamlit promises none of those selectors, so an upgrade may change them. A style sheet writes `:--slider`. A script
imports the file, so that its names are checked, and writes `markup.slider`.
"""

import json
import re
from importlib.resources import files


def _read(path: str) -> str:
    return files("warcouncil.pages").joinpath(path).read_text("utf-8")


SELECTORS: dict[str, str] = json.loads(_read("kit/markup.json"))


def style_sheet(path: str) -> str:
    """The CSS at this path under `pages/`, with the selectors filled in."""
    return re.sub(r":--(\w+)", lambda name: SELECTORS[name[1]], _read(path))


def script(path: str) -> str:
    """The JavaScript at this path under `pages/`. It is sent inline, so what it imports is written into it."""
    folder = path.rpartition("/")[0]
    source = re.sub(r"^import markup .*", "", _read(path), flags=re.MULTILINE)
    source = re.sub(r'^import {.*} from "\.(/.*)";', lambda found: _read(folder + found[1]), source, flags=re.MULTILINE)
    return re.sub(r"\bmarkup\.(\w+)", lambda name: json.dumps(SELECTORS[name[1]]), source)
