"""JSON that other programs wrote: read within limits, and searched without trusting its shape."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from warcouncil.errors import WarCouncilError
from warcouncil.files.reading import MAX_JSON_BYTES, text_of

MAX_DEPTH, MAX_VALUES, MAX_ENTRIES = 100, 500_000, 5_000
_PREAMBLE = re.compile(r"(?:\s*(?:```\w*|//[^\n]*\n))*")  # a chat's fence, or comments
_OPENING = re.compile(r'\s*(?:\[\s*)*\{\s*["}]|\s*\[[\s\[]*(?:\]\s*$|\[\[\[)')
_UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f\ud800-\udfff]")
_FIGURE = re.compile(r"\s*[+-]?\s*[0-9]{1,7}\s*")


def is_json(content: bytes | str) -> bool:
    """Whether the content starts as JSON does, whatever follows."""
    return bool(_OPENING.match(_PREAMBLE.sub("", text_of(content[:1000]), 1)))


@dataclass(frozen=True)
class Node:
    """A value in a JSON file. What is missing, or is of the wrong kind, reads as empty."""

    value: Any = None

    def __getitem__(self, path: str) -> "Node":
        """What lies at a path of keys, such as "system.attributes.hp"."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __iter__(self) -> Iterator["Node"]:
        """The entries of a list, or the values of an object."""
        entries = self.value.values() if isinstance(self.value, dict) else self.value
        return map(Node, entries if isinstance(self.value, dict | list) else ())

    def __bool__(self) -> bool:
        return bool(self.value)

    def items(self) -> list[tuple[str, "Node"]]:
        return [(key, Node(value)) for key, value in self.value.items()] if isinstance(self.value, dict) else []

    @property
    def text(self) -> str:
        """A string or a number as one short line."""
        is_plain = type(self.value) in (str, int, float)
        return " ".join(_UNPRINTABLE.sub(" ", str(self.value)[:200]).split()) if is_plain else ""

    @property
    def figure(self) -> int | None:
        """A whole number, which some programs store as a string."""
        text = self.text.removesuffix(".0")
        return int(text.replace(" ", "")) if _FIGURE.fullmatch(text) else None

    @property
    def number(self) -> int:
        """As `figure`, with 0 for none."""
        return self.figure or 0

    def entries(self) -> list["Node"]:
        """The things in a list of characters or monsters. Anything else is one thing."""
        if not isinstance(self.value, list):
            return [self]
        if len(self.value) > MAX_ENTRIES:
            raise WarCouncilError(f"This JSON lists over {MAX_ENTRIES:,} things. Export just those that are wanted.")
        return list(self)

    def unpacked(self) -> "Node":
        """The JSON inside this string, as a browser's storage holds it. Any other value stays as it is."""
        return read_json(self.value) if isinstance(self.value, str) and is_json(self.value) else self


def read_json(content: bytes | str) -> Node:
    """The JSON in a file or in pasted text, which may be inside a chat's fence."""
    text = text_of(content, MAX_JSON_BYTES).strip()
    too_deep = WarCouncilError(f"This JSON is nested past the limit of {MAX_DEPTH} levels.")
    try:
        data = json.loads(_PREAMBLE.sub("", text, 1).removesuffix("```"))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno:,}, column {error.colno:,}"
        raise WarCouncilError(f"This JSON is damaged or cut short at {place}. Export it again.") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise WarCouncilError("This JSON holds a number too long to read.") from None
    level, count = [data], 0
    for _ in range(MAX_DEPTH):
        inside = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        if (count := count + sum(map(len, inside))) > MAX_VALUES:
            raise WarCouncilError(f"This JSON is over the limit of {MAX_VALUES:,} values. Export less at a time.")
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    if level:
        raise too_deep
    return Node(data)
