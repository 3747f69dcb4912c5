"""Reads a link as it arrives: quoted, wrapped by a mail program, tagged by a website, or in the middle of a message."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl

from warcouncil.errors import WarCouncilError
from warcouncil.files.links.tokens import TOKEN, trimmed
from warcouncil.scenario.base import MAX_BYTES, composed

_TOKENS = ("s", "pin", "t", "plan", "edits", "aside", "choices")
_NUMBERS = ("seed", "battle", "battles")
_PUNCTUATION = " .,;:!?)]>*_~`|'\"”’»“"

_LINK_TEXT = re.compile(r"\[[^\[\]]*\]\(")  # the first half of [text](link), which may repeat the link
_LINE_BREAK = re.compile(r"\r?\n[> \t]*")  # with the marks of a quoted reply
# A number goes on over a line break. What follows is no part of it, unless that makes it a word or a fraction.
_NUMBER = re.compile(r"[0-9]++(?:\n[0-9]++)*(?![.,]?[^\W_])")


def query_of(message: str) -> dict[str, str]:
    """The parameters of a link, or of the one link in a message. It is empty if there is none."""
    if len(message) > 4 * MAX_BYTES:
        raise WarCouncilError(f"The link holds more than the limit of {MAX_BYTES // 1024} KB.")
    text = _LINE_BREAK.sub("\n", _LINK_TEXT.sub(" ", message))
    after_question_marks = [part.partition("#")[0] for part in text.split("?")[1:] if "=" in part]
    queries = [mended(dict(parse_qsl(part))) for part in after_question_marks]
    ours = [query for query in queries if any(TOKEN.match(query.get(key, "")) for key in _TOKENS)]
    if len({tuple(query.get(key) for key in _TOKENS) for query in ours}) > 1:
        raise WarCouncilError("This holds more than one War Council link. Give one at a time.")
    return next(iter(ours or queries), {})


def mended(query: Mapping[str, str]) -> dict[str, str]:
    """An address's parameters as they were sent. A hero's name is left for `hero_meant`, which knows the party."""
    clean = {}
    for mangled_key, value in query.items():
        key = _without_spaces(mangled_key).rpartition("amp;")[2]
        clean[key] = _mended_value(key, value)
    return clean


def hero_meant(text: str, names: Sequence[str]) -> str:
    """The name that a link's `hero` stood for before it gained spaces or an ending, or else `text` itself."""
    if text in names:
        return text
    start = composed(text[:200])
    for name in sorted(names, key=len, reverse=True):
        spaced_out = r"\s*".join(map(re.escape, _without_spaces(name)))
        if re.match(rf"\s*{spaced_out}(?![^\W_])", start):
            return name
    return text.rstrip(_PUNCTUATION)


def _mended_value(key: str, value: str) -> str:
    if key == "hero":
        return value
    if key in _TOKENS:
        return trimmed(value)
    if key in _NUMBERS:
        return _number(value)
    if key == "view" and _without_spaces(value).startswith("player"):
        return "player"
    return value.rstrip(_PUNCTUATION)


def _number(value: str) -> str:
    bare = _without_spaces(value).rstrip(_PUNCTUATION)
    if bare.isdigit():
        return bare
    found = _NUMBER.match(value.strip())
    return _without_spaces(found[0]) if found else value


def _without_spaces(text: str) -> str:
    return "".join(text.split())
