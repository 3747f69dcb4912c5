"""The limits on anything read from a user, applied before it is parsed."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from warcouncil.errors import WarCouncilError
from warcouncil.text import plain, quoted

MAX_BYTES = 256 * 1024

T = TypeVar("T")


def text_of(content: bytes | str) -> str:
    if len(content) > MAX_BYTES:
        raise WarCouncilError(f"The file is over the limit of {MAX_BYTES // 1024} KB.")
    if isinstance(content, str):
        return content.removeprefix("\ufeff")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise WarCouncilError(
            f'Line {line} is not UTF-8 text. Save the file again as "UTF-8" (in Excel, "CSV UTF-8").'
        ) from None


def read_file(path: Path | str, parse: Callable[[bytes], T]) -> T:
    """Reads only far enough to tell whether the file is over the limit. Errors name the file."""
    try:
        with open(path, "rb") as file:
            return parse(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise WarCouncilError(f"Cannot read {quoted(str(path))}: {error.strerror}.") from None
    except WarCouncilError as error:
        raise WarCouncilError(f"{plain(str(path))}: {error}") from None
