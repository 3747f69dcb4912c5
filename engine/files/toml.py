"""Reads a scenario's TOML file, with a clear message for the slips that people make in one."""

import re
import tomllib

from warcouncil.errors import WarCouncilError
from warcouncil.files.reading import text_of
from warcouncil.scenario.data import Scenario, from_data

_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LOOKALIKES = {
    r"[\u2018-\u201f\xab\xbb]": "a word processor's curly quotes (“ ”), and TOML needs straight ones (\").",
    r"[\xa0\u202f]": "a no-break space, as text copied from a web page may, and TOML needs an ordinary one.",
    r"[\u2013\u2014\u2212]": "a word processor's dash, and TOML needs a hyphen (-) for a minus sign.",
}
_DEEP_KEY = re.compile(rf"(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY}\.){{100}}", re.MULTILINE)


def from_toml(content: bytes | str) -> Scenario:
    text = _as_in_a_file(text_of(content))
    if text.lstrip().startswith("{"):
        raise WarCouncilError("This is JSON, and a scenario is TOML. A saved battle opens on the Table page.")
    _refuse_long_keys(text)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise WarCouncilError("The file nests lists or tables too deeply to be a scenario.") from None
    except ValueError as error:
        _refuse_lookalikes(text, str(error))
        cause = str(error)[-300:].replace(
            "at end of document", "at the end of the file; look for an unclosed quote or bracket"
        )
        raise WarCouncilError(f"The file is not valid TOML: {cause}.") from None
    return from_data(data)


def _as_in_a_file(text: str) -> str:
    """The text with ordinary line ends, and without the fence that a chat puts around code."""
    text = re.sub(r"\r\n?", "\n", text)
    fenced = re.fullmatch(r"```\w*(\n.*\n)```", text.strip(), re.DOTALL)
    return fenced[1] if fenced else text


def _refuse_lookalikes(text: str, cause: str) -> None:
    """Raises if, outside its strings, the line that `cause` blames has a character that only looks like TOML's own."""
    lines = text.rstrip().split("\n")
    blamed = re.search(r"at line (\d+)", cause)
    number = min(int(blamed[1]), len(lines)) if blamed else len(lines)
    outside_strings = re.sub(r'"[^"]*"', "", lines[number - 1]).partition("#")[0]
    for pattern, what in _LOOKALIKES.items():
        if re.search(pattern, outside_strings):
            raise WarCouncilError(f"Line {number} has {what} Retype it in a plain text editor.") from None


def _refuse_long_keys(text: str) -> None:
    # tomllib takes time and memory by the square of a key's depth, and no real key is deeper than four.
    if found := _DEEP_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise WarCouncilError(f"Line {line} nests keys too deeply to be a scenario.")
