"""The limits on anything read from a user, applied before it is parsed."""

from pathlib import Path

from warcouncil.errors import WarCouncilError
from warcouncil.text import quoted

MAX_BYTES = 256 * 1024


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


def read_bytes(path: Path | str) -> bytes:
    """The file's content, read only far enough to tell whether it is over the limit."""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WarCouncilError(f"Cannot read {quoted(str(path))}: {error.strerror}.") from None
