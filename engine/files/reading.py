"""The limits on anything read from a user, applied before it is parsed."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bs4 import UnicodeDammit

from warcouncil.errors import WarCouncilError
from warcouncil.scenario.base import MAX_BYTES
from warcouncil.text import plain, quoted

MAX_WORKBOOK_BYTES = 1024 * 1024
MAX_SAVE_BYTES = 4 * 1024 * 1024  # a battle at the table
MAX_JSON_BYTES = 8 * 1024 * 1024  # characters or monsters from another program

T = TypeVar("T")

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it would warn on standard error of an empty file


def text_of(content: bytes | str, limit: int = MAX_BYTES) -> str:
    """The text in a file saved as UTF-8, UTF-16 or Windows-1252, without a byte-order mark."""
    return decoded(content, limit)[0]


def decoded(content: bytes | str, limit: int = MAX_BYTES) -> tuple[str, bool]:
    """The text in a file, and whether the file was Unicode."""
    if len(content) > limit:
        raise WarCouncilError(f"The file is over the limit of {limit // 1024:,} KB.")
    if isinstance(content, str):
        return content.removeprefix("\ufeff"), True
    found = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    return found.unicode_markup or "", (found.original_encoding or "utf").startswith("utf")


def read_file(path: Path | str, parse: Callable[[bytes], T]) -> T:
    """What `parse` makes of the file's bytes. Errors name the file.

    It reads only far enough for `parse` to tell that a file is over the largest limit.
    """
    try:
        with open(path, "rb") as file:
            return parse(file.read(MAX_JSON_BYTES + 1))
    except OSError as error:
        raise WarCouncilError(f"Cannot read {quoted(str(path))}: {error.strerror}.") from None
    except WarCouncilError as error:
        raise WarCouncilError(f"{plain(str(path))}: {error}") from None
